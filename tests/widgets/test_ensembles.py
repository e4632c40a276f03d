"""Regression, forests and boosting in the playground."""

import json
import re
from pathlib import Path

import pytest

from splitlab.ui.features import Panel
from splitlab.ui.widget import create
from tests.course.support import mistakes_in, render_lesson
from tests.support.runtimes import run_everywhere
from tests.widgets.monkey import Monkey
from tests.widgets.playgrounds import Student, controls_for, source_of, spec_of
from tests.widgets.test_textbook import explorer

STEP = [[3, 4], [6, 8], [9, 6], [21, 20], [24, 24], [27, 22]]
REGRESSION = {"criterion": "squared_error", "points": STEP, "max_depth": 1}
WAVE = {"generate": {"shape": "wave", "n": 14, "noise": 3}, "max_depth": 3}
MOONS = {"generate": {"shape": "moons", "n": 16, "noise": 3, "classes": ["no", '花<&">']}}
MODELS = {
    "regression": WAVE | {"criterion": "squared_error"},
    "forest": MOONS | {"forest": {"trees": 4}},
    "held-out forest": MOONS | {"forest": {"trees": 3, "columns": "all"}, "test_share": 0.3},
    "regression forest": WAVE | {"criterion": "squared_error", "forest": {"trees": 3}},
    "noisy forest": MOONS | {"forest": {"trees": 3}, "noise_columns": 1, "engineered": "distance"},
    "boosted classes": MOONS | {"boosting": {"method": "log_loss", "rounds": 2}, "max_depth": 2},
    "two features": {"criterion": "squared_error", "points": [[*p, p[0] * p[1]] for p in STEP]},
    "boosting": WAVE | {"boosting": {"rounds": 2, "most_rounds": 6}, "validation_share": 0.3},
}
every_model = pytest.mark.parametrize("model", MODELS)


def with_controls(model):
    return MODELS[model] | {"controls": controls_for(**MODELS[model])}


def picture(widget):
    """The model: its plot, its tree on show and its predictions."""
    widget.finish_urgent()
    spots = [(x, y) for x in range(1, 30, 4) for y in (5, 15, 25)]
    return widget.detail()["tree"], [
        widget.experiment.predict([x, y][: widget.plot.plotted]) for x, y in spots
    ]


def test_a_regression_draws_a_staircase_and_a_residual_for_each_point():
    student = Student(**REGRESSION)
    assert 'd="M0 288.0H180.0V96.0H360"' in student.sees("ground")
    assert "M36.0 312.0V288M72.0 264.0V288M108.0 288.0V288M252.0 120.0V96" in student.sees("ground")
    assert student.widget.detail()["tree"]["left"] == {
        "n": 3,
        "impurity": pytest.approx(8 / 3),
        "prediction": 6,
    }
    student.do("residuals.toggle")
    assert "V288" not in student.sees("ground")
    student.do("undo")
    assert "V288" in student.sees("ground")


def test_the_staircase_and_the_residual_follow_a_drag():
    student = Student(**REGRESSION)
    student.press(3, 4)
    student.move(4, 10)
    assert "M48.0 240.0V264" in student.sees("ground")
    facts = [student.widget.fact(name) for name in ("far_left", "far_right", "steps")]
    assert facts == [8, 22, 2]


def test_the_tools_of_one_tree_work_on_a_regression():
    student = Student(**REGRESSION, controls=["all"])
    assert "gain 64" in student.sees("notes")
    student.do("tab", "why")
    student.do("trial.toggle")
    student.click(7, 15)
    assert "x ≤ 7 gains 32. The best gains 64." in student.sees("panel")
    student.do("tab", "rules")
    student.do("probe.toggle")
    student.click(29, 1)
    assert "So the tree predicts 22." in student.sees("panel")
    assert "If x ≤ 15, then 6 (the mean of 3 values)." in student.sees("panel")
    student.do("replay.step", "-1")
    assert 'd="M0 192.0H360"' in student.sees("ground")
    student.do("tab", "hand")
    student.do("hand.begin")
    student.click(22.5, 1)
    student.do("hand.cut")
    assert student.widget.fact("far_right") == 23


@pytest.mark.parametrize("model", [{}, {"boosting": {"rounds": 1, "learning_rate": 1}}])
def test_targets_of_a_billion_are_drawn_and_told_apart(model):
    points = [[x, 1e9 + (y - 14) / 8] for x, y in STEP]
    student = Student(**REGRESSION | model | {"points": points}, axes={"y": [1e9 - 2, 1e9 + 2]})
    assert 'd="M0 270.0H180.0V90.0H360"' in student.sees("ground")
    assert "mean squared error 0.04167" in student.sees("status")
    assert student.widget.experiment.predict([1]) == 1e9 - 1


def test_stepping_through_a_forest_shows_each_tree_with_its_sample():
    student = Student(**MODELS["forest"])
    members = student.widget.experiment.model.voters
    assert student.sees("ground").count("fill-opacity") == 4
    for number, member in enumerate(members, 1):
        student.do("forest.step", "1")
        assert student.widget.tree.root is member.tree.root
        assert f"Tree {number} of 4." in student.sees("caption")
        assert f"missed {member.sample.draws.count(0)} of" in student.sees("caption")
        counts = [int(count) for count in re.findall(r"×(\d+)", student.sees("notes"))]
        assert sorted(counts) == sorted(count for count in member.sample.draws if count > 1)
    student.do("forest.step", "1")
    assert student.widget.state["tree"] == 4
    student.do("trees.set", "2")
    assert "Tree 2 of 2." in student.sees("caption")


def test_a_selected_point_tells_its_votes():
    student = Student(forest={"trees": 9, "seed": 1})
    student.click(11, 26)
    votes = [tree.predict([11, 26]) for tree in student.widget.experiment.model.members]
    assert f"On this point: {votes.count('red')} red" in student.sees("caption")


def test_the_slider_of_trees_keeps_those_that_it_has_grown():
    student = Student(**MODELS["forest"])
    members = student.widget.experiment.model.members
    student.do("trees.set", "1")
    student.do("trees.set", "6")
    assert student.widget.experiment.model.members[:4] == members


def test_a_slow_panel_says_so_and_then_fills_in():
    shape = {"shape": "stripes", "n": 400}
    student = Student(generate=shape, forest={"trees": 8}, controls=["permutation", "reseed"])
    student.do("reseed.next")
    student.widget.act("tab", "permutation")
    assert "Working it out" in student.widget.parts()["panel"]
    student.frame()
    assert re.findall('scope="row">(.)<', student.sees("panel")) == ["y", "x"]
    assert student.widget.fact("most_lost") == pytest.approx(0.5, abs=0.05)


def test_boosting_steps_from_the_mean_and_shows_the_rounds_own_tree():
    student = Student(points=STEP, max_depth=1, boosting={"rounds": 0, "learning_rate": 0.5})
    assert "predicts the mean: 14." in student.sees("caption")
    student.do("boosting.step", "1")
    assert "from 66.67 (dashed line) to 18.67" in student.sees("caption")
    student.do("boosting.step", "1")
    assert [leaf.prediction for leaf in student.widget.tree.leaves] == [-4, 4]
    assert student.widget.actors["residuals"]._staircase() == ([15], [8, 20])
    student.do("undo")
    assert student.widget.actors["residuals"]._staircase() == ([15], [10, 18])


def test_a_sealed_test_set_stays_out_of_the_chart_of_rounds():
    student = Student(**WAVE, boosting=True, test_share=0.3, sealed_test=True, open="round_errors")
    assert "training</span>" in student.sees("panel")
    assert "test</span>" not in student.sees("panel")


@every_model
@pytest.mark.parametrize("seed", range(2))
@pytest.mark.slow
def test_after_random_actions_the_model_equals_one_made_afresh(model, seed):
    widget = create("playground", spec_of(**with_controls(model)))
    start, monkey = picture(widget), Monkey(widget, seed)
    for step in range(200):
        monkey.step()
        if step % 10 == 0:
            fresh = create("playground", widget.spec)
            fresh.restore(json.loads(json.dumps({"state": widget.state})))
            assert picture(widget) == picture(fresh)
    widget.cancel()
    widget.act("settle")
    while widget.history.undos:
        widget.act("undo")
    assert picture(widget) == start


@every_model
def test_lesson_source_gives_the_same_model(model, tmp_path):
    student = Student(**with_controls(model))
    student.click(14, 3)
    for action in (
        "reseed.next",
        "forest.step",
        "halves.deal",
        "boosting.step",
        "residuals.toggle",
    ):
        if action.split(".")[0] in student.widget.actors:
            student.do(action, "1")
    source = source_of(student.widget)
    copy = create(
        "playground", render_lesson(tmp_path, source).blocks["test"].built.spec | {"id": "test"}
    )
    assert picture(copy) == picture(student.widget)
    assert source_of(copy) == source


@every_model
def test_no_points_and_one_point_work_in_every_panel(model):
    student = Student(**with_controls(model))
    student.do("clear.all")
    for count in range(3):
        for tab in {panel.tab for panel in student.widget.cast(Panel)}:
            student.do("tab", tab)
            assert student.sees("panel")
        student.click(5 + 9 * count, 9)
    assert "3 points" in student.sees("status")


@pytest.mark.parametrize(
    ("model", "damage"),
    [("forest", {key: bad}) for key in ("trees", "tree", "deal") for bad in (-1, 2**40, "3", None)]
    + [("forest", {"split_columns": []}), ("forest", {"forest_seed": 0.5})]
    + [("boosting", {key: bad}) for key in ("rounds", "learning_rate") for bad in (-1, 999, "1")]
    + [("regression", {"residuals": 7})],
)
def test_a_damaged_link_is_refused_and_changes_nothing(model, damage):
    widget = Student(**with_controls(model)).widget
    with pytest.raises(ValueError, match=r"\w"):
        widget.restore({"state": widget.state | damage})
    assert widget.snapshot() is None


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("forest: true\nboosting: true", "3: `forest` and `boosting` are two models"),
        ("boosting: true\ncriterion: gini", "3: Boosting uses `squared_error`"),
        ("forest: {trees: 3, show: 4}", "2: The forest has no such tree"),
        ("forest: true\nby_hand: true", "3: `by_hand` does not work in this block: it shapes"),
        ("residuals: false", "2: `residuals` does not work in this block: only a regression"),
        ("forest: true\ncontrols: [rounds]", "3: `rounds` does not work in this block"),
        ("deal: 2", "2: `deal` does not work in this block: it needs a `forest`"),
        ("forest: true\ngenerate: {shape: moons, n: 5000}", "2: 25 trees on 5,000 rows"),
        ("boosting: true\ngenerate: {shape: moons}", "3: "),
        (
            "boosting: true\nlabel_noise: 0.2",
            "3: `label_noise` does not work in this block: it needs",
        ),
    ],
)
def test_an_authors_mistake_is_named_at_its_line(tmp_path, options, message):
    (mistake,) = mistakes_in(tmp_path, f"```playground\n{options}\n```\n")
    assert mistake.startswith(f"lessons/lesson.md:{message}")


def test_a_residuals_dot_has_the_colour_of_its_class():
    points = {"red": [[5, 5], [9, 9], [20, 9]], "blue": [[25, 5]]}
    student = Student(points=points, boosting={"method": "log_loss"}, open="round_residuals")
    drawn = "".join(map(student.sees, student.parts))
    dots = re.findall(r'sl-pen sl-k(\d)" style="stroke-width:5"[^>]* d="(.*?)"', drawn)
    style = student.widget.legend.style
    assert {int(k): path.count("M") for k, path in dots} == {style("red"): 3, style("blue"): 1}


def test_only_a_block_that_uses_them_loads_them():
    plain = create("playground", spec_of()).modules()
    assert not [name for name in plain if re.search("forest|boosting|stairs|halves|cells", name)]


@pytest.mark.parametrize("model", ["forest", "regression forest", "boosting"])
@pytest.mark.slow
def test_all_three_runtimes_draw_the_same(model):
    spec = spec_of(**with_controls(model))
    setup = Path(__file__).with_name("monkey.py").read_text("utf-8") + (
        "\nimport json\nfrom splitlab.ui.widget import create\n"
        f"monkey = Monkey(create('playground', json.loads({json.dumps(spec)!r})), 1)"
    )
    steps = """
        for _ in range(15):
            monkey.step()
            print(monkey.page["ground"])
            print(monkey.page["caption"], monkey.page["tree"])
    """
    portable = [name for name in create("playground", spec).modules() if ".browser." not in name]
    printed = run_everywhere([setup] + [steps] * 5, modules=portable)
    assert len(set(printed["cpython"].splitlines())) > 20
    for runtime in ("micropython", "pyodide"):
        assert printed[runtime].splitlines() == printed["cpython"].splitlines()


@pytest.mark.parametrize("method", ["log_loss", "adaboost"])
def test_round_0_calls_neither_of_two_equal_classes_the_most_common(method):
    boosting = {"method": method, "rounds": 0}
    assert "the classes tie" in Student(boosting=boosting).sees("caption")
    uneven = {"red": [[5, 22], [8, 12]], "blue": [[19, 8]]}
    assert "most common class: red" in Student(points=uneven, boosting=boosting).sees("caption")


@pytest.mark.parametrize(("criterion", "heading"), [("gini", "Vote"), ("squared_error", "Mean")])
def test_a_table_says_how_a_forests_trees_combine(criterion, heading):
    rows = [[at, at // 3] for at in range(6)]
    widget = explorer(rows, ["x", "y"], criterion=criterion, forest={"trees": 3})
    assert f">{heading}</th>" in "".join(map("".join, widget.at_rest().values()))
