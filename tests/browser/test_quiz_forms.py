"""Words, blanks and essays in the page, by keyboard and on a phone."""

import pytest
from playwright.sync_api import expect

from tests.support.browsers import axe, ready
from tests.support.progress_page import FILES
from tests.widgets.test_quiz_build import SMALL, lesson
from tests.widgets.test_quiz_forms import TABLE, source

LESSON = "# Forms\n\n" + "\n".join(
    source(options).replace("id: q", f"id: {name}")
    for name, options in {
        "table": TABLE,
        "word": "word: gain ratio\nwhy: It divides.",
        "essay": "essay: true\nrubric: Names *variance*.",
    }.items()
)


@pytest.mark.parametrize("phone", [False, True])
def test_each_form_is_answered_by_keyboard_and_kept(publish, visit, phone):
    site = publish(LESSON, FILES)
    page = visit(site.lesson(), phone=phone)
    page.get_by_label("none, Left").focus()
    for text in ("1", "0.892", "0.108"):
        page.keyboard.type(text)
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#table [role=status]").first).to_have_text("3 of 8 marks")
    page.locator("#word input").fill("Gain　Ratio")
    page.keyboard.press("Enter")
    expect(page.locator("#word")).to_contain_text("Right.")
    page.locator("#essay textarea").focus()
    page.keyboard.type("Less\nvariance <b>")
    page.get_by_role("button", name="Compare with the rubric").click()
    expect(page.locator("#essay [data-slot=answer]")).to_contain_text("What a good answer holds")
    page.reload()
    ready(page)
    expect(page.locator("#essay textarea")).to_have_value("Less\nvariance <b>")
    expect(page.get_by_label("wind, Gain")).to_have_value("0.108")
    assert axe(page) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    progress = visit(site.url + "progress/", beside=page)
    expect(progress.locator(".sl-progress-total")).to_contain_text("1 of 2 done 4 of 9 marks")


@pytest.mark.parametrize("phone", [False, True])
def test_a_tree_is_grown_with_menus_and_kept(open_lesson, phone):
    page = open_lesson("# Tree\n\n" + lesson(SMALL, "marks: 3\n"), phone=phone)
    page.get_by_label("All rows").select_option(label="Ask: x")
    page.get_by_role("textbox", name="≤").press_sequentially("4.5")
    page.get_by_role("combobox", name="x ≤ 4.5").select_option(label="Leaf: a")
    page.get_by_role("combobox", name="x > 4.5").select_option(label="Leaf: a")
    page.get_by_role("button", name="Check").click()
    expect(page.locator("#q")).to_contain_text("2 of 3 marks")
    page.reload()
    ready(page)
    page.get_by_role("combobox", name="x > 4.5").select_option(label="Leaf: b")
    page.get_by_role("textbox", name="≤").press("Enter")
    expect(page.locator("#q")).to_contain_text("Right.")
    assert axe(page) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
