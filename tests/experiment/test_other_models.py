"""Nearest neighbours and logistic regression against scikit-learn, and their panel."""

import re

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from splitlab.drawing.borders import regions_of
from splitlab.experiment.other_models.logistic import Logistic
from splitlab.experiment.other_models.neighbours import Neighbours
from splitlab.trees.dataset import Column, Dataset
from splitlab.trees.runtime import finish
from splitlab.ui.widget import create
from tests.widgets.playgrounds import Student, spec_of

THEIRS = {
    Neighbours: KNeighborsClassifier(),
    Logistic: LogisticRegression(solver="newton-cg", tol=1e-10, max_iter=1000),
}
MOONS = {"shape": "moons", "n": 60, "noise": 3}
PANEL = {"controls": ["other_models"], "open": "other_models"}


def fitted(kind, X, y):
    columns = [Column(str(at), values) for at, values in enumerate(np.array(X, float).T.tolist())]
    model = kind(Dataset(columns, list(y)), list(range(len(y))))
    finish(model.fit())
    return model


@pytest.mark.parametrize("kind", THEIRS)
@pytest.mark.parametrize("seed", range(20))
def test_each_predicts_as_scikit_learn_does(kind, seed):
    chance = np.random.RandomState(seed)
    size, width, classes = chance.randint(15, 120), 2 + seed % 3, 2 + seed % 4
    X, new = chance.normal(size=(size, width)), chance.normal(size=(400, width)) * 1.5
    scores = X @ chance.normal(size=(width, classes)) + chance.normal(size=(size, classes)) * (
        seed % 2
    )
    y = ["abcde"[at] for at in scores.argmax(axis=1)]
    scale, shift = 10.0 ** chance.randint(-4, 5, width), chance.normal(size=width) * 100
    X, new = (X + shift) * scale, (new + shift) * scale
    ours, theirs = fitted(kind, X, y), make_pipeline(StandardScaler(), THEIRS[kind]).fit(X, y)
    assert finish(ours.classifying(new.T.tolist())) == theirs.predict(new).tolist()
    if kind is Logistic:
        weights = np.reshape(ours.weights, (-1, width + 1))[:, 1:]
        assert weights == pytest.approx(theirs[-1].coef_, abs=1e-4)


@pytest.mark.parametrize("kind", THEIRS)
def test_few_rows_one_class_and_extreme_columns_are_no_trouble(kind):
    assert finish(fitted(kind, [[1, 2]], "a").classifying([[0], [0]])) == ["a"]
    X = [[at * 1e299, 0.1] for at in range(-6, 6)]
    model = fitted(kind, X, "aaaaaabbbbbb")
    assert finish(model.classifying([[-5e299, 5e299], [0.1, 0.1]])) == ["a", "b"]


@pytest.mark.parametrize("options", [{}, {"engineered": "distance", "noise_columns": 1}])
def test_the_panels_scores_are_scikit_learns_on_the_blocks_folds(options):
    widget = create(
        "playground", spec_of(generate=MOONS, folds=4, test_share=0.2, **options, **PANEL)
    )
    data, folds = widget.pending.data, widget.pending.partition.folds
    for kind, fact in ((Neighbours, "neighbours_score"), (Logistic, "logistic_score")):
        theirs = make_pipeline(StandardScaler(), THEIRS[kind])
        scores = cross_val_score(theirs, np.array(data.values()).T, data.targets, cv=folds)
        assert widget.fact(fact) == pytest.approx(scores.mean())
    assert widget.fact("tree_score") == widget.fact("fold_mean")


@pytest.mark.parametrize(
    "rule",
    [
        lambda x, y: "ab"[x * 0.37 + y > 200],
        lambda x, y: "ab"[(x - 170) ** 2 + (y - 190) ** 2 > 100**2],
        lambda x, y: "abc"[int(np.argmax([x, y * 1.1, 170]))],
    ],
)
def test_traced_regions_cover_the_plot_once_and_miss_only_at_the_border(rule):
    def asking(spots):
        yield None
        return [rule(*spot) for spot in spots]

    spots = np.random.RandomState(0).uniform(0, 360, (4000, 2))
    covers, right = np.zeros(len(spots)), np.zeros(len(spots), bool)
    for label, path in finish(regions_of(asking)).items():
        for shape in path.split("z")[:-1]:
            inside = is_inside(spots, [int(n) for n in re.findall(r"\d+", shape)], "h" in shape)
            covers += inside
            right |= inside & [
                rule(*spot) == label if at else False for spot, at in zip(spots.tolist(), inside)
            ]
    assert (covers == 1).all() and right.mean() > 0.99


def is_inside(spots, numbers, is_box):
    x, y = spots.T
    if is_box:
        left, top, width, height, _ = numbers
        return (left < x) & (x < left + width) & (top < y) & (y < top + height)
    corners, inside = list(zip(numbers[::2], numbers[1::2])), np.zeros(len(spots), bool)
    for (a, b), (c, d) in zip(corners, corners[1:] + corners[:1]):
        if b != d:
            inside ^= ((b > y) != (d > y)) & (x < a + (y - b) * (c - a) / (d - b))
    return inside


def test_all_four_pictures_follow_a_drag_and_end_as_a_fresh_block_draws_them():
    student = Student(generate=MOONS, **PANEL)
    widget = student.widget
    rivals = widget.actors["other_models"].rivals
    before = [rival.picture.value for rival in rivals]
    student.press(*widget.state["points"][0][:2])
    student.move(15, 8)
    student.move(16, 9)
    assert widget.dragging
    assert all(rival.picture.value != old for rival, old in zip(rivals, before))
    widget.release(student.pointer(16, 9))
    fresh = create("playground", widget.spec | {"state": widget.state, "known": {}})
    assert widget.at_rest()["panel"] == fresh.at_rest()["panel"]


def test_a_page_shows_the_builds_pictures_without_working():
    widget = create("playground", spec_of(generate=MOONS, **PANEL))
    assert widget.parts()["panel"].count('class="sl-solid sl-k0" opacity=".3"') == 2
    assert not widget.jobs.queue
