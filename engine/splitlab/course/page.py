"""A finished page: Markdown, and the figures that stand in it."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from splitlab.authoring.mistakes import Mistake
from splitlab.course.building import Result

if TYPE_CHECKING:
    from splitlab.assets.page import PageAssets

PLACE = re.compile(r'<hr data-figure="" id="([^"]+)">')
TAG_OR_TEXT = re.compile(r"(<[^>]*>)|[^<]+")
IN_TAG = re.compile(r"[\\`\[\]*]")
IN_TEXT = re.compile(r"&#?\w+;|([^\w\s]|_)", re.ASCII)


def place_of(block_id: str) -> str:
    """A single tag of block level, which Markdown leaves alone wherever it is nested."""
    return f'<hr data-figure="" id="{block_id}">'


@dataclass(frozen=True)
class AnchorLink:
    """A link to a place inside the page `uri`."""

    uri: str
    anchor: str
    file: str
    line: int


@dataclass
class Page:
    uri: str
    title: str
    is_lesson: bool
    order: float
    text: str = ""
    """Markdown with a mark for each figure. Converting and indexing it reads no SVG."""
    figures: dict[str, str] = field(default_factory=dict)
    embeddable: dict[str, list[str]] = field(default_factory=dict)
    """Each block that comes alive, with those that must come along when it stands alone."""
    blocks: dict[str, Result] = field(default_factory=dict)
    reads: dict[str, list[str]] = field(default_factory=dict)
    """For each block, the blocks that its `{{ }}` read."""
    given_away: dict[str, list[tuple[str, bool]]] = field(default_factory=dict)
    """The quizzes whose answer stands in another's feedback: see `giveaways`."""
    handed_out: dict[str, Result] | None = None
    """On a page to hand in, the blocks as they are published: without their answers."""
    signature: str = ""
    """On such a page, the block for the student's name and number, as HTML."""
    variant: int = 0
    """Its number from 1, if the page is one of several variants."""
    variants: list[Page] = field(default_factory=list)
    """A page that has variants only leads to them. Its text and blocks are the first one's."""
    assets: PageAssets | None = None
    present: str = ""
    """A lesson's Present button, as HTML."""
    files: dict[str, Path] = field(default_factory=dict)
    """What it links to in lessons/. Nothing else there is published."""
    notebook: str = ""
    """Of a lab, the student's."""
    embedded: dict[Path, str] = field(default_factory=dict)
    """That notebook's pictures, and the files of the exercises that the page borrows, each with
    its digest."""
    site_tags: frozenset[str] | None = None
    """The Jinja in `text` that is left to the macros plugin. None leaves it the whole page."""
    translated: bool = False
    mistakes: list[Mistake] = field(default_factory=list)
    warnings: list[Mistake] = field(default_factory=list)
    notes: list[Mistake] = field(default_factory=list)
    anchor_links: list[AnchorLink] = field(default_factory=list)

    @property
    def markdown(self) -> str:
        """Plain Markdown, with the figures inline."""

        def figure(place: re.Match[str]) -> str:
            nested = place.start() and self.text[place.start() - 1] != "\n"
            markup = self.figures.get(place[1], place[0])
            return TAG_OR_TEXT.sub(_inert, markup) if nested else markup

        return PLACE.sub(figure, self.text)

    def with_figures(self, html: str) -> str:
        """The HTML that was made from `text`, with the figures and the Present button."""
        html = re.sub(rf"<p>({PLACE.pattern})\s*</p>", r"\1", html)  # at the end of a quotation
        if self.signature and not self.variant:  # a variant's stands in its bar
            title, end, rest = html.partition("</h1>")
            html = title + end + self.signature + rest if end else self.signature + html
        return self.present + PLACE.sub(lambda place: self.figures.get(place[1], place[0]), html)


def _inert(part: re.Match[str]) -> str:
    """Indented HTML is read as inline Markdown, so its punctuation is written as numbers."""
    if part[1]:
        return IN_TAG.sub(lambda mark: f"&#{ord(mark[0])};", part[0])
    return IN_TEXT.sub(lambda mark: f"&#{ord(mark[1])};" if mark[1] else mark[0], part[0])
