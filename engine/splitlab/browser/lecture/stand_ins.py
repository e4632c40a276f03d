"""During a lecture, each block gives its place to a fresh copy whose work is kept in memory.

The reader's own blocks go on running out of sight, and come back as they were.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from _splitlab import loader

from splitlab.browser import main
from splitlab.saved_work.records import Record
from splitlab.saved_work.score import Score
from splitlab.saved_work.store import StorageError, Store

if TYPE_CHECKING:
    from typing import Any


class Memory:
    def __init__(self) -> None:
        self.texts: dict[str, str] = {}

    def names(self) -> list[str]:
        return list(self.texts)

    def read(self, name: str) -> str | None:
        return self.texts.get(name)

    def write(self, name: str, text: str | None) -> None:
        if text is None:
            self.texts.pop(name, None)
        else:
            self.texts[name] = text


class Scratch(Store):
    """It outlasts one lecture, so that a slip of Escape loses no demonstration."""

    lasting = False
    knows_student = True  # so nobody is asked whose work it is
    readers_glimpses = main.store.glimpses

    def put(self, page: str, block: str, record: Record) -> str | None:
        """A pass that the reader earns after seeing its answer here is not unaided."""
        seen = Record(record.kind)
        for revision, score in record.scores.items():
            seen.add_score(revision, Score(answer_seen=score.answer_seen))
        try:
            if seen.scores and self.readers_glimpses:
                self.readers_glimpses.put(page, block, seen)
        except StorageError:
            pass  # then no pass can be saved either
        return super().put(page, block, record)


scratch = Scratch(Memory(), "lecture")


class StandIns:
    def __init__(self, article: Any) -> None:
        """From now on the article's blocks can be moved without stopping."""
        self.blocks = list(article.querySelectorAll("splitlab-block"))
        self.copies: list[Any] = []
        self.own_store = main.store
        for block in self.blocks:
            block.parked = True

    def step_in(self) -> None:
        main.store = scratch
        for block in self.blocks:
            self.copies.append(loader.original(block).cloneNode(True))
            block.replaceWith(self.copies[-1])

    def step_out(self) -> None:
        main.store = self.own_store
        for block, copy in zip(self.blocks, self.copies):
            copy.replaceWith(block)

    def release(self) -> None:
        """Once the blocks are back in the article, which may have left the page meanwhile."""
        for block in self.blocks:
            block.parked = False
            if not block.isConnected:
                main.unmount(block)
