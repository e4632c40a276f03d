"""A table to learn from: columns of features, and a target for each row.

A row is just its number, so a set of rows is a list of numbers, in ascending order.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.trees.runtime import copy_of, total

if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    Rows = list[int]
    Weights = Any  # weights[row] is how much a row counts; with None, each counts once

MAX_TARGET = 1e150  # regression squares its targets, and floats end near 1e308


class Column:
    """One feature: finite numbers, or words that name categories. None is a gap."""

    index: Any = None  # what `fast/` has found out about the values, such as their order

    def __init__(self, name: str, values: list[Any]) -> None:
        self.name = name
        self.values = values
        self.has_gaps = None in values
        self.numeric = not isinstance(next((v for v in values if v is not None), 0.0), str)


class Dataset:
    """Targets that are words make a classification; targets that are numbers, a regression.

    The targets of `test_rows` are there to be scored against. They add no class and widen no range.
    """

    def __init__(
        self, columns: list[Column], targets: list[Any], test_rows: Sequence[int] = ()
    ) -> None:
        for column in columns:
            if len(column.values) != len(targets):
                raise ValueError("column %s needs one value for each target" % column.name)
        self.columns = columns
        self.targets = targets
        self.test_rows = test_rows
        self.size = len(targets)
        self.regression = bool(targets) and not isinstance(targets[0], str)
        if self.regression and max(max(targets), -min(targets)) > MAX_TARGET:
            raise ValueError("a regression target must lie within ±1e150; rescale the column")

        # Classes are numbered in sorted order, so that nothing depends on the order of the rows.
        self.classes: list[str] = [] if self.regression else sorted(set(targets))
        number = dict.fromkeys(self.classes, 0)
        known = sorted(set(self.known_targets())) if test_rows and not self.regression else []
        if len(known) > 1:  # with fewer there is nothing to learn, whatever the others are called
            self.classes = known
        number.update({name: index for index, name in enumerate(self.classes)})
        self.outcomes: list[Any] = targets if self.regression else [number[t] for t in targets]

    def known_targets(self) -> list[Any]:
        """Those of all but the test rows."""
        if not self.test_rows:
            return self.targets
        unknown = set(self.test_rows)
        return [target for row, target in enumerate(self.targets) if row not in unknown]

    def target_range(self) -> tuple[float, float]:
        """The lowest and highest known target of a regression."""
        known = self.known_targets() or [0.0]
        return min(known), max(known)

    def rows(self) -> Rows:
        return list(range(self.size))

    def row(self, row: int) -> list[Any]:
        return [column.values[row] for column in self.columns]

    def values(self) -> list[list[Any]]:
        return [column.values for column in self.columns]

    def with_columns(self, columns: list[Column]) -> Dataset:
        changed: Dataset = copy_of(self)
        changed.columns = columns
        return changed

    def counts(self, rows: Rows, weights: Weights = None) -> list[float]:
        """The weight of each class among these rows."""
        return class_counts(rows, self.outcomes, weights, len(self.classes))

    def moments(
        self, rows: Rows, weights: Weights = None
    ) -> tuple[float, tuple[float, float], float]:
        """The rows' weight, their mean target as (the lowest, the rest), and their variance.

        Heights above the lowest stay small where squares of 1e9 ± 1 would drown in rounding.
        """
        if not rows:
            return 0, (0.0, 0.0), 0.0
        targets = [self.targets[row] for row in rows]
        base = min(targets)
        heights = [target - base for target in targets]
        if weights is None:
            n: float = len(rows)
            rise = total(heights) / n
            return n, (base, rise), total([(h - rise) * (h - rise) for h in heights]) / n
        own = [weights[row] for row in rows]
        n = sum(own)
        rise = total([w * h for w, h in zip(own, heights)]) / n
        squares = [w * (h - rise) * (h - rise) for w, h in zip(own, heights)]
        return n, (base, rise), total(squares) / n


def class_counts(
    rows: Rows, outcomes: Sequence[int], weights: Weights, classes: int
) -> list[float]:
    if weights is None:
        labels = [outcomes[row] for row in rows]
        return [labels.count(label) for label in range(classes)]
    counts: list[float] = [0] * classes
    for row in rows:
        counts[outcomes[row]] += weights[row]
    return counts
