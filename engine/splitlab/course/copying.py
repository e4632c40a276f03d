"""The files that take an adopted page's place, in which every block keeps its students' work."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path

from splitlab.course.course import Course
from splitlab.course.page_maker import PageMaker
from splitlab.course.parsing.front_matter import front_matter_in
from splitlab.course.parsing.installed import PREFIX, installed_course
from splitlab.course.parsing.lineage import COPY_OF, FROM
from splitlab.course.parsing.relinking import FILE
from splitlab.course.parsing.script import Draft, Script
from splitlab.course.parsing.sources import LESSONS, Source
from splitlab.course.translation.draft import draft_for_translator, margin_of

FROM_ENTRY = re.compile(rf"^[\"']?{FROM}[\"']? *:.*\n(?: .*\n)*", re.MULTILINE)
FORMERLY = re.compile(r"^formerly *:.*\n(?:[ -].*\n)*", re.MULTILINE)
CREDITS = f"{PREFIX}data/CREDITS.txt"


def copied_files(course: Course, source: Source) -> dict[Path, bytes]:
    """The page, its translations, and the data and images that it names."""
    assert source.adopts
    course = Course(replace(course.settings, snippets=None), course.cache)  # includes stay so
    original = course.maker(source.uri, course.settings.language).untranslated()
    text = _with_ids(original.original, original)
    texts = {source.path: _instead_of_from(text, f"{COPY_OF}: {source.adopts.name}\n")}
    for language in source.translations:
        path = course.settings.translation_of(source.path, language)
        translation = course.maker(source.uri, language).script
        texts[path] = _instead_of_from(_translation(translation, original), "")

    files, installed = dict[Path, bytes](), installed_course().files

    def own_file(name: re.Match[str]) -> str:
        if name[0] not in installed:
            return name[0]
        content = installed[name[0]].read_bytes()
        path = _place_for(name[0].removeprefix(PREFIX), content, course.settings.lessons)
        files[path] = content
        if installed[name[0]].parent == installed[CREDITS].parent:
            files[path.with_name(installed[CREDITS].name)] = installed[CREDITS].read_bytes()
        return Path(os.path.relpath(path, source.path.parent)).as_posix()

    pages = {path: FILE.sub(own_file, text).encode() for path, text in texts.items()}
    return pages | {path: content for path, content in files.items() if not path.exists()}


def _translation(script: Script, original: PageMaker) -> str:
    if all(draft.options for draft in script.drafts.values()):
        return _with_ids(script, None)
    # The adopter's blocks stand in it whole, and a translation may hold only their texts.
    ours = script.text.split("\n")[: script.addition_start() - 1]
    return "\n".join([*ours, draft_for_translator(original, original.original.addition_start())])


def _with_ids(script: Script, original: PageMaker | None) -> str:
    """Writes out the names that adoption has implied: each `id`, and each `formerly`."""
    lines = script.text.split("\n")
    for draft in reversed(script.drafts.values()):
        start, body = draft.fence.number, draft.fence.body
        end, written = start + body.count("\n"), body
        if draft.options and "id" not in draft.options.values:
            written = f"id: {draft.id}\n{written}"
        if original and script.is_installed(start):
            written = FORMERLY.sub("", written)
            if names := list(_inherited_names(draft, original)):
                written += f"formerly: {json.dumps(names, ensure_ascii=False)}\n"
        if written != body:
            margin = margin_of(lines[start - 1])
            lines[start:end] = [(margin + line).rstrip(" ") for line in written.split("\n")[:-1]]
    return "\n".join(lines)


def _inherited_names(draft: Draft, page: PageMaker) -> Iterator[str]:
    names = page.site.former_names
    for key, block in names.of(page.key, draft.id):
        if (key, block) in names.inherited:
            yield f"{'' if key.startswith(f'{LESSONS}/') else 'docs/'}{key}#{block}"


def _instead_of_from(text: str, entry: str) -> str:
    if not (front := front_matter_in(text)):
        return text
    entries = FROM_ENTRY.sub("", front[1]) + entry
    return f"---\n{entries}---\n" * bool(entries) + text[front.end() :]


def _place_for(name: str, content: bytes, lessons: Path) -> Path:
    """Never over another file of that name."""
    places = (lessons / (f"copied-{number}" if number else "") / name for number in count())
    return next(p for p in places if not p.exists() or (p.is_file() and p.read_bytes() == content))
