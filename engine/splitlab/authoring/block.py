"""What a kind of block offers to the build, and what the build offers to it.

The block `quiz` is the class `QuizBlock` in `splitlab.blocks.quiz.options`. Its fields are the
options that an author writes, and the docstring under each is its line in the manual.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Protocol, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidatorFunctionWrapHandler, field_validator
from pydantic_core import PydanticKnownError

from splitlab.authoring.fields import Filled, Identifier, Label, Labels, Markdown, Text, Writer
from splitlab.authoring.mistakes import did_you_mean
from splitlab.authoring.ties import TieBreak
from splitlab.saved_work.progress import MAX_MARKS
from splitlab.ui.widget import Widget

__all__ = [
    "Block",
    "BlockError",
    "Built",
    "Context",
    "Filled",
    "Label",
    "Markdown",
    "Options",
    "PageOutline",
    "Task",
    "TaskBlock",
    "Text",
    "did_you_mean",
]

T = TypeVar("T")


class Options(BaseModel):
    """A group of options. A validator's `ValueError` is reported at the option's line."""

    model_config = ConfigDict(
        extra="forbid", use_attribute_docstrings=True, allow_inf_nan=False, defer_build=True
    )

    @field_validator("*", mode="wrap")
    @classmethod
    def _no_truth_as_number(cls, value: Any, check: ValidatorFunctionWrapHandler) -> Any:
        """pydantic would read `max_depth: false` as a depth of 0."""
        result = check(value)
        if isinstance(value, bool) and type(result) in (int, float):
            raise PydanticKnownError("int_type" if type(result) is int else "float_type")
        return result


class Block(Options):
    id: Identifier = ""  # the build numbers a block that has none
    """The block's name in the prose, in links and in saved work."""
    formerly: Labels = []
    """The block's earlier names, as `PAGE#ID`, whose saved work and links now belong to it."""
    slide: bool = Field(default=True, exclude=True)  # and so no part of its revision
    """With `false`, presenting leaves the block out."""

    @classmethod
    def where_it_belongs(cls, word: str) -> str | None:
        """The remedy for a word that the block knows, but not as an option."""
        return None

    def build(self, context: Context) -> Built:
        """Check the options against the data, and say what the widget is made from."""
        raise NotImplementedError

    def spare_work(self, widget: Widget, context: Context) -> None:
        """Hand the widget that is about to be drawn what `build` has already worked out."""

    def borrows(self) -> list[str]:
        """The blocks of other lessons, as `LESSON#ID`, that `Context.earlier` must hold."""
        return []

    def answer_in(self, written: Mapping[str, Any], writer: Writer) -> object:
        """What is right, if `{{ }}` can decide that, from the options as they are written."""
        return None

    @property
    def minds_ties(self) -> bool:
        """Whether a variant is drawn again if that answer hangs on a tie."""
        return False


class TaskBlock(Block):
    """A block that can set a task."""

    marks: float = Field(default=1, ge=0, le=MAX_MARKS)
    """The task's weight, on the progress page, in `grades` and in exports."""


class Drawn(Protocol):
    """The data of a block, which a variant may have drawn."""

    @property
    def digest(self) -> str:
        """Equal for equal data, however it is shown."""

    def facts(self, tie_break: TieBreak) -> object:
        """As `Built.facts`, if ties were settled in this way."""


@dataclass(frozen=True)
class Origin:
    """Where a block's options come from. It is the same in every language."""

    written: Mapping[str, Any]
    """The original's options, with their `{{ }}` not filled in."""
    draw: int | None = None
    """In a variant, a number of its own."""
    data: str = ""
    """A digest of the drawn data that the block's answer reads, if it reads any."""
    anew: bool = False
    """Whether release 0.3, whose saved answers name no data, dealt the variant other data."""


@dataclass(frozen=True)
class Built:
    spec: dict[str, Any]
    """JSON for `widgets.base.create`. The build adds the `id`."""
    facts: object = field(default_factory=dict)
    """What `{{ id.… }}` reads: a mapping, or an object with attributes and methods."""
    task: str | None = None
    """For a block that can be passed, its title on the progress page ("" if it has none)."""
    basis: object = None
    """JSON on which saved work depends, in no language; students are told when it changes.
    By default, the data files and the options that set the problem: see `course.revisions`."""
    still: str | None = None
    """Markup that the page shows in place of the widget. The spec then stays out of the page."""
    drawn: Drawn | None = None
    choices: str = ""
    """For a quiz, the part of its revision that names its choices: see `saved_work.revisions`."""
    counted: bool = True
    """False for a task that the page cannot judge, which counts toward no progress."""
    trimmed: bool = False
    """Whether a listed mistake is left out of this variant."""
    secret: dict[str, Any] = field(default_factory=dict)
    """What `splitlab mark` adds to the spec. It is never published."""


class BlockError(Exception):
    """A mistake that stops a block's build. Takes the arguments of `Context.report`."""

    def __init__(self, message: str, *option: str | int, line: int | None = None) -> None:
        super().__init__(message)
        self.option = option
        self.line = line


@dataclass(frozen=True)
class Task:
    id: str
    kind: str
    title: str
    revision: str
    formerly: tuple[tuple[str, str], ...] = ()  # the page and id of each earlier name
    marks: float = 1
    variants: tuple[str, ...] = ()  # its revision in each variant of its page
    released: tuple[str, ...] = ()  # the same, as release 0.3 dealt the variants


@dataclass(frozen=True)
class PageOutline:
    key: str  # its name in saved work, the same in every language: "lessons/01-first-cut"
    title: str
    url: str  # relative to the page that asks
    tasks: tuple[Task, ...]
    formerly: tuple[str, ...] = ()
    is_lesson: bool = True
    description: str = ""
    part: str = ""  # the title of its folder in lessons/
    number: int | None = None  # in a course that is `numbered`

    def as_json(self) -> dict[str, Any]:
        tasks = [{k: v for k, v in asdict(task).items() if k != "released"} for task in self.tasks]
        return asdict(self) | {"tasks": tasks}


class Context(Protocol):
    """A block is built again only when its options change, or something that it got from here."""

    def report(self, message: str, *option: str | int, line: int | None = None) -> None:
        """Note what is wrong and what to do, and carry on.

        `option` is a path such as `"expect", "leaves"` or `"mistakes", 0, "code"`, and `line`
        counts from 1 inside that option's text.
        """

    def reject(self, message: str, *option: str | int) -> None:
        """Report a mistake that other data might not have. A variant is then drawn again."""

    def seed(self, written: int, limit: int) -> int:
        """The author's seed; in a variant, another below `limit`. Equal seeds stay equal."""

    def origin(self) -> Origin: ...

    def note(self, message: str, *option: str | int) -> None:
        """Tell the author something that is no mistake."""

    def file(self, name: str, *option: str | int) -> Path:
        """The file that `option` names, relative to the lesson. Raises BlockError if missing."""

    def earlier(self) -> Mapping[str, Block]:
        """The options of the blocks above this one, by id and in order; first, what they or this
        one borrow."""

    def outline(self) -> list[PageOutline]:
        """Every lesson, and every other page that has tasks, in order."""

    def cached(self, key: object, compute: Callable[[], T]) -> T:
        """The result of a costly check, shared by all pages and languages while the build runs
        or serves. The `repr` of `key` must hold everything that the result depends on."""
