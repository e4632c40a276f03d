"""Whose work is loaded is said wherever work begins, and nothing that a block says covers it."""

import pytest
from playwright.sync_api import expect

from tests.support import lms
from tests.support.browsers import axe, ready
from tests.support.courses import write_course
from tests.support.homework import homework, weather
from tests.support.progress_page import FILES, QUIZ, answer, export

CHALLENGE = """
```playground
id: plot
points: {red: [[5, 22], [8, 18]], blue: [[19, 8], [23, 24]]}
controls: [depth, share, fullscreen]
task: Make the tree one leaf.
goal: {leaves: 1}
solution: {max_depth: 0}
```
"""
LESSONS = {"lesson": "# Sums\n" + QUIZ % ("a", "a") + QUIZ % ("b", "b") + CHALLENGE}
WITH_HOMEWORK = LESSONS | {"homework": homework()}
PLACES = """() => [...document.querySelectorAll("splitlab-block, h1, footer")]
    .map((element) => JSON.stringify(element.getBoundingClientRect()))"""


@pytest.fixture
def site(publish):
    return publish(WITH_HOMEWORK, FILES | {"lessons/weather.csv": weather()})


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def overlap(one, other):
    one, other = one.bounding_box(), other.bounding_box()
    return all(
        one[at] < other[at] + other[size] - 1 and other[at] < one[at] + one[size] - 1
        for at, size in (("x", "width"), ("y", "height"))
    )


@pytest.mark.parametrize("place", ["lesson/", "homework/", "lesson/a.embed.html"])
@pytest.mark.parametrize("phone", [False, True])
def test_the_next_student_is_told_and_starts_as_themselves(site, visit, place, phone):
    page = visit(site.lesson(), phone=phone)
    answer(page, "a", "1")
    progress = visit(site.url + "progress/", beside=page)
    export(progress, "Ada <b>")
    answer(page, "b", "1")
    page.goto(site.url + "lessons/" + place)
    ready(page)
    line = page.locator(".sl-owner").first
    expect(line).to_contain_text("Working as Ada <b>.")
    assert not overlap(line, page.locator("splitlab-block").first)
    places = page.evaluate(PLACES)
    hiding = page.add_style_tag(content=".sl-owner { display: none !important }")
    assert page.evaluate(PLACES) == places
    hiding.evaluate("(style) => style.remove()")
    press(page, "Not you?")
    expect(line).to_contain_text("Work on 1 block here is in no file yet.")
    expect(line.get_by_role("link", name="Export it first")).to_be_visible()
    assert axe(page) == []
    press(page, "Cancel")
    press(page, "Not you?")
    with page.expect_navigation():
        press(page, "Clear this browser")
    expect(progress.get_by_label("Your name")).to_have_value("")
    expect(progress.locator(".sl-progress-total")).to_contain_text("0 of 4 done")


def test_a_course_without_a_progress_block_has_a_way_to_start_too(publish, visit):
    page = visit(publish(LESSONS).lesson())
    answer(page, "a", "1")
    page.reload()
    ready(page)
    expect(page.locator(".sl-owner").first).to_contain_text("Earlier work is loaded")
    second = page.locator(".sl-owner").nth(1)
    page.mouse.move(0, 0)
    expect(second).to_have_css("opacity", "0")
    page.locator("#b input").focus()
    expect(second).to_have_css("opacity", "1")
    press(page, "Not yours?")
    expect(page.locator(".sl-notice")).to_contain_text("It cannot be brought back.")
    with page.expect_navigation():
        press(page, "Clear this browser")
    assert page.evaluate("Object.keys(localStorage).filter((k) => k.startsWith('splitlab'))") == []


def test_a_package_knows_its_student_and_offers_no_clearing(tmp_path, visit):
    with lms.Lms(tmp_path / "lms") as platform:
        platform.upload(lms.export(write_course(tmp_path / "course", LESSONS)))
        page = visit(platform.player("ada"), wait=False)
        lms.Visit(page).answer("a", 1)
        for student, typed in [("bo", ""), ("ada", "1")]:
            page.goto(platform.player(student))
            lesson = lms.Visit(page).lesson
            expect(lesson.locator("#a input")).to_have_value(typed)
        lesson.evaluate("new Promise((done) => setTimeout(done, 500))")  # after the line's timer
        assert lesson.locator(".sl-owner").count() == 0


def test_finishing_asks_for_a_name_and_a_name_asks_whose_the_work_is(site, visit):
    lesson = visit(site.lesson())
    answer(lesson, "a", "1")
    page = visit(site.url + "progress/", beside=lesson)
    message = page.locator("[data-slot=message]")
    press(page, "Finish here")
    expect(message).to_contain_text("Type your name first")
    expect(page.get_by_label("Your name")).to_be_focused()
    page.keyboard.type("Ada")
    expect(message).to_contain_text("already holds work, with no name. Is it yours?")
    with page.expect_download() as download:
        press(page, "Yes, it is mine")
    assert download.value.suggested_filename == "progress-Ada.json"
    press(page, "Clear this browser")
    answer(lesson, "b", "1")
    expect(page.locator(".sl-progress-total")).to_contain_text("1 of 4 done")
    page.get_by_label("Your name").fill("Bo")
    with page.expect_download() as download:
        press(page, "No, I am someone else")
    assert download.value.suggested_filename == "progress.json"
    press(page, "Clear this browser")
    expect(page.locator(".sl-progress-total")).to_contain_text("0 of 4 done")
    expect(page.get_by_label("Your name")).to_have_value("Bo")


@pytest.mark.parametrize("where", ["desktop", "phone", "full screen", "embedded"])
def test_no_toast_or_notice_covers_the_block(site, visit, where):
    address = site.lesson() + "plot.embed.html" * (where == "embedded")
    page = visit(address, phone=where == "phone")
    page.get_by_role("slider", name="Depth").press("ArrowLeft")
    press(page, "Show a solution")
    page.reload()
    ready(page)
    block, toast = page.locator("#plot .sl-trees"), page.locator("#plot .sl-toast")
    if where == "full screen":
        page.locator(".sl-enter").dispatch_event("click")
        expect(page.locator("[data-fullscreen]")).to_have_count(1)
    elif where != "embedded":  # so that the block's foot is out of view, on a phone
        page.evaluate("scrollBy(0, plot.getBoundingClientRect().top - 100)")
    before = block.bounding_box()
    page.locator('[data-click="share.ask"]').dispatch_event("click")
    expect(toast).to_have_text("Link copied.")
    expect(toast).to_be_in_viewport(ratio=0.95)
    assert block.bounding_box() == before
    assert not overlap(toast, block)
    assert not overlap(page.locator("#plot .sl-notice"), block)
