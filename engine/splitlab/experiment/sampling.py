"""Dealing rows into sets, so that each set has about the same mix of classes as the whole."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.experiment.partition import FOLD_LETTERS
from splitlab.trees.random_state import RandomState
from splitlab.trees.runtime import ordered

if TYPE_CHECKING:
    from splitlab.trees.dataset import Dataset, Rows


def strata(table: Dataset) -> list[str]:
    """Each row's class. A regression's rows are all of one kind."""
    return [""] * table.size if table.regression else table.targets


def fair_order(labels: list[str], seed: int) -> list[int]:
    """The rows shuffled so that each class is spread evenly from the first to the last."""
    members: dict[str, list[int]] = {label: [] for label in set(labels)}
    for row in RandomState(seed).order(len(labels)):
        members[labels[row]].append(row)
    places = [0.0] * len(labels)
    for rows in members.values():
        for rank, row in enumerate(rows):
            places[row] = (rank + 0.5) / len(rows)
    return ordered(range(len(labels)), places)


def share_of(size: int, share: float, most: int) -> int:
    return max(min(int(share * size + 0.500001), most), 0)


def held_out(
    labels: list[str], test_share: float, validation_share: float, seed: int
) -> tuple[list[int], list[int]]:
    """The test rows and the validation rows. At least one row is left to learn from.

    They come from opposite ends of one order, so a larger share only adds to its own set.
    """
    order, spare = fair_order(labels, seed), len(labels) - 1
    tests = share_of(len(order), test_share, spare)
    validations = share_of(len(order), validation_share, spare - tests)
    return order[:tests], order[len(order) - validations :]


def folds(labels: list[str], count: int, seed: int) -> list[int]:
    """Each row's fold, from 0. Folds differ by one row at most, in all and in every class."""
    shuffled = RandomState(seed, count).order(len(labels))
    by_class = [row for label in sorted(set(labels)) for row in shuffled if labels[row] == label]
    dealt = [0] * len(labels)
    for turn, row in enumerate(by_class):
        dealt[row] = turn % count
    return dealt


def deal_folds(table: Dataset, rows: Rows, count: int, seed: int, letters: list[str]) -> None:
    """Writes the letter of each of these rows' folds."""
    labels = strata(table)
    for row, fold in zip(rows, folds([labels[row] for row in rows], count, seed)):
        letters[row] = FOLD_LETTERS[fold]
