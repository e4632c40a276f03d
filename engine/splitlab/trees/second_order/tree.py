"""A tree whose nodes know their sums G and H, and that explains itself by them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.trees.node import Node
from splitlab.trees.numbers import short
from splitlab.trees.questions import NO, YES, Category
from splitlab.trees.tree import Tree
from splitlab.words import say

if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any


class SecondOrderNode(Node):
    slope = 0.0  # G
    curvature = 0.0  # H
    similarity = 0.0
    forgone = 0.0  # the gain of its cut, if γ has pruned that

    def details(self) -> dict[str, float]:
        return {"G": self.slope, "H": self.curvature}

    def gaps(self) -> int:
        """Where training saw no gap, XGBoost takes one for a low number, or for another word."""
        if self.question and self.question.gaps is None:
            return YES if self.question.numeric else NO
        return super().gaps()

    def branch_shares(self) -> list[float]:
        """XGBoost goes by H, which it calls the cover."""
        if self.curvature <= 0:
            return super().branch_shares()
        children: Any = self.children
        return [child.curvature / self.curvature for child in children]


class IsGap(Category):
    """Sets the gaps in a column of words against all its words, of which none is empty."""

    def __init__(self, column: int) -> None:
        super().__init__(column, "", YES)

    def pivot_text(self) -> str:
        return say("(gap)")


class SecondOrderTree(Tree):
    settings: Any

    def outline(self) -> list[Any]:
        sums = [(node.details(), node.gain) for node in self.nodes]
        return super().outline() + sums

    def gains(self) -> list[float]:
        """These gains are sums over the rows already. XGBoost calls the result `total_gain`."""
        gains = [0.0] * len(self.data.columns)
        for node in self.cuts:
            if node.question:
                gains[node.question.column] += node.gain
        return gains

    def gain_share(self, node: Node) -> float:
        return node.gain / max([cut.gain for cut in self.cuts])

    def notes(self, node: Any) -> Sequence[str]:
        sums = "G = %s, H = %s" % (_number(node.slope), _number(node.curvature))
        return [sums, say("gain {gain}", gain=_number(node.gain))] if node.question else [sums]

    def gain_sum(self, node: Node, parts: Sequence[Node]) -> str:
        sides = " + ".join([self._similarity(part) for part in parts])
        return "%s − %s" % (sides, self._similarity(node))

    def leaf_story(self, node: Any) -> str:
        if node.curvature < self.settings.least_curvature():
            return say("Its H is below the least H, so it adds nothing.")
        value = "%s / %s" % (_number(-node.slope), self._divisor(node))
        return say("That is −G / (H + λ) = {value}.", value=value)

    def stop_reason(self, node: Any) -> str:
        settings = self.settings
        if node.stop == "gamma":
            words = {"gain": _number(node.forgone), "gamma": short(settings.gamma)}
            return say("Its cut was pruned: it gained {gain}, less than γ = {gamma}.", **words)
        if node.stop == "min_samples_leaf" and settings.min_samples_leaf == 1:
            least = short(settings.min_child_weight)
            return say("It stopped: no cut leaves an H of {least} on both sides.", least=least)
        if node.stop == "min_samples_leaf":
            return say("It stopped: every cut leaves too few rows or too little H on one side.")
        return ""

    def _similarity(self, node: Any) -> str:
        return "%s²/%s" % (_number(abs(node.slope)), self._divisor(node))

    def _divisor(self, node: Any) -> str:
        return "(%s + %s)" % (_number(node.curvature), short(self.settings.reg_lambda))


def _number(value: float) -> str:
    return short(value, 4)
