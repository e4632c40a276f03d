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
    words: dict[str, str] = {}  # they repeat, and guarding one is slow in the page

    def written(cell: Cell) -> str:
        if not isinstance(cell, str):
            return "" if cell is None else _number(cell)
        if cell not in words:
            words[cell] = _word(cell)
        return words[cell]

    lines = [",".join([_word(name) for name in header])]
    lines += [",".join([written(cell) for cell in row]) for row in rows]
    return BYTE_ORDER_MARK + "\r\n".join(lines) + "\r\n"


def _number(number: float) -> str:
    text = repr(number)  # reads back exactly, and is many times quicker than `numbers.exact`
    return text[:-2] if text.endswith(".0") else text


def _word(cell: str) -> str:
    text = guarded(cell) if cell else ""
    if any(mark in text for mark in ',;|"\t\r\n'):
        return '"%s"' % text.replace('"', '""')
    return text
