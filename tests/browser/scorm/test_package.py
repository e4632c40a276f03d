"""A SCORM package in an LMS, over several students, computers and visits."""

import json
from collections import Counter

import pytest
from playwright.sync_api import expect

from splitlab.saved_work.lms_results import MAX_CHARACTERS, MAX_TASKS
from tests.support import borrowing
from tests.support.browsers import axe
from tests.support.courses import write_course
from tests.support.exercises import Desk
from tests.support.homework import homework, weather
from tests.support.lms import LESSONS, Visit, export, quiz, saved

ALREADY = "You have already done this task"
BLOCKED = """if (location.pathname.includes("/content/"))
    for (const name of ["setItem", "removeItem"])
        Storage.prototype[name] = () => { throw new DOMException("", "SecurityError"); };"""


@pytest.mark.parametrize("browser", ["chromium", "firefox"], indirect=True)
def test_marks_weight_the_score_and_the_last_task_completes_it(lms, enter):
    ada = enter("ada")
    ada.answer("b", 2)
    saved(ada, 37.5)
    assert lms.result("ada") == ("37.5", "incomplete")
    ada.answer("a", 1)
    ada.go("Second")
    ada.answer("c", 3)
    saved(ada, 100)
    ada.leave()
    assert lms.result("ada") == ("100", "completed")


def test_two_students_in_one_browser_meet_nothing_of_each_other_s(lms, enter, package):
    ada = enter("ada#1")
    ada.answer("b", 2)
    saved(ada, 37.5)
    ada.leave()
    bo = enter("ada", after=ada)
    expect(bo.lesson.locator("#b input")).to_have_value("")
    bo.answer("a", 1)
    saved(bo, 12.5)
    bo.leave()
    lms.upload(package)
    ada = enter("ada#1", after=bo)
    expect(ada.lesson.locator("#b input")).to_have_value("2")
    expect(ada.lesson.locator("#a input")).to_have_value("")
    expect(ada.lesson.locator("#b")).not_to_contain_text(ALREADY)
    saved(ada, 37.5)


def test_results_and_the_place_follow_to_another_computer_where_worse_work_lowers_nothing(
    lms, enter
):
    home = enter("ada")
    home.answer("b", 2)
    home.go("Second")
    home.answer("c", 3)
    saved(home, 87.5)
    home.leave()
    lab = enter("ada")
    expect(lab.lesson.locator("#c")).to_contain_text(ALREADY)
    lab.answer("c", 99)
    lab.go("First")
    expect(lab.lesson.locator("#a")).not_to_contain_text(ALREADY)
    lab.answer("a", 1)
    saved(lab, 100)
    scores = [float(score) for score in lms.scores if score]
    assert scores == [37.5, 87.5, 100]


def test_a_score_and_a_status_stand_when_the_results_behind_them_are_gone(lms, enter):
    lms.gradebook["ada"] = {"core": {"score": {"raw": "90"}, "lesson_status": "passed"}}
    ada = enter("ada")
    ada.answer("a", 1)
    ada.page.wait_for_function("API.cmi.suspend_data")
    ada.leave()
    assert lms.gradebook["ada"]["core"]["lesson_status"] == "passed"
    assert lms.result("ada")[0] == "90"


def test_results_count_when_the_browser_stores_nothing(lms, enter):
    ada = enter("ada", init=BLOCKED)
    ada.answer("b", 2)
    saved(ada, 37.5)
    ada.go("Second")
    ada.go("First")
    expect(ada.lesson.locator("#b")).to_contain_text(ALREADY)


def test_outside_the_lms_a_lesson_says_that_nothing_is_marked(lms, visit):
    page = visit(lms.launcher.replace("index.html", "lessons/2-second.html"), wait=False)
    page.wait_for_url("**/index.html#*")
    guest = Visit(page)
    guest.answer("c", 3)
    expect(guest.bar).to_contain_text("50% Nothing here is marked")


def test_a_review_says_so_on_a_phone_and_other_sites_open_in_a_new_tab(lms, enter):
    ada = enter("ada", core={"credit": "no-credit"}, phone=True, dark=True)
    expect(ada.bar).to_contain_text("may not count")
    expect(ada.launcher.locator("body")).to_have_attribute("data-md-color-scheme", "slate")
    assert axe(ada.launcher, "header") == []
    ada.lesson.evaluate("addEventListener('click', (event) => event.preventDefault())")
    link = ada.lesson.get_by_role("link", name="Far")
    link.click()
    expect(link).to_have_attribute("target", "_blank")


def test_a_package_in_a_window_of_its_own_finds_the_lms(lms, enter):
    ada = enter("ada")
    ada.leave()
    ada.page.evaluate("window.API = new Scorm12API({logLevel: 5}), null")
    with ada.page.expect_popup() as opened:
        ada.page.evaluate("(url) => { open(url); }", lms.launcher)
    opened.value.wait_for_selector("header[data-state=connected]")


def test_an_exercise_runs_and_counts(empty_lms, enter, tmp_path):
    lesson = """
        # Code

        ```exercise
        id: double
        starter: "def double(x): ..."
        solution: "def double(x): return 2 * x"
        tests: check(double, 3, expected=6)
        ```
    """
    empty_lms.upload(export(write_course(tmp_path / "course", lesson)))
    ada = enter("ada")
    desk = Desk(ada.lesson, "double")
    desk.page = ada.page
    desk.attempt("def double(x): return x + x")
    assert desk.finish() == "passed"
    saved(ada, 100)


def test_a_variant_follows_from_the_id_and_only_it_is_marked(empty_lms, enter, tmp_path):
    def upload(count):
        text = {"lesson": homework(count, "show_only: data"), "z": "# Sum\n```progress\n```"}
        course = write_course(tmp_path / "course", text, {"lessons/weather.csv": weather()})
        empty_lms.upload(export(course))

    def solve(visit):
        spec = json.loads(visit.lesson.locator("#gain").get_attribute("data-spec"))
        visit.answer("gain", spec["answer"])
        expect(visit.lesson.locator("#gain")).to_contain_text("Right.")

    def variant(visit):
        return visit.lesson.url.rpartition("/")[2]

    upload(2)
    ada = enter("ada")
    assert variant(ada) == "lesson.variant-1.html"
    with ada.lesson.expect_navigation():
        ada.lesson.locator("[data-to=another]").click()
    ada.ready()
    solve(ada)
    assert ada.page.evaluate("API.cmi.suspend_data") == ""
    lab = enter("ada")
    assert variant(lab) == "lesson.variant-1.html"
    solve(lab)
    saved(lab, 100)
    upload(6)
    later = enter("ada", after=lab)
    assert variant(later) == "lesson.variant-1.html"
    expect(later.lesson.locator("#gain")).to_contain_text("Right.")
    later.go("Sum")
    expect(later.lesson.locator("article")).to_contain_text("You have finished")
    later.leave()
    del empty_lms.gradebook["ada"]
    assert variant(enter("ada", after=later)) == "lesson.variant-2.html"


def test_a_class_s_ids_spread_evenly_over_the_variants(lms, enter):
    dealt = enter("ada").launcher.evaluate("""async () => {
        const source = document.querySelector("script[src]").src;
        const { variantById } = await import(new URL("variants.js", source));
        return Array.from({ length: 3000 }, (_, n) => variantById(`${20270000 + n}`, "hw", 30));
    }""")
    counts = Counter(dealt)
    assert sorted(counts) == list(range(1, 31))
    assert 65 < min(counts.values()) <= max(counts.values()) < 135


def test_lessons_without_tasks_are_complete_at_the_last(empty_lms, enter, tmp_path):
    empty_lms.upload(export(write_course(tmp_path / "course", {"1": "# One", "2": "# Two"})))
    ada = enter("ada")
    ada.until("connected")
    ada.go("Two")
    ada.until("saved")
    assert empty_lms.result("ada") == ("", "completed")


def test_the_results_of_the_largest_package_fit(empty_lms, enter, tmp_path):
    rest = "".join(quiz(f"q{n}", 1) for n in range(MAX_TASKS - 1))
    lessons = {"1": "# One\n\n" + quiz("last", 1), "2": "# Two\n\n" + rest}
    empty_lms.upload(export(write_course(tmp_path / "course", lessons)))
    ada = enter("ada")
    codes = ada.launcher.evaluate("JSON.parse(splitlabLms.tasks).map((task) => task[5][0])")
    ada.leave()
    entries = [f"{code}F_" for code in [*codes[1:], "OLDER"]]
    empty_lms.gradebook["bo"] = {"suspend_data": ".".join(["splitlab1", *entries])}
    bo = enter("bo", after=ada)
    bo.answer("last", 1)
    saved(bo, 100)
    bo.leave()
    stored = empty_lms.gradebook["bo"]["suspend_data"]
    assert len(stored) <= MAX_CHARACTERS
    assert [entry[:-2] for entry in stored.split(".")[1:]] == codes


def test_complete_at_completes_before_the_last_task(empty_lms, enter, tmp_path):
    empty_lms.upload(export(write_course(tmp_path / "course", LESSONS), "--complete-at", "50"))
    ada = enter("ada")
    for block, answer, percent, status in ("b", 2, 37.5, "incomplete"), ("a", 1, 50, "completed"):
        ada.answer(block, answer)
        saved(ada, percent)
        assert empty_lms.result("ada") == (str(percent), status)


def test_the_bar_is_in_view_in_a_frame_that_is_taller_than_the_screen(lms, enter):
    ada = enter("ada")
    ada.page.add_style_tag(content="iframe{margin-top:300px}")
    expect(ada.bar).to_be_in_viewport(ratio=1)


def test_an_exercise_has_what_it_borrows_from_a_lesson_that_was_not_packed(
    tmp_path, empty_lms, enter
):
    empty_lms.upload(export(write_course(tmp_path, borrowing.LESSONS), "quarters"))
    visit = enter("ada")
    quarter = Desk(visit.lesson, "quarter")
    quarter.editor.fill(quarter.spec()["solution"])
    assert quarter.attempt() == "passed"
    saved(visit, 100)
