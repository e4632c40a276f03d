"""When to ask for an export: once in a sitting, which the times of the work itself tell."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.saved_work.progress import MUCH_TO_LOSE, blocks_worked_on
from splitlab.saved_work.variants import DEALT

if TYPE_CHECKING:
    from splitlab.saved_work.records import Record, Spot

BREAK_MS = 2 * 60 * 60 * 1000  # without work for so long, a sitting has ended


def is_export_due(work: dict[Spot, Record], until_now: dict[Spot, int], exported: int) -> bool:
    """True at the first moment of a sitting at which there is much to lose, unless it has had its
    export. `until_now` has, for the blocks just worked on, the time of their work until then."""
    times = {spot: record.last_worked() for spot, record in work.items() if spot[1] != DEALT}
    if blocks_worked_on(work, exported) < MUCH_TO_LOSE:
        return False
    before = sorted([until_now.get(spot, times[spot]) for spot in times], reverse=True)
    began = now = max(times.values())
    for time in before:
        began = time if began - time < BREAK_MS else began
    had_much = len([time for time in before if time > exported]) >= MUCH_TO_LOSE
    return began - exported >= BREAK_MS and not (had_much and now - before[0] < BREAK_MS)
