"""Bytes into text."""

from __future__ import annotations

import unicodedata

from splitlab.tables.problems import Note, TableError, encoding_fix, quote
from splitlab.words import say

# A table has too few words to tell every code page apart, so others must be named.
DETECTED = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030", "cp1252")
_UNSEEN = "\ufeff\u200b\0\x1a"  # left by joined files, web pages and old exports
_MARKS_AS_BREAKS = bytes.maketrans(b",;\t", b"\n\n\n")


def decode(data: bytes, encoding: str | None, notes: list[Note]) -> str:
    name = encoding or encoding_of(data)
    if name is None:
        raise TableError(say("This is not a text file. Save the sheet as CSV, and use that file."))
    try:
        text = data.decode(name)
    except LookupError:
        message = say("There is no encoding called {name}.", name=quote(name))
        raise TableError(message, encoding_fix(), option="read") from None
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        message = say("Line {line} is not {encoding} text.", line=line, encoding=name)
        raise TableError(message, encoding_fix()) from None
    if not (encoding or text.isascii() or name.lower().startswith("utf")):
        message = say("The file was read as {encoding}. Check its words.", encoding=name)
        fix = encoding_fix()._replace(label=say("If they look wrong, choose the encoding"))
        notes.append(Note(message, (fix,)))
    return without_unseen(text)


def without_unseen(text: str) -> str:
    for mark in _UNSEEN:
        text = text.replace(mark, "")
    return unicodedata.normalize("NFC", text)


def encoding_of(data: bytes) -> str | None:
    if not (telling := _telling(data)):
        return "utf-8"
    import chardet  # which takes longer than reading a small table, and which a page must fetch

    return chardet.detect(telling, include_encodings=DETECTED)["encoding"]


def _telling(data: bytes) -> bytes:
    """The cells that are not ASCII. Among a table's digits, a detector would overlook them."""
    if b"\0" in data:  # UTF-16, or no text at all: it has no cells that bytes could show
        return data
    lines = b"\n".join(line for line in data.splitlines() if not line.isascii())
    cells = dict.fromkeys(lines.translate(_MARKS_AS_BREAKS).split(b"\n"))
    return b" ".join(cell for cell in cells if not cell.isascii())
