"""The page's side of the sequences in tests/saved_work: real tabs, reloads, links and notices."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_keeping import fragment, reload
from tests.saved_work.conftest import CHALLENGE
from tests.saved_work.test_earning import BY_HAND
from tests.support.browsers import axe
from tests.support.exercises import Desk
from tests.support.progress_page import FILES, export, import_file

LESSONS = {
    "lesson": f"""
    ```playground
    id: it
    points: {{red: [[5, 22], [8, 18]], blue: [[19, 8], [23, 24]]}}
    controls: [depth, share]{CHALLENGE}
    ```
    """,
    "code": "```exercise\nid: it\nstarter: x = 0\nsolution: x = 1\ntests: assert x == 1\n"
    "hints: [Try one.]\n```\n",
}


@pytest.fixture
def site(publish):
    return publish(LESSONS, FILES)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def depth(page):
    return page.get_by_role("slider", name="Depth")


def test_a_solved_link_neither_passes_nor_replaces_my_work(site, visit):
    friend = visit(site.lesson())
    depth(friend).press("Home")
    button(friend, "Share").click()
    expect(friend.locator(".sl-toast")).to_have_text("Link copied.")
    page = visit(site.lesson())
    depth(page).press("ArrowLeft")
    page.goto(friend.evaluate("navigator.clipboard.readText()"))
    expect(page.locator(".sl-verdict")).to_have_text("A solution")
    button(page, "Back to my work").click()
    expect(button(page, "Undo")).to_be_disabled()
    reload(page)
    expect(depth(page)).to_have_value("4")
    expect(page.locator(".sl-verdict")).to_have_text("Not yet")


def test_a_reset_in_another_tab_loses_nothing_and_discarding_a_pass_asks(site, visit):
    first = visit(site.lesson())
    depth(first).press("Home")
    second = visit(site.lesson(), beside=first)
    button(second, "Reset").click()
    reload(second)
    expect(depth(first)).to_have_value("0")
    expect(button(first, "Undo")).to_be_enabled()
    expect(second.locator(".sl-notice")).to_contain_text("That version passed.")
    button(second, "Discard it").click()
    assert axe(second) == []
    button(second, "Keep").click()
    button(second, "Discard it").click()
    button(second, "Yes, discard").click()
    button(second, "Undo the discard").click()
    expect(second.locator(".sl-notice")).to_contain_text("That version passed.")
    button(second, "Discard it").click()
    button(second, "Yes, discard").click()
    button(second, "Close").click()
    expect(second.locator(".sl-notice")).to_have_count(0)
    reload(second)
    expect(second.locator(".sl-verdict")).to_have_text("Solved earlier")


def test_an_attempt_outlives_the_solution(site, visit):
    page = visit(site.lesson())
    depth(page).press("ArrowLeft")
    button(page, "Show a solution").click()
    reload(page)
    expect(page.locator(".sl-verdict")).to_have_text("A solution")
    button(page, "Switch to it").click()
    expect(depth(page)).to_have_value("4")


def test_coming_back_to_the_solution_is_no_pass_but_starting_over_is(site, visit):
    page = visit(site.lesson())
    verdict = page.locator(".sl-verdict")
    button(page, "Show a solution").click()
    page.locator("[data-surface]").click(position={"x": 120, "y": 200})
    expect(page.locator(".sl-status")).to_contain_text("5 points")
    depth(page).press("ArrowRight")
    expect(verdict).to_have_text("Not yet")
    reload(page)
    depth(page).press("Home")
    expect(verdict).to_have_text("A solution")
    expect(page.locator(".sl-reason")).to_contain_text("press Reset and solve it yourself")
    button(page, "Reset").click()
    depth(page).press("Home")
    expect(verdict).to_have_text("Solved")


def test_a_look_at_a_greedy_tree_that_holds_the_answer_is_saved(open_lesson):
    page = open_lesson(BY_HAND % ("copied", "{cuts: 1}"))
    expect(page.locator("#copied")).to_contain_text("That counts as seeing the answer.")
    button(page, "Show the greedy tree beside mine").click()
    page.wait_for_function("""Object.values(localStorage).join().includes('"answer_seen":true')""")
    button(page, "Cut here").click()
    expect(page.locator(".sl-verdict")).to_have_text("Solved")


def test_a_hint_hides_no_imported_pass_and_an_exercise_takes_no_link(site, visit):
    home = visit(site.lesson("code"))
    assert Desk(home, "it").attempt("x = 2 - 1") == "passed"
    file = export(visit(site.url + "progress/", beside=home), "One").path()
    planted = {"kind": "exercise", "revision": "", "snapshot": {"passed_code": "planted()"}}
    page = visit(site.lesson("code") + fragment(planted, "it"))
    expect(page.locator(".sl-notice")).to_contain_text("does not open shared links")
    button(page, "Close").click()
    button(page, "Hint 1 of 1").click()
    expect(import_file(visit(site.url + "progress/", beside=page), file)).to_contain_text("added")
    page.bring_to_front()
    expect(Desk(page, "it").editor).to_have_text("x = 2 - 1")
    expect(page.locator(".sl-badge")).to_have_text("✓ Passed")
    expect(page.locator(".sl-notice")).to_have_count(0)
