"""Text into records: the cells of each line, before anything is known of their meaning."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from itertools import chain
from typing import NamedTuple

from splitlab.tables import limits
from splitlab.tables.problems import TableError, delimiter_fix
from splitlab.words import say

DELIMITERS = "\t;|,"  # in order of preference: a comma may also stand inside a number
SAMPLE_CHARACTERS = 200_000
SAMPLE_LINES = 200
TITLE_LINES = 50  # a table's header stands this near the top
_END = "\ue000"  # a last record of our own, which an unclosed quote swallows


class Record(NamedTuple):
    line: int
    cells: list[str]
    after_blank: bool


def split_records(text: str, delimiter: str | None, most_rows: int) -> tuple[list[Record], str]:
    """Every record that holds something, and the delimiter."""
    if not text.strip():
        raise TableError(say("The file is empty."))
    delimiter = delimiter or _sniff(text)
    source = chain(io.TextIOWrapper(io.BytesIO(text.encode(errors="replace")), "utf-8"), [_END])
    reader = csv.reader(source, delimiter=delimiter, skipinitialspace=True)
    records: list[Record] = []
    line, cell_count, after_blank = 1, 0, False
    try:
        for cells in reader:
            blank = not "".join(cells).strip()
            if not blank:
                records.append(Record(line, cells, after_blank))
                cell_count += len(cells) - cells.count("")
                check_size(len(records), cell_count, most_rows, TITLE_LINES)
            line, after_blank = reader.line_num + 1, blank
    except csv.Error:  # the only one that is left: a cell of more than 128 KB
        raise _unclosed(line) from None
    last = records.pop()
    if last.cells != [_END]:
        raise _unclosed(last.line)
    return records, delimiter


def check_size(rows: int, cells: int, most_rows: int, allowance: int = 0) -> None:
    """`allowance` is a number of rows that may yet turn out to be titles."""
    if rows > most_rows + allowance:
        message = say(
            "The table is past the limit of {n} rows. Use a part of it.", n=f"{most_rows:,}"
        )
        raise TableError(message)
    if cells > limits.CELLS + allowance * limits.COLUMNS:
        message = say(
            "The table is past the limit of {n} cells. Use a part of it.", n=f"{limits.CELLS:,}"
        )
        raise TableError(message)


def _sniff(text: str) -> str:
    sniffer = csv.Sniffer()
    sniffer.preferred = list(DELIMITERS)
    try:
        return sniffer.sniff(_typical_line(text), DELIMITERS).delimiter
    except csv.Error:
        message = say("No comma, semicolon or tab splits the lines into the same columns.")
        raise TableError(message, delimiter_fix()) from None


def _typical_line(text: str) -> str:
    """The marks in an ordinary row of the table, as opposed to a title or quoted text."""
    unquoted = re.sub(r'(?<![^\t;|,\r\n ])"[^"]*(?:""[^"]*)*"', "", text[:SAMPLE_CHARACTERS])
    lines = [re.sub(r"[^\t;|,]", "", line) for line in unquoted.splitlines()[:SAMPLE_LINES]]
    commonest = Counter(line for line in reversed(lines) if line).most_common(1)
    return "".join(marks for marks, _ in commonest)


def _unclosed(line: int) -> TableError:
    return TableError(
        say("A quotation mark on line {line} is never closed. Close it or remove it.", line=line)
    )
