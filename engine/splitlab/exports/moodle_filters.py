"""Keeps Moodle's text filters off a question.

They draw the `(y)` of `entropy(y)` as a thumb, link a word to its entry in the glossary, and
typeset what lies between two prices of `$$`. All of them pass over a `<span class="nolink">`, but
most only as far as the first `</span>`. So each run of text gets a span of its own.
"""

from __future__ import annotations

import re

from splitlab.course.prose.maths import TEX_SPAN

NO_LINK = '<span class="nolink">'
PIECE = re.compile(
    rf"""{re.escape(TEX_SPAN)}(?P<tex>[^<]*)</span>
    |(?P<image><img\b[^<>]*>)  # whose `alt` is filtered like any text
    |<(?P<no_spans>svg|math|script|style|select|textarea)\b.*?</(?P=no_spans)>
    |<[a-zA-Z/!](?:"[^"]*"|[^">])*>
    |(?P<text>[^<]+)""",
    re.DOTALL | re.VERBOSE,
)
HARMLESS = re.compile(r"\s*(-?[\d.]+\s*)?")  # most of a table
INSIDE_DELIMITER = re.compile(r"(?<=\$)(?=\$)|(?<=\\)(?=[][()])")


def unfiltered(markup: str) -> str:
    return PIECE.sub(_shielded, markup)


def _shielded(piece: re.Match[str]) -> str:
    if whole := piece["tex"] or piece["image"]:
        return f"{NO_LINK}{whole}</span>"
    if piece["text"] is None or HARMLESS.fullmatch(piece["text"]):
        return piece[0]
    # In a text with a formula, the MathJax filter escapes every tag between two braces.
    text = piece["text"].replace("{", "&#123;")
    return "".join(f"{NO_LINK}{part}</span>" for part in INSIDE_DELIMITER.split(text))
