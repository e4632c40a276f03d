"""Whether a column holds numbers or categories, and its values as such."""

from __future__ import annotations

import unicodedata
from collections import Counter
from typing import Any

from splitlab.tables.cells import CURRENCIES, unguarded
from splitlab.tables.numerals import Numeral, numeral, plain_numbers
from splitlab.tables.problems import Fix, Note, TableError, categorical_fix, quote
from splitlab.tables.reading import Table
from splitlab.words import say

FEW = 10  # this many distinct values can be levels of a category, such as 2, 3, 4, 5more
MOST_LEVELS = 50  # past this a column holds names or prose, whose letter case is nobody's slip
SAMPLE = 200


def values_of(table: Table, name: str, notes: list[Note]) -> list[Any]:
    """Floats if the column holds numbers, and else words. None is a gap."""
    numbers = None if is_declared_categorical(table, name) else _numbers(table, name, notes)
    if numbers is None:
        return words_of(table, name)
    return [None if cell is None else numbers[cell] for cell in table.columns[name]]


def words_of(table: Table, name: str) -> list[Any]:
    cells = table.columns[name]
    counts = _counts(cells)
    spelling = {cell: unguarded(cell) for cell in counts}
    if table.reading.typos == "merge":
        usual = {_gist(cell): cell for cell in sorted(counts, key=lambda c: (counts[c], c))}
        spelling = {cell: spelling[usual[_gist(cell)]] for cell in counts}
    elif table.reading.typos is None and len(counts) <= MOST_LEVELS:
        _refuse_typos(table, name, counts)
    return [None if cell is None else spelling[cell] for cell in cells]


def is_declared_categorical(table: Table, name: str) -> bool:
    return name in [table.find(given, "read") for given in table.reading.categorical]


def looks_numeric(table: Table, name: str) -> bool:
    """A quick look, for offering columns to choose from. Never raises for the column's cells."""
    cells = [cell for cell in table.columns[name] if cell is not None][:SAMPLE]
    numbers = sum(1 for cell in cells if numeral(cell))
    return 2 * numbers > len(cells) and not is_declared_categorical(table, name)


def _counts(cells: list[str | None]) -> dict[str, int]:
    """In the order of first appearance."""
    return {cell: count for cell, count in Counter(cells).items() if cell is not None}


def _numbers(table: Table, name: str, notes: list[Note]) -> dict[str, float] | None:
    counts = _counts(table.columns[name])
    if table.reading.decimal != "comma" and (plain := plain_numbers(counts)) is not None:
        clear = table.commas or table.reading.decimal or not any(c[-4:-3] == "." for c in counts)
        if clear:
            return plain
    numerals = _with_one_unit({cell: found for cell in counts if (found := numeral(cell))}, counts)
    if len(numerals) < len(counts):
        _check_words(table, name, counts, numerals, notes)
        return None
    if unit := max((found.unit for found in numerals.values()), default=""):
        message = say("{column} is read as numbers, in {unit}.", column=quote(name), unit=unit)
        notes.append(Note(message))
    decimal = _decimal_mark(table, name, numerals)
    return {cell: _value(found, decimal) for cell, found in numerals.items()}


def _with_one_unit(numerals: dict[str, Numeral], counts: dict[str, int]) -> dict[str, Numeral]:
    """The cells that share the commonest unit. 12% beside 0.5, or 3 kg beside 3 g, are not."""
    units: Counter[str] = Counter()
    for cell, found in numerals.items():
        units[found.unit] += counts[cell]
    unit = max(sorted(units), key=units.__getitem__, default="")
    money = bool(unit) and unit in CURRENCIES
    kept = {c: n for c, n in numerals.items() if n.unit == unit or (money and not n.unit)}
    is_name = unit.isalpha() and len(kept) <= FEW and not any(" " in c or "." in c for c in kept)
    return {} if is_name else kept  # 4WD and 3rd are names


def _check_words(
    table: Table, name: str, counts: dict[str, int], numerals: dict[str, Numeral], notes: list[Note]
) -> None:
    """Raises if a few words stand among numbers; a column of codes only gets a note."""
    words = [cell for cell in counts if cell not in numerals]
    filled, wordy = sum(counts.values()), sum(counts[word] for word in words)
    measured = len(numerals) > FEW and len(numerals) > 3 * len(words)
    if 2 * wordy > filled and not measured:
        return
    if 5 * wordy > filled and wordy >= 5 and (len(words) > FEW or len(numerals) <= FEW):
        message = say(
            "{column} mixes numbers with words such as {word}, and is read as categories.",
            column=quote(name),
            word=quote(words[0]),
        )
        notes.append(Note(message))
        return
    message = say(
        "{column} holds numbers, but line {line} has {word}. Correct it, or say what it means.",
        column=quote(name),
        line=_line_of(table, name, words[0]),
        word=quote(words[0]),
    )
    as_gap = Fix(say("Read {word} as a gap", word=quote(words[0])), "gaps", words[0])
    raise TableError(message, as_gap, categorical_fix(name))


def _decimal_mark(table: Table, name: str, numerals: dict[str, Numeral]) -> str:
    """How to read a cell such as 1,234: as its column shows, or else as the rest of the file."""
    doubtful = [cell for cell, found in numerals.items() if found.ambiguous]
    if table.reading.decimal or not doubtful:
        return table.reading.decimal or "point"
    marks = {found.mark for found in numerals.values()} - {None} or _marks_in_file(table)
    if not marks and table.commas and not any("," in cell for cell in doubtful):
        return "point"
    if len(marks) == 1:
        return str(marks.pop())
    found = numerals[doubtful[0]]
    message = say(
        "In {column}, {cell} on line {line} could have a decimal mark or a thousands mark.",
        column=quote(name),
        cell=quote(doubtful[0]),
        line=_line_of(table, name, doubtful[0]),
    )
    raise TableError(
        message,
        Fix(say("It means {number}", number=f"{found.point:g}"), "decimal", "point"),
        Fix(say("It means {number}", number=f"{found.comma:g}"), "decimal", "comma"),
    )


def _marks_in_file(table: Table) -> set[str | None]:
    marks: set[str | None] = set()
    for cells in table.columns.values():
        numerals = [numeral(cell) for cell in list(_counts(cells[: 10 * SAMPLE]))[:SAMPLE]]
        if all(numerals):
            marks |= {found.mark for found in numerals if found}
    return marks - {None}


def _value(found: Numeral, decimal: str) -> float:
    preferred, other = found[:2] if decimal == "point" else (found.comma, found.point)
    return (other or 0.0) if preferred is None else preferred


def _refuse_typos(table: Table, name: str, counts: dict[str, int]) -> None:
    seen: dict[str, str] = {}
    for cell in counts:
        first = seen.setdefault(_gist(cell), cell)
        if first != cell:
            message = say(
                "{column} has {first}, and on line {line} it has {second}.",
                column=quote(name),
                first=quote(first),
                second=quote(cell),
                line=_line_of(table, name, cell),
            )
            raise TableError(
                message,
                Fix(say("They are the same"), "typos", "merge"),
                Fix(say("They are different"), "typos", "keep"),
            )


def _gist(cell: str) -> str:
    """Without letter case, full-width forms and a closing full stop."""
    return unicodedata.normalize("NFKC", cell).casefold().rstrip(".。")


def _line_of(table: Table, name: str, cell: str) -> int:
    return table.lines[table.columns[name].index(cell)]
