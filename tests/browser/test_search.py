"""What any course's search finds, with the theme's real worker."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_course_search import search
from tests.support.courses import on_both_generators
from tests.support.search_index import entries_of

GLOSSARY = """# Glossary

gain ratio {#ratio data-also="gain ratios"}
: Gain over split information.

gain {#gain}
: What a cut removes.

*leaf* {#leaf data-also="leaves"}
: It predicts.

unanchored
: Only text.
"""
CHINESE = {
    "a": "# 随机抽样\n\n随机地抽。",
    "b": "# 很多树\n\n随机森林用装袋法（bagging）生成，不用“boosting”。",
    "c": "# 剪枝",
}


def best_on_the_only_page(page, query):
    field = page.locator(".md-search__input")
    field.fill(query)
    field.press("End")  # the theme reads the field when a key is lifted
    return page.locator(".md-search-result__item > a").last


def test_a_term_with_an_anchor_is_a_result_and_stays_a_term(publish, visit):
    page = visit(publish("# Lesson", {"docs/glossary.md": GLOSSARY}).url + "glossary/")
    expect(page.locator("dt")).to_have_text(["gain ratio", "gain", "leaf", "unanchored"])
    for query, title in [("gain", "gain"), ("leaves", "leaf · leaves")]:
        expect(best_on_the_only_page(page, query).locator("h2")).to_have_text(title)


@pytest.mark.parametrize(
    ("query", "title"),
    [("bagging", "很多树"), ("boosting", "很多树"), ("什么是森林", "很多树"), ("剪", "剪枝")],
)
def test_chinese_pages_are_found(publish, visit, query, title):
    page = visit(publish(CHINESE, theme={"language": "zh"}).url)
    found = best_on_the_only_page(page, query).locator("h1")
    expect(found).to_have_text(title)  # the comparison ignores zero-width spaces


def test_a_search_in_the_address_is_sharpened_too(publish, visit):
    page = visit(publish(CHINESE, theme={"language": "zh"}).url + "?q=用bagging")
    expect(page.locator(".md-search-result__item mark", has_text="bagging")).to_be_visible()


def test_an_authors_own_separator_is_kept(publish):
    site = publish("# Lesson", plugins=[{"search": {"separator": "x+"}}, "splitlab"])
    assert '"separator":"x+"' in (site.folder / "search/search_index.json").read_text("utf-8")


def test_a_page_that_is_ranked_lower_follows_the_lessons_on_what_they_teach(publish, visit):
    lessons = {"a": "# Trading errors\n\n## The ROC curve", "b": "# Labels\n\nAs the ROC showed."}
    lower = "---\nsearch: {boost: 0.5}\n---\n\n"
    files = {"docs/panel.md": lower + "# ROC\n\nAn option.", "docs/lab.md": lower + "# Lab"}
    site = publish(lessons, files)
    found = search(site, visit, "", ["ROC", "ROC option", "lab"])
    order = {query: [urls[0] for urls in pages] for query, pages in found.items()}
    assert order["ROC"] == ["lessons/a/", "lessons/b/", "panel/"]
    assert (order["ROC option"][0], order["lab"][0]) == ("panel/", "lab/")


FORMULAS = {
    r"H = -\sum_k p_k \log_2 p_k": "H = −∑<sub>k</sub> p<sub>k</sub> log<sub>2</sub> p<sub>k</sub>",
    r"\frac{TP}{TP + FN}": "TP/(TP + FN)",
    r"-\frac{G^2}{2a}": "−G<sup>2</sup>/(2a)",
    r"\frac12 \ln\frac{1-e}{e}": "(1/2) ln ((1 − e)/e)",
    r"\sqrt{r(1-r)/n} < 1": "√(r(1 − r)/n) &lt; 1",
}
LISTINGS = """
```yaml
plugins:
  - hidden
```

````example
```quiz
id: hidden
question: Two and two?
answer: 4
why: Count.
```
````

```python
try:
    shown = cross_val_score(tree)
except ValueError:
    pass
```
"""


@on_both_generators
@pytest.mark.parametrize("extensions", [[], [{"pymdownx.arithmatex": {"generic": True}}]])
def test_the_index_has_formulas_on_one_line_and_no_yaml(publish, extensions):
    formulas = "".join(f"Take ${latex}$ here.\n\n" for latex in FORMULAS)
    site = publish(f"# Lesson\n\n{formulas}{LISTINGS}", markdown_extensions=extensions)
    text = " ".join(entry["text"] for entry in entries_of(site.folder))
    assert [line for line in FORMULAS.values() if f"Take {line} here." not in text] == []
    assert "cross_val_score" in text
    assert "hidden" not in text
    (page,) = (path.read_text("utf-8") for path in site.folder.glob("lessons/*/index.html"))
    assert "data-stand-in" not in page
    assert "data-unread" not in page
