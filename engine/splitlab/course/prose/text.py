"""Fills in an author's Markdown. Code, maths and comments are set aside while Jinja runs."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable
from typing import Protocol

from splitlab.authoring.mistakes import Report
from splitlab.course.parsing.fences import Code, Line
from splitlab.course.prose import maths
from splitlab.course.prose.filling import TAG, TAGS, Names, fill
from splitlab.course.prose.values import as_markdown

# NUL is never in a source. A stand-in holds its piece's number and as many line breaks.
STAND_IN = re.compile(r"\0(\d+)\n*\0")
BRACES = re.compile(rf"{TAG}|\{{[{{%#]", re.DOTALL)
FACT = re.compile(r"\{\{[\s(]*([\w-]+)\.\w")
ADDRESS = r"<[^<>\n]*>|(?:[^\s(){}\0]|\([^\s()]*\))+(?: (?![\"'])[^\s(){}\0]+)*"
SPECIAL = re.compile(
    rf"""(?P<tag>(?-x:{TAG}))
    |(?P<code>(?<!`)(?P<ticks>`+)(?!`)(?:(?!\n[ >]*\n).)+?(?<!`)(?P=ticks)(?!`)
        |<!--(?:(?!<!--).)*?-->
        |<(?P<element>script|style|pre|code)\b.*?</(?P=element)>)
    |(?P<maths>(?-x:{maths.FORMULA}))
    |(?P<unclosed>\$\$)
    |(?P<escaped>\\[\\`$\{{])
    |(?P<link>(?<=\]\()(?-x:{ADDRESS})(?=[ )]))
    |(?P<autolink>(?<=<)(?:https?|ftp)://[^\s<>{{]+(?=>))
    |(?P<label>^[ ]*\[(?!\^)[^\]\n]+\]:[ ]+)(?P<reference>[^\s{{]+\.[^\s{{]+)
    |(?P<attribute><\w+\s[^<>]*?\b(?:src|href)=["'])(?P<address>[^"'{{<>]+)""",
    re.DOTALL | re.VERBOSE | re.MULTILINE,
)

# Arithmatex also takes an environment that stands alone, without dollar signs.
ENVIRONMENT = (
    r"(?P<environment>\\begin\{(?P<name>[a-z]+\*?)\}(?:(?!\n[ >]*\n).)+?\\end\{(?P=name)\})"
)
SPECIAL_OR_ENVIRONMENT = re.compile(f"{SPECIAL.pattern}|{ENVIRONMENT}", SPECIAL.flags)


class Linker(Protocol):
    def __call__(self, address: str, line: int, raw: bool) -> str:
        """The address as the page needs it. MkDocs will not rewrite a `raw` one."""


class Prose:
    def __init__(
        self,
        names: Names,
        link: Linker,
        report: Report,
        own_maths: bool = False,
        as_tex: bool = False,
    ) -> None:
        """With `own_maths`, the site typesets the formulas. With `as_tex`, an LMS does."""
        self.formula = maths.as_tex if as_tex else maths.render
        self.own_maths = own_maths
        self.names = names
        self.link = link
        self.report = report
        self.pieces: list[str] = []

    def markdown(
        self, parts: Iterable[Line | Code], strict: bool = True, keep: Collection[str] = ()
    ) -> str:
        """Unless `strict`, a tag is filled only if it starts with a known name.

        The tags in `keep` stay as they are.
        """
        numbers, lines = [], []
        for part in parts:
            numbers.append(part.number)
            lines.append(part.text if isinstance(part, Line) else self._aside(part.text))
        text = self._protected("\n".join(lines), numbers)
        if keep:
            text = TAGS.sub(lambda tag: self._if_not_in(keep, tag[0]), text)
        if not strict:
            text = BRACES.sub(self._if_known, text)

        def report(offset: int, message: str) -> None:
            self.report(numbers[text.count("\n", 0, offset)], message)

        return self._restored(fill(text, self.names, report, _escape))

    def _protected(self, text: str, numbers: list[int]) -> str:
        row = counted = 0

        def protect(match: re.Match[str]) -> str:
            nonlocal row, counted
            row, counted = row + text.count("\n", counted, match.start()), match.start()
            if match["tag"]:
                return match[0]
            return self._aside(self._converted(match, numbers[row]), match[0].count("\n"))

        return (SPECIAL_OR_ENVIRONMENT if self.own_maths else SPECIAL).sub(protect, text)

    def _converted(self, match: re.Match[str], line: int) -> str:
        if match["unclosed"] and not self.own_maths:
            advice = "End the formula with `$$`, or write a dollar sign as `\\$`."
            self.report(line, f"This `$$`, or one above it, is not closed. {advice}")
        elif match["maths"]:
            if set(FACT.findall(match[0])) & set(self.names.known()):
                advice = "Close the formula first, as in `$H =$ {{ six.impurity }}`."
                self.report(line, f"`{{{{ }}}}` is not filled in inside a formula. {advice}")
            try:
                return match[0] if self.own_maths else self.formula(match[0])
            except ValueError as error:
                self.report(line, str(error))
        elif match["link"] or match["autolink"]:
            return self.link(match[0], line, raw=False)
        elif match["reference"]:
            return match["label"] + self.link(match["reference"], line, raw=False)
        elif match["address"]:
            return match["attribute"] + self.link(match["address"], line, raw=True)
        return "&#36;" if match[0] == "\\$" else match[0]

    def _if_known(self, match: re.Match[str]) -> str:
        name = re.match(r"\{\{\s*(\w+)\(", match[0])
        known = name and name[1] in self.names.known()
        return match[0] if known else self._aside(match[0], match[0].count("\n"))

    def _if_not_in(self, kept: Collection[str], tag: str) -> str:
        return self._aside(tag, tag.count("\n")) if self._restored(tag) in kept else tag

    def _aside(self, piece: str, line_breaks: int = 0) -> str:
        self.pieces.append(self._restored(piece))
        return f"\0{len(self.pieces) - 1}" + "\n" * line_breaks + "\0"

    def _restored(self, text: str) -> str:
        return STAND_IN.sub(lambda match: self.pieces[int(match[1])], text)


def _escape(text: str) -> str:
    return as_markdown(text.replace("\0", ""))
