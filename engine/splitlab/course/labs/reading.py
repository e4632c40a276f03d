"""Reads a lab for its notebook, where formulas stay TeX and nothing is fetched from the site."""

from __future__ import annotations

import html
import mimetypes
import re
from base64 import b64encode
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from string import ascii_uppercase
from urllib.parse import urljoin

from splitlab.authoring.mistakes import Mistake
from splitlab.blocks.exercise.in_lab import LabExercise
from splitlab.blocks.quiz.in_lab import LabQuiz
from splitlab.course.figures import Figures
from splitlab.course.labs.markdown import plain_markdown
from splitlab.course.page import PLACE
from splitlab.course.page_maker import PageMaker
from splitlab.course.prose.filling import TAG
from splitlab.course.prose.maths import TEX_SPAN
from splitlab.course.prose.text import Prose
from splitlab.drawing.markup import escape, tag
from splitlab.words import say

NOWHERE = "splitlab:nowhere"  # the address of what only a site with a `site_url` could link to
DEAD_LINK = re.compile(rf"!?\[((?:[^\[\]]|\[[^\[\]]*\])*)\]\({NOWHERE}[^()]*\)")
DEAD_ADDRESS = re.compile(rf"""\s(?:href|src)=(["']){NOWHERE}\1""")
IMAGE = re.compile(r"!\[([^\[\]]*)\]\((data:[^\s()]+)[^()]*\)")
TEX = re.compile(rf"{TEX_SPAN}(.*?)</span>", re.DOTALL)
LINE_OF_BLOCK = re.compile(rf"^(.*){PLACE.pattern}$", re.MULTILINE)
DOLLAR = re.compile(rf"{TEX.pattern}|<(code|pre)\b.*?</\2>|<[^<>]*>|(?P<sign>\$|&#36;)", re.DOTALL)
# A notebook takes any two dollar signs for a formula, unless an element parts them.
PLAIN_DOLLAR = "<span>&#36;</span>"
TABLE = re.compile(r"<table\b.*?</table>", re.DOTALL)
MAX_OPEN_ROWS = 40  # a notebook's cell does not scroll, so a longer table is folded
CODE_OR_SECTION = re.compile(r"^(`{3,}|~{3,}).*?^\1|^## ", re.MULTILINE | re.DOTALL)

Piece = str | LabExercise | LabQuiz  # Markdown, or a task: an exercise or an essay


@dataclass(frozen=True)
class Lab:
    pieces: list[Piece]
    files: dict[str, Path]
    """Its data, by the names under which the code opens them."""
    pictures: list[Path]
    warnings: list[Mistake]


def read_lab(maker: PageMaker, site_url: str) -> Lab:
    """Of a page without mistakes, while its language is spoken. `site_url` may be empty."""
    reader = _Reader(maker, site_url)
    pieces = [piece for piece in reader.pieces() if piece]
    exercises = [piece.id for piece in pieces if isinstance(piece, LabExercise)]
    files = {path.name: path for name in exercises for path in reader.blocks.results[name].files}
    return Lab(pieces, files, reader.pictures, reader.unfilled)


def portable_html(markup: str) -> str:
    """Of a block's text."""
    markup = DOLLAR.sub(lambda found: PLAIN_DOLLAR if found["sign"] else found[0], markup)
    return _without_dead_links(TEX.sub(lambda span: _in_dollars(span[1]), markup))


class _Prose(Prose):
    """Leaves dollar signs only in code and around formulas. Any other becomes an entity."""

    def _protected(self, text: str, numbers: list[int]) -> str:
        signs = re.compile(rf"{TAG}|(?P<sign>\$)", re.DOTALL)
        text = super()._protected(text, numbers)
        return signs.sub(lambda found: self._aside("&#36;") if found["sign"] else found[0], text)

    def _converted(self, match: re.Match[str], line: int) -> str:
        text = super()._converted(match, line)
        return _in_dollars(text) if match["maths"] else text


class _Reader(PageMaker):
    def __init__(self, maker: PageMaker, site_url: str) -> None:
        translation = None if maker.script is maker.original else maker.script
        super().__init__(maker.site, maker.source, maker.original, translation)
        self.blocks.as_tex = True
        self.site_url = site_url
        self.pictures: list[Path] = []
        self.unfilled: list[Mistake] = []

    def pieces(self) -> Iterator[Piece]:
        for name in self.original.drafts:
            self.blocks.result(name)
        text = self._prose().markdown(self._parts())
        text = _without_dead_links(IMAGE.sub(_as_element, plain_markdown(text)))
        text = re.sub(r"(</?[a-z][^<>]*>)|&#36;", lambda found: found[1] or PLAIN_DOLLAR, text)
        opening, *parts = LINE_OF_BLOCK.split(text)
        yield from _sections(opening)
        for margin, name, prose in zip(parts[::3], parts[1::3], parts[2::3]):
            yield self._block(name)
            yield from _sections(_out_of(len(margin), prose))

    def final_link(self, address: str, file: str, line: int) -> str:
        uri = self._target(address, file, line)
        if uri is None:
            return address
        path = self.files.get(uri, self.site.links.settings.docs / uri)
        if (kind := mimetypes.guess_type(uri)[0] or "").startswith("image/"):
            self.pictures.append(path)
            return _as_data(kind, path.read_bytes())
        links, (_, mark, anchor) = self.site.links, address.strip("<>").partition("#")
        here = urljoin(self.site_url, links.url(self.uri))
        return (
            urljoin(here, links.between(self.uri, uri)) + mark + anchor
            if self.site_url
            else NOWHERE
        )

    def _link(self, address: str, line: int, raw: bool) -> str:
        """A notebook has none of the page's anchors."""
        return NOWHERE if address[0] == "#" else self.final_link(address, self.script.name, line)

    def _prose(self) -> Prose:
        def report(line: int, message: str) -> None:
            message = f"The notebook is made without other plugins. {message}"
            self.unfilled.append(Mistake(self.script.name, line, message))

        return _Prose(self, self._link, report, own_maths=True)

    def _block(self, name: str) -> Piece:
        options, widget = self.blocks.options(name), self.blocks.results[name].widget
        assert widget
        if isinstance(options, LabExercise) or (isinstance(options, LabQuiz) and options.essay):
            return options
        if isinstance(options, LabQuiz):
            return portable_html(_practice(options, widget.spec.get("order", [])))
        figures = Figures(lambda svg: _as_data("image/svg+xml", svg))
        is_given = widget.spec.get("show_only")
        markup = figures.given(widget) if is_given else figures.with_tree(widget, whole=False)
        return portable_html(TABLE.sub(_folded_if_long, markup))


def _folded_if_long(table: re.Match[str]) -> str:
    if (rows := table[0].count("</tr>") - 1) <= MAX_OPEN_ROWS:
        return table[0]
    return tag("details", tag("summary", escape(say("{n} rows", n=rows))) + table[0])


def _practice(quiz: LabQuiz, order: list[int]) -> str:
    """The question alone, since the notebook holds no answer."""
    choices = [(quiz.choices or [])[place].text for place in order]
    lines = [f"{letter}. {text}" for letter, text in zip(ascii_uppercase, choices)]
    lead = say("Predict") if quiz.predict else say("Question")
    check = "" if quiz.predict else tag("i", escape(say("The lab's page checks your answer.")))
    parts = [f"{tag('b', escape(lead))} · {quiz.question}", "<br>".join(lines), check]
    return "\n\n".join(filter(None, parts))


def _sections(text: str) -> list[str]:
    """A cell for each, by which a notebook folds and lists them."""
    starts = [0, *(found.start() for found in CODE_OR_SECTION.finditer(text) if not found[1])]
    sections = (text[start:end] for start, end in zip(starts, [*starts[1:], None]))
    return [each.strip("\n") for each in sections if each.strip(" >\n")]


def _out_of(indent: int, text: str) -> str:
    """The rest of a list's item, which at the start of a cell would be read as code."""
    lines = text.split("\n")
    inside = list(takewhile(lambda line: not line[:indent].strip(), lines))
    return "\n".join([*(line[indent:] for line in inside), *lines[len(inside) :]])


def _in_dollars(formula: str) -> str:
    """Markdown would take the backslashes of `\\(` and `\\[`."""
    if formula.startswith("\\("):
        return f"${formula[2:-2].strip()}$"
    return f"$${formula[2:-2]}$$" if formula.startswith("\\[") else formula


def _without_dead_links(text: str) -> str:
    return DEAD_ADDRESS.sub("", DEAD_LINK.sub(r"\1", text)).replace(NOWHERE, "#")


def _as_data(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{b64encode(content).decode()}"


def _as_element(image: re.Match[str]) -> str:
    """VS Code's Markdown takes no SVG as an image's address."""
    meaning = html.escape(html.unescape(image[1]))
    return f'<img src="{image[2]}" alt="{meaning}" style="max-width: 100%">'
