"""Results in an LMS's `suspend_data`, and the store that exchanges them."""

import random

import pytest

from splitlab.saved_work.lms_results import (
    MAX_CHARACTERS,
    MAX_TASKS,
    MarkedTask,
    Results,
)
from splitlab.saved_work.lms_store import LmsStore
from splitlab.saved_work.progress import all_work
from splitlab.saved_work.records import Record
from splitlab.saved_work.score import RESULTS, Score
from splitlab.saved_work.store import StorageError
from splitlab.saved_work.variants import dealt


def tasks(count, start=0):
    numbers = range(start, start + count)
    return [MarkedTask("page", f"q{n}", "quiz", "r", n + 1, [f"{n:05}"]) for n in numbers]


class Browser(dict):
    blocked = False

    def names(self):
        return list(self)

    def read(self, name):
        return self.get(name)

    def write(self, name, text):
        if self.blocked:
            raise StorageError("blocked")
        self.pop(name, None) if text is None else self.update({name: text})


class Lms:
    """The launcher, as a lesson sees it. `kept` stands for its copy in the browser."""

    course, isLaterAttempt = "lms/course/ada", False

    def __init__(self, text="", kept=None):
        self.text, self.marks, self.kept = text, None, [] if kept is None else kept
        self.began = self.copy()

    def held(self):
        return self.text

    def known(self):
        return self.began

    def copy(self):
        return ".".join(["splitlab2", *self.kept])

    def keep(self, results):
        self.kept += results.split(".")[1:]
        self.began = self.copy()

    def report(self, results, *marks):
        self.text, self.marks = results, marks


def earn(store, block, score):
    record = store.get("page", block)
    record.add_score("r", score)
    store.put("page", block, record)


def test_version_1_reads_as_it_was_written():
    results = Results(tasks(3))
    results.take("splitlab1.00000EC.00001DB.00002BA")
    scores = [dict(vars(results.score(task))) for task in results.tasks]
    assert [score.pop("part") for score in scores] == [0, 0, 0]
    assert scores == [
        {"result": "passed", "attempts": 2, "answer_seen": False},
        {"result": "failed", "attempts": 1, "answer_seen": True},
        {"result": None, "attempts": 0, "answer_seen": True},
    ]
    assert results.text() == "splitlab2.00000EC.00001DB.00002BA"


def test_version_2_holds_part_marks():
    results = Results(tasks(3))
    results.take("splitlab2.00000EC.00001gQ.00002Xh")
    scores = [results.score(task) for task in results.tasks]
    assert [(s.share(), s.answer_seen) for s in scores] == [
        (1, False),
        (0.5, False),
        (0.333333333, True),
    ]
    assert results.text() == "splitlab2.00000EC.00001gQ.00002Xh"


def test_no_share_comes_back_higher_or_as_a_pass_and_the_usual_ones_come_back_exactly():
    (task,) = tasks(1)
    for whole in [*range(2, 42), 10**6]:
        for share in {round(n / whole, 9) for n in (1, whole // 2, whole - 1)}:
            there, back = Results([task]), Results([task])
            there.add("00000", Score("failed", 5, False, share))
            back.take(there.text())
            lost = share - back.score(task).share()
            assert 0 <= lost < 0.0006
            assert lost == 0 or whole == 9 or whole > 10


def test_part_marks_are_reported_when_they_rise_and_follow_to_another_computer():
    lms = Lms()
    store = LmsStore(Browser(), lms, tasks(2), {})
    earn(store, "q1", Score("failed", 1, False, 0.25))
    assert lms.marks == (0.5, 3, False)
    lms.marks = None
    earn(store, "q1", Score("failed", 2, False, 0.125))
    assert lms.marks is None
    other = Lms(lms.text)
    earn(LmsStore(Browser(), other, tasks(2), {}), "q0", Score("passed", 1))
    assert other.marks == (1.5, 3, False)


def test_a_later_attempt_keeps_a_share_that_the_lms_rounds():
    browser, kept = Browser(), []
    for _ in range(2):
        lms = Lms(kept=kept)
        lms.isLaterAttempt = True
        store = LmsStore(browser, lms, tasks(1), {})
        if not kept:
            earn(store, "q0", Score("failed", 3, False, 1 / 11))
        assert store.get("page", "q0").score("r").part == 1 / 11


def test_the_largest_package_fits_whole_beside_a_full_earlier_one():
    earlier, results = Results(tasks(MAX_TASKS, 1000)), Results(tasks(MAX_TASKS))
    for each in (earlier, results):
        for task in each.tasks:
            each.add(task.codes[0], Score("passed", 10**9, True))
    results.take(earlier.text())
    assert MAX_CHARACTERS - 8 < len(results.text()) <= MAX_CHARACTERS
    again = Results(results.tasks)
    again.take(results.text())
    assert len(again.passed()) == MAX_TASKS


@pytest.mark.parametrize(
    "rest", ["", ".", ".00001", ".00001E", ".00001_B", ".00001é!", ".00001EBx"]
)
def test_a_damaged_entry_costs_no_other(rest):
    results = Results(tasks(2))
    results.take("splitlab1.00000EB" + rest)
    assert results.text() == "splitlab2.00000EB"


def test_results_outlast_a_rename_and_a_package_without_their_task():
    renamed = MarkedTask("page", "new", "quiz", "r", 1, ["NEWER", "00000"])
    lms = Lms("splitlab1.00000EB.00001EB")
    store = LmsStore(Browser(), lms, [renamed], {})
    assert store.get("page", "new").score("r").passed()
    assert (lms.text, lms.marks) == ("splitlab2.NEWEREB.00001EB", (1, 1, True))


@pytest.mark.parametrize(
    ("held", "after"), [("splitlab3.x", "splitlab3.x"), ('{"page": 3}', "splitlab2.00000EB")]
)
def test_only_a_newer_format_is_left_as_it_is(held, after):
    lms = Lms(held)
    earn(LmsStore(Browser(), lms, tasks(2), {}), "q0", Score("passed", 1))
    assert (lms.text, lms.marks) == (after, (1, 3, False))


def test_a_pass_reaches_the_lms_when_storage_is_blocked():
    browser, lms = Browser(), Lms()
    browser.blocked = True
    with pytest.raises(StorageError):
        earn(LmsStore(browser, lms, tasks(2), {}), "q1", Score("passed", 1))
    assert lms.marks == (2, 3, False)
    assert LmsStore(browser, lms, tasks(2), {}).get("page", "q1").score("r").passed()


def test_a_pass_from_another_package_with_the_same_lesson_counts():
    browser, first, second = Browser(), Lms(), Lms()
    earn(LmsStore(browser, first, tasks(1), {}), "q0", Score("passed", 1))
    LmsStore(browser, second, tasks(2), {}).get("page", "q0")
    assert second.marks == (1, 3, False)


def test_neither_a_wrong_answer_nor_another_window_s_pass_is_reported():
    browser, kept = Browser(), []
    idle, busy = Lms(kept=kept), Lms(kept=kept)
    store = LmsStore(browser, idle, tasks(3), {})
    earn(LmsStore(browser, busy, tasks(3), {}), "q0", Score("passed", 1))
    assert store.get("page", "q0").has_pass()
    earn(store, "q1", Score("failed", 1))
    assert idle.marks is None
    earn(store, "q2", Score("passed", 1))
    assert idle.marks == (4, 6, False)


def test_a_progress_block_sees_the_lms_s_results_and_variant():
    work = all_work(LmsStore(Browser(), Lms("splitlab1.00001EB"), tasks(2), {"page": 7}))
    assert work["page", "q1"].has_pass()
    assert dealt(["page"], [work]) == [7]


@pytest.mark.parametrize("seed", range(20))
def test_no_pass_is_lost_over_visits_with_lost_commits_and_cleared_work(seed):
    chance = random.Random(seed)
    browsers, held, passed = [(Browser(), []), (Browser(), [])], "", set()
    for _ in range(12):
        browser, kept = chance.choice(browsers)
        lms = Lms(held, kept)
        store = LmsStore(browser, lms, tasks(8), {})
        for _ in range(3):
            block, result = f"q{chance.randrange(8)}", chance.choice(RESULTS)
            earn(store, block, Score(result, 1))
            passed |= {block} if result == "passed" else set()
            store.put("page", f"q{chance.randrange(8)}", Record())
        held = chance.choice([held, lms.text])
    for browser, kept in browsers:
        lms = Lms(held, kept)
        store = LmsStore(browser, lms, tasks(8), {})
        held = lms.text
    assert {task.spot[1] for task in store.results.passed()} == passed
    assert lms.marks[0] == sum(int(block[1:]) + 1 for block in passed)
