"""A sheet of a workbook (.xlsx, .xlsm, .xlsb, .xls or .ods) as rows of text, through calamine."""

from __future__ import annotations

import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import python_calamine as calamine

from splitlab.tables.decoding import without_unseen
from splitlab.tables.merged import Merge
from splitlab.tables.problems import MAX_LISTED, Fix, Note, TableError, listed, quote
from splitlab.tables.records import check_size
from splitlab.tables.table import TITLE_LINES, loosely
from splitlab.tables.unpacking import check_unpacked_size, ods_merges
from splitlab.words import say

Rows = Iterator[tuple[int, list[str]]]


def sheet_names(data: bytes) -> list[str]:
    with _opened(data) as book:
        return _visible(book)


def read_sheet(
    data: bytes, wanted: str | None, target: str | None, max_rows: int, notes: list[Note]
) -> tuple[str, Rows, list[Merge]]:
    """The sheet's name, each row's number and cells, and the cells that are merged."""
    with _opened(data) as book:
        name, sheet = _named(book, wanted) if wanted else _only_table(book, target, notes)
        check_size(0, sheet.height * sheet.width, max_rows, TITLE_LINES)
        above, before = sheet.start or (0, 0)
        rows = sheet.to_python(preserve_errors=True)
        try:
            ranges = sheet.merged_cell_ranges
        except calamine.MergedCellsNotSupported:
            ranges = ods_merges(data, book.sheet_names.index(name))
    merges = [Merge(a + 1, b - before, c + 1, d - before) for (a, b), (c, d) in ranges]
    return name, enumerate(map(_texts, rows), above + 1), merges


@contextmanager
def _opened(data: bytes) -> Iterator[Any]:
    try:
        check_unpacked_size(data)
        yield calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
    except calamine.PasswordError:
        raise TableError(say("The workbook has a password. Save a copy without one.")) from None
    except (TableError, KeyboardInterrupt, ImportError):
        raise
    except BaseException:  # a panic in calamine is no Exception
        message = say(
            "This is no workbook, or a damaged one. Save the sheet as CSV, and use that file."
        )
        raise TableError(message) from None


def _visible(book: Any) -> list[str]:
    shown = (calamine.SheetTypeEnum.WorkSheet, calamine.SheetVisibleEnum.Visible)
    return [sheet.name for sheet in book.sheets_metadata if (sheet.typ, sheet.visible) == shown]


def _load(book: Any, name: str) -> Any:
    try:
        return book.get_sheet_by_name(name, load_merged_cells=True)
    except calamine.MergedCellsNotSupported:
        return book.get_sheet_by_name(name, load_merged_cells=False)


def _named(book: Any, wanted: str) -> tuple[str, Any]:
    names = _visible(book)
    matches = [name for name in book.sheet_names if name == wanted]
    matches += [name for name in book.sheet_names if loosely(name) == loosely(wanted)]
    matches += [name for number, name in enumerate(names, 1) if str(number) == wanted]
    if not matches:
        message = say(
            "There is no sheet {name}. The sheets are {names}.",
            name=quote(wanted),
            names=listed(names),
        )
        raise TableError(message, option="read")
    return matches[0], _load(book, matches[0])


def _only_table(book: Any, target: str | None, notes: list[Note]) -> tuple[str, Any]:
    """The one sheet that holds a table, or the one that has the target. Otherwise it asks."""
    tables, fitting, chosen = [], [], None
    for name in _visible(book):
        sheet = _load(book, name)
        if sheet.height > 1 and sheet.width > 1:
            tables.append(name)
            top = (str(cell) for row in sheet.to_python(nrows=TITLE_LINES) for cell in row)
            if target and loosely(target) in map(loosely, top):
                fitting.append(name)
            chosen = sheet if not chosen or fitting == [name] else chosen
    if not tables:
        raise TableError(say("The workbook has no sheet with a table."))
    names = fitting or tables
    if len(names) > 1:
        fixes = [Fix(say("Read {sheet}", sheet=quote(n)), "sheet", n) for n in names[:MAX_LISTED]]
        message = say("Several sheets hold a table: {names}. Choose one.", names=listed(names))
        raise TableError(message, *fixes)
    if len(tables) > 1:
        message = say(
            "Only the sheet {sheet} has {column}, so it is read.",
            sheet=quote(names[0]),
            column=quote(target or ""),
        )
        notes.append(Note(message))
    return names[0], chosen


def _texts(row: list[Any]) -> list[str]:
    return [repr(cell).removesuffix(".0") if type(cell) is float else _text(cell) for cell in row]


def _text(cell: Any) -> str:
    """As the sheet would be saved as CSV."""
    if isinstance(cell, str):
        return cell if cell.isascii() else without_unseen(cell)
    if isinstance(cell, bool):
        return str(cell).upper()
    return cell.value if isinstance(cell, calamine.CellError) else str(cell)
