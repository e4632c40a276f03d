"""The two places where MicroPython needs other code than CPython."""

from __future__ import annotations

import heapq
import math
import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence
    from typing import Any

total: Callable[[Iterable[float]], float] = getattr(math, "fsum", sum)


def ordered(rows: Sequence[int], values: Sequence[Any]) -> list[int]:
    """The rows from the lowest value to the highest. Rows must come in ascending order."""
    if sys.implementation.name != "micropython":
        return sorted(rows, key=values.__getitem__)
    # MicroPython's sort is unstable, and quadratic on data that is already in order.
    heap = [(values[row], row) for row in rows]
    heapq.heapify(heap)
    return [heapq.heappop(heap)[1] for _ in rows]
