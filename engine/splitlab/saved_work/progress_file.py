"""The format of a progress file: all of one student's saved work on one course.

    {"format": "splitlab-progress", "version": 2, "course": the site's name,
     "student": as in `student`, "saved": milliseconds since 1970,
     "tasks": [{"page": "…", "block": "…", "revision": "…", "formerly": [{"page", "block"}],
                "marks": 1, "variants": [REVISION, ...], "former_pages": ["…"]}, ...],
     "records": [{"page": "…", "block": "…", "record": as in `codec`}, ...]}

`tasks` is what the course asked when the file was made, so that grading needs no course. A task
may lack its last four keys.
"""

from __future__ import annotations

import json
from typing import TYPE_CHECKING

from splitlab.saved_work.codec import VERSION, record_as_json, record_from_json
from splitlab.saved_work.json_text import as_text, check_depth, field, holds_long_value
from splitlab.saved_work.progress import MAX_MARKS, Task, only_work
from splitlab.saved_work.revisions import LEGACY
from splitlab.saved_work.student import student_from_json
from splitlab.saved_work.variants import missing_deals
from splitlab.trees.numbers import is_number
from splitlab.words import say

if TYPE_CHECKING:
    from splitlab.saved_work.json_text import Json
    from splitlab.saved_work.records import Record, Spot
    from splitlab.saved_work.student import Student

FORMAT = "splitlab-progress"
MAX_MEGABYTES = 20  # more than a browser will store, so every exported file opens again
MAX_BYTES = MAX_MEGABYTES * 1_000_000
MAX_TIME = 32_503_680_000_000  # the year 3000


class ProgressError(Exception):
    """Why a file cannot be used, in words for its reader."""


class ProgressFile:
    def __init__(
        self,
        course: str,
        student: Student,
        saved: int,
        tasks: list[Task],
        records: dict[Spot, Record],
    ) -> None:
        self.course, self.student, self.saved = course, student, saved
        self.tasks, self.records = tasks, records

    def text(self) -> str:
        """A line for each record, as MicroPython takes quadratic time over one long JSON text."""
        head = {
            "format": FORMAT,
            "version": VERSION,
            "course": self.course,
            "student": self.student.as_json(),
            "saved": self.saved,
            "tasks": [_task_as_json(task) for task in self.tasks],
        }
        lines = [
            as_text({"page": page, "block": block, "record": record_as_json(record)})
            for (page, block), record in self.records.items()
        ]
        return "".join([as_text(head)[:-1], ',"records":[\n', ",\n".join(lines), "\n]}\n"])

    def check_course(self, tasks: list[Task]) -> None:
        """A course is known by its lessons, as its name and its address can change."""
        ours, theirs = _pages(tasks), _pages(self.tasks)
        known = {name for names in ours.values() for name in names}
        shared = [names for names in theirs.values() if names & known]
        if 2 * len(shared) < min(len(ours), len(theirs)):
            course = self.course[:200]
            raise ProgressError(say("This file is from another course: {name}.", name=course))


def read_progress(content: str | bytes) -> ProgressFile:
    """The whole file, or ProgressError."""
    if len(content) > MAX_BYTES:
        raise oversized()
    if isinstance(content, str) and FORMAT in content and holds_long_value(content):
        raise ProgressError(
            say("This file holds a text far longer than any work. Export it again from the course.")
        )
    try:
        # In the page, parsing a large file that was chosen by mistake could take minutes.
        data = None if isinstance(content, str) and FORMAT not in content else json.loads(content)
    except (ValueError, RuntimeError):  # the second is endless nesting
        data = None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise ProgressError(
            say("This file is damaged, or is no progress file. Export it again from the course.")
        )
    if type(data.get("version")) is int and data["version"] > VERSION:
        raise ProgressError(say("This file is from a newer version of Splitlab than this one."))
    try:
        return _from_json(data)
    except ValueError:
        damaged = say("This progress file is damaged. Export it again from the course.")
    raise ProgressError(damaged)


def oversized() -> ProgressError:
    return ProgressError(
        say("This file is over {n} MB, too large to be a progress file.", n=MAX_MEGABYTES)
    )


def _from_json(data: Json) -> ProgressFile:
    check_depth(data)
    saved, entries = field(data, "saved", int), field(data, "records", list)
    version = field(data, "version", int)
    tasks = [_task(task, version) for task in field(data, "tasks", list)]
    records = {_spot(entry): record_from_json(entry.get("record")) for entry in entries}
    repeated = len(records) < len(entries) or len({task.spot for task in tasks}) < len(tasks)
    if version < 1 or repeated or not 0 <= saved < MAX_TIME:
        raise ValueError("bad version, time or list")
    records.update(missing_deals([task.pages() for task in tasks if task.variants], records))
    student = student_from_json(data.get("student"))
    return ProgressFile(field(data, "course", str), student, saved, tasks, only_work(records))


def _task(data: Json, version: int) -> Task:
    spot, revision = _spot(data), field(data, "revision", str)
    if version == 1:
        return Task(spot, LEGACY + revision, [])
    formerly = field(data, "formerly", list) if "formerly" in data else []
    marks = data.get("marks", 1)
    if not (is_number(marks) and 0 <= marks <= MAX_MARKS):
        raise ValueError("bad marks")
    variants, pages = _texts(data, "variants"), _texts(data, "former_pages")
    return Task(spot, revision, [_spot(former) for former in formerly], marks, variants, pages)


def _texts(data: Json, key: str) -> list[str]:
    texts: list[str] = field(data, key, list) if key in data else []
    if not all(isinstance(text, str) for text in texts):
        raise ValueError("not a list of texts")
    return texts


def _task_as_json(task: Task) -> Json:
    formerly = [{"page": page, "block": block} for page, block in task.formerly]
    page, block = task.spot
    data: Json = {"page": page, "block": block, "revision": task.revision, "formerly": formerly}
    if task.marks != 1:
        data["marks"] = task.marks
    if task.variants:
        data["variants"] = list(task.variants)
    if task.former_pages:
        data["former_pages"] = list(task.former_pages)
    return data


def _pages(tasks: list[Task]) -> dict[str, set[str]]:
    """Each page, with all the names under which its tasks have stood."""
    pages: dict[str, set[str]] = {}
    for task in tasks:
        pages.setdefault(task.spot[0], {task.spot[0]}).update([page for page, _ in task.formerly])
    return pages


def _spot(data: object) -> Spot:
    return field(data, "page", str), field(data, "block", str)
