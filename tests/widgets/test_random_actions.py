import json
from pathlib import Path

import pytest

from splitlab.trees.export import as_json
from splitlab.ui.widget import create
from tests.support.runtimes import run_everywhere
from tests.widgets.monkey import Monkey
from tests.widgets.playgrounds import controls_for, fresh_tree, spec_of


def everything(seed):
    shape = {"shape": "moons", "n": 14, "noise": 3, "seed": seed, "classes": ["no", '花<&">']}
    return spec_of(generate=shape, controls=controls_for(generate=shape))


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.slow
def test_random_actions_raise_no_error_and_undoing_them_all_restores_the_start(seed):
    widget = create("playground", everything(seed))
    start, monkey = widget.detail(), Monkey(widget, seed)
    for step in range(400):
        monkey.step()
        if step % 10 == 0:
            widget.finish_urgent()
            fresh = fresh_tree(widget)
            if widget.state["model"] == "tree":
                assert as_json(widget.experiment.model.grown) == as_json(fresh)
            reopened = create("playground", widget.spec)
            reopened.restore(json.loads(json.dumps(widget.snapshot() or {})))
            assert reopened.state == widget.history.settled
    widget.cancel()
    widget.act("settle")
    assert widget.history.undos
    while widget.history.undos:
        widget.act("undo")
    assert (widget.detail(), widget.snapshot()) == (start, None)


@pytest.mark.slow
def test_all_three_runtimes_draw_the_same_after_every_action():
    spec = everything(0)
    setup = Path(__file__).with_name("monkey.py").read_text("utf-8") + (
        "\nimport binascii, hashlib, json\n"
        "from splitlab.ui.widget import create\n"
        f"monkey = Monkey(create('playground', json.loads({json.dumps(spec)!r})), 1)"
    )
    steps = """
        for _ in range(25):
            monkey.step()
            for name in sorted(monkey.page):
                digest = hashlib.sha256(monkey.page[name].encode()).digest()
                print(name, binascii.hexlify(digest[:6]).decode())
    """
    modules = create("playground", spec).modules()
    portable = [name for name in modules if ".browser." not in name]
    printed = run_everywhere([setup] + [steps] * 22, modules=portable)
    assert len(set(printed["cpython"].splitlines())) > 500
    for runtime in ("micropython", "pyodide"):
        assert printed[runtime].splitlines() == printed["cpython"].splitlines()
