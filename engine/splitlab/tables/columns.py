"""Whether a column holds numbers or categories, and its values as such."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from itertools import islice
from typing import Any

from splitlab.tables.cells import CURRENCIES, unguarded
from splitlab.tables.gaps import gap_fix, gap_words, gaps_in
from splitlab.tables.numerals import Numeral, numeral, plain_numbers
from splitlab.tables.problems import Fix, Note, TableError, categorical_fix, quote
from splitlab.tables.table import Table
from splitlab.words import say

FEW = 10  # this many distinct values can be levels of a category, such as 2, 3, 4, 5more
MAX_LEVELS = 50  # past this a column holds names or prose, whose letter case is nobody's slip
SAMPLE = 200
_TICKED_BOXES = re.compile(r"(\d\d?),(?!\1$)[1-9]\d?")  # "1,3" in a survey: answers 1 and 3


def values_of(table: Table, name: str, notes: list[Note]) -> list[Any]:
    """Floats if the column holds numbers, and else words. None is a gap."""
    if is_categorical(table, name):
        return words_of(table, name)
    cells = table.columns[name]
    if all(map(_is_no_number, gap_words(table, name))) and (plain := _plain(table, name, cells)):
        return plain
    counts = _counts(table, name)
    numbers = _numbers(table, name, counts, notes)
    return words_of(table, name) if numbers is None else list(map(numbers.get, cells))  # type: ignore[arg-type]


def words_of(table: Table, name: str, ask: bool = True) -> list[Any]:
    """As typed, unless the user has said that Yes and yes are the same."""
    counts, typos = _counts(table, name), table.answer("typos", name)
    is_declared = table.declared.get(name) is str
    spelling: dict[str | None, str] = {c: c if is_declared else unguarded(c) for c in counts}
    if typos == "merge":
        usual = {gist(cell): cell for cell in sorted(counts, key=lambda c: (counts[c], c))}
        spelling = {cell: spelling[usual[gist(cell)]] for cell in counts}
    elif ask and typos is None and len(counts) <= MAX_LEVELS and not is_declared:
        _ask_about_typos(table, name, counts)
    return list(map(spelling.get, table.columns[name]))


def is_categorical(table: Table, name: str) -> bool:
    """Whether the file or the user has said so."""
    named = [table.find(given, "read") for given in table.reading.categorical]
    return table.declared.get(name) is str or name in named


def looks_numeric(table: Table, name: str) -> bool:
    """A quick look, for offering columns to choose from. Never raises for the column's cells."""
    gaps = gap_words(table, name)
    cells = [cell for cell in dict.fromkeys(table.columns[name]) if cell and cell not in gaps]
    numbers = sum(1 for cell in cells[:SAMPLE] if numeral(cell))
    return 2 * numbers > len(cells[:SAMPLE]) and not is_categorical(table, name)


def unit_of(table: Table, name: str) -> str:
    """What the cells of a numeric column share, such as "kg" or "$"."""
    numerals = filter(None, map(numeral, filter(None, table.columns[name])))
    return max((found.unit for found in islice(numerals, FEW)), default="")


def _is_no_number(word: str) -> bool:
    return not any(map(str.isdigit, word))


def _counts(table: Table, name: str) -> dict[str, int]:
    """Without the gaps, in the order of first appearance."""
    counts = Counter(table.columns[name])
    gaps = gaps_in(table, name, counts)
    return {cell: n for cell, n in counts.items() if cell is not None and cell not in gaps}


def _plain(table: Table, name: str, cells: list[Any]) -> list[float] | None:
    """The quick way, where a program has written every cell and 1.234 can be no thousand."""
    decimal = table.answer("decimal", name)
    values = plain_numbers(cells) if decimal != "comma" and all(cells) else None
    if not values or decimal or table.delimiter in ("", ","):
        return values
    pointed = [cell for cell in cells if "." in cell]
    is_clear = not pointed or any(cell[-4:-3] != "." or cell[0] in "0." for cell in pointed)
    return values if is_clear else None


def _numbers(
    table: Table, name: str, counts: dict[str, int], notes: list[Note]
) -> dict[str, float] | None:
    if (plain := _plain(table, name, list(counts))) is not None:
        return dict(zip(counts, plain))
    numerals = _with_one_unit({cell: found for cell in counts if (found := numeral(cell))})
    if all(cell[0] in "(（" for cell in numerals):
        return None  # (1) is an accountant's −1 only beside other numbers
    if len(numerals) < len(counts):
        _check_words(table, name, counts, numerals, notes)
        return None
    if unit := max(found.unit for found in numerals.values()):
        message = say("{column} is read as numbers, in {unit}.", column=quote(name), unit=unit)
        notes.append(Note(message, (categorical_fix(name),)))
    decimal = table.answer("decimal", name) or _decimal_mark(table, name, numerals)
    return {cell: found.value(decimal) for cell, found in numerals.items()}


def _with_one_unit(numerals: dict[str, Numeral]) -> dict[str, Numeral]:
    """The cells that share the commonest unit. 12% beside 0.5, or 3 kg beside 3 g, are not."""
    units = Counter(found.unit for found in numerals.values())
    unit = max(sorted(units), key=units.__getitem__, default="")
    money = bool(unit) and unit in CURRENCIES
    kept = {c: n for c, n in numerals.items() if n.unit == unit or (money and not n.unit)}
    is_name = len(kept) == 1 or (len(kept) <= FEW and not any(" " in c or "." in c for c in kept))
    return {} if unit.isalpha() and is_name else kept  # 4WD, 3rd and "1 Low" are names


def _check_words(
    table: Table, name: str, counts: dict[str, int], numerals: dict[str, Numeral], notes: list[Note]
) -> None:
    """Asks if the words may be slips or gaps. Levels such as 2, 4, more only get a note."""
    words = [cell for cell in counts if cell not in numerals]
    if set(words) & {*table.answers("keep", None), *table.answers("keep", name)}:
        return
    filled, wordy = sum(counts.values()), sum(counts[word] for word in words)
    rare = 5 * wordy <= filled or (wordy < 5 and 2 * wordy <= filled)
    measured = len(numerals) > max(FEW, 3 * len(words))
    stand_ins = all(map(_is_no_number, words)) and (
        len(words) + 1 < len(numerals) or not any(map(str.isalpha, "".join(words)))
    )
    fixes = gap_fix(name, words[0]), categorical_fix(name)
    if rare or measured or stand_ins or name in table.declared:
        line = table.line_of(name, words[0])
        message = say(
            "{column} holds numbers, but line {line} has {word}. Correct it, or say what it means.",
            column=quote(name),
            line=line,
            word=quote(words[0]),
        )
        skip = Fix(say("Leave out line {line}", line=line), "skip_lines", str(line))
        raise TableError(message, *fixes, *[skip] * (counts[words[0]] == 1))
    if 2 * wordy <= filled or len(words) <= 2:
        message = say(
            "{column} mixes numbers with words such as {word}, and is read as categories.",
            column=quote(name),
            word=quote(words[0]),
        )
        notes.append(Note(message, fixes[: len(words) <= 2]))


def _decimal_mark(table: Table, name: str, numerals: dict[str, Numeral]) -> str:
    """How to read a cell such as 1,234: as its column shows, or else as the rest of the file."""
    doubtful = [cell for cell, found in numerals.items() if found.ambiguous]
    lists = [cell for cell in numerals if "," in cell] if _may_be_lists(table, numerals) else []
    if not doubtful and not lists:
        return "point"
    marks = _marks(table, numerals) or _marks_in_file(table)
    if lists and marks != {"comma"}:
        message = say(
            "In {column}, {cell} on line {line} could be a number or a list.",
            column=quote(name),
            cell=quote(lists[0]),
            line=table.line_of(name, lists[0]),
        )
        number = say("It means {number}", number=f"{numerals[lists[0]].comma:g}")
        raise TableError(message, Fix(number, "decimal", "comma", name), categorical_fix(name))
    has_points = not lists and not any("," in cell for cell in doubtful)
    if has_points and (not table.delimiter or (table.delimiter == "," and not marks)):
        return "point"
    if len(marks) == 1 and (table.delimiter or not any("." in cell for cell in doubtful)):
        return str(marks.pop())
    found = numerals[doubtful[0]]
    message = say(
        "In {column}, {cell} on line {line} could have a decimal mark or a thousands mark.",
        column=quote(name),
        cell=quote(doubtful[0]),
        line=table.line_of(name, doubtful[0]),
    )
    raise TableError(
        message,
        Fix(say("It means {number}", number=f"{found.point:g}"), "decimal", "point", name),
        Fix(say("It means {number}", number=f"{found.comma:g}"), "decimal", "comma", name),
    )


def _may_be_lists(table: Table, numerals: dict[str, Numeral]) -> bool:
    """Where commas part the cells, a comma inside one is no proof of a decimal mark."""
    alike = (
        _TICKED_BOXES.fullmatch(cell) or (cell.isdigit() and len(cell) < 3) for cell in numerals
    )
    return table.delimiter in ("", ",") and all(alike)


def _marks(table: Table, numerals: dict[str, Numeral]) -> set[str | None]:
    return set() if _may_be_lists(table, numerals) else {n.mark for n in numerals.values()} - {None}


def _marks_in_file(table: Table) -> set[str | None]:
    marks: set[str | None] = set()
    for name, cells in table.columns.items():
        gaps = gap_words(table, name)
        sample = [cell for cell in dict.fromkeys(cells[: 10 * SAMPLE]) if cell and cell not in gaps]
        numerals = {cell: found for cell in sample[:SAMPLE] if (found := numeral(cell))}
        if len(numerals) == len(sample[:SAMPLE]):
            marks |= _marks(table, numerals)
    return marks


def _ask_about_typos(table: Table, name: str, counts: dict[str, int]) -> None:
    seen: dict[str, str] = {}
    for cell in counts:
        first = seen.setdefault(gist(cell), cell)
        if first != cell:
            message = say(
                "{column} has {first}, and on line {line} it has {second}.",
                column=quote(name),
                first=quote(first),
                second=quote(cell),
                line=table.line_of(name, cell),
            )
            raise TableError(
                message,
                Fix(say("They are the same"), "typos", "merge", name),
                Fix(say("They are different"), "typos", "keep", name),
            )


def gist(cell: str) -> str:
    """Without letter case, full-width forms, a closing full stop, and the zeros of 1.0."""
    text = unicodedata.normalize("NFKC", cell).casefold().rstrip(".。")
    return re.sub(r"^(-?\d+)[.,]0+$", r"\1", text)
