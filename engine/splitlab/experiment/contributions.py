"""What each column contributes to a model's prediction, which is a sum over its trees."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.heap import tend
from splitlab.trees.analysis.shapley import add_contributions, expected, ways

if TYPE_CHECKING:
    from collections.abc import Callable, Collection, Iterator, Sequence
    from typing import Any

    from splitlab.experiment.models.base import Model
    from splitlab.trees.analysis.shapley import Way
    from splitlab.trees.dataset import Rows
    from splitlab.trees.node import Node
    from splitlab.trees.runtime import Steps
    from splitlab.trees.tree import Tree

LEAVES_IN_A_STEP = 20


class Explanation:
    """Of the prediction for one row, in the model's `scale`. `outcome` is the place of a class.

    `columns` holds a list of that one value for each column. For many rows at once, `marked` gives
    an array that is 1 at some rows and 0 at the others, and every figure is then such an array.
    """

    def __init__(
        self,
        model: Model,
        outcome: int,
        columns: Sequence[Sequence[Any]],
        marked: Callable[[Rows], Any] = len,
    ) -> None:
        self.model, self.outcome, self.columns, self.marked = model, outcome, columns, marked
        self.start, self.trees = model.as_sum(outcome)

    def knowing(self, revealed: Collection[int]) -> Steps[Any]:
        """What the model expects once these columns are known: with none, the *base value*."""
        total = self.start
        for count, (value, way) in enumerate(self._ends()):
            total = total + expected(value, way, revealed)
            if count % LEAVES_IN_A_STEP == 0:
                tend()
                yield None
        return total

    def contributions(self) -> Steps[list[Any]]:
        """Each column's Shapley value. They lead from the base value to the prediction."""
        totals = [0.0 * self.marked([]) for _ in self.columns]
        for count, (value, way) in enumerate(self._ends()):
            add_contributions(totals, value, way)
            if count % LEAVES_IN_A_STEP == 0:
                tend()
                yield None
        return totals

    def _ends(self) -> Iterator[tuple[Any, Way]]:
        for tree, weight in self.trees:
            for node, way in ways(tree.root, self.columns, self.marked):
                value = self._said(tree, node)
                if value:
                    yield weight * value, way
            if self.model.votes and tree.settings.missing == "fractional":
                yield from self._torn_votes(tree, weight)

    def _said(self, tree: Tree, node: Node) -> float:
        if tree.data.regression:
            return node.prediction or 0.0
        if self.model.votes:
            return float(node.prediction == tree.data.classes[self.outcome])
        return node.shares()[self.outcome]

    def _torn_votes(self, tree: Tree, weight: float) -> Iterator[tuple[Any, Way]]:
        """A row with a gap can end in several leaves, yet the tree casts one whole vote. The
        difference arrives once all that the tree asks this row is known."""
        for row, values in enumerate(() if tree.data.regression else zip(*self.columns)):
            ends = tree.ends(values) if None in values else []
            if len(ends) > 1:
                vote = tree.predict(values) == tree.data.classes[self.outcome]
                mixed = sum([share * self._said(tree, node) for node, share in ends])
                asked = [question for node, _ in ends for question, _ in tree.way_to(node)]
                asked += [node.question for node, _ in ends if node.question]
                way = {question.column: (0.0, 1.0) for question in asked}
                yield weight * (vote - mixed) * self.marked([row]), way
