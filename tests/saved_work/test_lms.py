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
        return ".".join(["splitlab1", *self.kept])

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
    scores = [vars(results.score(task)) for task in results.tasks]
    assert [score.pop("part") for score in scores] == [0, 0, 0]
    assert scores == [
        {"result": "passed", "attempts": 2, "answer_seen": False},
        {"result": "failed", "attempts": 1, "answer_seen": True},
        {"result": None, "attempts": 0, "answer_seen": True},
    ]
    assert results.text() == "splitlab1.00000EC.00001DB.00002BA"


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
    assert results.text() == "splitlab1.00000EB"


def test_results_outlast_a_rename_and_a_package_without_their_task():
    renamed = MarkedTask("page", "new", "quiz", "r", 1, ["NEWER", "00000"])
    lms = Lms("splitlab1.00000EB.00001EB")
    store = LmsStore(Browser(), lms, [renamed], {})
    assert store.get("page", "new").score("r").passed()
    assert (lms.text, lms.marks) == ("splitlab1.NEWEREB.00001EB", (1, 1, True))


@pytest.mark.parametrize(
    ("held", "after"), [("splitlab2.x", "splitlab2.x"), ('{"page": 3}', "splitlab1.00000EB")]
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
