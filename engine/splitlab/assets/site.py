"""Collects the files that a site's pages need. Each is named by its content, so none goes stale."""

from __future__ import annotations

import hashlib
import json
import re
import shutil
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Protocol

import rcssmin

from splitlab.assets import lecture
from splitlab.assets.modules import Module, Modules, PackingError, stand_ins
from splitlab.assets.packs import compact_json, pack, worker_packs
from splitlab.assets.page import RUNTIME, SCRIPTS, Needs, PageAssets
from splitlab.drawing.style import page_css

FOLDER = "assets/splitlab/"
NAMED_BY_CONTENT = re.compile(re.escape(FOLDER) + r"\w+\.[0-9a-f]{10}[./]")
SERVICE_WORKER = "splitlab-offline.js"  # at the root, as it serves only what lies below it
BROWSER_STORE = "splitlab.browser.storage"
PACKAGE = Path(__file__).parent.parent
STYLES = PACKAGE / "static" / "css"
# iOS knows the first only with its prefix, and so does an older Chrome the second.
PREFIXED = re.compile(r"(?<=[{;])((?:user-select|print-color-adjust):[\w-]+)")


class LoadsModules(Protocol):
    takes_links: bool

    def modules(self) -> list[str]: ...


class SiteAssets:
    """One for each language of a build. `stable_names` suits a config that is written once.
    `store` names the module whose `open_store()` keeps the students' work, and `own_style` is that
    of the course's own kinds of block."""

    def __init__(
        self,
        course: str,
        catalogue: Mapping[str, str] | None = None,
        stable_names: bool = False,
        store: str = BROWSER_STORE,
        own_style: str = "",
    ) -> None:
        if not (RUNTIME / "digests.json").exists():
            raise PackingError("The browser's runtimes are missing. Install Splitlab again.")
        self._course, self._store = course, store
        self._catalogue = dict(catalogue or {})
        self._modules = Modules()
        self._files: dict[str, bytes | Path] = {"licences.txt": RUNTIME / "licences.txt"}
        self._included: dict[str, bytes | Path] = {}
        self._needs: dict[tuple[frozenset[str], frozenset[str]], Needs] = {}
        loader = (RUNTIME / "loader.js").read_bytes()
        self.script = FOLDER + self._add("loader.js", loader, stable_names)
        sheet = _stylesheet(self._add_folder("font")["maths.woff2"], own_style)
        self.stylesheet = FOLDER + self._add("splitlab.css", sheet, stable_names)

    def page(self, key: str, widgets: Sequence[LoadsModules]) -> PageAssets:
        """`key` names the page in saved work, and is the same in every language. The blocks down
        to the first tree open the page, and do not wait for the code of the others."""
        first = next((at for at, widget in enumerate(widgets) if widget.takes_links), len(widgets))
        opening, names = _names(widgets[: first + 1]), _names(widgets)
        if names and (opening, names) not in self._needs:
            self._needs[opening, names] = self._gather(opening, names)
        return PageAssets(self._course, key, FOLDER, self._needs.get((opening, names)))

    def present_button(self) -> str:
        """For a lesson, in the language being spoken. A package for an LMS is no lecture."""
        return lecture.present_button(self._lecture) if self._store == BROWSER_STORE else ""

    def files(self) -> dict[str, bytes | Path]:
        """What the pages so far need, by its path in the site."""
        files = self._included | {FOLDER + name: content for name, content in self._files.items()}
        if any("splitlab.browser.bridges.offline" in names for _, names in self._needs):
            files[SERVICE_WORKER] = RUNTIME / "service-worker.js"
        return files

    def include(self, files: Mapping[str, bytes | Path]) -> None:
        """The `files()` of pages that another process has made."""
        self._included |= files

    def has_worker(self) -> bool:
        """Whether a page so far may start Pyodide."""
        return "_worker_files" in vars(self)

    def write(self, site: Path | str) -> None:
        for name, content in self.files().items():
            target = Path(site, name)
            if NAMED_BY_CONTENT.match(name) and target.exists():
                continue
            target.parent.mkdir(parents=True, exist_ok=True)
            if isinstance(content, Path):
                shutil.copyfile(content, target)
            else:
                target.write_bytes(content)

    def _gather(self, opening: frozenset[str], names: frozenset[str]) -> Needs:
        first = [m for m in self._modules.closure(opening) if m not in self._core_modules]
        held = {module.name for module in self._core_modules + first}
        rest = [module for module in self._modules.closure(names) if module.name not in held]
        scripts = {name: self._add_script(name) for user, name in SCRIPTS.items() if user in names}
        code = tuple(map(self._add_code, [first, rest] if rest else [first]))
        return self._needs_of(code, frozenset(held), scripts)

    @cached_property
    def _lecture(self) -> Needs:
        own = [m for m in self._modules.closure([lecture.MODULE]) if m not in self._core_modules]
        files = {"lecture.json": lecture.styles() | {"qr": self._add_script("qr")}}
        code = self._add("lecture.bin", pack(own, self._catalogue, files))
        return self._needs_of((code,), frozenset(), {})

    def _needs_of(
        self, code: tuple[str, ...], opening: frozenset[str], scripts: dict[str, str]
    ) -> Needs:
        return Needs(
            pyscript=self._add_folder("pyscript"),
            micropython=self._add_script("micropython"),
            wasm=self._add_packs("page")["micropython"],
            core=self._core,
            code=code,
            opening=opening,
            scripts=scripts,
        )

    def _add_code(self, modules: list[Module]) -> str:
        starts_worker = any(module.name == "splitlab.browser.worker" for module in modules)
        extra = {"files.json": self._worker_files} if starts_worker else {}
        return self._add("page.bin", pack(modules, self._catalogue, extra))

    @cached_property
    def _core_modules(self) -> list[Module]:
        return self._modules.closure(["splitlab.browser.main", self._store]) + stand_ins()

    @cached_property
    def _core(self) -> str:
        # With the release inside, the core's name changes whenever any code does. That is how
        # the loader knows not to give a running interpreter the pack of a republished page.
        words = digest(compact_json(self._catalogue).encode())
        facts = {"store": self._store, "release": _release(), "words": words}
        content = pack(self._core_modules, self._catalogue, {"site.json": facts})
        return self._add("core.bin", content)

    @cached_property
    def _worker_files(self) -> dict[str, tuple[str, int]]:
        """The name and size of each file that the page may fetch for the Pyodide worker."""
        names = self._add_packs("worker") | {"worker": self._add_script("worker")}
        for key, content in worker_packs(self._modules, self._catalogue).items():
            names[key] = self._add(f"{key}.bin", content)
        return {key: (name, _size(self._files[name])) for key, name in names.items()}

    def _add(self, name: str, content: bytes, stable: bool = False) -> str:
        stem, _, suffix = name.rpartition(".")
        name = name if stable else f"{stem}.{digest(content)}.{suffix}"
        self._files[name] = content
        return name

    def _add_script(self, name: str) -> str:
        return self._add(f"{name}.js", (RUNTIME / f"{name}.js").read_bytes())

    def _add_packs(self, folder: str) -> dict[str, str]:
        """The wheel's build has put a digest in each of their names."""
        paths = sorted((RUNTIME / folder).iterdir())
        self._files.update({path.name: path for path in paths})
        return {path.name.partition(".")[0]: path.name for path in paths}

    def _add_folder(self, folder: str) -> dict[str, str]:
        """These files find one another by name, so their folder carries the digest."""
        mark = json.loads((RUNTIME / "digests.json").read_bytes())[folder]
        names = {}
        for path in sorted((RUNTIME / folder).iterdir()):
            names[path.name] = f"{folder}.{mark}/{path.name}"
            self._files[names[path.name]] = path
        return names


def _names(widgets: Sequence[LoadsModules]) -> frozenset[str]:
    return frozenset(name for widget in widgets for name in widget.modules())


def _stylesheet(maths_font: str, own_style: str) -> bytes:
    face = f'@font-face {{font-family:"Splitlab Math"; src:url({maths_font}); font-display:swap}}'
    css = "\n".join([page_css(), face, *(sheet.read_text("utf-8") for sheet in _sheets())])
    css += "\n" + own_style
    return PREFIXED.sub(r"-webkit-\1;\1", rcssmin.cssmin(css)).encode()


def _sheets() -> list[Path]:
    """The page's own come first, so that a feature or a block can refine them."""
    folders = [STYLES, PACKAGE / "features", PACKAGE / "blocks"]
    sheets = [sheet for folder in folders for sheet in sorted(folder.rglob("*.css"))]
    return [sheet for sheet in sheets if sheet.name != lecture.SLIDE_SHEET]


def _release() -> str:
    paths = [
        *PACKAGE.glob("*/**/*.py"),
        *RUNTIME.glob("*.js"),
        RUNTIME / "digests.json",
        *_sheets(),
    ]
    return digest(b"".join(path.read_bytes() for path in sorted(paths)))


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:10]


def _size(content: bytes | Path) -> int:
    return content.stat().st_size if isinstance(content, Path) else len(content)
