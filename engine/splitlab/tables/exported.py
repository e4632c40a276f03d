"""What the quotation marks of a file from `tables.writing` say.

Around the last name alone: this is the target, and Splitlab wrote the file. In such a file, around
every cell of a column: these are categories, even `1001` or `NA`.
"""

from __future__ import annotations

import csv
import re

from splitlab.tables.cells import unguarded
from splitlab.tables.table import Table
from splitlab.tables.writing import BYTE_ORDER_MARK, needs_quotes

_QUOTED = re.compile(r'"(?:[^"]|"")*+"')


def marks_its_target(data: bytes) -> bool:
    """Whether the last column is said to be the target."""
    line = _first_line(data)
    return line[:1] != '"' and line.endswith('"')


def is_signed(data: bytes) -> bool:
    """Whether, of the names that need no quotation marks, the last alone has them."""
    line = _first_line(data)
    if '"' not in line or len(line) > csv.field_size_limit():
        return False
    cells = zip(next(csv.reader([line])), _shape(line)[0])
    quoted = [shape == '"' for name, shape in cells if not needs_quotes(name)]
    return len(quoted) > 1 and quoted[-1] and not any(quoted[:-1])


def with_text_declared(table: Table, text: str) -> Table:
    """A column that is quoted all the way down holds categories, as typed."""
    header, *rows = _shape(text)
    if len(header) != len(table.columns):
        return table
    shapes = zip(*(row for row in rows if len(row) == len(header)))
    names = [name for name, own in zip(table.columns, shapes) if set(own) - {""} == {'"'}]
    typed = {name: [cell and unguarded(cell) for cell in table.columns[name]] for name in names}
    return table._replace(columns=table.columns | typed, declared=dict.fromkeys(names, str))


def _first_line(data: bytes) -> str:
    """Nothing, unless the file starts as an exported one does."""
    start = re.match(re.escape(BYTE_ORDER_MARK.encode()) + rb"([^\r\n\0]*+)\r\n", data)
    return start[1].decode(errors="replace") if start else ""


def _shape(text: str) -> list[list[str]]:
    """The cells of each row, with a lone quotation mark for each that is quoted."""
    return [line.split(",") for line in _QUOTED.sub('"', text).split("\r\n")]
