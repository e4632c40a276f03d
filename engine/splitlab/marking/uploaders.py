"""Who uploaded a file, by the name that a learning management system gives it in a download.

Moodle   Ada Lovelace_1234_assignsubmission_file/FILE, or …_assignsubmission_file_FILE
Canvas   lovelaceada_1234_56789_FILE, or lovelaceada_LATE_1234_56789_FILE
"""

from __future__ import annotations

import re
from typing import NamedTuple

MOODLE, CANVAS = "Moodle", "Canvas"
PATTERNS = {
    MOODLE: re.compile(r"([^_]+)_(\d+)_assignsubmission_.*"),
    CANVAS: re.compile(r"([^_\s]*)_(?:LATE_|late_)?(\d+)_\d+_.+\.\w+"),
}


class Uploader(NamedTuple):
    system: str
    name: str
    id: str  # in Moodle, the participant's in this assignment; in Canvas, the user's


def uploader_of(path: str) -> Uploader | None:
    """The outermost name counts, as students choose the inner ones."""
    for part in re.split(r"[/\\]", path):
        for system, pattern in PATTERNS.items():
            if found := pattern.fullmatch(part):
                return Uploader(system, found[1], found[2])
    return None
