"""Cuts a page into prose, code and blocks, the way Python-Markdown nests them.

A CommonMark parser will not do: it reads the inside of an admonition or a tab as code.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from itertools import islice, takewhile

from splitlab.authoring.mistakes import Report
from splitlab.course.kinds import Kinds

STEP = 4  # columns by which a container's content is indented
MARKER = r"(?:[-*+:]|\d+[.)]) +"
QUOTES = re.compile(r"(?: *+> ?+)*+")
CONTAINER = re.compile(rf"!!!|\?\?\?|===[!+]* |\[\^[^\]]+\]:|{MARKER}")
FENCE = re.compile(rf"([ >]*+(?:{MARKER})?)(`{{3,}}+(?!.*`)|~{{3,}}+)\s*+(.*\S|)\s*")
NEARLY_A_FENCE = re.compile(r"[ >]*+(?:``|['´‘’·｀]{3,}) *+([\w-]+) *")
NAME = re.compile(r"\{?\s*\.?([\w+#-]*)\s*\}?\s*(.*)")


@dataclass(frozen=True)
class Line:
    number: int
    text: str
    example: bool = False


@dataclass(frozen=True)
class Code:
    """Lines that reach the page as they are."""

    number: int
    text: str


@dataclass(frozen=True)
class Fence:
    """A block, not yet read. Its body starts on the line after `number`."""

    number: int
    kind: str
    margin: str  # what must stand before the block to keep it in its list, tab or quotation
    body: str
    example: bool
    closed: bool = True


Part = Line | Code | Fence


def cut(text: str, first_line: int, report: Report, kinds: Kinds | None = None) -> list[Part]:
    lines = [Line(n, line) for n, line in enumerate(text.split("\n"), first_line)]
    return _Cutter(lines, report, kinds or Kinds()).parts()


class _Cutter:
    def __init__(self, lines: list[Line], report: Report, kinds: Kinds) -> None:
        self.lines = lines
        self.intended = kinds.intended
        self.report = report
        self.at = 0
        self.depth = 0  # of the containers that are open
        self.quotes = 0
        self.in_paragraph = False
        self.in_comment = False
        self.indented_fence = ""  # the marks of one that is open inside indented code

    def parts(self) -> list[Part]:
        parts: list[Part] = []
        while self.at < len(self.lines):
            line = self.lines[self.at]
            self.at += 1
            parts += self._read(line)
        return parts

    def _read(self, line: Line) -> list[Part]:
        text = line.text.expandtabs(STEP)
        if self.in_comment or text.lstrip().startswith("<!--"):
            return self._commented(line, text)
        if self._is_indented_code(text):
            self._check_not_a_block(line, text)
            return [Code(line.number, line.text)]
        if text.strip():
            self.indented_fence = ""
        if (nearly := NEARLY_A_FENCE.fullmatch(text)) and (kind := self.intended(nearly[1])):
            self.report(line.number, f"A block starts and ends with three backticks: ```{kind}")
        fence = FENCE.fullmatch(text)
        return self._fenced(line, *fence.groups()) if fence else [line]

    def _commented(self, line: Line, text: str) -> list[Part]:
        """A comment reaches the page's source, so a block in one is taken out."""
        self.in_comment = "-->" not in text
        fence = FENCE.fullmatch(text)
        if not (fence and self.intended(_name(fence))):
            return [line]
        if not any("-->" in later.text for later in islice(self.lines, self.at, None)):
            self.report(line.number, "A `<!--` above this block is not closed. End it with `-->`.")
            return [line]
        while "-->" not in (inner := self.lines[self.at].text):
            self.at += 1
            if (end := FENCE.fullmatch(inner)) and end[2].startswith(fence[2]) and not end[3]:
                break
        return []

    def _check_not_a_block(self, line: Line, text: str) -> None:
        """Four spaces too many would publish a block's source, and its answers."""
        if not (fence := FENCE.fullmatch(text)):
            return
        if self.indented_fence:
            if fence[2].startswith(self.indented_fence) and not fence[3]:
                self.indented_fence = ""
            return
        self.indented_fence = fence[2]
        if kind := self.intended(_name(fence)):
            advice = "Move it to the left, or put it inside a longer fence to show its source."
            self.report(line.number, f"This `{kind}` block is indented as code is. {advice}")

    def _is_indented_code(self, text: str) -> bool:
        quotes, rest = _unquote(text)
        content = rest.lstrip()
        if not content:
            self.in_paragraph = False
            return False
        if quotes.count(">") != self.quotes:
            self.quotes, self.depth = quotes.count(">"), 0
        indent = len(rest) - len(content)
        if not self.in_paragraph and indent >= (self.depth + 1) * STEP:
            return True
        if CONTAINER.match(content):
            self.depth = indent // STEP + 1
        elif not self.in_paragraph:
            self.depth = min(self.depth, -(-indent // STEP))
        self.in_paragraph = not content.startswith("#")
        return False

    def _fenced(self, line: Line, margin: str, marks: str, info: str) -> list[Part]:
        name, extra = NAME.fullmatch(info).groups()  # type: ignore[union-attr]  # matches all
        kind = self.intended(name)
        start, end = self.at, self._closing_line(margin, marks, is_block=kind is not None)
        self.in_paragraph = False
        if end is None:
            advice = f"Put {marks} on a line of its own where it ends."
            self.report(line.number, f"The fence {marks}{name} is not closed. {advice}")
            if kind is None:
                return [line]
            rest = takewhile(lambda inner: inner.text.strip(), self.lines[start:])
            source = "".join(_inside(inner.text, margin) + "\n" for inner in rest)
            return [Fence(line.number, kind, margin, source, line.example, closed=False)]
        self.at = end + 1
        body = [replace(inner, text=_inside(inner.text, margin)) for inner in self.lines[start:end]]
        if name == "example":
            return self._example(line, margin, marks, body)
        if kind is None:
            return [Code(line.number, "\n".join(x.text for x in self.lines[start - 1 : self.at]))]
        if kind != name:
            self.report(line.number, f"There is no block `{name}`. Did you mean `{kind}`?")
        if extra:
            self.report(line.number, f"Options go inside the block. Move `{extra}` to a new line.")
        source = "".join(inner.text + "\n" for inner in body)
        return [Fence(line.number, kind, self._nested(margin), source, line.example)]

    def _closing_line(self, margin: str, marks: str, is_block: bool) -> int | None:
        """None if the page ends first, or if another fence opens where this should have closed."""
        in_inner_fence = False  # in a block's own texts, such as a hint that shows code
        for at in range(self.at, len(self.lines)):
            fence = FENCE.fullmatch(self.lines[at].text.expandtabs(STEP))
            if not fence or not fence[2].startswith(marks):
                continue
            deeper = len(fence[1]) - len(margin)
            if fence[3]:
                opens = is_block or (fence[2] == marks and self.intended(fence[3]))
                if deeper <= 0 and opens:
                    return None
                in_inner_fence = is_block
            elif deeper <= 0 or (deeper < STEP and not in_inner_fence and self._alone(at, margin)):
                return at
            else:
                in_inner_fence = not in_inner_fence
        return None

    def _alone(self, at: int, margin: str) -> bool:
        """Is a fence that stands a little too deep the end, rather than the start of some code?"""
        following = self.lines[at + 1].text if at + 1 < len(self.lines) else ""
        return not _inside(following, margin).startswith(" ")

    def _nested(self, margin: str) -> str:
        """People indent the inside of a list by two or three columns; Markdown here needs four."""
        quotes, rest = _unquote(margin)
        return margin if rest.strip() else quotes + " " * STEP * self.depth

    def _example(self, line: Line, margin: str, marks: str, body: list[Line]) -> list[Part]:
        """The source as code, and then the same lines read as part of the page."""
        outer, inner = margin + " " * STEP, margin + " " * 2 * STEP
        language = "yaml" if any(FENCE.fullmatch(x.text) for x in body) else "markdown"
        source = [marks + language, *(x.text for x in body), marks]
        frame = [f'{margin}!!! sl-example ""', "", *(outer + text for text in source), ""]
        frame += [f'{outer}!!! sl-result ""', ""]
        self.lines[self.at : self.at] = [Line(x.number, inner + x.text, True) for x in body]
        self.depth = len(inner) // STEP
        return [Code(line.number, "\n".join(frame))]


def _name(fence: re.Match[str]) -> str:
    return NAME.fullmatch(fence[3])[1]  # type: ignore[index]  # matches all


def _unquote(text: str) -> tuple[str, str]:
    end = QUOTES.match(text).end()  # type: ignore[union-attr]  # matches all
    return text[:end], text[end:]


def _inside(text: str, margin: str) -> str:
    """A line of a fence, without the fence's own margin."""
    column = at = 0
    skipped = " \t>" if ">" in margin else " \t"
    while at < len(text) and column < len(margin) and text[at] in skipped:
        column += STEP - column % STEP if text[at] == "\t" else 1
        at += 1
    return text[at:]
