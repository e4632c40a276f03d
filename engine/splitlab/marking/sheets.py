"""A sheet that a person or another program saved, as cells of text. Nothing is taken for a number,
and a CSV file can be written again with a few cells changed and every other byte as it was."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from splitlab.marking.report import MarkingError
from splitlab.tables import limits
from splitlab.tables.cells import tidy
from splitlab.tables.decoding import encoding_of, without_unseen
from splitlab.tables.problems import TableError
from splitlab.tables.reading import is_workbook
from splitlab.tables.records import DELIMITERS, check_size
from splitlab.tables.table import TITLE_LINES
from splitlab.tables.writing import write_csv

Row = list[str]
Written = tuple[Row, str]  # a row's cells with their quotation marks, and its line's end


@dataclass(frozen=True)
class Text:
    rows: list[Written]
    delimiter: str
    encoding: str


@dataclass(frozen=True)
class Sheet:
    rows: list[Row]
    header_at: int
    text: Text | None  # a workbook has none

    @property
    def header(self) -> Row:
        return self.rows[self.header_at]

    def names(self) -> Row:
        return names_in(self.header)

    def body(self) -> range:
        return range(self.header_at + 1, len(self.rows))

    def cell(self, row: int, column: int | None) -> str:
        cells = self.rows[row]
        return cells[column] if column is not None and column < len(cells) else ""

    def with_column(self, column: int, cells: Mapping[int, str]) -> bytes:
        """As CSV, with these cells by their rows."""
        if self.text is None:
            width = max(column + 1, *map(len, self.rows))
            rows = [_padded(row, width) for row in self.rows]
            for at, cell in cells.items():
                rows[at][column] = cell
            return write_csv(rows[0], rows[1:]).encode(errors="replace")
        lines, delimiter = [], self.text.delimiter
        for at, (row, end) in enumerate(self.text.rows):
            if at in cells:
                row = _padded(row, column + 1)
                is_quoted = row[column].startswith('"') or re.search(f'["{delimiter}]', cells[at])
                row[column] = '"%s"' % cells[at].replace('"', '""') if is_quoted else cells[at]
            lines.append(delimiter.join(row) + end)
        return "".join(lines).encode(self.text.encoding, errors="replace")


def names_in(row: Row) -> Row:
    return [tidy(cell).casefold() for cell in row]


def read_sheet(path: Path, is_header: Callable[[Row], bool]) -> Sheet | None:
    """None if it has no such header. Raises MarkingError."""
    with path.open("rb") as file:
        data = file.read(limits.FILE_BYTES + 1)
    try:
        if len(data) > limits.FILE_BYTES:
            raise TableError(limits.file_too_large())
        return _workbook(data, is_header) if is_workbook(data) else _csv(data, is_header)
    except TableError as error:
        raise MarkingError(f"{path}: {error.note.message}") from None
    except UnicodeError:
        raise MarkingError(f"{path} cannot be read as text. Save it as CSV UTF-8.") from None


def _workbook(data: bytes, is_header: Callable[[Row], bool]) -> Sheet | None:
    from splitlab.tables import workbook

    for name in workbook.sheet_names(data):
        rows = [cells for _, cells in workbook.read_sheet(data, name, None, limits.ROWS, [])[1]]
        if (at := _header_in(rows, is_header)) is not None:
            return Sheet(rows, at, None)
    return None


def _csv(data: bytes, is_header: Callable[[Row], bool]) -> Sheet | None:
    encoding = encoding_of(data) or "utf-8"
    text, headers = data.decode(encoding), {}
    for delimiter in DELIMITERS:
        top = [_cells(row) for row, _ in _split(text, delimiter, TITLE_LINES)]
        if (at := _header_in(top, is_header)) is not None:
            headers[delimiter] = -at, len(top[at])
    if not headers:
        return None
    delimiter = max(headers, key=headers.__getitem__)
    written = _split(text, delimiter, limits.ROWS + 1)
    check_size(len(written), 0, limits.ROWS)
    rows = [_cells(row) for row, _ in written]
    return Sheet(rows, -headers[delimiter][0], Text(written, delimiter, encoding))


def _header_in(rows: list[Row], is_header: Callable[[Row], bool]) -> int | None:
    top = enumerate(islice(rows, TITLE_LINES))
    return next((at for at, row in top if is_header(names_in(row))), None)


def _split(text: str, delimiter: str, max_rows: int) -> list[Written]:
    """The csv module would not keep the quotation marks."""
    mark = re.escape(delimiter)
    cell = re.compile(rf'((?: *"(?:[^"]++|"")*+")?[^{mark}\r\n]*+)({mark}|\r\n?|\n|\Z)')
    rows: list[Written] = []
    row: Row = []
    for found in cell.finditer(text):
        if len(rows) == max_rows or not (found[0] or row):
            break
        row.append(found[1])
        if found[2] != delimiter:
            rows.append((row, found[2]))
            row = []
    return rows


def _cells(written: Row) -> Row:
    def unquoted(cell: str) -> str:
        bare = cell.strip()
        is_quoted = len(bare) > 1 and bare[0] == bare[-1] == '"'
        return bare[1:-1].replace('""', '"') if is_quoted else cell

    return [unquoted(without_unseen(cell)) for cell in written]


def _padded(row: Row, width: int) -> Row:
    return row + [""] * (width - len(row))
