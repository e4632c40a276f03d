"""A table as points in a plane: two of its columns, or its first two principal components."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from splitlab.tables import limits
from splitlab.tables.columns import looks_numeric
from splitlab.tables.loading import load_table
from splitlab.tables.problems import Note, TableError, listed, quote
from splitlab.tables.selection import Choice, Selection, columns_in_use
from splitlab.tables.table import Table
from splitlab.trees.dataset import Column
from splitlab.trees.numbers import percent
from splitlab.words import say, say_count


class Plane(NamedTuple):
    points: list[tuple[float, float, Any]]  # in a regression on x alone, (x, target, "")
    classes: list[str]
    target: str
    x_name: str
    y_name: str
    explained: list[float] | None  # the share of the variance along each component
    row_names: list[str | None] | None  # one for each point
    notes: list[Note]
    groups: list[str | None] | None = None  # one for each point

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
    choice: Choice,
    x: str | None = None,
    y: str | None = None,
    *,
    project: str | None = None,
    standardize: bool = True,
    learning: Sequence[int] = (),
) -> Plane:
    """Give `x` and `y`, or `project="pca"`. A regression may have `x` alone.

    The components are those of the points at the places `learning`; by default, of all.
    """
    choice = choice._replace(target=table.find(choice.target, "target"))
    count = sum(1 for cell in table.columns[choice.target] if cell)
    if count > limits.POINTS:
        message = say(
            "The table has {n} rows, but a playground holds at most {most} points.",
            n=f"{count:,}",
            most=f"{limits.POINTS:,}",
        )
        raise TableError(message)
    if project:
        return _projected(table, choice, standardize, learning)
    is_curve = choice.regression and (not y or table.find(y, "y") == choice.target)
    return _of_columns(table, choice, {"x": x or ""} if is_curve else {"x": x or "", "y": y or ""})


def _of_columns(table: Table, choice: Choice, axes: dict[str, str]) -> Plane:
    names: list[str] = []
    for option, given in axes.items():
        name = table.find(given, option)
        if name in [choice.target, *names]:
            message = say("{column} is chosen twice. Choose another column.", column=quote(name))
            raise TableError(message, option=option)
        names.append(name)
    chosen = load_table(table, choice._replace(features=names), bounds=limits.PLAYGROUND)
    by_name = {column.name: column for column in chosen.dataset.columns}
    columns = [_numeric(by_name[name], option) for option, name in zip(axes, names)]
    rows = _complete_rows(chosen, columns)
    if len(columns) == 1:
        columns.append(Column(chosen.target, chosen.dataset.targets))
    return _plotted(chosen, rows, [Column(c.name, [c.values[r] for r in rows]) for c in columns])


def _projected(table: Table, choice: Choice, standardize: bool, learning: Sequence[int]) -> Plane:
    from splitlab.tables.pca import first_two_components  # only this needs NumPy

    offered, _ = columns_in_use(table, choice, [])
    names = [name for name in offered if choice.features or looks_numeric(table, name)]
    too_few = say("Principal components need two or more rows, and two columns of numbers.")
    if len(names) < 2:
        raise TableError(too_few, option="project")
    chosen = load_table(table, choice._replace(features=names), bounds=limits.PLAYGROUND)
    columns = [
        _numeric(c, "features") for c in chosen.dataset.columns if c.numeric or choice.features
    ]
    if len(columns) < 2 or chosen.dataset.size < 2:
        raise TableError(too_few, option="project")
    used = [column.name for column in columns]
    others = len(table.columns) - len(choice.exclude) - bool(choice.groups) - 1
    if not choice.features and len(used) < others:
        chosen.notes.append(Note(say("The components are made from {names}.", names=listed(used))))
    rows = _complete_rows(chosen, columns, least=2)
    values = [[column.values[row] for row in rows] for column in columns]
    scores, explained = first_two_components(values, standardize, learning)
    axes = [Column(f"PC{at + 1}", [score[at] for score in scores]) for at in range(2)]
    return _plotted(chosen, rows, axes)._replace(explained=explained)


def _plotted(chosen: Selection, rows: list[int], axes: list[Column]) -> Plane:
    """`axes` have a value for each of these rows."""
    for axis in axes:
        if not all(abs(value) <= limits.PLOTTED for value in axis.values):
            message = say(
                "{column} has numbers past ±1e300, which no axis can hold. Rescale it.",
                column=quote(axis.name),
            )
            raise TableError(message)
    (x, y), data = axes, chosen.dataset
    labels = ["" if y.name == chosen.target and data.regression else data.targets[r] for r in rows]
    classes = [] if data.regression else sorted(set(labels))
    names = [chosen.row_names.values[row] for row in rows] if chosen.row_names else None
    points = list(zip(x.values, y.values, labels))
    groups = chosen.groups and [chosen.groups[row] for row in rows]
    return Plane(points, classes, chosen.target, x.name, y.name, None, names, chosen.notes, groups)


def _numeric(column: Column, option: str) -> Column:
    if not column.numeric:
        message = say("{column} holds words, but an axis needs numbers.", column=quote(column.name))
        raise TableError(message, option=option)
    return column


def _complete_rows(chosen: Selection, columns: list[Column], least: int = 1) -> list[int]:
    """Without the rows that a gap keeps off the plane."""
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
    return rows
