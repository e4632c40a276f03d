"""Turns the paths that an author writes into the addresses that the site needs."""

from __future__ import annotations

import os
import posixpath
import re
from collections.abc import Collection
from itertools import takewhile
from operator import eq
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from splitlab.authoring.mistakes import closest, did_you_mean
from splitlab.course.parsing.installed import PREFIX, installed_course, installed_file
from splitlab.course.parsing.sources import LESSONS, Source, Sources

ELSEWHERE = re.compile(r"[a-zA-Z][\w+.-]*:|[/#?]|$")


class Links:
    def __init__(self, sources: Sources, here: Collection[str], from_file: bool) -> None:
        """`here` holds the pages of this language. `from_file` is for a site generator that takes
        the addresses in raw HTML as relative to the Markdown file, and rewrites them."""
        self.settings = sources.settings
        self.pages = sources.pages
        self.here = here
        self.from_file = from_file

    def url(self, uri: str) -> str:
        """From the root of its language."""
        if uri in self.settings.moved:
            return self.settings.moved[uri]
        folder, name = posixpath.split(uri)
        if not name.endswith(".md"):
            return quote(uri)
        stem = "index" if name == "README.md" else name.removesuffix(".md")
        if not self.settings.directory_urls:
            return quote(posixpath.join(folder, f"{stem}.html"))
        return quote(posixpath.join(folder, "" if stem == "index" else f"{stem}/"))

    def to_root(self, uri: str, raw: bool = False) -> str:
        return "../" * self._place_of(uri, raw).count("/")

    def between(self, start: str, end: str, raw: bool = False) -> str:
        """The address of `end` on the page `start`. A page in the first language is one up."""
        if end in self.settings.elsewhere:
            return self.settings.elsewhere[end]
        up = "../" if end in self.pages and end not in self.here else ""
        folders = self._place_of(start, raw).split("/")[:-1]
        steps = (up + self.url(end)).split("/")
        shared = sum(takewhile(bool, map(eq, folders, steps[:-1])))
        return "../" * (len(folders) - shared) + "/".join(steps[shared:]) or "./"

    def resolve(self, source: Source, address: str) -> tuple[str, Path | None] | None:
        """The place in the site, and the file to publish there if it is not in docs/.

        None for an address outside the course. Raises ValueError if it leads nowhere.
        """
        if readable(address) != address:
            advice = "Put the real name in place of the brackets, or show it as code."
            raise ValueError(f"`{address}` is not a web address. {advice}")
        if ELSEWHERE.match(address):
            return None
        name = unquote(re.split("[#?]", address)[0]).replace("\\", "/")
        on_disk = Path(os.path.normpath(source.path.parent / name))
        in_site = posixpath.normpath(posixpath.join(posixpath.dirname(source.uri), name))
        candidates = [on_disk, self.settings.docs / in_site, self.settings.folder / in_site]
        for path in candidates + [other.parent / name for other in source.translations.values()]:
            if path.is_file() and (found := self._published(path)):
                return found
        if installed := installed_file(name):
            return f"{LESSONS}/{name}", installed
        if not posixpath.splitext(name)[1] or name.endswith(".html"):
            return None  # an address in the built site
        raise ValueError(self._explain(name, source.path.parent))

    def _place_of(self, uri: str, raw: bool) -> str:
        return quote(uri) if raw and self.from_file else self.url(uri)

    def _published(self, path: Path) -> tuple[str, Path | None] | None:
        path = Path(os.path.normpath(path))
        if path.is_relative_to(self.settings.docs):
            uri, file = path.relative_to(self.settings.docs).as_posix(), None
        elif path.is_relative_to(self.settings.lessons):
            uri, file = f"{LESSONS}/{path.relative_to(self.settings.lessons).as_posix()}", path
        else:
            return None
        if uri.endswith(".md"):
            return (uri, None) if uri in self.pages or uri in self.settings.elsewhere else None
        return uri, file

    def _explain(self, name: str, folder: Path) -> str:
        path = Path(os.path.normpath(folder / name))
        if path.is_file() and path.suffix == ".md":
            return f"`{name}` is not a page of the course. Link to one in lessons/ or docs/."
        if path.is_file():
            return f"`{name}` is not published. Move it into lessons/ or docs/."
        return missing_file(name, folder)


def readable(address: str) -> str:
    """MkDocs ends in a traceback on an address that Python cannot split."""
    try:
        urlsplit(address.strip("<>"))
    except ValueError:
        return quote(address, safe="<>:/?#&=%")
    return address


def missing_file(name: str, folder: Path) -> str:
    """Why `name`, written on a page in this folder, is no file."""
    path = Path(os.path.normpath(folder / name))
    if name.startswith(PREFIX) and not (folder / PREFIX).exists():
        return f"Splitlab has no file `{name}`. {did_you_mean(name, installed_course().files)}"
    if path.is_dir():
        return f"`{name}` is a folder. Name a file in it."
    if Path(os.path.normpath(folder.parent / name)).is_file():
        return f"There is no file `{name}`. Did you mean `../{name}`?"  # the page was moved down
    namesakes = (p for p in folder.rglob("*") if p.name.casefold() == path.name.casefold())
    meant = min((p.relative_to(folder).as_posix() for p in namesakes if p.is_file()), default="")
    if not meant and (match := closest(path.name, (p.name for p in path.parent.glob("*.*")))):
        meant = name.removesuffix(path.name) + match
    advice = f"Did you mean `{meant}`?" if meant else "Give its path from the folder of this page."
    return f"There is no file `{name}`. {advice}"
