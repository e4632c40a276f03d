"""Fills in and converts a block's texts while its options are validated."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Protocol, TypeVar

from splitlab.authoring.mistakes import AlreadyReportedError, Mistake, Report
from splitlab.course.parsing.fences import Fence, cut
from splitlab.course.parsing.yaml_source import Document, Written
from splitlab.course.prose.block_texts import as_html
from splitlab.course.prose.filling import UNFILLED, Names, ReportAt, evaluate, fill
from splitlab.course.prose.text import Prose

T = TypeVar("T")


class Blocks(Names, Protocol):
    mistakes: list[Mistake]
    texts: dict[int, str]
    as_tex: bool

    def link(self, address: str, file: str, line: int) -> str: ...


class TextWriter:
    def __init__(self, blocks: Blocks, document: Document) -> None:
        self.blocks = blocks
        self.document = document

    def value(self, source: str) -> object:
        value = self._converted(
            source, lambda text, report: evaluate(text, self.blocks, _by_line(text, report))
        )
        if value is UNFILLED:
            raise AlreadyReportedError
        return value

    def facts_read(self, source: str) -> list[object]:
        """Of the blocks that a text names, which has been filled in already."""
        words = set(re.findall(r"(?<![\w.'\"])[\w-]+(?=[.\[])", source))
        known = self.blocks.known()
        return [self.blocks.get(name) for name in known if {name, name.replace("-", "_")} & words]

    def text(self, source: str) -> str:
        self.blocks.texts[id(source)] = source
        return self._converted(
            source, lambda text, report: fill(text, self.blocks, _by_line(text, report))
        ).strip()

    def html(self, source: str) -> str:
        self.blocks.texts[id(source)] = source
        written = self._located(source)

        def link(address: str, line: int, raw: bool) -> str:
            return self.blocks.link(address, written.file, written.line_with(address))

        def markdown(text: str, report: Report) -> str:
            parts = []
            for part in cut(text, 0, report):
                if isinstance(part, Fence):
                    report(part.number, "A block cannot stand inside another. Move it below.")
                else:
                    parts.append(part)
            return Prose(self.blocks, link, report, as_tex=self.blocks.as_tex).markdown(parts)

        return as_html(self._converted(source, markdown))

    def _converted(self, source: str, convert: Callable[[str, Report], T]) -> T:
        """YAML may have folded lines into one, so a mistake is looked for again as it was typed."""
        written = self._located(source)
        found: list[tuple[int, str]] = []
        exact: list[tuple[int, str]] = []
        result = convert(source, lambda row, message: found.append((row, message)))
        if found:
            convert(written.typed, lambda row, message: exact.append((row, message)))
        for row, message in exact if len(exact) == len(found) else found:
            self.blocks.mistakes.append(Mistake(written.file, written.line + row, message))
        return result

    def _located(self, source: str) -> Written:
        document = self.document
        return (
            source
            if isinstance(source, Written)
            else Written.at(source, document.file, document.line)
        )


def _by_line(text: str, report: Report) -> ReportAt:
    return lambda offset, message: report(text.count("\n", 0, offset), message)
