"""One student's records in a SCORM package. Work stays in the browser; scores also go to the LMS,
and come back from it on another computer."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.saved_work.codec import record_as_json
from splitlab.saved_work.json_text import as_text
from splitlab.saved_work.lms_results import Results, is_newer, steps
from splitlab.saved_work.records import Record, Work
from splitlab.saved_work.store import Store, parse
from splitlab.saved_work.variants import DEALT
from splitlab.words import say

if TYPE_CHECKING:
    from typing import Protocol

    from splitlab.saved_work.lms_results import MarkedTask
    from splitlab.saved_work.records import Spot
    from splitlab.saved_work.score import Score
    from splitlab.saved_work.store import Storage

    class Lms(Protocol):
        course: str  # it names the student too
        isLaterAttempt: bool  # this browser holds marks from an attempt that is over

        def held(self) -> str:
            """The LMS's own text, of whatever version."""

        def known(self) -> str:
            """The results that this visit began with, or has kept."""

        def copy(self) -> str:
            """The results of this attempt in this browser, from any window."""

        def keep(self, results: str) -> None: ...
        def report(self, results: str, earned: float, possible: float, has_all: bool) -> None: ...


class LmsStore(Store):
    """The LMS's scores are laid over what is read, so they show where storage is blocked too."""

    knows_student = True

    def __init__(
        self, storage: Storage, lms: Lms, tasks: list[MarkedTask], variants: dict[str, int]
    ) -> None:
        """`variants` has the student's own, for each page that has several."""
        super().__init__(storage, lms.course)
        self.lms, self.results, self.variants = lms, Results(tasks), variants
        self.tasks = {task.spot: task for task in tasks}
        self._overlaid: dict[Spot, tuple[str | None, str | None]] = {}  # as stored, and as read
        self.results.take(lms.known())
        self._report()
        self._passed_before = [task.spot for task in self.results.passed()]

    def text(self, page: str, block: str) -> str | None:
        if block == DEALT and page in self.variants:
            return _dealt(self.variants[page])
        spot, stored = (page, block), super().text(page, block)
        if spot not in self.tasks:
            return stored
        if spot not in self._overlaid or self._overlaid[spot][0] != stored:
            record = parse(stored)
            changed = self._retire(self.tasks[spot], record)
            changed = self._exchange(self.tasks[spot], record) or changed
            self._overlaid[spot] = stored, as_text(record_as_json(record)) if changed else stored
        return self._overlaid[spot][1]

    def put(self, page: str, block: str, record: Record) -> str | None:
        task = self.tasks.get((page, block))
        if task is None or record.is_empty():
            return super().put(page, block, record)
        self._exchange(task, record)  # first, as the storage may refuse the work
        text = super().put(page, block, record)
        self._overlaid[task.spot] = text, text
        return text

    def places(self) -> list[Spot]:
        scored = [t.spot for t in self.results.tasks if not self.results.score(t).is_blank()]
        return sorted(set(super().places() + scored + [(page, DEALT) for page in self.variants]))

    def remark(self, spot: Spot, record: Record) -> str:
        if spot in self._passed_before and not (record.current and record.current.passed):
            return say("You have already done this task, and it counts towards your score.")
        return ""

    def _retire(self, task: MarkedTask, record: Record) -> bool:
        """Sets aside the work by which an earlier attempt earned marks. True if there was any."""
        score = record.score(task.revision)
        if not self._is_gain(task, score):
            return False
        self.results.take(self.lms.copy())  # another window may just have earned it
        if not (self._is_gain(task, score) and self.lms.isLaterAttempt):
            return False
        record.aside, record.current, record.scores = record.works(), None, {}
        for work in record.aside:
            work.passed = False
        return True

    def _exchange(self, task: MarkedTask, record: Record) -> bool:
        """The record and the results each get the other's score. True if the record gained."""
        ours, theirs = record.score(task.revision), self.results.score(task)
        both = ours.merged(theirs)
        if not both.equals(theirs):
            self._earn(task, both)
        record.kind = task.kind
        record.add_score(task.revision, both)
        return not both.equals(ours)

    def _is_gain(self, task: MarkedTask, score: Score) -> bool:
        return steps(score) > steps(self.results.score(task))

    def _earn(self, task: MarkedTask, score: Score) -> None:
        """Only new marks are worth a write, which may replace another computer's."""
        is_gain = self._is_gain(task, score)
        self.results.add(task.codes[0], score)
        if is_gain or not steps(score):
            alone = Results([task])
            alone.add(task.codes[0], score)
            self.lms.keep(alone.text())
        if is_gain:
            self.results.take(self.lms.copy())
            self._report()

    def _report(self) -> None:
        results, held = self.results, self.lms.held()
        results.take(held)
        tasks = results.tasks
        if any(steps(results.score(task)) for task in tasks):
            earned = sum([task.marks * results.score(task).share() for task in tasks])
            possible = sum([task.marks for task in tasks])
            text = held if is_newer(held) else results.text()
            self.lms.report(text, earned, possible, len(results.passed()) == len(tasks))


def _dealt(variant: int) -> str:
    record = Record("variant")
    record.current = Work("", 0, False, {"variant": variant})
    return as_text(record_as_json(record))
