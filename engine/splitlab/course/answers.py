"""Works out a block's answer alone, to learn what data it reads and whether it hangs on a tie."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, Protocol

from pydantic import ValidationError

from splitlab.authoring.block import Block, Drawn
from splitlab.authoring.ties import Tie, TieBreak
from splitlab.course.prose.filling import Names, evaluate, fill

MAX_TIES_TRIED = 7  # one at a time, from the root down. The others are tried all at once


class Blocks(Names, Protocol):
    def drawn(self, name: str) -> Drawn | None:
        """None for a block that is the same in every variant."""


class Answer:
    """It reads the options as the original has them, so it is the same in every language."""

    def __init__(self, block: Block, written: Mapping[str, Any], blocks: Blocks) -> None:
        self.block, self.written, self.blocks = block, written, blocks
        self.reads: dict[str, Drawn] = {}
        self.names: set[str] = set()  # of all the blocks that it reads
        self._given(self._noting)

    def hangs_on_a_tie(self) -> bool:
        if not (self.reads and self.block.minds_ties):
            return False
        met: set[Tie] = set()

        def usual(tie: Tie) -> int:
            met.add(tie)
            return 0

        answer = self._with(usual)
        return any(self._with(other) != answer for other in _tie_breaks(sorted(met)))

    def _noting(self, name: str) -> object:
        facts = self.blocks.get(name)
        self.names.add(name)
        if drawn := self.blocks.drawn(name):
            self.reads[name] = drawn
        return facts

    def _with(self, tie_break: TieBreak) -> object:
        facts = {name: drawn.facts(tie_break) for name, drawn in self.reads.items()}
        return self._given(lambda name: facts[name] if name in facts else self.blocks.get(name))

    def _given(self, facts: Callable[[str], object]) -> object:
        """None where it cannot be worked out, as when it names a branch that the tree lacks."""
        try:
            return self.block.answer_in(self.written, _QuietWriter(self.blocks, facts))
        except ValidationError:
            return None


def data_key(digests: Iterable[str]) -> str:
    """By which a saved answer names the data that it was given for."""
    return " ".join(sorted({digest[:8] for digest in digests}))


def _tie_breaks(ties: list[Tie]) -> Iterator[TieBreak]:
    others = [(tie, option) for tie in ties for option in range(1, tie.options)]
    if len(ties) > 1:
        yield lambda tie: tie.options - 1
    for one, option in others[:MAX_TIES_TRIED]:
        yield lambda tie, one=one, option=option: option * (tie == one)  # type: ignore[misc]


class _QuietWriter:
    """Fills in `{{ }}`, whose mistakes have been reported already."""

    def __init__(self, names: Names, facts: Callable[[str], object]) -> None:
        self.site_names, self.known, self.get = names.site_names, names.known, facts

    def value(self, source: str) -> object:
        return evaluate(source, self, lambda *_: None)

    def text(self, source: str) -> str:
        return fill(source, self, lambda *_: None)

    html = text
