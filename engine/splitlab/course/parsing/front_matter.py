"""The settings between two lines of dashes, at the top of a page."""

from __future__ import annotations

import re
from contextlib import suppress
from typing import Any

from splitlab.authoring.mistakes import AlreadyReportedError
from splitlab.course.parsing import yaml_source
from splitlab.course.parsing.yaml_source import Document

FRONT_MATTER = re.compile(r"\s*?---[ \t]*\n((?:[\w\"'#].*\n)(?:.*\n)*?)(?:---|\.\.\.)[ \t]*\n")


def front_matter_in(text: str) -> re.Match[str] | None:
    """Its first group holds the lines between the dashes."""
    match = FRONT_MATTER.match(text)
    return match if match and ":" in match[1].replace("：", ":") else None


def peek(text: str) -> Document:
    """Empty if it is not YAML, which is reported when the whole page is read."""
    if match := front_matter_in(f"{text}\n"):
        with suppress(AlreadyReportedError):
            return yaml_source.read(match[1], "", text.count("\n", 0, match.start(1)), [])
    return Document("", 0)


def listed(value: Any) -> list[Any]:
    """For a setting that takes one value or a list."""
    return [] if value is None else value if isinstance(value, list) else [value]


def spelt(value: object) -> str:
    """As it was typed, even if it looks like a number."""
    return str(getattr(value, "spelling", value)).strip()
