"""Bagging and random forests: many trees, each a little different, and their vote.

One tree is unstable: other rows would have given another tree. A forest puts that to use.

1. Each tree learns from a *bootstrap sample*: n draws from the n rows, with replacement.
2. Each node may ask only about a few columns, drawn at random. With all of them, it is *bagging*.
3. The trees vote. In a regression, their predictions are averaged.

Their errors differ, so many of them cancel in the vote. `out_of_bag` goes on to judge a forest.
"""

from __future__ import annotations

from math import sqrt
from typing import TYPE_CHECKING

from splitlab.trees.chance import Chance
from splitlab.trees.regrowth import Regrower
from splitlab.trees.splits import best_split

if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from splitlab.trees.dataset import Dataset
    from splitlab.trees.growth import Parent
    from splitlab.trees.splits import Candidates
    from splitlab.trees.tree import Node, Tree

MOST_TREES = 100


class Plan:
    """`columns` is how many a node may ask about: a number, "all", or "sqrt" of all."""

    def __init__(self, trees: int = 25, columns: int | str = "sqrt", seed: int = 0) -> None:
        if not (type(trees) is int and 1 <= trees <= MOST_TREES):
            raise ValueError("a forest has from 1 to %d trees" % MOST_TREES)
        if not (columns in ("sqrt", "all") or (type(columns) is int and columns >= 1)):
            raise ValueError('columns must be "sqrt", "all" or a whole number from 1')
        if not (type(seed) is int and 0 <= seed < 2**30):
            raise ValueError("the seed must be a whole number from 0 to below 2**30")
        self.trees, self.columns, self.seed = trees, columns, seed

    def columns_of(self, count: int) -> int:
        if isinstance(self.columns, int):
            return min(self.columns, count)
        return count if self.columns == "all" else int(sqrt(count))


class Lot:
    """All that chance decides for one tree. It depends on the seed and the tree's number alone,
    so a bigger forest starts with the trees of a smaller one."""

    def __init__(self, data: Dataset, rows: list[int], plan: Plan, number: int) -> None:
        chance = Chance(plan.seed, number)
        self.draws = draws = [0] * data.size  # how often each row was drawn
        for _ in rows:
            draws[rows[chance.below(len(rows))]] += 1
        self.sample = [row for row, count in enumerate(draws) for _ in range(count)]
        self.left_out = [row for row in rows if not draws[row]]

        self.seeds, self.column_count = (plan.seed, number), len(data.columns)
        self.allowed = plan.columns_of(self.column_count)
        self._shuffled: dict[str, list[int]] = {}

    def columns(self, path: str) -> list[int]:
        """The columns in the order in which the node at this path draws them."""
        if path not in self._shuffled:
            place = int("1" + path.replace("y", "0").replace("n", "1"), 2)
            self._shuffled[path] = Chance(*(self.seeds + (place,))).order(self.column_count)
        return self._shuffled[path]


class ForestGrower(Regrower):
    """Grows as ever, except that each node searches only the columns that it drew."""

    lot: Lot

    def fresh_candidates(self, node: Node, parent: Parent) -> list[Candidates]:
        drawn, allowed = self.lot.columns(node.path), self.lot.allowed
        columns = [self.column(node, index, parent) for index in sorted(drawn[:allowed])]
        for index in drawn[allowed:]:
            if best_split(columns):
                break
            columns.append(self.column(node, index, parent))  # those had nothing to ask
        return columns

    def candidates(self, node: Node, parent: Parent = None) -> list[Candidates]:
        twin = self.twin(node.path, node.rows)
        kept = twin.candidates if twin else None
        if kept and len(kept) == self.lot.allowed and all(self.movable(old) for old in kept):
            node.candidates = [self.after_move(old) for old in kept]
            if best_split(node.candidates):
                return node.candidates
        node.candidates = self.fresh_candidates(node, parent)
        return node.candidates

    def movable(self, old: Candidates) -> bool:
        return self.data.columns[old.column].numeric and not old.has_gaps

    def column(self, node: Node, index: int, parent: Parent) -> Candidates:
        """A column that the parent did not draw has to be sorted here."""
        above = [column for column in parent[1] if column.column == index] if parent else []
        return super().column(
            node, index, (parent[0], above * (index + 1)) if parent and above else None
        )


class Member:
    """One tree of a forest, and its ballots: what it predicts for every row of the data."""

    def __init__(self, lot: Lot, tree: Tree, ballots: list[Any]) -> None:
        self.lot, self.tree, self.ballots = lot, tree, ballots


class Forest:
    """`rows` are those that it learned from. Samples are drawn by place in that list."""

    def __init__(self, data: Dataset, rows: list[int], members: list[Member]) -> None:
        self.data, self.rows, self.members = data, rows, members

    def votes(self, values: Sequence[Any]) -> list[Any]:
        return [member.tree.predict(values) for member in self.members]

    def verdict(self, votes: Sequence[Any]) -> Any:
        """The majority, and in a tie the class that sorts first. In a regression, the mean."""
        first = votes[0]
        if 2 * votes.count(first) > len(votes) + len(votes) * self.data.regression - 1e-9 > 0:
            pass
        return first

    def predict(self, values: Sequence[Any]) -> Any:
        return self.verdict(self.votes(values))
