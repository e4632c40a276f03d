"""One run of the command, from the files to the folder of results."""

from __future__ import annotations

import hashlib
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import click

from splitlab.marking import essays, files
from splitlab.marking.assignment import Assignment
from splitlab.marking.candidates import Candidate, bare_number, candidates_of
from splitlab.marking.class_page import class_page
from splitlab.marking.feedback import feedback_page
from splitlab.marking.folder import CLASS_PAGE, MARKS, NOTES, ROSTER, Folder
from splitlab.marking.marker import Marker, Script
from splitlab.marking.matching import Matching
from splitlab.marking.report import MarkingError, Report
from splitlab.marking.roster import Roster
from splitlab.marking.submissions import Inbox
from splitlab.marking.tally import Tally
from splitlab.sandbox import Sandbox
from splitlab.tables.cells import typed_number
from splitlab.tables.writing import write_csv
from splitlab.trees.export import printable

if TYPE_CHECKING:
    from splitlab.tables.writing import Cell

FIRST = ["student", "number", "marks", "out of", "unmarked"]
LAST = ["variant", "file", "feedback", "notes"]


@dataclass(frozen=True)
class Outcome:
    """What is kept of a script."""

    total: float
    marks: list[float | None]
    unmarked: list[str]
    feedback: str


class Run:
    def __init__(self, assignment: Assignment, output: Path, report: Report) -> None:
        self.assignment, self.report = assignment, report
        self.folder = Folder(output, assignment.page_names, report)
        self.essays = essays.Essays(output, assignment, report)
        self.tally = Tally(assignment)
        self.outcomes: dict[Candidate, Outcome] = {}

    def mark(self, given: list[Path], roster_file: Path | None, column: str | None) -> str:
        """Says in a line what it did. Raises MarkingError, CourseError or SandboxError."""
        if roster_file and self.folder.holds(roster_file):
            raise MarkingError(f"{roster_file} would be written over. Move it out of the folder.")
        roster = Roster(roster_file) if roster_file else None
        self.essays.read()
        students = self.folder.students_before
        try:
            with tempfile.TemporaryFile() as spool:
                inbox = Inbox(self.assignment, spool)
                candidates = self._candidates(inbox, given, roster_file)
                at = roster.column_for(self._titles(), column, self.folder.column) if roster else 0
                self._mark_all(inbox, candidates)
            if roster:
                self._fill(roster, at, candidates)
            self._write(candidates)
            students = [_identity(each) for each in candidates]
        finally:
            self.folder.record(students)
        return self._summary()

    def _candidates(self, inbox: Inbox, given: list[Path], roster: Path | None) -> list[Candidate]:
        def is_spared(path: Path) -> bool:
            return self.folder.holds(path) or bool(roster and path.resolve() == roster.resolve())

        found = inbox.take(files.contents(given, is_spared, self.report), self.report)
        if candidates := candidates_of(found, self.assignment.variant_count):
            return candidates
        raise MarkingError(f"No file holds answers to {self.assignment.uri}. Nothing was written.")

    def _titles(self) -> list[str]:
        return [self.assignment.first_paper().title, Path(self.assignment.uri).stem]

    def _mark_all(self, inbox: Inbox, candidates: list[Candidate]) -> None:
        with click.progressbar(
            length=len(candidates), label="Marking", show_pos=True, file=sys.stderr
        ) as progress:
            for script in self._scripts(inbox, candidates):
                self.essays.settle(script)
                self.tally.count(script)
                name = self.folder.feedback_name(script.candidate)
                self.folder.write(name, feedback_page(script))
                marks = [result.marks for result in script.results]
                outcome = Outcome(script.total(), marks, script.unmarked(), name)
                self.outcomes[script.candidate] = outcome
                progress.update(1)

    def _scripts(self, inbox: Inbox, candidates: list[Candidate]) -> Iterator[Script]:
        """The caller speaks the student's language during its turn."""
        assignment = self.assignment
        for language in sorted({each.submission.language for each in candidates}):
            group = [each for each in candidates if each.submission.language == language]
            with Sandbox(assignment.catalogue(language)) as sandbox, assignment.speaking(language):
                if assignment.has_exercises and any(each.submission.has_code for each in group):
                    sandbox.warm()  # while the lesson is built
                assignment.first_paper()
                yield from Marker(assignment, inbox, sandbox).scripts(group)

    def _fill(self, roster: Roster, column: int, candidates: list[Candidate]) -> None:
        paper, tell = self.assignment.first_paper(), self.report.tell
        matching = Matching(roster, candidates, self.assignment.variant_count)
        marks, waiting = {}, 0
        for candidate, entry in matching.entries.items():
            outcome, before = self.outcomes[candidate], roster.sheet.cell(entry.row, column).strip()
            if outcome.unmarked:
                waiting += 1
                continue
            marks[entry.row] = outcome.total
            was = typed_number(before)
            if before not in ("", "-") and (was is None or abs(was - outcome.total) > 0.005):
                candidate.notes.append(f"The roster had “{before}”, and now has {outcome.total}.")
        self.folder.write(ROSTER, roster.filled(column, marks, paper.title, paper.out_of()))
        header = roster.sheet.cell(roster.sheet.header_at, column)
        self.folder.column = header
        place = f"the column “{header}”" if header else f"a new column, “{paper.title}”"
        tell(f"{ROSTER} has {len(marks)} of {len(roster.entries)} marks, in {place}.")
        if waiting:
            tell(f"{waiting} more will go in once their answers in {essays.NAME} are marked.")
        if (most := roster.maximum(column)) not in (None, paper.out_of()):
            tell(
                f"The marks are out of {paper.out_of()}, but that column is out of {most:g}. "
                f"Set the assignment's maximum to {paper.out_of()} before you import it."
            )
        matching.tell_of_missing(self.report)

    def _write(self, candidates: list[Candidate]) -> None:
        assignment, folder, paper = self.assignment, self.folder, self.assignment.first_paper()
        if sheet := self.essays.text():
            folder.replace(essays.NAME, sheet.encode(errors="replace"))
        for candidate in candidates:
            for note in candidate.notes:
                self.report.tell(f"{candidate.label()}: {note}")
        gone = set(folder.students_before) - {_identity(each) for each in candidates}
        if gone and (folder.path / MARKS).exists():
            self.report.tell(
                f"These files lack {len(gone)} of the last run's students. Give all the files each "
                f"time, late ones too. The last marks are kept as {folder.set_aside(MARKS)}."
            )
        tasks = ["#" * (name in FIRST + LAST) + name for name in paper.tasks]
        rows = [self._row(each, paper.out_of()) for each in candidates]
        folder.write(MARKS, write_csv([*FIRST, *tasks, *LAST], rows))
        with assignment.speaking(assignment.language):
            folder.write(CLASS_PAGE, class_page(self.tally, paper, assignment.language))
        if self.report.lines:
            folder.write(NOTES, "".join(f"{line}\n" for line in self.report.lines))
        folder.remove_outdated()

    def _row(self, candidate: Candidate, out_of: float) -> list[Cell]:
        outcome, file = self.outcomes[candidate], candidate.submission
        return [
            printable(candidate.name),
            printable(candidate.number),
            outcome.total,
            out_of,
            " ".join(outcome.unmarked),
            *outcome.marks,
            file.variant or None,
            printable(file.path),
            outcome.feedback,
            printable(" ".join(candidate.notes)),
        ]

    def _summary(self) -> str:
        size, waiting = len(self.outcomes), sum(len(o.unmarked) for o in self.outcomes.values())
        done = f"Marked {size} student{'s' * (size != 1)} into {self.folder.path}."
        answers = "1 answer is" if waiting == 1 else f"{waiting} answers are"
        sheet = self.folder.path / essays.NAME
        rest = f" {answers} still unmarked: fill in {sheet}, and run this again."
        return done + rest * bool(waiting)


def _identity(candidate: Candidate) -> str:
    who = bare_number(candidate.number) or candidate.name.casefold()
    return hashlib.sha256(who.encode(errors="replace")).hexdigest()[:12]
