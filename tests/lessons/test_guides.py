"""The glossary and the instructors' guide keep step with the lessons, in both languages."""

import re

import pytest

from tests.support.courses import CHECKOUT
from tests.support.own_course import LESSON_FILES, lesson_uri

each_language = pytest.mark.parametrize("folder", ["docs", "docs/zh"])


def text_of(folder, page):
    return (CHECKOUT / folder / f"{page}.md").read_text("utf-8")


def section_of(text, anchor):
    return text.partition(f"{{#{anchor}}}")[2].partition("\n## ")[0]


@each_language
@pytest.mark.parametrize("page", ["glossary", "instructors"])
def test_a_link_gives_the_number_of_its_lesson(folder, page):
    numbered = r"\[(?:Lesson |第&nbsp;|(?=\d+\.))(\d+)[^\]]*\]\(\.\./lessons/[^/]+/(\d+)"
    links = re.findall(numbered, text_of(folder, page))
    assert links and [(said, real) for said, real in links if int(said) != int(real)] == []


@each_language
@pytest.mark.parametrize("sections", [["two-weeks", "third-week"], ["textbooks"]])
def test_the_guides_tables_have_every_lesson_once_under_its_title(folder, sections):
    text = "".join(section_of(text_of(folder, "instructors"), anchor) for anchor in sections)
    listed = re.findall(r"\[\d+\.&nbsp;(.*?)\]\(\.\./(.*?)\)", text)
    lessons = []
    for uri in map(lesson_uri, LESSON_FILES):
        source = CHECKOUT / uri.replace("lessons", folder.replace("docs", "lessons"), 1)
        lessons.append((re.search(r"(?m)^# ([^{\n]*)", source.read_text("utf-8"))[1].strip(), uri))
    assert sorted(listed) == sorted(lessons)


def test_both_glossaries_have_the_same_terms():
    english, chinese = (
        re.findall(r"\{#([\w-]+)", text_of(folder, "glossary")) for folder in ("docs", "docs/zh")
    )
    assert english == chinese and len(set(english)) == len(english)


def test_both_glossaries_link_to_the_same_places():
    english, chinese = (
        re.findall(r"\]\((.*?)\)", text_of(folder, "glossary")) for folder in ("docs", "docs/zh")
    )
    assert english == chinese


def test_a_term_that_only_an_optional_section_teaches_links_to_that_section():
    entry = r"(?m)^([^,{\n]*).* \{#.*\n: .*?\]\(\.\./(.*?\.md)#?(.*?)\)"
    optional = {}
    for term, path, anchor in re.findall(entry, text_of("docs", "glossary")):
        main, _, further = (CHECKOUT / path).read_text("utf-8").partition("\n## Going further")
        bold = f"**{term.lower()}**"
        if bold in further.lower() and bold not in main.lower():
            (section,) = [each for each in further.split("\n## ") if bold in each.lower()]
            written = re.match(r".*\{#(.*)\}", section)
            optional[term] = anchor == written[1] if written else anchor.startswith("going-further")
    assert optional and [term for term, is_there in optional.items() if not is_there] == []
