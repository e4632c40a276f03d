"""Reading JSON that may be anything, and writing it quickly on MicroPython."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING

from splitlab import heap

if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    Json = dict[str, Any]
    Piece = tuple[list[Any], str]  # a stretch of a list, and its text

VALUES_IN_A_PIECE, ROWS_IN_A_PIECE = 512, 256
MAX_VALUE_BYTES = 300_000  # the longest code, all in Chinese
WINDOW_BYTES = 20_000
MAX_DEPTH = 32  # far more than any work needs; MicroPython cannot compare or write much deeper JSON
DEPTH = 10  # in a record, a column of a table that was set aside is seven levels down

_columns: list[list[Piece]] = []  # of the last table that was written


def field(data: Any, name: str, expected: type) -> Any:
    """`data[name]`, or ValueError unless it has exactly that type."""
    if not isinstance(data, dict) or type(data.get(name)) is not expected:
        raise ValueError("bad " + name)
    return data[name]


def check_depth(data: Json) -> None:
    level: list[Any] = [data]
    containers = (list, dict)
    for _ in range(MAX_DEPTH):
        groups = [outer.values() if type(outer) is dict else outer for outer in level]
        level = [inner for group in groups for inner in group if type(inner) in containers]
    if level:
        raise ValueError("nested too deeply")


def holds_long_value(text: str) -> bool:
    """Whether this JSON has a text or a number longer than any work needs. Ask before parsing:
    MicroPython takes quadratic time over one, which for 6 MB is minutes."""
    if len(text) < MAX_VALUE_BYTES // 4:
        return False
    data = text.encode().replace(b"\\\\", b"_").replace(b'\\"', b"_")
    quotes = length = 0
    for start in range(0, len(data), WINDOW_BYTES):
        window = data[start : start + WINDOW_BYTES]
        found = window.count(b'"')
        unbroken = not found and (quotes % 2 or b"," not in window)
        length = length + len(window) - 3 * window.count(b"\\u") if unbroken else 0
        quotes += found
        if length > MAX_VALUE_BYTES:
            return True
    return False


def as_text(data: Any, depth: int = DEPTH) -> str:
    """Compact JSON. What lies below this depth is written whole."""
    return "".join(list(writing(data, depth)))


def writing(data: Any, depth: int = DEPTH) -> Iterator[str]:
    """The text in pieces, as MicroPython's `dumps` is quadratic in its output. It is also slow, so
    the pieces of a table's columns are kept, and after an edit only those that differ are new."""
    columns: list[list[Piece]] = []
    yield from _texts(data, columns, depth)
    if columns:
        _columns[:] = columns


def _texts(data: Any, columns: list[list[Piece]], depth: int) -> Iterator[str]:
    if not (depth and data and isinstance(data, (dict, list))):
        yield _dumps(data)
    elif isinstance(data, dict):
        for place, key in enumerate(data):
            yield ("," if place else "{") + _dumps(str(key)) + ":"
            yield from _texts(data[key], columns, depth - 1)
        yield "}"
    elif isinstance(data[0], (dict, list)) and len(data) <= ROWS_IN_A_PIECE:
        for place, item in enumerate(data):
            yield "," if place else "["
            yield from _texts(item, columns, depth - 1)
        yield "]"
    else:
        pieces: list[Piece] = []
        for piece in _pieces(data, len(columns)):
            yield "," if pieces else "["
            yield piece[1]
            pieces.append(piece)
            heap.tend()
        yield "]"
        if len(pieces) > 1 and not isinstance(data[0], (dict, list)):
            columns.append(pieces)


def _pieces(data: list[Any], place: int) -> Iterator[Piece]:
    width = 1 + len(data[0]) // 8 if isinstance(data[0], str) else 1  # as so many numbers
    size = ROWS_IN_A_PIECE if isinstance(data[0], (dict, list)) else VALUES_IN_A_PIECE // width or 1
    kept: list[Piece] = []
    # The column that stood in this place is the likeliest.
    for column in _columns[place:] + _columns[:place] if len(data) > size else ():
        (first, _), (last, _) = column[0], column[-1]
        if _alike(data[: len(first)], first) or _alike(data[-len(last) :], last):
            kept = column[:]
            break
    start, stop, tail = 0, len(data), []
    while kept and _alike(data[start : start + len(kept[0][0])], kept[0][0]):
        start += len(kept[0][0])
        yield kept.pop(0)
    while kept and _alike(data[max(stop - len(kept[-1][0]), start) : stop], kept[-1][0]):
        stop -= len(kept[-1][0])
        tail.append(kept.pop())
    for at in range(start, stop, size):
        values = data[at : min(at + size, stop)]
        yield values, _dumps(values)[1:-1]
    yield from reversed(tail)


def _alike(values: list[Any], kept: list[Any]) -> bool:
    """1 equals 1.0, but is written otherwise, so the first value must show the type."""
    return values == kept and _first_type(values) is _first_type(kept)


def _first_type(values: list[Any]) -> type:
    return type(next((value for value in values if value is not None), None))


def _dumps(data: Any) -> str:
    return json.dumps(data, separators=(",", ":"))
