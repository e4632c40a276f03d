"""The Chinese course is whole, and in step with the English one."""

import ast
import re
from html.parser import HTMLParser

import pytest
import yaml

from splitlab.course.translation import catalogues
from splitlab.course.translation.extraction import interface_words
from splitlab.publishing.project import Project
from tests.support.courses import CHECKOUT
from tests.support.own_course import LESSON_FILES, lesson_uri

PAGES = [
    path.relative_to(CHECKOUT).as_posix()
    for path in [*LESSON_FILES.values(), *sorted(CHECKOUT.glob("docs/*.md"))]
]
HAN = re.compile(r"[\u4e00-\u9fff]")
FENCE = re.compile(r"^```(\w+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
ENGLISH_RUN = re.compile(r"[A-Za-z]{2,}(?:[ ,]+[A-Za-z]{2,}){2,}")
# What Chinese writes in Latin letters too: keys, formats and names.
LATIN = {"Ctrl", "Delete", "Enter", "Esc", "Shift", "Tab", "CSV", "SVG", "PCA", "Python", "log"}
LATIN |= {"NumPy", "AdaBoost", "CART", "ROC", "scikit", "learn", "XGBoost"}
each_page = pytest.mark.parametrize("page", PAGES)


def english(page):
    return (CHECKOUT / page).read_text("utf-8")


def chinese(page):
    return english(page.replace("/", "/zh/", 1))


def fenced(text, kind):
    return [body for name, body in FENCE.findall(text) if name == kind]


class Reading(HTMLParser):
    """What is shown or read aloud of a page's article, code and maths aside."""

    UNREAD = ("code", "pre", "math", "script", "style", "textarea")
    VOID = ("br", "col", "hr", "img", "input", "link", "meta", "wbr")

    def __init__(self, html):
        super().__init__()
        self.open = []
        self.prose, self.blocks = [], []
        self.feed(html[html.index("<article") : html.index("</article>")])

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        unread = tag in self.UNREAD or "sl-listing" in (given.get("class") or "")
        unread |= given.get("lang") == "en"
        self.open.append("unread" if unread else "block" if "data-splitlab" in given else "")
        for name in ("aria-label", "title", "placeholder", "alt"):
            self.handle_data(given.get(name) or "")
        if tag in self.VOID:
            self.open.pop()

    def handle_endtag(self, tag):
        if tag not in self.VOID:
            self.open.pop()

    def handle_data(self, data):
        if "unread" not in self.open:
            (self.blocks if "block" in self.open else self.prose).append(data)


@pytest.fixture(scope="module")
def catalogue():
    return catalogues.read(catalogues.BUNDLED / "zh.po", "zh.po")


@pytest.fixture(scope="module")
def words(catalogue):
    return {message.id: message.string for message in catalogue if message.id and not message.fuzzy}


@pytest.fixture(scope="module")
def read(own_site):
    site = own_site.folder

    def reading(page, root="zh"):
        folder = page.removeprefix("docs/").removesuffix(".md").removesuffix("index")
        return Reading((site / root / folder / "index.html").read_text("utf-8"))

    return reading


def test_every_word_of_the_interface_is_translated(words):
    texts = [*interface_words(), *Project(CHECKOUT / "mkdocs.yml").words()]
    assert [text for text in texts if text != "Splitlab" and not words.get(text)] == []


def test_the_catalogue_has_no_leftovers(catalogue, words):
    used = {*interface_words(), *Project(CHECKOUT / "mkdocs.yml").words()}
    assert words.keys() - used == set()
    assert list(catalogue.obsolete) == []


def test_translations_keep_their_placeholders(words):
    for text, translation in words.items():
        if translation:
            assert catalogues.placeholders(translation) == catalogues.placeholders(text), text


def test_every_page_has_a_translation_and_every_translation_a_page():
    paths = [*CHECKOUT.glob("docs/zh/*.md"), *CHECKOUT.glob("lessons/zh/[0-9]*/*.md")]
    translated = [path.relative_to(CHECKOUT).as_posix() for path in paths]
    assert lesson_uri("boosting") in PAGES
    assert sorted(page.replace("/zh/", "/") for page in translated) == sorted(PAGES)


def test_every_translation_records_what_it_was_made_from():
    """So that `splitlab check` compares them all."""
    paths = [*CHECKOUT.glob("docs/zh/**/*.md"), *CHECKOUT.glob("lessons/zh/**/*.md")]
    assert len(paths) > len(PAGES)
    assert [path for path in paths if "\ntranslated_from: " not in path.read_text("utf-8")] == []


@each_page
def test_a_page_has_the_originals_figures_links_and_sections(page):
    def skeleton(text):
        prose = FENCE.sub("", text)
        texts = re.sub(r"answer: .*", "", text)  # answers stand once, in the original
        figures = {" ".join(found.split()) for found in re.findall(r"(?s){{(.*?)}}", texts)}
        return figures, set(re.findall(r"\]\((.*?)\)", prose)), re.findall(r"(?m)^#+ ", prose)

    assert skeleton(chinese(page)) == skeleton(english(page))


@each_page
def test_no_english_is_left_to_read(page, read):
    reading = read(page)
    prose, blocks = "\n".join(reading.prose), "\n".join(reading.blocks)
    assert HAN.search(prose)
    assert ENGLISH_RUN.findall(prose) == []
    # In a block even one word is a leak: a class or a column that `names:` has missed.
    functions = set(re.findall(r"def (\w+)", english(page)))
    if page == "docs/progress.md":
        functions = set(re.findall(r"def (\w+)", "".join(map(english, PAGES))))
    assert set(re.findall(r"[A-Za-z_]{3,}", blocks)) - LATIN - functions == set()


def test_the_reading_does_see_english(read):
    reading = read(lesson_uri("mushrooms"), root="")
    assert ENGLISH_RUN.search("\n".join(reading.prose))
    assert "edible" in " ".join(reading.blocks)


@each_page
def test_bold_renders_and_no_line_break_shows_as_a_space(page, read):
    reading = read(page)
    for text in reading.prose + reading.blocks:
        assert "**" not in text
        assert not re.search(r"[\u3001-\u9fff\uff01-\uff1f]\s*\n\s*[\u4e00-\u9fff]", text)


@each_page
def test_the_prose_calls_controls_what_the_interface_calls_them(page, words):
    labels = {text.split("\N{FULLWIDTH COLON}")[0] for text in words.values()} | {*words.values()}
    names = " ".join(re.findall(r"(?m)^names:.*", chinese(page)))
    named = re.findall(r"“\*\*(.*?)\*\*”", chinese(page))
    assert [name for name in named if name not in labels and name not in names] == []


def messages_of(tests):
    for node in ast.walk(ast.parse(tests)):
        if isinstance(node, ast.keyword) and node.arg == "message":
            yield ast.literal_eval(node.value)
        elif isinstance(node, ast.Assert) and node.msg:
            yield ast.literal_eval(node.msg)


def test_every_message_of_an_exercises_checks_is_translated():
    seen = 0
    for page in PAGES:
        sources = fenced(english(page), "exercise"), fenced(chinese(page), "exercise")
        for pair in zip(*sources, strict=True):
            original, translation = map(yaml.safe_load, pair)
            messages = translation.get("messages", {})
            assert set(messages) == set(messages_of(original.get("tests", ""))), original["id"]
            assert all(HAN.search(message) for message in messages.values())
            seen += len(messages)
    assert seen
