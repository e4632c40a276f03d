"""How much a model depends on the rows that it happened to get: grow it on each half of them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.trees.chance import Chance
from splitlab.trees.forest import Forest, Lot, Member, Plan, planting
from splitlab.trees.growth import Grower
from splitlab.trees.routing import predictions
from splitlab.trees.runtime import ordered

if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import Any

    from splitlab.trees.dataset import Dataset
    from splitlab.trees.growth import Settings


def halves(rows: list[int], deal: int) -> list[list[int]]:
    order, middle = Chance(deal, 2).order(len(rows)), len(rows) // 2
    return [[rows[at] for at in sorted(part)] for part in (order[:middle], order[middle:])]


def contest(
    data: Dataset, rows: list[int], settings: Settings, plan: Plan, deal: int
) -> Generator[Any, None, list[list[Forest]]]:
    """An ordinary tree for each half, as a forest of one; and then a forest for each half."""
    lone, forests = [], []
    for side, half in enumerate(halves(rows, deal)):
        # With one seed for both halves, their forests would draw the same columns.
        own = Plan(plan.trees, plan.columns, (plan.seed + side) % 2**30)
        forests.append((yield from planting(data, settings, own, half)))
        ascending = [half[at] for at in ordered(range(len(half)), half)]
        tree = yield from Grower(data, settings).tree(ascending)
        member = Member(Lot(data, [], own, 0), tree, predictions(tree, data))
        lone.append(Forest(data, half, [member]))
    return [lone, forests]


def disagreement(one: Forest, other: Forest) -> float:
    """The share of the rows of both halves for which the two predict different classes."""
    mine, theirs, rows = one.verdicts(), other.verdicts(), one.rows + other.rows
    return len([row for row in rows if mine[row] != theirs[row]]) / (len(rows) or 1)
