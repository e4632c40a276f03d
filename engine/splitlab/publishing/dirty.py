"""Makes `mkdocs serve --dirty` exact. MkDocs passes over each page that is newer than its source,
but a page also changes with its data, its original, the other lessons and the navigation."""

from __future__ import annotations

import json
from collections.abc import MutableMapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page
from mkdocs.utils import clean_directory

from splitlab.course.edition import Edition
from splitlab.course.page import Page as CoursePage
from splitlab.course.shelf import stamps
from splitlab.publishing import neighbours

INDEX = "search/search_index.json"


@dataclass
class _Written:
    content: object
    title: str | None  # this and the front matter show in the other pages' navigation
    meta: MutableMapping[str, Any]


class Built:
    """What the site's folder holds of one language."""

    def __init__(self) -> None:
        self._frame: object = None
        self._pages: dict[str, _Written] = {}
        self._found: dict[str, list[Any]] = {}  # by a page's address, its entries in the search

    def still_right(self, edition: Edition, config: MkDocsConfig) -> set[str]:
        """The pages that need not be built again."""
        frame = _frame(edition, config)
        if frame != self._frame or not neighbours.builds_pages_apart(config):
            clean_directory(config.site_dir)
            self._frame, self._pages, self._found = frame, {}, {}
        for plugin in neighbours.plugins_from(config, neighbours.SEARCH):
            # It would merge the entries of one language with those of the last build's.
            plugin.on_startup(command="serve", dirty=False)
        for uri, written in [*self._pages.items()]:
            ours = edition.pages[uri]
            includes = edition.settings.snippets and "8<" in ours.text
            if includes or written.content != _content(ours):
                del self._pages[uri]
        return set(self._pages)

    def name_pages(self, files: Files) -> None:
        """MkDocs does not read the pages that it passes over."""
        for uri, written in self._pages.items():
            if (file := files.get_file_from_path(uri)) and file.page:
                file.page.title, file.page.meta = written.title, written.meta

    def add(self, edition: Edition, page: Page) -> None:
        self._found.pop(page.url, None)
        if ours := edition.pages.get(page.file.src_uri):
            self._pages[ours.uri] = _Written(_content(ours), page.title, page.meta)

    def complete_index(self, folder: Path) -> None:
        """The search has seen only the pages that were built this time."""
        if (path := folder / INDEX).exists():
            index = json.loads(path.read_bytes())
            for entry in index["docs"]:
                self._found.setdefault(entry["location"].partition("#")[0], []).append(entry)
            index["docs"] = [entry for entries in self._found.values() for entry in entries]
            path.write_text(json.dumps(index), "utf-8")


def _content(page: CoursePage) -> object:
    return page.text, page.figures, page.assets, [_content(each) for each in page.variants]


def _frame(edition: Edition, config: MkDocsConfig) -> object:
    """All that may show on every page."""
    folder, custom = edition.settings.folder, config.theme.custom_dir
    settings = [*folder.glob("*.y*ml"), *edition.settings.docs.rglob(".*.yml")]
    templates = Path(custom).rglob("*") if custom else ()
    titles = [page.title for page in edition.pages.values()]
    return edition.shelf.shape, config.nav, titles, stamps([*settings, *templates])
