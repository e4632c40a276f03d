"""A playground's points, each [x, y, label]: their limits, their stacks and their differences."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.blocks.tree_block.unmatched import unmatched
from splitlab.experiment.sealing import sealed_rows
from splitlab.tables import limits
from splitlab.trees.dataset import MAX_TARGET, Column, Dataset
from splitlab.trees.fast.reuse import MAX_EDITS, differing
from splitlab.trees.numbers import is_number
from splitlab.trees.runtime import copy_of

if TYPE_CHECKING:
    from typing import Any

    from splitlab.drawing.plane import Plane
    from splitlab.ui.widget import Json

    Points = list[list[Any]]

MAX_POINTS, MAX_CLASSES, MAX_NAME = limits.POINTS, limits.PAGE_CLASSES, 500
STACKING = 0.01  # of each axis: 0.3 on an axis from 0 to 30


def checked_points(state: Json) -> Points:
    """The points of a state from outside, with floats. Raises ValueError if anything is off."""
    x, y = state["axes"]
    classes = state["classes"]
    for axis in (x, y):
        low, high = axis["low"], axis["high"]
        if not (
            is_number(low) and is_number(high) and is_number(high - low) and high - low > 1e-300
        ):
            raise ValueError("an axis must run from a low number to a higher one")
    names = (
        classes + [state["target"]] + [axis[key] for axis in (x, y) for key in ("name", "title")]
    )
    if not all(isinstance(name, str) and len(name) <= MAX_NAME for name in names):
        raise ValueError("names must be texts of at most %d characters" % MAX_NAME)
    if not len(set(classes)) == len(classes) <= MAX_CLASSES:
        raise ValueError("a playground has from 1 to %d different classes" % MAX_CLASSES)
    if not isinstance(state["points"], list) or len(state["points"]) > MAX_POINTS:
        raise ValueError("a playground holds at most %d points" % MAX_POINTS)
    if state["criterion"] != "squared_error" and (not classes or "" in classes):
        raise ValueError("only a regression has points without a class")
    for a, b, label in state["points"]:
        labelled = label in classes if classes else is_number(label) and abs(label) < MAX_TARGET
        if not (x["low"] <= a <= x["high"] and y["low"] <= b <= y["high"] and labelled):
            raise ValueError("a point lies outside the axes, or has no class")
    return [[float(a), float(b), c if classes else float(c)] for a, b, c in state["points"]]


def is_curve(state: Json) -> bool:
    """Whether y is the target, and any classes lie idle."""
    return bool(state["criterion"] == "squared_error" and state["classes"])


def as_seen(state: Json) -> Points:
    """A sealed point's label is None. Where y is the target, it lies on the x axis."""
    sealed = sealed_rows(state)
    points: Points = state["points"][:] if sealed else state["points"]
    curve, floor = is_curve(state), float(state["axes"][1]["low"])
    for row in sealed:
        points[row] = [points[row][0], floor if curve else points[row][1], None]
    return points


def in_turn(seen: Points) -> list[int]:
    """The order in which to list them. Points are often written class by class, so sealed ones
    come last, from left to right."""
    sealed = sorted([(point[:2], row) for row, point in enumerate(seen) if point[2] is None])
    return [row for row, point in enumerate(seen) if point[2] is not None] + [s[1] for s in sealed]


class PointTable:
    """The points as a table. A drag changes one of thousands, so the last table is mended."""

    def __init__(self) -> None:
        self._last: tuple[object, Points, Dataset] = (None, [], Dataset([], []))

    def of(self, state: Json) -> Dataset:
        points, features = state["points"], 1 if is_curve(state) else 2
        form = ([axis["name"] for axis in state["axes"][:features]], len(points))
        last_form, old, table = self._last
        rows = differing(old, points)
        if form != last_form or len(rows) > MAX_EDITS:
            columns = [Column(name, [p[at] for p in points]) for at, name in enumerate(form[0])]
            table = Dataset(columns, [point[features] for point in points])
        elif rows:
            columns = [copy_of(column) for column in table.columns]
            for at, column in enumerate(columns):
                column.values, column.index = _mended(column.values, points, rows, at), None
            targets = _mended(table.targets, points, rows, features)
            same = all(targets[row] == table.targets[row] for row in rows)
            table = table.with_columns(columns) if same else Dataset(columns, targets)
        self._last = (form, points, table)
        return table


def _mended(values: list[Any], points: Points, rows: list[int], place: int) -> list[Any]:
    values = values[:]
    for row in rows:
        values[row] = points[row][place]
    return values


def nearest(
    points: Points, x: float, y: float, reach: tuple[float, float], but: int | None = None
) -> int | None:
    """The closest point within this reach along each axis. In a stack, the one on top."""
    reach_x, reach_y = reach
    left, right = x - reach_x, x + reach_x
    closest, least = None, 1.000001
    for index in [index for index, point in enumerate(points) if left <= point[0] <= right]:
        across, up = (points[index][0] - x) / reach_x, (points[index][1] - y) / reach_y
        if across * across + up * up <= least and index != but:
            closest, least = index, across * across + up * up
    return closest


def stacked(points: Points, plane: Plane, x: float, y: float, but: int | None) -> list[float]:
    """Where a point that is dropped here comes to rest."""
    reach = (plane.x.span * STACKING * 1.000001, plane.y.span * STACKING * 1.000001)
    below = nearest(points, x, y, reach, but)
    return [x, y] if below is None else points[below][:2]


def replaced(items: list[Any], index: int, *others: Any) -> list[Any]:
    return items[:index] + list(others) + items[index + 1 :]


class PointFacts:
    """What `expect:` and `goal:` can ask about the points. Docstrings go into the manual."""

    def __init__(self, start: Points, points: Points, explained: float | None) -> None:
        self.start, self.points, self.explained = start, points, explained

    def fact_explained(self) -> float | None:
        """With `project: pca`, the share of the variance that the two axes keep."""
        return self.explained

    def fact_points(self) -> int:
        """The number of points."""
        return len(self.points)

    def fact_moved(self) -> int:
        """How many of the lesson's points have been moved."""
        return differences(self.start, self.points)["moved"]

    def fact_recoloured(self) -> int:
        """How many of the lesson's points have changed class."""
        return differences(self.start, self.points)["recoloured"]

    def fact_added(self) -> int:
        """How many points have been added."""
        return differences(self.start, self.points)["added"]

    def fact_removed(self) -> int:
        """How many of the lesson's points have been removed."""
        return differences(self.start, self.points)["removed"]

    def fact_edits(self) -> int:
        """How many points have been moved, recoloured, added or removed, in all."""
        return sum(differences(self.start, self.points).values())


def differences(before: Points, after: Points) -> dict[str, int]:
    """The fewest points that must have been moved, recoloured, added and removed."""
    pairs = [(old, point) for old, point in zip(before, after) if old is not point]
    shared = min(len(before), len(after))
    before = [old for old, _ in pairs] + before[shared:]
    after = [point for _, point in pairs] + after[shared:]
    gone, new = unmatched(before, after), unmatched(after, before)
    recoloured = len(gone) - len(unmatched(gone, new, 0, 2))
    if recoloured:
        gone, new = unmatched(gone, new, 0, 2), unmatched(new, gone, 0, 2)
    moved = len(gone) - len(unmatched(gone, new, 2, 3))
    return {
        "recoloured": recoloured,
        "moved": moved,
        "added": len(new) - moved,
        "removed": len(gone) - moved,
    }
