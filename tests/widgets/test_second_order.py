"""XGBoost's leaves in a playground, an explorer, Python and the command."""

import json
import pickle
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import xgboost

import splitlab
from splitlab.assets.modules import Modules
from splitlab.cli import main
from splitlab.ui.widget import create
from tests.course.support import render_lesson
from tests.support.courses import CHECKOUT
from tests.support.runtimes import run_everywhere
from tests.widgets.monkey import Monkey
from tests.widgets.playgrounds import Student, source_of, spec_of
from tests.widgets.test_threshold import explorer

PENGUINS = CHECKOUT / "lessons/data/penguins.csv"
BUMP = [[2, 7], [5, 7], [8, 11], [11, 11], [15, 24], [18, 24], [22, 8], [25, 8], [28, 8]]
ONE_ROUND = {"second_order": True, "rounds": 1, "learning_rate": 1}
CLASSES = ONE_ROUND | {"method": "log_loss", "min_child_weight": 0}
GAPPY = {
    "size": [1, 2, 3, 4, None, None, 2, 3, 1, 4, None, 2],
    "kind": ["a", "b", "c", "a", "b", "c", None, None, "b", "c", "a", None],
    "y": list("ppppqqqqppqq"),
}


def text(markup):
    return re.sub("<.*?>", "", markup)


def slide(student, name, value):
    [slider] = [each for each in student.widget.features if each.name == name]
    student.do("step", f"{name}.set:{list(slider.stops()).index(value)}")


def test_the_diagram_and_the_caption_follow_the_sliders():
    student = Student(points=BUMP, boosting=ONE_ROUND, max_depth=2)
    assert "G = 12, H = 3" in student.sees("tree")
    assert "G = 12, H = 3" in student.sees("outline")
    assert "12²/(6 + 1) + 12²/(3 + 1) − 0²/(9 + 1) = 56.57" in text(student.sees("caption"))
    slide(student, "reg_lambda", 3)
    assert "gain 40" in student.sees("tree")
    student.do("select", "rn")
    assert "predicts -2. That is −G / (H + λ) = -12 / (3 + 3)." in text(student.sees("caption"))
    student.do("select", "r")
    slide(student, "gamma", 200)
    assert "it gained 40, less than γ = 200" in student.sees("caption")
    student.do("undo")
    assert student.widget.fact("cuts") == 2


def test_the_sums_change_from_round_to_round_where_the_cuts_do_not():
    student = Student(boosting=CLASSES, max_depth=1)
    assert "G = 0, H = 1.5" in student.sees("tree")
    student.do("boosting.step", "1")
    assert "H = 1.5<" not in student.sees("tree")


def test_work_is_saved_and_copied_with_its_penalties(tmp_path):
    student = Student(points=BUMP, boosting=ONE_ROUND, max_depth=2)
    slide(student, "reg_lambda", 5)
    slide(student, "gamma", 10)
    later = create("playground", student.widget.spec)
    later.restore(json.loads(json.dumps(student.widget.snapshot())))
    [copy] = render_lesson(tmp_path, source_of(student.widget)).blocks.values()
    for widget in (later, copy.widget):
        assert (widget.fact("reg_lambda"), widget.fact("gamma")) == (5, 10)
        assert widget.fact("error") == student.widget.fact("error")


def test_a_third_class_gets_ordinary_boosting_and_is_told_so(tmp_path):
    student = Student(boosting=CLASSES, max_depth=1)
    start = student.widget.state
    points = [*start["points"], [15, 2, "green"]]
    student.widget.edit(points=points, classes=[*start["classes"], "green"])
    student.frame()
    assert "This is ordinary boosting" in student.sees("caption")
    assert "G = " not in student.sees("tree")
    [copy] = render_lesson(tmp_path, source_of(student.widget)).blocks.values()
    assert copy.widget.tree.outline()[-1][2] == student.widget.tree.outline()[-1][2]
    student.do("undo")
    assert "G = " in student.sees("tree")


def test_an_explorer_scores_each_column_by_g_and_h():
    widget = explorer(GAPPY, target="y", boosting=CLASSES, controls=["default", "sums"])
    gains = text("".join(widget.at_rest()["gains"]))
    assert "kind = (gap)" in gains
    assert "1.5²/(2.25 + 1) + 1.5²/(0.75 + 1) − 0²/(3 + 1) = 1.978" in gains


def test_the_prose_reads_the_sums(tmp_path):
    lesson = f"""```playground
id: it
points: {BUMP}
boosting: {json.dumps(ONE_ROUND)}
what_if:
  plain: {{set: {{second_order: false}}}}
```

{{{{ it.root.right.G | round }}}} over {{{{ it.root.right.H | round }}}}
is {{{{ it.root.right.prediction | round }}}}, not {{{{ it.plain.root.right.prediction | round }}}}.

{{{{ it.root.working }}}}
"""
    page = render_lesson(tmp_path, lesson).markdown
    assert re.search(r"12 over 3\s+is [-−]3, not [-−]4", page)
    assert page.count("12²/(6 + 1)") > 1


@pytest.mark.parametrize(
    "options", [{}, {"controls": ["all"]}, {"boosting": {"second_order": False}, "points": BUMP}]
)
def test_only_a_block_that_uses_it_loads_it(options):
    def loaded(spec):
        return [each.name for each in Modules().closure(create("playground", spec).modules())]

    assert not [name for name in loaded(spec_of(**options)) if "second_order" in name]
    assert "splitlab.trees.second_order.splitter" in loaded(spec_of(boosting=CLASSES))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_it_bears_every_other_control(seed):
    spec = spec_of(boosting=CLASSES | {"rounds": 2}, max_depth=2, controls=["all"])
    monkey = Monkey(create("playground", spec), seed)
    for _ in range(120):
        monkey.step()
    fresh = create("playground", spec | {"state": monkey.widget.state, "known": {}})
    monkey.widget.finished()
    assert monkey.widget.tree.outline() == fresh.tree.outline()


@pytest.mark.slow
def test_all_three_runtimes_tell_the_same():
    spec = spec_of(points=BUMP, boosting=ONE_ROUND | {"rounds": 2}, max_depth=2)
    setup = Path(__file__).with_name("monkey.py").read_text("utf-8") + (
        "\nimport json\nfrom splitlab.ui.widget import create\n"
        f"monkey = Monkey(create('playground', json.loads({json.dumps(spec)!r})), 1)"
    )
    steps = """
        for _ in range(15):
            monkey.step()
            print(monkey.page["toolbar"], monkey.page["caption"], monkey.page["tree"])
    """
    portable = [name for name in create("playground", spec).modules() if ".browser." not in name]
    printed = run_everywhere([setup] + [steps] * 3, modules=portable)
    assert "G = " in printed["cpython"]
    assert printed["micropython"] == printed["pyodide"] == printed["cpython"]


@pytest.mark.filterwarnings("ignore:.*are gaps")
@pytest.mark.parametrize("target", ["body_mass_g", "sex"])
def test_python_and_the_command_give_xgboosts_model_of_the_penguins(target, tmp_path, capsys):
    frame = pd.read_csv(PENGUINS).dropna(subset=[target])
    X = frame.drop(columns=target)
    for name in X.select_dtypes(exclude="number"):
        columns = pd.get_dummies(X[name], dtype=float).where(X[name].notna(), axis=0)
        X = X.drop(columns=name).join(columns)
    given = {"reg_lambda": 2.0, "gamma": 0.5, "min_child_weight": 3.0, "learning_rate": 0.2}
    method = "log_loss" if target == "sex" else "squared_error"
    own = given | {"second_order": True, "method": method, "rounds": 8}
    ours = splitlab.fit(frame, target, max_depth=3, boosting=own)
    theirs = {"tree_method": "exact", "n_estimators": 8, "max_depth": 3, "n_jobs": 1} | given
    if target == "sex":
        booster = xgboost.XGBClassifier(**theirs).fit(X, frame[target] == "male")
        expected = booster.predict_proba(X)
        assert np.array(ours.predict_proba(frame)) == pytest.approx(expected, abs=1e-5)
    else:
        booster = xgboost.XGBRegressor(**theirs).fit(X, frame[target])
        assert ours.predict(frame) == pytest.approx(booster.predict(X), rel=1e-5)
    gains = booster.get_booster().get_score(importance_type="total_gain")
    share = gains["bill_depth_mm"] / sum(gains.values())
    assert ours.importance()["bill_depth_mm"] == pytest.approx(share, rel=1e-3)
    assert pickle.loads(pickle.dumps(ours)).predict(frame) == ours.predict(frame)

    frame.to_csv(tmp_path / "birds.csv", index=False)
    flags = [f"--boosting-{name.replace('_', '-')}={value}" for name, value in given.items()]
    flags += ["--boosting-second-order", "--boosting-method", method, "--boosting-rounds=8"]
    flags += ["--target", target, "--max-depth=3", "-o", str(tmp_path / "model.json")]
    assert main(["fit", str(tmp_path / "birds.csv"), *flags]) == 0
    saved = json.loads((tmp_path / "model.json").read_text("utf-8"))
    assert saved == ours.to_json()
    assert saved["options"] == own and saved["trees"][0]["H"] > 0
