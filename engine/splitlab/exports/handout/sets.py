"""One lesson's files in a handout's folder. Any set may have been printed, so none is lost."""

from __future__ import annotations

import json
from collections.abc import Mapping
from itertools import count
from pathlib import Path

from splitlab.publishing.output_folder import replace_files

EARLIER = "earlier"


class SetInFolder:
    def __init__(self, folder: Path, lesson: str) -> None:
        self.folder, self.lesson = folder, lesson.replace("/", "+")
        self._note = f".splitlab-handout-{self.lesson}.set"
        try:
            note = json.loads((folder / self._note).read_bytes())
            self.problems, self.code = str(note["problems"]), str(note["code"])
        except (OSError, ValueError, LookupError, TypeError):  # none, or from before sets had codes
            self.problems = self.code = ""

    def replace(self, files: Mapping[str, bytes], problems: str, code: str) -> Path | None:
        """`problems` is their digest. If it was another, returns where the old files are now."""
        note = json.dumps({"problems": problems, "code": code}).encode()
        shelf = None if problems == self.problems else self._free_shelf()
        record = f".splitlab-handout-{self.lesson}.json"
        replace_files(self.folder, {**files, self._note: note}, record, shelf)
        return shelf if shelf and shelf.exists() else None

    def _free_shelf(self) -> Path:
        name = f"{self.lesson}-{self.code if self.code.isalnum() else 'no-code'}"
        shelves = (self.folder / EARLIER / (name + f"-{n}" * (n > 1)) for n in count(1))
        return next(shelf for shelf in shelves if not shelf.exists())
