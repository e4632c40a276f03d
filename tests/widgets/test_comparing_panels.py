"""The learning curve and the other models, under random actions and on every runtime."""

import json

import pytest

from splitlab.assets.modules import Modules
from splitlab.ui.widget import create
from tests.support.runtimes import run_everywhere
from tests.widgets.monkey import Monkey
from tests.widgets.playgrounds import spec_of

MOONS = {"generate": {"shape": "moons", "n": 24, "noise": 3, "classes": ["a", "b", "c"]}}
WAVE = {"generate": {"shape": "wave", "n": 24, "noise": 2}, "criterion": "squared_error"}
GROUPED = {"groups": "patient", "group_of": [f"p{row // 2}" for row in range(24)]}
BLOCKS = {
    "others": MOONS | GROUPED | {"open": "other_models"},
    "others, more columns": MOONS | {"open": "other_models", "noise_columns": 1},
    "curve of classes": MOONS | {"open": "learning_curve", "validation_share": 0.3},
    "curve of a wave": WAVE | GROUPED | {"open": "learning_curve", "validation_share": 0.3},
}


def spec_for(name, *more):
    return spec_of(**BLOCKS[name], controls=["default", BLOCKS[name]["open"], *more])


@pytest.mark.parametrize("name", BLOCKS)
def test_after_random_actions_the_panel_is_that_of_a_fresh_block(name):
    widget = create("playground", spec_for(name, "model", "held_out"))
    monkey, tab = Monkey(widget, 0), widget.tab
    for _ in range(5):
        for _ in range(12):
            monkey.step()
        widget.cancel()
        widget.tab = tab
        fresh = create("playground", widget.spec | {"state": widget.state, "known": {}})
        assert widget.at_rest()["panel"] == fresh.at_rest()["panel"]


@pytest.mark.slow
def test_all_three_runtimes_draw_the_same():
    specs = [spec_for(name) | {"known": {}} for name in BLOCKS]
    source = ["import json\nfrom splitlab.ui.widget import create"] + [
        f"widget = create('playground', json.loads({json.dumps(spec)!r}))\n"
        "widget.edit(max_depth=3, **({'split_seed': 7} if 'roles' in widget.state else {}))\n"
        "print(widget.at_rest()['panel'].replace('><', '>\\n<'))"
        for spec in specs
    ]
    modules = {name for spec in specs for name in create("playground", spec).modules()}
    printed = run_everywhere(source, modules=[name for name in modules if ".browser." not in name])
    assert printed["cpython"].count("sl-small-plot") == 10
    for runtime in ("micropython", "pyodide"):
        assert printed[runtime].splitlines() == printed["cpython"].splitlines()


def test_only_a_block_with_one_of_these_panels_loads_its_code():
    needed = Modules().closure(
        create("playground", spec_of(folds=2, controls=["default"])).modules()
    )
    paths = " ".join(module.path for module in needed)
    assert "cross_validation" in paths
    assert not [word for word in ("other_models", "learning_curve", "grouping") if word in paths]
