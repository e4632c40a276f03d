"""Refuses a small workbook that would unpack into more than the limits allow.

Calamine lays a whole sheet out in memory, from its first cell to its last, before it can be asked
for its size. So the size is first read off the archive's XML, as are the merged cells of an .ods,
which calamine does not tell.
"""

from __future__ import annotations

import io
import re
import zipfile
from collections.abc import Iterator

from splitlab.tables import limits
from splitlab.tables.problems import TableError
from splitlab.tables.records import check_size
from splitlab.tables.table import TITLE_LINES
from splitlab.words import say

_WIDE_CELL = re.compile(rb' r="([A-Z]{2,3})\d+"[^>]*+(?<!/)>')
_PLACE = re.compile(rb' r="([A-Z]+)(\d+)"')
_ODS_PART = re.compile(rb"<table:(table|table-row|table-cell|covered-table-cell)([ />][^<]*)")
_ODS_REPEATS = re.compile(rb'number-(?:rows|columns)-repeated="(\d+)"')
_ODS_SPANS = re.compile(rb'number-(rows|columns)-spanned="(\d+)"')
Range = tuple[tuple[int, int], tuple[int, int]]  # its first and last cell's row and column, from 0


def check_unpacked_size(data: bytes) -> None:
    if not data.startswith(b"PK"):
        return  # an old .xls is not packed, and has at most 65,536 rows and 256 columns
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        _check_bytes(sum(entry.file_size for entry in archive.infolist()))
        strings: list[int] = []
        for entry in sorted(archive.infolist(), key=lambda e: "sharedStrings" not in e.filename):
            with archive.open(entry) as part:
                xml = part.read(entry.file_size + 1)  # fails if it is longer than it says
            if entry.filename.endswith("sharedStrings.xml"):
                strings = [len(text) for text in re.split(rb"</(?:\w+:)?si>", xml)]
            elif entry.filename == "content.xml":
                _check_ods(xml)
            elif "worksheets/" in entry.filename and entry.filename.endswith(".xml"):
                _check_xlsx(xml, strings)


def ods_merges(data: bytes, sheet: int) -> list[Range]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        xml = archive.read("content.xml")
    merges = []
    for number, rows, columns, cell in _ods_cells(xml) if b"-spanned=" in xml else ():
        if number == sheet and (spans := dict(_ODS_SPANS.findall(cell[2]))):
            height, width = (int(spans.get(way, 1)) for way in (b"rows", b"columns"))
            last = rows.start + height - 1, columns.start + width - 1
            merges.append(((rows.start, columns.start), last))
    return merges


def _check_bytes(size: int) -> None:
    if size > limits.UNPACKED_BYTES:
        message = say(
            "The workbook unpacks past the limit of {n} MB. Save the one sheet by itself.",
            n=limits.UNPACKED_BYTES // 1_000_000,
        )
        raise TableError(message)


def _check_area(rows: int, columns: int) -> None:
    check_size(rows, rows * columns, limits.ROWS, TITLE_LINES)


def _check_xlsx(xml: bytes, strings: list[int]) -> None:
    """`strings` are the lengths of the shared strings, which are copied into each cell."""
    end = max(xml.rfind(b"</c>"), xml.rfind(b":c>"))  # of the last cell that holds something
    if end >= 0 and (last := _PLACE.match(xml, max(xml.rfind(b' r="', 0, end), 0))):
        letters = {last[1], *_WIDE_CELL.findall(xml)}
        _check_area(int(last[2]), max(map(_column_number, letters)))
    if strings and max(strings) * xml.count(b't="s"') > limits.UNPACKED_BYTES:
        uses = re.finditer(rb't="s"[^>]*><(?:\w+:)?v>(\d+)', xml)
        _check_bytes(sum(strings[int(use[1])] for use in uses))


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def _check_ods(xml: bytes) -> None:
    """Empty cells at the end cost nothing."""
    widths: dict[int, int] = {}
    size = 0
    for sheet, rows, columns, cell in _ods_cells(xml):
        widths[sheet] = max(widths.get(sheet, 0), columns.stop)
        _check_area(rows.stop, widths[sheet])
        if (copies := len(rows) * len(columns)) > 1:
            size += copies * (xml.find(b"table-cell", cell.end()) - cell.end())
            _check_bytes(size)


def _ods_cells(xml: bytes) -> Iterator[tuple[int, range, range, re.Match[bytes]]]:
    """Each cell that holds something: its sheet, the rows and columns that repeat it, its tag."""
    sheet, rows, columns = -1, range(0), range(0)
    for part in _ODS_PART.finditer(xml):
        repeats = int(found[1]) if (found := _ODS_REPEATS.search(part[2])) else 1
        if part[1] == b"table":
            sheet, rows = sheet + 1, range(0)
        elif part[1] == b"table-row":
            rows, columns = range(rows.stop, rows.stop + repeats), range(0)
        else:
            columns = range(columns.stop, columns.stop + repeats)
            if b"value-type=" in part[2]:
                yield sheet, rows, columns, part
