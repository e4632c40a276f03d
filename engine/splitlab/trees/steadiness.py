"""How much a model depends on the rows that it happened to get: grow it on each half of them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.trees.chance import Chance
from splitlab.trees.dataset import Column, Dataset
from splitlab.trees.forest import Forest, Lot, Member, Plan, planting
from splitlab.trees.growth import Grower
from splitlab.trees.routing import predictions
from splitlab.trees.runtime import ordered

if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import Any

    from splitlab.trees.growth import Settings
    from splitlab.trees.regions import Box

GRID = 24  # spots along each side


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
        lone.append(Forest(data, half, [Member(Lot(data, [], own, 0), tree, [])]))
    return [lone, forests]


def grid(bounds: Box) -> Dataset:
    """Spots spread evenly over a plane, as rows."""
    x, y = [[low + (high - low) * (k + 0.5) / GRID for k in range(GRID)] for low, high in bounds]
    columns = [Column("x", x * GRID), Column("y", [level for level in y for _ in x])]
    return Dataset(columns, [""] * (GRID * GRID))


def disagreement(one: Forest, other: Forest, spots: Dataset) -> Generator[None, None, float]:
    """The share of the spots for which the two predict different classes."""
    verdicts = []
    for forest in (one, other):
        ballots = []
        for member in forest.members:
            ballots.append(predictions(member.tree, spots))
            yield None
        verdicts.append([forest.verdict(votes) for votes in zip(*ballots)])
    return len([1 for a, b in zip(*verdicts) if a != b]) / spots.size
