"""Any of the course's pages can be taken, in any order, and stays true."""

import random
import re

import pytest

from splitlab.cli import main
from splitlab.course import building
from splitlab.course.parsing.installed import bare_name, installed_course
from splitlab.course.parsing.relinking import LINK
from splitlab.publishing.project import Project
from tests.support.courses import build_site

PAGES = installed_course().pages
LESSONS = [name for name, page in PAGES.items() if page.is_lesson]
# Other courses say `from:` with these. To rename one, give it a `formerly:`.
PUBLISHED = """which-penguin three-against-three the-outlier two-stripes rings mushrooms
score-a-split build-the-tree greed id3 c45-and-cart overfitting cross-validation pruning
rare-classes noise features-matter regression bagging random-forests boosting adaboost
your-own-data a-whole-project entropy-and-gain id3-and-gain-ratio pruning-and-confusion ensembles
split-as-you-will-predict would-more-data-help what-the-model-uses explain-one-prediction
free-play glossary index instructors progress scikit-learn source"""
UNIT = r"(?:lesson|part|chapter|assignment|lab)s?"
OF_ORDER = re.compile(
    rf"\b(?:next|previous|last|following|preceding|earlier|later|first|final)\s+(?:\w+\s+)?{UNIT}\b"
    rf"|\b{UNIT}(?:\s|&nbsp;)+\d|\b(?:next|last)\s+time\b|\bNext,\s+\["
    r"|[上下前后]一?[个次节]?(?:课|章|作业|部分(?!的))|(?:[前后]面|之[前后]|以[前后])的?[那几一]*课"
    r"|(?:第(?:\s|&nbsp;)*[\d一二三四五六七八九十]+(?:\s|&nbsp;)*|最后一)(?:课|章|部分)|作业(?:\s|&nbsp;)*\d",
    re.IGNORECASE,
)


class SharedCache(building.BuildCache):
    """Knows a lesson under any number, so that each block is built about once."""

    def build(self, place, *rest):
        language, voice, uri, _folder, block = place
        return super().build((language, voice, bare_name(uri), block), *rest)


@pytest.fixture(scope="module", autouse=True)
def shared_cache():
    cache = SharedCache()
    with pytest.MonkeyPatch.context() as monkeypatch:
        for module in ("splitlab.course.course", "splitlab.plugin"):
            monkeypatch.setattr(f"{module}.BuildCache", lambda *_, **__: cache)
        yield


def new_course(folder, names):
    assert main(["new", str(folder), "--lessons", *names]) == 0
    return folder


def texts(page):
    return [page.text(language) for language in ("", *page.translations)]


def test_every_published_name_still_leads_to_a_page():
    assert [name for name in PUBLISHED.split() if not installed_course().page(name)] == []


def test_no_two_pages_share_a_name():
    root = PAGES["glossary"].path.parents[1]
    paths = [*root.glob("docs/*.md"), *root.glob("lessons/*/*.md")]
    assert sorted(bare_name(path.name) for path in paths) == sorted(PAGES)


@pytest.mark.parametrize(
    "text",
    [
        "the next\nlesson",
        "in Lesson 12",
        "the last two lessons",
        "下一课",
        "第&nbsp;3&nbsp;课",
        "后面几课",
    ],
)
def test_talk_of_order_is_recognised(text):
    assert OF_ORDER.search(text)


@pytest.mark.parametrize("name", LESSONS)
def test_no_lesson_speaks_of_its_place_or_quotes_a_number(name):
    for text in texts(PAGES[name]):
        assert OF_ORDER.findall(text) == []
        assert [link[0] for link in LINK.finditer(text) if re.match(r"\d+\.", link[2])] == []


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_builds_on_earlier_ones(name):
    earlier = LESSONS[: LESSONS.index(name)]
    assert set(PAGES[name].builds_on) <= set(earlier)
    assert PAGES[name].builds_on or not earlier, "Give it a `builds_on:`."


@pytest.mark.parametrize("name", PAGES)
def test_a_page_that_is_taken_alone_names_no_other(name, tmp_path):
    new_course(tmp_path, [name])
    course = Project(tmp_path / "mkdocs.yml").course
    [uri] = [uri for uri in course.sources.pages if bare_name(uri) == name]
    for language in course.languages:
        script = course.maker(uri, language).script
        assert set(re.findall(r"([\w-]+)\.md\b", script.text)) <= {"glossary", "progress"}
        assert not re.findall(r"\.\./\w+/|Lesson \d|第&nbsp;\d", script.text)
        # An upgrade would rename a block that is known only by its place.
        assert all("id" in draft.options.values for draft in script.drafts.values())


@pytest.mark.parametrize("seed", range(4))
def test_any_choice_in_any_order_passes(seed, tmp_path):
    """The seeds deal one shuffled pack between them, so that each page is taken."""
    names = random.Random(0).sample(list(PAGES), len(PAGES))[seed::4]
    names += random.Random(seed).sample(sorted(set(LESSONS) - set(names)), 2)
    new_course(tmp_path, names)
    assert main(["check", "-f", str(tmp_path)]) == 0
    site = build_site(tmp_path, tmp_path / "site", strict=True)
    for language in ("", "zh/"):
        glossary = (site / f"{language}glossary/index.html").read_text("utf-8")
        links = re.findall(r'lessons/0?(\d+)[^"]*">(?:Lesson |第&nbsp;)(\d+)', glossary)
        assert links
        assert [number for number, _ in links] == [shown for _, shown in links]


@pytest.mark.parametrize("name", ["mushrooms", "build-the-tree", "entropy-and-gain", "glossary"])
def test_a_copy_passes_and_sets_the_same_problems(name, tmp_path):
    new_course(tmp_path, [name])
    assert main(["copy", name, "-f", str(tmp_path)]) == 0  # which compares the revisions
    assert main(["check", "-f", str(tmp_path)]) == 0
    [copy] = tmp_path.glob(f"*/*{name}.md")
    assert "splitlab/" not in copy.read_text("utf-8")
