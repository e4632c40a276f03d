"""The last step of publishing: what a generator made of the Markdown becomes the course.

It knows neither generator. They see a mark in place of each figure, and so never read a picture.
"""

from __future__ import annotations

import logging
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from urllib.parse import unquote

from splitlab.assets.page import search_script
from splitlab.course.edition import Edition
from splitlab.course.embedding import embedded_pages
from splitlab.course.page import Page
from splitlab.course.translation.catalogues import language_name
from splitlab.course.variant_bar import variant_address, variant_bar
from splitlab.drawing.markup import escape, tag
from splitlab.publishing.search import for_the_reader

log = logging.getLogger("mkdocs.plugins.splitlab")
Files = Iterator[tuple[str, str]]  # each one's path in its language's site, and its HTML
TITLE = re.compile(r"<h1\b.*?</h1>", re.DOTALL)
BAR = re.compile(r"<splitlab-variants\b.*?</splitlab-variants>", re.DOTALL)
MATERIALS_SEARCH = re.compile(
    r'(component="search" role="dialog")(>.*?class="md-search__input".*?aria-label="([^"]*)")',
    re.DOTALL,
)


@dataclass(frozen=True)
class Finisher:
    edition: Edition
    languages: Sequence[str]  # the first is at the root, and each other in a folder of its own

    @property
    def up(self) -> str:
        """From this language's root to the site's, where the shared runtimes are."""
        return "../" if self.edition.is_translation else ""

    def article(self, uri: str, html: str) -> str:
        """`html` is the page's Markdown, converted, which the search has read by now."""
        html, page = for_the_reader(html), self.edition.pages.get(uri)
        if not page:
            return html
        # A page with variants only leads to them. Of the first one, just the title stays.
        own = _titled(html)[0] + self._bar(uri, 0) if page.variants else page.with_figures(html)
        return self._switch(uri) + self._part_line(uri) + own

    def page(self, uri: str, html: str) -> str:
        """With the runtime's preloads, and with a script and a name for Material's search."""
        html, dialogs = MATERIALS_SEARCH.subn(r'\1 aria-label="\3"\2', html, count=1)
        page = self.edition.pages.get(uri)
        return _with_in_head(html, self._preloads(page) + (search_script() if dialogs else ""))

    def beside(self, uri: str, html: str, converted: Callable[[Page], str]) -> Files:
        """A finished page's variants, and each block alone. `converted` gives a variant's article.
        There are none if a plugin has taken the blocks off their page, to encrypt it, say."""
        page = self.edition.pages.get(uri)
        if page and page.variants:
            yield from self._variants(page, html, converted)
        elif page and "<splitlab-block" in html:
            yield from embedded_pages(self.edition, page, self.up)

    def language(self, site: Path) -> None:
        """Once its pages are there: the blocks' files, the labs' notebooks, and a way on from each
        former address."""
        self.edition.assets.write(site)
        folder = site / folder_of(self.edition.language, self.languages)
        write(folder, self.edition.notebooks().items())
        redirects = self.edition.redirects().items()
        write(folder, ((name, html) for name, html in redirects if not (folder / name).exists()))

    def _variants(self, entry: Page, html: str, converted: Callable[[Page], str]) -> Files:
        """The generator builds the page once, so the navigation and the search have it once.
        Each variant is that page, with its own article put in."""
        bar = BAR.search(html)
        if not bar:
            log.warning(
                f"Another plugin has replaced the content of '{entry.uri}', to encrypt it, "
                "say, so its variants are not published. Remove `variants`, or exempt the page."
            )
            return
        before, after = html[: bar.start()], html[bar.end() :]
        for page in entry.variants:
            title, body = _titled(for_the_reader(converted(page)))
            url = variant_address(self.edition.links.url(entry.uri), page.variant)
            start = before[: before.rindex("<h1")] + title if title else before
            head = '<meta name="robots" content="noindex">' + self._preloads(page)
            own = self._bar(entry.uri, page.variant) + page.with_figures(body)
            yield unquote(url), _with_in_head(start, head) + own + after
            yield from embedded_pages(self.edition, page, self.up, url)

    def _bar(self, uri: str, variant: int) -> str:
        address = variant_address(self.edition.links.url(uri), "{}").rpartition("/")[2]
        return variant_bar(self.edition, uri, variant, address)

    def _preloads(self, page: Page | None) -> str:
        if not (page and page.assets):
            return ""
        return page.assets.head(self.edition.links.to_root(page.uri) + self.up)

    @cached_property
    def _pages_in(self) -> dict[str, set[str]]:
        sources = self.edition.sources
        return {code: {page.uri for page in sources.in_language(code)} for code in self.languages}

    def _part_line(self, uri: str) -> str:
        """A phone shows no navigation beside the lesson."""
        part = self.edition.part_of(uri) if self.edition.settings.numbered else ""
        return part and tag("p", escape(part), class_="sl-part")

    def _switch(self, uri: str) -> str:
        """In the article, because instant navigation never renews the theme's header."""
        edition, anchors = self.edition, ""
        root = edition.links.to_root(uri) + self.up
        for code in self.languages:
            if code != edition.language and uri in self._pages_in[code]:
                href = root + folder_of(code, self.languages) + edition.links.url(uri)
                name = escape(language_name(code))
                anchors += tag("a", name, href=href, hreflang=code, lang=code)
        return anchors and tag("p", anchors, class_="sl-languages")


def folder_of(language: str, languages: Sequence[str]) -> str:
    return "" if language == languages[0] else f"{language}/"


def write(folder: Path, files: Iterable[tuple[str, str]]) -> None:
    for name, content in files:
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode())


def _with_in_head(html: str, tags: str) -> str:
    return html.replace("</head>", tags + "</head>", 1)


def _titled(html: str) -> tuple[str, str]:
    """An article's title, and the rest."""
    title = TITLE.search(html)
    return (title[0], html[: title.start()] + html[title.end() :]) if title else ("", html)
