"""Runs a block's build and draws its widget, or takes both from the last time."""

from __future__ import annotations

import hashlib
import json
import os
import traceback
from collections import OrderedDict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath
from typing import Any, Protocol, TypeVar

from splitlab.authoring.block import Block, BlockError, Built, Origin, PageOutline, TaskBlock
from splitlab.course.own.faults import in_own_code
from splitlab.course.parsing.installed import installed_file
from splitlab.course.parsing.yaml_source import Path as OptionPath
from splitlab.course.prose.links import missing_file
from splitlab.course.revisions import revision_of
from splitlab.saved_work.revisions import IN_VARIANT
from splitlab.trees.random_state import mixed
from splitlab.ui.widget import Widget, create

T = TypeVar("T")
MAX_CHECKS_KEPT = 4096


class Surroundings(Protocol):
    """What a block can see of its page."""

    folder: Path
    root: Path  # the course's folder
    draw: int | None  # in a variant, the number from which its seeds follow

    def origin(self) -> Origin: ...
    def earlier(self) -> Mapping[str, Block]: ...
    def outline(self) -> list[PageOutline]: ...


@dataclass(frozen=True)
class Problem:
    message: str
    option: OptionPath = ()
    line: int | None = None
    by_chance: bool = False
    file: str = ""  # of the course's own code, if the `line` is there


@dataclass
class Result:
    """A block's build, with all that it depended on."""

    options: str
    files: dict[Path, str] = field(default_factory=dict)
    earlier: str | None = None
    outline: list[PageOutline] | None = None
    draw: int | None = None
    origin: Origin | None = None
    in_variant: bool = False
    problems: list[Problem] = field(default_factory=list)
    notes: list[Problem] = field(default_factory=list)
    built: Built | None = None
    widget: Widget | None = None
    markup: str = ""
    revision: str = ""
    marks: float = 1

    @property
    def live(self) -> Widget | None:
        """The widget, if the page runs it."""
        return None if self.built and self.built.still else self.widget

    def holds_for(self, block: Block, page: Surroundings) -> bool:
        return (
            not self.problems
            and self.options == repr(block)
            and self.draw in (None, page.draw)
            and self.in_variant == (page.draw is not None)
            and (self.origin is None or self.origin == page.origin())
            and all(digest_of(path) == digest for path, digest in self.files.items())
            and (self.earlier is None or self.earlier == repr(page.earlier()))
            and (self.outline is None or self.outline == page.outline())
        )


class BuildCache:
    """Lives as long as the server, so that an edit builds only the blocks that it changed."""

    def __init__(self) -> None:
        self.builds = 0
        self._results: dict[object, Result] = {}
        self._checks: OrderedDict[bytes, Any] = OrderedDict()

    def build(
        self, place: object, kind: str, block: Block, page: Surroundings, variant: int = 0
    ) -> Result:
        """`place` tells this block from all others, in all languages. Its last build is kept,
        which serves every variant if the block does not vary, and so is each `variant`'s."""
        shelves = dict.fromkeys([(place, variant), (place, 0)])
        kept = filter(None, map(self._results.get, shelves))
        result = next((each for each in kept if each.holds_for(block, page)), None)
        if result is None:
            self.builds += 1
            blank = Result(repr(block), in_variant=page.draw is not None)
            result = _Job(self, page, blank).run(kind, block)
        self._results |= dict.fromkeys(shelves, result)
        return result

    def cached(self, key: object, compute: Callable[[], T]) -> T:
        digest = hashlib.sha256(repr(key).encode()).digest()
        value: T = self._checks.pop(digest) if digest in self._checks else compute()
        self._checks[digest] = value
        if len(self._checks) > MAX_CHECKS_KEPT:
            self._checks.popitem(last=False)
        return value


class _Job:
    """The `Context` of one build."""

    def __init__(self, cache: BuildCache, page: Surroundings, result: Result) -> None:
        self.cache = cache
        self.page = page
        self.result = result

    def run(self, kind: str, block: Block) -> Result:
        result = self.result
        try:
            built = result.built = block.build(self)
            if isinstance(block, TaskBlock):
                result.marks = block.marks
                if built.task is None and "marks" in block.model_fields_set:
                    self.report("Only a task has `marks`. Add a `goal`, or remove it.", "marks")
            if not result.problems:
                # The page gets the spec as JSON, so the picture is drawn from just that.
                spec = json.loads(json.dumps(built.spec | {"id": block.id}, allow_nan=False))
                result.widget = create(kind, spec)
                block.spare_work(result.widget, self)
                result.markup = built.still or result.widget.layout(result.widget.parts())
                digest = revision_of(block, built.basis, result.files, result.draw)
                choices = built.choices and f".{built.choices}"
                result.revision = digest + choices + IN_VARIANT * result.in_variant
        except BlockError as error:
            self.report(str(error), *error.option, line=error.line)
        except (Exception, SystemExit) as error:
            if found := in_own_code(error):
                result.problems.append(Problem(found.message, line=found.line, file=found.file))
            else:
                self.report(_unexpected(error))
        return result

    def report(self, message: str, *option: str | int, line: int | None = None) -> None:
        self.result.problems.append(Problem(message, option, line))

    def reject(self, message: str, *option: str | int) -> None:
        self.result.problems.append(Problem(message, option, by_chance=True))

    def seed(self, written: int, limit: int) -> int:
        draw = self.result.draw = self.page.draw
        return written if draw is None else mixed((draw, written)) % limit

    def origin(self) -> Origin:
        self.result.origin = self.page.origin()
        return self.result.origin

    def note(self, message: str, *option: str | int) -> None:
        self.result.notes.append(Problem(message, option))

    def file(self, name: str, *option: str | int) -> Path:
        name = name.replace("\\", "/")
        if "://" in name:
            raise BlockError("A build downloads nothing. Save the file beside the lesson.", *option)
        folder = self.page.folder
        place = _plain(folder / name)
        inside = any(place.is_relative_to(_plain(top)) for top in (self.page.root, folder))
        if PureWindowsPath(name).anchor or not inside:
            advice = "Keep the file in the course, and give its path from the folder of this page."
            raise BlockError(f"`{name}` would be found only on this computer. {advice}", *option)
        path = (place if place.exists() else installed_file(name) or place).resolve()
        self.result.files[path] = digest_of(path)
        if not path.is_file():
            raise BlockError(missing_file(name, folder), *option)
        return path

    def earlier(self) -> Mapping[str, Block]:
        blocks = self.page.earlier()
        self.result.earlier = repr(blocks)
        return blocks

    def outline(self) -> list[PageOutline]:
        self.result.outline = self.page.outline()
        return self.result.outline

    def cached(self, key: object, compute: Callable[[], T]) -> T:
        return self.cache.cached(key, compute)


def _plain(path: Path) -> Path:
    """Absolute and without `..`, but with its symbolic links as they are."""
    return Path(os.path.normpath(path.absolute()))


def digest_of(path: Path) -> str:
    if not path.is_file():
        return ""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _unexpected(error: BaseException) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"`{Path(error.filename).name}` cannot be read: {error.strerror}. Check the file."
    frame = traceback.extract_tb(error.__traceback__)[-1]
    cause = f"{type(error).__name__}: {error}, in {Path(frame.filename).name}:{frame.lineno}"
    return f"Splitlab failed on this block ({cause}). Please report it, with the block."
