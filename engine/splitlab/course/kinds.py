"""The kinds of block, found by the names of their folders: Splitlab's, and a course's own."""

from __future__ import annotations

import re
from functools import cache, lru_cache
from importlib import import_module
from pathlib import Path

from splitlab.assets.course_code import CourseCode
from splitlab.authoring.block import Block
from splitlab.authoring.mistakes import CourseError, Mistake, closest
from splitlab.course.own.faults import FOLDER
from splitlab.course.own.loading import load_kind, unreadable

PACKAGE = Path(__file__).parents[1]
OWN_KIND = re.compile(r"([^/]+)/(?:widget|options)\.py")
KIND_NAME = re.compile(r"[a-z][a-z0-9_-]*")
HIDDEN = re.compile(r"(^|/)([.#~]|__pycache__/)|~$")  # as editors and Python leave behind
NEAR = 0.75


class Kinds:
    """Those that one course can use."""

    def __init__(self, code: CourseCode | None = None) -> None:
        self.code = code
        matches = map(OWN_KIND.fullmatch, code.files if code else ())
        self._folders = {found[1]: found[0] for found in matches if found}
        self.own = sorted(kind for kind in self._folders if not _bad_name(kind))
        self._loaded: dict[str, type[Block] | CourseError] = {}
        self.version = code.package if code else ""

    def block_class(self, kind: str) -> type[Block] | None:
        """Raises CourseError for one of the course's own whose code has a mistake."""
        if not (self.code and kind in self.own):
            return block_class(kind)
        if kind not in self._loaded:
            try:
                if mistakes := unreadable(self.code):
                    raise CourseError(mistakes)
                self._loaded[kind] = load_kind(self.code, kind)
            except CourseError as error:
                self._loaded[kind] = error
        if isinstance(loaded := self._loaded[kind], CourseError):
            raise CourseError(loaded.mistakes)
        return loaded

    def names(self) -> list[str]:
        return all_kinds() + self.own

    def intended(self, word: str) -> str | None:
        """As `intended_kind`."""
        if word in self.own:
            return word
        near = closest(word, self.own, NEAR)
        return intended_kind(word) or (near if near and not _is_language(word) else None)

    def mistakes(self) -> list[Mistake]:
        """Also of a kind that no page uses yet."""
        found = [
            Mistake(f"{FOLDER}/{file}", 1, problem)
            for kind, file in self._folders.items()
            if (problem := _bad_name(kind))
        ]
        for kind in self.own:
            try:
                self.block_class(kind)
            except CourseError as error:
                found += error.mistakes
        return sorted(set(found))

    def style(self) -> str:
        return "\n".join(map(self.code.style_of, self.own)) if self.code else ""


def kinds_of(course: Path) -> Kinds:
    """As the course's folder has them now."""
    folder = course / FOLDER
    # A folder that holds no kind may be anything else, and large.
    if not any(any(folder.glob(f"*/{name}.py")) for name in ("widget", "options")):
        return Kinds()
    # `rglob` alone would not follow a link to a kind that several courses share.
    paths = {*folder.glob("*"), *(path for top in folder.glob("*/") for path in top.rglob("*"))}
    shown = (path for path in paths if not HIDDEN.search(path.relative_to(folder).as_posix()))
    stats = {path: path.stat() for path in shown if path.is_file()}
    stamps = [(path, stat.st_mtime_ns, stat.st_size) for path, stat in stats.items()]
    kinds = _read(folder, tuple(sorted(stamps)))
    assert kinds.code
    kinds.code.install()
    return kinds


@lru_cache(maxsize=8)
def _read(folder: Path, stamps: tuple[tuple[Path, int, int], ...]) -> Kinds:
    return Kinds(CourseCode(folder, [path for path, _, _ in stamps]))


def _bad_name(kind: str) -> str | None:
    if kind == "example" or block_class(kind):
        return f"Splitlab has a block `{kind}` of its own. Give this folder another name."
    if not KIND_NAME.fullmatch(kind):
        advice = "Name this folder with small letters, digits, `-` and `_`, such as `k-means`."
        return f"`{kind}` cannot stand after a fence. {advice}"
    return None


@cache
def _is_language(word: str) -> bool:
    from pygments.lexers import get_all_lexers

    return any(word.lower() in aliases for _, aliases, _, _ in get_all_lexers(plugins=False))


@cache
def block_class(kind: str) -> type[Block] | None:
    """`QuizBlock` for "quiz". Only kinds in use are imported, as some need NumPy."""
    if kind not in _candidates():
        return None
    module = import_module(f"splitlab.blocks.{kind}.options")
    return getattr(module, f"{kind.capitalize()}Block", None)


def all_kinds() -> list[str]:
    return [kind for kind in _candidates() if block_class(kind)]


@cache
def intended_kind(word: str) -> str | None:
    """The kind that a fence's name is, or misspells. None for `python` and the like."""
    kind = closest(word, _candidates(), cutoff=NEAR)
    return kind if kind and block_class(kind) else None


@cache
def _candidates() -> list[str]:
    return sorted(path.parent.name for path in (PACKAGE / "blocks").glob("*/options.py"))
