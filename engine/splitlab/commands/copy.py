"""Turn a page that says `from:` into text of your own, with its translations and data."""

from __future__ import annotations

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from splitlab.authoring.mistakes import CourseError, did_you_mean
from splitlab.commands.base import CommandError
from splitlab.commands.in_course import add_config_argument, open_project

if TYPE_CHECKING:
    from splitlab.course.course import Course
    from splitlab.course.parsing.sources import Source, Sources


def add_arguments(parser: argparse.ArgumentParser) -> None:
    about = "the page's file, its name or its number, or the name after its `from:`"
    parser.add_argument("lesson", metavar="LESSON", help=about)
    add_config_argument(parser)


def run(arguments: argparse.Namespace) -> int:
    from splitlab.course.copying import copied_files

    try:
        course = open_project(arguments).course_with_drafts()
        source = _adopted(course.sources, arguments.lesson)
        course.original(source.uri)
    except CourseError as error:
        raise CommandError(f"Correct the course first:\n{error}") from None
    files = copied_files(course, source)
    _write(files, course, source)
    print(*(f"Wrote {course.settings.name_of(path)}." for path in files), sep="\n")
    print("Students keep their work. Upgrades of Splitlab no longer change this page.")
    return 0


def _write(files: dict[Path, bytes], course: Course, source: Source) -> None:
    """All of them or none, and only if saved work still finds each block."""
    from splitlab.course.course import Course
    from splitlab.course.translation.origin import is_reworded, with_record

    settings, uri = course.settings, source.uri
    before = _revisions(course, uri)
    current = [code for code in source.translations if not is_reworded(course.maker(uri, code))]
    earlier = {path: path.read_bytes() if path.exists() else None for path in files}
    try:
        for path, content in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        copied = Course(settings, course.cache)
        if _revisions(copied, uri) != before:
            advice = "Give an `id` to each block that it includes from another file."
            raise CommandError(f"A copy would lose students' work, so none was made. {advice}")
        for path in (settings.translation_of(source.path, code) for code in current):
            path.write_bytes(with_record(files[path].decode(), copied.original(uri)).encode())
    except BaseException as error:
        for path, was in earlier.items():
            if was is not None:
                path.write_bytes(was)
            elif path.exists():
                path.unlink()
        if isinstance(error, CourseError):
            raise CommandError(f"A copy would have mistakes, so none was made:\n{error}") from None
        raise


def _revisions(course: Course, uri: str) -> list[dict[str, str]]:
    return [{name: b.revision for name, b in page.blocks.items()} for page in course.variants(uri)]


def _adopted(sources: Sources, name: str) -> Source:
    pages = list(sources.pages.values())
    places = {Path(name).resolve(), (sources.settings.folder / name).resolve()}
    found = [page for page in pages if page.path.resolve() in places]
    named = found or [page for page in pages if name.removesuffix(".md") in _names(page)]
    found = [page for page in named if page.adopts or page.lineage.problem]
    if len(found) > 1:
        files = " or ".join(sources.settings.name_of(page.path) for page in found)
        raise CommandError(f"`{name}` could be {files}. Name one.")
    if found:
        return found[0]
    if named:
        file = sources.settings.name_of(named[0].path)
        raise CommandError(f"{file} has no `from:`, so its text is already your own.")
    adopted = [page.path.stem for page in pages if page.adopts]
    advice = did_you_mean(name, adopted) if adopted else "No page of it has a `from:`."
    raise CommandError(f"The course adopts no page `{name}`. {advice}")


def _names(source: Source) -> set[str]:
    from splitlab.course.parsing.installed import PREFIX, bare_name
    from splitlab.course.parts import lesson_number

    key = source.uri.removesuffix(".md")
    names = {key, key.partition("/")[2], source.path.stem, bare_name(key)}
    if source.is_lesson and (number := lesson_number(source.uri)) is not None:
        names |= {str(number), f"{number:02}"}
    if page := source.lineage.page:
        names |= {
            start + each for each in (page.name, *page.former_names) for start in ("", PREFIX)
        }
    return names
