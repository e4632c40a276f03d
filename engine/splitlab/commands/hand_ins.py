"""Reads the progress files that a class has handed in, and sorts them by student."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from splitlab.saved_work.progress_file import MAX_BYTES, ProgressError, ProgressFile, read_progress
from splitlab.saved_work.student import Student
from splitlab.saved_work.student_numbers import plain_number
from splitlab.trees.export import printable


@dataclass
class HandIn:
    path: Path
    file: ProgressFile


def files_within(given: Path) -> list[Path]:
    """Every file of a folder, as a renamed one must not go missing without a word."""
    if not given.is_dir():
        return [given]
    found = [path for path in given.rglob("[!.]*") if path.is_file()]
    return sorted(found)


def progress_in(path: Path) -> ProgressFile:
    with path.open("rb") as stream:
        return read_progress(stream.read(MAX_BYTES + 1))


def read_hand_in(path: Path) -> HandIn | None:
    try:
        file = progress_in(path)
    except ProgressError as error:
        packed = path.suffix.lower() == ".zip"  # as an LMS hands over a class's files
        tell(f"{path}: left out. {'Unpack it, and give its folder.' if packed else error}")
    except OSError as error:
        tell(f"{path}: left out. {error.strerror}.")
    else:
        for record in file.records.values():
            record.lighten()  # a class's work need not all be in memory
        return HandIn(path, file)
    return None


def by_student(hand_ins: list[HandIn]) -> list[list[HandIn]]:
    """Files are one student's if they have the name in common, and the number or the browser."""
    by_name: dict[str, list[list[HandIn]]] = {}
    for hand_in in hand_ins:
        student = hand_in.file.student
        if not student.label():
            tell(f"{hand_in.path}: the student gave no name. Its row shows the file's.")
        groups = by_name.setdefault(student.plain_name(), [])
        own = [group for group in groups if _belongs(student, group)]
        own = own[:1] if len({number_of(group) for group in own} - {""}) > 1 else own
        groups[:] = [group for group in groups if group not in own]
        groups.append([*(other for group in own for other in group), hand_in])
    rows = [
        sorted(group, key=lambda hand_in: -hand_in.file.saved)
        for name in sorted(by_name)
        for group in sorted(by_name[name], key=lambda group: (number_of(group), group[0].path))
    ]
    _warn_of_shared(rows, Student.plain_name, "another browser's file has this name too")
    _warn_of_shared(rows, Student.plain_number, "another name has this student number too")
    return rows


def _belongs(student: Student, group: list[HandIn]) -> bool:
    if student.plain_number() and number_of(group):
        return student.plain_number() == plain_number(number_of(group))
    return bool(student.label()) and any(student.id == other.file.student.id for other in group)


def number_of(own: list[HandIn]) -> str:
    return next(filter(None, (hand_in.file.student.number.strip() for hand_in in own)), "")


def _warn_of_shared(rows: list[list[HandIn]], mark: Callable[[Student], str], why: str) -> None:
    named = [own[0] for own in rows if own[0].file.student.label()]
    counts = Counter(mark(hand_in.file.student) for hand_in in named)
    for hand_in in named:
        if mark(hand_in.file.student) and counts[mark(hand_in.file.student)] > 1:
            tell(f"{hand_in.path}: {why}. Each has its own row.")


def tell(message: str) -> None:
    print(printable(message), file=sys.stderr)
