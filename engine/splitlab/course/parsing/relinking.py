"""Rewrites the paths in an installed page for its place in the course that adopts it."""

from __future__ import annotations

import os
import re
from pathlib import Path
from urllib.parse import quote

from splitlab.course.parsing.installed import InstalledPage, installed_course
from splitlab.course.parsing.sources import Source, Sources
from splitlab.course.parts import lesson_number

LINK = re.compile(r"( ?)\[([^\[\]]*)\]\(([^\s()#]+\.md)(#[^\s()]*)?\)")
FILE = re.compile(r"(?<![\w./`-])[\w.][\w./-]*\.\w+", re.ASCII)
NUMBERED = re.compile(r"(\D*?)(?<![A-Za-z.])(\d+)(?![A-Za-z\d])(.*)", re.DOTALL)


def relinked(text: str, source: Source, sources: Sources, language: str) -> str:
    """A link follows a page that was taken, and is otherwise plain text. A file gets its
    `splitlab/` name. Every line keeps its number."""
    assert source.adopts
    course, folder = installed_course(), source.adopts.path.parent
    is_guide = not source.adopts.is_lesson
    pages = {page.path: page for page in course.pages.values()}
    files = {path: name for name, path in course.files.items()}
    folders = [folder, source.adopts.translations.get(language, source.adopts.path).parent]

    def link(match: re.Match[str]) -> str:
        space, words, anchor = match[1], match[2], match[4] or ""
        # A guide may name a lesson by its place in the site, where lessons/ lies beside it.
        places = (_plain(start / match[3]) for start in [folder, *[folder.parent] * is_guide])
        if not (path := next(filter(Path.is_file, places), None)):
            return match[0]
        page = pages.get(path)  # None for one of the manual's, which nobody adopts
        target = sources.taken_as(page, source) if page else None
        if page and is_guide:
            words = _renumbered(words, page, target, sources.settings.numbered, language)
        if not target:
            return words and space + words
        if target.lineage.is_copy and not _has_anchor(target, anchor[1:], language):
            anchor = ""
        return f"{space}[{words}]({path_from(source, target.path)}{anchor})"

    def file(match: re.Match[str]) -> str:
        places = (_plain(each / match[0]) for each in folders)
        return next((files[place] for place in places if place in files), match[0])

    return LINK.sub(link, FILE.sub(file, text))


def path_from(source: Source, path: Path) -> str:
    """As an author would write it in a link."""
    relative = Path(os.path.relpath(path, source.path.parent)).as_posix()
    return re.sub(r"[^\w./-]", lambda sign: quote(sign[0]), relative)


def _renumbered(
    words: str, page: InstalledPage, target: Source | None, numbered: bool, language: str
) -> str:
    """For the guides, which call a page "Lesson 6" or "6. Mushrooms"."""
    ours, match = re.match(r"\d+", page.path.name), NUMBERED.fullmatch(words)
    if not (ours and match and int(match[2]) == int(ours[0])):
        return words
    title = page.title(language)
    if not target:
        return title if title in words else ""
    ours_is_numbered = page.path.parent.name[0].isdigit()  # an assignment has its own count
    number = lesson_number(target.uri) if numbered and ours_is_numbered else None
    return title if number is None else f"{match[1]}{number}{match[3]}"


def _has_anchor(copy: Source, anchor: str, language: str) -> bool:
    """Its owner may have reworded the heading, or we may have added it since."""
    text = copy.translations.get(language, copy.path).read_text("utf-8", errors="replace")
    headings = re.findall(r"^#+ +([^{\n]*)$", text, re.MULTILINE)
    slugs = [re.sub(r"[^\w -]", "", each).strip().lower().replace(" ", "-") for each in headings]
    named = re.search(rf"(?:\{{#|^ *id: *){re.escape(anchor)}(?![\w-])", text, re.MULTILINE)
    return anchor in slugs or bool(named)


def _plain(path: Path) -> Path:
    return Path(os.path.normpath(path))
