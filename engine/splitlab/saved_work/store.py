"""One course's records in a key-value storage: a key for each block, so tabs rarely meet."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING

from splitlab.saved_work.codec import record_as_json, record_from_json
from splitlab.saved_work.json_text import as_text
from splitlab.saved_work.records import Record, Work

if TYPE_CHECKING:
    from typing import Protocol

    from splitlab.saved_work.records import Spot

    class Storage(Protocol):
        """Reading blocked storage finds nothing; writing to it raises StorageError."""

        def names(self) -> list[str]: ...
        def read(self, name: str) -> str | None: ...
        def write(self, name: str, text: str | None) -> None: ...


PIECE = 50_000  # characters: one long text would be slow to save, and refused in a file


class StorageError(Exception):
    """Its one argument is "full" or "blocked"."""


class Store:
    """`course` is the path of the site's root, which tells two courses on one host apart."""

    knows_student = False  # if it does, two students at one computer never meet each other's work
    lasting = True  # if not, its work is not worth protecting
    glimpses: Store | None = None  # the answers that a lecture has shown, kept apart from any work

    def __init__(self, storage: Storage, course: str) -> None:
        self.storage = storage
        self.prefix = "splitlab:%s#" % course

    def key(self, page: str, block: str) -> str:
        return "%s%s#%s" % (self.prefix, page, block)

    def text(self, page: str, block: str) -> str | None:
        return self.storage.read(self.key(page, block))

    def get(self, page: str, block: str) -> Record:
        return parse(self.text(page, block))

    def put(self, page: str, block: str, record: Record) -> str | None:
        """Returns the text now stored. Raises StorageError."""
        text = None if record.is_empty() else as_text(record_as_json(record))
        self.storage.write(self.key(page, block), text)
        return text

    def put_all(self, records: dict[Spot, Record]) -> None:
        """All of them, or none if StorageError comes."""
        before = {spot: self.text(*spot) for spot in records}
        try:
            for spot in sorted(records, key=lambda spot: not records[spot].is_empty()):
                self.put(spot[0], spot[1], records[spot])  # removals first, to make room
        except StorageError:
            changed = [spot for spot in before if self.text(*spot) != before[spot]]
            for spot in changed:
                self.storage.write(self.key(*spot), None)
            for spot in changed:
                self.storage.write(self.key(*spot), before[spot])
            raise

    def places(self) -> list[Spot]:
        """The (page, block) of every record, in order."""
        ours = [name for name in self.storage.names() if name.startswith(self.prefix)]
        parts = [name[len(self.prefix) :].rpartition("#") for name in ours]
        return sorted((page, block) for page, _, block in parts)

    def remark(self, spot: Spot, record: Record) -> str:
        """What the student should know of a block that its work does not show."""
        return ""


def parse(text: str | None) -> Record:
    """Text that cannot be read is set aside whole, so that the next save does not destroy it."""
    try:
        return Record() if text is None else record_from_json(json.loads(text))
    except ValueError:
        record = Record()
        whole = text or ""
        pieces = [whole[at : at + PIECE] for at in range(0, len(whole), PIECE)]
        record.aside.append(Work("", 0, False, {"unreadable": pieces if pieces[1:] else whole}))
        return record
