"""The rounds: grow a tree on g and h, prune it from the bottom up, and give each leaf its value."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.trees.boosting import Boosted
from splitlab.trees.fast.splitter import NEARLY
from splitlab.trees.growth import growing
from splitlab.trees.second_order.objective import LEAST_CURVATURE, leaf_value
from splitlab.trees.second_order.splitter import Derivatives, SecondOrderSplitter
from splitlab.trees.settings import Settings

if TYPE_CHECKING:
    from typing import Any

    from splitlab.trees.node import Node
    from splitlab.trees.runtime import Steps
    from splitlab.trees.tree import Tree


class SecondOrderSettings(Settings):
    splitter = SecondOrderSplitter

    def __init__(
        self,
        criterion: str = "squared_error",
        max_depth: int = 5,
        min_samples_leaf: float = 1,
        min_gain: float = 0.0,
        reg_lambda: float = 1.0,
        gamma: float = 0.0,
        min_child_weight: float = 1.0,
    ) -> None:
        super().__init__(criterion, max_depth, min_samples_leaf, min_gain)
        self.reg_lambda = reg_lambda
        self.gamma = gamma
        self.min_child_weight = min_child_weight

    def least_curvature(self) -> float:
        return self.min_child_weight * NEARLY if self.min_child_weight else -1.0


class SecondOrderBoosted(Boosted):
    """For a number, or for two classes."""

    settings: Any

    def fitting(self, residuals: list[float]) -> Steps[Tree]:
        settings = self.settings
        tree = yield from growing(self._derivatives(residuals), settings, self.rows, self.weights)
        tree = tree.with_root(pruned(tree.root, settings.gamma))
        tree = self.prune(tree) if self.prune else tree
        leaves: list[Any] = tree.leaves
        for leaf in leaves:
            value = leaf_value(leaf.slope, leaf.curvature, settings.reg_lambda)
            leaf.prediction = value if leaf.curvature >= settings.least_curvature() else 0.0
        return tree

    def _derivatives(self, residuals: list[float]) -> Derivatives:
        data = Derivatives(self.data.columns, residuals, self.data.test_rows)
        weights = [self.weights[row] for row in data.rows()] if self.weights else [1] * data.size
        bends = [max(bend, LEAST_CURVATURE) for bend in self.loss.curvatures(residuals)]
        data.slopes = [-residual * weight for residual, weight in zip(residuals, weights)]
        data.curvatures = [bend * weight for bend, weight in zip(bends, weights)]
        data.learned_gaps = [
            column.has_gaps and any(column.values[row] is None for row in self.rows)
            for column in data.columns
        ]
        return data


def pruned(node: Node, gamma: float) -> Node:
    """A cut that gains less than γ goes, unless a cut below it stays."""
    node = node.with_children([pruned(child, gamma) for child in node.children])
    if not node.children or any(child.children for child in node.children):
        return node
    if node.gain >= gamma - node.tolerance:
        return node
    leaf: Any = node.as_leaf("gamma")
    leaf.forgone = node.gain
    return leaf  # type: ignore[no-any-return]
