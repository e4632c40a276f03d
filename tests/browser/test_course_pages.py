"""Every page of Splitlab's own course that a student reads, in both languages, on a phone."""

import pytest
from playwright.sync_api import expect

from tests.support.browsers import axe
from tests.support.courses import CHECKOUT
from tests.support.own_course import LESSON_FILES, lesson_address

DOCS = [f"{source.stem}/".removeprefix("index/") for source in sorted(CHECKOUT.glob("docs/*.md"))]
LABS = [f"lessons/labs/{source.stem}/" for source in sorted(CHECKOUT.glob("lessons/labs/*.md"))]
PAGES = [
    root + path
    for root in ("", "zh/")
    for path in [*DOCS, *LABS, *map(lesson_address, LESSON_FILES)]
]
UNFOLD = """() => {
  for (const fold of document.querySelectorAll("article details:not([data-splitlab] *)")) {
    fold.open = true;
  }
}"""
TOO_WIDE = """() => [
  ...document.querySelectorAll("html, .sl-formula, .md-typeset__scrollwrap, table:not([class])"),
]
  .filter((box) => box.scrollWidth > box.clientWidth + 1)
  .map((box) => `${box.scrollWidth} px: ${box.textContent.replace(/\\s+/g, " ").slice(0, 80)}`)"""
# A listing has thousands of tokens in some twenty colours, and axe would look at each of them.
KEEP_ONE_TOKEN_OF_EACH_KIND = """() => {
  for (const code of document.querySelectorAll("article .highlight code")) {
    const seen = new Set();
    for (const token of code.querySelectorAll(":scope > span[class]:not(:has(*))")) {
      if (seen.has(token.className)) token.replaceWith(token.textContent);
      seen.add(token.className);
    }
    code.normalize();
  }
}"""


@pytest.mark.parametrize("path", PAGES)
def test_the_page_fits_a_phone_and_axe_finds_nothing(course, visit, path):
    """A translation has its original's markup, so one is read in the light and one in the dark."""
    dark = path.startswith("zh/")
    page = visit(course.url + path, phone=True, dark=dark, service_workers="block")
    assert page.evaluate("document.body.dataset.mdColorScheme") == ("slate" if dark else "default")
    page.evaluate(UNFOLD)
    assert page.evaluate(TOO_WIDE) == []
    page.evaluate(KEEP_ONE_TOKEN_OF_EACH_KIND)
    assert axe(page, "article") == []


def test_the_mushrooms_one_hot_columns_fit_a_phone(course, visit):
    block = visit(course.url + lesson_address("mushrooms"), phone=True).locator("#words")
    block.get_by_role("button", name="One-hot columns").tap()
    expect(block.locator("th.sl-digit")).to_have_count(5)
    assert block.locator(".sl-sheet-scroller").evaluate("(s) => s.scrollWidth <= s.clientWidth")
