"""Greedy growth: ask the best question, then do the same on each side of it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.trees.criteria import CRITERIA
from splitlab.trees.runtime import ordered
from splitlab.trees.splits import Categories, Thresholds, best_split
from splitlab.trees.tree import Node, Tree

if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import Any, TypeVar

    from splitlab.trees.criteria import Criterion
    from splitlab.trees.dataset import Dataset
    from splitlab.trees.questions import Question
    from splitlab.trees.splits import Candidates

    Result = TypeVar("Result")
    Parent = tuple[Question, list[Candidates]] | None

MAX_DEPTH = 30  # growth is recursive, and MicroPython's stack is small


class Settings:
    def __init__(
        self,
        criterion: str = "entropy",
        max_depth: int = 5,
        min_samples_leaf: int = 1,
        min_gain: float = 0.0,
    ) -> None:
        if criterion not in CRITERIA:
            raise ValueError("the criterion must be one of " + ", ".join(sorted(CRITERIA)))
        if not 0 <= max_depth <= MAX_DEPTH:
            raise ValueError("max_depth must be from 0 to %d" % MAX_DEPTH)
        if not (min_samples_leaf >= 1 and min_gain >= 0):
            raise ValueError("min_samples_leaf must be at least 1, and min_gain at least 0")
        self.criterion, self.max_depth = criterion, max_depth
        self.min_samples_leaf, self.min_gain = min_samples_leaf, min_gain

    def as_json(self) -> dict[str, Any]:
        return dict(self.__dict__)

    def but(self, **changes: Any) -> Settings:
        values = self.as_json()
        values.update(changes)
        return Settings(**values)


def grow(data: Dataset, settings: Settings | None = None, rows: list[int] | None = None) -> Tree:
    """The tree for these rows (ascending, repeats allowed), or for all of them."""
    return finish(Grower(data, settings or Settings()).tree(rows))


class Grower:
    """Grows in steps: it yields each finished leaf, so that a caller can draw a frame or show
    progress in between. `finish` runs all the steps at once."""

    def __init__(self, data: Dataset, settings: Settings) -> None:
        if data.size and data.regression != (settings.criterion == "squared_error"):
            raise ValueError("numeric targets go with squared_error, and classes with the others")
        self.data, self.settings = data, settings

    def tree(self, rows: list[int] | None = None) -> Generator[Node | None, None, Tree]:
        rows = list(range(self.data.size)) if rows is None else rows
        root = yield from self.node("", rows, None)
        return Tree(self.data, self.settings, root)

    def node(
        self, path: str, rows: list[int], parent: Parent
    ) -> Generator[Node | None, None, Node]:
        node = Node(self.data, path, rows, self.criterion(path, rows))
        if node.criterion.pure:
            node.stop = "pure"
        elif len(path) >= self.settings.max_depth:
            node.stop = "depth"
        else:
            columns = self.candidates(node, parent)
            question = self.choose(node, columns)
            if question:
                yield None
                yes, no = [question.select(self.data, rows, answer) for answer in (True, False)]
                left = yield from self.node(path + "y", yes, (question, columns))
                right = yield from self.node(path + "n", no, (question, columns))
                return node.split(question, left, right)
        yield node
        return node

    def criterion(self, path: str, rows: list[int]) -> Criterion:
        outcomes = self.data.outcomes_of(rows)
        return CRITERIA[self.settings.criterion](outcomes, len(self.data.classes))

    def candidates(self, node: Node, parent: Parent = None) -> list[Candidates]:
        return [self.column(node, index, parent) for index in range(len(self.data.columns))]

    def column(self, node: Node, index: int, parent: Parent) -> Candidates:
        """The questions that one column offers. Only the root sorts; a child keeps the order."""
        data, min_leaf = self.data, self.settings.min_samples_leaf
        if not data.columns[index].numeric:
            return Categories(data, index, node.rows, node.criterion, min_leaf)
        if parent:
            question, above = parent[0], parent[1][index]
            rows = question.select(data, above.rows + above.gaps, node.path[-1] == "y")
        else:
            values = data.columns[index].values
            rows = ordered([row for row in node.rows if values[row] is not None], values)
            rows += [row for row in node.rows if values[row] is None]
        return Thresholds(data, index, rows, node.criterion, min_leaf)

    def choose(self, node: Node, columns: list[Candidates]) -> Question | None:
        """The best question. Where there is none worth asking, the node is told why."""
        best = best_split(columns)
        if best is None:
            node.stop = "min_samples_leaf" if self.separable(node) else "inseparable"
        elif best[1] < self.settings.min_gain - node.criterion.tolerance and self.settings.min_gain:
            node.stop = "min_gain"
        else:
            return best[0]  # even at zero gain: the next question may gain, as in XOR
        return None

    def separable(self, node: Node) -> bool:
        """Whether some question would split the node if leaves could be as small as one row."""
        if self.settings.min_samples_leaf == 1:
            return False
        unlimited = Grower(self.data, self.settings.but(min_samples_leaf=1))
        return best_split(unlimited.candidates(node)) is not None


def finish(steps: Generator[Any, None, Result]) -> Result:
    """Run a generator to its end, and hand over what it returns."""
    try:
        while True:
            next(steps)
    except StopIteration as end:
        result: Result = end.value
        return result
