"""One student's records in a SCORM package. Work stays in the browser; scores also go to the LMS,
and come back from it on another computer."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.saved_work.codec import record_as_json
from splitlab.saved_work.json_text import as_text
from splitlab.saved_work.lms_results import Results, is_newer
from splitlab.saved_work.records import Record, Work
from splitlab.saved_work.store import StorageError, Store, parse
from splitlab.saved_work.variants import DEALT
from splitlab.words import say

if TYPE_CHECKING:
    from typing import Protocol

    from splitlab.saved_work.lms_results import MarkedTask
    from splitlab.saved_work.records import Spot
    from splitlab.saved_work.store import Storage

    class Lms(Protocol):
        course: str  # it names the student too
        package: str

        def results(self) -> str: ...
        def report(self, results: str, earned: float, possible: float, complete: bool) -> None: ...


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
        # It makes up for a commit that never arrived, or that another window's has replaced.
        self._copy = "splitlab-results:%s#%s" % (lms.course, lms.package)
        self._overlaid: dict[Spot, tuple[str | None, str | None]] = {}  # as stored, and as read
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
            changed = self._exchange(self.tasks[spot], record)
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

    def _exchange(self, task: MarkedTask, record: Record) -> bool:
        """The record and the results each get the other's score. True if the record gained."""
        ours, theirs = record.score(task.revision), self.results.score(task)
        both = ours.merged(theirs)
        if not both.equals(theirs):
            self.results.add(task.codes[0], both)
            self._report()
        record.kind = task.kind
        record.add_score(task.revision, both)
        return not both.equals(ours)

    def _report(self) -> None:
        results, held, copy = self.results, self.lms.results(), self.storage.read(self._copy) or ""
        results.take(held)
        results.take(copy)
        text, passed = results.text(), results.passed()
        if not text:
            return
        earned, possible = (sum(task.marks for task in tasks) for tasks in (passed, results.tasks))
        complete = len(passed) == len(results.tasks)
        self.lms.report(held if is_newer(held) else text, earned, possible, complete)
        if text != copy and not is_newer(copy):
            try:  # noqa: SIM105 (MicroPython has no contextlib)
                self.storage.write(self._copy, text)
            except StorageError:
                pass  # the block says so when it cannot save its work


def _dealt(variant: int) -> str:
    record = Record("variant")
    record.current = Work("", 0, False, {"variant": variant})
    return as_text(record_as_json(record))
