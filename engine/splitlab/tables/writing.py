"""A CSV file that a spreadsheet opens safely, and that reads back as the same table.

What a reader could not tell from the cells is said with quotation marks, which change nothing
for other programs. `tables.exported` reads them.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.tables.cells import guarded, may_be_misread
from splitlab.trees.numbers import exact

if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import Any

    Cell = str | float | None

BYTE_ORDER_MARK = "\ufeff"  # without it, Excel does not read UTF-8
TARGET_NAMES = ("target", "label", "survived", "class", "species", "type", "标签", "类别")


def write_csv(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> str:
    """For people and their spreadsheets. Numbers keep every digit, and None is an empty cell."""
    listed = list(rows)
    columns = [[row[at] for row in listed] for at in range(len(header))]
    spellings = [{word: _cell(guarded(word)) for word in _words(column)} for column in columns]
    return _joined([_cell(guarded(name)) for name in header], columns, spellings)


def write_table(header: list[str], columns: list[list[Any]]) -> str:
    """The last column is the target. Its name is quoted where the import form might propose
    another."""
    classes = _words(columns[-1])
    rivals = [name for name in header[:-1] if name.lower() in TARGET_NAMES]
    is_plain = header[-1].lower() in TARGET_NAMES or len(classes) > 1 or len(header) < 3
    return write_columns(header, columns[:-1] + [_bare(columns[-1])], bool(rivals) or not is_plain)


def write_columns(
    header: Sequence[str], columns: Sequence[Sequence[Cell]], marks_target: bool = False
) -> str:
    """For Splitlab to read again. Categories such as 1001 or NA are quoted, all down their column.

    Other programs quote numbers too, so such a file is signed: of the names that need no quotation
    marks, the last alone has them. With too few of those names, apostrophes mark the text.
    """
    plain = [at for at, name in enumerate(header) if not needs_quotes(name)]
    can_sign = len(plain) > 1
    words = [_words(column) for column in columns]
    doubtful = [can_sign and _are_doubtful(own) for own in words]
    names = [_cell(guarded(name, not can_sign)) for name in header]
    recurs = any(name in own for name, own in zip(header, words))  # as if it were a row of data
    if can_sign and (any(doubtful) or recurs or _are_doubtful(set(header))):
        names[plain[-1]] = _cell(guarded(header[plain[-1]]), True)
    if marks_target:
        names[-1] = _cell(guarded(header[-1], not can_sign), True)
    spellings = [
        {word: _cell(guarded(word, not can_sign), quoted) for word in own}
        for own, quoted in zip(words, doubtful)
    ]
    return _joined(names, columns, spellings)


def needs_quotes(text: str) -> bool:
    return any(mark in text for mark in ',;|"\t\r\n') or text.endswith("'")


def _joined(
    names: list[str], columns: Sequence[Sequence[Cell]], spellings: list[dict[str, str]]
) -> str:
    """It makes nothing for each row, which a large heap makes slow."""
    line = [","] * (2 * len(names) - 1) + ["\r\n"]  # a place for each cell, and the mark after it
    pieces = line * (len(columns[0]) + 1)
    for index, column in enumerate(columns):
        spelling, place = spellings[index], 2 * index
        pieces[place] = names[index]
        for cell in column:
            place += len(line)
            pieces[place] = spelling[cell] if isinstance(cell, str) else _number(cell)
    return BYTE_ORDER_MARK + "".join(pieces)


def _words(column: Sequence[Cell]) -> set[str]:
    return {cell for cell in column if isinstance(cell, str)}


def _are_doubtful(words: set[str]) -> bool:
    """Whether a reader would see numbers or gaps in them, or ask if Yes is yes."""
    unguarded = [word for word in words if word and word == guarded(word)]
    return any(map(may_be_misread, unguarded)) or len({w.lower() for w in words}) < len(words)


def _bare(labels: list[Any]) -> list[Any]:
    """Classes such as 0 and 1 are written as the numbers that they are."""
    for label in labels:
        whole = isinstance(label, str) and 0 < len(label) < 10 and not label.strip("0123456789")
        if not whole or str(int(label)) != label:
            return labels
    return [int(label) for label in labels]


def _number(number: float | None) -> str:
    if number is None:
        return ""
    text = repr(number)  # reads back exactly, and is many times quicker than `exact`
    if len(text) > 16 and float("%.15g" % number) == number:
        return exact(number)  # MicroPython's is not always the shortest: 8.050000000000001
    return text[:-2] if text.endswith(".0") else text


def _cell(text: str, quoted: bool = False) -> str:
    return '"%s"' % text.replace('"', '""') if quoted or needs_quotes(text) else text
