"""A CSV file that a spreadsheet opens safely, and that reads back as the same table."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.tables.cells import guarded

if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    Cell = str | float | None

BYTE_ORDER_MARK = "\ufeff"  # without it, Excel does not read UTF-8


def write_csv(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> str:
    """Text stays text, numbers keep every digit, and None is an empty cell."""
    listed = list(rows)
    return write_columns(header, [[row[at] for row in listed] for at in range(len(header))])


def write_columns(header: Sequence[str], columns: Sequence[Sequence[Cell]]) -> str:
    """The same from columns. It makes nothing for each row, which a large heap makes slow."""
    line = [","] * (2 * len(header) - 1) + ["\r\n"]  # a place for each cell, and the mark after it
    pieces = line * (len(columns[0]) + 1)
    for index, column in enumerate(columns):
        words = {word: _word(word) for word in {c for c in column if isinstance(c, str)}}
        place = 2 * index
        pieces[place] = _word(header[index])
        for cell in column:
            place += len(line)
            pieces[place] = words[cell] if isinstance(cell, str) else _number(cell)
    return BYTE_ORDER_MARK + "".join(pieces)


def _number(number: float | None) -> str:
    if number is None:
        return ""
    text = repr(number)  # reads back exactly, and is many times quicker than `numbers.exact`
    return text[:-2] if text.endswith(".0") else text


def _word(cell: str) -> str:
    text = guarded(cell) if cell else ""
    if any(mark in text for mark in ',;|"\t\r\n'):
        return '"%s"' % text.replace('"', '""')
    return text
