"""Whatever a page called marked counts. Of a student's variants of a page, the best does."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.saved_work.variants import dealt

if TYPE_CHECKING:
    from collections.abc import Callable, Mapping, Sequence

    from splitlab.saved_work.progress import Task
    from splitlab.saved_work.records import Record, Spot


def by_page(tasks: Sequence[Task]) -> dict[str, list[Task]]:
    pages: dict[str, list[Task]] = {}
    for task in tasks:
        pages.setdefault(task.spot[0], []).append(task)
    return pages


def marked_variants(
    tasks: Sequence[Task],
    works: Sequence[Mapping[Spot, Record]],
    state_in: Callable[[Task, int], str],
) -> list[int]:
    """Of the page with these tasks, best first: by marks, then by passes, then by tasks begun, and
    then the first dealt. Variant 0 is the page without variants, which it may once have been."""
    own = dealt(tasks[0].pages(), works)
    variants = own + [0] if tasks[0].variants else [0] + own

    def rank(variant: int) -> tuple[float, int, int, int]:
        states = [state_in(task, variant) for task in tasks]
        marks = sum([task.marks for task, state in zip(tasks, states) if state == "passed"])
        is_gone = bool(variant) != bool(tasks[0].variants) or variant > len(tasks[0].variants)
        begun = -1 if is_gone else len(states) - states.count("")
        return -marks, -states.count("passed"), -begun, variants.index(variant)

    return sorted(variants, key=rank) if own else variants
