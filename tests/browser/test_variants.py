"""A student gets one variant, keeps it, practises on others, and is marked on their own alone."""

import csv
import json
import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.test_offline import HOME
from tests.support.browsers import axe, ready
from tests.support.courses import on_both_generators
from tests.support.homework import homework, weather
from tests.support.progress_page import FILES, QUIZ, answer, export, import_file

LESSONS = {"lesson": homework(4, "expect: {gain: {min: 0.1}}", QUIZ % ("one", "one"))}
ALL_FILES = {**FILES, **HOME, "lessons/weather.csv": weather()}
BAR = "splitlab-variants"


def dealing(variant):
    return f"Math.random = () => {(variant - 0.5) / 4};"


@pytest.fixture
def site(publish):
    return publish(LESSONS, ALL_FILES, features=["navigation.instant"])


def arrive(page, variant):
    page.wait_for_url(re.compile(rf"variant-{variant}\.html"))
    ready(page)
    return page


def student(visit, url, variant, **options):
    return arrive(visit(url, wait=False, init=dealing(variant), **options), variant)


@on_both_generators
def test_a_student_downloads_one_variant_and_keeps_it(site, visit):
    site.server.log.clear()
    page = student(visit, site.lesson() + "#one", 3)
    assert page.url.endswith("lesson/variant-3.html#one")
    assert {path for path, _ in site.server.log if "variant-" in path} == {
        "/course/lessons/lesson/variant-3.html"
    }
    expect(page.locator(f"{BAR} span:visible")).to_have_text("Variant 3 is yours, and is marked.")
    assert axe(page, BAR) == []
    # Neither another throw of the dice, nor a classmate's address, nor the navigation changes it.
    for url in site.lesson(), site.lesson() + "variant-1.html":
        arrive(visit(url, wait=False, beside=page, init=dealing(2)), 3)
    page.locator(".md-nav--primary").get_by_role("link", name="Progress").click()
    expect(page.locator(".sl-progress-total")).to_contain_text("0 of 2 done 0 of 4 marks")
    page.locator(".sl-progress-lessons").get_by_role("link", name="Homework").click()
    arrive(page, 3)


@on_both_generators
def test_every_variant_that_was_dealt_is_marked_and_no_other(site, visit, tmp_path):
    page = student(visit, site.lesson(), 4)
    answer(page, "one", "1")
    page.get_by_role("link", name="Practise on another").click()
    arrive(page, 1)
    expect(page.locator(f"{BAR} span:visible")).to_contain_text("Variant 1 is for practice")
    expect(page.locator("#one input")).to_have_value("")
    gain = page.evaluate("JSON.parse(gain.dataset.spec).answer")
    answer(page, "gain", str(gain))
    expect(page.locator("#gain")).to_contain_text("Right.")
    page.reload()
    arrive(page, 1).get_by_role("link", name="Back to my variant").click()
    expect(arrive(page, 4).locator("#one input")).to_have_value("1")

    progress = visit(site.url + "progress/", beside=page)
    expect(progress.locator(".sl-progress-total")).to_contain_text("1 of 2 done 1 of 4 marks")
    export(progress, "Ada").save_as(tmp_path / "ada.json")
    command = [sys.executable, "-c", "from splitlab.cli import main; main()", "grades", tmp_path]
    table = subprocess.run(command, capture_output=True, check=True, cwd=tmp_path).stdout.decode(
        "utf-8-sig"
    )
    [row] = csv.DictReader(table.splitlines())
    assert (row["lessons/lesson variant"], row["marks"], row["out of"]) == ("4", "1", "4")

    # On another computer she has only opened the page, which dealt her a different one.
    other = student(visit, site.lesson(), 2)
    there = visit(site.url + "progress/", beside=other)
    import_file(there, tmp_path / "ada.json")
    expect(there.locator(".sl-progress-total")).to_contain_text("1 of 4 marks")
    expect(other.locator(f"{BAR} span:visible")).to_contain_text("Variant 2 is one of yours")
    arrive(visit(site.lesson(), wait=False, beside=other), 4)  # the one that has come further

    # She does more of it on that computer, and the better variant counts.
    answer(other, "gain", str(other.evaluate("JSON.parse(gain.dataset.spec).answer")))
    expect(there.locator(".sl-progress-total")).to_contain_text("3 of 4 marks")
    arrive(other.reload() and other, 2).get_by_role("link", name="My other variant").click()
    expect(arrive(other, 4).locator("#one input")).to_have_value("1")


@on_both_generators
def test_a_shared_link_opens_its_own_variant_for_practice(site, visit):
    page = student(visit, site.lesson(), 1)
    page.locator("#t").get_by_role("button", name="Share").click()
    page.wait_for_function("navigator.clipboard.readText().then((text) => text.includes('#'))")
    link = page.evaluate("navigator.clipboard.readText()")
    friend = arrive(visit(link, wait=False, init=dealing(2)), 1)
    expect(friend.locator(f"{BAR} span:visible")).to_contain_text("for practice")


@on_both_generators
def test_a_platform_names_the_variant_and_blocked_storage_does_not_loop(site, visit):
    page = arrive(visit(site.lesson(), wait=False, init="window.splitlabVariant = 2;"), 2)
    answer(page, "one", "1")
    progress = visit(site.url + "progress/", beside=page)
    expect(progress.locator(".sl-progress-total")).to_contain_text("1 of 4 marks")
    blocked = "Storage.prototype.setItem = () => { throw new DOMException('', 'SecurityError') };"
    page = arrive(visit(site.lesson() + "variant-1.html", wait=False, init=blocked), 1)
    expect(page.locator(f"{BAR} span:visible")).to_have_text("Variant 1 of 4.")


def test_an_answer_that_another_quiz_has_shown_is_not_unaided(publish, visit):
    again = '```quiz\nid: again\nquestion: Why?\nanswer: 1\nwhy: "It gains {{ t.gain }}."\n```'
    site = publish(
        {"lesson": homework(4, "expect: {gain: {min: 0.1, max: 0.9}}", again)}, ALL_FILES
    )
    for order, seen in ((["gain", "again"], False), (["again", "gain"], True)):
        page = student(visit, site.lesson(), 1)
        for name in order:
            answer(page, name, str(page.evaluate(f"JSON.parse({name}.dataset.spec).answer")))
            expect(page.locator(f"#{name}")).to_contain_text("Right.")
        record = json.loads(
            page.evaluate("localStorage['splitlab:/course/#lessons/lesson~1#gain']")
        )
        assert [score["answer_seen"] for score in record["scores"].values()] == [seen]


@on_both_generators
def test_without_scripts_a_student_chooses_from_a_list(site, visit):
    page = visit(site.lesson(), wait=False, java_script_enabled=False)
    page.locator(BAR).get_by_role("link", name="2").click()
    expect(page.locator(f"{BAR} span:visible")).to_have_text("Variant 2 of 4.")
    expect(page.locator("#gain")).to_be_visible()
