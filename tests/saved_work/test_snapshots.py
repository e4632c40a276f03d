"""Work that version 1 saved, with every control in use. The sample must never be rewritten."""

import json
import re
from pathlib import Path

import pytest

from splitlab.trees.export import as_text
from splitlab.trees.numbers import to_places
from tests.course.support import render_lesson

SAMPLES = json.loads((Path(__file__).parent / "samples/trees-v1.json").read_text("utf-8"))
LEAF = re.compile(r"(?<=: )-?\d+\.\d+(?=  \()")


@pytest.mark.parametrize("sample", SAMPLES, ids=["tree", "forest", "boosting", "explorer"])
def test_saved_work_opens_whole_and_gives_the_same_tree(tmp_path, sample):
    widget = render_lesson(tmp_path, sample["block"]).blocks["it"].widget
    widget.restore(sample["snapshot"])
    saved = sample["snapshot"]["state"]
    assert {key: widget.state[key] for key in saved} == saved
    widget.finished()
    # That release gave each leaf three digits. Today all of a tree's leaves have the same places.
    places = widget.tree.places() if widget.tree.data.regression else 0
    rounded = LEAF.sub(lambda leaf: to_places(float(leaf[0]), places), sample["tree"])
    assert as_text(widget.tree) == rounded
