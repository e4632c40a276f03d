"""Several students at one browser, and a browser that may forget."""

import csv
import io
import json
from contextlib import chdir

import pytest
from playwright.sync_api import expect

from splitlab.cli import main
from tests.support.browsers import axe
from tests.support.progress_page import FILES, QUIZ, answer, export, give_name, import_file

LESSON = "# Sums\n" + "".join(QUIZ % (name, name) for name in "abcdef")
COUNT_PERSIST = "window.asked = 0; navigator.storage.persist = async () => ++window.asked < 0;"


@pytest.fixture
def site(publish):
    return publish(LESSON, FILES)


@pytest.fixture
def work(site, visit):
    def passing(names, name, number="", **options):
        """The progress page of a student who has passed these quizzes."""
        lesson = visit(site.lesson(), **options)
        for quiz in names:
            answer(lesson, quiz, "1")
        page = visit(site.url + "progress/", beside=lesson)
        if name:
            give_name(page, name, number)
        return page

    return passing


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def press_for_file(page, name):
    with page.expect_download() as download:
        press(page, name)
    return download.value.path()


def has_done(page, count):
    expect(page.locator(".sl-progress-total")).to_contain_text(f"{count} of 6 done")


def test_a_second_student_gets_nothing_of_the_first(work, capsys):
    from_home = export(work("f", "Two", "22")).path()
    page = work("abc", "One", "11")
    lesson, first = page.context.pages[0], export(page).path()
    page.get_by_label("Your name").fill("Two")
    press(page, "Export my work")
    expect(page.locator("[data-slot=message]")).to_contain_text("that of One (11). Is it yours?")
    left_behind = press_for_file(page, "No, I am someone else")
    press(page, "Clear this browser")
    has_done(page, 0)
    expect(lesson.locator("#a input")).to_have_value("")
    expect(page.get_by_label("Your name")).to_have_value("Two")
    expect(page.get_by_label("Student number")).to_have_value("")
    import_file(page, from_home)
    has_done(page, 1)
    files = [from_home, first, left_behind, export(page).path()]
    with chdir(from_home.parent):  # in this checkout, it would render the whole course
        assert main(["grades", *map(str, files)]) == 0
    rows = csv.DictReader(io.StringIO(capsys.readouterr().out.lstrip("\ufeff")))
    assert [(r["student"], r["number"], r["passed"]) for r in rows] == [
        ("One", "11", "3"),
        ("Two", "22", "1"),
    ]


def test_a_student_corrects_their_name_finishes_and_comes_back(work):
    page = work("ab", "Oen")
    page.get_by_label("Your name").fill("")
    press(page, "Cancel")
    expect(page.get_by_label("Your name")).to_have_value("Oen")
    page.get_by_label("Your name").fill("One")
    press(page, "Yes, it is mine")
    file = press_for_file(page, "Finish here")
    has_done(page, 2)
    press(page, "Clear this browser")
    has_done(page, 0)
    assert [key for key in page.evaluate("Object.keys(localStorage)") if "splitlab" in key] == []
    import_file(page, file)
    has_done(page, 2)
    expect(page.get_by_label("Your name")).to_have_value("One")
    expect(page.locator("[data-slot=exported]")).not_to_contain_text("only in this browser")


def test_an_import_replaces_only_when_asked_and_never_takes_over_a_name(work):
    file = export(work("f", "Two")).path()
    page = work("ab", "")
    expect(import_file(page, file)).to_contain_text("Work on 2 blocks here is in no file yet")
    press(page, "Cancel")
    ours = json.loads(export(page, "One").path().read_bytes())["student"]
    import_file(page, file).get_by_role("button", name="Add it").click()
    has_done(page, 3)
    mixed = json.loads(export(page).path().read_bytes())
    assert (mixed["student"]["name"], mixed["student"]["id"]) == ("One", ours["id"])
    scores = [score for entry in mixed["records"] for score in entry["record"]["scores"].values()]
    assert [score["answer_seen"] for score in scores] == [False, False, True]
    origins = [entry["record"]["current"].get("origin") for entry in mixed["records"]]
    assert origins == [None, None, "file"]
    with page.expect_file_chooser() as chooser:
        press(page, "Start from my file")
    chooser.value.set_files(file)
    press(page, "Replace the work here")
    has_done(page, 1)
    expect(page.get_by_label("Your name")).to_have_value("Two")
    expect(page.locator(".sl-notice")).to_have_count(0)
    press(page, "Start as myself")
    assert axe(page) == []
    press(page, "Clear this browser")
    has_done(page, 0)


def test_much_to_lose_prompts_for_an_export(site, visit):
    lesson = visit(site.lesson(), init=COUNT_PERSIST)
    assert lesson.evaluate("asked") == 0
    answer(lesson, "a", "1")
    lesson.wait_for_function("asked == 1")
    for name in "bcde":
        answer(lesson, name, "1")
    expect(lesson.locator(".sl-notice")).to_have_count(1)
    expect(lesson.locator("#e + .sl-notice")).to_contain_text("5 blocks is only in this browser")
    assert lesson.evaluate("asked") == 1
    lesson.get_by_role("link", name="Export my work").click()
    status = lesson.locator("[data-slot=exported]")
    expect(status).to_contain_text("Not exported yet. Work on 5 blocks")
    export(lesson)
    expect(status).to_contain_text("Last exported:")
    expect(status).to_contain_text(str(lesson.evaluate("new Date().getFullYear()")))
    expect(status).not_to_contain_text("only in this browser")
