"""What both models start from: columns on one scale, which a tree has no need of."""

from __future__ import annotations

from math import sqrt
from typing import TYPE_CHECKING

from splitlab.trees.runtime import total

if TYPE_CHECKING:
    from splitlab.trees.dataset import Dataset, Rows
    from splitlab.trees.runtime import Steps

    Columns = list[list[float]]

CONSTANT = 1e-14  # of a column's largest value; a smaller spread is only rounding


class ScaledModel:
    """Over the rows that it learns from, each column has mean 0 and standard deviation 1."""

    def __init__(self, data: Dataset, rows: Rows) -> None:
        self.labels = [data.targets[row] for row in rows]
        self.classes = sorted(set(self.labels))
        columns = [[values[row] for row in rows] for values in data.values()]
        self._scales = [_scale_of(values) for values in columns]
        self.columns = self.scaled(columns)

    def scaled(self, columns: Columns) -> Columns:
        return [
            [(value - mean) / spread for value in values]
            for values, (mean, spread) in zip(columns, self._scales)
        ]

    def fit(self) -> Steps[None]:
        yield None

    def classifying(self, columns: Columns) -> Steps[list[str]]:
        """A class for each row of these columns."""
        raise NotImplementedError


def _scale_of(values: list[float]) -> tuple[float, float]:
    unit = max(max(values), -min(values)) or 1.0  # so that no square overflows
    values = [value / unit for value in values]
    mean = total(values) / len(values)
    spread = sqrt(total([(value - mean) * (value - mean) for value in values]) / len(values))
    return mean * unit, spread * unit if spread > CONSTANT else unit
