"""The learning curve, against scikit-learn's trees on the same samples."""

import numpy as np
import pytest
from sklearn.tree import DecisionTreeRegressor

from splitlab.experiment.learning_curve import Samples
from splitlab.ui.widget import create
from tests.widgets.playgrounds import Student, spec_of

PANEL = {"controls": ["depth", "learning_curve"], "open": "learning_curve"}
WAVE = {"generate": {"shape": "wave", "n": 130, "noise": 2}, "criterion": "squared_error"}


@pytest.mark.parametrize("size", [10, 40, 100])
def test_the_error_and_its_parts_are_those_of_scikit_learns_refits(size):
    options = WAVE | PANEL | {"roles": "v" * 30 + "." * 100, "max_depth": 2}
    options["roles"] = "".join(np.random.RandomState(0).permutation(list(options["roles"])))
    widget = create("playground", spec_of(**options))
    widget.edit(curve_rows=size)
    data, samples = widget.pending.data, Samples(widget.pending)
    # In whole hundredths, float32 puts no row on the other side of a cut.
    X, y = (np.array(data.values()).T * 100).round(), np.array(data.targets)
    judges, answers, own = widget.pending.partition.sets["validation"], [], []
    for refit in range(samples.refits):
        rows = samples.drawn(refit)[:size]
        assert len(set(rows) - set(judges)) == size
        tree = DecisionTreeRegressor(max_depth=2).fit(X[rows], y[rows])
        answers.append(tree.predict(X[judges]))
        own.append(np.mean((tree.predict(X[rows]) - y[rows]) ** 2))
    answers = np.array(answers)
    assert widget.fact("curve_rows") == size
    assert widget.fact("curve_training") == pytest.approx(np.mean(own))
    assert widget.fact("curve_held_out") == pytest.approx(np.mean((answers - y[judges]) ** 2))
    assert widget.fact("curve_bias") == pytest.approx(np.mean((answers.mean(0) - y[judges]) ** 2))
    assert widget.fact("curve_variance") == pytest.approx(answers.var(0).mean(), abs=1e-9)


def test_a_sample_takes_whole_groups_and_never_a_test_row_or_its_own_fold():
    names = [f"p{row // 5}" for row in range(130)]
    spec = spec_of(**WAVE, **PANEL, groups="patient", group_of=names, test_share=0.2)
    experiment = create("playground", spec).pending
    samples = Samples(experiment)
    assert samples.role == "folds" and samples.sizes == [5, 10, 20, 40, 80]
    for refit in range(samples.refits):
        rows = samples.drawn(refit)
        assert len({names[row] for row in rows[:20]}) == 4
        unseen = samples.splits[refit % 5][1] + experiment.partition.sets["test"]
        assert not {names[row] for row in rows} & {names[row] for row in unseen}


def test_the_slider_redraws_the_refits_as_a_build_would():
    options = WAVE | PANEL | {"validation_share": 0.2}
    student = Student(**options)
    before = student.parts["panel"]
    student.widget.act("learning_curve.rows", "1")
    student.frame()
    assert before != student.parts["panel"] == Student(**options, curve_rows=10).parts["panel"]
    assert student.parts["panel"].count('stroke-opacity=".22"') == 20


def test_one_point_is_too_few():
    assert "too few rows" in Student(points={"red": [[1, 1]]}, **PANEL).parts["panel"]
