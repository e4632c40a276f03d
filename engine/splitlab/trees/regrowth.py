"""Growing again after one row has moved. The result is the very tree that `grow` gives.

Two things can be kept from the tree before the move:
- a node with the same rows as before, none of which moved, has the same subtree;
- a node with the same rows, one of which moved, has the same gain at every cut that the row did
  not pass.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.trees.growth import Grower, finish
from splitlab.trees.splits import Thresholds

if TYPE_CHECKING:
    from collections.abc import Generator, Sequence

    from splitlab.trees.criteria import Criterion
    from splitlab.trees.dataset import Dataset
    from splitlab.trees.growth import Parent, Settings
    from splitlab.trees.splits import Candidates
    from splitlab.trees.tree import Node, Tree


def regrow(before: Tree, row: int, values: Sequence[float]) -> Tree:
    """The tree after `row` has moved to `values`."""
    data = before.data.with_row(row, values)
    return finish(Regrower(data, before.settings, before, row).tree(before.root.rows))


class Regrower(Grower):
    """With no tree from before, it grows afresh and keeps what the next move can use."""

    def __init__(
        self, data: Dataset, settings: Settings, before: Tree | None = None, moved: int = -1
    ) -> None:
        super().__init__(data, settings)
        self.before, self.moved = before, moved

    def twin(self, path: str, rows: list[int]) -> Node | None:
        """The node that stood here before the move, if it had the same rows."""
        old = self.before.node(path) if self.before else None
        return old if old and old.path == path and (old.rows is rows or old.rows == rows) else None

    def node(
        self, path: str, rows: list[int], parent: Parent
    ) -> Generator[Node | None, None, Node]:
        twin = self.twin(path, rows)
        if twin and self.moved not in rows:
            return twin
        return (yield from super().node(path, twin.rows if twin else rows, parent))

    def criterion(self, path: str, rows: list[int]) -> Criterion:
        twin = self.twin(path, rows)
        return twin.criterion if twin else super().criterion(path, rows)

    def candidates(self, node: Node, parent: Parent = None) -> list[Candidates]:
        twin = self.twin(node.path, node.rows)
        kept = twin.candidates if twin else None
        if kept and all(isinstance(old, Thresholds) and not old.has_gaps for old in kept):
            node.candidates = [self.after_move(old) for old in kept]
        else:
            node.candidates = super().candidates(node, parent)
        return node.candidates

    def after_move(self, old: Candidates) -> Candidates:
        """Put the moved row in its new place, and score only the cuts from there to the old."""
        values, rows = self.data.columns[old.column].values, old.rows[:]
        first = last = rows.index(self.moved)
        copies = rows.count(self.moved)  # a forest's sample can hold a row several times
        for removed in range(copies):
            last = rows.index(self.moved, first) + removed
            del rows[last - removed]
        place = place_of(values[self.moved], rows, values)
        rows[place:place] = [self.moved] * copies

        new = Thresholds(self.data, old.column, rows, old.criterion, old.min_leaf)
        if old.scored is not None:
            start = max(min(first, place) - 1, 0)
            stop = min(max(last + 1, place + copies), new.count())
            new.scored = old.scored[:start] + new.score(start, stop) + old.scored[stop:]
        return new


def place_of(value: float, rows: list[int], values: Sequence[float]) -> int:
    """Binary search: how many of the ordered rows lie at or below this value."""
    low, high = 0, len(rows)
    while low < high:
        middle = (low + high) // 2
        if values[rows[middle]] <= value:
            low = middle + 1
        else:
            high = middle
    return low
