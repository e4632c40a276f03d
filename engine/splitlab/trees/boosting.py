"""Gradient boosting: small trees in a row, each mending what the others left.

1. Start from one number for all rows: the mean, or for classes the log odds.
2. Grow a regression tree that predicts the *residuals*: target − prediction.
3. Add that tree, times the *learning rate*, to each row's score. Go back to 2.

The residuals are the downhill direction of the *loss*, hence the "gradient". For a number, the
loss is the squared error. For classes it is the log loss, and a residual is 1 or 0, as the row
is of the class or not, less the probability that the model gives it.
"""

from __future__ import annotations

from math import exp, log
from typing import TYPE_CHECKING

from splitlab.trees.dataset import Dataset
from splitlab.trees.growth import growing
from splitlab.trees.runtime import total
from splitlab.trees.tree import shares

if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from splitlab.trees.dataset import Rows, Weights
    from splitlab.trees.node import Node
    from splitlab.trees.runtime import Steps
    from splitlab.trees.settings import Settings
    from splitlab.trees.tree import Tree

    Sums = list[list[float]]  # for each score that is boosted: what the trees add to it, by row

# To add this and take it away again drops the last bits, in which runtimes differ. A tree would
# otherwise split residuals that are equal but for those.
COARSE = 4096.0


class SquaredLoss:
    def __init__(self, data: Dataset, rows: Rows) -> None:
        self.start = [sum(data.moments(rows)[1])]
        # Unlike predictions near 1e9, these keep their small digits.
        self._first = [target - self.start[0] for target in data.targets]

    def residuals(self, sums: Sums) -> Sums:
        return [[first - added for first, added in zip(self._first, sums[0])]]

    def curvatures(self, residuals: list[float]) -> list[float]:
        return [1.0] * len(residuals)

    def leaf_value(self, leaf: Node, residuals: list[float]) -> float:
        return leaf.prediction or 0.0

    def predictions(self, sums: Sums) -> list[Any]:
        return [self.start[0] + added for added in sums[0]]


class LogLoss:
    """Two classes need one score, the log odds of the second. More need one score each."""

    def __init__(self, data: Dataset, rows: Rows, weights: Weights = None) -> None:
        self.data = data
        logs = [log(max(share, 1e-15)) for share in shares(data.counts(rows, weights))]
        self.start = [logs[1] - logs[0]] if len(logs) == 2 else logs or [0.0]
        self.labels = [1] if len(logs) == 2 else list(range(len(self.start)))

    def probabilities(self, sums: Sums) -> Sums:
        """For each score's class, by row."""
        if self.labels == [1]:
            start = self.start[0]
            return [[1 / (1 + exp(min(-start - added, 700))) for added in sums[0]]]
        return softmax([[start + added for added in own] for start, own in zip(self.start, sums)])

    def residuals(self, sums: Sums) -> Sums:
        outcomes = self.data.outcomes
        return [
            [(own == label) - chance + COARSE - COARSE for own, chance in zip(outcomes, chances)]
            for label, chances in zip(self.labels, self.probabilities(sums))
        ]

    def curvatures(self, residuals: list[float]) -> list[float]:
        """p · (1 − p), as a residual is 1 − p or −p."""
        return [abs(residual) * (1 - abs(residual)) for residual in residuals]

    def leaf_value(self, leaf: Node, residuals: list[float]) -> float:
        """One step of Newton's method: Σ residual / Σ p · (1 − p)."""
        bends = self.curvatures([residuals[row] for row in leaf.rows])
        if leaf.weights:
            bends = [bend * leaf.weights[row] for bend, row in zip(bends, leaf.rows)]
        curvature = total(bends)
        scores = len(self.labels)
        damping = (scores - 1) / scores if scores > 1 else 1
        return damping * leaf.prediction * leaf.n / curvature if curvature > 1e-150 else 0.0

    def predictions(self, sums: Sums) -> list[Any]:
        classes: list[Any] = list(self.data.classes) or [None]
        if self.labels == [1]:
            return [classes[self.start[0] + added > 0] for added in sums[0]]
        scores = [[start + added for added in own] for start, own in zip(self.start, sums)]
        return [classes[row.index(max(row))] for row in zip(*scores)]


def softmax(scores: Sums) -> Sums:
    """Each row's shares, in proportion to exp(score)."""
    tops = [max(row) for row in zip(*scores)]
    odds = [[exp(score - top) for score, top in zip(own, tops)] for own in scores]
    totals = [sum(row) for row in zip(*odds)]
    return [[part / whole for part, whole in zip(own, totals)] for own in odds]


class Boosted:
    """A model that learns from `rows`, and can be read as it stood after any round."""

    ended = ""  # why no further round can be had; there always is one

    def __init__(
        self,
        data: Dataset,
        settings: Settings,
        rate: float,
        rows: Rows,
        prune: Callable[[Tree], Tree] | None = None,
        weights: Weights = None,
    ) -> None:
        self.data, self.rate, self.rows, self.prune = data, rate, rows, prune
        self.weights = weights
        regression = settings.criterion == "squared_error"
        self.loss = SquaredLoss(data, rows) if regression else LogLoss(data, rows, weights)
        self.settings = settings.but(criterion="squared_error")
        self.rounds: list[list[Tree]] = []  # a tree for each score
        self.sums: list[Sums] = [self.nothing(data.size)]  # after each round

    def nothing(self, size: int) -> Sums:
        return [[0.0] * size for _ in self.loss.start]

    def predictions(self, sums: Sums) -> list[Any]:
        return self.loss.predictions(sums)

    def class_shares(self, sums: Sums) -> list[list[float]]:
        """For each row, the probability of each class."""
        assert isinstance(self.loss, LogLoss)
        rows = zip(*self.loss.probabilities(sums))
        return [[1 - row[0], row[0]] if self.loss.labels == [1] else list(row) for row in rows]

    def next_round(self) -> Steps[None]:
        trees = []
        for residuals in self.loss.residuals(self.sums[-1]):
            trees.append((yield from self.fitting(residuals)))
        self.sums.append(self.added(self.sums[-1], trees, self.data))
        self.rounds.append(trees)

    def fitting(self, residuals: list[float]) -> Steps[Tree]:
        data = Dataset(self.data.columns, residuals, self.data.test_rows)
        tree = yield from growing(data, self.settings, self.rows, self.weights)
        tree = self.prune(tree) if self.prune else tree
        for leaf in tree.nodes:  # a row can end at a question that has no branch for it
            if not leaf.question or leaf.question.multiway:
                leaf.prediction = self.loss.leaf_value(leaf, residuals) if leaf.rows else 0.0
        return tree

    def added(self, sums: Sums, trees: list[Tree], data: Dataset) -> Sums:
        """The sums for the rows of any data, one round later."""
        rate = self.rate
        return [
            [before + rate * part for before, part in zip(own, tree.predictions(data))]
            for own, tree in zip(sums, trees)
        ]
