"""Predicting a number. Each leaf predicts its mean, so over one column a tree is a staircase.

A sum of staircases is another staircase: that is what forests and boosting predict.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.trees.dataset import copy_of
from splitlab.trees.regrowth import Regrower
from splitlab.trees.runtime import ordered, total

if TYPE_CHECKING:
    from collections.abc import Sequence

    from splitlab.trees.dataset import Dataset
    from splitlab.trees.tree import Node, Tree

    # The thresholds from low to high, and the levels around them, of which there is one more.
    Staircase = tuple[list[float], list[float]]


def mean(values: Sequence[float]) -> float:
    """Summed as distances from the first, so that 1e9 ± 1 keeps its small digits."""
    first = values[0]
    return first + total([value - first for value in values]) / len(values)


def mean_square(values: Sequence[float]) -> float:
    """Of residuals, this is the mean squared error."""
    return total([value * value for value in values]) / (len(values) or 1)


def with_targets(data: Dataset, targets: list[float]) -> Dataset:
    """The same columns, with other numbers to predict."""
    changed: Dataset = copy_of(data)
    changed.targets = changed.outcomes = targets
    return changed


def staircase(tree: Tree) -> Staircase:
    """A tree of one numeric column. Its leaves come from low to high, as yes means lower."""
    # The cut between a leaf and the next is the last one at which the leaf answered yes.
    between = [tree.node(leaf.path.rstrip("n")[:-1]).question for leaf in tree.leaves[:-1]]
    thresholds = [question.pivot for question in between if question]
    return thresholds, [leaf.prediction or 0.0 for leaf in tree.leaves]


def summed(start: float, weight: float, staircases: Sequence[Staircase]) -> Staircase:
    """start + weight × the sum of the staircases."""
    places = [place for thresholds, _ in staircases for place in thresholds]
    rises = [
        after - before for _, levels in staircases for before, after in zip(levels, levels[1:])
    ]
    height = total([levels[0] for _, levels in staircases])
    result: Staircase = ([], [start + weight * height])
    for index in ordered(range(len(places)), places):
        height += rises[index]
        if not result[0] or result[0][-1] != places[index]:
            result[0].append(places[index])
            result[1].append(0.0)
        result[1][-1] = start + weight * height
    return result


class Refitter(Regrower):
    """Regrowth for a row whose target may have changed too, as it does in a regression."""

    def twin(self, path: str, rows: list[int]) -> Node | None:
        if self.data.regression and self.moved in rows:
            return None  # its mean has changed, and with it every gain
        return super().twin(path, rows)
