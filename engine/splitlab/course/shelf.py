"""Keeps an edition's pages between builds, so that an edit makes only the page that it changed."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from splitlab.assets.site import SiteAssets
from splitlab.authoring.block import Task
from splitlab.course.building import Result
from splitlab.course.kinds import kinds_of
from splitlab.course.own import faults
from splitlab.course.page import Page
from splitlab.course.page_maker import PageMaker
from splitlab.course.parsing.sources import LESSONS, Sources
from splitlab.course.translation import catalogues

OWN_FOLDERS = (LESSONS, catalogues.FOLDER, faults.FOLDER)  # beside docs/


@dataclass
class Kept:
    source: object
    page: Page
    tasks: tuple[Task, ...]


@dataclass
class Shelf:
    """Its pages hold for as long as the course has this `shape`, and their own sources stay."""

    shape: object
    assets: SiteAssets
    pages: dict[str, Kept] = field(default_factory=dict)

    def find(self, maker: PageMaker, digest_of: Callable[[Path], str]) -> Kept | None:
        kept = self.pages.get(maker.uri)
        if kept is None or kept.source != _source_of(maker):
            return None
        files = {item for result in _results(kept.page) for item in result.files.items()}
        files |= kept.page.embedded.items()
        return kept if all(digest_of(path) == digest for path, digest in files) else None

    def keep(self, maker: PageMaker, page: Page, tasks: Callable[[], tuple[Task, ...]]) -> None:
        """Not a page that sums up the others, nor one that waits for something to be mended."""
        sums_up = any(result.outline is not None for result in _results(page))
        if not (sums_up or page.mistakes or page.warnings):
            self.pages[maker.uri] = Kept(_source_of(maker), page, tasks())


def shape_of(sources: Sources, makers: Mapping[str, PageMaker]) -> object:
    """All that one page can see of the rest of the course, but for its tasks."""
    settings = sources.settings
    return (
        [value for value in vars(settings).values() if not callable(value)],
        [*sources.pages],
        sources.languages,
        {uri: _seen_of(maker) for uri, maker in makers.items()},
        {*_names(settings.docs), *_names(settings.lessons)},
        kinds_of(settings.folder).version,
    )


def stamps(paths: Iterable[Path]) -> dict[Path, int]:
    files = (path for path in paths if path.is_file() and path.suffix != ".pyc")
    return {path: path.stat().st_mtime_ns for path in files}


def _seen_of(maker: PageMaker) -> object:
    script, heading = maker.script, maker.script.heading()
    title = heading and (script.text if "{{" in heading.text else heading.text)
    return maker.folder, maker.original.front_matter, script.front_matter, script.name, title


def _source_of(maker: PageMaker) -> object:
    return [(script.text, set(script.mistakes)) for script in (maker.original, maker.script)]


def _results(page: Page) -> Iterator[Result]:
    for each in (page, *page.variants):
        yield from each.blocks.values()


def _names(folder: Path) -> Iterator[tuple[str, str]]:
    """Of what a page may link to, without editors' own files."""
    for parent, _, names in os.walk(folder, followlinks=True):
        yield from ((parent, n) for n in names if n[0] not in ".#~" and not n.endswith("~"))
