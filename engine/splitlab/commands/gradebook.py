"""The table of a class's results. No student's file decides how another's work is judged."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import TYPE_CHECKING

from splitlab.commands.hand_ins import HandIn, number_of, tell
from splitlab.saved_work.marked import by_page, marked_variants, result_of
from splitlab.saved_work.progress import STATES, Task
from splitlab.saved_work.score import Score
from splitlab.trees.export import printable

if TYPE_CHECKING:
    from splitlab.saved_work.records import Spot
    from splitlab.tables.writing import Cell

FIRST = ["student", "file", "saved", "passed", "tasks"]
LAST = ["marks", "marks unaided", "out of"]


def versions_in(hand_ins: Sequence[HandIn]) -> list[list[Task]]:
    """The lists of tasks that the files hold, the most common first."""
    lists = {_version(each.file.tasks): each.file.tasks for each in hand_ins if each.file.tasks}
    counts = Counter(_version(each.file.tasks) for each in hand_ins)
    return [lists[key] for key in sorted(lists, key=lambda key: (-counts[key], -len(key), key))]


def _version(tasks: list[Task]) -> tuple[tuple[object, ...], ...]:
    return tuple((task.spot, task.revision, task.marks, *task.variants) for task in tasks)


def every_task(versions: list[list[Task]]) -> list[Task]:
    """Each once, under its latest name, and otherwise as the first version that has it says."""
    tasks: list[Task] = []
    places: dict[Spot, int] = {}
    for version in versions:
        known = dict(places)
        for task in version:
            place = next((known[name] for name in _names(task) if name in known), len(tasks))
            if place == len(tasks):
                tasks.append(task)
            elif task.spot not in _names(tasks[place]) or (
                task.variants and not tasks[place].variants
            ):
                tasks[place] = task
            places |= dict.fromkeys(_names(task), place)
    return tasks


def _names(task: Task) -> list[Spot]:
    return [task.spot, *task.formerly]


class Gradebook:
    def __init__(self, tasks: list[Task], are_todays: bool) -> None:
        """Unless the tasks `are_todays`, each student is judged by their own files' tasks."""
        self.tasks, self.are_todays = tasks, are_todays
        self.pages = by_page(tasks)
        self.varied = [page for page, own in self.pages.items() if own[0].variants]

    def header(self) -> list[str]:
        names = ["#".join(task.spot) for task in self.tasks]
        details = [f"{name} {detail}" for name in names for detail in ("attempts", "answer seen")]
        variants = [
            f"{page} {what}" for page in self.varied for what in ("variant", "other variants")
        ]
        subtotals = [f"{page} {what}" for page in self.pages for what in ("marks", "out of")]
        return [*FIRST, *names, "number", *details, *variants, *subtotals, *LAST]

    def row(self, own: list[HandIn]) -> list[Cell]:
        """From one student's files, of which the latest comes first."""
        student = _Student(own, self.are_todays)
        variants = {
            page: marked_variants(tasks, student.works, student.result)
            for page, tasks in self.pages.items()
        }
        results = [student.result(task, variants[task.spot[0]][0]) for task in self.tasks]
        states = [state for state, _ in results]
        earned = [task.marks * score.share() for task, (_, score) in zip(self.tasks, results)]
        unaided = [
            max(student.unaided(tasks, variant) for variant in variants[page])
            for page, tasks in self.pages.items()
        ]
        by_spot = {task.spot: marks for task, marks in zip(self.tasks, earned)}
        subtotals = [
            _total(marks)
            for tasks in self.pages.values()
            for marks in ([by_spot[task.spot] for task in tasks], [task.marks for task in tasks])
        ]
        latest = own[0].file
        return [
            printable(latest.student.name),
            "; ".join(str(hand_in.path) for hand_in in own),
            datetime.fromtimestamp(latest.saved // 1000, UTC).strftime("UTC %Y-%m-%d %H:%M"),
            states.count("passed"),
            len(self.tasks),
            *states,
            printable(number_of(own)),
            *(cell for _, s in results for cell in (s.attempts or "", "yes" * s.answer_seen)),
            *(cell for page in self.varied for cell in _variant_cells(own, page, variants[page])),
            *subtotals,
            *map(_total, (earned, unaided, [task.marks for task in self.tasks])),
        ]


class _Student:
    def __init__(self, own: list[HandIn], by_todays: bool) -> None:
        self.works = [hand_in.file.records for hand_in in own]
        self.versions = [] if by_todays else [{t.spot: t for t in h.file.tasks} for h in own]

    def result(self, task: Task, variant: int) -> tuple[str, Score]:
        """The best from any of their files."""
        record = task.in_variant(variant).record_in(self.works)
        seen = [tasks[name] for tasks in self.versions for name in _names(task) if name in tasks]
        results = [result_of(record, each.revision_in(variant)) for each in seen or [task]]
        return max(results, key=lambda result: (result[1].share(), STATES.index(result[0])))

    def unaided(self, tasks: list[Task], variant: int) -> float:
        scores = [self.result(task, variant)[1] for task in tasks]
        return sum(t.marks * s.share() for t, s in zip(tasks, scores) if not s.answer_seen)


def _variant_cells(own: list[HandIn], page: str, variants: list[int]) -> list[Cell]:
    best, others = variants[0], sorted(filter(None, variants[1:]))
    if best and others:
        tell(f"{own[0].path}: several variants of {page} were marked. The best, {best}, counts.")
    return [best or "", " and ".join(map(str, others))]


def _total(marks: list[float]) -> float:
    """Without the tail that 0.1 + 0.2 has."""
    total = round(sum(marks), 6)
    return int(total) if total == int(total) else total
