"""What a translation was made from: a digest of the wording of each section of its original."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass

from splitlab.authoring.mistakes import Mistake
from splitlab.course.edition import Edition
from splitlab.course.page_maker import PageMaker
from splitlab.course.parsing.fences import Fence, Line
from splitlab.course.parsing.front_matter import front_matter_in, spelt
from splitlab.course.parsing.script import Script
from splitlab.course.translation.draft import texts_of_block

KEY = "translated_from"
ENTRY = re.compile(rf"^{KEY} *:.*\n(?: .*\n)*", re.MULTILINE)
HEADING = re.compile(r"#{2,6}(?!#) *([^{]*).*")
DIGEST_LENGTH = 6
RECORD = re.compile(rf"[0-9a-f]{{{DIGEST_LENGTH}}}( [0-9a-f]{{{DIGEST_LENGTH}}})*")


@dataclass
class Section:
    name: str
    line: int
    wording: list[str]

    def digest(self) -> str:
        """Part of what authors' files store. Wrapping the lines anew does not change it."""
        letters = "".join("".join(self.wording).split())
        return hashlib.sha256(letters.encode()).hexdigest()[:DIGEST_LENGTH]


def with_record(translation: str, original: PageMaker, first_line: int = 1) -> str:
    """The translation's text, saying in its front matter that it is made from today's original.
    One of an adopted page may translate only what stands from its `first_line` on."""
    digests = " ".join(section.digest() for section in _sections(original, first_line))
    entry = f'{KEY}: "{digests}"\n'
    front = front_matter_in(translation)
    if not front:
        return f"---\n{entry}---\n\n{translation}"
    start, end = front.span(1)
    return translation[:start] + ENTRY.sub("", front[1]) + entry + translation[end:]


def outdated(edition: Edition) -> Iterator[Mistake]:
    """The edition's translations that record another wording than their originals have."""
    for uri, maker in edition.makers.items():
        script = maker.script
        if not script.head or KEY not in script.meta or script is maker.original:
            continue
        command = f"`splitlab translate {edition.language} --record {script.name}`"
        line = script.origin(script.head.line_of((KEY,))).line
        if not RECORD.fullmatch(" ".join(_recorded(script))):
            yield Mistake(script.name, line, f"`{KEY}` is damaged. Write it again with {command}.")
        elif not edition.pages[uri].mistakes and (change := _change(maker)):
            message = f"{maker.original.name} was reworded after this translation: {change}."
            yield Mistake(script.name, line, f"{message} Update this file, then run {command}.")


def is_reworded(page: PageMaker) -> bool:
    """Since its translation was made."""
    return KEY in page.script.meta and bool(_change(page))


def first_translated_line(page: PageMaker) -> int:
    """Of the original. Above it, the translation came with the adopted page."""
    return page.original.addition_start() if page.script.addition_start() > 1 else 1


def _recorded(translation: Script) -> list[str]:
    return spelt(translation.meta[KEY]).split()


def _change(page: PageMaker) -> str:
    original, recorded = page.untranslated(), _recorded(page.script)
    sections = _sections(original, first_translated_line(page))
    if [section.digest() for section in sections] == recorded:
        return ""
    places = [_place(each, original.original) for each in sections if each.digest() not in recorded]
    return f"see {', '.join(places)}" if places else "a section was removed or moved"


def _place(section: Section, script: Script) -> str:
    file, _, line = script.place(section.line).rpartition(":")
    return f"{section.name} ({'line ' if file == script.name else f'{file}:'}{line})"


def _sections(page: PageMaker, first_line: int) -> list[Section]:
    """All that a translator copies or translates, and none of the blocks' data, code or claims."""
    script = page.original
    titles = [str(script.meta.get(key) or "") for key in ("title", "description")]
    sections = [Section("its opening", first_line, titles if first_line == 1 else [])]
    drafts = {draft.fence: draft for draft in script.drafts.values()}
    for part in (part for part in script.parts if part.number >= first_line):
        if isinstance(part, Line) and (heading := HEADING.fullmatch(part.text)):
            sections.append(Section(f"“{heading[1].strip(' #')}”", part.number, []))
        if not isinstance(part, Fence):
            sections[-1].wording.append(part.text)
        elif texts := texts_of_block(page, drafts[part]):
            sections[-1].wording += _strings(texts)
    return sections


def _strings(texts: object) -> Iterator[str]:
    """In an order that does not depend on that of the options."""
    if isinstance(texts, dict):
        texts = [texts[name] for name in sorted(texts, key=str)]
    if isinstance(texts, list):
        for inner in texts:
            yield from _strings(inner)
    elif texts is not None:
        yield str(texts)
