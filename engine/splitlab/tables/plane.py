"""A table as points in a plane: two of its columns, or its first two principal components."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from splitlab.tables import limits
from splitlab.tables.columns import looks_numeric
from splitlab.tables.problems import Note, TableError, listed, quote
from splitlab.tables.reading import Table
from splitlab.tables.selection import Selection, is_row_id, select
from splitlab.trees.dataset import Column
from splitlab.trees.numbers import percent
from splitlab.words import say, say_count


class Plane(NamedTuple):
    points: list[tuple[float, float, str]]  # in a regression, (x, target, "")
    classes: list[str]
    target: str
    x_name: str
    y_name: str
    explained: list[float] | None  # the share of the variance along each component
    notes: list[Note]

    @property
    def x_title(self) -> str:
        return self._title(self.x_name, 0)

    @property
    def y_title(self) -> str:
        return self._title(self.y_name, 1)

    def _title(self, name: str, axis: int) -> str:
        return f"{name} ({percent(self.explained[axis])})" if self.explained else name


def plane(
    table: Table,
    target: str,
    x: str | None = None,
    y: str | None = None,
    *,
    project: str | None = None,
    features: Sequence[str] | None = None,
    standardize: bool = True,
    regression: bool = False,
) -> Plane:
    """Give `x` and `y`, or `project="pca"`, or for a regression `x` alone."""
    target = table.find(target, "target")
    count = sum(1 for cell in table.columns[target] if cell is not None)
    if count > limits.POINTS:
        message = say(
            "The table has {n} rows, but a playground holds at most {most} points.",
            n=f"{count:,}",
            most=f"{limits.POINTS:,}",
        )
        raise TableError(message)
    if project:
        return _projected(table, target, features, standardize)
    axes = {"x": x or ""} if regression else {"x": x or "", "y": y or ""}
    return _of_columns(table, target, axes, regression)


def _of_columns(table: Table, target: str, axes: dict[str, str], regression: bool) -> Plane:
    names: list[str] = []
    for option, given in axes.items():
        name = table.find(given, option)
        if name in [target, *names]:
            message = say("{column} is chosen twice. Choose another column.", column=quote(name))
            raise TableError(message, option=option)
        names.append(name)
    chosen = select(table, target, names, regression, limits.PAGE_CLASSES)
    by_name = {column.name: column for column in chosen.dataset.columns}
    columns = [_numeric(by_name[name], option) for option, name in zip(axes, names)]
    values, targets = _complete_rows(chosen, columns)
    if regression:
        points = [(x, y, "") for x, y in zip(values[0], targets)]
        return Plane(points, [], target, names[0], target, None, chosen.notes)
    points = list(zip(values[0], values[1], targets))
    return Plane(points, sorted(set(targets)), target, names[0], names[1], None, chosen.notes)


def _projected(
    table: Table, target: str, features: Sequence[str] | None, standardize: bool
) -> Plane:
    from splitlab.tables.pca import first_two_components  # only this needs NumPy

    names = features or [n for n in table.columns if n != target and looks_numeric(table, n)]
    chosen = select(table, target, names, most_classes=limits.PAGE_CLASSES)
    if features:
        columns = [_numeric(column, "features") for column in chosen.dataset.columns]
    else:
        columns = [c for c in chosen.dataset.columns if c.numeric and not is_row_id(c)]
    if len(columns) < 2 or chosen.dataset.size < 2:
        message = say("Principal components need two or more rows, and two columns of numbers.")
        raise TableError(message, option="project")
    used = [column.name for column in columns]
    if not features and len(used) < len(table.columns) - 1:
        chosen.notes.append(Note(say("The components are made from {names}.", names=listed(used))))
    values, targets = _complete_rows(chosen, columns, least=2)
    scores, explained = first_two_components(values, standardize)
    points = [(x, y, label) for (x, y), label in zip(scores, targets)]
    return Plane(points, sorted(set(targets)), target, "PC1", "PC2", explained, chosen.notes)


def _numeric(column: Column, option: str) -> Column:
    if not column.numeric:
        message = say("{column} holds words, but an axis needs numbers.", column=quote(column.name))
        raise TableError(message, option=option)
    return column


def _complete_rows(
    chosen: Selection, columns: list[Column], least: int = 1
) -> tuple[list[list[float]], list[Any]]:
    """The columns and the targets, without the rows that a gap keeps off the plane."""
    data = chosen.dataset
    gappy = [column for column in columns if column.has_gaps]
    rows = [row for row in range(data.size) if all(c.values[row] is not None for c in gappy)]
    names = listed([column.name for column in gappy])
    if len(rows) < least:
        raise TableError(say("The gaps in {names} leave too few rows to draw.", names=names))
    if gappy:
        message = say_count(
            "{n} row has a gap in {names}, so it has no place in the plot.",
            "{n} rows have a gap in {names}, so they have no place in the plot.",
            data.size - len(rows),
            names=names,
        )
        chosen.notes.append(Note(message))
    values = [[column.values[row] for row in rows] for column in columns]
    return values, [data.targets[row] for row in rows]
