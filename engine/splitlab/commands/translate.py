"""Start the translation of each page that has none: its prose, and only its blocks' texts."""

from __future__ import annotations

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from splitlab.authoring.mistakes import CourseError, did_you_mean
from splitlab.commands.base import CommandError
from splitlab.commands.in_course import add_config_argument, add_language_argument, open_project

if TYPE_CHECKING:
    from splitlab.course.course import Course
    from splitlab.course.page_maker import PageMaker
    from splitlab.course.parsing.sources import Sources


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_language_argument(parser)
    about = "pages, or folders of them (default: every lesson, and the pages directly in docs/)"
    parser.add_argument("pages", metavar="PAGE", type=Path, nargs="*", default=[], help=about)
    about = "instead, record that these pages' translations follow their originals as they are now"
    parser.add_argument("--record", metavar="PAGE", type=Path, nargs="+", default=[], help=about)
    add_config_argument(parser)


def run(arguments: argparse.Namespace) -> int:
    language = arguments.language
    try:
        course = open_project(arguments).course
        paths = arguments.pages + arguments.record
        uris = _chosen(course.sources, language, paths, bool(arguments.record))
        originals = [course.original(uri) for uri in uris]
    except CourseError as error:
        raise CommandError(f"Correct the course first:\n{error}") from None
    for original in originals:
        target = course.settings.translation_of(original.source.path, language)
        name, start = course.settings.name_of(target), _first_line(course, original, language)
        if start > 1 and not "".join(original.original.text.split("\n")[start - 1 :]).strip():
            print(f"{original.original.name} comes with its translation.")
        else:
            (_record if arguments.record else _start)(original, target, name, start)
    return 0


def _first_line(course: Course, original: PageMaker, language: str) -> int:
    """An adopted page brings its translation, and only what is added to it needs one."""
    from splitlab.course.translation.origin import first_translated_line

    source = original.source
    if not (source.adopts and language in source.translations | source.adopts.translations):
        return 1
    return first_translated_line(course.maker(original.uri, language))


def _chosen(sources: Sources, language: str, paths: list[Path], recording: bool) -> list[str]:
    """A page is named by its original or its translation, from here or from the course's folder.
    A folder stands for its pages, of which only the translated ones can be recorded."""
    settings = sources.settings
    uris = {
        path.resolve(): uri
        for uri, source in sources.pages.items()
        for path in (source.path, source.translations.get(language, source.path))
    }

    def at(place: Path) -> list[str]:
        if place in uris:
            return [uris[place]]
        inside = [uri for file, uri in uris.items() if file.is_relative_to(place)]
        return [
            uri for uri in inside if not recording or language in sources.pages[uri].translations
        ]

    chosen = []
    for path in paths:
        found = at(path.resolve()) or at((settings.folder / path).resolve())
        if not found and (path.is_dir() or (settings.folder / path).is_dir()):
            raise CommandError(f"{path} holds no {'translated ' * recording}page of the course.")
        if not found:
            advice = did_you_mean(path.as_posix(), map(settings.name_of, uris))
            raise CommandError(f"{path} is not a page of the course. {advice}")
        chosen += found
    return list(dict.fromkeys(chosen)) or [
        uri for uri, page in sources.pages.items() if page.is_lesson or "/" not in uri
    ]


def _start(original: PageMaker, target: Path, name: str, first_line: int) -> None:
    from splitlab.course.translation.draft import draft_for_translator
    from splitlab.course.translation.origin import with_record

    if target.exists():
        print(f"Kept {name}, which is already there.")
    else:
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = draft_for_translator(original, first_line).lstrip("\n")
        if first_line > 1:  # it too adds to the adopted page
            draft = f"---\nfrom: {original.original.meta['from']}\n---\n\n{draft}"
        target.write_text(with_record(draft, original, first_line), "utf-8")
        print(f"Wrote {name}.")


def _record(original: PageMaker, target: Path, name: str, first_line: int) -> None:
    from splitlab.course.translation.origin import with_record

    if not target.exists():
        raise CommandError(f"There is no {name}. Leave out --record to start it.")
    try:
        with target.open(encoding="utf-8-sig") as file:
            text, endings = file.read(), file.newlines
    except UnicodeDecodeError:
        raise CommandError(f"{name} is not UTF-8. Save it again, choosing that encoding.") from None
    ending = endings if isinstance(endings, str) else None
    target.write_text(with_record(text, original, first_line), "utf-8", newline=ending)
    print(f"Recorded that {name} follows {original.original.name}.")
