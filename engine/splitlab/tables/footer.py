"""Finding the lines that are no rows of data: remarks, footnotes, and summaries of the rest."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Sequence

from splitlab.tables.cells import GAPS
from splitlab.tables.numerals import numeral, plain_numbers
from splitlab.tables.records import Record

TALLEST = 12  # rows below a table
ROWS_TO_TELL_A_SUM = 5  # where no label says that it is one
SAMPLE = 500

Statistic = Callable[[Sequence[float]], float]


def _mean(values: Sequence[float]) -> float:
    return sum(values) / len(values)


def _median(values: Sequence[float]) -> float:
    ordered = sorted(values)
    return _mean([ordered[(len(values) - 1) // 2], ordered[len(values) // 2]])


def _deviation(values: Sequence[float]) -> float:
    mean = _mean(values)
    return math.hypot(*(value - mean for value in values)) / math.sqrt(max(len(values) - 1, 1))


# What a row's label says that its numbers are. A row of totals may also count, or give a mean.
_LABELS: dict[str, tuple[Statistic, ...]] = {
    r"(sub)?total[es]?|sum|summ[ae]|(ins)?gesamt|somm[ae]|suma|totaal|[合总總小][计計和]": (
        sum, len, _mean,
    ),
    r"mean|average|avg|median|mittel(wert)?|(durch)?schnitt|ø|moyenne|m[eé]dia|promedio|gemiddelde"
    r"|平均\w?|均值|中位数": (_mean, _median),
    r"min(imum)?|lowest|最[小低]\w?": (min,),
    r"max(imum)?|highest|最[大高]\w?": (max,),
    r"sd|std|stdev|stddev|deviation|标准差": (_deviation,),
    r"count|anzahl|计数": (len,),
}  # fmt: skip


def remarks(rows: list[Record], header: list[str]) -> set[int]:
    """The lines of repeated headers, of prose, and of what stands below the table."""
    lines = {row.line for row in rows if _is_remark(row, header)}
    rows = [row for row in rows if row.line not in lines]
    end = _end_of_table(rows)
    for at in range(max(end - TALLEST, 1), end):
        if _is_summary(rows[at], rows, at):
            lines |= {row.line for row in rows[at:end] if _is_summary(row, rows, at)}
            break
    return lines | {row.line for row in rows[end:]}


def claims_to_sum_up(row: Record) -> list[Statistic]:
    """The statistics that the row's label, its first cell with anything in it, speaks of."""
    label = next((cell for cell in row.cells if cell.strip()), "").casefold()
    named = [found for words, found in _LABELS.items() if re.search(rf"\b({words})\b", label)]
    return [statistic for found in named for statistic in found]


def _is_remark(row: Record, header: list[str]) -> bool:
    if len(row.cells) == 1:
        return len(header) > 2 or row.cells[0].startswith("#")
    return row.cells == header or (row.cells[0].startswith("# ") and row.extent() < len(header))


def _end_of_table(rows: list[Record]) -> int:
    """Before footnotes: a few sparse rows below a blank one, or a last "Source: ..."."""
    end, usual = len(rows), _median([row.filled() for row in rows[:100]] or [0])
    is_double_spaced = len(rows) > 2 and all(row.after_blank for row in rows[1:3])
    for at in range(len(rows) - 1, max(len(rows) - TALLEST, 1) - 1, -1):
        row = rows[at]
        if row.extent() > 1 and 3 * row.filled() >= 2 * usual:
            break
        is_footnote = ":" in row.cells[0] and all(below.extent() == 1 for below in rows[at:end])
        if is_footnote or (row.after_blank and not is_double_spaced):
            end = at
    return end


def _is_summary(row: Record, rows: list[Record], count: int) -> bool:
    """Whether its numbers are statistics of the first `count` rows, and that is no accident."""
    filled = {at: cell.strip() for at, cell in enumerate(row.cells) if cell.strip() not in GAPS}
    numbers = {at: cell for at, cell in filled.items() if numeral(cell)}
    named = claims_to_sum_up(row)
    if not numbers or not (
        named or (count >= ROWS_TO_TELL_A_SUM and len(numbers) < len(row.cells))
    ):
        return False

    def above(at: int, limit: int = count) -> list[str]:
        return [other.cells[at].strip() for other in rows[:limit] if at < len(other.cells)]

    def is_new(at: int) -> bool:
        return filled[at] not in above(at, min(count, SAMPLE))

    if not all(is_new(at) for at in filled if at not in numbers and filled[at][0].isalnum()):
        return False  # one more row of a category, such as "average"
    if not named and sum(map(is_new, numbers)) < 2:
        return False
    statistics = named or ([sum] if 0 in filled else [sum, _mean])
    return all(_agrees(cell, above(at), statistics) for at, cell in numbers.items())


def _agrees(cell: str, column: list[str], statistics: list[Statistic]) -> bool:
    """To the places that the cell shows, with a decimal point or with a decimal comma."""
    filled = [text for text in column if text not in GAPS]
    plain, found = plain_numbers(filled), numeral(cell)
    numerals = [] if plain else [each for each in map(numeral, filled) if each]
    for decimal, mark in (("point", "."), ("comma", ",")):
        values = plain or [each.value(decimal) for each in numerals]
        if not values and len in statistics:
            values = [0.0] * len(filled)  # words can be counted
        room = 0.5001 * 0.1 ** len(re.split(r"\D", cell.partition(mark)[2])[0])
        if found and values and found[mark == ","] is not None:
            results = (statistic(values) for statistic in statistics)
            if any(math.isclose(result, found.value(decimal), abs_tol=room) for result in results):
                return True
    return False
