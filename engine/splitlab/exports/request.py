"""What is to be exported, and where to."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from splitlab.authoring.mistakes import did_you_mean
from splitlab.course.course import Course
from splitlab.course.parsing.sources import LESSONS, Source
from splitlab.publishing.project import Project


class ExportError(Exception):
    """What is wrong and what to do."""


@dataclass(frozen=True)
class Request:
    project: Project
    course: Course
    """With the pages that `draft_docs` keeps off the site, which `project.course` lacks."""
    lessons: list[str]
    """Their `uri`s, in the course's order."""
    language: str
    seed: int | None
    """None asks for the variants that the site has."""
    output: Path
    tell: Callable[[str], None]
    """Gives the instructor a warning."""
    complete_at: float | None = None
    """The score, in per cent, that completes a SCORM package. None asks for every task."""

    def is_published(self, uri: str) -> bool:
        return uri in self.project.course.sources.pages

    @contextmanager
    def output_file(self) -> Iterator[BinaryIO]:
        """An export that fails leaves the last one as it was."""
        self.output.parent.mkdir(parents=True, exist_ok=True)
        partial = self.output.with_name(f".{self.output.name}.{os.getpid()}")
        try:
            with partial.open("wb") as file:
                yield file
            partial.replace(self.output)
        finally:
            partial.unlink(missing_ok=True)


def chosen_lessons(course: Course, names: list[str]) -> list[str]:
    """Each name is a lesson's file, its name or its number, or a folder of lessons."""
    lessons = [source for source in course.sources.pages.values() if source.is_lesson]
    if not lessons:
        raise ExportError(f"There is no lesson in {course.settings.lessons}. Write one there.")
    chosen = {source.uri for name in names for source in _named(name, lessons)}
    return [source.uri for source in lessons if source.uri in chosen or not names]


def _named(name: str, lessons: list[Source]) -> list[Source]:
    def short(path: str) -> str:
        return path.replace("\\", "/").removeprefix(f"{LESSONS}/").removesuffix(".md").rstrip("/")

    place, wanted = Path(name).resolve(), short(name)
    for lesson in lessons:
        for language, path in lesson.translations.items():
            if path.resolve() == place:
                raise ExportError(
                    f"{name} is a translation. Name {lesson.uri}, with `--language {language}`."
                )
    if found := [
        lesson
        for lesson in lessons
        if lesson.path.resolve().is_relative_to(place)
        or f"{short(lesson.uri)}/".startswith(f"{wanted}/")
    ]:
        return found
    folder, _, last = wanted.rpartition("/")
    stem = re.compile(rf"0*{re.escape(last)}([-_ ].*)?|\d+[-_ ]+{re.escape(last)}")
    found = [lesson for lesson in lessons if stem.fullmatch(lesson.path.stem)]
    if folder:
        found = [lesson for lesson in found if short(lesson.uri).startswith(f"{folder}/")]
    elif last.isdigit():
        found = [lesson for lesson in found if _is_in_main_sequence(lesson)] or found
    if len(found) > 1:
        raise ExportError(f"`{name}` could be {' or '.join(x.uri for x in found)}. Name one.")
    if not found:
        advice = did_you_mean(wanted, [short(lesson.uri) for lesson in lessons])
        raise ExportError(f"The course has no lesson `{name}`. {advice}")
    return found


def _is_in_main_sequence(lesson: Source) -> bool:
    """A folder without a number, such as `assignments/`, counts its pages by itself."""
    return all(re.search(r"\d", folder) for folder in lesson.uri.split("/")[1:-1])
