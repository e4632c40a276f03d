import json
from contextlib import chdir

import pytest
from playwright.sync_api import expect

from splitlab.cli import main
from splitlab.saved_work.progress_file import MAX_BYTES
from tests.support.browsers import axe, ready
from tests.support.progress_page import FILES, QUIZ, answer, export, import_file

NODE = "```entropy\nid: mix\ncounts: {red: 7, blue: 3}\n```\n"
LESSONS = {
    "01-cut": "# The cut\n" + QUIZ % ("a", "a") + QUIZ % ("b", "b") + NODE,
    "02-花瓣": "# Petals\n" + QUIZ % ("c", "c"),
}
STORAGE = "Object.fromEntries(Object.entries(localStorage))"


@pytest.fixture
def site(publish):
    return publish(LESSONS, FILES, features=["navigation.instant"])


@pytest.fixture
def worked(site, visit):
    """The progress page of a student with a pass, a failure and an edited node."""
    lesson = visit(site.lesson("01-cut"))
    answer(lesson, "a", "1")
    answer(lesson, "b", "2")
    lesson.get_by_role("slider", name="blue").press("End")
    return visit(site.url + "progress/", beside=lesson)


def test_the_page_follows_the_work_and_links_to_it(worked, site, visit):
    expect(worked.locator(".sl-progress-total")).to_contain_text("1 of 3 done")
    expect(worked.locator(".sl-progress-lessons small")).to_have_text(
        ["Question · done", "Question · not right yet", "Question · not started"]
    )
    answer(visit(site.lesson("01-cut"), beside=worked), "b", "1")
    expect(worked.locator(".sl-progress-total")).to_contain_text("2 of 3 done")
    worked.get_by_role("link", name="Next: Petals").click()
    expect(worked.locator("#c")).to_have_attribute("data-state", "ready")
    answer(worked, "c", "1")
    worked.go_back()
    expect(worked.locator(".sl-progress-total")).to_contain_text("You have finished the course.")


def test_a_file_carries_all_work_to_another_browser_and_to_grades(worked, site, visit, capsys):
    download = export(worked, "=学生 One")
    assert download.suggested_filename == "progress-=学生-One.json"
    page = visit(site.url + "progress/")
    expect(import_file(page, download.path())).to_have_text("Work on 3 blocks was added.")
    expect(page.get_by_label("Your name")).to_have_value("=学生 One")
    expect(page.locator(".sl-progress-total")).to_contain_text("1 of 3 done")
    expect(import_file(page, download.path())).to_contain_text("already has all")
    lesson = visit(site.lesson("01-cut"), beside=page)
    expect(lesson.get_by_role("slider", name="blue")).to_have_value("20")

    with chdir(site.folder):  # in this checkout, it would render the whole course
        assert main(["grades", str(download.path()), str(export(page).path())]) == 0
    _, row = capsys.readouterr().out.splitlines()
    assert row.startswith("'=学生 One,")
    assert row.endswith(",1,3,passed,failed,,,1,,1,,,,1,2,0,1,1,1,3")


def test_an_older_file_leaves_newer_work_and_is_kept_beside_it(worked, site, visit):
    older = export(worked).path()
    lesson = visit(site.lesson("01-cut"), beside=worked)
    answer(lesson, "b", "1")
    expect(import_file(worked, older)).to_contain_text("In 1 block your work here is newer")
    lesson.reload()
    ready(lesson)
    expect(lesson.locator("#b input")).to_have_value("1")
    lesson.get_by_role("button", name="Switch to it").click()
    expect(lesson.locator("#b input")).to_have_value("2")


def test_bad_files_are_refused_and_change_nothing(worked, tmp_path):
    text = export(worked, "One").path().read_bytes()
    good, before = json.loads(text), worked.evaluate(STORAGE)
    work = good["records"][0]["record"]["current"]
    huge = {"version": 2, "kind": "quiz", "aside": [], "scores": {}}
    huge["current"] = work | {"snapshot": {"given": ["x" * 1000] * 6000}}
    small = good["records"][0] | {"block": "new"}
    deep = text.replace(b'"snapshot":{', b'"snapshot":{"x":' + b"[" * 9000 + b"]" * 9000 + b",")
    for content, reason in [
        (text[:-9], "damaged"),
        (good | {"version": 3}, "newer version"),
        (b"\x89PNG\r\n\x1a\n\0\0\xff", "no progress file"),
        (good | {"tasks": [{"page": "cells", "block": "a", "revision": ""}]}, "another course"),
        (b" " * (MAX_BYTES + 1), "over 20 MB"),
        (deep, "damaged"),
        (good | {"records": [small, {"page": "p", "block": "b", "record": huge}]}, "no room"),
        (good | {"course": "x" * 6_000_000}, "far longer than any work"),
        ({"notebook": "x" * 6_000_000}, "no progress file"),
    ]:
        path = tmp_path / "progress.json"
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        expect(import_file(worked, path)).to_contain_text(reason)
        assert worked.evaluate(STORAGE) == before


def test_another_students_file_is_added_only_when_asked(worked, site, visit):
    theirs = export(worked, "One").path()
    page = visit(site.url + "progress/")
    page.get_by_label("Your name").fill("Two")
    expect(import_file(page, theirs)).to_contain_text("the work of One, but you are Two")
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator(".sl-progress-total")).to_contain_text("0 of 3 done")
    import_file(page, theirs).get_by_role("button", name="Add it").click()
    expect(page.locator(".sl-progress-total")).to_contain_text("1 of 3 done")
    expect(page.get_by_label("Your name")).to_have_value("Two")


@pytest.mark.parametrize("dark", [False, True])
def test_axe_finds_nothing_on_a_phone(worked, site, visit, dark):
    page = visit(site.url + "progress/", dark=dark, phone=True)
    expect(import_file(page, export(worked).path())).to_contain_text("added")
    assert axe(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_dropped_file_of_several_megabytes_opens_whole(worked, site, visit):
    data = json.loads(export(worked).path().read_bytes())
    table = {
        "rows": [[k / 7, "花瓣"] for k in range(10_000)] + ["\U0001f332 \\ud83c\\udf32"],
        "text": ["x" * 1000] * 2500,
    }
    work = {"revision": "1", "time": 1, "result": None, "snapshot": table}
    record = {"version": 1, "kind": "explorer", "current": work, "aside": []}
    data["records"] = [{"page": "p", "block": "b", "record": record}]
    page = visit(site.url + "progress/")
    page.locator("#all").evaluate(
        """(block, text) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([text], "a.json"));
            block.dispatchEvent(new DragEvent("drop", { dataTransfer }));
        }""",
        json.dumps(data),
    )
    expect(page.locator("[data-slot=message]")).to_have_text("Work on 1 block was added.")
    [record] = json.loads(export(page).path().read_bytes())["records"]
    same = record["record"]["current"]["snapshot"] == table
    assert same  # and no diff of megabytes if not
