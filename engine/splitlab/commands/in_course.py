"""What the commands that work in a course's folder share."""

from __future__ import annotations

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from splitlab.authoring.mistakes import did_you_mean
from splitlab.commands.base import CommandError

if TYPE_CHECKING:
    from splitlab.publishing.project import Project


def add_config_argument(parser: argparse.ArgumentParser) -> None:
    about = "the course's configuration, or its folder (default: mkdocs.yml here)"
    parser.add_argument(
        "-f", "--config-file", type=Path, default=Path(), metavar="FILE", help=about
    )


def add_language_argument(parser: argparse.ArgumentParser) -> None:
    about = "one of the theme's codes, such as zh, fr or pt-BR"
    parser.add_argument("language", metavar="LANG", type=_language, help=about)


def _language(code: str) -> str:
    from splitlab.course.translation.catalogues import languages

    if code not in languages():
        advice = did_you_mean(code, languages())
        raise argparse.ArgumentTypeError(f"The theme has no language `{code}`. {advice}")
    return code


def config_file(given: Path) -> Path | None:
    return next(filter(Path.is_file, (given, given / "mkdocs.yml", given / "mkdocs.yaml")), None)


def open_project(arguments: argparse.Namespace) -> Project:
    """Raises CourseError if the configuration has a mistake."""
    from splitlab.publishing.project import Project

    given: Path = arguments.config_file
    if path := config_file(given):
        return Project(path)
    raise CommandError(
        f"There is no mkdocs.yml in {given.absolute()}. "
        "Run this in a course's folder, or start a course with `splitlab new DIR`."
    )


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
