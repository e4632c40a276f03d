"""Text into records: the cells of each line, before anything is known of their meaning."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import TYPE_CHECKING, NamedTuple

from splitlab.tables import limits
from splitlab.tables.problems import TableError, delimiter_fix
from splitlab.tables.table import TITLE_LINES
from splitlab.words import say

if TYPE_CHECKING:
    from _csv import Reader

DELIMITERS = "\t;,|"  # in order of preference: a comma may also stand inside a number
NAMED_DELIMITERS = {"tab": "\t", "\\t": "\t", "comma": ",", "semicolon": ";", "space": " "}
SAMPLE_CHARACTERS = 100_000
SAMPLE_LINES = 200
_END = "\ue000"  # a last record of our own, which an unclosed quote swallows


class Record(NamedTuple):
    line: int
    cells: list[str]
    after_blank: bool

    def filled(self) -> int:
        return sum(1 for cell in self.cells if cell.strip())

    def extent(self) -> int:
        """How many cells it has, up to the last that holds something."""
        count = len(self.cells)
        while count and not self.cells[count - 1].strip():
            count -= 1
        return count


def gather(
    rows: Iterable[tuple[int, list[str]]], max_rows: int, empty_rows: bool = False
) -> list[Record]:
    """The rows that hold something, from each one's line and cells. With `empty_rows`, also those
    of nothing but empty cells, which a blank line is not."""
    records: list[Record] = []
    cell_count, after_blank = 0, False
    for line, cells in rows:
        blank = not (any(map(str.strip, cells)) or (empty_rows and len(cells) > 1 and records))
        if not blank:
            records.append(Record(line, cells, after_blank))
            cell_count += len(cells) - cells.count("")
            check_size(len(records), cell_count, max_rows, TITLE_LINES)
        after_blank = blank
    return records


def check_size(rows: int, cells: int, max_rows: int, allowance: int = 0) -> None:
    """`allowance` is a number of rows that may yet turn out to be titles."""
    if rows > max_rows + allowance:
        message = say(
            "The table is past the limit of {n} rows. Use a part of it.", n=f"{max_rows:,}"
        )
        raise TableError(message)
    if cells > limits.CELLS + allowance * limits.COLUMNS:
        message = say(
            "The table is past the limit of {n} cells. Use a part of it.", n=f"{limits.CELLS:,}"
        )
        raise TableError(message)


def check_width(columns: int) -> None:
    if columns > limits.COLUMNS:
        message = say("The table is past the limit of {n} columns.", n=f"{limits.COLUMNS:,}")
        raise TableError(message)


def delimiter_of(text: str, given: str | None) -> str:
    """The mark that splits most lines, and into the same number of cells."""
    if given is not None:
        mark = NAMED_DELIMITERS.get(given, given)
        if len(mark) != 1 or mark in '"\r\n':
            message = say("The mark between cells is one character, or the word “tab”.")
            raise TableError(message, option="read")
        return mark
    sample = text[:SAMPLE_CHARACTERS]
    scores = {mark: _regularity(sample, mark) for mark in DELIMITERS}
    best = max(DELIMITERS, key=scores.__getitem__)
    # Words are full of spaces. These part the cells only if no other mark does, outside numbers.
    commas = _regularity(re.sub(r"(?<=\d),(?=\d)", "", sample), ",")
    rival = commas if best == "," else scores[best]
    if _regularity(sample, " ") > max(2 * rival, scores[best]):
        return " "
    if not scores[best]:
        message = say("No comma, semicolon or tab splits the lines into the same columns.")
        raise TableError(message, delimiter_fix())
    return best


def split_lines(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """The line at which each row starts, and its cells."""
    reader = _reader(text, delimiter, _END)
    line, last = 1, (1, [""])
    try:
        for cells in reader:
            if line > 1:
                yield last
            line, last = reader.line_num + 1, (line, cells)
    except csv.Error:  # the only one that is left: a cell of more than 128 KB
        last = (line, [])
    if last[1] != [_END]:
        message = say(
            "A quotation mark on line {line} is never closed. Close it or remove it.", line=last[0]
        )
        raise TableError(message)


def _reader(text: str, delimiter: str, *more: str) -> Reader:
    lines: Iterable[str] = io.TextIOWrapper(io.BytesIO(text.encode(errors="replace")), "utf-8")
    if delimiter == " ":
        lines = (" ".join(line.split()) + "\n" for line in lines)
    quote = "'" if "'" in text and _has_single_quotes(text, delimiter) else '"'
    return csv.reader(
        chain(lines, more), delimiter=delimiter, quotechar=quote, skipinitialspace=True
    )


def _has_single_quotes(text: str, delimiter: str) -> bool:
    """Every cell that opens with a quotation mark opens with a single one, and closes with it."""
    edge = rf"[^{re.escape(delimiter)}\r\n]"
    rest, count = re.subn(rf"(?<!{edge}) *+'(?:[^'\r\n]|'')*+' *(?!{edge})", "", text)
    return count > 0 and not re.search(rf"""(?<!{edge}) *+['"]""", rest)


def _regularity(sample: str, mark: str) -> int:
    """How many lines the mark splits, plus how many of those agree on the number of cells."""
    rows = islice(_reader(sample, mark), SAMPLE_LINES) if mark in sample else ()
    widths = Counter(len(cells) for cells in rows if len(cells) > 1)
    return widths.total() + max(widths.values(), default=0)
