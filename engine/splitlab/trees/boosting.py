"""Gradient boosting for regression: small trees in a row, each mending what the others left.

1. Start by predicting the mean.
2. Grow a tree that predicts the *residuals*: target − prediction.
3. Add that tree, times the *learning rate*, to the prediction. Go back to 2.

The residuals are the downhill direction of the squared error, hence the "gradient".
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.trees.growth import Grower, finish
from splitlab.trees.regression import mean, mean_square, with_targets
from splitlab.trees.routing import predictions
from splitlab.trees.runtime import total
from splitlab.trees.splits import Thresholds

if TYPE_CHECKING:
    from collections.abc import Generator, Sequence
    from typing import Any

    from splitlab.trees.dataset import Dataset
    from splitlab.trees.growth import Parent, Settings
    from splitlab.trees.splits import Candidates
    from splitlab.trees.tree import Node, Tree

MOST_ROUNDS = 200


class Boosted:
    """A model that learns from `rows`, and can be read as it stood after any round."""

    def __init__(
        self, data: Dataset, settings: Settings, rate: float, rows: list[int] | None = None
    ) -> None:
        if not 0 < rate <= 1:
            raise ValueError("the learning rate must be above 0, and at most 1")
        self.data, self.rate = data, rate
        self.rows = list(range(data.size)) if rows is None else rows
        self.start = mean(data.outcomes_of(self.rows)) if self.rows else 0.0
        self.trees: list[Tree] = []
        # Of every row, after each round. Unlike predictions near 1e9, they keep their small digits.
        self.residuals = [[target - self.start for target in data.targets]]
        self._grower = SortsOnce(data, settings)

    def boosting(self, rounds: int) -> Generator[Any, None, None]:
        """Go on until there are this many trees."""
        rate, grower = self.rate, self._grower
        while len(self.trees) < rounds:
            residuals = self.residuals[-1]
            grower.data = with_targets(self.data, residuals)
            tree = yield from grower.tree(self.rows)
            mended = predictions(tree, self.data) if self.rows else [0.0] * self.data.size
            self.trees.append(tree)
            self.residuals.append([left - rate * part for left, part in zip(residuals, mended)])

    def predict(self, values: Sequence[Any], rounds: int | None = None) -> float:
        parts = [tree.predict(values) or 0.0 for tree in self.trees[:rounds]]
        return self.start + self.rate * total(parts)

    def error(self, rounds: int, rows: list[int] | None = None) -> float:
        """The mean squared error after this many rounds, on these rows or the training rows."""
        residuals = self.residuals[rounds]
        return mean_square([residuals[row] for row in (self.rows if rows is None else rows)])


def boost(
    data: Dataset, settings: Settings, rounds: int, rate: float, rows: list[int] | None = None
) -> Boosted:
    model = Boosted(data, settings, rate, rows)
    finish(model.boosting(rounds))
    return model


class SortsOnce(Grower):
    """Only the targets change from round to round, so the first round's order serves them all."""

    def __init__(self, data: Dataset, settings: Settings) -> None:
        super().__init__(data, settings)
        self.orders: dict[int, list[int]] = {}

    def column(self, node: Node, index: int, parent: Parent) -> Candidates:
        if not node.path and index in self.orders:
            least = self.settings.min_samples_leaf
            return Thresholds(self.data, index, self.orders[index], node.criterion, least)
        column = super().column(node, index, parent)
        if not node.path and isinstance(column, Thresholds):
            self.orders[index] = column.rows + column.gaps
        return column
