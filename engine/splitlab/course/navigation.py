"""The site's navigation, in the form of `nav:` in mkdocs.yml."""

from __future__ import annotations

import posixpath
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import groupby
from typing import Any

from splitlab.course.edition import Edition
from splitlab.course.page import Page
from splitlab.course.parsing.sources import LESSONS, Listing, in_order
from splitlab.course.parts import folder_title, section_title, top_folder
from splitlab.course.translation.catalogues import language_name
from splitlab.words import say

Entry = str | dict[str, Any]
Nav = list[Entry]
INDEXES = ("index.md", "README.md")


def navigation(own: Nav | None, edition: Edition, hidden: Callable[[str], bool]) -> Nav:
    """The author's own, with any lessons that it leaves out; or else home, lessons and the rest."""
    pages = edition.pages
    shown = [page for page in pages.values() if not hidden(page.uri)]
    nav = own if own is not None else _folder([p for p in shown if not p.is_lesson], "")
    listed = set(addresses(nav))
    lessons = [page.uri for page in shown if page.is_lesson and page.uri not in listed]
    if own is None and nav and nav[0] in INDEXES:
        nav[0] = {"Home": nav[0]}
    placed = [uri for uri in addresses(nav) if uri in pages and pages[uri].is_lesson]
    if not placed:
        at = 1 if nav and next(addresses(nav[:1]), "") in INDEXES else 0
        sections = _sections(lessons, LESSONS)
        if lessons and not (edition.settings.numbered and all(map(top_folder, lessons))):
            sections = [{"Lessons": sections}]
        return [*nav[:at], *sections, *nav[at:]]
    last_in = {posixpath.dirname(uri): uri for uri in placed}
    following: dict[str, list[str]] = {}
    for uri in lessons:
        following.setdefault(last_in.get(posixpath.dirname(uri), placed[-1]), []).append(uri)
    return _with_after(nav, following)


def section_titles(lessons: Iterable[str]) -> list[str]:
    return list(titles(_sections(list(lessons), LESSONS)))


def translated(nav: Nav, edition: Edition, first: Edition) -> Nav:
    """In the edition's language. What exists only in the first language becomes a link to it."""
    return [_translated(entry, edition, first) for entry in nav]


def usual_titles() -> list[str]:
    """Titles that `navigation` and the usual folders give, named here to be translated."""
    return [say("Home"), say("Lessons"), say("Assignments"), say("Labs"), say("Manual")]


def _translated(entry: Entry, edition: Edition, first: Edition) -> Entry:
    title, target = next(iter(entry.items())) if isinstance(entry, dict) else (None, entry)
    words = edition.catalogue.get(title) if title else None
    uris = list(addresses([entry]))
    if uris and all(uri in first.pages and uri not in edition.pages for uri in uris):
        name = words or title or first.pages[uris[0]].title
        return {f"{name} ({language_name(first.language)})": "../" + first.links.url(uris[0])}
    if isinstance(target, list):
        if uris and title == section_title(top_folder(uris[0])):
            words = edition.part_of(uris[0]) or words
        return {words or str(title): translated(target, edition, first)}
    page = edition.pages.get(target)
    if words or (title and not (page and page.translated)):
        return {words or str(title): target}
    return str(target)


def _folder(pages: list[Page], prefix: str) -> Nav:
    """Its index, its other pages by their `order:` and then by name, and last its folders."""
    names = {page.uri.removeprefix(prefix): page for page in pages if page.uri.startswith(prefix)}
    own = [name for name in names if "/" not in name]
    own.sort(key=lambda name: (name not in INDEXES, names[name].order, in_order(name)))
    nav: Nav = [prefix + name for name in own if name != "README.md" or "index.md" not in own]
    for folder in dict.fromkeys(name.partition("/")[0] for name in names if "/" in name):
        nav.append({folder_title(folder): _folder(pages, f"{prefix}{folder}/")})
    return nav


def addresses(nav: Any) -> Iterator[str]:
    if isinstance(nav, str):
        yield nav
    elif isinstance(nav, dict | list):
        for entry in nav.values() if isinstance(nav, dict) else nav:
            yield from addresses(entry)


def listings(nav: Any, sections: tuple[str, ...] = ()) -> Iterator[tuple[str, Listing]]:
    for entry in nav if isinstance(nav, list) else [nav]:
        for title, target in entry.items() if isinstance(entry, dict) else [("", entry)]:
            if isinstance(target, str):
                yield posixpath.normpath(target).lstrip("/"), Listing(sections, str(title))
            elif isinstance(target, dict | list):
                yield from listings(target, (*sections, str(title)) if title else sections)


def titles(nav: Any) -> Iterator[str]:
    if isinstance(nav, dict):
        yield from map(str, nav)
    if isinstance(nav, dict | list):
        for entry in nav.values() if isinstance(nav, dict) else nav:
            yield from titles(entry)


def _sections(lessons: list[str], folder: str) -> Nav:
    """The lessons in their order, with a section for each folder below this one."""
    depth = folder.count("/") + 1

    def inner_folder(uri: str) -> str:
        return "".join(uri.split("/")[depth:-1][:1])

    nav: Nav = []
    for name, group in groupby(lessons, inner_folder):
        uris = list(group)
        nav += [{section_title(name): _sections(uris, f"{folder}/{name}")}] if name else uris
    return nav


def _with_after(nav: Nav, following: Mapping[str, list[str]]) -> Nav:
    result: Nav = []
    for entry in nav:
        title, target = next(iter(entry.items())) if isinstance(entry, dict) else ("", entry)
        if isinstance(target, list):
            result.append({title: _with_after(target, following)})
            continue
        lessons = following.get(target, []) if isinstance(target, str) else []
        result.append(entry)
        beside = [uri for uri in lessons if posixpath.dirname(uri) == posixpath.dirname(target)]
        result += beside + _sections([uri for uri in lessons if uri not in beside], LESSONS)
    return result
