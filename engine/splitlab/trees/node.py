"""One node of a tree: some rows, what they predict, and perhaps a question that divides them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.trees.runtime import copy_of

if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from splitlab.trees.dataset import Rows, Weights
    from splitlab.trees.questions import Question

ROUNDING = 1e-12  # gains closer than this are a tie
# In place of a gain, where a question would leave a branch too small, or would divide nothing.
TOO_FEW, NO_CUT = -1.0, -2.0
WAITING = "waiting"


class Node:
    """Its path has a letter for each branch that leads to it, so the root's is "".

    A finished node never changes, so trees can share their nodes.
    """

    question: Question | None = None  # a leaf has none
    children: Sequence[Node] = ()  # one for each of the question's branches
    gain = 0.0
    stop = WAITING  # why a leaf is one: pure, depth, inseparable, min_gain, pruned, ...
    tolerance = ROUNDING
    mean = (0.0, 0.0)  # in a regression, as two terms: 1e9 + 0.1 keeps all its digits that way
    candidates: Any = None  # the splitter's scores, where a refit or an explanation keeps them

    def __init__(
        self,
        path: str,
        rows: Rows,
        weights: Weights,
        n: float,
        counts: list[float],
        impurity: float,
        prediction: Any,
    ) -> None:
        self.path, self.rows, self.weights = path, rows, weights
        self.n, self.counts = n, counts  # sums of weights; a regression has no counts
        self.impurity, self.prediction = impurity, prediction

    def ask(self, question: Question, children: Sequence[Node], gain: float) -> None:
        self.question, self.children, self.gain, self.stop = question, children, gain, ""

    def as_leaf(self, stop: str) -> Node:
        """A copy, with everything below it cut off."""
        node: Node = copy_of(self)
        node.question, node.children, node.gain, node.stop = None, (), 0.0, stop
        return node

    def with_children(self, children: Sequence[Node]) -> Node:
        """This node over other subtrees of the same rows."""
        if all(new is old for new, old in zip(children, self.children)):
            return self
        node: Node = copy_of(self)
        node.children = children
        return node

    def gaps(self) -> int:
        """The branch for a gap. Where training saw none, it follows the crowd."""
        if self.question and self.question.gaps is not None:
            return self.question.gaps
        return largest([child.n for child in self.children])

    def details(self) -> dict[str, float]:
        """Further numbers by name, where its kind of tree has some."""
        return {}

    def branch_shares(self) -> list[float]:
        """The part of a row that each branch gets while its answer is not known."""
        return [child.n / self.n for child in self.children]

    def correct(self) -> float:
        """How many of its rows are of the class that it predicts."""
        return max(self.counts)

    def purity(self) -> float:
        """Their share."""
        return self.correct() / self.n if self.counts and self.n else 1.0

    def shares(self) -> list[float]:
        """Each class's part of the node."""
        return [count / (self.n or 1) for count in self.counts]

    def walk(self) -> list[Node]:
        """This node and all below it, in the order in which they were grown."""
        nodes, waiting = [], [self]
        while waiting:
            node = waiting.pop()
            nodes.append(node)
            if node.children:
                waiting += reversed(node.children)
        return nodes


def largest(weights: list[float]) -> int:
    """The place of the largest. Weights that differ only by rounding tie, and the first wins."""
    top = max(weights)
    if isinstance(top, int):
        return weights.index(top)
    return [weight >= top - top * ROUNDING for weight in weights].index(True)
