"""Every exercise of Splitlab's own course can be passed in a browser, where NumPy has 32 bits."""

import re

import pytest

from tests.support.browsers import Visitor, ready
from tests.support.courses import CHECKOUT
from tests.support.exercises import Desk
from tests.support.own_course import lesson_uri

PAGES = [
    path.relative_to(CHECKOUT).with_suffix("").as_posix().removeprefix("docs/")
    for pattern in ("lessons/[0-9]*/*.md", "docs/*.md", "docs/manual/**/*.md")
    for path in sorted(CHECKOUT.glob(pattern))
    if re.search(r"^\s*```exercise$", path.read_text("utf-8"), re.MULTILINE)
]
FOLLOW = """(href) => {
  const article = document.querySelector("article");
  article.appendChild(Object.assign(document.createElement("a"), { href })).click();
  article.dataset.left = "";
}"""


def follow_link(page, url):
    page.evaluate(FOLLOW, url)
    page.locator("article:not([data-left])").wait_for()
    assert page.url == url
    ready(page)


def test_the_scan_finds_the_lessons():
    assert lesson_uri("build-the-tree").removesuffix(".md") in PAGES


@pytest.fixture(scope="module")
def page(course, headless_shell):
    """One student takes all the lessons, so instant navigation keeps one Python running."""
    visitor = Visitor(headless_shell)
    yield visitor(course.url)
    assert visitor.close() == []


@pytest.mark.parametrize("name", PAGES)
def test_starters_fail_mistakes_get_their_advice_and_solutions_pass(course, page, name):
    follow_link(page, course.url + (name + "/").removesuffix("index/"))
    blocks = page.locator('[data-splitlab="exercise"]')
    assert blocks.count()
    for block in blocks.all():
        desk = Desk(page, block.get_attribute("id"))
        spec = desk.spec()
        if not spec["tests"]:
            assert desk.attempt(action="run") == "passed", desk.report.inner_text()
            continue
        assert desk.attempt() in ("failed", "error")
        for mistake in spec["mistakes"]:
            assert desk.attempt(mistake["code"]) in ("failed", "error")
            advice = page.evaluate(
                "(html) => new DOMParser().parseFromString(html, 'text/html').body.textContent",
                mistake["advice"],
            )
            assert desk.report.locator(".sl-advice").all_text_contents() == [advice], mistake
        assert desk.attempt(spec["solution"]) == "passed", desk.report.inner_text()
