"""Finding what stands below a table: totals, means and footnotes."""

from __future__ import annotations

import re
from statistics import median_low

from splitlab.tables.heading import extent, filled
from splitlab.tables.numerals import numeral
from splitlab.tables.records import Record

TALLEST = 10  # rows of summaries below a blank one
_TOTAL = re.compile(
    r"(grand )?totals?|sum|summe|(ins)?gesamt|somme|suma|totaal|合计|总计|总和|合計"
)
_MEAN = re.compile(
    r"(class )?(mean|average|avg\.?|median)|mittel(wert)?|(durch)?schnitt|ø|moyenne|media|média"
    r"|promedio|gemiddelde|平均[值分数]?|均值|中位数"
)


def without_footer(rows: list[Record]) -> list[Record]:
    kept = rows[: _end_of_table(rows)]
    while len(kept) > 1 and _is_footer(kept[-1], kept):
        kept.pop()
    return kept


def _end_of_table(rows: list[Record]) -> int:
    """A blank row ends the table if few rows follow, which are sparse or start with a summary."""
    breaks = [place for place, row in enumerate(rows) if place and row.after_blank]
    if not breaks or len(rows) - breaks[0] > min(TALLEST, breaks[0]):
        return len(rows)
    end = breaks[0]
    usual = median_low(map(filled, rows[:end]))
    sparse = all(3 * filled(row) < 2 * usual for row in rows[end:])
    return end if sparse or _is_summary(rows[end], rows) else len(rows)


def _is_footer(row: Record, rows: list[Record]) -> bool:
    if extent(row) == 1 and (row.after_blank or ":" in row.cells[0] or extent(rows[-2]) == 1):
        return True
    return _is_summary(row, rows)


def _is_summary(row: Record, rows: list[Record]) -> bool:
    """A word for a total or a mean, which no other row has there, and then only numbers."""
    (at, label), *rest = [(at, cell.strip()) for at, cell in enumerate(row.cells) if cell.strip()]
    word = label.rstrip(":： ").casefold()
    if not (_TOTAL.fullmatch(word) or _MEAN.fullmatch(word)):
        return False
    if not all(numeral(cell) or cell.startswith("#") for _, cell in rest):  # such as #DIV/0!
        return False
    others = ["".join(other.cells[at : at + 1]).strip() for other in rows if other is not row]
    # Among categories that recur, a full row that says "average" is one more of them.
    categories = len(set(others)) < len(others) and not numeral(others[0])
    like_data = categories and not row.after_blank and filled(row) >= filled(rows[0])
    return label not in others and not (like_data and _MEAN.fullmatch(word))
