"""The few places where MicroPython needs other code than CPython."""

from __future__ import annotations

import heapq
import itertools
import math
import operator
import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence
    from typing import Any

MICRO = sys.implementation.name == "micropython"

total: Callable[[Iterable[float]], float] = getattr(math, "fsum", sum)


def ordered(rows: Sequence[int], values: Sequence[Any]) -> list[int]:
    """The rows from the lowest value to the highest. Rows must come in ascending order."""
    if not MICRO:
        return sorted(rows, key=values.__getitem__)
    # MicroPython's sort is unstable, and quadratic on data that is already in order.
    heap = [(values[row], row) for row in rows]
    heapq.heapify(heap)
    return [heapq.heappop(heap)[1] for _ in rows]


def repeats(rows: list[int], values: Sequence[Any]) -> Iterable[int]:
    """Each place where a row has the same value as the next one."""
    if MICRO or len(rows) < 2:
        run = [values[row] for row in rows]
        return [place for place in range(len(run) - 1) if run[place] == run[place + 1]]
    taken = operator.itemgetter(*rows)(values)  # the same, with its loops in C
    return itertools.compress(itertools.count(), map(operator.eq, taken, taken[1:]))
