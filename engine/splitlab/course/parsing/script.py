"""One Markdown file, read: its front matter, its prose and its blocks' raw options."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

from splitlab.authoring.mistakes import AlreadyReportedError, Mistake
from splitlab.course.kinds import kinds_of
from splitlab.course.page import AnchorLink
from splitlab.course.parsing import yaml_source
from splitlab.course.parsing.fences import Fence, Line, Part, cut
from splitlab.course.parsing.front_matter import front_matter_in
from splitlab.course.parsing.sources import Settings
from splitlab.course.parsing.yaml_source import Document, Written

Located = TypeVar("Located", Mistake, AnchorLink)

WRITTEN_ID = re.compile(r"^ *id: *[\"']?([\w-]+)", re.MULTILINE)
# Without a `|`, YAML would join the lines of an exercise's code into one.
BARE_CODE = re.compile(
    r"^[ -]*(starter|solution|tests|setup|code): *\n +[^-\s\"'\[|>]", re.MULTILINE
)
TITLE = re.compile(r"#(?!#)(.*)")
ATTRIBUTES = re.compile(r"\{[:#. ][^{}]*\}$")
UNDERLINE = re.compile(r"=+ *")
MAX_BYTES = 5_000_000  # bytes


def written_lines(text: str, file: str) -> list[Written]:
    return [Written.at(row, file, number) for number, row in enumerate(text.split("\n"), 1)]


@dataclass
class Draft:
    """A block as it was written. `options` is None if they could not be read."""

    id: str
    fence: Fence
    options: Document | None


class Script:
    def __init__(self, path: Path, settings: Settings, is_lesson: bool = True) -> None:
        """Lines count in `text`, which holds what the file includes. See `at_origin`."""
        self.name = settings.name_of(path)
        self.kinds = kinds_of(settings.folder)
        self.included: set[Path] = set()
        self._origins: list[Written] = []
        self.mistakes: list[Mistake] = []
        self.front_matter = ""
        self.meta: dict[str, Any] = {}
        self.head: Document | None = None  # the front matter, with its lines
        self.text = self._text(path)
        end = self._read_front_matter(self.text)
        if settings.snippets and "8<" in self.text:
            self._include(settings.snippets(path.parent), settings, end, is_lesson)
        text = self.text
        self.parts: list[Part] = cut(
            text[end:], text.count("\n", 0, end) + 1, self.report, self.kinds
        )
        self.drafts: dict[str, Draft] = {}
        numbers: Counter[str] = Counter()
        for part in self.parts:
            if isinstance(part, Fence):
                numbers[part.kind] += self._counts(part)
                self._add(part, f"{part.kind}-{numbers[part.kind]}")

    def report(self, line: int, message: str) -> None:
        self.mistakes.append(Mistake(self.name, line, message))

    def switch(self, name: str, is_lesson: bool) -> bool:
        """Of the front matter. A page of docs/ without blocks may mean anything by the word."""
        value = self.meta.get(name, False) if is_lesson or self.drafts else False
        if not isinstance(value, bool):
            line = self.head.line_of((name,)) if self.head else 1
            self.report(line, f"`{name}` is `true` or `false`.")
        return value is not False

    def at_origin(self, found: Located) -> Located:
        """With the file and line that the author must open."""
        if found.file != self.name:
            return found
        origin = self.origin(found.line)
        return replace(found, file=origin.file, line=origin.line)

    def origin(self, line: int) -> Written:
        if not self._origins:
            return Written.at("", self.name, line)
        return self._origins[min(line, len(self._origins)) - 1]

    def is_installed(self, line: int) -> bool:
        """Does the line belong to a page that this one adopts?"""
        return False

    def addition_start(self) -> int:
        """The first line below all that the page adopts."""
        return 1 + max(filter(self.is_installed, range(1, len(self._origins) + 1)), default=0)

    def place(self, line: int) -> str:
        """For a message that points at a second place."""
        origin = self.origin(line)
        return f"{origin.file}:{origin.line}"

    def heading(self) -> Line | None:
        """The text of the first heading of the top level."""
        lines = [part for part in self.parts if isinstance(part, Line)]
        for line, following in zip(lines, [*lines[1:], Line(0, "")]):
            if title := TITLE.fullmatch(line.text):
                return Line(line.number, ATTRIBUTES.sub("", title[1].rstrip(" #")).strip())
            if line.text.strip() and UNDERLINE.fullmatch(following.text):
                return line
        return None

    def _counts(self, fence: Fence) -> bool:
        """Towards the number that names a block without an `id`."""
        return True

    def _text(self, path: Path) -> str:
        if path.stat().st_size > MAX_BYTES:
            self.report(1, "This page is over 5 MB. Move its data to a CSV file.")
            return ""
        try:
            text = path.read_text("utf-8-sig")
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
            self.report(line, "This file is not UTF-8. Save it again, choosing that encoding.")
            return ""
        if "\0" in text:
            line = text.count("\n", 0, text.index("\0")) + 1
            self.report(line, "This line holds a NUL, so it is not UTF-8 text. Save it as UTF-8.")
            return ""
        return text.removesuffix("\n") + "\n"

    def _include(
        self, options: Mapping[str, Any], settings: Settings, start: int, is_lesson: bool
    ) -> None:
        from splitlab.course.parsing.includes import IncludeError, Includer  # slow to import

        lines = self._origins or written_lines(self.text, self.name)
        first = self.text.count("\n", 0, start)
        includer = Includer(options, settings.name_of)
        self.included = includer.files
        try:
            body = includer.expand(lines[first:])
        except IncludeError as error:
            self.mistakes.append(error.mistake)
            return
        # A page of docs/ without blocks is the site's own, and includes in the usual way.
        parts = cut("\n".join(body), 1, lambda line, message: None, self.kinds)
        if is_lesson or any(isinstance(part, Fence) for part in parts):
            self._origins = lines[:first] + body
            self.text = "\n".join(self._origins)

    def _read_front_matter(self, text: str) -> int:
        """Returns where the page proper starts."""
        match = front_matter_in(text)
        if not match:
            return 0
        self.front_matter = f"---\n{match[1]}---\n"
        line = text.count("\n", 0, match.start(1))
        with suppress(AlreadyReportedError):
            self.head = yaml_source.read(match[1], self.name, line, self.mistakes)
            self.meta = self.head.values
        return match.end()

    def _add(self, fence: Fence, name: str) -> None:
        options = None
        bare = list(BARE_CODE.finditer(fence.body)) if fence.kind == "exercise" else []
        for code in bare:
            line = fence.number + 1 + fence.body.count("\n", 0, code.start())
            self.report(line, f"Code on the lines below needs a bar. Write `{code[1]}: |`.")
        if fence.closed and not bare:
            with suppress(AlreadyReportedError):
                options = yaml_source.read(fence.body, self.name, fence.number, self.mistakes)
        if options and isinstance(given := options.values.get("id"), str | int | float):
            name = str(getattr(given, "spelling", given))
        elif not options and (written := WRITTEN_ID.search(fence.body)):
            name = written[1]
        if first := self.drafts.get(name):
            line = options.line_of(("id",)) if options else fence.number
            number = first.fence.number
            where = "the block " + (
                f"at {self.place(number)}" if self._origins else f"on line {number}"
            )
            self.report(line, f"The id `{name}` is already used by {where}. Choose another.")
            name = f"{name}-as-block-{len(self.drafts) + 1}"
        self.drafts[name] = Draft(name, fence, options)
