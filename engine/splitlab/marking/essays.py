"""The sheet in which a person marks essays, and whatever else the engine cannot.

A row is known by its `key`, a digest of the question, the student and the answer. So it may be
sorted or saved by any spreadsheet, and a mark never passes to an answer that has changed.
"""

from __future__ import annotations

import hashlib
import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from html import unescape
from pathlib import Path

from splitlab.marking.assignment import Assignment
from splitlab.marking.candidates import bare_number
from splitlab.marking.marker import Result, Script
from splitlab.marking.report import MarkingError, Report, figure
from splitlab.marking.sheets import Sheet, read_sheet
from splitlab.tables.cells import typed_number, unguarded
from splitlab.tables.decoding import without_unseen
from splitlab.tables.writing import write_csv

NAME = "essays.csv"
SAVED_AS = [NAME, "essays.xlsx", "essays.xlsm", "essays.xls", "essays.ods"]
COLUMNS = ["question", "student", "number", "answer", "marks", "out of", "comment"]
COLUMNS += ["rubric", "asked", "status", "key"]
OURS = [name for name in COLUMNS if name not in ("marks", "comment")]
REPLACED = "no longer counts"
MAX_CELL = 32_000  # Excel's limit
UNWRITABLE = re.compile("[\0-\x08\x0b-\x1f\ud800-\udfff]")
NO_WORDS = re.compile(r"[\W\d]+")
UNFIT = "This answer does not fit the task as it is now. The task has changed, or the file has."

Cells = dict[str, str]  # by column


@dataclass
class Essays:
    folder: Path
    assignment: Assignment
    report: Report
    columns: list[str] = field(default_factory=lambda: list(COLUMNS))
    known: dict[str, Cells] = field(default_factory=dict)  # by key, as they were found
    loose: list[Cells] = field(default_factory=list)  # rows that a person has added
    current: dict[str, Cells] = field(default_factory=dict)

    def read(self) -> None:
        """Raises MarkingError rather than lose a cell."""
        for path in filter(Path.is_file, (self.folder / name for name in SAVED_AS)):
            sheet = read_sheet(path, lambda names: {"key", "marks"} <= set(names))
            if sheet is None:
                raise MarkingError(
                    f"{path} has lost its column `key` or `marks`, so its marks cannot be read. "
                    "Put the column back, or move the file away to get a new one."
                )
            self._take(sheet, path)

    def _take(self, sheet: Sheet, path: Path) -> None:
        names = _column_names(sheet)
        self.columns += [name for name in names if name not in self.columns]
        for at in sheet.body():
            row = {
                name: unguarded(cell) for name, cell in zip(names, sheet.rows[at]) if cell.strip()
            }
            if key := row.get("key", "").strip().lower():
                self._join(self.known.setdefault(key, {}), row, path)
            elif row and row not in self.loose:
                self.loose.append(row)
                if "marks" in row:
                    self.report.tell(f"{path}: row {at + 1} has no key, so its marks do not count.")

    def _join(self, row: Cells, other: Cells, path: Path) -> None:
        for name, cell in other.items():
            before = row.setdefault(name, cell)
            if name not in OURS and _meaning(before) != _meaning(cell):
                raise MarkingError(
                    f"The answer of {row.get('student', '')} to `{row.get('question', '')}` "
                    f"has both “{before}” and “{cell}” as its {name}, the second in {path}. "
                    "Make them agree, or keep only one of the sheets or rows."
                )

    def settle(self, script: Script) -> None:
        """Gives the script what a person has typed, and notes what they have yet to mark."""
        for result in script.results:
            if result.marking.share is None:
                ours = self._row(script, result)
                self.current[ours["key"]] = ours
                typed = self.known.get(ours["key"], {})
                result.comment = typed.get("comment", "").strip()
                result.by_hand = _marks_in(typed.get("marks", ""), script, result)
                if not result.fits:
                    script.candidate.notes.append(
                        f"The answer to `{result.task.id}` does not fit the task as it is now, "
                        f"and is in {NAME}."
                    )

    def _row(self, script: Script, result: Result) -> Cells:
        candidate, answer = script.candidate, result.answer or {}
        paper = self.assignment.paper(self.assignment.language, candidate.submission.variant)
        task = paper.tasks[result.task.id]
        given = answer.get("code", answer.get("given", answer))
        text = given if isinstance(given, str) else json.dumps(given, ensure_ascii=False)
        advice = " ".join(finding.advice for finding in result.marking.findings)
        who = bare_number(candidate.number), candidate.name.casefold()
        digest = hashlib.sha256(json.dumps([task.id, who, text]).encode()).hexdigest()
        return {
            "question": task.id,
            "student": candidate.name,
            "number": candidate.number,
            "answer": _as_cell(text),
            "out of": str(figure(task.marks)),
            "rubric": _as_text(task.spec.get("rubric", advice)) if result.fits else UNFIT,
            "asked": _as_text(task.spec.get("question", "")) or task.title,
            "status": "",
            "key": "k" + digest[:15],  # the letter keeps it text in a spreadsheet
        }

    def text(self) -> str | None:
        """None where the sheet on disk needs no change."""
        rows = {key: row | {"status": REPLACED} for key, row in self.known.items()}
        rows |= {key: self.known.get(key, {}) | row for key, row in self.current.items()}
        if all(
            key in self.known and _facts(r) == _facts(self.known[key]) for key, r in rows.items()
        ):
            return None
        places = {name: at for at, name in enumerate(self.assignment.first_paper().tasks)}

        def order(row: Cells) -> tuple[object, ...]:
            question = places.get(row.get("question", ""), len(places))
            return row["status"], question, row.get("student", "").casefold(), row["key"]

        listed = [*sorted(rows.values(), key=order), *self.loose]
        return write_csv(self.columns, (self._cells(row) for row in listed))

    def _cells(self, row: Cells) -> list[str]:
        return [UNWRITABLE.sub("", row.get(name, "")) for name in self.columns]


def _column_names(sheet: Sheet) -> list[str]:
    """A person's own columns keep their spelling, and get a name if they lack one."""
    names: list[str] = []
    for at in range(max(map(len, sheet.rows))):
        written = sheet.cell(sheet.header_at, at).strip()
        name = written.casefold() if written.casefold() in COLUMNS else written
        names.append(name if name and name not in names else f"column {at + 1}")
    return names


def _facts(row: Cells) -> Iterable[object]:
    """What is worth writing the sheet again for. An answer that a spreadsheet has garbled is,
    while someone has yet to read it."""
    names = ["status", "out of"] + ["answer"] * ("marks" not in row)
    return [_meaning(without_unseen(row.get(name, ""))) for name in names]


def _meaning(cell: str) -> object:
    number = typed_number(cell.strip())
    return cell.split() if number is None else number


def _marks_in(cell: str, script: Script, result: Result) -> float | None:
    marks, most = typed_number(cell.strip()), figure(result.task.marks)
    if marks is not None and 0 <= marks <= most:
        return figure(marks)
    if cell:
        script.candidate.notes.append(
            f"“{cell}” in {NAME} is no mark from 0 to {most}, so `{result.task.id}` is unmarked."
        )
    return None


def _as_cell(answer: str) -> str:
    """A spreadsheet would show an answer such as 1/2 as a date."""
    text = UNWRITABLE.sub("", answer)[:MAX_CELL]
    return f"“{text}”" if NO_WORDS.fullmatch(text) else text


def _as_text(markup: str) -> str:
    """With a line for each paragraph or item."""
    markup = re.sub(r"<li\b[^>]*>", "• ", " ".join(markup.split()))
    markup = re.sub(r"</(p|li|tr|div)>|<br\b[^>]*>", "\n", markup)
    lines = unescape(re.sub(r"<[^>]*>", "", markup)).splitlines()
    return "\n".join(filter(None, map(str.strip, lines)))
