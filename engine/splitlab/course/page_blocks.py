"""The blocks of one page in one language. Each is built when it is first needed."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from copy import copy
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Protocol

from pydantic import ValidationError

from splitlab.authoring.block import Block, Drawn, Origin, PageOutline
from splitlab.authoring.mistakes import AlreadyReportedError, CourseError, Mistake
from splitlab.course.answers import Answer, data_key
from splitlab.course.building import Problem, Result, Surroundings
from splitlab.course.draw import Draw
from splitlab.course.own.faults import in_own_code
from splitlab.course.parsing import validation
from splitlab.course.parsing.script import Draft, Script
from splitlab.course.prose.site_names import SiteNames
from splitlab.course.prose.writer import TextWriter
from splitlab.course.translation.overlay import Overlay

HANGS_ON_A_TIE = (
    "The answer hangs on a tie. If the question says how ties are settled, add `tie_rule: true`."
)


class Host(Protocol):
    """The page around the blocks."""

    folder: Path
    root: Path
    drawn: Draw | None
    site_names: SiteNames
    as_tex: bool

    def build(self, kind: str, block: Block, surroundings: Surroundings) -> Result: ...
    def block_class(self, kind: str) -> type[Block] | None: ...
    def borrow(self, name: str) -> Block: ...
    def outline(self) -> list[PageOutline]: ...
    def final_link(self, address: str, file: str, line: int) -> str: ...


class PageBlocks:
    def __init__(self, host: Host, original: Script, translation: Script | None) -> None:
        self.host = host
        self.site_names, self.as_tex = host.site_names, host.as_tex
        self.original = original
        self.translation = translation
        self.mistakes: list[Mistake] = []
        self.notes: list[Mistake] = []
        self.results: dict[str, Result] = {}
        self.reads: dict[str, list[str]] = {}
        self.texts: dict[int, str] = {}  # by identity, the strings of options that are texts
        self._options: dict[str, Block | None] = {}
        self._answers: dict[str, Answer] = {}
        self._under_way: list[str] = []

    def known(self) -> list[str]:
        return list(self.original.drafts)

    def get(self, name: str) -> object:
        """The facts of a block."""
        if name in self._under_way:
            loop = " needs ".join(f"`{each}`" for each in (*self._under_way, name))
            raise ValueError(f"a block's options cannot depend on its own result: {loop}.")
        if self._under_way and name not in (read := self.reads[self._under_way[-1]]):
            read.append(name)
        result = self.result(name)
        if result is None or result.built is None:
            raise AlreadyReportedError
        return result.built.facts

    def result(self, name: str) -> Result | None:
        """None if the block's options are wrong, or if it is being built."""
        block = None if name in self.results or name in self._under_way else self.options(name)
        if block is not None:
            draft = self.original.drafts[name]
            self._under_way.append(name)
            host = self.host
            origin, above = partial(self._origin, name, block), partial(self._above, name)
            seed = host.drawn.seed if host.drawn else None
            around = _Around(host.folder, host.root, seed, origin, above, host.outline)
            result = self.results[name] = self.host.build(draft.fence.kind, block, around)
            self._under_way.pop()
            self.mistakes += [self._located(name, problem) for problem in result.problems]
            self.notes += [self._located(name, note) for note in result.notes]
        return self.results.get(name)

    def first_rejections(self) -> list[Mistake]:
        """Builds the blocks in order, until one finds fault with the draw."""
        for name in self.known():
            self.result(name)
            if found := [
                self._located(each, problem)
                for each, result in self.results.items()
                for problem in result.problems
                if problem.by_chance
            ]:
                return found
        return []

    def drawn(self, name: str) -> Drawn | None:
        result = self.results.get(name)
        return result.built.drawn if result and result.built and result.draw is not None else None

    def data(self) -> frozenset[tuple[str, str]]:
        """What the variant has drawn. Equal for two that show the same data."""
        return frozenset((name, d.digest) for name in self.results if (d := self.drawn(name)))

    def first_tie(self) -> list[Mistake]:
        """The first block whose answer would be another if a tie fell the other way."""
        for name, answer in self._answers.items():
            if answer.hangs_on_a_tie():
                return [self._located(name, Problem(HANGS_ON_A_TIE))]
        return []

    def _origin(self, name: str, block: Block) -> Origin:
        document, draw = self.original.drafts[name].options, self.host.drawn
        assert document
        if draw is None:
            return Origin(document.values)
        if name not in self._answers:
            self._answers[name] = Answer(block, document.values, self)
        data = data_key(drawn.digest for drawn in self._answers[name].reads.values())
        return Origin(document.values, draw.seed, data, draw.anew and bool(data))

    def options(self, name: str) -> Block | None:
        if name not in self._options:
            if name in self._under_way:
                return None
            self._under_way.append(name)
            self.reads[name] = []
            self._options[name] = self._validated(self.original.drafts[name])
            self._under_way.pop()
        return self._options[name]

    def link(self, address: str, file: str, line: int) -> str:
        return self.host.final_link(address, file, line)

    def _located(self, name: str, problem: Problem) -> Mistake:
        """In the translation, for a name that only the translation gives."""
        document = self.original.drafts[name].options
        assert document
        if problem.file:
            block = self.original.place(self.original.drafts[name].fence.number)
            return Mistake(
                problem.file, problem.line or 1, f"{problem.message} (For the block at {block}.)"
            )
        translated = self.translation and self.translation.drafts.get(name)
        other = translated.options if translated else None
        added = other.lines.keys() - document.lines.keys() if other else set()
        if other and problem.option in added and problem.option[0] == "names":
            document = other
        line = document.line_of(problem.option, problem.line)
        return Mistake(document.file, line, problem.message)

    def _above(self, name: str) -> Mapping[str, Block]:
        names = self.known()
        above = {each: self.options(each) for each in names[: names.index(name)]}
        blocks = {each: block for each, block in above.items() if block is not None}
        borrowers = filter(None, [*blocks.values(), self._options[name]])
        borrowed = {each: self.host.borrow(each) for one in borrowers for each in one.borrows()}
        return borrowed | blocks

    def _validated(self, draft: Draft) -> Block | None:
        try:
            model, document = self.host.block_class(draft.fence.kind), draft.options
        except CourseError as error:
            self.mistakes += error.mistakes
            return None
        if model is None or document is None:
            return None
        for path in document.blanks:
            advice = "Give it a value, indent the lines that belong to it, or remove it."
            message = f"`{path[-1]}:` has nothing after it. {advice}"
            self.mistakes.append(Mistake(document.file, document.line_of(path), message))
        if document.blanks:
            return None
        translated = self.translation and self.translation.drafts.get(draft.id)
        overlay = (
            Overlay(document, translated.options) if translated and translated.options else None
        )
        writer = TextWriter(self, document)
        block = self._checked(model, overlay.values if overlay else document.values, writer)
        if overlay:
            file = overlay.translation.file
            misfits = overlay.misfits(self.texts, self.original.place)
            self.mistakes += [Mistake(file, line, why) for line, why in misfits]
        return block and block.model_copy(update={"id": draft.id})

    def _checked(self, model: type[Block], values: Any, writer: TextWriter) -> Block | None:
        """A misspelt option is reported and then read as meant, to find the other mistakes."""
        document = writer.document
        try:
            return model.model_validate(values, context=writer)
        except AlreadyReportedError:
            return None
        except ValidationError as error:
            for path, message in validation.explain(error, model, values):
                self.mistakes.append(Mistake(document.file, document.line_of(path), message))
            meant = validation.misspellings(error, model, values)
            for path, name in meant.items():
                values = _renamed(values, path, name)
                document.rename(path, name)
            return self._checked(model, values, writer) if meant else None
        except Exception as error:  # in a validator
            if not (mistake := in_own_code(error)):
                raise
            self.mistakes.append(mistake)
            return None


@dataclass
class _Around:
    folder: Path
    root: Path
    draw: int | None
    origin: Callable[[], Origin]
    earlier: Callable[[], Mapping[str, Block]]
    outline: Callable[[], list[PageOutline]]


def _renamed(values: Any, path: tuple[str | int, ...], name: str) -> Any:
    values = copy(values)
    if len(path) > 1:
        values[path[0]] = _renamed(values[path[0]], path[1:], name)
    else:
        values.setdefault(name, values.pop(path[0]))
    return values
