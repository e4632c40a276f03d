"""Turn students' progress files into one CSV, with a row for each student.

In a course's folder, the tasks are the course's. Elsewhere they are those that the files list.
Results are self-reported: a file says what the student's own browser found. No code is run.
"""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from splitlab.authoring.mistakes import CourseError
from splitlab.commands.base import CommandError
from splitlab.commands.gradebook import FIRST, LAST, Gradebook, every_task, versions_in
from splitlab.commands.hand_ins import HandIn, by_student, files_within, read_hand_in, tell
from splitlab.commands.in_course import add_config_argument, config_file, open_project
from splitlab.saved_work.progress import Task
from splitlab.saved_work.progress_file import MAX_BYTES, ProgressError
from splitlab.tables.writing import write_csv
from splitlab.ui.outline import tasks_in

WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
ELSEWHERE = "To take the tasks from the files, run this outside the course's folder."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", type=Path, metavar="FILES", help="progress files, or folders of them"
    )
    parser.add_argument(
        "-o", "--output", type=Path, metavar="FILE", help="write the table to this file"
    )
    add_config_argument(parser)


def run(arguments: argparse.Namespace) -> int:
    """Exits with 1 if any file had to be left out."""
    output: Path | None = arguments.output
    _check_output(output)
    found = dict.fromkeys(path for given in arguments.files for path in files_within(given))
    paths = [path for path in found if not (output and path.resolve() == output.resolve())]
    hand_ins = [hand_in for path in paths if (hand_in := read_hand_in(path))]
    todays = _tasks_of_course(arguments) if hand_ins else None
    if todays and all(_why_foreign(hand_in, todays) for hand_in in hand_ins):
        tell("No file is from the course in this folder, so the tasks are those of the files.")
        todays = None
    hand_ins = _of_one_course(hand_ins, todays or next(iter(versions_in(hand_ins)), []))
    if not hand_ins:
        advice = "Students export one on the progress page."
        raise CommandError(f"No progress file could be read. {advice}")
    versions = versions_in(hand_ins)
    _tell_of_versions(versions, todays)
    book = Gradebook(todays or every_task(versions), are_todays=bool(todays))
    rows = [book.row(own) for own in by_student(sorted(hand_ins, key=lambda h: -h.file.saved))]
    _write(write_csv(book.header(), rows).encode(errors="replace"), output)
    return int(len(hand_ins) < len(paths))


def _check_output(output: Path | None) -> None:
    """Only an earlier run's table is written over, and not one that has gained a column."""
    if output and output.suffix.lower() in WORKBOOKS:
        raise CommandError("The table is CSV. Give `-o` a name that ends in `.csv`.")
    if output and output.is_file():
        try:
            with output.open(encoding="utf-8-sig", errors="replace") as stream:
                names = stream.readline(MAX_BYTES).rstrip("\n").split(",")
        except OSError as error:
            raise CommandError(f"{output} cannot be written: {error.strerror}.") from None
        if output.stat().st_size and (names[: len(FIRST)], names[-len(LAST) :]) != (FIRST, LAST):
            problem = f"{output} is no table that this command wrote, so it is left as it is."
            raise CommandError(f"{problem} Give `-o` another name.")


def _tasks_of_course(arguments: argparse.Namespace) -> list[Task] | None:
    if arguments.config_file == Path() and not config_file(Path()):
        return None
    from splitlab.publishing.cores import fill_shelves

    try:
        project = open_project(arguments)
        if project.mistakes():  # a site without lessons
            return None
        course = project.course
        fill_shelves([course.lazy_edition(course.languages[0])], lambda: None)
        edition = course.render()
    except CourseError as error:
        raise CommandError(
            f"{error}\nThe course must build, to give its tasks. {ELSEWHERE}"
        ) from None
    return tasks_in([page.as_json() for page in edition.outline("index.md")])


def _of_one_course(hand_ins: list[HandIn], tasks: list[Task]) -> list[HandIn]:
    reasons = [_why_foreign(hand_in, tasks) for hand_in in hand_ins]
    for hand_in, reason in zip(hand_ins, reasons):
        if reason:
            tell(f"{hand_in.path}: left out. {reason}")
    return [hand_in for hand_in, reason in zip(hand_ins, reasons) if not reason]


def _why_foreign(hand_in: HandIn, tasks: list[Task]) -> str:
    try:
        hand_in.file.check_course(tasks)
    except ProgressError as error:
        return str(error)
    return ""


def _tell_of_versions(versions: list[list[Task]], todays: list[Task] | None) -> None:
    if todays:
        names = {name for task in todays for name in (task.spot, *task.formerly)}
        gone = ["#".join(task.spot) for task in every_task(versions) if task.spot not in names]
        if gone:
            more = f" and {len(gone) - 3} more" * (len(gone) > 3)
            tell(f"Not counted, as the course does not publish them: {', '.join(gone[:3])}{more}.")
    elif len(versions) > 1:
        tell(
            "The files are from several versions of the course. Each is judged by its own, and "
            "every version's tasks are listed. For today's alone, run this in the course's folder."
        )


def _write(table: bytes, output: Path | None) -> None:
    if output is None:
        sys.stdout.buffer.write(table)  # bytes: Windows would double each \r
        return
    try:
        output.write_bytes(table)
    except OSError as error:
        raise CommandError(f"{output} cannot be written: {error.strerror}.") from None
