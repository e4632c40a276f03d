"""HTML that leaves the site takes its files along, and its links must still lead somewhere."""

from __future__ import annotations

import hashlib
import html
import mimetypes
import re
from base64 import b64encode
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote, unquote, urljoin, urlsplit

from splitlab.course.page import Page
from splitlab.course.prose.links import Links
from splitlab.exports.request import Request

OUTSIDE = re.compile(r"[a-zA-Z][\w+.-]*:|//")
ADDRESS = re.compile(r"""(<[a-zA-Z][^<>]*?)\s(src|href)=(["'])(.*?)\3""", re.DOTALL)
ATTACHED = re.compile(r"attachment:([0-9a-f]+(?:\.\w+)?)")


@dataclass(frozen=True)
class Fragment:
    """HTML, in which `attachment:NAME` is the address of one of its `files`."""

    html: str = ""
    files: dict[str, bytes] = field(default_factory=dict)

    def __add__(self, other: Fragment | str) -> Fragment:
        other = Fragment(other) if isinstance(other, str) else other
        return Fragment(self.html + other.html, self.files | other.files)

    def inside(self, element: str) -> Fragment:
        return Fragment(f"<{element}>{self.html}</{element}>", self.files) if self.html else self

    def with_files_in(self, folder: str) -> str:
        return ATTACHED.sub(lambda m: folder + m[1] if m[1] in self.files else m[0], self.html)

    def inlined(self) -> str:
        """HTML that needs no other file."""

        def as_data(name: str) -> str:
            kind = mimetypes.guess_type(name)[0] or "application/octet-stream"
            return f"data:{kind};base64,{b64encode(self.files[name]).decode()}"

        return ATTACHED.sub(lambda m: as_data(m[1]) if m[1] in self.files else m[0], self.html)


def attached(content: bytes, ending: str) -> tuple[str, dict[str, bytes]]:
    """A file's address and entry. It is named by its content, so that the name tells nothing."""
    ending = ending.lower() if re.fullmatch(r"\.[a-zA-Z0-9]+", ending) else ""
    name = hashlib.sha256(content).hexdigest()[:16] + ending
    return f"attachment:{name}", {name: content}


class Addresses:
    def __init__(self, request: Request) -> None:
        course = request.course
        self.docs = course.settings.docs
        self.links = Links(course.sources, course.sources.pages, from_file=False)
        self.published = set(map(self.links.url, request.project.course.sources.pages))
        self.site = request.project.config.site_url or ""
        if self.site and request.language != course.settings.language:
            self.site += f"{request.language}/"
        self._attached: dict[Path, tuple[str, dict[str, bytes]]] = {}

    def away(self, markup: str, page: Page) -> Fragment:
        """A link to a page needs the site's `site_url`. Without one, only its text is left."""
        files: dict[str, bytes] = {}

        def moved(match: re.Match[str]) -> str:
            address = html.unescape(match[4])
            if OUTSIDE.match(address):
                return match[0]
            if path := self._file(address, page):
                if path not in self._attached:
                    self._attached[path] = attached(path.read_bytes(), path.suffix)
                address, entry = self._attached[path]
                files.update(entry)
            else:
                address = self._on_site(address, page)
            return f'{match[1]} {match[2]}="{html.escape(address)}"' if address else match[1]

        return Fragment(ADDRESS.sub(moved, markup), files)

    def _file(self, address: str, page: Page) -> Path | None:
        """A block's addresses start from the page's, and those of the prose from its file."""
        for start in (self.links.url(page.uri), quote(page.uri)):
            uri = unquote(urlsplit(urljoin(f"/{start}", address)).path).lstrip("/")
            path = page.files.get(uri, self.docs / uri)
            inside = uri in page.files or ".." not in Path(uri).parts
            if inside and not uri.endswith(".md") and path.is_file():
                return path
        return None

    def _on_site(self, address: str, page: Page) -> str:
        target = urljoin(self.site + self.links.url(page.uri), address)
        known = target.partition("#")[0].removeprefix(self.site) in self.published
        return target if self.site and known and not address.startswith("#") else ""
