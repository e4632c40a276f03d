"""A file of any format into a table of named columns."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import zip_longest

from splitlab.tables import limits
from splitlab.tables.cells import tidy
from splitlab.tables.decoding import decode
from splitlab.tables.exported import is_signed, marks_its_target, with_text_declared
from splitlab.tables.footer import claims_to_sum_up, remarks
from splitlab.tables.heading import find_header, name_of
from splitlab.tables.merged import Merge, without_merges
from splitlab.tables.problems import Fix, Note, TableError, delimiter_fix, header_fix, listed, quote
from splitlab.tables.records import (
    Record,
    check_size,
    check_width,
    delimiter_of,
    gather,
    split_lines,
)
from splitlab.tables.table import Reading, Table
from splitlab.words import say, say_count

_ARFF = re.compile(r"(?:\s*+%.*+)*+\s*+@relation\s", re.IGNORECASE)


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0"))  # a zip archive, or an old .xls


def read_table(
    data: bytes,
    reading: Reading | None = None,
    target: str | None = None,
    max_rows: int = 0,
    empty_rows: bool = False,
) -> Table:
    """`target`, where it is known, helps to find the sheet and the header.

    `max_rows` is a lower limit on rows than the usual one, to refuse sooner. With `empty_rows`,
    a row of nothing but gaps is kept, as one that is to be predicted must be.
    """
    if len(data) > limits.FILE_BYTES:
        raise TableError(limits.file_too_large())
    reading, max_rows = reading or Reading(), max_rows or limits.ROWS
    table = Table({}, [], reading, [])
    if is_workbook(data):
        from splitlab.tables.workbook import read_sheet  # a page fetches its library only now

        sheet, rows, merges = read_sheet(data, reading.sheet, target, max_rows, table.notes)
        records = gather(rows, max_rows, empty_rows)
        return _laid_out(table._replace(sheet=sheet), records, target, max_rows, merges)
    text = decode(data, reading.encoding, table.notes)
    if not text.strip():
        raise TableError(say("The file is empty."))
    if reading.sheet:
        raise TableError(say("This file is no workbook, so it has no sheets."), option="read")
    if _ARFF.match(text):
        from splitlab.tables.weka import read_arff

        declared, rows = read_arff(text, _line_numbers(reading.skip_lines), table.notes)
        table = table._replace(declared=declared, target_is_last=True)
        return _filled(table, list(declared), gather(rows, max_rows, empty_rows), max_rows)
    table = table._replace(target_is_last=marks_its_target(data))
    if is_signed(data) and reading.header in (None, 1) and not reading.delimiter:
        return _as_exported(table._replace(delimiter=","), text, max_rows, empty_rows)
    delimiter = delimiter_of(text, reading.delimiter)
    records = gather(split_lines(text, delimiter), max_rows, empty_rows)
    return _laid_out(table._replace(delimiter=delimiter), records, target, max_rows)


def table_of_columns(columns: Mapping[str, Iterable[object]], reading: Reading | None) -> Table:
    """From a program. None and NaN are gaps, and a column of strings holds categories."""
    values = {str(name): list(column) for name, column in columns.items()}
    if len({len(column) for column in values.values()}) > 1:
        raise TableError(say("The columns differ in length."))
    texts = [[_as_text(value) for value in column] for column in values.values()]
    declared: dict[str, type] = {
        n: str for n in values if any(isinstance(v, str) for v in values[n])
    }
    rows = [Record(line, list(cells), False) for line, cells in enumerate(zip(*texts), 1)]
    table = Table({}, [], reading or Reading(), [], declared=declared)
    return _filled(table, list(values), rows, limits.ROWS)


def _as_text(value: object) -> str:
    is_gap = not isinstance(value, str) and str(value) in ("None", "nan", "NaT", "<NA>")
    return "" if is_gap else str(value)


def _as_exported(table: Table, text: str, max_rows: int, empty_rows: bool) -> Table:
    """Splitlab's own files have no titles, footnotes or totals, whatever a row looks like."""
    skipped = _line_numbers(table.reading.skip_lines)
    header, *records = gather(split_lines(text, ","), max_rows, empty_rows)
    rows = [record for record in records if record.line not in skipped]
    _check_lengths(header, rows, ",", table.notes)
    table = _filled(table, [name_of(name) for name in header.cells], rows, max_rows)
    return with_text_declared(table, text)


def _laid_out(
    table: Table,
    records: list[Record],
    target: str | None,
    max_rows: int,
    merges: Sequence[Merge] = (),
) -> Table:
    """Finds the header and the rows among titles and footnotes."""
    reading, notes = table.reading, table.notes
    skipped = _line_numbers(reading.skip_lines)
    records = [record for record in records if record.line not in skipped]
    if table.delimiter.isspace() and _has_unnamed_labels(records):
        records[0].cells.insert(0, "")
    place = find_header(records, reading.header, target) if records else -1
    if place > 0 and reading.header is None:
        message = say("The table starts at line {line}, below a title.", line=records[place].line)
        notes.append(Note(message, (header_fix(),)))
    header = records[place] if place >= 0 else None
    rows = records[place + 1 :]
    if merges:
        rows = without_merges(header, rows, records[: max(place, 0)], merges)
    names = header.cells if header else []
    rows = _rows_of_data(rows, names, _line_numbers(reading.keep_lines), notes)
    if rows:
        _check_lengths(header, rows, table.delimiter, notes)
    return _filled(table, [name_of(name) for name in names], rows, max_rows)


def _line_numbers(given: Sequence[int | str]) -> set[int]:
    words = [word for text in given for word in str(text).replace(",", " ").split()]
    if not all(re.fullmatch(r"[0-9]{1,9}", word) for word in words):
        raise TableError(say("Lines are given by number, such as 7,12."), option="read")
    return set(map(int, words))


def _has_unnamed_labels(records: list[Record]) -> bool:
    """R's `write.table` has no cell in its header for the column that numbers the rows."""
    width = len(records[0].cells) + 1 if len(records) > 2 else 0
    rows = enumerate(records[1:], 1)
    return width > 2 and all(len(r.cells) == width and r.cells[0] == str(n) for n, r in rows)


def _rows_of_data(
    rows: list[Record], header: list[str], kept: set[int], notes: list[Note]
) -> list[Record]:
    if lines := remarks(rows, header) - kept:
        message = say_count(
            "Line {lines} is not a row of data, and is left out.",
            "Lines {lines} are not rows of data, and are left out.",
            len(lines),
            lines=listed(sorted(lines)),
        )
        fix = Fix(say("Keep as data"), "keep_lines", ",".join(map(str, sorted(lines))))
        notes.append(Note(message, (fix,)))
        rows = [row for row in rows if row.line not in lines]
    if rows and claims_to_sum_up(last := rows[-1]) and last.line not in kept:
        at, label = next(pair for pair in enumerate(last.cells) if pair[1].strip())
        if not any(row.cells[at : at + 1] == [label] for row in rows[:-1]):
            message = say(
                "Line {line} says {label}, but does not sum up the rows above. It is kept as data.",
                line=last.line,
                label=quote(label),
            )
            notes.append(Note(message, (Fix(say("Leave it out"), "skip_lines", str(last.line)),)))
    return rows


def _check_lengths(
    header: Record | None, rows: list[Record], delimiter: str, notes: list[Note]
) -> None:
    """A longer row would put cells under the wrong names. Between spaces, so would a shorter."""
    width = len((header or rows[0]).cells)
    uneven = [row for row in rows if len(row.cells) != width]
    for row in uneven:
        if row.extent() > width or delimiter == " ":
            message = say(
                "Line {line} has {n} cells, but the table has {width} columns. "
                "Put quotation marks around a cell that holds the mark between cells.",
                line=row.line,
                n=row.extent(),
                width=width,
            )
            skip = Fix(say("Leave out line {line}", line=row.line), "skip_lines", str(row.line))
            raise TableError(message, skip, delimiter_fix(), header_fix())
    named = header.extent() if header else width
    if short := [row.line for row in uneven if len(row.cells) < named]:
        message = say_count(
            "Line {lines} ends early. Its last cells are read as gaps.",
            "Lines {lines} end early. Their last cells are read as gaps.",
            len(short),
            lines=listed(short),
        )
        notes.append(Note(message))
    # Two stray quotation marks make one cell of all the rows between them.
    tall = [row for row, below in zip(rows, rows[1:]) if below.line > row.line + 1] + rows[-1:]
    for row in tall if delimiter.strip(" ") else []:
        if any(0 < cell.count("\n") * (width - 1) <= cell.count(delimiter) for cell in row.cells):
            message = say("A quoted cell on line {line} holds what look like rows.", line=row.line)
            notes.append(Note(message))
            break


def _filled(table: Table, names: list[str], rows: list[Record], max_rows: int) -> Table:
    """The table with these rows, and a name of its own for each column."""
    if not rows:
        raise TableError(say("The file has no rows of data."))
    named = max((at + 1 for at, name in enumerate(names) if name), default=0)
    width = max([named] + [row.extent() for row in rows if len(row.cells) > named])
    check_width(width)
    check_size(len(rows), len(rows) * width, max_rows)
    given, columns = names + [""] * width, table.columns
    cells = zip_longest(*(row.cells for row in rows), fillvalue="")
    for index, name in enumerate(given[:width]):
        values = _tidied(next(cells, [""] * len(rows)))
        if not name and not any(values):
            continue
        unique = wanted = name or f"column {index + 1}"
        copy = 1
        while unique in columns or (unique != name and unique in given):
            copy += 1
            unique = f"{wanted} ({copy})"
        if name and unique != name:
            message = say(
                "Two columns are called {name}. The later one is now {unique}.",
                name=quote(name),
                unique=quote(unique),
            )
            table.notes.append(Note(message))
        if names and not name and not columns:
            table = table._replace(row_labels=unique)
        columns[unique] = values
    table.check_answers()
    return table._replace(lines=[row.line for row in rows])


def _tidied(cells: Sequence[str]) -> list[str | None]:
    if "" not in cells and len(f".{''.join(cells)}.".split(maxsplit=1)) == 1:
        return list(cells)  # as in most columns of numbers
    meaning = {cell: tidy(cell) or None for cell in set(cells)}
    return [meaning[cell] for cell in cells]
