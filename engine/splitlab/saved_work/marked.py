"""Whatever a page called marked counts. Of a student's variants of a page, the best does."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.saved_work.progress import state_of
from splitlab.saved_work.variants import dealt

if TYPE_CHECKING:
    from collections.abc import Callable, Mapping, Sequence

    from splitlab.saved_work.progress import Task
    from splitlab.saved_work.records import Record, Spot
    from splitlab.saved_work.score import Score


def result_of(record: Record, revision: str) -> tuple[str, Score]:
    return state_of(record, revision), record.score(revision)


def by_page(tasks: Sequence[Task]) -> dict[str, list[Task]]:
    pages: dict[str, list[Task]] = {}
    for task in tasks:
        pages.setdefault(task.spot[0], []).append(task)
    return pages


def marked_variants(
    tasks: Sequence[Task],
    works: Sequence[Mapping[Spot, Record]],
    result_in: Callable[[Task, int], tuple[str, Score]],
) -> list[int]:
    """Of the page with these tasks, best first: by marks, then by passes, then by tasks begun, and
    then the first dealt. Variant 0 is the page without variants, which it may once have been."""
    own = dealt(tasks[0].pages(), works)
    variants = own + [0] if tasks[0].variants else [0] + own

    def rank(variant: int) -> tuple[float, int, int, int]:
        results = [result_in(task, variant) for task in tasks]
        states = [state for state, _ in results]
        marks = sum([task.marks * score.share() for task, (_, score) in zip(tasks, results)])
        is_gone = bool(variant) != bool(tasks[0].variants) or variant > len(tasks[0].variants)
        begun = -1 if is_gone else len(states) - states.count("")
        return -marks, -states.count("passed"), -begun, variants.index(variant)

    return sorted(variants, key=rank) if own else variants
