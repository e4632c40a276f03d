"""The format of the file that a student hands in: their answers on one page, and nothing else.

    {"format": "splitlab-hand-in", "version": 1, "course": the site's name, "page": its key,
     "language": "en", "student": {"name": "…", "number": "…", "id": "…"},
     "variant": 7, or 0 on a page without variants, "saved": milliseconds since 1970,
     "answers": {BLOCK: a snapshot, as `answer_in` leaves it, ...}}

A task that is unanswered has no entry.
"""

from __future__ import annotations

import json
from typing import TYPE_CHECKING

from splitlab.saved_work.json_text import as_text, check_depth, field, holds_long_value
from splitlab.saved_work.progress_file import MAX_TIME, ProgressError
from splitlab.saved_work.student import Student, student_from_json
from splitlab.words import say

if TYPE_CHECKING:
    from splitlab.saved_work.json_text import Json

FORMAT, VERSION = "splitlab-hand-in", 1
MAX_MEGABYTES = 20  # more than a browser will store, so every file that was saved opens again
MAX_BYTES = MAX_MEGABYTES * 1_000_000
MAX_VARIANT = 9999


class HandInFile:
    def __init__(
        self,
        course: str,
        page: str,
        language: str,
        student: Student,
        variant: int,
        saved: int,
        answers: dict[str, Json],
    ) -> None:
        self.course, self.page, self.language = course, page, language
        self.student, self.variant, self.saved = student, variant, saved
        self.answers = answers

    def text(self) -> str:
        student = self.student
        head = {
            "format": FORMAT,
            "version": VERSION,
            "course": self.course,
            "page": self.page,
            "language": self.language,
            "student": {"name": student.name, "number": student.number, "id": student.id},
            "variant": self.variant,
            "saved": self.saved,
        }
        lines = [as_text({block: self.answers[block]})[1:-1] for block in sorted(self.answers)]
        return "".join([as_text(head)[:-1], ',"answers":{\n', ",\n".join(lines), "\n}}\n"])


def answer_in(kind: str, snapshot: Json | None) -> Json | None:
    """A block's snapshot without verdicts, hints and earlier code. None if that leaves nothing."""
    if snapshot and kind == "exercise":
        return {"code": snapshot["code"]} if "code" in snapshot else None
    if snapshot and kind == "quiz":
        return snapshot | {"checked": False, "revealed": False}
    return snapshot or None


def read_hand_in_file(content: str | bytes) -> HandInFile:
    """The whole file, or ProgressError. Whether an answer fits its task is the widget's to say."""
    if len(content) > MAX_BYTES:
        raise oversized()
    try:
        # In the page, parsing a large file that was chosen by mistake could take minutes.
        is_hopeless = isinstance(content, str) and (
            FORMAT not in content or holds_long_value(content)
        )
        data = None if is_hopeless else json.loads(content)
        if field(data, "format", str) == FORMAT:
            return _from_json(data)  # type: ignore[arg-type]
    except (ValueError, RuntimeError):  # the second is endless nesting
        pass
    raise ProgressError(say("This file is damaged, or is not one that “Hand in” saved."))


def oversized() -> ProgressError:
    return ProgressError(
        say("This file is over {n} MB, too large to be a page's answers.", n=MAX_MEGABYTES)
    )


def _from_json(data: Json) -> HandInFile:
    version = field(data, "version", int)
    if version > VERSION:
        raise ProgressError(say("This file is from a newer version of Splitlab than this one."))
    check_depth(data)
    variant, saved = field(data, "variant", int), field(data, "saved", int)
    if version < 1 or not (0 <= variant <= MAX_VARIANT and 0 <= saved < MAX_TIME):
        raise ValueError("bad version, variant or time")
    course, page, language = [field(data, key, str) for key in ("course", "page", "language")]
    field(data.get("student"), "number", str)
    student = student_from_json(data["student"] | {"exported": -1})
    answers = field(data, "answers", dict)
    answers = {block: field(answers, block, dict) for block in answers}
    return HandInFile(course, page, language, student, variant, saved, answers)
