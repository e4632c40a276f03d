"""Shapley values: how much each column contributes to one row's prediction.

Reveal the row's columns one at a time. At a question about a known column the row takes its own
branch. At any other it is shared out among the branches, as the training rows were. So what the
tree expects moves, step by step, from its mean prediction to this row's. A column's step depends on
what was revealed before it, and its *Shapley value* is its mean step over all orders.

No order need be tried. Give each column a random moment from 0 to 1 at which it is revealed. At
moment t, each of the others is known with chance t, and the expected step is a polynomial in t. Its
integral is the mean over all orders, and a few well-chosen moments give that exactly.

A share or a value here may as well be an array, with an entry for each of many rows.
"""

from __future__ import annotations

from math import cos, pi
from typing import TYPE_CHECKING

from splitlab.trees.questions import EVERY

if TYPE_CHECKING:
    from collections.abc import Callable, Collection, Iterator, Sequence
    from typing import Any

    from splitlab.trees.dataset import Rows
    from splitlab.trees.node import Node

    # For each column on the way to a node: the share of the row that its questions let through,
    # while the column is hidden and once it is known.
    Way = dict[int, tuple[float, Any]]

_moments: dict[int, list[tuple[float, float]]] = {}


def ways(
    root: Node, columns: Sequence[Sequence[Any]], marked: Callable[[Rows], Any]
) -> Iterator[tuple[Node, Way]]:
    """Each node at which a row can end. `marked` gives 1 for some rows, and 0 for the others."""
    rows = list(range(len(columns[0])))
    waiting: list[tuple[Node, Way]] = [(root, {})]
    while waiting:
        node, way = waiting.pop()
        question = node.question
        if not question:
            yield node, way
            continue
        values = columns[question.column]
        torn = [row for row in rows if values[row] is None] if question.gaps == EVERY else []
        branches = question.divide(values, rows, node.gaps())
        for child, share, arrived in zip(node.children, node.branch_shares(), branches):
            followed = marked(arrived)
            if torn:
                followed = followed - (1 - share) * marked(torn)
            waiting.append((child, _further(way, question.column, share, followed)))
        unanswered = question.unanswered(values, rows)
        if unanswered:
            yield node, _further(way, question.column, 0.0, marked(unanswered))


def _further(way: Way, column: int, hidden: float, known: Any) -> Way:
    before, way = way.get(column), dict(way)
    way[column] = (before[0] * hidden, before[1] * known) if before else (hidden, known)
    return way


def expected(value: Any, way: Way, revealed: Collection[int]) -> Any:
    """What the node at the end of this way adds to the prediction, with these columns known."""
    for column, (hidden, known) in way.items():
        value = value * (known if column in revealed else hidden)
    return value


def add_contributions(totals: list[Any], value: Any, way: Way) -> None:
    """To each column's total, add its mean step in what this node adds to the prediction."""
    steps = [(column, hidden, known - hidden) for column, (hidden, known) in way.items()]
    for moment, weight in moments((len(steps) + 1) // 2):
        # The smallest float stands in for a share of 0, whose step is 0 too.
        shares = [max(hidden, 1e-300) + moment * step for _, hidden, step in steps]
        whole = value * weight
        for share in shares:
            whole = whole * share
        for (column, _, step), share in zip(steps, shares):
            totals[column] = totals[column] + whole / share * step


def moments(count: int) -> list[tuple[float, float]]:
    """Gauss and Legendre's points and weights, which integrate any polynomial of a degree below
    2 × count from 0 to 1. The points are the roots of Legendre's polynomial, by Newton's method."""
    if count not in _moments:
        found = []
        for place in range(count):
            x = cos(pi * (place + 0.75) / (count + 0.5))
            for _ in range(8):
                lower, height = 1.0, x
                for n in range(2, count + 1):
                    lower, height = height, ((2 * n - 1) * x * height - (n - 1) * lower) / n
                slope = count * (x * height - lower) / (x * x - 1)
                x -= height / slope
            found.append(((1 - x) / 2, 1 / ((1 - x * x) * slope * slope)))
        _moments[count] = found
    return _moments[count]
