"""A table into a data set: a target, its features, and what the user should know about them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from splitlab.tables import limits
from splitlab.tables.columns import is_declared_categorical, values_of, words_of
from splitlab.tables.numerals import numeral
from splitlab.tables.problems import Fix, Note, TableError, listed, quote
from splitlab.tables.reading import Table
from splitlab.tables.sheet import Field, Sheet, past_limits
from splitlab.trees.dataset import LARGEST_TARGET, Column, Dataset
from splitlab.trees.numbers import exact
from splitlab.words import say, say_count

MANY_CLASSES = 10
ROWS_TO_TELL_AN_ID = 8
ROWS_TO_TELL_A_COPY = 30
_ID_NAME = re.compile(r"(?i:(^|[\W_])(id|index|row|no|nr)\W*$)|[a-z]I[dD]$|编号|序号|学号|^#$")
_DATE = re.compile(r"\d{1,4}([-/.])\d{1,2}\1\d{1,4}([ T].*)?")


class Selection(NamedTuple):
    dataset: Dataset
    target: str
    notes: list[Note]


def select(
    table: Table,
    target: str,
    features: Sequence[str] | None = None,
    regression: bool = False,
    most_classes: int = limits.CLASSES,
) -> Selection:
    """Without `features`, every other column is one. Columns keep the order of the file."""
    target = table.find(target, "target")
    names = _feature_names(table, target, features)
    notes = list(table.notes)
    table = _with_targets(table, target, notes)
    targets = _amounts(table, target, notes) if regression else _labels(table, target, notes)
    if not regression:
        _check_classes(target, set(targets), most_classes, notes)
    columns = [Column(name, values_of(table, name, notes)) for name in names]
    for column in columns:
        notes += _doubts(column)
        if not regression and _repeats(column.values, targets):
            message = say("{column} only repeats the target.", column=quote(column.name))
            notes.append(Note(message))
    return Selection(Dataset(columns, targets), target, notes)


def explorer_sheet(
    table: Table, target: str, features: Sequence[str] | None, regression: bool
) -> tuple[Sheet, list[Note]]:
    """A selection within the explorer's limits."""
    rows = len(table.lines)
    if too_large := past_limits(rows, len(features) + 1 if features else len(table.columns)):
        raise TableError(too_large)
    data, target, notes = select(table, target, features, regression, limits.PAGE_CLASSES)
    fields = [Field(column.name, column.values) for column in data.columns]
    return Sheet([*fields, Field(target, data.targets)]), notes


def is_row_id(column: Column) -> bool:
    values = column.values
    if len(values) < ROWS_TO_TELL_AN_ID or column.has_gaps or len(set(values)) < len(values):
        return False
    if not column.numeric:
        return True
    counts_up = max(values) - min(values) == len(values) - 1
    return (counts_up or bool(_ID_NAME.search(column.name))) and all(v % 1 == 0 for v in values)


def row_ids(table: Table) -> list[str]:
    """The columns that look like row ids. Never raises for a column's cells."""
    names = []
    for name, cells in table.columns.items():
        first = numeral(cells[0] or "")
        if (first and (first.point or 0) % 1) or len(set(cells)) < len(cells):
            continue  # most columns need not be read
        with suppress(TableError):
            if is_row_id(Column(name, values_of(table, name, []))):
                names.append(name)
    return names


def copies_of(table: Table, target: str) -> list[str]:
    """The columns that only repeat the classes in `target`."""
    rows = [row for row, cell in enumerate(table.columns[target]) if cell is not None]
    targets = [table.columns[target][row] for row in rows]
    others = [(name, cells) for name, cells in table.columns.items() if name != target]
    return [name for name, cells in others if _repeats((cells[row] for row in rows), targets)]


def _keep_rows(table: Table, rows: list[int]) -> Table:
    columns = {name: [cells[row] for row in rows] for name, cells in table.columns.items()}
    return table._replace(columns=columns, lines=[table.lines[row] for row in rows])


def _feature_names(table: Table, target: str, features: Sequence[str] | None) -> list[str]:
    chosen = {table.find(name, "features") for name in features or ()}
    if target in chosen:
        message = say("{column} is the target, so it cannot be a feature.", column=quote(target))
        raise TableError(message, option="features")
    names = [name for name in table.columns if (name in chosen if chosen else name != target)]
    if not names:
        raise TableError(say("The table needs a column besides the target."))
    return names


def _with_targets(table: Table, target: str, notes: list[Note]) -> Table:
    cells = table.columns[target]
    lines = [line for line, cell in zip(table.lines, cells) if cell is None]
    if not lines:
        return table
    if len(lines) == len(cells):
        raise TableError(say("{column} has only gaps.", column=quote(target)), option="target")
    message = say_count(
        "{n} row has no {column}, and is left out (line {lines}).",
        "{n} rows have no {column}, and are left out (lines {lines}).",
        len(lines),
        column=quote(target),
        lines=listed(lines),
    )
    notes.append(Note(message))
    return _keep_rows(table, [row for row, cell in enumerate(cells) if cell is not None])


def _amounts(table: Table, target: str, notes: list[Note]) -> list[Any]:
    values = values_of(table, target, notes)
    if isinstance(values[0], str):
        message = say("A regression needs numbers, but {column} holds words.", column=quote(target))
        fix = Fix(say("Predict classes instead"), "criterion", "entropy")
        raise TableError(message, fix, option="target")
    if max(map(abs, values)) > LARGEST_TARGET:
        message = say("{column} has numbers past ±1e150. Rescale it.", column=quote(target))
        raise TableError(message, option="target")
    return values


def _labels(table: Table, target: str, notes: list[Note]) -> list[Any]:
    """1 and 1.0 are one class, but a code such as 007 keeps its spelling."""
    cells = {cell for cell in table.columns[target] if cell}
    if is_declared_categorical(table, target) or not all(map(_is_bare_number, cells)):
        return words_of(table, target)
    values = values_of(table, target, notes)
    spelling = {value: exact(value) for value in set(values)}
    return [spelling[value] for value in values]


def _is_bare_number(cell: str) -> bool:
    found = numeral(cell)
    return found is not None and not found.unit and not re.match(r"0\d|\d{16}", cell)


def _check_classes(target: str, classes: set[str], most: int, notes: list[Note]) -> None:
    numerals = [numeral(label) for label in sorted(classes)[: limits.CLASSES]]
    numeric = 2 * sum(1 for found in numerals if found) > len(numerals)
    fractions = any(found and (found.point or 0) % 1 for found in numerals)
    fixes = (Fix(say("Predict it as a number"), "criterion", "squared_error"),) if numeric else ()
    if len(classes) > most:
        message = say(
            "{column} has {n} different values, but the limit is {most} classes.",
            column=quote(target),
            n=len(classes),
            most=most,
        )
        raise TableError(message, *fixes, option="target")
    if numeric and (len(classes) > MANY_CLASSES or (fractions and len(classes) > 2)):
        message = say(
            "{column} looks like a regression, but each of its {n} numbers is taken as a class.",
            column=quote(target),
            n=len(classes),
        )
        notes.append(Note(message, fixes))


def _repeats(values: Iterable[Any], targets: list[Any]) -> bool:
    """Whether a column has one value for each class, as `alive` has beside `survived`."""
    value_of: dict[Any, Any] = {}
    same = all(value_of.setdefault(t, value) == value for t, value in zip(targets, values))
    enough = len(targets) >= ROWS_TO_TELL_A_COPY
    return same and enough and 1 < len(value_of) == len(set(value_of.values()))


def _doubts(column: Column) -> list[Note]:
    name = quote(column.name)
    first = next((value for value in column.values if value is not None), None)
    if first is None:
        return [Note(say("{column} has only gaps.", column=name))]
    if not column.numeric and _DATE.fullmatch(first):
        return [Note(say("{column} holds dates, which are read as categories.", column=name))]
    if is_row_id(column):
        message = say(
            "{column} looks like a row id. A question about it says nothing of new rows.",
            column=name,
        )
        return [Note(message)]
    return []
