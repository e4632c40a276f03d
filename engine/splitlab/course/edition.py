"""The whole course in one language."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import cache as memoised
from pathlib import Path
from typing import TYPE_CHECKING

from splitlab.assets.site import SiteAssets
from splitlab.authoring.block import Block, PageOutline, Task
from splitlab.authoring.mistakes import CourseError, Mistake
from splitlab.course.borrowing import Library
from splitlab.course.building import BuildCache, Result, Surroundings, digest_of
from splitlab.course.former_names import FormerNames
from splitlab.course.giveaways import giveaways
from splitlab.course.kinds import kinds_of
from splitlab.course.labs.page import notebook_uri
from splitlab.course.page import Page
from splitlab.course.page_maker import PageMaker
from splitlab.course.parsing.adoption import script_of
from splitlab.course.parsing.sources import Source, Sources
from splitlab.course.parts import part_of
from splitlab.course.prose.links import Links
from splitlab.course.prose.templating import from_template
from splitlab.course.redirects import redirect_pages
from splitlab.course.shelf import Kept, Shelf, shape_of
from splitlab.course.translation import catalogues
from splitlab.course.translation.overlay import check_blocks
from splitlab.course.variants import Search, as_one_task, in_variant, variant_count

if TYPE_CHECKING:
    from splitlab.course.labs.reading import Lab


class Edition:
    def __init__(
        self,
        sources: Sources,
        language: str,
        cache: BuildCache,
        portable: bool = False,
        lazy: bool = False,
    ) -> None:
        """A `portable` edition is for another site generator: see `splitlab render`.
        A `lazy` one has no `pages`, and makes only what `variants` is asked for."""
        self.sources = sources
        self.settings = settings = sources.settings
        self.language = language
        self.is_translation = language != settings.language
        self.cache = cache
        self.mistakes: list[Mistake] = []
        self.warnings = [] if self.is_translation else list(sources.warnings)
        self.catalogue = catalogues.load(language, settings.folder, self.mistakes)
        self._voice = hash(frozenset(self.catalogue.items()))
        included = sources.in_language(language)
        from_file = portable or settings.links_from_file
        self.links = Links(sources, {source.uri for source in included}, from_file)
        with catalogues.speaking(self.catalogue):
            self.makers = {source.uri: self._maker(source) for source in included}
            self.former_names = FormerNames(
                {m.key: m.original for m in self.makers.values()}, sources
            )
            self.progress_page = next(filter(self._shows_progress, self.makers), None)
            self._counts = {
                uri: variant_count(m.original, m.source.is_lesson) for uri, m in self.makers.items()
            }
            self._made: dict[str, list[tuple[PageMaker, Page]] | CourseError] = {}
        self.shelf = self._shelf(portable)
        self.assets = self.shelf.assets
        self.pages: dict[str, Page] = {}
        self._kept: dict[str, Kept | None] = {}
        self._digest_of = memoised(digest_of)
        if not lazy:
            self.complete()

    def complete(self) -> None:
        """Makes the `pages`."""
        self.pages = {uri: self.page(uri) for uri in self.makers}
        self.mistakes += kinds_of(self.settings.folder).mistakes()
        for page in self.pages.values():
            self.mistakes += page.mistakes
            self.warnings += page.warnings

    def page(self, uri: str) -> Page:
        """From the shelf, if nothing that it was made of has changed."""
        if kept := self._from_shelf(uri):
            return kept.page
        maker = self.makers[uri]
        with catalogues.speaking(self.catalogue):
            page = self._page(uri)
            self.shelf.keep(maker, page, lambda: self._tasks(uri))
        return page

    def _from_shelf(self, uri: str) -> Kept | None:
        if uri not in self._kept:
            self._kept[uri] = self.shelf.find(self.makers[uri], self._digest_of)
        return self._kept[uri]

    def _shelf(self, portable: bool) -> Shelf:
        settings, former = self.settings, self.former_names
        shape = shape_of(self.sources, self.makers), self._voice, former.blocks, self.progress_page
        place = "shelf", self.language, portable, bool(settings.moved)
        shelves: list[Shelf] = self.cache.cached(place, list)
        if not shelves or shelves[0].shape != shape:
            style = kinds_of(settings.folder).style()
            assets = SiteAssets(settings.name, self.catalogue, portable, settings.store, style)
            shelves[:] = [Shelf(shape, assets)]
        return shelves[0]

    def variants(self, uri: str, seed: int | None = None) -> Iterator[Page]:
        """A page's variants one at a time, none of which is kept; or an ordinary page, once.

        Without a `seed` they are the site's. They have no `figures`. Raises CourseError.
        """
        made = self._variants(uri, seed, kept=False) if self._counts[uri] else self._only(uri)
        while True:
            with catalogues.speaking(self.catalogue):  # but not while the caller has its turn
                found = next(made, None)
            if found is None:
                return
            yield found[1]

    def _only(self, uri: str) -> Iterator[tuple[PageMaker, Page]]:
        maker = self.makers[uri].again(None)
        maker, page = self._finished(maker, maker.page())
        if page.mistakes:
            raise CourseError(page.mistakes)
        yield maker, page

    def data_files(self) -> set[Path]:
        blocks = (block for page in self.pages.values() for block in page.blocks.values())
        scripts = (
            each for maker in self.makers.values() for each in (maker.original, maker.script)
        )
        included = {path for script in scripts for path in script.included}
        return {path for block in blocks for path in block.files} | included

    def linked_files(self) -> dict[str, Path]:
        return {uri: path for page in self.pages.values() for uri, path in page.files.items()}

    def notebooks(self) -> dict[str, str]:
        """Each lab's, by its path in this language's site."""
        pages = self.pages.items()
        return {notebook_uri(uri): page.notebook for uri, page in pages if page.notebook}

    def lab(self, page: Page) -> Lab:
        """Of a lab's page without mistakes. The caller speaks this edition's language."""
        from splitlab.course.labs.reading import read_lab  # few courses need its imports

        maker, url = self.makers[page.uri], self.settings.url
        folder = f"{self.language}/" if url and self.is_translation else ""
        return read_lab(maker if page.translated else maker.untranslated(), url + folder)

    def _add_notebook(self, page: Page) -> None:
        from splitlab.course.labs.notebook import student_notebook

        lab = self.lab(page)
        page.notebook = student_notebook(lab)
        page.embedded = {path: digest_of(path) for path in lab.pictures}
        page.warnings += self.makers[page.uri].at_origin(lab.warnings)

    def redirects(self) -> dict[str, str]:
        """The HTML at each former address, by its path in this language's site."""
        titles = {uri.removesuffix(".md"): page.title for uri, page in self.pages.items()}
        return dict(redirect_pages(self.former_names, self.links, titles))

    def build(self, uri: str, kind: str, block: Block, page: Surroundings, variant: int) -> Result:
        place = self.language, self._voice, uri, self.makers[uri].folder, block.id
        return self.cache.build(place, kind, block, page, variant)

    def borrow(self, name: str, reader: Source, read: set[Path]) -> Block:
        library = Library(self.sources, self.makers, self.former_names, self.language)
        return (self.settings.borrow or library.borrow)(name, reader, read)

    def lessons(self) -> list[PageMaker]:
        return [maker for maker in self.makers.values() if maker.source.is_lesson]

    def outline(self, reader: str) -> list[PageOutline]:
        makers = self.makers.values()
        in_order = sorted(makers, key=lambda m: (m.uri != "index.md", not m.source.is_lesson))
        return [
            PageOutline(
                maker.key,
                self._listed_title(maker),
                self.links.between(reader, maker.uri),
                tasks,
                self.former_names.of_page(maker.key),
                maker.source.is_lesson,
                maker.description(),
                self.part_of(maker.uri),
                maker.number,
            )
            for maker in in_order
            if (tasks := self._tasks(maker.uri)) or maker.source.is_lesson
        ]

    def part_of(self, uri: str) -> str:
        """The title of a lesson's part, or ""."""
        is_lesson = uri in self.makers and self.makers[uri].source.is_lesson
        with catalogues.speaking(self.catalogue):
            return part_of(uri, self.sources, self.catalogue) if is_lesson else ""

    def _listed_title(self, maker: PageMaker) -> str:
        """The one that the navigation shows."""
        listing = self.sources.listings.get(maker.uri)
        title = listing.title if listing and maker.source.is_lesson else ""
        if title and title in self.catalogue:
            return self.catalogue[title]
        return title if title and maker.script is maker.original else maker.title

    def _shows_progress(self, uri: str) -> bool:
        fences = [draft.fence for draft in self.makers[uri].original.drafts.values()]
        return any(fence.kind == "progress" and not fence.example for fence in fences)

    def _maker(self, source: Source, translate: bool = True) -> PageMaker:
        original, translation = script_of(source, self.sources), None
        if translate and self.language in source.translations:
            translation = script_of(source, self.sources, self.language)
            check_blocks(translation, original)
        return PageMaker(self, source, original, translation)

    def _page(self, uri: str) -> Page:
        maker = self.makers[uri]
        if not self._counts[uri]:
            self.makers[uri], page = self._finished(maker, maker.page())
            if not page.mistakes:
                self.makers[uri].draw(page)
                if maker.lab:
                    self._add_notebook(page)
            return page
        try:
            made = self._site_variants(uri)
        except CourseError as error:
            text = from_template("mistakes", title=maker.title, mistakes=error.mistakes)
            page = Page(uri, maker.title, maker.source.is_lesson, maker.order(), text)
            return replace(page, mistakes=error.mistakes)
        pages = [page for _, page in made]
        entry = replace(
            pages[0],
            variant=0,
            variants=pages,
            figures={},
            files={name: path for page in pages for name, path in page.files.items()},
            warnings=sorted({warning for page in pages for warning in page.warnings}),
        )
        entry.given_away = giveaways(pages)
        for each, page in made:
            page.given_away = entry.given_away
            each.draw(page, len(pages))
        maker.draw_entrance(entry)
        return entry

    def _finished(self, maker: PageMaker, page: Page) -> tuple[PageMaker, Page]:
        """A translation that no longer fits is named, and students get the original meanwhile."""
        at_origin = maker.at_origin
        if page.translated and (misfits := page.mistakes):
            translation = maker.script
            own = [mistake for mistake in misfits if mistake.file == translation.name]
            maker = self._maker(maker.source, translate=False).again(maker.drawn)
            page = maker.page()
            # Texts cannot be matched with the options of a block that is itself wrong.
            page.warnings += translation.mistakes if page.mistakes else own or misfits
        page.notes = [note for note in page.notes if not maker.original.is_installed(note.line)]
        page.mistakes, page.warnings = at_origin(page.mistakes), at_origin(page.warnings)
        page.notes, page.anchor_links = at_origin(page.notes), at_origin(page.anchor_links)
        return maker, page

    def _variants(self, uri: str, seed: int | None, kept: bool) -> Iterator[tuple[PageMaker, Page]]:
        """Raises CourseError."""
        ours = self.makers[uri]
        original = ours.untranslated()
        search = Search(original.again, self._counts[uri], seed, kept)
        for draw, made in search.draws(ours.original, self.cache):
            if made is None or ours.script is not ours.original:
                maker = ours.again(draw)
                made = maker, maker.page()
            maker, page = self._finished(*made)
            if page.mistakes:
                raise CourseError(in_variant(draw.variant, page.mistakes))
            yield maker, page

    def _site_variants(self, uri: str) -> list[tuple[PageMaker, Page]]:
        """The progress page may ask before their page's turn has come."""
        if uri not in self._made:
            try:
                self._made[uri] = list(self._variants(uri, self.settings.seed, kept=True))
            except CourseError as error:
                self._made[uri] = error
        if isinstance(made := self._made[uri], CourseError):
            raise made
        return made

    def _tasks(self, uri: str) -> tuple[Task, ...]:
        if kept := self._from_shelf(uri):
            return kept.tasks
        if not self._counts[uri]:
            return tuple(self.makers[uri].tasks())
        try:
            variants = [maker.tasks() for maker, _ in self._site_variants(uri)]
        except CourseError:
            return ()
        return tuple(map(as_one_task, zip(*variants)))
