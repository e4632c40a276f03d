"""A gradebook export of Moodle or Canvas, or any class list: who is in it, and their column."""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from splitlab.authoring.mistakes import did_you_mean
from splitlab.marking.report import MarkingError
from splitlab.marking.sheets import Row, names_in, read_sheet
from splitlab.tables.cells import guarded, tidy, typed_number

# Headers, in lower case.
NUMBERS = ["id number", "sis user id", "student number", "number", "student id", "学号", "學號"]
NUMBERS += ["sis login id", "username", "integration id", "用户名"]
FULL_NAMES = ["student", "full name", "name", "student name", "全名", "姓名"]
NAME_PARTS = [
    "first name",
    "firstname",
    "last name",
    "lastname",
    "surname",
    "名",
    "名字",
    "姓",
    "姓氏",
]
GRADES = ["grade", "成绩"]  # in Moodle's grading worksheet, which has one
MAXIMA = ["maximum grade", "最高成绩", "最高分"]
IDENTIFIERS = ["identifier", "标识符"]
ITEM = re.compile(
    r"(?P<canvas>.+) \(\d+\)|(?:[^:：]+[:：])?(?P<moodle>.+?) ?[(（](?:real|实数|分数)[)）]"
)
TOTAL = re.compile(r"total\b|总分|总计|总成绩")
CANVAS_TEST_STUDENT = ("student, test", "test student")


@dataclass(frozen=True)
class Entry:
    """A student's row."""

    row: int
    name: str
    lms_id: str  # as in the names of the system's downloads


class Roster:
    def __init__(self, path: Path) -> None:
        """Raises MarkingError."""
        known = {*NUMBERS, *FULL_NAMES, *NAME_PARTS}
        sheet = read_sheet(path, lambda names: len(names) > 1 and bool(known & set(names)))
        sheet = sheet or read_sheet(path, lambda names: len(list(filter(None, names))) > 1)
        if sheet is None:
            raise MarkingError(f"{path} is no table. Export the gradebook as CSV, and give that.")
        self.path, self.sheet, self.names = path, sheet, sheet.names()
        self.is_canvas = "id" in self.names and "section" in self.names
        self.id_column = self.column_of(["id"] if self.is_canvas else IDENTIFIERS)
        self.entries = [self._entry(row) for row in sheet.body() if self._is_student(row)]

    def column_of(self, names: list[str]) -> int | None:
        return next((self.names.index(name) for name in names if name in self.names), None)

    def _is_student(self, row: int) -> bool:
        if self.is_canvas:  # whose first rows hold the posting policies and the points possible
            has_id = bool(self.sheet.cell(row, self.id_column).strip())
            name = tidy(self.sheet.cell(row, self.column_of(FULL_NAMES))).casefold()
            return name not in ("points possible", *CANVAS_TEST_STUDENT) and (has_id or bool(name))
        return any(names_in(self.sheet.rows[row]))

    def _entry(self, row: int) -> Entry:
        full = self.column_of(FULL_NAMES)
        parts = [at for at, name in enumerate(self.names) if name in NAME_PARTS]
        # In a language that is not listed, Moodle's export still begins with the two names.
        columns = [full] if full is not None else parts or [0, 1]
        name = tidy(" ".join(self.sheet.cell(row, at) for at in columns))
        return Entry(row, name, re.sub(r"\D", "", self.sheet.cell(row, self.id_column)))

    def by_cell(self, column: int, key: Callable[[str], str]) -> dict[str, list[Entry]]:
        found = defaultdict(list)
        for entry in self.entries:
            found[key(self.sheet.cell(entry.row, column))].append(entry)
        return {cell: entries for cell, entries in found.items() if cell}

    # The column that is filled

    def column_for(self, titles: list[str], wanted: str | None, last: str) -> int:
        """`last` is the one that the last run filled. One past the end asks for a new column.
        Raises MarkingError if it is in doubt."""
        if wanted:
            return self._named(wanted)
        if last and self.sheet.header.count(last) == 1:
            return self.sheet.header.index(last)
        grade = self.column_of(GRADES)
        if grade is not None and (self.column_of(MAXIMA) is not None or self._is_empty(grade)):
            return grade
        items = self._items()
        words = [name_words(title) for title in titles]
        same = [
            at for at, name in enumerate(self.names) if name_words(items.get(at, name)) in words
        ]
        empty = [at for at in items if self._is_empty(at)]
        alike = [at for at in empty if any(_nested(name_words(items[at]), w) for w in words)]
        fitting = same or alike or empty
        is_anothers = not (same or alike) and any(_clashes(items[at], titles) for at in empty)
        if len(fitting) > 1 or is_anothers:
            listed = ", ".join(f"“{self.sheet.header[at]}”" for at in fitting)
            raise MarkingError(
                f"{self.path}: the marks might belong in {listed}. Name one with `--column`."
            )
        return fitting[0] if fitting else len(self.names)

    def _named(self, wanted: str) -> int:
        (name,) = names_in([wanted])
        found = [at for at, header in enumerate(self.names) if header == name]
        found = found or [at for at, item in self._items().items() if item == name]
        if len(found) != 1:
            problem = "several columns" if found else "no column"
            advice = did_you_mean(wanted, self.sheet.header)
            raise MarkingError(f"{self.path} has {problem} “{wanted}”. {advice}")
        return found[0]

    def _items(self) -> dict[int, str]:
        """The columns of assignments, each with its bare name."""
        matches = {at: ITEM.fullmatch(name) for at, name in enumerate(self.names)}
        return {
            at: (match["canvas"] or match["moodle"]).strip()
            for at, match in matches.items()
            if match and not (match["moodle"] and TOTAL.search(match["moodle"]))
        }

    def _is_empty(self, column: int) -> bool:
        return all(self.sheet.cell(each.row, column).strip() in ("", "-") for each in self.entries)

    def maximum(self, column: int) -> float | None:
        """The marks that the gradebook has the column out of, if it says."""
        if (maxima := self.column_of(MAXIMA)) is not None and self.entries:
            return typed_number(self.sheet.cell(self.entries[0].row, maxima).strip())
        row = self._points_row()
        return None if row is None else typed_number(self.sheet.cell(row, column).strip())

    def _points_row(self) -> int | None:
        rows = self.sheet.body()[:3]
        return next((r for r in rows if "points possible" in names_in(self.sheet.rows[r])), None)

    def filled(self, column: int, marks: dict[int, float], title: str, out_of: float) -> bytes:
        """`marks` are by row."""
        cells: dict[int, str] = {}
        if column == len(self.names):
            cells = {row: "" for row in self.sheet.body() if any(self.sheet.rows[row])}
            cells[self.sheet.header_at] = guarded(title)
            if (points := self._points_row()) is not None:
                marks = marks | {points: out_of}
        point = "," if self._has_decimal_commas() else "."
        cells |= {row: str(each).replace(".", point) for row, each in marks.items()}
        return self.sheet.with_column(column, cells)

    def _has_decimal_commas(self) -> bool:
        rows: list[Row] = self.sheet.rows
        return any(re.fullmatch(r"\d+,\d\d", cell) for row in rows for cell in row)


def name_words(name: str) -> frozenset[str]:
    """In no order, and without case or accents. A Chinese name need not have a space in it."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    bare = "".join(each for each in letters if not unicodedata.combining(each))
    return frozenset(re.findall(r"[\u3400-\u9fff]|\d+|[^\W\d_\u3400-\u9fff]+", bare))


def _nested(one: frozenset[str], other: frozenset[str]) -> bool:
    return bool(one and other) and (one <= other or other <= one)


def _clashes(item: str, titles: list[str]) -> bool:
    """As "Homework 2" does with "Homework 1"."""
    theirs, ours = ({int(n) for n in re.findall(r"\d+", text)} for text in (item, " ".join(titles)))
    return bool(theirs and ours) and not theirs & ours
