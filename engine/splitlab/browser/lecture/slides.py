"""Finds a lesson's slides and notes in its finished HTML, whichever generator made that."""

from __future__ import annotations

from typing import TYPE_CHECKING

import js

if TYPE_CHECKING:
    from typing import Any

HEADINGS = "h1, h2, h3, h4"
BLOCKS = ".sl-figure"
NAMED = "splitlab-block, .sl-still"  # what a figure holds
FORMULAS = ".sl-formula, div.arithmatex"
EXHIBITS = "table, .highlight, .mermaid, figure, img, video, iframe"
CHOSEN, LEFT_OUT = ".slide", ".no-slide"  # the author's marks
CANDIDATES = ", ".join([HEADINGS, BLOCKS, FORMULAS, EXHIBITS, CHOSEN])
# These show the reader's own progress, and nothing of the lesson.
PERSONAL = "[data-splitlab=progress], [data-splitlab=syllabus], [data-splitlab=offline]"
NOT_PROSE = (
    ".sl-figure, splitlab-present, splitlab-variants, .headerlink, .footnote-backref, "
    ".md-source-file, .md-feedback, script, style, iframe"
)
TITLE_LENGTH = 70
SUMMARY_LENGTH = 700  # characters; a longer list is prose


class Slide:
    """`elements` go to the stage, and each leaves a mark at its place in the article."""

    def __init__(self, elements: list[Any], section: Any) -> None:
        self.elements = elements
        self.section = section  # the heading above it, or its own; None before the first
        self.marks: list[Any] = []
        self.look = _look_of(elements[0])
        self.title = _title_of(elements[0])
        self.frame: Any = None  # on the stage

    def block(self) -> Any:
        """Its first live block, or None."""
        return self.frame.querySelector("splitlab-block")

    def anchor(self) -> str:
        """The id of the nearest place in the lesson that a link can name."""
        named = self.frame.querySelector(NAMED) or self.section
        return str(named.id) if named else ""

    def lend(self, room: Any) -> None:
        """Moved and not copied, since a copy would lose what other scripts have made of them."""
        for element in self.elements:
            mark = js.document.createElement("template")
            element.replaceWith(mark)
            self.marks.append(mark)
            room.append(element)

    def give_back(self) -> None:
        for element in self.elements:
            self.marks.pop(0).replaceWith(element)


def slides_in(article: Any) -> list[Slide]:
    slides: list[Slide] = []
    section = None
    for element in article.querySelectorAll(CANDIDATES):
        within_last = slides and any(taken.contains(element) for taken in slides[-1].elements)
        if not within_last and _is_shown(element):
            elements = [element]
            if element.matches(HEADINGS):
                section, below = element, element.nextElementSibling
                if below and _is_summary(below):
                    elements.append(below)
            slides.append(Slide(elements, section))
    return slides


def notes_of(slide: Slide, following: Slide | None, article: Any) -> Any:
    """A copy of the prose from this slide to the next."""
    stretch = js.document.createRange()
    stretch.selectNodeContents(article)
    stretch.setStartAfter(slide.marks[0])
    if following:
        stretch.setEndBefore(following.marks[0])
    prose = stretch.cloneContents()
    for element in prose.querySelectorAll(NOT_PROSE):
        element.remove()
    for fold in prose.querySelectorAll("details"):
        fold.open = True
    return prose


def place_of(target: Any, slides: list[Slide]) -> int:
    """The slide that shows this element, or that has it in its notes."""
    for place, slide in enumerate(slides):
        if slide.frame.contains(target):
            return place
    follows = js.Node.DOCUMENT_POSITION_FOLLOWING
    above = [s for s in slides if s.marks[0].compareDocumentPosition(target) & follows]
    return max(len(above) - 1, 0)


def plain_text(element: Any) -> str:
    copy = element.cloneNode(True)
    for unread in copy.querySelectorAll(".headerlink, annotation"):
        unread.remove()
    return " ".join(copy.textContent.split())


def _is_shown(element: Any) -> bool:
    if element.closest(LEFT_OUT) or element.querySelector(PERSONAL):
        return False
    if element.matches(BLOCKS + ", " + CHOSEN):
        return True
    # A fold holds an aside or an answer, and a picture within a sentence is part of it.
    if element.closest(BLOCKS + ", details, .footnote, .md-source-file, .md-feedback"):
        return False
    line = element.closest("p, li, dd") if element.matches("img") else None
    return not (line and line.textContent.strip())


def _is_summary(element: Any) -> bool:
    plain_list = element.matches("ul, ol") and not element.querySelector(CANDIDATES)
    return bool(plain_list and len(element.textContent) <= SUMMARY_LENGTH)


def _look_of(element: Any) -> str:
    for look, selector in (("heading", HEADINGS), ("block", BLOCKS), ("formula", FORMULAS)):
        if element.matches(selector):
            return look
    return "exhibit" if element.matches(EXHIBITS) else "text"


def _title_of(element: Any) -> str:
    """What tells a slide from the others, in the list of slides and in the notes."""
    if element.matches(BLOCKS):
        words = element.querySelector(".sl-quiz-question, .sl-heading > b")
        text = plain_text(words) if words else "#" + element.querySelector(NAMED).id
    else:
        text = plain_text(element) or element.getAttribute("alt") or ""
    return text if len(text) <= TITLE_LENGTH else text[: TITLE_LENGTH - 1] + "…"
