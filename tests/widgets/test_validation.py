"""Held-out points, folds and pruning, as a student uses them."""

import json
import random
import re

import numpy as np
import pytest
from sklearn.metrics import confusion_matrix

from splitlab.blocks.tree_block.prose_facts import fact_names
from splitlab.trees.export import as_json
from splitlab.ui.widget import create
from tests.course.support import render_lesson
from tests.widgets.monkey import Monkey
from tests.widgets.playgrounds import Student, source_of

MOONS = {"shape": "moons", "n": 60, "noise": 4, "seed": 3}
EVERYTHING = {
    "generate": MOONS,
    "test_share": 0.2,
    "validation_share": 0.2,
    "folds": 4,
    "label_noise": 0.2,
    "noise_columns": 2,
    "row_id": "shuffled",
    "engineered": "distance",
    "ccp_alpha": 0.02,
}
MODELS = {
    "tree": {"generate": MOONS},
    "forest": {"generate": MOONS, "forest": {"trees": 5}},
    "regression": {"generate": {"shape": "wave", "noise": 3}, "criterion": "squared_error"},
    "boosting": {"generate": {"shape": "wave", "noise": 3}, "boosting": True},
}


def keepings(widget):
    """Each point's role, fold, label as the tree sees it, and noise, by its place."""
    state, data = widget.state, widget.pending.data
    return {
        tuple(point[:2]): (role, fold, data.targets[row], data.row(row)[3:5])
        for row, (point, role, fold) in enumerate(
            zip(widget.plot.points, state["roles"], state["fold_of"])
        )
    }


def text(markup):
    return " ".join(re.sub("<[^>]*>", " ", markup).split())


@pytest.mark.parametrize("model", MODELS)
def test_scores_are_the_whole_models_on_each_set(model):
    student = Student(**MODELS[model], test_share=0.3, validation_share=0.2, controls="held_out")
    widget, regression = student.widget, model in ("regression", "boosting")
    student.drag(widget.plot.points[widget.state["roles"].index(".")][:2], (1, 29))
    for role, letter, size in [("training", ".", 30), ("validation", "v", 12), ("test", "t", 18)]:
        points = [p for p, own in zip(widget.plot.points, widget.state["roles"]) if own == letter]
        guesses = [widget.experiment.predict([x, y][: widget.plot.plotted]) for x, y, _ in points]
        errors = [(g - p[1]) ** 2 if regression else g != p[2] for g, p in zip(guesses, points)]
        assert (len(points), widget.fact(f"{role}_error")) == (size, pytest.approx(np.mean(errors)))
        assert role in student.sees("status")


def test_a_held_out_point_does_not_move_the_tree_until_it_joins_the_training_set():
    student = Student(roles="..t..v", controls=["held_out"], open="held_out")
    before = student.widget.detail()["tree"]
    student.drag((11, 26), (28, 28))
    assert student.widget.detail()["tree"] == before
    assert "test 0%" in student.sees("status")
    assert "red (test point)" in text(student.sees("table"))
    student.do("held_out.role", "training")
    assert (student.widget.state["roles"], student.widget.fact("n")) == (".....v", 5)


@pytest.mark.parametrize("seed", range(6))
def test_a_point_keeps_its_set_and_noise_while_others_come_go_and_move(seed):
    student, chance = Student(**EVERYTHING, controls=["brush"]), random.Random(seed)
    widget = student.widget
    for _ in range(20):
        before, spot = keepings(widget), (chance.uniform(0, 30), chance.uniform(0, 30))
        edit = chance.choice(["add", "remove", "move", "erase", "spray"])
        student.do("brush.mode", edit if edit in ("erase", "spray") else "")
        if edit == "remove":
            student.keys("n", "n", "Delete")
        elif edit == "move":
            student.drag(chance.choice(widget.plot.points)[:2], spot)
        else:
            student.click(*spot)
        after = keepings(widget)
        if len(after) < len(widget.plot.points):  # a stack has no one point at its place
            student.do("undo")
            continue
        assert all(after[place] == before[place] for place in after.keys() & before.keys())
        new = [after[place] for place in after.keys() - before.keys()]
        assert all(own in before.values() if edit == "move" else own[0] == "." for own in new)


def test_in_a_stack_of_twins_the_removed_one_takes_its_own_role_away():
    student = Student(points={"red": [[5, 5]] * 3, "blue": [[9, 9]]}, roles="t.v.")
    student.keys("n", "n", "Delete")
    assert student.widget.state["roles"] == "tv."


def test_a_recoloured_point_keeps_its_role_and_a_new_shape_is_dealt_afresh():
    student = Student(roles="t.....", test_share=0.25, controls=["shapes"])
    student.keys("n", "2")
    assert student.widget.state["roles"] == "t....."
    student.do("shapes.load", "rings")
    assert student.widget.fact("test_points") == 30


def test_the_two_shares_together_leave_points_to_learn_from():
    student = Student(generate=MOONS, validation_share=0.5, controls=["held_out"])
    student.do("held_out.test", "10")
    assert (student.widget.state["test_share"], student.widget.fact("n")) == (0.4, 6)


def test_a_sealed_test_score_shows_nowhere_until_opened():
    options = {"test_share": 0.3, "validation_share": 0.2, "sealed_test": True}
    student = Student(generate=MOONS, controls=["all"], **options)
    for tab in ("depths", "pruning"):
        student.do("tab", tab)
        assert "validation" in text(student.sees("panel"))
        assert "test" not in text(student.sees("panel") + student.sees("status"))
    student.do("tab", "scores")
    assert "test 18 sealed" in text(student.sees("panel"))
    assert 'data-value="test"' not in student.sees("panel")
    student.do("held_out.reveal")
    assert re.search(r"test \d+%", student.sees("status"))


@pytest.mark.parametrize("role", ["validation", "test"])
def test_the_depth_chart_names_no_best_depth_by_a_test_set(role):
    options = {f"{role}_share": 0.3, "controls": ["depth_chart"], "open": "depth_chart"}
    told = text(Student(generate=MOONS, **options).sees("panel"))
    assert ("The best" in told, "not by the test set" in told) == (role != "test", role == "test")


def test_the_confusion_matrix_is_scikit_learns():
    classes = ["red", "<b>", "blue"]
    options = {"generate": MOONS | {"classes": classes}, "test_share": 0.5}
    student = Student(**options, controls=["confusion"], open="confusion")
    widget = student.widget
    points = [widget.plot.points[row] for row in widget.actors["held_out"].rows("test")]
    guesses = [widget.experiment.predict([x, y][: widget.plot.plotted]) for x, y, _ in points]
    expected = confusion_matrix([point[2] for point in points], guesses, labels=classes)
    assert re.findall(r">(\d+)</td>", student.sees("panel")) == list(map(str, expected.flat))
    assert widget.fact("confusion")["red"]["blue"] == expected[0, 2]
    assert "<b>" not in student.sees("panel")


@pytest.mark.parametrize("model", ["tree", "regression"])
def test_the_depth_chart_and_the_folds_foretell_what_the_controls_then_show(model):
    controls = ["depth", "depth_chart", "cross_validation"]
    student = Student(**MODELS[model], test_share=0.2, folds=3, controls=controls)
    widget, name = student.widget, "accuracy" if model == "tree" else "error"
    curves = dict(widget.actors["depth_chart"].exact()["lines"])
    for depth in (0, 2, 7, 12):
        student.do("depth.set", str(depth))
        facts = [f"training_{name}", "fold_mean", f"test_{name}"]
        assert [curve[depth] for curve in curves.values()] == pytest.approx(
            [widget.fact(fact) for fact in facts]
        )
    folding, seen = widget.actors["cross_validation"], []
    for fold, score in enumerate(folding.exact()["scores"], 1):
        student.do("cross_validation.show", str(fold))
        assert f"fold {fold}: {folding.text(score)}" in student.sees("status")
        assert widget.fact("n") == 32
        seen += widget.pending.partition.sets["fold"]
    assert sorted(seen) == widget.actors["held_out"].rows("training")


def test_a_chart_lags_behind_a_drag_and_then_catches_up():
    options = {"generate": MOONS, "test_share": 0.3, "controls": ["depth_chart"]}
    hurried, patient = (Student(**options, open="depth_chart") for _ in range(2))
    first = hurried.sees("panel")
    for student in (hurried, patient):
        student.press(*student.widget.plot.points[student.widget.state["roles"].index(".")][:2])
    patient.move(29, 1)
    hurried.widget.move(hurried.pointer(29, 1))
    hurried.widget.finish_urgent()
    assert hurried.widget.parts()["panel"] == first != patient.sees("panel")
    hurried.frame()
    assert hurried.parts == patient.parts


@pytest.mark.parametrize("model", ["tree", "regression"])
@pytest.mark.parametrize("role", ".vt")
def test_every_frame_of_a_drag_shows_the_scores_of_a_fresh_start(model, role):
    options = {"test_share": 0.2, "validation_share": 0.2, "open": "cost_complexity"}
    student = Student(**MODELS[model], **options, controls=["cost_complexity"])
    widget = student.widget
    student.press(*widget.plot.points[widget.state["roles"].index(role)][:2])
    for step in range(1, 30, 2):
        student.move(step, 30 - step)
        fresh = create("playground", widget.spec | {"state": widget.state, "known": {}}).at_rest()
        assert [student.parts[slot] == fresh[slot] for slot in ("status", "panel")] == [True] * 2


def test_pruning_by_hand_and_by_price_regrows_nothing_and_can_be_undone():
    student = Student(generate=MOONS, controls=["prune", "cost_complexity"], open="prune")
    widget, grown = student.widget, student.widget.tree
    sizes = []
    for step in range(len(widget.actors["cost_complexity"].exact()["leaves"])):
        student.do("cost_complexity.step", str(step))
        assert f'value="{step}"' in student.sees("panel")
        sizes.append(widget.fact("leaves"))
    assert sizes == widget.actors["cost_complexity"].exact()["leaves"][::-1]
    assert (sizes[0], sizes[-1]) == (len(grown.leaves), 1)
    student.do("undo")
    student.do("prune.cut")
    assert (widget.fact("leaves"), widget.fact("pruned")) == (1, 1)
    assert f"stands in for {sizes[0]} leaves" in student.sees("panel")
    student.do("prune.undo")
    assert widget.tree.root is grown.root


def to_ten_places(data):
    """The source lists its points class by class, so weights add up in another order."""
    return json.loads(json.dumps(data), parse_float=lambda text: round(float(text), 10))


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.slow
def test_the_copied_source_gives_the_same_tree_and_scores(seed, tmp_path):
    widget = Student(**EVERYTHING, controls=["all"]).widget
    monkey = Monkey(widget, seed)
    for _ in range(40 * seed):
        monkey.step()
    widget.cancel()
    widget.finished()
    source = source_of(widget)
    copy = create(
        "playground", render_lesson(tmp_path, source).blocks["test"].built.spec | {"id": "c"}
    )
    assert to_ten_places(as_json(copy.tree)) == to_ten_places(as_json(widget.tree))
    facts = {"test_error", "validation_error", "fold_mean", "flipped", "pruned", "oob_error"}
    for fact in facts.intersection(fact_names(widget)):
        assert copy.fact(fact) == widget.fact(fact)


@pytest.mark.parametrize(
    "damage",
    [
        {"roles": "t"},
        {"roles": ["."] * 60},
        {"roles": "." * 30 + "x" + "." * 29},
        {"test_share": 0.8},
        {"test_share": "half"},
        {"split_seed": 1.5},
        {"folds": 11},
        {"fold": 5},
        {"fold_of": "j" * 60},
        {"tickets": [10**9] * 60},
        {"tickets": [0]},
        {"noise_seed": -1},
        {"noise_columns": 1000},
        {"label_noise": 2},
        {"row_id": 3},
        {"engineered": "product"},
        {"rescale": None},
        {"ccp_alpha": -1},
        {"pruned": "root"},
        {"pruned": [3]},
        {"pruned": ["maybe"]},
    ],
    ids=json.dumps,
)
def test_damaged_work_is_refused_and_changes_nothing(damage):
    widget = Student(**EVERYTHING, controls=["prune", "rescale"]).widget
    with pytest.raises(ValueError):
        widget.restore({"state": widget.state | damage})
    assert widget.snapshot() is None


def test_every_panel_copes_with_few_points_and_with_none():
    student = Student(**EVERYTHING, fold=2, controls=["all"])
    student.widget.replace("", {"points": student.widget.plot.points[:4]}, new_rows=True)
    while True:
        for tab in ("scores", "depths", "folds", "pruning", "rescale", "models", "compare"):
            student.do("tab", tab)
            assert text(student.sees("panel"))
        if not student.widget.plot.points:
            break
        student.keys("n", "Delete")


def test_a_page_loads_only_the_features_that_it_uses():
    assert not [m for m in Student().widget.modules() if re.search("held_out|prun|extended", m)]
    assert "splitlab.features.validation.noise" not in Student(test_share=0.3).widget.modules()
