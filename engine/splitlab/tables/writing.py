"""A CSV file that a spreadsheet opens safely, and that reads back as the same table."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.tables.cells import guarded
from splitlab.trees.numbers import exact

if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    Cell = str | float | None

BYTE_ORDER_MARK = "\ufeff"  # without it, Excel does not read UTF-8


def write_csv(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> str:
    """Text stays text, numbers keep every digit, and None is an empty cell."""
    written = {"None": ""}  # most cells repeat, and formatting is slow in the page
    lines = [",".join([_field(name) for name in header])]
    for row in rows:
        keys = list(map(repr, row))  # MicroPython hashes nearby floats alike
        for key, cell in zip(keys, row):
            if key not in written and cell is not None:
                written[key] = _field(cell)
        lines.append(",".join([written[key] for key in keys]))
    return BYTE_ORDER_MARK + "\r\n".join(lines) + "\r\n"


def _field(cell: str | float) -> str:
    if not isinstance(cell, str):
        return exact(float(cell))
    text = guarded(cell) if cell else ""
    if any(mark in text for mark in ',;|"\t\r\n'):
        return '"%s"' % text.replace('"', '""')
    return text
