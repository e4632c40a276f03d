import json
import random
import re
from xml.etree import ElementTree

import pytest

from splitlab.ui.widget import Pointer, create
from tests.support.runtimes import run_everywhere

START = {"counts": [7, 3], "yes": [5, 0], "split": True, "criterion": "entropy"}
SPEC = {
    "id": "mix",
    "classes": ["red", '<&">'],
    "names": {"red": "红"},
    "controls": ["counts", "split", "criterion"],
    "most": 20,
    "start": START,
}


def random_states(seed, count):
    rng = random.Random(seed)
    for _ in range(count):
        counts = [rng.choice([0, 1, 20, rng.randint(0, 20), rng.randint(0, 20)]) for _ in "ab"]
        yield {
            "counts": counts,
            "yes": [rng.randint(0, count) for count in counts],
            "split": rng.random() < 0.7,
            "criterion": rng.choice(["entropy", "gini", "misclassification"]),
        }


def test_the_gap_runs_from_the_curve_to_the_line_between_the_children():
    widget, checked = create("entropy", SPEC), 0
    for state in random_states(0, 400):
        widget.restore(state)
        points = widget.parts()["points"]
        ElementTree.fromstring(f"<g>{points}{widget.parts()['family']}</g>")
        if chord := re.search(r'"sl-cut" d="M(.*?)"', points):
            x1, y1, x2, y2 = map(float, chord[1].split())
            gap = re.search(r'"sl-entropy-gap" d="M(\S+) (\S+)V(\S+)m', points)
            x, top, bottom = map(float, gap.groups())
            share = sum(state["yes"]) / sum(state["counts"])
            assert x == pytest.approx(share * x1 + (1 - share) * x2, abs=0.11)
            assert bottom == pytest.approx(share * y1 + (1 - share) * y2, abs=0.11)
            assert (x, top) == widget.curves().spot(state["counts"])
            checked += 1
    assert checked > 150


def test_a_count_that_dips_within_one_drag_keeps_the_split():
    widget = create("entropy", SPEC)
    widget.act("count0", "2")
    assert widget.children() == [[2, 0], [0, 3]]
    widget.act("count0", "7")
    widget.act("settle")
    assert widget.snapshot() is None


def test_any_drag_keeps_the_nodes_size_and_leaves_work_that_restores():
    rng, widget = random.Random(1), create("entropy", SPEC)

    def anywhere():
        return Pointer("curves", rng.uniform(-0.5, 1.5), rng.random(), (30, 30), False, 0)

    for state in random_states(2, 300):
        widget.restore(state)
        assert widget.press(anywhere())
        widget.move(anywhere())
        widget.release(anywhere())
        assert sum(widget.counts) == sum(state["counts"])
        create("entropy", SPEC).restore(widget.snapshot() or START)


def test_a_hurried_drag_draws_the_same_pictures_and_the_rest_on_release():
    widget, place = create("entropy", SPEC), Pointer("curves", 0.2, 1, (300, 300), False, 0)
    assert widget.press(place)
    whole, widget.hurried = widget.parts(), True
    assert widget.parts() == {name: whole[name] for name in ("points", "family")}
    widget.release(place)
    assert widget.parts() == whole


def test_a_block_without_controls_does_not_move():
    widget = create("entropy", SPEC | {"controls": []})
    assert not widget.press(Pointer("curves", 0.5, 0.5, (10, 10), False, 0))
    assert "<input" not in widget.layout(widget.parts())


@pytest.mark.parametrize(
    "change",
    [{"counts": [21, 0]}, {"counts": "73"}, {"yes": [8, 0]}, {"yes": [0.5, 0]}, {"criterion": "x"}],
)
def test_bad_work_changes_nothing(change):
    widget = create("entropy", SPEC)
    with pytest.raises(ValueError):
        widget.restore(START | change)
    assert widget.snapshot() is None


@pytest.mark.slow
def test_every_runtime_draws_the_same():
    printed = run_everywhere(
        f"""
        import json
        from splitlab.blocks.entropy.widget import Entropy
        widget = Entropy(json.loads({json.dumps(SPEC)!r}))
        for state in json.loads({json.dumps(list(random_states(3, 60)))!r}):
            widget.restore(state)
            print(widget.layout(widget.parts()))
        """
    )
    assert printed["cpython"].count("\n") == 60
    for runtime in ("micropython", "pyodide"):
        for line, expected in zip(printed[runtime].split("><"), printed["cpython"].split("><")):
            assert line == expected
