"""An ARFF file, as Weka reads them, through liac-arff."""

from __future__ import annotations

import csv
import re
from collections.abc import Collection, Iterator
from itertools import repeat

import arff

from splitlab.tables import limits
from splitlab.tables.cells import typed_number
from splitlab.tables.problems import Note, TableError, quote
from splitlab.tables.records import check_width
from splitlab.words import say

_WORD = r"""(?:'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+"|[^\s,{}%'"]++)"""
_TOKEN = re.compile(rf"{_WORD}|%.*|[^\s,]")
_ATTRIBUTE = re.compile(
    rf"@attribute\s+(?P<name>{_WORD})\s*(?:\{{(?P<nominal>(?:[\s,]*+{_WORD})++)[\s,]*+\}}"
    r"|(?P<number>numeric|real|integer)\b|string\b|date\b)",
    re.IGNORECASE,
)


def read_arff(
    text: str, skipped: Collection[int], notes: list[Note]
) -> tuple[dict[str, type], Iterator[tuple[int, list[str]]]]:
    """Each column's declared type, float or str, and each row's line and cells."""
    declared: dict[str, type] = {}
    line, copies = 0, 1

    def lines() -> Iterator[str]:
        """The library would round a fraction declared `integer`, and refuses dates. So it is told
        that all but nominal values are strings, which also keeps them as typed."""
        nonlocal line, copies
        for line, row in enumerate(re.split(r"\r\n?|\n", text), 1):
            row = row.strip()
            if row[:10].lower() == "@attribute":
                yield f"@attribute a{line} {_declare(row, line, declared)}"
            elif row[:9].lower() == "@relation":
                yield "@relation r"
            elif line not in skipped and (tokens := _tokens(row)):
                copies = _weight(tokens, line)
                yield _with_commas(tokens, len(declared)) or row

    def rows() -> Iterator[tuple[int, list[str]]]:
        weighted = False
        try:
            for cells in data:
                weighted = weighted or copies != 1
                yield from repeat((line, [cell or "" for cell in cells]), copies)
        except arff.BadNominalValue:
            message = say("Line {line} has a value that its @attribute does not list.", line=line)
            raise TableError(message) from None
        except (arff.ArffException, ValueError, csv.Error):
            raise _malformed(line) from None
        if weighted:
            message = say(
                "A row with a weight is repeated that many times. "
                "Its copies can fall in different sets or folds."
            )
            notes.append(Note(message))

    try:
        data = arff.load(lines(), return_type=arff.DENSE_GEN)["data"]
    except arff.ArffException:
        raise _malformed(line) from None
    return declared, rows()


def _declare(row: str, line: int, declared: dict[str, type]) -> str:
    found = _ATTRIBUTE.match(row)
    if not found:
        message = say(
            "The @attribute on line {line} must be numeric, string, date or a list in braces.",
            line=line,
        )
        raise TableError(message)
    name = found["name"]
    name = re.sub(r"\\(.)", r"\1", name[1:-1]) if name[0] in "'\"" else name
    if name in declared:
        raise TableError(say("Line {line} declares {column} again.", line=line, column=quote(name)))
    declared[name] = float if found["number"] else str
    check_width(len(declared))
    return "{%s}" % ",".join(_tokens(found["nominal"])) if found["nominal"] else "string"


def _tokens(row: str) -> list[str]:
    """For Weka a comma, a tab and a space are alike, and a comment can start anywhere."""
    return [token for token in _TOKEN.findall(row) if token[0] != "%"]


def _weight(tokens: list[str], line: int) -> int:
    """Takes a closing {3} off the row. Three copies of the row give Weka's tree."""
    if len(tokens) < 4 or (tokens[-3], tokens[-1]) != ("{", "}"):
        return 1
    weight = typed_number(tokens[-2])
    if weight is None or weight < 0 or weight % 1:
        message = say(
            "Line {line} has the weight {weight}, but a row can only count a whole number of "
            "times. Multiply the weights to whole numbers, or remove them.",
            line=line,
            weight=quote(tokens[-2]),
        )
        raise TableError(message)
    del tokens[-3:]
    return int(min(weight, 2 * limits.ROWS))  # enough to be refused


def _with_commas(tokens: list[str], width: int) -> str:
    """The row as the library takes it; nothing if it is short, as one with an empty value is."""
    if (tokens[0], tokens[-1]) == ("{", "}") and not len(tokens) % 2:
        return "{%s}" % ",".join(map(" ".join, zip(tokens[1:-1:2], tokens[2:-1:2])))
    return ",".join(tokens) if len(tokens) == width else ""


def _malformed(line: int) -> TableError:
    return TableError(
        say(
            "Line {line} is not valid ARFF. After @data, a row has one value for each @attribute.",
            line=line,
        )
    )
