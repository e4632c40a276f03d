"""The course that comes with Splitlab, whose pages and files other courses adopt by name."""

from __future__ import annotations

import posixpath
import re
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from splitlab.authoring.mistakes import closest
from splitlab.course.parsing.front_matter import listed, peek, spelt
from splitlab.course.translation import catalogues

PREFIX = "splitlab/"
BUILDS_ON = "builds_on"
PACKAGE = Path(__file__).parents[2]
# A wheel carries the course inside the package; a checkout has it at its top.
ROOT = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parents[1]
TITLE = re.compile(r"^# +(.*?) *(?:\{.*\})?$", re.MULTILINE)


@dataclass(frozen=True, eq=False)
class InstalledPage:
    path: Path
    is_lesson: bool
    translations: dict[str, Path]

    @property
    def name(self) -> str:
        return bare_name(self.path.name)

    @cached_property
    def meta(self) -> dict[str, Any]:
        return peek(self.text()).values

    @property
    def former_names(self) -> list[str]:
        return bare_names(self.meta.get("formerly"))

    @property
    def builds_on(self) -> list[str]:
        return bare_names(self.meta.get(BUILDS_ON))

    def text(self, language: str = "") -> str:
        """The original's, if there is none in that language."""
        return self.translations.get(language, self.path).read_text("utf-8")

    def title(self, language: str = "") -> str:
        heading = TITLE.search(self.text(language))
        return heading[1] if heading else self.name


class InstalledCourse:
    def __init__(self, root: Path) -> None:
        self.pages: dict[str, InstalledPage] = {}
        """The lessons in their order, and then the pages directly in docs/."""
        self.files: dict[str, Path] = {}
        """Data and images, by such a name as `splitlab/data/iris.csv`."""
        codes = catalogues.languages()
        for folder, is_lesson in ((root / "lessons", True), (root / "docs", False)):
            languages = [code for code in codes if (folder / code).is_dir()]
            for path in sorted(folder.rglob("*.*")):
                name = path.relative_to(folder)
                if path.suffix != ".md":
                    self.files.setdefault(PREFIX + name.as_posix(), path)
                elif name.parts[0] not in languages and (is_lesson or len(name.parts) == 1):
                    places = {code: folder / code / name for code in languages}
                    found = {code: place for code, place in places.items() if place.is_file()}
                    self.pages[bare_name(path.name)] = InstalledPage(path, is_lesson, found)

    def page(self, name: str) -> InstalledPage | None:
        """By its name or a former one. Of a lesson that was split, the first half has that."""
        name = bare_name(name)
        renamed = (page for page in self.pages.values() if name in page.former_names)
        return self.pages.get(name) or next(renamed, None)

    def no_such_page(self, name: str, prefix: str = "") -> str:
        meant = closest(bare_name(name), self.pages)
        advice = f"Did you mean `{prefix}{meant}`?" if meant else "`splitlab lessons` lists them."
        return f"Splitlab has no lesson `{name}`. {advice}"


_read = cache(InstalledCourse)


def installed_course() -> InstalledCourse:
    return _read(ROOT)


def installed_file(name: str) -> Path | None:
    return installed_course().files.get(name) if name.startswith(PREFIX) else None


def bare_names(given: object) -> list[str]:
    return [bare_name(spelt(name)) for name in listed(given)]


def bare_name(path: str) -> str:
    """A file's stem without its number: `mushrooms`, of `2-growing/06-mushrooms.md`."""
    return re.sub(r"^\d+[-_ ]+|\.md$", "", posixpath.basename(path.rstrip("/")))
