"""A table to learn from: columns of features, and a target for each row.

A row is just its number, so a set of rows is a list of numbers.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

LARGEST_TARGET = 1e150  # regression squares its targets, and floats end near 1e308


class Column:
    """One feature: finite numbers, or words that name categories. None is a gap."""

    def __init__(self, name: str, values: list[Any]) -> None:
        self.name = name
        self.values = values
        self.has_gaps = None in values
        self.numeric = not isinstance(next((v for v in values if v is not None), 0.0), str)


class Dataset:
    """Targets that are words make a classification; targets that are numbers, a regression."""

    def __init__(self, columns: list[Column], targets: list[Any]) -> None:
        for column in columns:
            if len(column.values) != len(targets):
                raise ValueError("column %s needs one value for each target" % column.name)
        self.columns = columns
        self.targets = targets
        self.size = len(targets)
        self.regression = bool(targets) and not isinstance(targets[0], str)
        if self.regression and max(max(targets), -min(targets)) > LARGEST_TARGET:
            raise ValueError("a regression target must lie within ±1e150; rescale the column")

        # Classes are numbered in sorted order, so that nothing depends on the order of the rows.
        self.classes: list[str] = [] if self.regression else sorted(set(targets))
        number = {name: index for index, name in enumerate(self.classes)}
        self.outcomes: list[Any] = targets if self.regression else [number[t] for t in targets]

    def row(self, row: int) -> list[Any]:
        return [column.values[row] for column in self.columns]

    def outcomes_of(self, rows: Sequence[int]) -> list[Any]:
        """Class numbers, or the targets themselves in a regression."""
        outcomes = self.outcomes
        return [outcomes[row] for row in rows]

    def with_row(self, row: int, values: Sequence[Any]) -> Dataset:
        """A copy in which one row has moved. Gaps must stay gaps, and values stay values."""
        changed: Dataset = copy_of(self)
        changed.columns = [copy_of(column) for column in self.columns]
        for column, value in zip(changed.columns, values):
            column.values = column.values[:]
            column.values[row] = value
        return changed


def copy_of(original: Any) -> Any:
    """A shallow copy. MicroPython's `copy` module cannot copy instances."""
    duplicate = object.__new__(type(original))
    for name, value in original.__dict__.items():
        setattr(duplicate, name, value)
    return duplicate
