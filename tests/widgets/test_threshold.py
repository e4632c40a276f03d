"""Class shares, the decision threshold and its curves, held against scikit-learn."""

import json
import random

import numpy as np
import pytest
from sklearn import metrics
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.tree import DecisionTreeClassifier

import splitlab
from splitlab.blocks.explorer.options import ExplorerBlock
from splitlab.experiment.models.base import Model
from splitlab.trees.runtime import finish
from splitlab.ui.widget import create
from tests.course.support import mistakes_in
from tests.support.runtimes import run_everywhere
from tests.widgets.playgrounds import Strict, Student, source_of, spec_of

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
MODELS = {
    "tree": {},
    "pruned": {"ccp_alpha": 0.01},
    "fractional": {"missing": "fractional"},
    "weighted": {"class_weight": "balanced"},
    "forest": {"forest": {"trees": 6}},
    "boosting": {"boosting": {"method": "log_loss", "rounds": 4}},
    "adaboost": {"boosting": {"method": "adaboost", "rounds": 4}},
}
MOONS = {"generate": {"shape": "moons", "n": 60, "noise": 6}, "max_depth": 2}
every_model = pytest.mark.parametrize("model", MODELS)


def table_of(seed, gaps=0.1):
    chance = random.Random(seed)
    x, z = [[chance.randrange(4000) / 4 for _ in range(80)] for _ in range(2)]
    y = ["yes" if a + b + chance.gauss(0, 300) > 1150 else "no" for a, b in zip(x, z)]
    return {"x": [None if chance.random() < gaps else a for a in x], "z": z, "y": y}


def explorer(table, **options):
    rows = {"columns": list(table), "rows": [list(row) for row in zip(*table.values())]}
    block = ExplorerBlock.model_validate({"id": "test", "max_depth": 3} | rows | options)
    return create("explorer", json.loads(json.dumps(block.build(Strict()).spec)))


def slide(widget, step):
    widget.act("step", f"decision_threshold.set:{step}")
    return {slot: "".join(part) for slot, part in widget.at_rest().items()}


@pytest.mark.parametrize("seed", range(3))
def test_shares_are_scikit_learns(seed):
    table = table_of(seed, gaps=0)
    X = np.array([table["x"], table["z"]]).T
    boosting = {"boosting": {"method": "log_loss", "rounds": 5}, "max_depth": 1}
    for options, theirs in [
        ({"max_depth": 2}, DecisionTreeClassifier(criterion="entropy", max_depth=2)),
        (boosting, GradientBoostingClassifier(n_estimators=5, learning_rate=0.3, max_depth=1)),
    ]:
        ours = splitlab.fit(table, "y", **options).predict_proba(X)
        # scikit-learn breaks a tie between two columns by its random state.
        fits = (theirs.set_params(random_state=state).fit(X, table["y"]) for state in range(10))
        assert any(np.allclose(ours, fit.predict_proba(X), rtol=0, atol=1e-9) for fit in fits)


@every_model
@pytest.mark.parametrize("positive", ["yes", "no"])
def test_every_figure_follows_the_slider_as_scikit_learn_has_it(model, positive):
    table, options = table_of(len(model)), MODELS[model] | {"test_share": 0.4}
    widget = explorer(table, **options, positive_class=positive, controls=["default", "confusion"])
    plain = splitlab.fit(table, "y", **options, max_depth=3)
    rows = widget.pending.partition.sets["test"]
    truth = np.array(table["y"])[rows] == positive
    shares = np.array(plain.predict_proba(table))[rows, plain.classes.index(positive)].round(11)
    for step in (None, 0, 17, 50, 80, 100):
        if step is None:
            guesses = np.array(plain.predict(table))[rows] == positive
        else:
            slide(widget, step)
            guesses = shares >= step / 100
        expected = {
            "test_accuracy": metrics.accuracy_score(truth, guesses),
            "precision": metrics.precision_score(truth, guesses) if guesses.any() else None,
            "recall": metrics.recall_score(truth, guesses),
            "false_positives": (guesses & ~truth).sum(),
            "true_negatives": (~guesses & ~truth).sum(),
            "roc_auc": metrics.roc_auc_score(truth, shares),
            "average_precision": metrics.average_precision_score(truth, shares),
        }
        assert {name: widget.fact(name) for name in expected} == pytest.approx(expected)
        assert widget.fact("confusion")[positive][positive] == widget.fact("true_positives")


@every_model
def test_sliding_gives_what_a_fit_would_and_grows_nothing(model, monkeypatch):
    table, options = table_of(1), MODELS[model] | {"test_share": 0.3}
    widget = explorer(table, **options, decision_threshold=0.9, open="roc")
    fitted = splitlab.fit(table, "y", **options, max_depth=3, decision_threshold=0.2)
    widget.at_rest()
    for kind in widget.pipeline.models:
        monkeypatch.setattr(kind, "refit", Model.refit)
    monkeypatch.setattr("splitlab.features.probabilities.roc.sweeping", None)
    slide(widget, 20)
    scores, own = fitted.scores(), widget.experiment
    assert {name: score[1] for name, score in own.scores.items()} == {
        name: figures["accuracy"] for name, figures in scores.items()
    }
    assert scores["test"]["recall"] == widget.fact("recall")
    assert finish(own.model.predicting(own.data.rows())) == fitted.predict(table)
    widget.act("undo")
    assert widget.fact("decision_threshold") == 0.9


def test_a_leaf_can_predict_its_minority_and_says_why():
    table = {"x": [1] * 20 + [2] * 3, "y": ["no"] * 19 + ["yes"] * 4}
    widget = explorer(table, controls=["decision_threshold"])
    widget.act("select", "ry")
    assert "mixed" not in "".join(widget.at_rest()["tree"])
    parts = slide(widget, 5)
    assert [leaf.prediction for leaf in widget.tree.leaves] == ["yes", "yes"]
    assert "mixed 95/5%" in parts["tree"]
    assert "4/23 correct" in parts["status"]
    assert "The share of yes, 5%, reaches the threshold of 5%." in parts["caption"]
    assert "is under the threshold of 6%" in slide(widget, 6)["caption"]


@pytest.mark.parametrize("model", ["tree", "forest", "boosting"])
def test_the_regions_follow(model):
    widget = Student(**MOONS, **MODELS[model], decision_threshold=0.5).widget
    grounds = [slide(widget, step) and widget.plot.ground() for step in (0, 50, 0)]
    assert grounds[0] == grounds[2] != grounds[1]
    assert widget.experiment.predict([1, 1]) == widget.experiment.predict([29, 29]) == "red"


def test_the_depth_chart_and_the_folds_use_the_threshold():
    widget = explorer(
        table_of(2), decision_threshold=0, folds=3, controls=["default", "depth_chart"]
    )
    share = table_of(2)["y"].count("yes") / 80
    assert widget.fact("fold_mean") == pytest.approx(share, abs=0.01)
    assert set(widget.actors["depth_chart"].exact()["lines"][0][1]) == {share}


def test_the_pruning_chart_uses_it_but_the_decisions_of_pruning_do_not():
    options = {"validation_share": 0.3, "pruning": "reduced_error", "ccp_alpha": 0.001}
    widget = explorer(table_of(2), **options, controls=["default", "decision_threshold"])
    leaves = [leaf.path for leaf in widget.tree.leaves]
    slide(widget, 0)
    assert [leaf.path for leaf in widget.tree.leaves] == leaves
    training = widget.actors["cost_complexity"].exact()["lines"][0][1]
    assert set(training) == {widget.fact("training_accuracy")}


def test_a_third_class_suspends_it_and_saved_work_still_opens():
    student = Student(decision_threshold=0.3, open="roc")
    widget, points = student.widget, student.widget.state["points"]
    assert "decision_threshold: 0.3" in source_of(widget)
    widget.edit(points=[*points, [1, 1, "green"]], classes=["red", "blue", "green"])
    assert "exactly two classes" in widget.at_rest()["panel"]
    assert (widget.fact("accuracy"), widget.fact("recall")) == (1, None)
    assert "decision_threshold:" not in source_of(widget)
    create("playground", widget.spec).restore(widget.snapshot())
    with pytest.raises(ValueError, match="from 0 up to 1"):
        widget.restore({"state": {"decision_threshold": 2}})
    widget.edit(points=[])
    assert "nothing to learn" in widget.at_rest()["panel"]


def test_a_sealed_test_set_has_no_curve():
    widget = explorer(table_of(0), test_share=0.3, sealed_test=True, controls=["roc"], open="roc")
    assert 'data-value="test"' not in widget.at_rest()["panel"]


def test_the_build_stores_the_curves_and_other_pages_get_no_code():
    spec = spec_of(**MOONS, decision_threshold=0.3)
    assert spec["known"]["roc"]["sweeps"]["training"]["roc_auc"] > 0.5
    modules = create("playground", spec_of(**MOONS, forest=True, test_share=0.2)).modules()
    assert not [name for name in modules if "probabilities" in name or "decided" in name]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("positive_class: c", "must be a or b"),
        ("decision_threshold: 30", "1"),
        ("decision_threshold: 0.3\ntarget: w", "needs two classes, not 3"),
        ("decision_threshold: 0.3\ntarget: x\ncriterion: squared_error", "needs classes"),
    ],
)
def test_mistakes(tmp_path, options, message):
    table = "id: t\ncolumns: [x, w, y]\nrows: [[1, p, a], [2, q, b], [3, r, b]]"
    (mistake,) = mistakes_in(tmp_path, f"```explorer\n{table}\n{options}\n```\n")
    assert message in str(mistake)


@pytest.mark.slow
def test_every_runtime_draws_the_same():
    specs = [
        spec_of(**MOONS, **MODELS[model], decision_threshold=0.3, test_share=0.3, open="roc")
        for model in ("tree", "forest", "boosting")
    ]
    modules = {name for spec in specs for name in create("playground", spec).modules()}
    program = f"""
import json
from splitlab.ui.widget import create
for spec in json.loads({json.dumps(specs)!r}):
    spec["known"] = {{}}
    widget = create("playground", spec)
    widget.at_rest()
    widget.act("step", "decision_threshold.set:85")
    parts = widget.at_rest()
    print(parts["status"], parts["panel"], "".join(parts["tree"]), widget.plot.ground())
"""
    (printed,) = set(run_everywhere(program, modules=sorted(modules)).values())
    assert "ROC curve, area 0." in printed
