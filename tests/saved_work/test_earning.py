"""A pass comes from the student's own answer, and says whether they had seen one."""

import json
import random

import pytest

from splitlab.saved_work.joining import take_in
from tests.course.support import render_lesson
from tests.saved_work.classroom import Browser
from tests.saved_work.conftest import LESSON
from tests.support.homework import URI, homework, homework_course

CHALLENGES = pytest.mark.parametrize("kind", ["playground", "explorer"])


def solved(block):
    tab = Browser().open(block)
    tab.slide(0)
    return tab


def take(tab, step):
    """The tab in which the student goes on."""
    if step == "reload":
        return tab.reloaded()
    if step.endswith("another browser"):
        there = Browser()
        if "file" in step:
            there.import_file(tab.browser.export())
        link, tab = tab.link(), there.open(tab.block)
        if "link" in step:
            tab.visit(link)
    elif step == "link":
        tab.visit(solved(tab.block).link())
    elif step == "harmless edit":
        tab.tap(0.5, 0.5) if tab.widget.kind == "playground" else tab.click("Add a row")
    elif step in ("spoil", "mend"):
        tab.slide(2 if step == "spoil" else 0)
    elif step == "slide to the start":
        tab.slide(tab.widget.start["max_depth"])
    elif step == "switch":
        tab.keeper.switch()
    else:
        assert tab.click(step)
    return tab


def answer(tab, text):
    tab.act("enter", text)
    tab.click("Check")


@CHALLENGES
def test_an_own_edit_passes_and_nothing_after_it_counts(blocks, kind):
    tab = Browser().open(blocks[kind])
    tab.slide(1)
    tab.slide(0)
    assert ">Solved<" in tab.markup()
    tab.click("Reset")
    tab.click("Show a solution")
    assert tab.score() == ("passed", 2, False)
    assert tab.reloaded().widget.result() == "passed"


@CHALLENGES
@pytest.mark.parametrize(
    "steps",
    [
        ["link"],
        ["link", "Reset", "Undo", "spoil", "mend"],
        ["link", "harmless edit", "reload", "harmless edit"],
        ["link", "spoil", "Undo"],
        ["link", "spoil", "mend"],
        ["link", "spoil", "harmless edit", "reload", "mend"],
        ["Show a solution", "Show a solution", "Undo", "Redo", "spoil", "mend"],
        ["Show a solution", "reload", "Reset", "Undo", "spoil", "mend"],
        ["Show a solution", "spoil", "reload", "switch", "harmless edit"],
        ["Show a solution", "slide to the start", "reload", "mend"],
        ["Show a solution", "spoil", "Reset", "reload", "switch", "mend"],
        ["Show a solution", "spoil", "by link to another browser", "mend"],
        ["Show a solution", "spoil", "by file to another browser", "mend"],
    ],
    ids=" ".join,
)
def test_shown_work_never_passes_but_starting_over_does(blocks, kind, steps):
    tab = Browser().open(blocks[kind])
    for step in steps:
        tab = take(tab, step)
        assert (tab.widget.result(), tab.score()[0]) == (None, None)
        assert ">Solved<" not in tab.markup()
    tab = tab.reloaded()
    tab.click("Reset")
    tab.slide(0)
    assert tab.score()[::2] == ("passed", True)
    assert ">Solved<" in tab.markup()


@CHALLENGES
@pytest.mark.parametrize("seed", range(10))
def test_no_route_from_a_shown_answer_passes(blocks, kind, seed):
    chance, story = random.Random(seed), []
    tab = take(Browser().open(blocks[kind]), chance.choice(["link", "Show a solution"]))
    tab = take(tab, "spoil").reloaded()  # so that Undo cannot reach the start
    steps = ["spoil", "mend", "mend", "harmless edit", "slide to the start", "reload", "link"]
    steps += ["Show a solution", "switch", "by file to another browser", "Undo", "Redo"]
    for step in chance.choices(steps, k=25):
        story.append(step)
        if step in ("Undo", "Redo"):
            tab.click(step)
        else:
            tab = take(tab, step)
        assert tab.score()[::2] == (None, True), story
        assert "press Reset and solve it yourself" in tab.markup(), story


def test_undoing_a_solution_leads_back_to_work_that_can_pass(blocks):
    tab = Browser().open(blocks["playground"])
    tab.slide(2)
    tab.click("Show a solution")
    tab.click("Undo")
    tab.slide(0)
    assert tab.score() == ("passed", 2, True)


def test_a_solution_that_was_saved_without_its_mark_is_known(blocks):
    tab = Browser().open(blocks["playground"])
    tab.click("Show a solution")
    record = tab.record()
    record.current.origin, record.current.snapshot = "", {"state": {"max_depth": 0}}
    tab.browser.store.put(tab.page, "playground", record)
    for step in ("reload", "spoil", "reload", "mend"):
        tab = take(tab, step)
    assert tab.score()[0] is None


BY_HAND = """
    ```playground
    id: %s
    points: {red: [[6, 6], [12, 12], [18, 18], [24, 24]], blue: [[6, 24], [12, 18], [20, 8]]}
    by_hand: true
    controls: [hand, depth, compare]
    task: Cut.
    goal: %s
    solution: {cuts: {root: x <= 15}}
    ```
"""


@pytest.fixture(scope="module")
def by_hand(tmp_path_factory):
    lesson = BY_HAND % ("copied", "{cuts: 1}") + BY_HAND % ("beaten", "{cuts: 1, threshold: 15}")
    return render_lesson(tmp_path_factory.mktemp("by_hand"), lesson).blocks


@pytest.mark.parametrize(
    ("name", "aid", "seen"),
    [
        ("copied", None, False),
        ("copied", "Show the greedy tree beside mine", True),
        ("beaten", "Show the greedy tree beside mine", False),
        ("beaten", "Compare criteria", True),
    ],
)
def test_a_look_at_a_tree_that_holds_the_answer_is_flagged(by_hand, name, aid, seen):
    tab = Browser().open(by_hand[name])
    assert ("counts as seeing the answer" in tab.markup()) == (name == "copied")
    if aid:
        assert tab.click(aid)
        tab.markup()
        tab.serve()
    tab = tab.reloaded()
    tab.widget.edit(cuts={"": [0, 15, None]})
    tab.serve()
    assert tab.score() == ("passed", 1, seen)


def test_the_greedy_tree_of_other_settings_may_hold_the_answer(by_hand):
    tab = Browser().open(by_hand["beaten"])
    tab.click("Show the greedy tree beside mine")
    tab.tap(0.5, 0.5)
    assert "counts as seeing the answer" not in tab.markup()
    tab.widget.edit(max_depth=1)
    assert "counts as seeing the answer" in tab.markup()
    tab.serve()
    assert tab.score()[2]


def test_finishing_someone_elses_attempt_is_flagged_but_a_look_at_it_is_not(blocks):
    attempt = Browser().open(blocks["playground"])
    attempt.slide(1)
    tab = Browser().open(blocks["playground"])
    tab.visit(attempt.link())
    assert tab.browser.store.places() == []
    tab.slide(0)
    assert tab.score() == ("passed", 1, True)
    attempt.visit(attempt.link())  # one's own
    attempt.slide(0)
    assert attempt.score() == ("passed", 2, False)


def test_someone_elses_attempt_stays_theirs_through_reset_and_undo(blocks):
    attempt = Browser().open(blocks["playground"])
    attempt.slide(1)
    tab = Browser().open(blocks["playground"])
    tab.visit(attempt.link())
    tab.click("Reset")
    tab.click("Undo")
    tab.slide(0)
    assert tab.score()[::2] == ("passed", True)


def test_a_quiz_remembers_that_its_answer_was_shown(blocks):
    tab = Browser().open(blocks["quiz"])
    answer(tab, "3")
    tab.click("Check")
    tab.click("Show the answer")
    tab.click("Start over")
    tab = tab.reloaded()
    answer(tab, "2")
    assert tab.score() == ("passed", 2, True)


def test_a_prediction_is_exempt(blocks):
    tab = Browser().open(blocks["guess"])
    answer(tab, "3")
    tab.click("Start over")
    answer(tab, "2")
    assert tab.score() == ("passed", 1, False)


def test_an_exercise_remembers_that_its_solution_was_shown(blocks):
    tab = Browser().open(blocks["exercise"])
    tab.check("failed")
    tab.click("Solution")
    tab = tab.reloaded()
    tab.type("x = 1")
    tab.check("passed")
    assert tab.score() == ("passed", 2, True)


@pytest.mark.parametrize("shown", [None, "x = 2"])
@pytest.mark.parametrize("kind", ["exercise", "quiz"])
def test_imported_code_stands_in_the_editor_before_it_is_lent(blocks, shown, kind):
    source = Browser().open(blocks["exercise"])
    source.type("x = 1")
    source.check("passed")
    file = json.loads(source.browser.export())
    record = file["records"][0]["record"]
    record["kind"] = kind
    record["current"]["snapshot"] = {"passed_code": "planted()"} | (
        {"code": shown} if shown else {}
    )
    browser = Browser()
    browser.import_file(json.dumps(file))
    widget = browser.open(blocks["exercise"]).widget
    assert widget.code == (shown or "planted()")
    assert widget.lend(False)[0] == ("x = 1" if shown else "planted()")
    assert browser.import_file(json.dumps(file)) == []


def test_only_work_that_solves_the_changed_task_takes_its_pass_along(blocks, tmp_path):
    changed = LESSON.replace("[[5, 22]", "[[6, 22]").replace("x == 1", "x == 1 and x")
    later = render_lesson(tmp_path, changed.replace("answer: 2", "answer: 4")).blocks
    browser = Browser()
    browser.open(blocks["playground"]).slide(0)
    answer(browser.open(blocks["quiz"]), "2")
    exercise = browser.open(blocks["exercise"])
    exercise.type("x = 1")
    exercise.check("passed")
    for name, state in [("playground", "passed"), ("quiz", "changed"), ("exercise", "changed")]:
        tab = browser.open(later[name])
        assert (tab.state(), tab.keeper.situation()) == ("changed", "changed")
        tab.keeper.switch()
        assert tab.state() == state


def test_an_answer_that_another_variant_has_shown_is_seen_unless_it_varies(tmp_path):
    same = "```quiz\nid: sum\nquestion: One and one?\nanswer: 2\nwhy: Count.\n```\n"
    page = next(homework_course(tmp_path, homework(2, more=same)).variants(URI))
    browser = Browser()
    for name, is_seen in (("gain", False), ("sum", True)):
        block = page.blocks[name]
        practice, own = (browser.open(block, f"lessons/lesson~{n}") for n in (2, 1))
        answer(practice, "77")
        assert practice.click("Show the answer")
        answer(own, str(round(block.widget.spec["answer"], 4)))
        assert own.score() == ("passed", 1, is_seen)


def test_what_a_lecture_has_shown_is_not_held_against_the_next_student(blocks):
    browser, lecture = Browser(), Browser()
    browser.store.glimpses = lecture.store
    lecture.open(blocks["quiz"]).act("reveal")
    for is_seen in (True, False):
        answer(tab := browser.open(blocks["quiz"]), "2")
        assert tab.score() == ("passed", 1, is_seen)
        take_in(browser.store, {}, replace=True)
