"""`builds_on:`, by which a lesson names those that a student should have taken first."""

from __future__ import annotations

from collections.abc import Iterator

from splitlab.authoring.mistakes import Mistake
from splitlab.course.edition import Edition
from splitlab.course.parsing.installed import BUILDS_ON, bare_name, bare_names, installed_course


def unmet(edition: Edition) -> Iterator[Mistake]:
    """They are notes, as the class may have learnt it in a lecture."""
    lessons, places = edition.lessons(), dict[str, int]()
    for place, lesson in enumerate(lessons):
        ours = lesson.source.lineage.page
        for name in [bare_name(lesson.uri), *([ours.name, *ours.former_names] if ours else [])]:
            places.setdefault(name, place)
    for place, lesson in enumerate(lessons):
        script, source = lesson.original, lesson.source
        for name in bare_names(script.meta.get(BUILDS_ON)):
            if name not in places:
                remedy = "Adopt it" if installed_course().page(name) else "Add it"
                problem = f"which this course lacks. {remedy}, or teach it first."
            elif places[name] > place:
                problem = f"which comes later, as {lessons[places[name]].uri}."
            else:
                continue
            assert script.head
            line = script.head.line_of((BUILDS_ON,))
            line = source.lineage.line if script.is_installed(line) else script.origin(line).line
            yield Mistake(script.name, line, f"Note: This lesson builds on `{name}`, {problem}")
