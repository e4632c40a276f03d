"""A grown tree, and what it can tell: predictions, accuracy and the columns that mattered."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.trees.dataset import copy_of
from splitlab.trees.numbers import about

if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from splitlab.trees.criteria import Criterion
    from splitlab.trees.dataset import Dataset
    from splitlab.trees.growth import Settings
    from splitlab.trees.questions import Question
    from splitlab.trees.splits import Candidates


class Node:
    """Its path spells the answers that lead to it: "" is the root, and "yn" is yes, then no.

    A finished node never changes, so trees can share their nodes.
    """

    question: Question | None = None  # a leaf has none
    children: tuple[Node, ...] = ()  # (yes, no), also called left and right
    gain = 0.0
    stop = ""  # why a leaf is one: pure, depth, inseparable, min_samples_leaf, min_gain, ...
    candidates: list[Candidates] | None = None  # kept only for regrowth

    def __init__(self, data: Dataset, path: str, rows: list[int], criterion: Criterion) -> None:
        self.path, self.rows, self.criterion = path, rows, criterion
        self.n, self.counts, self.impurity = criterion.n, criterion.counts, criterion.impurity
        self.prediction: Any = None
        if data.regression:
            self.prediction = criterion.mean
        elif rows:  # the majority; in a tie, the class that sorts first
            self.prediction = data.classes[self.counts.index(max(self.counts))]

    def split(self, question: Question, left: Node, right: Node) -> Node:
        """This node, asking a question."""
        node: Node = copy_of(self)
        node.question, node.children, node.stop = question, (left, right), ""
        gain = self.impurity - (left.n * left.impurity + right.n * right.impurity) / self.n
        node.gain = gain if gain > self.criterion.tolerance else 0.0
        return node

    def as_leaf(self, stop: str) -> Node:
        """This node, with everything below it cut off."""
        node: Node = copy_of(self)
        node.question, node.children, node.gain, node.stop = None, (), 0.0, stop
        return node

    def purity(self) -> float:
        """The majority's share."""
        return max(self.counts) / self.n if self.counts and self.n else 1.0

    def walk(self) -> list[Node]:
        """This node and all below it, in the order in which they were grown."""
        nodes, waiting = [], [self]
        while waiting:
            node = waiting.pop()
            nodes.append(node)
            if node.children:
                waiting += (node.children[1], node.children[0])
        return nodes


class Tree:
    def __init__(self, data: Dataset, settings: Settings, root: Node) -> None:
        self.data, self.settings, self.root = data, settings, root
        self.nodes = root.walk()
        self.leaves = [node for node in self.nodes if not node.children]
        self.cuts = [node for node in self.nodes if node.children]
        self.depth = max([len(leaf.path) for leaf in self.leaves])
        self._range: tuple[float, float] | None = None
        self._outline: list[Any] | None = None

    def with_root(self, root: Node) -> Tree:
        return Tree(self.data, self.settings, root)

    def outline(self) -> list[Any]:
        """Equal for two trees that ask the same questions and count the same answers."""
        if self._outline is None:
            self._outline = [
                (node.question.column, node.question.pivot, node.question.gaps_answer)
                if node.question
                else (node.n, node.counts, node.prediction, node.impurity)
                for node in self.nodes
            ]
        return self._outline

    def node(self, path: str) -> Node:
        """The node at this path, or the leaf where the path leaves the tree."""
        node = self.root
        for answer in path:
            if node.children:
                node = node.children[answer == "n"]
        return node

    def route(self, values: Sequence[Any]) -> list[Node]:
        """The nodes that a row with these values passes, from the root to its leaf."""
        node = self.root
        nodes = [node]
        while node.question:
            left, right = node.children
            answer = node.question.answer(values[node.question.column])
            if answer is None:  # a gap where the training rows had none follows the crowd
                answer = left.n >= right.n
            node = left if answer else right
            nodes.append(node)
        return nodes

    def predict(self, values: Sequence[Any]) -> Any:
        return self.route(values)[-1].prediction

    def correct(self) -> int:
        """How many of its own training rows the tree classifies correctly."""
        return sum([max(leaf.counts) for leaf in self.leaves if leaf.counts])

    def accuracy(self, data: Dataset | None = None) -> float:
        """The share of correct predictions on these rows, or on the training rows."""
        if data is None:
            return self.correct() / (self.root.n or 1)
        hits = [self.predict(data.row(row)) == data.targets[row] for row in range(data.size)]
        return sum(hits) / (data.size or 1)

    def remaining_impurity(self) -> float:
        """The leaves' weighted mean impurity. In a regression, the mean squared error."""
        return sum([leaf.n * leaf.impurity for leaf in self.leaves]) / (self.root.n or 1)

    def importance(self) -> list[float]:
        """Each column's share of all the gain, with every gain weighted by its node's size."""
        gains = [0.0] * len(self.data.columns)
        for node in self.cuts:
            if node.question:
                gains[node.question.column] += node.n * node.gain
        return [gain / (sum(gains) or 1) for gain in gains]

    def target_range(self) -> tuple[float, float]:
        """The lowest and highest target of a regression."""
        if self._range is None:
            self._range = (min(self.data.targets), max(self.data.targets))
        return self._range

    def prediction_text(self, node: Node) -> str:
        if not self.data.regression:
            return str(node.prediction or "")
        low, high = self.target_range()
        return about(node.prediction, high - low or abs(high) / 1e3)
