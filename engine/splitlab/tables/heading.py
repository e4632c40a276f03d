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
        if _filled(record) >= 2 and 2 * _filled(record) > width[0][0]
    ]
    if not places:
        raise TableError(say("No line names two or more columns."), delimiter_fix(), header_fix())
    while len(places) > 1 and _is_title(records[places[0]], records[places[1]], target):
        del places[0]
    header = records[places[0]]
    if 2 * _numbers(header) >= _filled(header) and not _names(header, target):
        raise _no_names(header.line)
    return places[0]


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


def _is_title(record: Record, below: Record, target: str | None) -> bool:
    """A title can hold a comma, and so look like a short header."""
    if _names(record, target):
        return False
    distinct = len({cell.strip() for cell in below.cells} - {""}) == _filled(below)
    narrower = extent(record) < extent(below)
    return _names(below, target) or (narrower and distinct and not _numbers(below))


def _at_line(records: list[Record], line: int) -> int:
    for place, record in enumerate(records):
        if record.line == line:
            return place
    message = say("Line {line} holds no column names.", line=line)
    raise TableError(message, header_fix(), option="read")


def _names(record: Record, target: str | None) -> bool:
    return bool(target) and loosely(target or "") in [loosely(name_of(c)) for c in record.cells]


def _filled(record: Record) -> int:
    return sum(1 for cell in record.cells if cell.strip())


def _numbers(record: Record) -> int:
    return sum(1 for cell in record.cells if typed_number(cell.strip()) is not None)


def _no_names(line: int) -> TableError:
    return TableError(
        say("Line {line} holds numbers where the column names should be.", line=line),
        Fix(say("The file has no column names"), "header", "0"),
        Fix(say("Take line {line} as the column names", line=line), "header", str(line)),
    )
