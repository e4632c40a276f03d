"""A table into a data set: a target, its features, and what the user should know about them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from splitlab.tables import limits
from splitlab.tables.columns import unit_of, values_of, words_of
from splitlab.tables.gaps import gap_notes, gaps_in, keep_fix
from splitlab.tables.numerals import numeral
from splitlab.tables.problems import Fix, Note, TableError, listed, quote
from splitlab.tables.sheet import Field, Sheet, past_limits
from splitlab.tables.table import Table
from splitlab.trees.dataset import MAX_TARGET, Column, Dataset
from splitlab.words import say, say_count

MANY_CLASSES = 10
ROWS_TO_TELL_A_NAME = 8
ROWS_TO_TELL_A_COPY = 30
_ID_NAME = re.compile(
    r"(?i:^id(entifier)?([\W_]|$)|[\W_](id|uuid)$|^(uu|row|user|student|patient|customer|passenger)id$"
    r"|^(row|serial|s[lr]?|case|record|student|patient|sample|roll)[\W_]*(no|nr|num|number)\.?$"
    r"|^row[\W_]?names?$)|[a-z\u4e00-\u9fff]I[dD]$|(编号|序号|学号|編號|序號|學號)$"
)
_COUNTER_NAME = re.compile(r"(?i)(idx|index|row|obs|no|nr|#|№|unnamed: 0)\.?")  # of whole numbers
_DATE = re.compile(r"\d{1,4}([-/.])\d{1,2}\1\d{1,4}([ T].*)?")


class Choice(NamedTuple):
    """What to learn from a table. Without `features`, every other column is one."""

    target: str
    features: Sequence[str] = ()
    exclude: Sequence[str] = ()
    row_names: str | None = None  # by default, a column of row ids; "" for none
    regression: bool = False
    groups: str | None = None  # a column that is never asked about either


class Selection(NamedTuple):
    dataset: Dataset
    target: str
    row_names: Field | None  # text as typed
    notes: list[Note]
    features: list[str]  # in the order in which they were listed
    units: dict[str, str]  # such as "kg", of the columns that have one
    groups: list[str | None] | None = None  # each row's

    def sheet(self) -> Sheet:
        fields = [Field(column.name, column.values) for column in self.dataset.columns]
        return Sheet([*fields, Field(self.target, self.dataset.targets)], self.row_names)


def select(table: Table, choice: Choice, bounds: limits.Bounds = limits.COMMAND) -> Selection:
    """Columns keep the order of the file."""
    target, notes = table.find(choice.target, "target"), list(table.notes)
    names, naming = columns_in_use(table, choice, notes)
    if bounds is limits.EXPLORER and (too_large := past_limits(len(table.lines), len(names) + 1)):
        raise TableError(too_large)
    table = _with_targets(table, target, choice.regression, notes)
    if not choice.regression:  # before any question about how two of the labels are spelt
        classes = words_of(table, target, ask=False)
        _check_classes(target, set(classes), bounds.classes, notes)
    targets = _amounts(table, target, notes) if choice.regression else words_of(table, target)
    columns = [Column(name, values_of(table, name, notes)) for name in names]
    notes += gap_notes(table, names, {column.name for column in columns if column.numeric})
    for column in columns:
        notes += _doubts(column)
        if not choice.regression and _repeats(column.values, targets):
            message = say("{column} only repeats the target.", column=quote(column.name))
            notes.append(Note(message, (Fix(say("Leave it out"), "exclude", column.name),)))
    row_names = Field(naming, table.as_typed(naming)) if naming else None
    listed_names = [table.find(name, "features") for name in table.parted(choice.features)]
    features = [name for name in dict.fromkeys(listed_names or names) if name in names]
    units = {c.name: unit for c in columns if c.numeric and (unit := unit_of(table, c.name))}
    groups = _groups(table, table.find(choice.groups, "groups"), notes) if choice.groups else None
    return Selection(Dataset(columns, targets), target, row_names, notes, features, units, groups)


def _groups(table: Table, name: str, notes: list[Note]) -> list[str | None]:
    groups = words_of(table, name)
    if None in groups:
        message = say_count(
            "{n} row has no {column}, and is a group by itself.",
            "{n} rows have no {column}, and each is a group by itself.",
            groups.count(None),
            column=quote(name),
        )
        notes.append(Note(message))
    return groups


def columns_in_use(table: Table, choice: Choice, notes: list[Note]) -> tuple[list[str], str | None]:
    """The features, and the column that names the rows."""
    target = table.find(choice.target, "target")
    wanted = {table.find(name, "features") for name in table.parted(choice.features)}
    unwanted = {table.find(name, "exclude") for name in table.parted(choice.exclude)}
    naming = table.find(choice.row_names, "row_names") if choice.row_names else None
    if target in wanted:
        message = say("{column} is the target, so it cannot be a feature.", column=quote(target))
        raise TableError(message, option="features")
    grouping = table.find(choice.groups, "groups") if choice.groups else None
    for option, name in (("row_names", naming), ("groups", grouping)):
        if name and name in {target, *wanted}:
            message = say("{column} is chosen twice. Choose another column.", column=quote(name))
            raise TableError(message, option=option)
    others = [name for name in table.columns if name not in {target, naming, grouping, *unwanted}]
    ids = [name for name in others if name not in wanted and is_row_id(table, name)]
    names = [name for name in others if (name in wanted if wanted else name not in ids)]
    if not wanted:
        notes += map(row_id_note, ids)
    if not names:
        message = say("The table needs a column besides the target.")
        raise TableError(message, *(fix for name in ids for fix in row_id_note(name).fixes))
    return names, ids[0] if ids and choice.row_names is None else naming


def is_row_id(table: Table, name: str) -> bool:
    """Its name says so, and its values all differ."""
    is_counter = _COUNTER_NAME.fullmatch(name)
    if not (is_counter or _ID_NAME.search(name) or name == table.row_labels):
        return False
    filled = [cell for cell in table.columns[name] if cell]
    if is_counter and not all(re.fullmatch(r"\d+(\.0*)?", cell) for cell in filled):
        return False
    if name == table.row_labels and any(re.fullmatch(r"-?\d*[.,]\d+", c) for c in filled[:100]):
        return False  # a measurement that nobody named
    return len(set(filled)) == len(filled) > 1


def row_id_note(name: str) -> Note:
    message = say("{column} is a row id, so the tree does not ask about it.", column=quote(name))
    return Note(message, (Fix(say("To ask about it, list it"), "features", name),))


def copies_of(table: Table, target: str) -> list[str]:
    """The columns that only repeat the classes in `target`."""
    rows = [row for row, cell in enumerate(table.columns[target]) if cell]
    targets = [table.columns[target][row] for row in rows]
    others = [(name, cells) for name, cells in table.columns.items() if name != target]
    return [name for name, cells in others if _repeats((cells[row] for row in rows), targets)]


def _with_targets(table: Table, target: str, regression: bool, notes: list[Note]) -> Table:
    cells = table.columns[target]
    words = gaps_in(table, target, dict.fromkeys(cells))
    gaps, fixes = {None, *words}, [keep_fix(target, w) for w in sorted(words) if not regression]
    lines = [line for line, cell in zip(table.lines, cells) if cell in gaps]
    if not lines:
        return table
    if len(lines) == len(cells):
        raise TableError(
            say("{column} has only gaps.", column=quote(target)), *fixes, option="target"
        )
    message = say_count(
        "{n} row has no {column}, and is left out (line {lines}).",
        "{n} rows have no {column}, and are left out (lines {lines}).",
        len(lines),
        column=quote(target),
        lines=listed(lines),
    )
    notes.append(Note(message, tuple(fixes)))
    return table.with_rows([row for row, cell in enumerate(cells) if cell not in gaps])


def _amounts(table: Table, target: str, notes: list[Note]) -> list[Any]:
    values = values_of(table, target, notes)
    if isinstance(values[0], str):
        message = say("A regression needs numbers, but {column} holds words.", column=quote(target))
        fix = Fix(say("Predict classes instead"), "criterion", "entropy")
        raise TableError(message, fix, option="target")
    if max(map(abs, values)) > MAX_TARGET:
        message = say("{column} has numbers past ±1e150. Rescale it.", column=quote(target))
        raise TableError(message, option="target")
    return values


def _check_classes(target: str, classes: set[str], max_classes: int, notes: list[Note]) -> None:
    numerals = [numeral(label) for label in sorted(classes)[: limits.CLASSES]]
    numeric = 2 * sum(1 for found in numerals if found) > len(numerals)
    fractions = any(found and (found.point or 0) % 1 for found in numerals)
    fixes = (Fix(say("Predict it as a number"), "criterion", "squared_error"),) if numeric else ()
    if len(classes) > max_classes:
        message = say(
            "{column} has {n} different values, but the limit is {most} classes.",
            column=quote(target),
            n=len(classes),
            most=max_classes,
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
    if not column.numeric and len(set(column.values)) == len(column.values) >= ROWS_TO_TELL_A_NAME:
        message = say(
            "{column} differs in every row. A question about it says nothing of new rows.",
            column=name,
        )
        return [Note(message, (Fix(say("Name the rows by it"), "row_names", column.name),))]
    return []
