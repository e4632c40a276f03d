from itertools import pairwise

import numpy as np
import pytest
from sklearn.ensemble import GradientBoostingRegressor

from splitlab.trees.boosting import boost
from splitlab.trees.export import as_json
from splitlab.trees.growth import Settings, finish, grow
from tests.trees.samples import table
from tests.trees.test_regression import noisy_curve

STUMPS = Settings("squared_error", 1)


def test_two_rounds_by_hand():
    data = table([2.0, 4, 9, 11, 20, 14], x=[1.0, 2, 3, 4, 5, 6])
    model = boost(data, STUMPS, 2, 0.5)
    assert model.start == 10
    assert model.residuals[1] == [-5.5, -3.5, 1.5, -1.5, 7.5, 1.5]
    assert [model.predict([x]) for x in (0, 3, 99)] == [5.25, 8.625, 13.625]
    assert model.predict([0], rounds=0) == 10


@pytest.mark.parametrize("seed", range(12))
def test_every_round_predicts_what_scikit_learn_predicts(seed):
    depth, rate, leaf = 1 + seed % 3, [1.0, 0.5, 0.1, 0.03][seed % 4], 1 + seed % 5
    X, y, data = noisy_curve(seed, 80, columns=1 + seed % 2)
    ours = boost(data, Settings("squared_error", depth, leaf), 25, rate)
    theirs = GradientBoostingRegressor(
        n_estimators=25, learning_rate=rate, max_depth=depth, min_samples_leaf=leaf
    ).fit(X, y)
    for rounds, predicted in enumerate(theirs.staged_predict(X), 1):
        assert y - ours.residuals[rounds] == pytest.approx(predicted)
        assert ours.error(rounds) == pytest.approx(np.mean((y - predicted) ** 2))
    assert [ours.predict(row) for row in X.tolist()] == pytest.approx(predicted)


@pytest.mark.parametrize("seed", range(5))
def test_each_tree_is_the_plain_tree_of_its_residuals_and_never_raises_the_error(seed):
    settings, rows = Settings("squared_error", 2), list(range(0, 50, 2))
    model = boost(noisy_curve(seed, 50, columns=2)[2], settings, 12, 0.7, rows)
    for tree, residuals in zip(model.trees, model.residuals):
        assert tree.data.targets == residuals
        assert as_json(tree) == as_json(grow(tree.data, settings, rows))
    assert all(after <= before for before, after in pairwise(map(model.error, range(13))))


def test_held_out_rows_get_residuals_but_teach_nothing():
    xs = [float(x) for x in range(8)]
    models = [boost(table([*xs[:7], y], x=xs), STUMPS, 5, 0.5, list(range(7))) for y in (0.0, 99.0)]
    assert models[0].predict([7]) == models[1].predict([7])
    assert models[1].error(5, [7]) == pytest.approx((99 - models[1].predict([7])) ** 2)


def test_going_on_equals_boosting_in_one_go():
    data = noisy_curve(0, 40)[2]
    model = boost(data, STUMPS, 3, 0.3)
    finish(model.boosting(9))
    assert model.residuals == boost(data, STUMPS, 9, 0.3).residuals


def test_targets_of_a_billion_lose_nothing():
    X, y, _ = noisy_curve(1, 60)
    y = np.round(y * 8) / 128
    small, large = [
        boost(table((y + b).tolist(), x=X[:, 0].tolist()), STUMPS, 40, 0.3) for b in (0, 1e9)
    ]
    assert large.error(40) == pytest.approx(small.error(40), rel=1e-9)


@pytest.mark.parametrize("rate", [0, -0.1, 1.5, float("nan")])
def test_a_rate_outside_its_range_is_refused(rate):
    with pytest.raises(ValueError, match="learning rate"):
        boost(table([1.0], x=[1.0]), STUMPS, 1, rate)
