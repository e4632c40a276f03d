"""A student signs a page, answers it on two computers, and hands in one file."""

import pytest
from playwright.sync_api import expect

from splitlab.saved_work.hand_in_file import read_hand_in_file
from tests.support.browsers import axe, ready
from tests.support.courses import Site, build_site, on_both_generators, write_course
from tests.support.exercises import Desk
from tests.support.handing_in import (
    CODE,
    ESSAY,
    EVERY_FORM,
    NUMBERS,
    PRACTICE,
    SAMPLE,
    TO_HAND_IN,
    answer_every_form,
    arrive,
    hand_in,
    open_file,
    press,
    sign,
)
from tests.support.homework import weather
from tests.support.progress_page import FILES, answer, import_file

ALL_FILES = {**FILES, "lessons/weather.csv": weather()}
RECEIPT = "[data-slot=receipt]"
# The theme does not catch such errors, so its own keys are spared.
BLOCKED = """for (const name of ["getItem", "setItem", "removeItem"])
    Storage.prototype[name] = (key) => {
        if (key.startsWith("splitlab")) throw new DOMException("", "SecurityError");
        return null;
    };"""


@pytest.fixture
def site(publish):
    return publish(TO_HAND_IN, ALL_FILES, features=["navigation.instant"])


def begin(page, variant, name="Ada"):
    sign(page, name, NUMBERS[variant])
    press(page, "Show my questions")
    arrive(page, variant)
    page.locator("#essay textarea").fill("It is pure.")
    answer(page, "gain", "0.25")
    return page


def read(download):
    return read_hand_in_file(download.path().read_bytes())


@on_both_generators
def test_the_number_gives_the_variant_and_the_file_opens_on_another_computer(site, visit):
    page = visit(site.lesson() + "variant-1.html?practice", init="window.splitlabVariant = 1;")
    expect(page.locator("#t")).to_be_hidden()
    expect(page.get_by_text("days of play")).to_be_hidden()
    begin(page, 3)
    page.locator("#counts input").first.fill("3")
    answer(page, "gain", "a lot")
    hand_in(page)
    faults = page.locator(f"{RECEIPT} li")
    expect(faults).to_contain_text(["cannot be read", "Only partly answered."])
    assert axe(page) == []
    faults.get_by_role("link").first.click()
    expect(page.locator("#gain")).to_be_in_viewport()
    answer(page, "gain", "0.25")
    expect(page.locator(RECEIPT)).to_contain_text("Hand in again.")
    download = hand_in(page)
    file = read(download)
    assert download.suggested_filename == f"lesson-{NUMBERS[3]}-Ada.json"
    assert (file.page, file.language, file.variant) == ("lessons/lesson", "en", 3)
    assert file.answers.keys() == {"gain", "essay", "counts"}
    expect(open_file(page, download.path())).to_contain_text("already has all the work")

    other = visit(site.lesson())
    expect(open_file(other, download.path())).to_contain_text("Work on 3 blocks was added.")
    press(other, "Show my questions")
    expect(arrive(other, 3).locator("#essay textarea")).to_have_value("It is pure.")
    assert read(hand_in(other)).answers == file.answers

    other.locator("#essay textarea").fill("Newer.")
    expect(open_file(other, download.path())).to_contain_text("The other work is kept too")
    expect(other.locator("#essay textarea")).to_have_value("Newer.")


def test_a_student_who_returns_does_not_wait_for_python(site, visit):
    page = begin(visit(site.lesson()), 2)
    page.context.route("**/core.*.bin", lambda _: None)
    page.goto(site.lesson() + "variant-4.html", wait_until="commit")
    page.wait_for_selector("splitlab-variants[data-variant='2'] ~ * #t:visible")
    expect(page.locator("#gain")).to_have_attribute("data-state", "static")


def test_a_corrected_number_takes_the_essay_along_and_no_answer_about_other_data(site, visit):
    page = begin(visit(site.lesson()), 2)
    for variant, gain in (4, ""), (2, "0.25"):
        page.reload()
        ready(page)
        page.get_by_label("Student number").fill(NUMBERS[variant])
        press(page, "Hand in")
        expect(page.locator(RECEIPT)).to_contain_text("No file was saved.")
        press(page, "Yes, it is mine")
        expect(page.locator("#t")).to_be_hidden()
        page.get_by_label("Student number").press("Enter")
        expect(arrive(page, variant).locator("#essay textarea")).to_have_value("It is pure.")
        expect(page.locator("#gain input")).to_have_value(gain)
        expect(page.locator("#essay .sl-standing")).to_be_empty()


def test_the_next_student_at_a_computer_gets_nothing_of_the_last(site, visit):
    page = begin(visit(site.lesson()), 2)
    adas = hand_in(page)
    sign(page, "Ben", NUMBERS[1])
    with page.expect_download() as kept:
        press(page, "No, I am someone else")
    press(page, "Clear this browser")
    press(page, "Show my questions")
    file = read(hand_in(arrive(page, 1)))
    assert (file.student.name, file.answers) == ("Ben", {})
    expect(page.locator(f"{RECEIPT} li")).to_contain_text(["Not answered."] * 3)
    for download in adas, kept.value:
        expect(open_file(page, download.path())).to_contain_text("holds the work of Ada")
        press(page, "Cancel")


def test_answers_are_handed_in_where_storage_is_blocked(site, visit):
    page = visit(site.lesson(), init=BLOCKED)
    sign(page, "Ada", NUMBERS[2])
    with page.expect_navigation():
        press(page, "Show my questions")
    ready(page)
    assert read(hand_in(begin(page, 2))).answers["gain"]["given"] == "0.25"
    expect(page.locator("#gain")).to_contain_text("will be gone when you leave")
    expect(page.locator("#gain").get_by_text("Saved", exact=True)).to_be_hidden()


def test_a_page_goes_from_practice_to_handing_in_and_back(tmp_path, server, visit):
    def publish(text):
        return build_site(write_course(tmp_path, text, ALL_FILES), tmp_path / "site")

    site = Site(server, publish(PRACTICE))
    page = arrive(visit(site.lesson(), wait=False, init="Math.random = () => 0;"), 1)
    page.locator("#counts input").first.fill("3")
    page.locator("#counts input").last.fill("5")
    page.locator("#counts input").last.press("Enter")
    expect(page.locator("#counts")).to_contain_text("Right.")
    page.context.route("**/lessons/**", lambda route: route.continue_())  # so no cache

    publish(TO_HAND_IN)
    page.goto(site.lesson())
    ready(page)
    sign(page, "Ada", NUMBERS[3])
    press(page, "Yes, it is mine")
    download = hand_in(begin(page, 3))

    publish(PRACTICE)
    page.goto(site.lesson(), wait_until="commit")
    expect(arrive(page, 3).locator("#gain input")).to_have_value("0.25")
    expect(page.get_by_role("link", name="My other variant")).to_be_visible()

    other = visit(site.url + "progress/")
    expect(import_file(other, download.path())).to_contain_text("Work on 2 blocks was added.")
    other.goto(site.lesson(), wait_until="commit")
    expect(arrive(other, 3).locator("#essay textarea")).to_have_value("It is pure.")


def test_code_runs_its_open_tests_on_the_students_own_code_and_earns_nothing(publish, visit, site):
    page = visit(publish(f"---\nhand_in: true\n---\n# Code\n{CODE}{ESSAY}").lesson())
    press(page, "Hand in")
    expect(page.locator(RECEIPT)).to_contain_text("No file was saved.")
    sign(page, "Ada", "7")
    half, quarter = Desk(page, "half"), Desk(page, "quarter")
    assert quarter.attempt("def quarter(x): return half(half(x))") == "failed"
    half.write("def half(x): return x * 0.5")
    assert quarter.attempt() == "passed"
    expect(quarter.report).to_contain_text("1 of 1 open checks pass.")
    assert not any(word in quarter.root.inner_text() for word in ("Correct", "Passed", "Solution"))
    stored = page.evaluate("Object.values(localStorage).map((text) => JSON.parse(text))")
    assert [each["scores"] for each in stored if each.get("kind") == "exercise"] == [{}, {}]
    assert read(hand_in(page)).answers == {
        "half": {"code": "def half(x): return x * 0.5"},
        "quarter": {"code": "def quarter(x): return half(half(x))"},
    }
    stranger = visit(site.lesson())
    expect(open_file(stranger, hand_in(page).path())).to_contain_text("from another page")


def test_every_form_is_handed_in_from_a_phone_and_the_file_of_version_1_opens(publish, visit):
    url, sample = publish(EVERY_FORM).lesson(), SAMPLE / "answers.json"
    page = visit(url, phone=True)
    sign(page, "李华", "20270001")
    page.get_by_label("Student number").press("Enter")
    answer_every_form(arrive(page, 2))
    expect(page.locator("#tree label b")).to_have_text(["All rows", "wind = windy", "wind = calm"])
    expect(page.locator(".sl-quiz-foot")).to_have_text(["Saved"] * 6)
    expect(page.locator("#challenge")).to_contain_text("The goal is met.")
    answers = read(hand_in(page)).answers
    expect(page.locator(RECEIPT)).to_contain_text("Every task has an answer.")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    other = visit(url)
    expect(open_file(other, sample)).to_contain_text("Work on 8 blocks was added.")
    press(other, "Show my questions")
    expect(arrive(other, 2).locator("#challenge")).to_contain_text("The goal is met.")
    assert read(hand_in(other)).answers == answers


def test_presenting_and_print_show_no_data_before_the_number(site, visit):
    page = visit(site.lesson() + "variant-1.html?present")
    page.emulate_media(media="print")
    expect(page.get_by_label("Student number")).to_be_visible()
    expect(page.locator("#t")).to_be_hidden()
    page.emulate_media(media="screen")
    sign(page, "Ada", NUMBERS[2])
    press(page, "Show my questions")
    expect(page.locator("[data-slide]")).to_contain_text("Homework")
    assert "variant-2" in page.url
    expect(page.get_by_label("Student number")).to_be_hidden()
