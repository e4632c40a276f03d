"""The folder of results. A run replaces only what an earlier one wrote and nobody has edited."""

from __future__ import annotations

import hashlib
import json
import re
from itertools import count
from pathlib import Path

from splitlab.marking import essays
from splitlab.marking.candidates import Candidate
from splitlab.marking.report import MarkingError, Report

MARKS, ROSTER, CLASS_PAGE, NOTES = "marks.csv", "roster.csv", "class.html", "notes.txt"
FEEDBACK, EARLIER = "feedback", "earlier"
RECORD, VERSION = ".splitlab-mark", 1
OWN_NAMES = (MARKS, ROSTER, CLASS_PAGE, NOTES, RECORD, *essays.SAVED_AS, FEEDBACK, EARLIER)
# For Git, which must take no answer, name or mark.
OWN_PATTERNS = tuple(f"/{name}{'/**' * (name in (FEEDBACK, EARLIER))}" for name in OWN_NAMES)
MAX_STEM = 60  # letters, of up to four bytes each


class Folder:
    def __init__(self, path: Path, page_names: list[str], report: Report) -> None:
        """Raises MarkingError if it holds another lesson's marks."""
        self.path, self.page, self.report = path, page_names[0], report
        self._before: dict[str, str] = {}  # each file's digest
        self._written: dict[str, str] = {}
        self._stems: set[str] = set()
        self.students_before: list[str] = []
        self.column = ""  # of the roster, which was last filled
        try:
            record = json.loads((path / RECORD).read_bytes())
            page, self._before = record["page"], dict(record["files"])
            self.students_before = list(record["students"])
            self.column = str(record.get("column", ""))
        except (OSError, ValueError, LookupError, TypeError):
            return
        if page not in page_names:
            raise MarkingError(f"{path} holds the marks of {page}. Give `-o` another folder.")

    def holds(self, path: Path) -> bool:
        """Whether this is among the results, or a spreadsheet's lock on one."""
        inner, folder = path.resolve(), self.path.resolve()
        parts = inner.relative_to(folder).parts if inner.is_relative_to(folder) else ()
        return bool(parts) and parts[0].removeprefix("~$") in OWN_NAMES

    def feedback_name(self, candidate: Candidate) -> str:
        words = re.findall(r"\w+", f"{candidate.number} {candidate.name}")
        stem = "-".join(words)[:MAX_STEM]
        stem = stem if len(words) > 1 else f"student-{stem}".strip("-")  # Windows reserves some
        numbered = (stem if n == 1 else f"{stem}-{n}" for n in count(1))
        stem = next(each for each in numbered if each.casefold() not in self._stems)
        self._stems.add(stem.casefold())
        return f"{FEEDBACK}/{stem}.html"

    def write(self, name: str, content: str | bytes) -> None:
        data = content.encode(errors="replace") if isinstance(content, str) else content
        path = self.path / name
        self._written[name] = _digest(data)
        found = _digest(path.read_bytes()) if path.exists() else None
        if found != self._written[name]:
            if found and found != self._before.get(name):
                kept = self.set_aside(name)
                self.report.tell(f"{path} was not as the last run left it, and is kept as {kept}.")
            self.replace(name, data)

    def replace(self, name: str, data: bytes) -> None:
        """At once, so that a full disk leaves the old file whole."""
        path = self.path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = path.with_name(f"{RECORD}-partial")
        try:
            partial.write_bytes(data)
            partial.replace(path)
        except PermissionError:
            raise MarkingError(f"{path} cannot be written. If it is open, close it.") from None
        finally:
            partial.unlink(missing_ok=True)

    def set_aside(self, name: str) -> Path:
        """A copy, under a name that is free."""
        path = self.path / name
        names = (self.path / EARLIER / f"{path.stem}-{n}{path.suffix}" for n in count(1))
        kept = next(each for each in names if not each.exists())
        kept.parent.mkdir(exist_ok=True)
        kept.write_bytes(path.read_bytes())
        return kept

    def remove_outdated(self) -> None:
        """Such as the page of a student whose name was corrected, which must not be sent."""
        for name in self._before.keys() - self._written.keys():
            path = self.path / name
            if (
                self.holds(path)
                and path.is_file()
                and _digest(path.read_bytes()) == self._before[name]
            ):
                path.unlink()
        self._before = {}

    def record(self, students: list[str]) -> None:
        """Also after a run that was stopped, whose files the next must know for its own."""
        if files := self._before | self._written:
            record = {"version": VERSION, "page": self.page, "students": students, "files": files}
            record["column"] = self.column
            self.replace(RECORD, json.dumps(record, sort_keys=True).encode())


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]
