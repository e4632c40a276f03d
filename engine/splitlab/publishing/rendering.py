"""The first step of publishing: a course's pages in each language, and what is wrong in them."""

from __future__ import annotations

import logging
from collections.abc import Callable, Sequence

from splitlab.authoring.mistakes import CourseError
from splitlab.course.course import Course, findings, notes
from splitlab.course.edition import Edition
from splitlab.publishing.cores import fill_shelves

log = logging.getLogger("mkdocs.plugins.splitlab")


def render(
    course: Course,
    languages: Sequence[str],
    serving: bool,
    meanwhile: Callable[[list[Edition]], None] = lambda editions: None,
) -> list[Edition]:
    """Raises CourseError, unless `serving`: then a page shows its own mistakes. `meanwhile` is
    work that may be done early, if other processes are making the pages."""
    editions = [Edition(course.sources, each, course.cache, lazy=True) for each in languages]
    if not serving:  # a server needs the fitted blocks at hand, for the next edit
        fill_shelves(editions, lambda: meanwhile(editions))
    for edition in editions:
        edition.complete()
    report(editions, serving)
    return editions


def report(editions: list[Edition], serving: bool, told: Sequence[Edition] = ()) -> None:
    """Leaves out what was said of the editions that are `told` already."""
    known = {*notes(list(told)), *(each for e in told for each in (*e.mistakes, *e.warnings))}
    editions = [*told, *editions]
    mistakes, warnings = findings(editions)
    levels = [(logging.INFO, notes(editions)), (logging.WARNING, warnings)]
    for level, found in [*levels, (logging.ERROR, mistakes if serving else [])]:
        for each in found:
            if each not in known:
                log.log(level, each)
    if mistakes and not serving:
        raise CourseError(mistakes)
