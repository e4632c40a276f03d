"""Rows to predict, read as the training table was: a column of words stays one of words."""

from __future__ import annotations

import warnings
from collections.abc import Mapping, Sequence
from typing import Any

from splitlab.api import sources
from splitlab.api.errors import FitError, for_python
from splitlab.api.origin import Origin
from splitlab.tables.columns import gist, values_of, words_of
from splitlab.tables.decoding import decode
from splitlab.tables.heading import name_of
from splitlab.tables.numerals import numeral, plain_numbers
from splitlab.tables.problems import TableError, quote
from splitlab.tables.reading import is_workbook, read_table, table_of_columns
from splitlab.tables.table import Reading, Table, loosely
from splitlab.trees.dataset import Column

TRUTH = {"true": 1, "yes": 1, "1": 1, "false": 0, "no": 0, "0": 0}


def _reading(reading: Reading, columns: Sequence[Column], given: Mapping[str, Any]) -> Reading:
    """The given answers, and those of training about the values in the columns that are used."""
    starts = tuple(loosely(column.name) + "=" for column in columns)
    answers: dict[str, Any] = {
        name: [
            text
            for text in sources.words(getattr(reading, name))
            if "=" not in text or loosely(text).startswith(starts)
        ]
        for name in ("decimal", "gaps", "keep", "typos")
    }
    return sources.reading_of(given, Reading(**answers))


def new_columns(
    table: Any, like: Sequence[Column], origin: Origin, answers: Mapping[str, Any]
) -> list[list[Any]]:
    """The table's values in each of these columns."""
    origin = origin._replace(reading=_reading(origin.reading, like, answers))
    if is_grid(table):
        rows = table.tolist() if hasattr(table, "tolist") else table
        if not all(isinstance(row, list | tuple) and len(row) == len(like) for row in rows):
            names = ", ".join(origin.features)
            raise FitError(f"Without column names, each row must be a list of {names}.")
        table = {name: [row[at] for row in rows] for at, name in enumerate(origin.features)}
    source = sources.source_of(table)
    try:
        if isinstance(source, bytes):
            read = _read(source, origin)
        elif source and not any(source.values()):
            return [[] for _ in like]
        else:
            read = table_of_columns(source, origin.reading)
        for note in read.notes:  # such as of a line that gets no prediction
            warnings.warn(for_python(note), stacklevel=4)
        return [_values(read, column, origin.units.get(column.name, "")) for column in like]
    except TableError as error:
        raise _told(error) from None


def new_arrays(
    frame: Any, like: Sequence[Column], origin: Origin, answers: Mapping[str, Any]
) -> list[Any]:
    """`new_columns` for a DataFrame, as `arrays` has them. Each distinct value is read once."""
    import numpy as np

    from splitlab.api import arrays

    def read(column: Column) -> Any:
        name = head.find(column.name, "features")
        cells = by_name[name]
        if column.numeric and cells.dtype.kind in arrays.NUMBER_KINDS and not head.reading.gaps:
            numbers = arrays.floats(cells)
            if not np.isinf(numbers).any():
                return numbers
        codes, distinct = arrays.coded(cells)
        lines = np.ones(len(distinct), int)
        lines[codes[::-1]] = np.arange(len(codes), 0, -1)  # where each is first
        own = table_of_columns({name: distinct}, None)
        table = head._replace(
            columns=head.columns | own.columns, declared=own.declared, lines=lines.tolist()
        )
        values = _values(table, column, origin.units.get(column.name, ""))
        return np.array(values, float)[codes] if column.numeric else arrays.Coded(codes, values)

    try:
        names = {str(name): [0] for name in sources.source_of(frame.iloc[:0])}
        head = table_of_columns(names, _reading(origin.reading, like, answers))
        by_name = dict(zip(head.columns, arrays.columns_of(frame)))
        return [read(column) for column in like]
    except TableError as error:
        raise _told(error) from None


def _told(error: TableError) -> FitError:
    fixes = tuple(fix for fix in error.note.fixes if fix.option != "categorical")
    return FitError(for_python(error.note._replace(fixes=fixes)))


def _read(data: bytes, origin: Origin) -> Table:
    """No file to learn from has just one column, but one to predict can."""
    reading, first = origin.reading, origin.features[0]
    if len(origin.features) == 1 and reading.header is None and not is_workbook(data):
        name, *cells = decode(data, reading.encoding, []).rstrip().splitlines() or [""]
        if loosely(name_of(name.strip('"'))) == loosely(first):
            cells = [cell.strip().strip('"').replace('""', '"') for cell in cells]
            table = table_of_columns({first: cells}, reading)
            return table._replace(declared={}, lines=[line + 1 for line in table.lines])
    return read_table(data, reading, first, empty_rows=True)


def is_grid(table: Any) -> bool:
    if isinstance(table, list | tuple):
        return not (table and hasattr(table[0], "keys"))
    return hasattr(table, "ndim") and not hasattr(table, "columns")


def _values(table: Table, like: Column, unit: str) -> list[Any]:
    name = table.find(like.name, "features")
    if not like.numeric:
        return _words(table, name, like)
    if not any(value is not None for value in like.values):
        return [None] * len(table.lines)  # no tree asks about it
    cells = table.columns[name]
    if plain_numbers(distinct := [cell for cell in dict.fromkeys(cells) if cell]) is None:
        bare: dict[str | None, str] = {cell: _bare(cell, name, unit) for cell in distinct}
        table = table._replace(columns=table.columns | {name: list(map(bare.get, cells))})
    values = values_of(table._replace(declared={name: float}), name, [])
    for value in values:
        if isinstance(value, str):
            raise FitError(f"The model learned {quote(name)} as numbers, not as {quote(value)}.")
    return values


def _bare(cell: str, name: str, unit: str) -> str:
    """A number without the unit that the model learned. True is 1."""
    if cell.lower() in ("true", "false"):
        return str(TRUTH[cell.lower()])
    found = numeral(cell)
    if found and found.unit not in ("", unit):
        learned = f"in {unit}" if unit else "without a unit"
        raise FitError(
            f"The model learned {quote(name)} {learned}, but {quote(cell)} is in {found.unit}. "
            "Convert the column."
        )
    return cell.replace(unit, "").strip() if found and unit else cell


def _words(table: Table, name: str, like: Column) -> list[Any]:
    """A known word is itself, also where pandas has made 1.0 of 1, True of true, or 1 of True."""
    known, cells = set(like.values) - {None}, table.columns[name]
    strange = [cell for cell in set(cells) if cell not in known]
    lines = dict(zip(cells, table.lines))
    rest = table._replace(
        columns=table.columns | {name: strange}, lines=[lines[cell] for cell in strange]
    )
    read = words_of(rest, name, ask=False)
    alike = {} if table.answer("typos", name) == "keep" else {gist(w): w for w in sorted(known)}
    if len({TRUTH[word] for word in alike if word in TRUTH}) == len(alike):
        truths = {TRUTH[word]: alike[word] for word in alike}
        alike = {word: truths[truth] for word, truth in TRUTH.items() if truth in truths}
    meant = {cell: word and alike.get(gist(word), word) for cell, word in zip(strange, read)}
    return [meant.get(cell, cell) for cell in cells]
