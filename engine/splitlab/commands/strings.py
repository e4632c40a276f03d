"""Write or update the file that holds the interface's words in another language."""

from __future__ import annotations

import argparse
from pathlib import Path

from splitlab.authoring.mistakes import CourseError
from splitlab.commands.base import CommandError
from splitlab.commands.in_course import (
    add_config_argument,
    add_language_argument,
    counted,
    open_project,
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_language_argument(parser)
    parser.add_argument("-o", "--output", type=Path, help="default: locales/LANG.po in the course")
    add_config_argument(parser)


def run(arguments: argparse.Namespace) -> int:
    from splitlab.course.kinds import kinds_of
    from splitlab.course.own.loading import unreadable
    from splitlab.course.translation import catalogues, extraction

    language = arguments.language
    try:
        project = open_project(arguments)
        path = arguments.output or project.path.parent / catalogues.FOLDER / f"{language}.po"
        old = catalogues.read(path, str(path)) if path.exists() else None
        own = kinds_of(project.course.settings.folder).code
        if own and (mistakes := unreadable(own)):
            raise CourseError(mistakes)
    except CourseError as error:
        raise CommandError(str(error)) from None
    words = extraction.interface_words(own)
    for text in project.words():
        words.setdefault(text, ["mkdocs.yml"])
    bundled = catalogues.load(language, None, [])
    catalogue = extraction.updated(old, words, bundled, language)
    content = extraction.as_po(catalogue, language)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    left = sum(1 for message in catalogue if message.id and (message.fuzzy or not message.string))
    print(f"Wrote {path}: {counted(len(words), 'text')}, {left} still to translate.")
    return 0
