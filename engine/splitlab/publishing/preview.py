"""While serving, whatever the author is not looking at is made when a browser asks for it."""

from __future__ import annotations

import logging
import re
import threading
from collections.abc import Callable, Iterable
from pathlib import Path
from types import CodeType
from typing import TYPE_CHECKING, Any

from jinja2.bccache import Bucket, BytecodeCache

from splitlab.course.edition import Edition
from splitlab.course.shelf import OWN_FOLDERS

if TYPE_CHECKING:
    from mkdocs.livereload import LiveReloadServer

log = logging.getLogger("mkdocs.plugins.splitlab")
Work = Callable[[], None]
BESIDE_A_PAGE = re.compile(r"(.*?[./])(?:variant-\d+(?:\.[^./]+\.embed)?|[^./]+\.embed)\.html")


class Preview:
    """It does all work at once, until it is told to `make_on_request`."""

    def __init__(self) -> None:
        self.server: LiveReloadServer | None = None
        self.puts_off = False
        self._watched: set[Path] = set()
        self._folders: dict[Path, Work] = {}
        self._beside: dict[Path, Work] = {}  # by the page's file
        self._turn = threading.RLock()  # for one build at a time, and each request has a thread
        self._builder: int | None = None  # the thread whose build holds it

    def make_on_request(self, server: LiveReloadServer) -> None:
        self.puts_off, app = True, server.get_app()
        assert app

        def answer(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
            name = environ["PATH_INFO"].encode("latin-1").decode("utf-8", "ignore")
            path = Path(server.root, name.removeprefix(server.mount_path).lstrip("/"))
            heads: list[Any] = []
            while True:
                self._make(path)
                body = app(environ, lambda *head: heads.append(head))  # type: ignore[arg-type]
                with self._turn:  # a build may have begun meanwhile, and put it off again
                    if not self._owed(path):
                        start_response(*heads[-1])
                        return body
                getattr(body, "close", lambda: None)()

        server.set_app(answer)

    def begin_build(self) -> None:
        if self.puts_off:
            self._turn.acquire()
            self._builder = threading.get_ident()
            self._folders.clear()

    def end_build(self) -> None:
        if self._builder == threading.get_ident():
            self._builder = None
            self._turn.release()

    def below(self, folder: Path, work: Work) -> None:
        """`work` writes that folder of the site."""
        self._put_off(self._folders, folder, work)

    def beside(self, page: str, work: Work) -> None:
        """`work` writes the variants and the embedded blocks of the page in that file."""
        self._put_off(self._beside, Path(page), work)

    def watch(self, edition: Edition) -> None:
        """Data may live anywhere in the course, and an edit may name a new file."""
        if not self.server:
            return
        settings = edition.settings
        folders = [settings.folder / name for name in OWN_FOLDERS]
        covered = [folder.resolve() for folder in (*folders, settings.docs)]
        data = [p for p in edition.data_files() if not any(map(p.is_relative_to, covered))]
        for path in {*folders, *data} - self._watched:
            if path.exists():
                self.server.watch(str(path))
                self._watched.add(path)

    def _put_off(self, waiting: dict[Path, Work], place: Path, work: Work) -> None:
        if self.puts_off:
            waiting[place] = work
        else:
            work()

    def _owed(self, path: Path) -> tuple[dict[Path, Work], Path] | None:
        for folder in self._folders:
            if path.is_relative_to(folder):
                return self._folders, folder
        if match := BESIDE_A_PAGE.fullmatch(path.as_posix()):
            page = Path(match[1] + ("index.html" if match[1].endswith("/") else "html"))
            if page in self._beside:
                return self._beside, page
        return None

    def _make(self, path: Path) -> None:
        with self._turn:
            while owed := self._owed(path):
                waiting, place = owed
                try:
                    waiting.pop(place)()
                except (Exception, SystemExit) as error:  # the server must outlive it
                    log.error(f"{place.name} could not be built: {error}")


class CompiledTemplates(BytecodeCache):
    """MkDocs would compile the theme again for each language, and after each edit."""

    def __init__(self) -> None:
        self._codes: dict[tuple[str, str], CodeType | None] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.code = self._codes.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._codes[bucket.key, bucket.checksum] = bucket.code
