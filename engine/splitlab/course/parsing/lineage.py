"""Which page of the installed course a file adopts with `from:`, or is a `copy_of:`."""

from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path

from splitlab.authoring.mistakes import closest
from splitlab.course.parsing.front_matter import front_matter_in, peek, spelt
from splitlab.course.parsing.installed import PREFIX, InstalledPage, installed_course

FROM, COPY_OF = "from", "copy_of"
HEAD = 20_000  # characters, within which any front matter ends
TELLTALE = re.compile(rf"^[ \"']*+(?:{FROM}|{COPY_OF})\W?\s*+:|{PREFIX}", re.MULTILINE | re.I)
OUTSIDE = re.compile(rf"^ *{FROM} *: *{PREFIX}", re.MULTILINE)


@dataclass(frozen=True)
class Lineage:
    page: InstalledPage | None = None
    is_copy: bool = False
    line: int = 1
    problem: str = ""


def lineage_of(path: Path, is_lesson: bool) -> Lineage:
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(HEAD)
    except UnicodeDecodeError:  # which is reported when the whole page is read
        return Lineage()
    if not TELLTALE.search(text):  # as most pages have none, their YAML is not read twice
        return Lineage()
    head, course = peek(text), installed_course()
    for key, value in head.values.items():
        name, line = spelt(value), head.line_of((key,))
        if key == COPY_OF:
            return Lineage(course.page(name), is_copy=True, line=line)
        if key == FROM and name.startswith(PREFIX):
            name = name.removeprefix(PREFIX)
            page = course.page(name)
            return Lineage(
                page, line=line, problem="" if page else course.no_such_page(name, PREFIX)
            )
        # A site may mean something else by `from:`, so only a near miss is a mistake.
        meant = closest(key, [FROM], cutoff=0.75) and course.page(name.strip("[]'").lower())
        if meant and (is_lesson or "/" in name) and "://" not in name:
            return Lineage(line=line, problem=f"Write `{FROM}: {PREFIX}{meant.name}`.")
    stray = OUTSIDE.search(text)
    if stray and not front_matter_in(f"{text}\n") and "```" not in text[: stray.start()]:
        advice = "Put it at the very top, between two lines of `---`."
        line = text.count("\n", 0, stray.start()) + 1
        return Lineage(line=line, problem=f"`{FROM}:` belongs in the front matter. {advice}")
    return Lineage()
