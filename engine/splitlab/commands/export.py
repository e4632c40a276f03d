"""Write lessons for a learning management system, or for paper."""

from __future__ import annotations

import argparse
import re
import sys
from contextlib import nullcontext
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from splitlab.authoring.mistakes import CourseError, did_you_mean
from splitlab.commands.base import CommandError
from splitlab.commands.in_course import add_config_argument, open_project
from splitlab.exports.formats import FORMATS

if TYPE_CHECKING:
    from splitlab.course.course import Course

MAX_SEED = 2**31 - 1


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(complete_at=None)
    formats = parser.add_subparsers(title="formats", metavar="FORMAT", dest="format", required=True)
    for name, kind in FORMATS.items():
        own = formats.add_parser(name, help=kind.about, description=f"Write {kind.about}.")
        about = "a lesson's file, name or number, or a folder of lessons (default: all)"
        own.add_argument("lessons", nargs="*", metavar="LESSON", help=about)
        own.add_argument(
            "-o", "--output", type=Path, required=True, metavar=kind.output, help="where to write"
        )
        about = "draw other variants than the site's; keep the number to yourself"
        own.add_argument("--seed", type=_seed, metavar="N", help=about)
        own.add_argument("--language", metavar="LANG", help="a translation, instead of the course")
        about = "let Git take the output, answers and all; for a private repository"
        own.add_argument("--in-git", action="store_true", help=about)
        if name == "scorm":
            about = "report the activity as completed from this score (default: every task passed)"
            own.add_argument("--complete-at", type=_percent, metavar="PERCENT", help=about)
        add_config_argument(own)


def run(arguments: argparse.Namespace) -> int:
    from splitlab.exports.out_of_git import out_of_git
    from splitlab.exports.request import ExportError, Request, chosen_lessons

    kind = FORMATS[arguments.format]
    _check_output(arguments.output, Path(kind.output).suffix)
    try:
        project = open_project(arguments)
        course = project.course_with_drafts()
        language = check_language(arguments.language, course)
        check_place(arguments.output, course)
        published_only = kind.shows_answers and not arguments.lessons
        lessons = chosen_lessons(project.course if published_only else course, arguments.lessons)
        request = Request(
            project,
            course,
            lessons,
            language,
            arguments.seed,
            arguments.output,
            _tell,
            arguments.complete_at,
        )
        with nullcontext() if arguments.in_git else out_of_git(request, kind):
            print(import_module(f"splitlab.exports.{arguments.format}").write(request))
    except CourseError as error:
        print(error, file=sys.stderr)
        return 1
    except ExportError as error:
        raise CommandError(str(error)) from None
    return 0


def check_language(wanted: str | None, course: Course) -> str:
    language = wanted or course.settings.language
    if language not in course.languages:
        advice = did_you_mean(language, course.languages)
        raise CommandError(f"The course has no translation `{language}`. {advice}")
    return language


def check_place(output: Path, course: Course) -> None:
    for folder in (course.settings.docs, course.settings.lessons):
        if output.resolve().is_relative_to(folder.resolve()):
            raise CommandError(
                f"The site is built from {folder}, and could publish the answers. "
                "Give `-o` a place outside it."
            )


def _check_output(output: Path, ending: str) -> None:
    """The ending keeps `-o lesson.md` from writing over a lesson."""
    if ending and (output.suffix.lower() != ending or output.is_dir()):
        raise CommandError(f"This export is one file. Give `-o` a name that ends in `{ending}`.")
    if not ending and output.is_file():
        raise CommandError(f"{output} is a file. Give `-o` a folder.")


def _seed(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) <= 10 and 0 < int(text) <= MAX_SEED):
        raise argparse.ArgumentTypeError(f"Give a whole number from 1 to {MAX_SEED}.")
    return int(text)


def _percent(text: str) -> float:
    number = text.strip().removesuffix("%").strip()
    if not (re.fullmatch(r"[0-9]+(\.[0-9]+)?", number) and float(number) <= 100):
        raise argparse.ArgumentTypeError("Give a percentage from 0 to 100, such as 60 or 62.5.")
    return float(number)


def _tell(message: str) -> None:
    print(message, file=sys.stderr)
