"""Generating with MkDocs: puts one edition of a course into one of its builds."""

from __future__ import annotations

import logging
from collections.abc import Callable, Collection, Iterable
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path

from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.nav import Section
from mkdocs.structure.pages import Page
from mkdocs.utils.meta import get_data

from splitlab.course.course import Course
from splitlab.course.edition import Edition
from splitlab.course.kinds import kinds_of
from splitlab.course.navigation import Nav, translated
from splitlab.course.page import PLACE
from splitlab.course.parsing.sources import LESSONS
from splitlab.course.translation.catalogues import speaking
from splitlab.drawing.markup import escape
from splitlab.publishing import neighbours
from splitlab.publishing.config import add_extensions, translate_labels
from splitlab.publishing.finishing import Finisher, write
from splitlab.publishing.stray_blocks import StrayBlocks
from splitlab.words import say

SITE = "splitlab_site"  # the key in `extra` by which a build is told its edition


@dataclass
class Site:
    edition: Edition
    editions: list[Edition]  # those rendered so far, from the first language on
    nav: Nav
    translations: list[str] = field(default_factory=list)
    is_trial: bool = False  # for `splitlab check`, which needs none of the blocks' files
    moved: dict[str, str] = field(default_factory=dict)  # in any language so far

    @cached_property
    def finisher(self) -> Finisher:
        return Finisher(self.edition, [self.editions[0].language, *self.translations])

    def configure(self, config: MkDocsConfig) -> None:
        edition = self.edition
        add_extensions(config)
        translate_labels(config, edition.catalogue)
        config.markdown_extensions.append(StrayBlocks(kinds_of(edition.settings.folder)))
        if config.nav is not None or not neighbours.navigation_files(config):
            config.nav = translated(self.nav, edition, self.editions[0])
        if edition.is_translation:
            neighbours.keep_blogs_in(config, edition.pages)
        config.extra_css.insert(0, self.finisher.up + edition.assets.stylesheet)
        config.extra_javascript.insert(0, self.finisher.up + edition.assets.script)

    def arrange(self, files: Files, config: MkDocsConfig, built: Collection[str] = ()) -> None:
        """Swap the sources for the pages made from them, and add the lessons. Those that are
        `built` keep to their source file, by whose age `--dirty` passes over them."""
        self._files = files
        sources = self.edition.sources
        for file in files.documentation_pages(inclusion=InclusionLevel.all):
            elsewhere = file.src_uri in sources.pages and file.src_uri not in self.edition.pages
            if elsewhere or file.src_uri.partition("/")[0] in sources.translated:
                files.remove(file)
        for uri, page in self.edition.pages.items():
            if page.is_lesson:
                source = str(sources.pages[uri].path)
                _put(files, File.generated(config, uri, abs_src_path=source))
            if uri not in built:
                self.give_text(files.get_file_from_path(uri))
        for uri, linked in self.edition.linked_files().items():
            _put(files, File.generated(config, uri, abs_src_path=str(linked)))
        lessons = self.edition.settings.lessons
        for name in neighbours.navigation_files(config):
            for path in lessons.rglob(name):
                uri = f"{LESSONS}/{path.relative_to(lessons).as_posix()}"
                file = File.generated(config, uri, abs_src_path=str(path))
                file.inclusion = InclusionLevel.EXCLUDED
                _put(files, file)

    def follow_moves(self, files: Files) -> None:
        """Make the pages again if a plugin has moved or withheld some, as the blog does.

        Addresses inside blocks are final, so MkDocs would not correct them.
        """
        edition, settings = self.edition, self.edition.settings
        withheld = set()
        for file in files:
            uri, url = file.src_uri, file.url.removeprefix("./")
            if uri in edition.pages and file.inclusion is InclusionLevel.EXCLUDED:
                withheld.add(uri)
            elif (uri in edition.pages or file.is_media_file()) and url != edition.links.url(uri):
                self.moved[uri] = url
        if self.moved or withheld:
            was_excluded = settings.excluded
            settings = replace(
                settings, moved={**self.moved}, excluded=lambda u: u in withheld or was_excluded(u)
            )
            self.edition = Course(settings, edition.cache).edition(edition.language)
            self.finisher = replace(self.finisher, edition=self.edition)
            for file in files:
                self.give_text(file)

    def give_text(self, file: File | None) -> None:
        if file and (page := self.edition.pages.get(file.src_uri)):
            path, file.content_string = file.abs_src_path, page.text
            if not page.is_lesson:
                file.abs_src_path = path  # other plugins read its date and history

    def translate_sections(self, items: Iterable[object]) -> None:
        """For the navigation that another plugin has made."""
        for item in items:
            if isinstance(item, Section):
                item.title = self.edition.catalogue.get(item.title, item.title)
                self.translate_sections(item.children)

    def replace_source(self, page: Page) -> None:
        """A plugin that has read the file for itself, as the blog does, has the blocks' source."""
        if page.markdown is not None and (ours := self.edition.pages.get(page.file.src_uri)):
            page.markdown = get_data(ours.text)[0]

    def for_excerpts(self, markdown: str) -> str:
        """Where a page is quoted on another, a link stands for each block."""
        with speaking(self.edition.catalogue):
            label = say("Open the page to try this.")
        return PLACE.sub(lambda place: f"[{label}](#{place[1]})", markdown)

    def name(self, page: Page) -> None:
        """MkDocs finds a title only in a page's very first element."""
        ours = self.edition.pages.get(page.file.src_uri)
        named_in_nav = "title" in vars(page)
        if ours and not named_in_nav and (ours.is_lesson or self.edition.is_translation):
            page.title = escape(ours.title)

    def beside(self, page: Page, html: str, config: MkDocsConfig) -> Callable[[], None]:
        """Gives the work of writing a finished page's variants and embedded blocks."""
        uri = page.file.src_uri

        @cache  # many variants share their text
        def converted(text: str) -> str:
            other = copy(page)
            markdown = neighbours.for_macros(self.edition.pages[uri], get_data(text)[0])
            other.markdown = neighbours.with_macros(markdown, other, config, self._files)
            other.render(config, self._files)
            return other.content or ""

        files = self.finisher.beside(uri, html, lambda variant: converted(variant.text))
        return lambda: write(Path(config.site_dir), () if self.is_trial else files)

    def config_for(self, edition: Edition, config: MkDocsConfig) -> MkDocsConfig:
        """The same configuration, for a translation."""
        other = load_config(
            config.config_file_path,
            site_dir=str(Path(config.site_dir, edition.language)),
            site_url=config.site_url and f"{config.site_url.rstrip('/')}/{edition.language}/",
            use_directory_urls=config.use_directory_urls,
            docs_dir=config.docs_dir,
        )
        other.theme["language"] = edition.language
        # Links may lead up to the first language, and the course has checked them all.
        other.validation.nav.not_found = other.validation.links.not_found = logging.DEBUG
        other.validation.links.unrecognized_links = logging.DEBUG
        return other


def _put(files: Files, file: File) -> None:
    if file.src_uri in files.src_uris:
        files.remove(file)
    files.append(file)
