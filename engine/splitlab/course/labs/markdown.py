"""The site's Markdown, as the plainer kind that every notebook reads."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator
from itertools import takewhile

from splitlab.course.page import PLACE
from splitlab.drawing.markup import escape, tag

STEP = "    "
FENCE = re.compile(r"[ >]*(`{3,}(?!.*`)|~{3,})")
BOX = re.compile(r'( *)(!!!|\?\?\?\+?|===[!+]*) +([^"]*?) *(?:"(.*)")? *')
HEADING = re.compile(r"(#{1,6} .*?) *\{[:#. ][^{}]*\} *")
ALONE = re.compile(r" *\{:? *[#.][\w-][^{}]*\} *")  # the attributes of the paragraph above
SPAN = re.compile(r"(?P<code>(`+).*?\2)|(?<=\))\{:? *(?:[#.]\w|\w+=)[^{}]*\}")


def plain_markdown(text: str) -> str:
    """A note becomes a quotation, a fold a `<details>` and a tab a paragraph with a title."""
    return "\n".join(_plain(text.split("\n")))


def _plain(lines: list[str]) -> Iterator[str]:
    at = 0
    while at < len(lines):
        line, at = lines[at], at + 1
        if fence := FENCE.match(line):
            code = list(takewhile(lambda x: not x.lstrip(" >").startswith(fence[1]), lines[at:]))
            yield from lines[at - 1 : at + len(code) + 1]
            at += len(code) + 1
        elif box := BOX.fullmatch(line):
            inside = _indented(lines[at:], box[1] + STEP)
            at += len(inside)
            title = box[3].partition(" ")[0].capitalize() if box[4] is None else box[4]
            yield from (box[1] + each for each in _boxed(box[2], title, list(_plain(inside))))
        elif heading := HEADING.fullmatch(line):
            yield heading[1]
        elif not ALONE.fullmatch(line):
            yield SPAN.sub(lambda found: found["code"] or "", line)


def _indented(lines: list[str], margin: str) -> list[str]:
    inside = takewhile(lambda line: line.startswith(margin) or not line.strip(), lines)
    return [line.removeprefix(margin) for line in inside]


def _boxed(sign: str, title: str, lines: list[str]) -> list[str]:
    """A box that holds a block is opened, as the block takes cells of its own."""
    lines = "\n".join(lines).strip("\n").split("\n")
    titled = [f"**{title}**", "", *lines] if title else lines
    if sign.startswith("===") or any(map(PLACE.search, lines)):
        return [*titled, ""]
    if sign == "!!!":
        return [*(f"> {line}".rstrip() for line in titled), ""]
    opening = "<details open>" if sign.endswith("+") else "<details>"
    summary = tag("summary", escape(html.unescape(title)))
    return [opening + summary, "", *lines, "", "</details>", ""]
