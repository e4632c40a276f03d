"""Whose work a browser or a file holds."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.saved_work.json_text import field
from splitlab.saved_work.student_numbers import plain_number
from splitlab.words import in_a_row, say, say_count

if TYPE_CHECKING:
    from typing import Any

    from splitlab.saved_work.json_text import Json
    from splitlab.saved_work.store import Store

STUDENT = ("", "student")  # one for the whole course, however many progress blocks it has
MAX_NAME = 100


class Student:
    """`number` is the school's. `id` is random: it tells two students of one name from one
    student's two files. `exported` is when their work last went into a file, or -1."""

    def __init__(self, name: str = "", number: str = "", id: str = "", exported: int = -1) -> None:
        self.name, self.number, self.id, self.exported = name, number, id, exported

    def as_json(self) -> Json:
        return {"name": self.name, "number": self.number, "id": self.id, "exported": self.exported}

    def plain_name(self) -> str:
        return " ".join(self.name.lower().split())

    def plain_number(self) -> str:
        return plain_number(self.number)

    def label(self) -> str:
        """Empty for a student who has not said who they are."""
        name, number = " ".join(self.name.split()), self.number.strip()
        return "%s (%s)" % (name, number) if name and number else name or number

    def is_not(self, other: Student) -> bool:
        """Both have a name or both a number, and these differ."""
        return any(ours and theirs and ours != theirs for ours, theirs in self._beside(other))

    def becomes_another(self, typed: Student) -> bool:
        """Whether the typing changes or removes what was known. Adding a number does not."""
        return any(ours and ours != theirs for ours, theirs in self._beside(typed))

    def after_import(self, theirs: Student) -> Student:
        """A file fills in what is missing here, unless it is another student's."""
        if self.is_not(theirs):
            return self
        # One id on all of a student's computers lets `grades` put their files in one row.
        id = (theirs.id or self.id) if theirs.label() or not self.id else self.id
        return Student(self.name or theirs.name, self.number or theirs.number, id, self.exported)

    def _beside(self, other: Student) -> list[tuple[str, str]]:
        names = (self.plain_name(), other.plain_name())
        return [names, (self.plain_number(), other.plain_number())]


def student_from_json(data: Any) -> Student:
    """Raises ValueError. Format 1 has only the name and the id."""
    student = Student(field(data, "name", str), id=field(data, "id", str))
    if "number" in data:
        student.number, student.exported = field(data, "number", str), field(data, "exported", int)
    if max(len(student.name), len(student.number), len(student.id)) > MAX_NAME:
        raise ValueError("too long a name")
    return student


def student_in(store: Store) -> Student:
    current = store.get(*STUDENT).current
    try:
        return student_from_json(current.snapshot) if current else Student()
    except ValueError:
        return Student()


def clearing_warning(owner: str, unexported: int) -> str:
    if owner:
        text = say("This removes the work of {owner} from this browser.", owner=owner)
    else:
        text = say("This removes all work on this course from this browser.")
    return in_a_row(text, unexported_warning(unexported))


def unexported_warning(blocks: int) -> str:
    if not blocks:
        return ""
    return say_count(
        "Work on {n} block here is in no file yet.",
        "Work on {n} blocks here is in no file yet.",
        blocks,
    )
