"""Permutation importance: how much a model's error rises when one column's values are shuffled
among the rows. If it does not rise, the model was not relying on that column."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.experiment.scores import as_error
from splitlab.trees.dataset import Column
from splitlab.trees.random_state import RandomState

if TYPE_CHECKING:
    from splitlab.experiment.models.base import Model
    from splitlab.trees.dataset import Dataset, Rows
    from splitlab.trees.runtime import Steps

SHUFFLES = 5  # of each column; one alone is a matter of luck


def permutation_importance(model: Model, rows: Rows | None = None) -> Steps[list[float]]:
    """On the rows of the model's `trial`; by default, those that it learned from."""
    data, rows, asked = model.data, rows or model.rows, model.columns_asked()
    intact = as_error(data, (yield from model.trial_score(rows, data))) or 0.0
    rises = []
    for column in range(len(data.columns)):
        rise = 0.0
        for repeat in range(SHUFFLES if column in asked else 0):
            yield None
            changed = shuffled(data, column, rows, RandomState(0, column, repeat, 1))
            yield None
            rise += (as_error(data, (yield from model.trial_score(rows, changed))) or 0.0) - intact
        rises.append(rise / SHUFFLES)
    return rises


def shuffled(data: Dataset, index: int, rows: Rows, random: RandomState) -> Dataset:
    """A copy in which these rows have swapped their values in one column."""
    old = data.columns[index]
    values = old.values[:]
    for row, place in zip(rows, random.order(len(rows))):
        values[row] = old.values[rows[place]]
    columns = data.columns[:]
    columns[index] = Column(old.name, values)
    return data.with_columns(columns)
