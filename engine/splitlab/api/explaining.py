"""Shapley values for many rows at once, as arrays."""

from __future__ import annotations

from typing import Any

import numpy as np

from splitlab.experiment.contributions import Explanation
from splitlab.experiment.models.base import Model
from splitlab.trees.dataset import Dataset
from splitlab.trees.runtime import finish

FEW_ROWS = 8  # up to which plain numbers are quicker than arrays


def contributions(model: Model, outcome: int, data: Dataset) -> list[dict[str, float]]:
    def marked(rows: list[int]) -> Any:
        marks = np.zeros(data.size)
        marks[rows] = 1
        return marks

    if data.size <= FEW_ROWS:
        each = ([[value] for value in data.row(row)] for row in data.rows())
        found = [finish(Explanation(model, outcome, own).contributions()) for own in each]
    else:
        by_column = finish(Explanation(model, outcome, data.values(), marked).contributions())
        found = np.array(by_column).T.tolist()
    names = [column.name for column in model.data.columns]
    return [dict(zip(names, own)) for own in found]


def base_value(model: Model, outcome: int) -> float:
    any_row = [[value] for value in model.data.row(0)]
    return float(finish(Explanation(model, outcome, any_row).knowing(())))
