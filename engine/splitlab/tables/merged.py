"""Merged cells. A workbook stores the value in the first cell alone, and it holds for them all."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from splitlab.tables import limits
from splitlab.tables.records import Record, check_size


class Merge(NamedTuple):
    """Rows by their line, and columns by their place in a record. Both ends count."""

    top: int
    left: int
    bottom: int
    right: int


def without_merges(
    header: Record | None, rows: list[Record], above: list[Record], merges: Sequence[Merge]
) -> list[Record]:
    """The rows of data, with each merged cell's value in every cell that it covers.

    The header gets its names in place. Where it is merged with the lines below it, those are
    part of it: "petal" over "length" is "petal length".
    """
    records = [*above, *([header] if header else []), *rows]
    first = {record.line: record for record in records}
    stored = [m for m in merges if m.top in first and 0 <= m.left < len(first[m.top].cells)]
    values = {merge: first[merge.top].cells[merge.left] for merge in stored}
    if header:
        tall = [m for m in stored if m.top <= header.line <= m.bottom and values[m].strip()]
        end = max([header.line] + [merge.bottom for merge in tall])
        lines = [header] + [row for row in rows if row.line <= end]
        rows = rows[len(lines) - 1 :]
        own = {m: values[m] for m in stored if m.top <= end and m.top >= header.line}
        _fill(lines, own if len(lines) > 1 else {})
        _fill([header], {m._replace(right=m.left): values[m] for m in tall if m.top < m.bottom})
        parts = zip(*(line.cells for line in lines))
        header.cells[:] = [" ".join(dict.fromkeys(filter(None, words))) for words in parts]
    data = [merge for merge in stored if rows and merge.top >= rows[0].line]
    _fill(rows, {m: values[m] for m in data if m.left == m.right})
    # Alone on its line and merged across, it is a heading or a footnote.
    _fill(rows, {m: values[m] for m in data if m.left < m.right and first[m.top].filled() > 1})
    return rows


def _fill(records: list[Record], values: dict[Merge, str]) -> None:
    lines, count = [record.line for record in records], 0
    for merge, value in values.items():
        for record in records[bisect_left(lines, merge.top) : bisect_right(lines, merge.bottom)]:
            width = min(merge.right + 1, len(record.cells)) - merge.left
            record.cells[merge.left : merge.left + width] = [value] * width
            count += width
        check_size(0, count, limits.ROWS)  # only a spoilt file has merges that overlap
