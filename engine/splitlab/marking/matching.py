"""Which row of the roster is a student's. Where that is in doubt, none is, and they are named."""

from __future__ import annotations

import re
from collections import defaultdict

from splitlab.marking.candidates import Candidate, bare_number
from splitlab.marking.report import Report
from splitlab.marking.roster import NUMBERS, Entry, Roster, name_words
from splitlab.marking.uploaders import CANVAS, MOODLE, Uploader, uploader_of

NOT_FILLED = "No mark goes into the roster."
IN_EXPONENT_FORM = re.compile(r"\d[.,]\d+[eE]\+\d+")


class Matching:
    def __init__(self, roster: Roster, candidates: list[Candidate], variant_count: int) -> None:
        self.roster = roster
        self._column = _number_column(roster, candidates)
        self._by_number = {} if self._column is None else roster.by_cell(self._column, bare_number)
        self._by_name: dict[frozenset[str], list[Entry]] = defaultdict(list)
        self._by_id: dict[str, list[Entry]] = defaultdict(list)
        for entry in roster.entries:
            self._by_name[name_words(entry.name)].append(entry)
            self._by_id[entry.lms_id].append(entry)
        self._claims: dict[Entry, list[Candidate]] = defaultdict(list)
        for candidate in candidates:
            uploaded = self._row_of(candidate.submission.uploader)
            if found := uploaded or self._by_typed_number(candidate):
                self._claims[found].append(candidate)
        self.entries: dict[Candidate, Entry] = {}
        for entry, rivals in self._claims.items():
            if owner := self._owner(entry, rivals):
                self.entries[owner] = entry
                self._compare(owner, entry, variant_count)

    def tell_of_missing(self, report: Report) -> None:
        if cell := _in_exponent_form(self.roster):
            report.tell(
                f"A spreadsheet has rewritten numbers in {self.roster.path}, such as {cell}. "
                "Export it again, and give it without saving it."
            )
        elif self._column is None and not self.entries:
            report.tell(
                f"No column of {self.roster.path} holds the students' numbers. "
                "Export it with them, or mark the zip that the same system gives."
            )
        left_out = {self._row_of(uploader_of(path)) for path in report.files_left_out}
        for entry in self.roster.entries:
            number = self._number(entry)
            if entry not in self._claims and (entry.name or number):
                label = f"{entry.name} ({number})" if number else entry.name
                if entry in left_out:
                    report.tell(f"{label}: No mark. What they uploaded was left out.")
                else:
                    report.tell(f"{label}: Missing. No file is theirs.")

    def _number(self, entry: Entry) -> str:
        return self.roster.sheet.cell(entry.row, self._column).strip()

    def _row_of(self, uploader: Uploader | None) -> Entry | None:
        """The system knows who was signed in, whatever they typed."""
        roster = self.roster
        if uploader is None or roster.is_canvas != (uploader.system == CANVAS):
            return None
        if uploader.system == MOODLE and roster.id_column is None:
            found = self._by_name.get(name_words(uploader.name), [])
        else:
            found = self._by_id.get(uploader.id, [])
        if uploader.system == CANVAS:  # whose pattern a student's own file name may fit by chance
            found = [entry for entry in found if _is_slug_of(uploader.name, entry.name)]
        return found[0] if len(found) == 1 else None

    def _by_typed_number(self, candidate: Candidate) -> Entry | None:
        found = self._by_number.get(bare_number(candidate.number), [])
        named = self._by_name.get(name_words(candidate.name), []) if candidate.name else []
        if len(found) > 1:
            found = [entry for entry in found if entry in named] or found
        if not found:
            problem = "Unknown: the roster does not have this number."
        elif len(found) > 1:
            problem = "The roster has this number more than once."
        elif self._names_another(candidate.name, found[0]):
            problem = f"In the roster, this is the number of {found[0].name}."
        else:
            return found[0]
        candidate.notes.append(f"{problem} {NOT_FILLED}")
        return None

    def _names_another(self, name: str, entry: Entry) -> bool:
        """Whether a typed name is more like another row's, as with a mistyped number."""
        typed, own = name_words(name), name_words(entry.name)
        if typed == own:
            return False
        shared = len(typed & own)
        return any(typed == each or len(typed & each) > shared for each in self._by_name if each)

    def _owner(self, entry: Entry, rivals: list[Candidate]) -> Candidate | None:
        uploaded = [each for each in rivals if self._row_of(each.submission.uploader)]
        named = [each for each in rivals if name_words(each.name) == name_words(entry.name)]
        best = uploaded or named or rivals
        owner = best[0] if len(best) == 1 else None
        for rival in rivals:
            if rival is not owner:
                rival.notes.append(f"Another file claims the row of {entry.name}. {NOT_FILLED}")
        return owner

    def _compare(self, candidate: Candidate, entry: Entry, variant_count: int) -> None:
        number = self._number(entry)
        if number and bare_number(number) != bare_number(candidate.number):
            candidate.notes.append(f"Uploaded by {entry.name}, whose number is {number}.")
            candidate.check_variant(number, variant_count)
        elif not name_words(candidate.name) & name_words(entry.name):
            candidate.notes.append(f"The roster names this student {entry.name}.")


def _number_column(roster: Roster, candidates: list[Candidate]) -> int | None:
    """The one that holds most of the typed numbers. Under a header that is not known, it must hold
    half of them, and no value twice, which tells it from a column of grades."""
    typed = {bare_number(each.number) for each in candidates}
    known, others = {}, {}
    for column, name in enumerate(roster.names):
        entries = roster.by_cell(column, bare_number)
        count = len(typed & entries.keys())
        is_distinct = len(entries) == len(roster.entries)
        if name in NUMBERS and count:
            known[column] = count, -NUMBERS.index(name)
        elif is_distinct and 2 * count >= len(typed) and column != roster.id_column:
            others[column] = count, -column
    fitting = known or others
    return max(fitting, key=fitting.__getitem__, default=None)


def _in_exponent_form(roster: Roster) -> str:
    """A student's number that has become one such as 2.03E+11, if there is any."""
    columns = [at for at, name in enumerate(roster.names) if name in NUMBERS]
    cells = (cell for column in columns for cell in roster.by_cell(column, str.strip))
    return next(filter(IN_EXPONENT_FORM.fullmatch, cells), "")


def _is_slug_of(slug: str, name: str) -> bool:
    """Canvas keeps a name's letters, with or without those that have accents."""

    def letters(text: str) -> list[str]:
        return sorted(re.findall("[a-z]", text.lower()))

    return letters(slug) in (letters(name), letters("".join(name_words(name))))
