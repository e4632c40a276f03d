"""An adopted page, read as one text: the installed page, and then what the adopter has added."""

from __future__ import annotations

import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from splitlab.authoring.mistakes import Mistake
from splitlab.course.parsing.fences import Fence
from splitlab.course.parsing.front_matter import front_matter_in
from splitlab.course.parsing.installed import PREFIX, TITLE
from splitlab.course.parsing.lineage import FROM
from splitlab.course.parsing.relinking import relinked
from splitlab.course.parsing.script import Located, Script, written_lines
from splitlab.course.parsing.sources import Source, Sources
from splitlab.course.parsing.yaml_source import Written
from splitlab.drawing.markup import escape
from splitlab.words import say

ENTRY = re.compile(r"[\"']?([\w-]+)[\"']? *:")
NOT_INHERITED = {"formerly", "translated_from"}  # they speak of the installed course's own files
NOTICE = '<p class="sl-untranslated" data-search-exclude="">%s</p>'

Entries = dict[str, list[Written]]


def script_of(source: Source, sources: Sources, language: str = "") -> Script:
    """A page's original, or its translation into a language that it has."""
    if source.adopts:
        return AdoptedScript(source, sources, language)
    path = source.translations[language] if language else source.path
    script = Script(path, sources.settings, source.is_lesson)
    if source.lineage.problem and not language:
        script.report(source.lineage.line, source.lineage.problem)
    return script


class AdoptedScript(Script):
    def __init__(self, source: Source, sources: Sources, language: str) -> None:
        assert source.adopts
        self.source, self.sources, self.language = source, sources, language
        self.installed = source.adopts
        self.installed_name = PREFIX + self.installed.name + f" ({language})" * bool(language)
        settings = sources.settings
        self._original_name = settings.name_of(source.path)
        path = settings.translation_of(source.path, language) if language else source.path
        super().__init__(path, settings, source.is_lesson)
        for draft in self.drafts.values() if language else ():
            if self.origin(draft.fence.number).file == self._original_name:
                draft.options = None  # not translated, so it has no texts to lay over

    def is_installed(self, line: int) -> bool:
        return self.origin(line).file == self.installed_name

    def at_origin(self, found: Located) -> Located:
        """Nobody should edit an installed file, so its mistakes stand at the `from:`."""
        found = super().at_origin(found)
        if found.file != self.installed_name:
            return found
        changes: dict[str, Any] = {"file": self._original_name, "line": self.source.lineage.line}
        if isinstance(found, Mistake):
            changes["message"] = f"{found.message} (In {found.file}, line {found.line}.)"
        return replace(found, **changes)

    def _counts(self, fence: Fence) -> bool:
        """Else an upgrade that adds a quiz would rename the adopter's own, and lose its work."""
        return not self.is_installed(fence.number)

    def _text(self, path: Path) -> str:
        language = self.language
        is_own = not language or self.source.translations[language] == path
        own = super()._text(path) if is_own else ""
        if self.mistakes:  # it cannot be read
            return own
        own_head, addition = _split(own, self.name)
        text = self.installed.text(language)
        if language and is_own:
            has_title = FROM not in own_head and TITLE.search(re.split("```|~~~", own)[0])
            if has_title or language not in self.installed.translations:
                return own  # the adopter has translated all of it
        head, body = _split(
            relinked(text, self.source, self.sources, language), self.installed_name
        )
        if not is_own:
            addition = self._untranslated_addition()
        entries = {key: head[key] for key in head if key not in NOT_INHERITED} | own_head
        dashes, gap = (Written.at(each, self._original_name, 1) for each in ("---", ""))
        front = [line for lines in entries.values() for line in lines]
        front = [dashes, *front, dashes] if front else []
        self._origins = [*front, *body, *([gap, *addition] if addition else []), gap]
        return "\n".join(self._origins)

    def _untranslated_addition(self) -> list[Written]:
        name = self._original_name
        _, addition = _split(self.source.path.read_text("utf-8-sig", errors="replace"), name)
        if not addition or self.language == self.sources.settings.language:
            return addition
        notice = NOTICE % escape(say("The rest of this page has not been translated yet."))
        return [*written_lines(f"{notice}\n", self.installed_name), *addition]


def _split(text: str, file: str) -> tuple[Entries, list[Written]]:
    """The lines of each setting in the front matter, and those of the page below it."""
    lines, entries = written_lines(text.rstrip(), file), Entries()
    if match := front_matter_in(text):
        first, last = (text.count("\n", 0, at) for at in match.span(1))
        key = ""
        for line in lines[first:last]:
            key = start[1] if (start := ENTRY.match(line)) else key
            entries.setdefault(key, []).append(line)
        lines = lines[last + 1 :]
    return entries, lines if any(line.strip() for line in lines) else []
