"""Partial dependence: what a model predicts as one column is set to each of many values.

Each row keeps its other values, and so has a curve of its own. Partial dependence is their mean.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.trees.dataset import Column, Dataset
from splitlab.trees.runtime import grouped, ordered

if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from splitlab.experiment.models.base import Model
    from splitlab.trees.dataset import Rows
    from splitlab.trees.runtime import Steps

MOST_NUMBERS, MOST_WORDS = 25, 8
TAIL = 0.025  # of the rows at each end, which would stretch the axis over next to no data


def values_to_try(column: Column, rows: Rows) -> list[Any]:
    """Those that these rows have; or of too many, even steps, or the commonest words."""
    known = [column.values[row] for row in rows if column.values[row] is not None]
    values = [known[place] for place in ordered(range(len(known)), known)]
    distinct = [value for at, value in enumerate(values) if not at or value != values[at - 1]]
    if not column.numeric:
        groups = grouped(range(len(values)), values)
        commonest = ordered(range(len(distinct)), [-len(groups[word]) for word in distinct])
        return [word for at, word in enumerate(distinct) if at in commonest[:MOST_WORDS]]
    if len(distinct) <= MOST_NUMBERS:
        return distinct
    tail = int(TAIL * len(values))
    low, high = values[tail], values[-1 - tail]
    if low == high:
        low, high = values[0], values[-1]
    shares = [step / (MOST_NUMBERS - 1) for step in range(MOST_NUMBERS)]
    return [low * (1 - share) + high * share for share in shares]


def own_curves(
    model: Model, rows: Rows, column: int, values: Sequence[Any], outcome: int
) -> Steps[list[list[float]]]:
    """For each row and each value: the prediction, or the share of the class at `outcome`."""
    columns = [Column(c.name, [c.values[row] for row in rows]) for c in model.data.columns]
    curves: list[list[float]] = [[] for _ in rows]
    for value in values:
        columns[column] = Column(columns[column].name, [value] * len(rows))
        data = Dataset(columns, [""] * len(rows))
        if model.data.regression:
            heights = yield from model.predicting(data.rows(), data)
        else:
            heights = [own[outcome] for own in (yield from model.class_shares(data.rows(), data))]
        for curve, height in zip(curves, heights):
            curve.append(height)
        yield None
    return curves


def mean_curve(curves: Sequence[Sequence[float]]) -> list[float]:
    return [sum(heights) / len(curves) for heights in zip(*curves)]
