"""Named columns whose cells are still text, and what the user has said about how to read them."""

from __future__ import annotations

import csv
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from splitlab.tables.cells import unguarded
from splitlab.tables.problems import Note, TableError, delimiter_fix, header_fix, listed, quote
from splitlab.words import say

TITLE_LINES = 50  # a table's header stands this near the top
Answers = str | Sequence[str] | None  # each is VALUE for every column, or COLUMN=VALUE for one


class Reading(NamedTuple):
    """How to read a file that is ambiguous. Most files need none of it."""

    sheet: str | None = None  # a name, or a number from 1
    encoding: str | None = None
    delimiter: str | None = None  # one character, "tab" or "space"
    header: int | None = None  # a line number; 0 if the file has no header
    keep_lines: Sequence[int | str] = ()  # rows of data, whatever they look like
    skip_lines: Sequence[int | str] = ()
    categorical: Sequence[str] = ()  # columns to read as categories, whatever they hold
    decimal: Answers = None  # "point" or "comma"
    gaps: Answers = None  # more words that mean "unknown"
    keep: Answers = None  # words that do not, such as the region NA
    typos: Answers = None  # "merge" or "keep", where a column has both Yes and yes


class Table(NamedTuple):
    columns: dict[str, list[str | None]]  # None is an empty cell
    lines: list[int]  # where each row starts in the file
    reading: Reading
    notes: list[Note]
    delimiter: str = ""  # none in a format that stores numbers as such
    row_labels: str | None = None  # the unnamed first column, in which pandas and R label the rows
    declared: Mapping[str, type] = {}  # float or str, where the file gives a column's type
    sheet: str = ""
    target_is_last: bool = False  # as in an ARFF file, or one that Splitlab has marked so

    def find(self, name: str, option: str) -> str:
        """The column that the user means, whatever their letter case and spacing."""
        if name in self.columns:
            return name
        matches = [known for known in self.columns if loosely(known) == loosely(name)]
        if len(matches) == 1:
            return matches[0]
        raise self._unknown(name, matches, option)

    def parted(self, given: Sequence[str]) -> list[str]:
        """Commas part the names, unless they are in one."""
        known = set(map(loosely, self.columns))
        names: list[str] = []
        for text in given:
            whole = loosely(text) in known
            names += [text] if whole else next(csv.reader([" ".join(text.split())]))
        return [name.strip() for name in names if name.strip()]

    def answers(self, option: str, name: str | None) -> list[str]:
        """What an option says of this column alone, or with None, of every column."""
        given = getattr(self.reading, option) or ()
        pairs = map(self._column_and_value, [given] if isinstance(given, str) else given)
        return [value for column, value in pairs if column == name]

    def answer(self, option: str, name: str) -> str | None:
        """The column's own answer wins over a general one."""
        return [None, *self.answers(option, None), *self.answers(option, name)][-1]

    def check_answers(self) -> None:
        for option, choices in (("decimal", ("point", "comma")), ("typos", ("merge", "keep"))):
            given = getattr(self.reading, option) or ()
            for text in [given] if isinstance(given, str) else given:
                if self._column_and_value(text)[1] not in choices:
                    message = say(
                        "{option} takes {choices}, not {value}.",
                        option=option,
                        choices=listed(choices),
                        value=quote(text),
                    )
                    raise TableError(message, option="read")
        self.answers("gaps", None)
        self.answers("keep", None)

    def as_typed(self, name: str) -> list[str | None]:
        if self.declared.get(name) is str:
            return list(self.columns[name])
        return [unguarded(cell) if cell else None for cell in self.columns[name]]

    def line_of(self, name: str, cell: str) -> int:
        return self.lines[self.columns[name].index(cell)]

    def with_rows(self, rows: list[int]) -> Table:
        columns = {name: [cells[row] for row in rows] for name, cells in self.columns.items()}
        return self._replace(columns=columns, lines=[self.lines[row] for row in rows])

    def _column_and_value(self, text: str) -> tuple[str | None, str]:
        """Both a name and a value may hold an equals sign, as in `age=>=65`."""
        signs = [sign.start() for sign in re.finditer("=", text)]
        known = set(map(loosely, self.columns)) if signs else set()
        at = next((at for at in reversed(signs) if loosely(text[:at]) in known), None)
        if at is None and (not signs or any(text in cells for cells in self.columns.values())):
            return None, text
        at = signs[0] if at is None else at
        return self.find(text[:at], "read"), text[at + 1 :]

    def _unknown(self, name: str, matches: list[str], option: str) -> TableError:
        from difflib import get_close_matches

        if matches:
            message = say(
                "{name} could be any of {names}. Spell it exactly.",
                name=quote(name),
                names=listed(matches),
            )
            return TableError(message, option=option)
        known = {loosely(known): known for known in self.columns}
        for close in get_close_matches(loosely(name), known, n=1):
            message = say(
                "There is no column {name}. Did you mean {close}?",
                name=quote(name),
                close=quote(known[close]),
            )
            return TableError(message, option=option)
        message = say(
            "There is no column {name}. The columns are {names}.",
            name=quote(name),
            names=listed(list(self.columns)),
        )
        # The name may have been taken for a cell, or be one of several in a heading.
        top = (cell for cells in self.columns.values() for cell in cells[:TITLE_LINES] if cell)
        parts = (part for known in self.columns for part in re.split(r"[\t,;|:]", known))
        signs = ((header_fix(), top), (delimiter_fix(), parts))
        fixes = [fix for fix, texts in signs if loosely(name) in map(loosely, texts)]
        return TableError(message, *fixes, option=option)


def loosely(name: str) -> str:
    """A name as it is compared: "Petal length" and "petal_length" are one."""
    return re.sub(r"[\s_-]+", " ", name.strip()).casefold()
