"""Makes a question's text short enough for Canvas, which imports a longer one as "too long".

See `prep_for_import` in Canvas's app/models/importers/assessment_question_importer.rb.
"""

from __future__ import annotations

import html
import re
from collections.abc import Callable
from unicodedata import east_asian_width

from splitlab.drawing.markup import escape, tag
from splitlab.exports.addresses import Fragment, attached
from splitlab.tables.writing import write_csv
from splitlab.words import say

MAX_LENGTH = 16 * 1024  # characters
ADDRESS_LENGTH = 200  # allowed for each file's address, which Canvas rewrites before it counts

TABLE = re.compile(r"<table\b(?:(?!<table\b).)*?</table>", re.DOTALL)
CAPTION = re.compile(r"<caption\b[^>]*>(.*?)</caption>", re.DOTALL)
ROW = re.compile(r"<tr\b.*?</tr>", re.DOTALL)
CELL = re.compile(r"<t[hd]\b[^>]*>(.*?)</t[hd]>", re.DOTALL)
NUMBER = re.compile(r"-?(0|[1-9]\d{0,14})(\.\d+)?")

Rows = list[list[str]]


def length(text: Fragment) -> int:
    """As Canvas will count it, or a little more."""
    longer = 5 * text.html.count("\xa0") + ADDRESS_LENGTH * text.html.count("attachment:")
    return len(text.html) + longer + len("<tbody></tbody>") * text.html.count("<table")


def fitted(text: Fragment) -> Fragment:
    """The longest tables become columns of plain text with a file to download, or else that file
    alone. What is still too long then is returned as it is."""
    shorter = text
    for form in (_as_columns, _as_file):
        shorter = text
        for table in sorted(TABLE.findall(text.html), key=len, reverse=True):
            if length(shorter) > MAX_LENGTH:
                shorter = _replaced(shorter, table, form)
        if length(shorter) <= MAX_LENGTH:
            break
    return shorter


def _replaced(text: Fragment, table: str, form: Callable[[Rows], Fragment]) -> Fragment:
    cells = [CELL.findall(row) for row in ROW.findall(table)]
    if len({len(row) for row in cells}) != 1 or any("<" in cell for row in cells for cell in row):
        return text  # merged cells, a formula or a picture would be lost
    caption = "".join(tag("p", words) for words in CAPTION.findall(table))
    other = form([[html.unescape(cell) for cell in row] for row in cells])
    return Fragment(text.html.replace(table, caption + other.html), text.files | other.files)


def _as_columns(rows: Rows) -> Fragment:
    rows_shown = [[" ".join(cell.split()) for cell in row] for row in rows]
    widths = [max(map(_width, column)) + 2 for column in zip(*rows_shown)]
    lines = [
        "".join(cell + " " * (width - _width(cell)) for cell, width in zip(row, widths)).rstrip()
        for row in rows_shown
    ]
    style = "white-space: pre; overflow-x: auto"
    return Fragment(tag("pre", escape("\n".join(lines)), style=style)) + _as_file(rows)


def _as_file(rows: Rows) -> Fragment:
    cells = [[float(cell) if NUMBER.fullmatch(cell) else cell for cell in row] for row in rows[1:]]
    address, files = attached(write_csv(rows[0], cells).encode(), ".csv")
    words = say("Download the table of {n} rows (CSV)", n=len(cells))
    return Fragment(tag("p", tag("a", escape(words), href=address)), files)


def _width(cell: str) -> int:
    return sum(2 if east_asian_width(letter) in "WF" else 1 for letter in cell)
