"""Scores every question by the sums G and H of its two sides. A tally is [rows, G, H]."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.trees.dataset import Dataset
from splitlab.trees.fast.candidates import Candidates, Categories, Thresholds
from splitlab.trees.fast.splitter import Splitter
from splitlab.trees.fast.sweeps import Scorer
from splitlab.trees.node import NO_CUT, ROUNDING, TOO_FEW
from splitlab.trees.questions import NO, YES, Threshold
from splitlab.trees.runtime import total
from splitlab.trees.second_order.objective import LEAST_GAIN, similarity
from splitlab.trees.second_order.tree import IsGap, SecondOrderNode, SecondOrderTree

if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from splitlab.trees.dataset import Rows, Weights
    from splitlab.trees.fast.sweeps import Cells, Tally
    from splitlab.trees.node import Node
    from splitlab.trees.questions import Question
    from splitlab.trees.tree import Tree


class Derivatives(Dataset):
    """Its targets are the residuals. By row it also has g and h, each times the row's weight."""

    slopes: list[float]
    curvatures: list[float]
    learned_gaps: list[bool]  # by column: whether a training row has a gap there


class SecondOrderScorer(Scorer):
    width = 3

    def __init__(self, data: Derivatives, settings: Any) -> None:
        self.data = data
        self.reg_lambda: float = settings.reg_lambda
        self.least_curvature: float = settings.least_curvature()

    def tally(self, node: Node, rows: Rows, cells: Cells) -> Tally:
        slopes, curvatures, weights = self.data.slopes, self.data.curvatures, cells[2]
        return [
            sum([weights[row] for row in rows]) if weights else len(rows),
            total([slopes[row] for row in rows]),
            total([curvatures[row] for row in rows]),
        ]

    def size(self, tally: Tally) -> float:
        return tally[0]  # type: ignore[no-any-return]

    def gain(self, node: Node, yes: Tally) -> float:
        return self.gain_at(node, yes[1], yes[2])

    def gain_at(self, node: Any, slope: float, curvature: float) -> float:
        """Of a yes side with these sums. Under λ a cut can lose, which counts as no gain."""
        rest, reg_lambda = node.curvature - curvature, self.reg_lambda
        if curvature < self.least_curvature or rest < self.least_curvature:
            return TOO_FEW
        gain: float = (
            similarity(slope, curvature, reg_lambda)
            + similarity(node.slope - slope, rest, reg_lambda)
            - node.similarity
        )
        return gain if gain > 0 else 0.0

    def sweep(self, node: Node, yes: Tally, rows: Rows, cells: Cells) -> list[float]:
        values, slopes, curvatures = cells[0], self.data.slopes, self.data.curvatures
        slope, curvature = yes[1], yes[2]
        gain_at, last, gains = self.gain_at, values[rows[0]], []
        for row in rows:
            value = values[row]
            gains.append(NO_CUT if value == last else gain_at(node, slope, curvature))
            last = value
            slope += slopes[row]
            curvature += curvatures[row]
        return gains


class WithGapCut(Candidates):
    """A column's usual questions and, where the node has gaps, one more: gaps against values."""

    def __init__(self, usual: Candidates, learned_gaps: bool) -> None:
        self.node, self.column, self.rules = usual.node, usual.column, usual.rules
        self.usual, self.gaps, self.learned_gaps = usual, usual.gaps, learned_gaps
        self.gaps_here = bool(self.gaps and self.gaps[0])

    def gains(self) -> list[float]:
        if self.scored is None:
            own = [self.gain(self.gaps)] if self.gaps and self.gaps_here else []
            self.scored = self.usual.gains() + own
        return self.scored

    def mirrored(self) -> bool:
        return self.usual.mirrored()

    def question(self, index: int) -> Question:
        usual = self.usual
        if index == len(usual.gains()):
            return _above_all(usual) if isinstance(usual, Thresholds) else IsGap(self.column)
        question = usual.question(index)
        if not self.gaps_here:
            # XGBoost then sends a gap with the low values, unless other nodes have seen one.
            low, high = (NO, YES) if isinstance(usual, Categories) else (YES, NO)
            question.gaps = high if self.learned_gaps else low
        return question


def _above_all(column: Thresholds) -> Question:
    """The threshold that XGBoost puts beyond the node's highest value."""
    highest = column.cells[0][column.order[-1]]
    return Threshold(column.column, min(highest + abs(highest), max(highest, 1e307)), NO)


class SecondOrderSplitter(Splitter):
    data: Derivatives

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.scorer = SecondOrderScorer(self.data, self.settings)
        self.rules = (self.scorer, self.rules[1])

    def node(self, path: str, rows: Rows, weights: Weights) -> Node:
        n, mean, variance = self.data.moments(rows, weights)
        node = SecondOrderNode(path, rows, weights, n, [], variance, sum(mean) if rows else None)
        _, slope, node.curvature = self.scorer.tally(node, rows, (None, None, None))
        squares = n * (variance + sum(mean) ** 2)
        # What is left of residuals that cancel is only rounding.
        node.slope = slope if slope * slope > 1e-22 * n * squares else 0.0
        node.similarity = similarity(node.slope, node.curvature, self.scorer.reg_lambda)
        node.mean, node.tolerance = mean, ROUNDING * (squares + node.similarity)
        return node

    def candidates(self, node: Node) -> list[Candidates]:
        """Unlike other trees, this one never makes a cut that gains nothing."""
        self.min_gain = max(self.settings.min_gain, LEAST_GAIN + 2 * node.tolerance)
        return self.scores(node)

    def tallied(self, node: Node, index: int) -> Candidates:
        usual = super().tallied(node, index)
        return WithGapCut(usual, self.data.learned_gaps[index]) if usual.gaps else usual

    def gain(self, node: Any, question: Question, children: Sequence[Any]) -> float:
        gain: float = sum([child.similarity for child in children]) - node.similarity
        return gain if abs(gain) > node.tolerance else 0.0

    def tree(self, root: Node) -> Tree:
        return SecondOrderTree(self.data, self.settings, root)
