"""No mark is lost, or claimed too soon, over windows, computers, attempts and outages."""

import json
import random
import shutil

import pytest
from playwright.sync_api import expect

from tests.support.courses import CHECKOUT, write_course
from tests.support.lms import LESSONS, Visit, eventually, export, quiz, saved


def test_a_failed_commit_is_shown_and_tried_again(lms, enter, visit):
    visit.allow("503")
    ada = enter("ada")
    for block, answer, percent in (("a", 1, 12.5), ("b", 2, 50)):
        lms.failing = True
        ada.answer(block, answer)
        expect(ada.bar).to_contain_text(f"{percent}% Not in the gradebook yet")
        lms.failing = False
        if block == "b":
            ada.bar.get_by_role("button", name="Try now").dispatch_event("click")
        saved(ada, percent)
        assert lms.result("ada") == (str(percent), "incomplete")


def test_what_never_reached_the_lms_is_sent_at_the_next_visit(lms, enter, visit):
    visit.allow("503")
    lms.failing = True
    ada = enter("ada")
    ada.go("Second")
    ada.answer("c", 3)
    ada.until("failed")
    questions = []
    ada.page.on("dialog", lambda dialog: (questions.append(dialog.type), dialog.accept()))
    ada = enter("ada", after=ada)
    assert questions == ["beforeunload"]
    lms.failing = False
    saved(ada, 50)
    assert lms.result("ada")[0] == "50"


def beside(visit, lms, other):
    return Visit(visit(lms.player("ada"), wait=False, beside=other.page))


def test_part_marks_outlast_an_outage_and_a_change_of_computer_but_not_the_attempt(
    empty_lms, enter, visit, tmp_path
):
    blanks = ", ".join(f"{{label: L{n}, answer: {n}}}" for n in (1, 2, 3))
    table = f"```quiz\nid: t\nquestion: Fill.\nblanks: [{blanks}]\nwhy: So.\n```\n"
    empty_lms.upload(export(write_course(tmp_path / "course", f"# One\n\n{table}\n{quiz('a', 1)}")))

    def fill(student, number):
        student.lesson.locator("#t input").nth(number - 1).fill(str(number))
        student.lesson.locator("#t").get_by_role("button", name="Check").click()

    visit.allow("503")
    home = enter("ada")
    fill(home, 1)
    saved(home, 25)
    empty_lms.failing = True
    fill(home, 2)
    home.until("failed")
    home.page.on("dialog", lambda dialog: dialog.accept())
    home = enter("ada", after=home)
    empty_lms.failing = False
    saved(home, 50)
    home.leave()

    lab = enter("ada")
    lab.answer("a", 1)
    saved(lab, 75)
    lab.leave()
    assert empty_lms.result("ada") == ("75", "incomplete")

    del empty_lms.gradebook["ada"]
    again = enter("ada", after=home)
    expect(again.lesson.locator("#t input").first).to_have_value("")
    again.answer("a", 1)
    saved(again, 25)


def test_a_window_that_earned_nothing_writes_no_mark(lms, enter):
    first = enter("ada")
    first.answer("a", 1)
    saved(first, 12.5)
    idle, lab = enter("ada", after=first), enter("ada")
    lab.answer("b", 2)
    saved(lab, 50)
    lab.leave()
    lms.written.clear()
    idle.go("Second")
    idle.answer("c", 99)
    idle.leave()
    eventually(idle, lambda: lms.written)
    assert set().union(*lms.written) == {"cmi.core.lesson_location"}
    assert lms.result("ada") == ("50", "incomplete")


def test_two_windows_add_up(lms, enter, visit):
    left = enter("ada")
    right = beside(visit, lms, left)
    left.answer("a", 1)
    saved(left, 12.5)
    expect(right.lesson.locator("#a")).to_contain_text("Right.")
    right.answer("b", 2)
    saved(right, 50)
    left.leave()
    right.leave()
    assert lms.scores == ["12.5", "50"]


def test_what_two_computers_earn_at_once_adds_up_at_the_next_visit_anywhere(lms, enter):
    home, lab = enter("ada"), enter("ada")
    lab.answer("b", 2)
    saved(lab, 37.5)
    home.answer("a", 1)
    saved(home, 12.5)
    saved(enter("ada"), 50)
    assert lms.result("ada") == ("50", "incomplete")


def test_a_browser_restores_its_passes_where_each_commit_replaces_everything(lms, enter):
    lms.keeps_all = True
    home, lab = enter("ada"), enter("ada")
    lab.answer("b", 2)
    saved(lab, 37.5)
    lab.leave()
    home.answer("a", 1)
    saved(home, 12.5)
    saved(enter("ada", after=lab), 50)
    assert lms.result("ada") == ("50", "incomplete")


def test_results_that_such_an_lms_wiped_are_not_taken_for_a_new_attempt(lms, enter):
    lms.keeps_all = True
    idle, lab = enter("ada"), enter("ada")
    lab.answer("b", 2)
    saved(lab, 37.5)
    lab.page.goto("about:blank")
    idle.leave()
    eventually(idle, lambda: lms.result("ada")[0] == "")
    saved(enter("ada", after=lab), 37.5)


def finish(visit):
    visit.answer("a", 1)
    visit.answer("b", 2)
    visit.go("Second")
    visit.answer("c", 3)


def test_a_new_attempt_starts_from_nothing_and_keeps_the_old_work_aside(lms, enter):
    ada = enter("ada")
    finish(ada)
    saved(ada, 100)
    ada.leave()
    del lms.gradebook["ada"]
    for _ in range(2):
        ada = enter("ada", after=ada)
        ada.until("connected")
        expect(ada.lesson.locator("#a input")).to_have_value("")
    ada.lesson.locator("#a [data-choice=switch]").click()
    expect(ada.lesson.locator("#a input")).to_have_value("1")
    ada.answer("b", 2)
    saved(ada, 37.5)
    ada = enter("ada", after=ada)
    expect(ada.lesson.locator("#b")).to_contain_text("Right.")
    ada.answer("a", 1)
    saved(ada, 50)
    assert lms.result("ada") == ("50", "incomplete")


def test_an_attempt_begun_on_another_computer_gets_nothing_from_the_last(lms, enter):
    home = enter("ada")
    finish(home)
    saved(home, 100)
    home.leave()
    del lms.gradebook["ada"]
    lab = enter("ada")
    lab.answer("a", 1)
    saved(lab, 12.5)
    home = enter("ada", after=home)
    home.answer("b", 2)
    saved(home, 50)


def test_offline_nothing_is_claimed_and_all_is_sent_when_the_network_is_back(lms, enter, visit):
    visit.allow("ERR_INTERNET_DISCONNECTED")
    ada = enter("ada")
    ada.go("Second")
    ada.answer("c", 3)
    ada.go("First")
    saved(ada, 50)
    other = beside(visit, lms, ada)
    other.go("First")
    ada.page.context.set_offline(True)
    ada.answer("a", 1)
    expect(ada.bar).to_contain_text("62.5% Not in the gradebook yet")
    other.answer("b", 2)
    other.until("failed")
    assert lms.result("ada") == ("50", "incomplete")
    ada.page.context.set_offline(False)
    saved(other, 100)
    saved(ada, 100)
    assert lms.result("ada") == ("100", "completed")
    assert min(map(float, lms.scores[1:])) > 99.99
    objectives = lms.gradebook["ada"]["objectives"].values()
    assert [each["status"] for each in objectives] == ["passed"] * 3


def test_after_a_cancelled_leave_a_beacon_is_not_called_saved(lms, enter, visit):
    visit.allow("503")
    ada = enter("ada")
    lms.failing = True
    ada.answer("a", 1)
    ada.until("failed")
    with ada.page.expect_event("dialog") as asked:
        ada.page.evaluate("setTimeout(() => location.reload())")
    asked.value.dismiss()
    ada.answer("b", 2)
    expect(ada.bar).to_contain_text("50% Sent.")
    assert lms.result("ada")[0] == ""
    lms.failing = False
    eventually(ada, lambda: lms.result("ada")[0] == "50")
    ada.until("sent")
    saved(enter("ada", after=ada), 50)


def test_an_expired_login_gets_its_own_advice_and_loses_nothing(lms, enter):
    ada = enter("ada")
    ada.answer("a", 1)
    saved(ada, 12.5)
    lms.expire_login()
    ada.answer("b", 2)
    expect(ada.bar).to_contain_text("Log in again")
    expect(ada.bar.get_by_role("button")).to_be_hidden()
    ada.leave()
    ada.page.goto("about:blank")
    assert lms.result("ada") == ("12.5", "incomplete")
    saved(enter("ada", after=ada), 50)
    assert lms.result("ada") == ("50", "incomplete")


def test_a_pass_that_never_arrived_outlasts_a_package_with_other_lessons(
    lms, enter, visit, tmp_path
):
    visit.allow("503")
    ada = enter("ada")
    lms.failing = True
    ada.go("Second")
    ada.answer("c", 3)
    ada.until("failed")
    ada.leave()
    ada.page.goto("about:blank")
    lms.upload(export(write_course(tmp_path / "course", {**LESSONS, "3": quiz("d", 4, 2)})))
    lms.failing = False
    saved(enter("ada", after=ada), 40)


@pytest.mark.parametrize("arrived", [True, False])
def test_what_release_0_3_left_in_a_browser_opens_whole_and_once(
    empty_lms, enter, tmp_path, arrived
):
    samples = CHECKOUT / "tests/saved_work/samples/release-0.3"
    left = json.loads((samples / "scorm.json").read_text("utf-8"))["ada"]
    empty_lms.upload(export(shutil.copytree(samples / "course", tmp_path / "course")))
    empty_lms.gradebook = {"ada": left["cmi"]} if arrived else {}
    items = [{"name": name, "value": text} for name, text in left["storage"].items()]
    state = {"cookies": [], "origins": [{"origin": empty_lms.origin, "localStorage": items}]}
    ada = enter("ada", storage_state=state)
    saved(ada, 53.85)
    assert empty_lms.result("ada") == ("53.85", "incomplete")
    ada.lesson.goto(empty_lms.launcher.replace("index.html", "lessons/3-plain.html"))
    expect(ada.lesson.locator("#right")).to_contain_text("Right.")
    ada.leave()
    empty_lms.gradebook = {}
    enter("ada", after=ada).until("connected")


@pytest.mark.parametrize("seed", range(2))
def test_every_pass_counts_after_any_visits_and_outages(empty_lms, visit, tmp_path, seed):
    visit.allow("503", "404")
    lms, chance, unsolved = empty_lms, random.Random(seed), [f"q{n}" for n in range(10)]
    lms.upload(export(write_course(tmp_path / "course", "".join(quiz(q, 1) for q in unsolved))))
    computers = [visit("about:blank", wait=False) for _ in range(2)]

    def enter(computer):
        return Visit(visit(lms.player("ada"), wait=False, beside=computer))

    def close(window):
        window.leave()
        window.page.close()

    windows = [enter(computer) for computer in computers]
    for _ in range(10):
        window, step = chance.choice(windows), chance.choice("ppppwoofe")
        if step == "p":
            window.answer(unsolved.pop(), 1)
            window.page.wait_for_timeout(200)
        elif step == "w":
            window.answer(unsolved[-1], 99)
        elif step == "o":
            windows.append(enter(chance.choice(computers)))
            if chance.random() < 0.5:
                close(windows.pop(0))
        elif step == "f":
            lms.failing = not lms.failing
        else:
            lms.expire_login()
    for window in windows:
        close(window)
    lms.failing = False
    lms.expire_login()  # no beacon is still on its way
    for computer in computers:
        last = enter(computer)
        last.launcher.wait_for_selector("header:is([data-state=saved], [data-state=connected])")
        close(last)
    assert float(lms.result("ada")[0] or 0) == 100 - 10 * len(unsolved)
