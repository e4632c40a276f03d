"""A grown tree, and what it can tell: predictions, accuracy and the columns that mattered."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.trees import core
from splitlab.trees.node import Node
from splitlab.trees.numbers import places_for, to_places

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from splitlab.trees.dataset import Dataset, Rows
    from splitlab.trees.questions import Question
    from splitlab.trees.settings import Settings
    from splitlab.trees.textbook.gain_ratio import Rating

    # For a node's path: every column in the order drawn, and how many of them it may ask about.
    Draw = Callable[[str], tuple[Sequence[int], int]]


class Tree:
    def __init__(
        self, data: Dataset, settings: Settings, root: Node, draw: Draw | None = None
    ) -> None:
        self.data, self.settings, self.root, self.draw = data, settings, root, draw
        self.nodes = root.walk()
        self.leaves = [node for node in self.nodes if not node.children]
        self.cuts = [node for node in self.nodes if node.children]
        self.depth = max([len(leaf.path) for leaf in self.leaves])
        self._range: tuple[float, float] | None = None
        self._places: int | None = None
        self._outline: list[Any] | None = None

    def with_root(self, root: Node) -> Tree:
        return self if root is self.root else type(self)(self.data, self.settings, root, self.draw)

    def with_data(self, data: Dataset) -> Tree:
        """For data that differs only in rows that the tree never saw."""
        return self if data is self.data else type(self)(data, self.settings, self.root, self.draw)

    def outline(self) -> list[Any]:
        """Equal for two trees that ask the same questions and count the same answers."""
        if self._outline is None:
            self._outline = [
                (node.question.column, node.question.pivot, node.question.gaps)
                if node.question
                else (node.n, node.counts, node.prediction, node.impurity)
                for node in self.nodes
            ]
        return self._outline

    def node(self, path: str) -> Node:
        """The node at this path, or the last one before the path leaves the tree."""
        node = self.root
        for letter in path:
            branch = node.question.letters.find(letter) if node.question else -1
            if branch < 0:
                break
            node = node.children[branch]
        return node

    def way_to(self, node: Node) -> list[tuple[Question, int]]:
        """The questions above a node, each with the branch that leads on to it."""
        way, above = [], self.root
        for letter in node.path:
            if above.question:
                way.append((above.question, above.question.letters.index(letter)))
                above = above.children[way[-1][1]]
        return way

    def route(self, values: Sequence[Any]) -> list[Node]:
        """The nodes that a row with these values passes, from the root to its leaf."""
        return [node for node, _ in core.descend(self.root, [[value] for value in values], [0])]

    def ends(self, values: Sequence[Any]) -> list[tuple[Node, float]]:
        """The nodes at which a row ends, with how much of it ends at each."""
        return [(self.route(values)[-1], 1.0)]

    def predict(self, values: Sequence[Any]) -> Any:
        return self.route(values)[-1].prediction

    def predictions(self, data: Dataset, rows: Rows | None = None) -> list[Any]:
        """By row of the data. If `rows` are given, the others get None."""
        return core.predict(self.root, data, data.rows() if rows is None else rows)

    def class_shares(self, data: Dataset, rows: Rows | None = None) -> list[Any]:
        """As `predictions`, but for each row the share of each class in its leaf."""
        return core.predict(self.root, data, data.rows() if rows is None else rows, Node.shares)

    def ratings(self, node: Node) -> list[Rating]:
        """Under `gain_ratio`, each column's at this node, the preferred one first."""
        return []

    def split_information(self, node: Node, question: Question) -> float | None:
        """Under `gain_ratio`, what a question's gain is divided by."""
        return None

    def gain_ratio(self, node: Node, question: Question, gain: float) -> float | None:
        information = self.split_information(node, question)
        return information and gain / information

    def correct(self) -> float:
        """How many of its own training rows the tree classifies correctly."""
        return sum([leaf.correct() for leaf in self.leaves if leaf.counts])

    def accuracy(self) -> float:
        return self.correct() / (self.root.n or 1)

    def remaining_impurity(self) -> float:
        """The leaves' weighted mean impurity. In a regression, the mean squared error."""
        return sum([leaf.n * leaf.impurity for leaf in self.leaves]) / (self.root.n or 1)

    def columns_asked(self) -> set[int]:
        return {node.question.column for node in self.cuts if node.question}

    def gains(self) -> list[float]:
        """What each column gains in all, with every gain weighted by its node's size."""
        gains = [0.0] * len(self.data.columns)
        for node in self.cuts:
            if node.question:
                gains[node.question.column] += node.n * node.gain
        return gains

    def importance(self) -> list[float]:
        return shares(self.gains())

    def gain_share(self, node: Node) -> float:
        """How large a node's gain is for this tree, from 0 to 1."""
        return min(node.gain / (self.root.impurity or 1), 1)

    def notes(self, node: Node) -> Sequence[str]:
        """Short lines for a node's card. This and the next three are for a tree that does not
        go by impurity, and so explains itself."""
        return ()

    def gain_sum(self, node: Node, parts: Sequence[Node]) -> str:
        return ""

    def leaf_story(self, node: Node) -> str:
        return ""

    def stop_reason(self, node: Node) -> str:
        return ""

    def question_text(self, question: Question) -> str:
        """Such as "x ≤ 15.55". With a branch for each word, just the column."""
        name = self.data.columns[question.column].name
        return name if question.multiway else name + " " + question.condition()

    def target_range(self) -> tuple[float, float]:
        """The lowest and highest target of a regression."""
        if self._range is None:
            self._range = self.data.target_range()
        return self._range

    def prediction_text(self, node: Node) -> str:
        if not self.data.regression:
            return str(node.prediction or "")
        return to_places(node.prediction or 0.0, self.places())

    def places(self) -> int:
        """The decimal places to which a regression prints all its predictions."""
        if self._places is None:
            low, high = self.target_range()
            self._places = places_for([leaf.prediction or 0.0 for leaf in self.leaves], high - low)
        return self._places


def shares(amounts: Sequence[float]) -> list[float]:
    whole = sum(amounts) or 1
    return [amount / whole for amount in amounts]
