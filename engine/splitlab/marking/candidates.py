"""The class: which files are one student's, and which of those counts."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from splitlab.marking.submissions import Submission
from splitlab.saved_work.student_numbers import plain_number, variant_for


@dataclass(eq=False)
class Candidate:
    submission: Submission  # the one that counts
    notes: list[str] = field(default_factory=list)  # for the instructor
    others: list[Submission] = field(default_factory=list)  # that count where they earn more

    @property
    def name(self) -> str:
        return " ".join(self.submission.student.name.split())

    @property
    def number(self) -> str:
        return self.submission.student.number.strip()

    def label(self) -> str:
        return self.submission.student.label() or self.submission.path

    def check_variant(self, number: str, count: int) -> None:
        answered, own = self.submission.variant, variant_for(number, count)
        if answered != own and not self.submission.is_practice:
            self.notes.append(
                f"Answered variant {answered}, but the number {number} has variant {own}. "
                f"The marks are for variant {answered}."
            )


def bare_number(number: str) -> str:
    """Without punctuation, the leading zeros that a spreadsheet drops, or a .0 that it adds."""
    plain = re.sub(r"^(\d+)[.,]0$", r"\1", plain_number(number))
    plain = "".join(filter(str.isalnum, plain))
    return plain.lstrip("0") or plain[:1]


def candidates_of(submissions: Iterable[Submission], variant_count: int) -> list[Candidate]:
    """By name. Files that may be two people's stay apart."""
    candidates = [_candidate(own) for own in _by_student(submissions)]
    candidates.sort(key=lambda c: (c.name.casefold(), c.number, c.submission.path))
    for candidate in candidates:
        if candidate.number:
            candidate.check_variant(candidate.number, variant_count)
        else:
            candidate.notes.append("Gave no student number.")
    _note_shared(candidates, lambda each: bare_number(each.number), "number")
    _note_shared(candidates, lambda each: each.name.casefold(), "name")
    return candidates


def _by_student(submissions: Iterable[Submission]) -> list[list[Submission]]:
    groups: list[list[Submission]] = []
    near: dict[str, list[list[Submission]]] = defaultdict(list)  # by a name or a number
    # Those with a number and an uploader come first, so that no other file can join two students.
    for file in sorted(submissions, key=lambda s: (not s.student.number, not s.uploader, s.path)):
        keys = [key for key in (file.student.plain_name(), bare_number(file.student.number)) if key]
        found = {id(g): g for key in keys for g in near[key] if _belongs(file, g)}
        group = next(iter(found.values())) if len(found) == 1 else []
        groups += [] if group else [group]
        group.append(file)
        for key in keys:
            near[key] += [] if any(group is other for other in near[key]) else [group]
    return groups


def _belongs(file: Submission, group: list[Submission]) -> bool:
    """The group has its name or its number."""
    if file.uploader and group[0].uploader:
        return file.uploader == group[0].uploader
    ours, number = file.student, bare_number(file.student.number)
    for theirs in (other.student for other in group):
        is_alike = number == bare_number(theirs.number) if number else ours.id == theirs.id
        if is_alike and ours.plain_name() == theirs.plain_name():
            return True
    return False


def _candidate(own: list[Submission]) -> Candidate:
    """A practice page has called all of a student's work marked, on whichever computer."""
    latest, *rest = sorted(own, key=lambda f: (not f.answered, -f.saved, f.digest))
    candidate, paths = Candidate(latest), list(dict.fromkeys(file.path for file in own))
    times = "twice" if len(paths) == 2 else f"{len(paths)} times"
    if all(file.is_practice for file in own):
        candidate.others = rest
        if len(paths) > 1:
            candidate.notes.append(f"Handed in {times}. The best of {' and '.join(paths)} counts.")
    elif rest:
        others = " or ".join(path for path in paths if path != latest.path)
        candidate.notes.append(
            f"Handed in {times}. The latest file with answers counts, {latest.path}, "
            f"and not {others}."
        )
        if (fullest := max(rest, key=lambda file: file.answered)).answered > latest.answered:
            candidate.notes.append(f"But {fullest.path} has more answers.")
    return candidate


def _note_shared(candidates: list[Candidate], key: Callable[[Candidate], str], what: str) -> None:
    counts = Counter(map(key, candidates))
    for candidate in candidates:
        if key(candidate) and counts[key(candidate)] > 1:
            candidate.notes.append(f"Another file has this {what} too. Each has its own row.")
