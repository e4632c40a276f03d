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
from splitlab.trees.growth import finish
from splitlab.trees.regression import Refitter, mean
from splitlab.trees.routing import predictions
from splitlab.trees.splits import Thresholds

if TYPE_CHECKING:
    from collections.abc import Generator, Sequence
    from typing import Any

    from splitlab.trees.dataset import Dataset
    from splitlab.trees.growth import Parent, Settings
    from splitlab.trees.questions import Question
    from splitlab.trees.splits import Candidates
    from splitlab.trees.tree import Node, Tree

MOST_TREES = 100


class Plan:
    """`columns` is how many a node may ask about: a number, "all", or "sqrt" of all."""

    def __init__(self, trees: int = 25, columns: int | str = "sqrt", seed: int = 0) -> None:
        if not (isinstance(trees, int) and 1 <= trees <= MOST_TREES):
            raise ValueError("a forest has from 1 to %d trees" % MOST_TREES)
        if not (columns in ("sqrt", "all") or (isinstance(columns, int) and columns >= 1)):
            raise ValueError('columns must be "sqrt", "all" or a whole number from 1')
        if not (isinstance(seed, int) and 0 <= seed < 2**30):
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


class Member:
    """One tree of a forest, and its ballots: what it predicts for each row of the data."""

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
        if not self.rows:
            return None
        if self.data.regression:
            return mean(votes)
        if 2 * votes.count(votes[0]) > len(votes):  # the usual case needs no count of the others
            return votes[0]
        counts = [votes.count(label) for label in self.data.classes]
        return self.data.classes[counts.index(max(counts))]

    def predict(self, values: Sequence[Any]) -> Any:
        return self.verdict(self.votes(values))

    def verdicts(self) -> list[Any]:
        """The prediction for each row of the data."""
        return [self.verdict(votes) for votes in zip(*[m.ballots for m in self.members])]


def plant(data: Dataset, settings: Settings, plan: Plan, rows: list[int] | None = None) -> Forest:
    """The forest for these rows, or for all of them."""
    return finish(planting(data, settings, plan, list(range(data.size)) if rows is None else rows))


def planting(
    data: Dataset, settings: Settings, plan: Plan, rows: list[int], ready: Sequence[Member] = ()
) -> Generator[Any, None, Forest]:
    """`plant` in steps. `ready` holds the first trees, if they have been grown before."""
    members = list(ready[: plan.trees])
    for number in range(len(members), plan.trees):
        lot = Lot(data, rows, plan, number)
        tree = yield from ForestGrower(data, settings, lot).tree(lot.sample)
        members.append(Member(lot, tree, predictions(tree, data)))
    return Forest(data, rows, members)


def replanting(before: Forest, data: Dataset, moved: int) -> Generator[Any, None, Forest]:
    """The very forest that `plant` gives for `data`, in which only one row has changed."""
    members = []
    for old in before.members:
        lot, tree = old.lot, old.tree
        if lot.draws[moved]:  # about one tree in three never saw the row
            tree = yield from ForestGrower(data, tree.settings, lot, tree, moved).tree(lot.sample)
        if tree.outline() == old.tree.outline():
            ballots = old.ballots[:]
            ballots[moved] = tree.predict(data.row(moved))
        else:
            ballots = predictions(tree, data)
        members.append(Member(lot, tree, ballots))
    return Forest(data, before.rows, members)


class ForestGrower(Refitter):
    """Grows as ever, except that each node searches only the columns that it drew."""

    def __init__(
        self,
        data: Dataset,
        settings: Settings,
        lot: Lot,
        before: Tree | None = None,
        moved: int = -1,
    ) -> None:
        super().__init__(data, settings, before, moved)
        self.lot = lot

    def candidates(self, node: Node, parent: Parent = None) -> list[Candidates]:
        twin, allowed = self.twin(node.path, node.rows), self.lot.allowed
        kept = twin.candidates if twin else None
        if kept and all(isinstance(old, Thresholds) and not old.has_gaps for old in kept):
            node.candidates = [self.after_move(old) for old in kept[:allowed]]
        else:
            drawn = sorted(self.lot.columns(node.path)[:allowed])
            node.candidates = [self.column(node, index, parent) for index in drawn]
        return node.candidates

    def column(self, node: Node, index: int, parent: Parent) -> Candidates:
        """A column that the parent drew too is in order already. Any other is sorted here."""
        for above in parent[1] if parent else []:
            if parent and above.column == index and isinstance(above, Thresholds):
                rows = parent[0].select(self.data, above.rows + above.gaps, node.path[-1] == "y")
                return Thresholds(self.data, index, rows, node.criterion, above.min_leaf)
        return super().column(node, index, None)

    def choose(self, node: Node, columns: list[Candidates]) -> Question | None:
        """While its columns have nothing to ask, a node draws another."""
        question = super().choose(node, columns)
        while not question and node.stop != "min_gain" and len(columns) < len(self.data.columns):
            columns.append(self.column(node, self.lot.columns(node.path)[len(columns)], None))
            question = super().choose(node, columns)
        return question
