"""Reads from the storage how far the student has come with each of the course's tasks."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.saved_work.joining import move
from splitlab.saved_work.marked import by_page, marked_variants, result_of
from splitlab.saved_work.progress import only_work
from splitlab.saved_work.store import StorageError, parse
from splitlab.saved_work.variants import dealt, missing_deals

if TYPE_CHECKING:
    from splitlab.saved_work.progress import Task
    from splitlab.saved_work.records import Record, Spot
    from splitlab.saved_work.score import Score
    from splitlab.saved_work.store import Store


class Standing:
    def __init__(self, store: Store, tasks: list[Task]) -> None:
        self.store, self.tasks = store, tasks
        self.work: dict[Spot, Record] = {}  # without the snapshots
        self.states: dict[Spot, str] = {}
        self.shares: dict[Spot, float] = {}  # what is earned of each task's marks
        self.latest = ""  # the page of the task last worked on
        self._parsed: dict[Spot, tuple[str | None, Record]] = {}

    def read(self) -> None:
        """Work under a task's former name is brought to its present one."""
        pages, work = by_page(self.tasks), self._light_work()
        deals = missing_deals([tasks[0].pages() for tasks in pages.values()], work)
        work.update(deals)
        try:
            self.store.put_all(deals)
            for tasks in pages.values():
                for variant in [0] + dealt(tasks[0].pages(), [work]):
                    for own in [task.in_variant(variant) for task in tasks if task.formerly]:
                        move(self.store, own.formerly, own.spot)
        except StorageError:
            pass  # the work stays under its old name, and the block will say why
        self.work, self.states, self.latest = self._light_work(), {}, ""
        work, newest = dict(self.work), -1
        work.update(deals)

        def result_in(task: Task, variant: int) -> tuple[str, Score]:
            own = task.in_variant(variant)
            return result_of(own.record_in([work]), own.revision)

        best = {page: marked_variants(tasks, [work], result_in)[0] for page, tasks in pages.items()}
        for task in self.tasks:
            own = task.in_variant(best[task.spot[0]])
            record = own.record_in([work])
            self.states[task.spot], score = result_of(record, own.revision)
            self.shares[task.spot] = score.share()
            if record.last_worked() > newest:
                self.latest, newest = task.spot[0], record.last_worked()

    def _light_work(self) -> dict[Spot, Record]:
        return only_work({spot: self._light_record(spot) for spot in self.store.places()})

    def _light_record(self, spot: Spot) -> Record:
        """Parsed only when it has changed, as a browser's work can take a second to parse."""
        text = self.store.text(*spot)
        if spot not in self._parsed or self._parsed[spot][0] != text:
            self._parsed[spot] = text, parse(text).lighten()
        return self._parsed[spot][1]
