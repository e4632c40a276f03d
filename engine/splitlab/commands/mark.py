"""Mark the files that a class has handed in, and write feedback and a gradebook.

Every mark is worked out from the course. Students' code runs only in a sandbox.
"""

from __future__ import annotations

import argparse
import sys
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

from splitlab.authoring.mistakes import CourseError
from splitlab.commands.base import CommandError
from splitlab.commands.export import check_language, check_place
from splitlab.commands.in_course import add_config_argument, open_project
from splitlab.exports.formats import Format

if TYPE_CHECKING:
    from splitlab.marking.report import Report


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("lesson", metavar="LESSON", help="the lesson's file, name or number")
    about = "students' files, folders of them, or the zip that Moodle or Canvas gives"
    add("files", nargs="+", type=Path, metavar="FILES", help=about)
    add("-o", "--output", type=Path, required=True, metavar="FOLDER", help="where to write")
    add(
        "--roster", type=Path, metavar="FILE", help="a gradebook export, to get back with the marks"
    )
    add("--column", metavar="NAME", help="the roster's column to fill, where that is in doubt")
    add("--language", metavar="LANG", help="of the class's page (default: the course's)")
    add("--in-git", action="store_true", help="let Git take the output; for a private repository")
    add_config_argument(parser)


def run(arguments: argparse.Namespace) -> int:
    """Exits with 1 if any file had to be left out."""
    from splitlab.exports.request import ExportError
    from splitlab.marking.report import MarkingError, Report
    from splitlab.sandbox import SandboxError

    if arguments.output.is_file():
        raise CommandError(f"{arguments.output} is a file. Give `-o` a folder.")
    if arguments.column and not arguments.roster:
        raise CommandError("`--column` names a column of the roster. Give `--roster` too.")
    report = Report()
    try:
        summary = _mark(arguments, report)
    except CourseError as error:
        raise CommandError(f"The lesson must build, to give its answers.\n{error}") from None
    except (ExportError, MarkingError, SandboxError) as error:
        raise CommandError(str(error)) from None
    finally:
        sys.stderr.writelines(f"{line}\n" for line in report.lines)
    print(summary)
    return int(bool(report.files_left_out))


def _mark(arguments: argparse.Namespace, report: Report) -> str:
    from splitlab.exports.out_of_git import out_of_git
    from splitlab.exports.request import Request, chosen_lessons
    from splitlab.marking.assignment import Assignment
    from splitlab.marking.folder import OWN_PATTERNS
    from splitlab.marking.run import Run

    project = open_project(arguments)
    course = project.course_with_drafts()
    language = check_language(arguments.language, course)
    check_place(arguments.output, course)
    lessons = chosen_lessons(course, [arguments.lesson])
    if len(lessons) > 1:
        raise CommandError(f"`{arguments.lesson}` holds {len(lessons)} lessons. Name one.")
    request = Request(project, course, lessons, language, None, arguments.output, report.tell)
    results = Format("marks and feedback", "FOLDER", holds=OWN_PATTERNS)
    with nullcontext() if arguments.in_git else out_of_git(request, results):
        marking = Run(Assignment(request), arguments.output, report)
        return marking.mark(arguments.files, arguments.roster, arguments.column)
