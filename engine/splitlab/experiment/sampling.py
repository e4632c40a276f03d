"""Dealing rows into sets, so that each set has about the same mix of classes as the whole.

Where `names` give each row's group, whole groups are dealt.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.experiment.groups import groups_among
from splitlab.experiment.partition import FOLD_LETTERS
from splitlab.trees.random_state import RandomState
from splitlab.trees.runtime import ordered

if TYPE_CHECKING:
    from splitlab.experiment.groups import Names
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


def fair_sample(table: Dataset, rows: Rows, most: int) -> Rows:
    """These rows; or if they are too many, always the same few with the same mix of classes."""
    if len(rows) <= most:
        return rows
    labels = strata(table)
    chosen = set(fair_order([labels[row] for row in rows], 0)[:most])
    return [row for at, row in enumerate(rows) if at in chosen]


def fair_groups(labels: list[str], rows: Rows, names: Names | None, seed: int) -> list[Rows]:
    """These rows' groups in a fair order. Without names, each row is one."""
    groups = groups_among(rows, names) if names else [[row] for row in rows]
    return [groups[at] for at in fair_order(_commonest(labels, groups), seed)]


def _commonest(labels: list[str], groups: list[Rows]) -> list[str]:
    """Each group's class."""
    lists = ([labels[row] for row in group] for group in groups)
    return [own[0] if len(own) == 1 else max(sorted(set(own)), key=own.count) for own in lists]


def leading(groups: list[Rows], count: int) -> int:
    """How many of the first groups come nearest to this many rows: at least one, but never all."""
    taken = 0
    for group in groups[:-1]:
        if count <= 0 or (taken and 2 * count < len(group)):
            break
        taken, count = taken + 1, count - len(group)
    return taken


def rows_in(groups: list[Rows]) -> Rows:
    return [row for group in groups for row in group]


def share_of(size: int, share: float, most: int) -> int:
    return max(min(int(share * size + 0.500001), most), 0)


def held_out(
    labels: list[str],
    test_share: float,
    validation_share: float,
    seed: int,
    names: Names | None = None,
) -> tuple[list[int], list[int]]:
    """The test rows and the validation rows. At least one row is left to learn from.

    They come from opposite ends of one order, so a larger share only adds to its own set.
    """
    size = len(labels)
    tests = share_of(size, test_share, size - 1)
    validations = share_of(size, validation_share, size - 1 - tests)
    if not names:
        order = fair_order(labels, seed)
        return order[:tests], order[size - validations :]
    groups = fair_groups(labels, list(range(size)), names, seed)
    tested = leading(groups, tests)
    others = list(reversed(groups[tested:]))
    return rows_in(groups[:tested]), rows_in(others[: leading(others, validations)])


def folds(labels: list[str], count: int, seed: int) -> list[int]:
    """Each row's fold, from 0. Folds differ by one row at most, in all and in every class."""
    shuffled = RandomState(seed, count).order(len(labels))
    by_class = [row for label in sorted(set(labels)) for row in shuffled if labels[row] == label]
    dealt = [0] * len(labels)
    for turn, row in enumerate(by_class):
        dealt[row] = turn % count
    return dealt


def group_folds(labels: list[str], names: Names, count: int, seed: int) -> list[int]:
    """Class by class, each group joins the smallest fold. So folds differ by one group's rows at
    most. Groups that fill half a fold go first, for the others to even out."""
    groups = groups_among(list(range(len(labels))), names)
    groups = [groups[at] for at in RandomState(seed, count).order(len(groups))]
    turns = [
        (-len(group) if 2 * count * len(group) > len(labels) else 0, label)
        for group, label in zip(groups, _commonest(labels, groups))
    ]
    dealt, sizes = [0] * len(labels), [0] * count
    for at in ordered(range(len(groups)), turns):
        smallest = sizes.index(min(sizes))
        sizes[smallest] += len(groups[at])
        for row in groups[at]:
            dealt[row] = smallest
    return dealt


def deal_folds(
    table: Dataset, rows: Rows, count: int, seed: int, letters: list[str], names: Names | None
) -> None:
    """Writes the letter of each of these rows' folds."""
    labels = strata(table)
    labels = [labels[row] for row in rows]
    if names:
        dealt = group_folds(labels, [names[row] for row in rows], count, seed)
    else:
        dealt = folds(labels, count, seed)
    for row, fold in zip(rows, dealt):
        letters[row] = FOLD_LETTERS[fold]
