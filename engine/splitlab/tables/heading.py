"""Finding the line that names the columns, below any title."""

from __future__ import annotations

import re
from collections import Counter

from splitlab.tables.cells import tidy, typed_number, unguarded
from splitlab.tables.problems import Fix, TableError, delimiter_fix, header_fix
from splitlab.tables.records import TITLE_LINES, Record
from splitlab.words import say


def find_header(records: list[Record], line: int | None, target: str | None) -> int:
    """The header's place among the records; -1 if `line` is 0, which says that there is none."""
    if line == 0:
        return -1
    if line is not None:
        return _at_line(records, line)
    width = Counter(extent(record) for record in records[: 4 * TITLE_LINES][::-1]).most_common(1)
    places = [
        place
        for place, record in enumerate(records[:TITLE_LINES])
        if filled(record) >= 2 and 2 * filled(record) > width[0][0]
    ]
    if not places:
        raise TableError(say("No line names two or more columns."), delimiter_fix(), header_fix())
    place = next((p for p in places[1:] if _heads_a_table(records, p, target)), places[0])
    if _names(records[places[0]], target):
        place = places[0]
    header = records[place]
    if 2 * _numbers(header) >= filled(header) and not _names(header, target):
        raise _no_names(header.line)
    return place


def name_of(cell: str) -> str:
    return unguarded(tidy(cell))


def loosely(name: str) -> str:
    """A name as it is compared: "Petal length" and "petal_length" are one."""
    return re.sub(r"[\s_-]+", " ", name.strip()).casefold()


def extent(record: Record) -> int:
    """How many cells it has, up to the last that holds something."""
    count = len(record.cells)
    while not record.cells[count - 1].strip():
        count -= 1
    return count


def _heads_a_table(records: list[Record], place: int, target: str | None) -> bool:
    """Whether all above is a title, though it holds commas and so looks like a header."""
    above, record, below = records[:place], records[place], records[place + 1 : place + TITLE_LINES]
    width = extent(record)
    if not below or _numbers(record) or record.cells == above[0].cells:
        return False
    if any(a == b != "" for row in below for a, b in zip(record.cells, row.cells)):
        return False  # a value recurs in its column, and a name does not
    if all(len(row.cells) < width for row in above):
        return len(below[0].cells) >= width
    if sum(1 for row in above if extent(row) >= width) > 1:
        return False  # a table has begun already
    set_off = record.after_blank or all(extent(row) < width for row in above)
    return _names(record, target) or (set_off and _numbers(below[0]) > 0)


def _at_line(records: list[Record], line: int) -> int:
    for place, record in enumerate(records):
        if record.line == line:
            return place
    message = say("Line {line} holds no column names.", line=line)
    raise TableError(message, header_fix(), option="read")


def _names(record: Record, target: str | None) -> bool:
    return bool(target) and loosely(target or "") in [loosely(name_of(c)) for c in record.cells]


def filled(record: Record) -> int:
    return sum(1 for cell in record.cells if cell.strip())


def _numbers(record: Record) -> int:
    return sum(1 for cell in record.cells if typed_number(cell.strip()) is not None)


def _no_names(line: int) -> TableError:
    return TableError(
        say("Line {line} holds numbers where the column names should be.", line=line),
        Fix(say("The file has no column names"), "header", "0"),
        Fix(say("Take line {line} as the column names", line=line), "header", str(line)),
    )
