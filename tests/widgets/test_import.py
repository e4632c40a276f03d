"""An imported file replaces the points, and every tool's state follows them."""

import json

import pytest

from splitlab.tables import jobs
from tests.widgets.playgrounds import Student

START = {"generate": {"shape": "moons", "n": 40, "noise": 2}}
SETUPS = {
    "sets": {"test_share": 0.3, "validation_share": 0.2},
    "folds": {"folds": 5, "fold": 5},
    "noise": {"row_id": "shuffled", "noise_columns": 2, "label_noise": 0.1, "test_share": 0.3},
    "pruned": {},
    "by_hand": {"by_hand": {"root": "x <= 15"}},
    "forest": {"forest": {"trees": 3, "show": 2}, "test_share": 0.3},
}


def imported(name, size):
    student = Student(**START, **SETUPS[name], controls=["all"])
    if name == "pruned":
        student.do("prune.cut")
    rows = [f"{k * 7 % 31}.5,{k * 5 % 17}.5,{'ab'[k % 3 == 0]}\n" for k in range(size)]
    student.do("import_file.opened", "mine.csv")
    student.do("import_file.read", "deliver")
    [request] = student.asked("read_file")[-1]
    student.do("import_file.answered", jobs.read(request, ("u,v,class\n" + "".join(rows)).encode()))
    return student.widget


@pytest.mark.parametrize("size", [2, 40, 100])
@pytest.mark.parametrize("name", SETUPS)
def test_imported_work_can_be_opened_again(name, size):
    widget = imported(name, size)
    assert len(widget.points) == size
    again = Student(**START, **SETUPS[name], controls=["all"])
    again.widget.restore(json.loads(json.dumps(widget.snapshot())))
    again.frame()
    assert again.widget.state == widget.state


def test_cuts_and_pruning_by_hand_stay_behind_with_the_old_points():
    assert imported("by_hand", 40).state["cuts"] == {}
    assert imported("pruned", 40).state["pruned"] == []


def test_imported_points_are_dealt_in_the_lessons_shares():
    widget = imported("sets", 100)
    assert (widget.fact("test_points"), widget.tree.root.n) == (30, 50)
