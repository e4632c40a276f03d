import json

import numpy as np
import pandas as pd
import pytest
from sklearn import ensemble
from sklearn.ensemble import RandomForestClassifier
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import splitlab


def nodes(tree):
    return [tree] + [n for side in ("left", "right") if side in tree for n in nodes(tree[side])]


def saved_predictions(model, frame, folder):
    model.save(folder / "tree.py")
    exec((folder / "tree.py").read_text("utf-8"), saved := {})
    return [saved["predict"](row) for row in frame.to_dict("records")]


def frame_of(random, size, gaps, places):
    """A column of each kind. With one more of `places`, values fall on thresholds."""
    frame = pd.DataFrame(
        {
            "tenths": random.normal(size=size).round(places),
            "large": random.integers(2**24, 2**24 + 40, size),
            "flag": random.random(size) < 0.5,
            "count": pd.array(random.integers(0, 9, size), "Int64"),
            "known": pd.array(random.random(size) < 0.5, "boolean"),
        }
    )
    for name in ("tenths", "count", "known"):
        frame[name] = frame[name].mask(random.random(size) < gaps)
    return frame


@pytest.mark.parametrize("seed", range(24))
def test_the_model_and_its_saved_code_predict_what_scikit_learn_does(seed, tmp_path):
    random = np.random.default_rng(seed)
    X, new = frame_of(random, 80, 0.2 * (seed % 2), 1), frame_of(random, 200, 0.1, 2)
    y = random.choice([[2, 10, 33], [True, False], ["u", "v w"], [1.5, 2.25, 7.0]][seed // 6], 80)
    kind = DecisionTreeRegressor if seed // 6 == 3 else DecisionTreeClassifier
    estimator = kind(splitter="random" if seed % 3 == 2 else "best", random_state=seed)
    estimator.fit(X, y, sample_weight=random.integers(0, 3, 80) if seed % 3 == 1 else None)
    model = splitlab.from_sklearn(estimator, X, y)
    for rows in (X, new):
        expected = estimator.predict(rows).tolist()
        rows.to_csv(tmp_path / "rows.csv", index=False)
        assert model.predict(rows) == model.predict(tmp_path / "rows.csv") == expected
        assert model.predict(rows.astype(float).to_numpy()) == expected
        assert saved_predictions(model, rows, tmp_path) == expected


def lesson_rows(seed=0):
    random = np.random.default_rng(seed)
    X = random.normal(size=(60, 4)).round(2)
    return X, X[:, 0] - X[:, 2] + random.normal(size=60)


@pytest.mark.parametrize("kind", [ensemble.BaggingClassifier, ensemble.BaggingRegressor])
@pytest.mark.parametrize("columns", [{"max_features": 2}, {"bootstrap_features": True}])
def test_a_bagging_member_gets_its_own_columns_or_is_refused(kind, columns):
    X, y = lesson_rows()
    y = (y > 0).astype(int) if kind is ensemble.BaggingClassifier else y
    bagging = kind(n_estimators=6, random_state=0, **columns).fit(X, y)
    for number, (tree, own) in enumerate(zip(bagging.estimators_, bagging.estimators_features_)):
        expected = tree.predict(X[:, own]).tolist()
        assert splitlab.from_sklearn(bagging, X, y, member=number).predict(X) == expected
        assert splitlab.from_sklearn(tree, X[:, own], y).predict(X[:, own]) == expected
        with pytest.raises(ValueError, match="member=0"):
            splitlab.from_sklearn(tree, X, y)


@pytest.mark.parametrize("seed", range(24))
def test_a_lone_member_on_columns_of_few_values_is_right_or_refused(seed):
    random = np.random.default_rng(seed)
    X = random.integers(0, 2, (40, 3)).astype(float)
    y = (X[:, 0] + random.random(40) > 0.8).astype(int)
    kind = [DecisionTreeClassifier, DecisionTreeRegressor][seed % 2]
    whole = [ensemble.BaggingClassifier, ensemble.BaggingRegressor][seed % 2]
    options = {"bootstrap": seed % 3 > 0, "bootstrap_features": True, "random_state": seed}
    bagging = whole(kind(max_depth=1 + seed // 8), **options).fit(X, y)
    for tree, own in zip(bagging.estimators_, bagging.estimators_features_):
        try:
            model = splitlab.from_sklearn(tree, X, y)
        except ValueError as error:
            assert "member=0" in str(error)
        else:
            assert model.predict(X) == tree.predict(X[:, own]).tolist()
    # The same doubt does not fall on a forest's tree, nor on one that was fitted alone.
    forest = [RandomForestClassifier, ensemble.RandomForestRegressor][seed % 2]
    alone = kind(max_depth=2, random_state=12345 + seed).fit(X, y)
    for tree in [alone, *forest(3, max_depth=2, random_state=seed).fit(X, y).estimators_]:
        assert splitlab.from_sklearn(tree, X, y).predict(X) == tree.predict(X).tolist()


def test_a_tree_is_refused_columns_that_leave_a_leaf_too_few_rows():
    X, y = np.array([[0, 0], [0, 1], [1, 0], [1, 1]]), list("aabb")  # one threshold fits both
    with pytest.raises(ValueError, match="member=0"):
        splitlab.from_sklearn(DecisionTreeClassifier().fit(X, y), X[:, ::-1], y)


@pytest.mark.parametrize("subsample", [1.0, 0.5])
@pytest.mark.parametrize("classes", [False, True])
def test_a_round_of_gradient_boosting_is_not_scored_against_y(classes, subsample):
    X, y = lesson_rows()
    kind = ensemble.GradientBoostingClassifier if classes else ensemble.GradientBoostingRegressor
    y = np.where(y > 0, "high", "low") if classes else y - y.mean()
    boosting = kind(n_estimators=3, subsample=subsample, random_state=0).fit(X, y)
    tree = boosting.estimators_[2, 0]
    for model in splitlab.from_sklearn(tree, X, y), splitlab.from_sklearn(boosting, X, y, member=2):
        assert model.predict(X) == tree.predict(X).tolist()
        assert model.target == "a step towards y"
        with pytest.raises(ValueError, match="round of boosting"):
            model.scores()


@pytest.mark.parametrize("name", ["RandomForest", "ExtraTrees", "AdaBoost"])
@pytest.mark.parametrize("task", ["Classifier", "Regressor"])
def test_the_members_of_other_ensembles_learned_y_itself(name, task):
    X, y = lesson_rows()
    y = (y > 0).astype(int) if task == "Classifier" else y
    for tree in (
        getattr(ensemble, name + task)(n_estimators=5, random_state=0).fit(X, y).estimators_
    ):
        model = splitlab.from_sklearn(tree, X, y)
        assert model.predict(X) == tree.predict(X).tolist()
        assert model.scores()["training"]["rows"] == 60


@pytest.mark.parametrize("seed", range(8))
def test_it_is_that_very_tree(seed):
    random = np.random.default_rng(seed)
    X, new = random.normal(size=(150, 3)).round(1), random.normal(size=(300, 3)).round(2)
    y = random.choice([2, 10, 33], 150)  # which sort otherwise as words
    new[random.random(new.shape) < 0.1] = np.nan
    if seed % 2:
        X[random.random(X.shape) < 0.2] = np.nan
    estimator = [
        DecisionTreeClassifier(max_depth=4, class_weight="balanced"),
        DecisionTreeClassifier(criterion="log_loss", max_leaf_nodes=20),
        DecisionTreeClassifier(splitter="random", min_samples_leaf=2),
        DecisionTreeRegressor(max_depth=6),
    ][seed // 2]
    estimator.set_params(random_state=seed).fit(X, y)
    model = splitlab.from_sklearn(estimator, X, y)
    assert model.predict(new) == estimator.predict(new).tolist()
    found = nodes(json.loads(json.dumps(model.to_json(), allow_nan=False)))
    source = estimator.tree_
    assert sorted(n["n"] for n in found) == pytest.approx(sorted(source.weighted_n_node_samples))
    assert (found[0]["threshold"], found[0]["impurity"]) == (
        source.threshold[0],
        source.impurity[0],
    )
    assert list(model.importance().values()) == pytest.approx(estimator.feature_importances_)
    if seed < 6:
        assert model.scores()["training"]["accuracy"] == pytest.approx(estimator.score(X, y))
    assert model._repr_svg_().startswith("<svg")


def test_names_come_from_the_frame_and_thresholds_print_plainly():
    X, y = pd.DataFrame({"a": [0, 0, 0], "length": [1.9, 3.0, 4.0]}), ["no", "yes", "yes"]
    model = splitlab.from_sklearn(DecisionTreeClassifier().fit(X, y), X[["length", "a"]], y)
    assert str(model).startswith("length ≤ 2.45?  (3 rows, gain 0.444)")
    assert model.predict(X[["length", "a"]]) == y


def test_a_forests_tree_gets_the_names_of_its_classes():
    X, y = np.arange(20.0).reshape(-1, 1), ["low"] * 10 + ["high"] * 10
    forest = RandomForestClassifier(2, random_state=0).fit(X, y)
    model = splitlab.from_sklearn(forest.estimators_[0], X, y, feature_names=["n"])
    assert model.predict({"n": [0, 19]}) == ["low", "high"]
    with pytest.raises(ValueError, match="estimators_"):
        splitlab.from_sklearn(ensemble.AdaBoostClassifier().fit(X, y), X, y)


def test_mistakes_are_named():
    X, y = [[1], [2]], ["a", "b"]
    tree = DecisionTreeClassifier().fit(X, y)
    for given, message in [
        ((DecisionTreeClassifier(), X, y), "not fitted"),
        ((tree, [[1, 2], [3, 4]], y), "the 1 columns"),
        ((tree, X, ["a"]), "y has 1"),
        ((tree, X, ["a", "c"]), "other classes"),
        ((tree, [["p"], ["q"]], y), "numbers only"),
    ]:
        with pytest.raises(ValueError, match=message):
            splitlab.from_sklearn(*given)
