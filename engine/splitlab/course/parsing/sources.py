"""Finds a course's pages and their translations."""

from __future__ import annotations

import os
import posixpath
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from splitlab.assets.site import BROWSER_STORE
from splitlab.authoring.block import Block
from splitlab.authoring.mistakes import Mistake, did_you_mean
from splitlab.course.parsing.installed import InstalledPage
from splitlab.course.parsing.lineage import Lineage, lineage_of
from splitlab.course.prose.site_names import SiteNames
from splitlab.course.translation import catalogues

LESSONS = "lessons"
LIKE_A_LESSON = re.compile(r"(?!readme\.).*\.(md|markdown)(\.txt)?", re.IGNORECASE)
NOTES = re.compile(r".+/readme\.md", re.IGNORECASE)  # as lessons/data/README.md is: no lesson


@dataclass(frozen=True)
class Listing:
    """A page's entry in `nav:`."""

    sections: tuple[str, ...] = ()  # the titles of those around it, from the outermost
    title: str = ""


@dataclass(frozen=True)
class Settings:
    folder: Path
    docs: Path
    name: str = "Course"
    language: str = "en"
    url: str = ""
    """The site's address, with its closing slash, if it is known."""
    numbered: bool = False
    """Parts and lessons show the numbers with which their names start."""
    directory_urls: bool = True
    links_from_file: bool = False
    """The generator reads an address in HTML from the Markdown file's folder, as Zensical does."""
    excluded: Callable[[str], bool] = lambda uri: False
    nav: tuple[tuple[str, Listing], ...] = ()
    """The pages that the site's own `nav:` lists, in its order."""
    names: SiteNames = field(default_factory=SiteNames)
    own_maths: bool = False
    """The site typesets formulas itself, so those of the prose stay as they were written."""
    blocks_in_tex: bool = False
    """The formulas in blocks stay TeX, for a question bank."""
    snippets: Callable[[Path], Mapping[str, Any]] | None = None
    """The options of `pymdownx.snippets` for the pages of a folder, if the site has it."""
    moved: Mapping[str, str] = field(default_factory=dict)
    """The address of each page or file that a plugin has moved, as the blog does its posts."""
    elsewhere: Mapping[str, str] = field(default_factory=dict)
    """The full address of each page that this build leaves out, but that others may link to."""
    borrow: Callable[[str, Source, set[Path]], Block] | None = None
    """Finds what a page borrows, if the lesson that lends it may be one of those."""
    store: str = BROWSER_STORE
    """The module that keeps the students' work."""
    seed: int | None = None
    """Gives pages other variants than the usual ones."""

    @property
    def lessons(self) -> Path:
        return self.folder / LESSONS

    def name_of(self, path: Path) -> str:
        """A file's name in messages."""
        return Path(os.path.relpath(path, self.folder)).as_posix()

    def translation_of(self, path: Path, language: str) -> Path:
        """Where a page's translation belongs."""
        root = self.lessons if path.is_relative_to(self.lessons) else self.docs
        return root / language / path.relative_to(root)


@dataclass
class Source:
    uri: str  # its place in the site: "lessons/01-first-cut.md", "index.md"
    path: Path
    is_lesson: bool
    translations: dict[str, Path] = field(default_factory=dict)
    """The course's own, or else those that come with an adopted page."""
    lineage: Lineage = field(default_factory=Lineage)

    @property
    def adopts(self) -> InstalledPage | None:
        return None if self.lineage.is_copy else self.lineage.page


class Sources:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.translated = translated = self._languages()
        """The codes whose folders hold translations, whether or not they are published."""
        self.warnings: list[Mistake] = []
        docs = [
            Source(uri, path, is_lesson=False)
            for uri, path in _pages(settings.docs)
            if uri.partition("/")[0] not in translated
        ]
        lessons = [
            Source(f"{LESSONS}/{uri}", path, is_lesson=True)
            for uri, path in _lessons(settings.lessons)
            if uri.partition("/")[0] not in translated
        ]
        self.pages: dict[str, Source] = {}
        self._taken: list[Source] = []
        self.listings = dict(settings.nav)
        for source in docs + _as_listed(lessons, self.listings):
            self._add(source)
        adopted = [page.adopts for page in self._taken if page.adopts]
        translated += sorted(
            {code for page in adopted for code in page.translations} - {*translated}
        )
        for language in translated:
            self._add_translations(language, settings.docs / language, "")
            self._add_translations(language, settings.lessons / language, f"{LESSONS}/")
        spoken = {code for page in self.pages.values() for code in page.translations}
        # A translation into the site's own language is shown in place of its original.
        self.languages = [code for code in translated if code in spoken - {settings.language}]
        self._warn_of_left_out()
        self._warn_of_shared_addresses()

    def taken_as(self, page: InstalledPage, reader: Source) -> Source | None:
        """The page that adopts an installed one, or is its copy. Of several, the reader itself."""
        return next((each for each in (reader, *self._taken) if each.lineage.page is page), None)

    def in_language(self, language: str) -> list[Source]:
        """A folder of docs/ in which nothing is translated stays in the first language only."""
        if language not in self.languages:
            return list(self.pages.values())
        pages = self.pages.values()
        kept = {_folder(page.uri) for page in pages if language in page.translations}
        return [page for page in pages if _folder(page.uri) in kept | {"", LESSONS}]

    def _languages(self) -> list[str]:
        """docs/it/ may be about IT: a language also needs lessons or the interface's words."""
        settings = self.settings
        named = {path.name for path in (*settings.lessons.glob("*/"), *settings.docs.glob("*/"))}
        return [
            code
            for code in catalogues.languages()
            if code in named
            and (
                _lessons(settings.lessons / code)
                or (_pages(settings.docs / code) and catalogues.paths(code, settings.folder))
            )
        ]

    def _add(self, source: Source) -> None:
        if other := self.pages.get(source.uri):
            message = f"The lesson `{source.uri}` takes this page's address. Rename one of them."
            self.warnings.append(Mistake(self.settings.name_of(other.path), 1, message))
        if not self.settings.excluded(source.uri):
            self.pages[source.uri] = source
        elif source.uri not in self.settings.elsewhere:
            return
        source.lineage = lineage_of(source.path, source.is_lesson)
        if source.lineage.page:
            self._taken.append(source)

    def _warn_of_left_out(self) -> None:
        for name, path in _pages(self.settings.lessons, ending=""):
            wanted = not self.settings.excluded(f"{LESSONS}/{name}")
            if wanted and not name.endswith(".md") and LIKE_A_LESSON.fullmatch(path.name):
                advice = "Rename it, or list it under `exclude_docs:` in mkdocs.yml."
                message = f"This file is left out: a lesson's name ends in `.md`. {advice}"
                self.warnings.append(Mistake(self.settings.name_of(path), 1, message))

    def _warn_of_shared_addresses(self) -> None:
        for uri, source in self.pages.items() if self.settings.directory_urls else ():
            index = uri.removesuffix(".md") + "/index.md"
            if source.is_lesson and index in self.pages:
                message = f"`{index}` takes this lesson's address. Rename one of them."
                self.warnings.append(Mistake(self.settings.name_of(source.path), 1, message))

    def _add_translations(self, language: str, folder: Path, prefix: str) -> None:
        def wanted(uri: str) -> bool:
            """`exclude_docs` may name its file, or its place in the site."""
            names = f"{prefix}{language}/{uri.removeprefix(prefix)}", f"{language}/{uri}"
            return not any(map(self.settings.excluded, names))

        for uri, page in self.pages.items():
            comes_along = page.adopts and page.adopts.translations.get(language)
            if comes_along and page.is_lesson == bool(prefix) and wanted(uri):
                page.translations[language] = comes_along
        for uri, path in _lessons(folder) if prefix else _pages(folder):
            if not wanted(prefix + uri):
                continue
            if original := self.pages.get(prefix + uri):
                original.translations[language] = path
            elif not self.settings.excluded(prefix + uri):
                advice = did_you_mean(prefix + uri, self.pages)
                message = f"There is no `{prefix}{uri}` for this to translate. {advice}"
                self.warnings.append(Mistake(self.settings.name_of(path), 1, message))


def in_order(name: str) -> list[str | int]:
    """Sorts as a file manager does: 2-b comes before 10-a."""
    parts = re.split(r"([0-9]+)", name.casefold().removesuffix(".md"))
    return [int(part) if at % 2 else part for at, part in enumerate(parts)]


def _as_listed(lessons: list[Source], listings: dict[str, Listing]) -> list[Source]:
    """In the order of `nav:`. One that it leaves out follows the last that it lists of the same
    folder, and joins its section in `listings`; or else it follows them all."""
    uris = {lesson.uri for lesson in lessons}
    places = {uri: place for place, uri in enumerate(listings) if uri in uris}
    last_in = {posixpath.dirname(uri): uri for uri in places}
    for lesson in lessons:
        if lesson.uri not in places and (last := last_in.get(posixpath.dirname(lesson.uri))):
            places[lesson.uri], listings[lesson.uri] = (
                places[last],
                Listing(listings[last].sections),
            )
    listed = {uri: at for at, uri in enumerate(listings)}
    end = len(listed)
    return sorted(lessons, key=lambda x: (places.get(x.uri, end), listed.get(x.uri, end)))


def _folder(uri: str) -> str:
    return uri.partition("/")[0] if "/" in uri else ""


def _lessons(folder: Path) -> list[tuple[str, Path]]:
    return [(uri, path) for uri, path in _pages(folder) if not NOTES.fullmatch(uri)]


def _pages(folder: Path, ending: str = ".md") -> list[tuple[str, Path]]:
    """At any depth, without hidden files and editors' lock files. MkDocs follows links too."""
    paths = []
    for parent, folders, files in os.walk(folder, followlinks=True):
        folders[:] = [name for name in folders if not name.startswith(".")]
        paths += [
            Path(parent, name)
            for name in files
            if name.endswith(ending) and not name.startswith((".", "~$"))
        ]
    pages = [(path.relative_to(folder).as_posix(), path) for path in paths if path.is_file()]
    return sorted(pages, key=lambda page: _place(page[0]))


def _place(uri: str) -> list[tuple[list[str | int], str]]:
    """A folder stands among the files by its name, and starts with its index."""
    return [([] if name == "index.md" else in_order(name), name) for name in uri.split("/")]
