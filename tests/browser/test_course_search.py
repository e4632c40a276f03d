"""What the theme's real search puts first in Splitlab's own course."""

import re
from urllib.parse import unquote

import pytest

from tests.support.courses import CHECKOUT
from tests.support.own_course import lesson_address
from tests.support.search_index import unreadable_in

ENTRY = re.compile(r'(?m)^(.+) \{#([\w-]+)(?: data-also="(.*)")?\}\n: .*\]\(\.\./(.*?)\.md')
# Beside each term's own forms, as students type them, and the entry that they mean.
LONGER = {
    "": {
        "gini": "gini", "Gini coefficient": "gini", "out of bag": "out-of-bag",
        "out-of-bag error": "out-of-bag", "OOB score": "out-of-bag", "overfit": "overfitting",
        "k-fold cross validation": "cross-validation", "cost complexity": "cost-complexity",
        "tree pruning": "pruning", "tree depth": "depth", "one hot": "one-hot", "ROC": "roc",
        "ID3 algorithm": "id3", "C4.5 algorithm": "c45", "CART algorithm": "cart",
        "gradient boosted trees": "gradient-boosting", "what is entropy?": "entropy",
        "random forest classifier": "random-forest", "precision and recall": "precision",
        "training accuracy": "overfitting", "Shannon entropy": "entropy",
        "importance": "importance",
    },
    "zh/": {
        "基尼": "gini", "袋外误差": "out-of-bag", "袋外估计": "out-of-bag", "剪": "pruning",
        "随机森林算法": "random-forest", "梯度提升树": "gradient-boosting", "ID3算法": "id3",
        "C4.5算法": "c45", "CART 算法": "cart", "ROC曲线": "roc", "（bagging）": "bagging",
        "什么是过拟合": "overfitting", "五折交叉验证": "cross-validation",
        "缺失值处理": "missing-value",
    },
}  # fmt: skip
FOR_AUTHORS = {
    "slides": "lecturing", "upgrade": "adopting", "remove a lesson": "adopting",
    "GitHub Pages": "publishing", "nbgrader": "labs", "SCORM package": "reference/exports",
    "Moodle": "reference/exports", "formerly": "reference/saved-work", "quiz": "reference/quiz",
    "front matter": "reference/authoring", "playground options": "reference/playground",
    "translating a lesson": "reference/languages", "splitlab grades": "reference/marking",
}  # fmt: skip
# The theme's own worker answers, and this only tells which query an answer is for.
WATCH = """
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message, ...rest) {
    if (typeof message?.data === "string") {
      const query = document.querySelector(".md-search__input").value;
      const tell = () => setTimeout(() => window.onAnswer?.(query));
      this.addEventListener("message", tell, { once: true });
    }
    return post.call(this, message, ...rest);
  };
"""
SEARCH = """async (queries) => {
  const field = document.querySelector(".md-search__input"), found = {};
  for (const query of queries) {
    await new Promise((done) => {
      window.onAnswer = (answered) => answered === query && done();
      field.value = query;
      field.dispatchEvent(new KeyboardEvent("keyup", { bubbles: true }));
    });
    // The theme draws ten pages at a time, and more as their list is scrolled.
    const list = document.querySelector(".md-search-result__list");
    const box = document.querySelector(".md-search__scrollwrap");
    const count = +document.querySelector(".md-search-result__meta").textContent.match(/\\d+/);
    while (list.children.length < count) {
      box.scrollTop = box.scrollTop ? 0 : box.scrollHeight;
      await new Promise(requestAnimationFrame);
    }
    const links = (page) => [...page.querySelectorAll(":scope > a")].map((link) => link.href);
    found[query] = [...document.querySelectorAll(".md-search-result__item")].map(links);
  }
  return found;
}"""


def search(course, visit, start, queries):
    """For each query, the addresses on show for each page that was found, best page first."""
    page = visit(course.url + start, init=WATCH, service_workers="block")
    page.locator(".md-search__input").press_sequentially("zzz")
    page.locator(".md-search-result__meta", has_text=re.compile("No matching|没有找到")).wait_for()
    return {
        query: [
            [unquote(re.sub(r"\?[^#]*", "", url)).removeprefix(course.url) for url in urls]
            for urls in pages
        ]
        for query, pages in page.evaluate(SEARCH, list(queries)).items()
    }


def glossary(root):
    """{query: the term's anchor}, and {anchor: the address of its lesson}."""
    text = (CHECKOUT / "docs" / root / "glossary.md").read_text("utf-8")
    entries = ENTRY.findall(text)
    assert len(entries) == text.count("\n: ") > 0
    queries = {
        form: anchor
        for term, anchor, also, _ in entries
        for form in re.split(r", |[、（）]", re.sub("<.*?>", "", f"{term}, {also}"))
        if form
    }
    return queries | LONGER[root], {anchor: f"{root}{lesson}/" for _, anchor, _, lesson in entries}


@pytest.mark.parametrize(("root", "start"), [("", ""), ("zh/", "glossary/")])
def test_a_term_first_finds_its_lesson_or_its_entry_and_the_manual_last(course, visit, root, start):
    queries, lessons = glossary(root)
    wrong = {}
    for query, pages in search(course, visit, root + start, queries).items():
        first, anchor = pages[0] if pages else [], queries[query]
        if not {lessons[anchor], f"{root}glossary/#{anchor}"} & set(first):
            wrong[query] = first
        folders = [urls[0].removeprefix(root).partition("/")[0] for urls in pages]
        if "manual" in folders and "lessons" in folders[folders.index("manual") :]:
            wrong[query] = folders
    assert wrong == {}


def test_students_find_where_to_export_their_work(course, visit):
    assert search(course, visit, "", ["export my work"])["export my work"][0][0] == "progress/"


def test_authors_still_find_the_manual(course, visit):
    first = {query: pages[0][0] for query, pages in search(course, visit, "", FOR_AUTHORS).items()}
    assert first == {query: f"manual/{page}/" for query, page in FOR_AUTHORS.items()}


@pytest.mark.parametrize("root", ["", "zh/"])
def test_no_excerpt_holds_yaml_or_a_flattened_formula(course, root):
    assert unreadable_in(course.folder / root) == []


@pytest.mark.parametrize(
    ("root", "wanted"),
    [
        ("", {"out of bag": "bagging", "random forest": "random-forests"}),
        ("zh/", {"不纯度": "three-against-three", "学习率": "boosting"}),
    ],
)
def test_a_terms_lesson_follows_close_behind(course, visit, root, wanted):
    for query, pages in search(course, visit, root, wanted).items():
        best = [urls[0] for urls in pages[:3]]
        assert root + lesson_address(wanted[query]) in best, query
        assert root + lesson_address("the-outlier") not in best, query
