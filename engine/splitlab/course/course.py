"""A course's folder, and the way from it to pages."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from splitlab.authoring.mistakes import CourseError, Mistake
from splitlab.course.building import BuildCache
from splitlab.course.edition import Edition
from splitlab.course.page import Page
from splitlab.course.page_maker import PageMaker
from splitlab.course.parsing.sources import Settings, Sources
from splitlab.course.translation.catalogues import speaking

if TYPE_CHECKING:
    from splitlab.course.labs.reading import Lab


class Course:
    def __init__(self, place: Path | Settings, cache: BuildCache | None = None) -> None:
        """Pass the cache of an earlier build to reuse the blocks that have not changed."""
        self.settings = Settings(place, place / "docs") if isinstance(place, Path) else place
        self.cache = cache or BuildCache()
        self.sources = Sources(self.settings)
        self.languages = [self.settings.language, *self.sources.languages]
        self._lazy: dict[str, Edition] = {}

    def edition(self, language: str | None = None, portable: bool = False) -> Edition:
        """Every page in one language, with its mistakes."""
        return Edition(self.sources, language or self.settings.language, self.cache, portable)

    def variants(
        self, uri: str, language: str | None = None, seed: int | None = None
    ) -> Iterator[Page]:
        """See `Edition.variants`. No other page is built."""
        return self.lazy_edition(language or self.settings.language).variants(uri, seed)

    def original(self, uri: str) -> PageMaker:
        """For a translator. Raises CourseError if the page has a mistake; no other is built."""
        next(self.variants(uri))
        return self.lazy_edition(self.settings.language).makers[uri].untranslated()

    def maker(self, uri: str, language: str) -> PageMaker:
        """Has read the page, and built nothing."""
        return self.lazy_edition(language).makers[uri]

    @contextmanager
    def lab(self, uri: str, language: str) -> Iterator[tuple[Page, Lab]]:
        """Its language is spoken inside. Raises CourseError; no other page is built."""
        edition, page = self.lazy_edition(language), next(self.variants(uri, language))
        with speaking(edition.catalogue):
            yield page, edition.lab(page)

    def lazy_edition(self, language: str) -> Edition:
        """Makes a page only when it is asked for."""
        if language not in self._lazy:
            self._lazy[language] = Edition(self.sources, language, self.cache, lazy=True)
        return self._lazy[language]

    def render(self, language: str | None = None, portable: bool = False) -> Edition:
        """Like `edition`, but raises CourseError if there is a mistake."""
        edition = self.edition(language, portable)
        if edition.mistakes:
            raise CourseError(edition.mistakes)
        return edition


def findings(editions: list[Edition]) -> tuple[list[Mistake], list[Mistake]]:
    """Mistakes, which stop a build, and warnings, which do not. Each is listed once."""
    first = editions[0]
    # A translation repeats its original's mistakes, maybe in other words.
    known = {(each.file, each.line) for each in (*first.mistakes, *first.warnings)}
    mistakes, warnings = set(first.mistakes), set(first.warnings)
    for edition in editions[1:]:
        mistakes |= {each for each in edition.mistakes if (each.file, each.line) not in known}
        warnings |= {each for each in edition.warnings if (each.file, each.line) not in known}
    return sorted(mistakes), sorted(warnings)


def notes(editions: list[Edition]) -> list[Mistake]:
    """What authors should know of their data. Each is told once, at the first block it concerns."""
    first: dict[str, Mistake] = {}
    told: set[tuple[str, int]] = set()
    for edition in editions:
        found = sorted(note for page in edition.pages.values() for note in page.notes)
        for note in found:
            if (note.file, note.line) not in told:
                first.setdefault(note.message, note)
        told |= {(note.file, note.line) for note in found}
    return [replace(note, message=f"Note: {note.message}") for note in first.values()]
