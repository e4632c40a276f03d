"""What release 0.3 stored, in a real browser and an LMS, with variants and shuffled choices.

Students still hold such work, so neither these files nor their course may ever be changed.
"""

import json
from pathlib import Path

FOLDER = Path(__file__).parent / "samples/release-0.3"
COURSE = FOLDER / "course"


def _read(name):
    return json.loads((FOLDER / f"{name}.json").read_text("utf-8"))


# One student who worked on every page, whose file is progress.json and said "7 of 13 marks".
STORAGE = _read("storage")
# For each variant, a student who passed all its tasks: the `rows` that they saw, what they had
# `given`, and their `storage`.
VARIANTS = _read("variants")
# For each tree block: its share link, and the `detail` of its last `splitlab:change`.
TREES = _read("trees")
# For each student in an LMS: their `variant` of the homework, all passed, and the LMS's `cmi`.
SCORM = _read("scorm")
