"""Judging a forest without a test set.

A bootstrap sample misses about 37% of the rows: they are *out of bag*. So every row is new to
some of the trees, and their vote on it is an honest test.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.trees.chance import Chance
from splitlab.trees.dataset import Column, copy_of
from splitlab.trees.regression import mean_square
from splitlab.trees.routing import predictions

if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import Any

    from splitlab.trees.dataset import Dataset
    from splitlab.trees.forest import Forest, Member

SHUFFLES = 5  # of each column; one alone is a matter of luck


def error(data: Dataset, rows: list[int], predicted: list[Any]) -> float | None:
    """The share of these rows that are wrong; in a regression, their mean squared error.

    Rows without a prediction do not count. None if that leaves none.
    """
    targets, rows = data.targets, [row for row in rows if predicted[row] is not None]
    if not rows:
        return None
    if data.regression:
        return mean_square([targets[row] - predicted[row] for row in rows])
    return len([row for row in rows if targets[row] != predicted[row]]) / len(rows)


class Jury:
    """For each row, the votes of the trees that never saw it."""

    def __init__(self, forest: Forest) -> None:
        self.forest = forest
        self.votes: list[list[Any]] = [[] for _ in range(forest.data.size)]

    def hear(self, member: Member, ballots: list[Any]) -> None:
        votes = self.votes
        for row in member.lot.left_out:
            votes[row].append(ballots[row])

    def error(self) -> float | None:
        forest = self.forest
        verdicts = [forest.verdict(votes) if votes else None for votes in self.votes]
        return error(forest.data, forest.rows, verdicts)


def out_of_bag_error(forest: Forest) -> float | None:
    jury = Jury(forest)
    for member in forest.members:
        jury.hear(member, member.ballots)
    return jury.error()


def errors_by_size(forest: Forest) -> Generator[None, None, list[float | None]]:
    """The out-of-bag error of the first tree, of the first two, and so on."""
    jury, errors = Jury(forest), []
    for member in forest.members:
        jury.hear(member, member.ballots)
        errors.append(jury.error())
        yield None
    return errors


def permutation_importance(forest: Forest, seed: int = 0) -> Generator[None, None, list[float]]:
    """How much the out-of-bag error rises when a column's values are shuffled among the rows.

    The trees stay as they are. If the error does not rise, they were not relying on that column.
    """
    honest, rises = out_of_bag_error(forest) or 0.0, []
    for column in range(len(forest.data.columns)):
        rise = 0.0
        for repeat in range(SHUFFLES):
            data = shuffled(forest.data, column, forest.rows, Chance(seed, column, repeat, 1))
            jury = Jury(forest)
            for member in forest.members:
                yield None
                jury.hear(member, predictions(member.tree, data, member.lot.left_out))
            rise += (jury.error() or 0.0) - honest
        rises.append(rise / SHUFFLES)
    return rises


def shuffled(data: Dataset, index: int, rows: list[int], chance: Chance) -> Dataset:
    """A copy in which these rows have swapped their values in one column."""
    old = data.columns[index]
    values = old.values[:]
    for row, place in zip(rows, chance.order(len(rows))):
        values[row] = old.values[rows[place]]
    result: Dataset = copy_of(data)
    result.columns = data.columns[:index] + [Column(old.name, values)] + data.columns[index + 1 :]
    return result
