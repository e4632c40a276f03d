"""The estimators, in the real scikit-learn."""

import copy
import pickle
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from sklearn.compose import make_column_transformer
from sklearn.ensemble import AdaBoostClassifier
from sklearn.impute import SimpleImputer
from sklearn.inspection import PartialDependenceDisplay, permutation_importance
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.tree import DecisionTreeRegressor
from sklearn.utils.estimator_checks import check_estimator

import splitlab
from splitlab import TreeClassifier, TreeRegressor

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
PENGUINS = pd.read_csv(Path(__file__).parents[2] / "lessons/data/penguins.csv")
X, Y = PENGUINS.drop(columns="species"), PENGUINS["species"]
ALGORITHMS = [None, "id3", "c4.5", "cart"]


def mixed_table(seed, size, words="abcd"):
    random = np.random.default_rng(seed)
    frame = pd.DataFrame(
        {
            "number": random.normal(size=size).round(1),
            "count": pd.array(random.integers(0, 5, size), "Int64"),
            "word": random.choice(list(words), size),
            "many": [f"w{n}" for n in random.integers(0, 90, size)],
            "grade": pd.Categorical(random.integers(1, 4, size)),
            "flag": pd.array(random.random(size) < 0.5, "boolean"),
        }
    )
    score = frame["number"] + (frame["word"] == "b") + random.normal(size=size) / 2
    return frame.mask(random.random(frame.shape) < 0.15), score


@pytest.mark.parametrize("kind", [TreeClassifier, TreeRegressor])
@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_scikit_learns_own_checks_all_pass(kind, algorithm):
    results = check_estimator(kind(algorithm=algorithm), on_fail=None)
    failed = {r["check_name"]: r["exception"] for r in results if r["status"] == "failed"}
    assert (failed, len(results) > 50) == ({}, True)


@pytest.mark.parametrize("seed", range(16))
def test_it_grows_and_predicts_as_the_engine_does(seed):
    (frame, score), new = mixed_table(seed, 150), mixed_table(seed + 99, 300, "abcde")[0]
    options, records = {"algorithm": ALGORITHMS[seed % 4]}, new.to_dict("records")
    if seed < 8:
        y = pd.cut(score, 3, labels=list("pqr")).astype(str)
        estimator = TreeClassifier(**options)
    else:
        y, estimator = score, TreeRegressor(**options)
        options |= {"criterion": "squared_error", "pruning": None}
    estimator.set_params(max_depth=30).fit(frame, y)
    model = splitlab.fit(frame.assign(y=y), "y", max_depth=30, **options)
    assert estimator.model_.to_json() == model.to_json()
    row_by_row = model.predict(records)
    for predictions in estimator.predict(new).tolist(), model.predict(new):
        assert predictions == (row_by_row if seed < 8 else pytest.approx(row_by_row))
    if seed < 8:
        shares = np.array(model.predict_proba(records))
        assert estimator.predict_proba(new) == pytest.approx(shares)
        assert np.array(model.predict_proba(new)) == pytest.approx(shares)


def test_every_column_is_used_and_words_stay_as_they_are():
    ids = pd.DataFrame({"id": [1, 2, 3, 4], "same": 0})
    assert TreeClassifier().fit(ids, list("aabb")).feature_importances_.tolist() == [1, 0]
    rows = [["NA", 1.5], ["na", 1.5], [None, 1.5], ["7", 1.5], ["7", 2.5]]
    assert TreeClassifier().fit(rows, list("abcde")).predict(rows).tolist() == list("abcde")
    assert TreeClassifier().fit(rows[3:], [0, 1]).model_.to_json()["threshold"] == 2


def test_depth_has_no_limit_and_a_deep_tree_is_pickled_copied_and_shown():
    rows, y = np.arange(1200).reshape(-1, 1), np.arange(1200) % 2
    tree = TreeClassifier().fit(rows, y)
    assert tree.get_depth() == 1199
    for twin in pickle.loads(pickle.dumps(tree)), copy.deepcopy(tree):
        assert twin.score(rows, y) == 1
    assert "+1161 leaves" in tree._repr_svg_().replace(",", "")
    assert TreeClassifier(max_depth=45).fit(rows[:99], y[:99]).get_depth() == 45


def test_a_tie_goes_to_the_first_of_the_classes_in_the_picture_too():
    tree = TreeClassifier().fit([[0], [0]], [10, 2])
    assert (tree.predict([[0]])[0], tree.model_.to_json()["prediction"]) == (2, "2")


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_weight_counts_a_row_that_often(algorithm):
    frame, score = mixed_table(3, 120)
    weights, y = np.random.default_rng(0).integers(0, 4, 120), score > 0
    rows = np.repeat(np.arange(120), weights)
    weighted = TreeClassifier(algorithm=algorithm).fit(frame, y, sample_weight=weights)
    repeated = TreeClassifier(algorithm=algorithm).fit(frame.iloc[rows], y.iloc[rows])
    assert weighted.predict_proba(frame) == pytest.approx(repeated.predict_proba(frame))


def test_weights_that_are_shares_grow_the_same_tree():
    plain = TreeClassifier(algorithm="c4.5").fit(X, Y)
    shares = TreeClassifier(algorithm="c4.5").fit(X, Y, sample_weight=np.full(len(X), 1 / len(X)))
    assert shares.predict_proba(X) == pytest.approx(plain.predict_proba(X))
    numbers = X.select_dtypes("number").fillna(0)
    boosted = AdaBoostClassifier(TreeClassifier(algorithm="c4.5", max_depth=1), n_estimators=20)
    assert boosted.fit(numbers, Y).score(numbers, Y) > 0.95


@pytest.mark.parametrize("seed", range(16))
def test_weights_of_any_size_give_shares(seed):
    frame, score = mixed_table(seed, 80)
    weights = 10 ** np.random.default_rng(seed).uniform(-20, 12 * (seed % 3), 80)
    options = {"algorithm": ALGORITHMS[seed % 4]}
    shares = TreeClassifier(**options).fit(frame, score > 0, weights).predict_proba(frame)
    assert shares.sum(axis=1) == pytest.approx(1)
    assert np.isfinite(TreeRegressor(**options).fit(frame, score, weights).predict(frame)).all()


def test_the_pruning_path_is_scikit_learns():
    random = np.random.default_rng(0)
    given = random.normal(size=(60, 1)), random.normal(size=60), random.integers(1, 4, 60)
    ours = TreeRegressor(ccp_alpha=9).cost_complexity_pruning_path(*given)
    theirs = DecisionTreeRegressor().cost_complexity_pruning_path(*given)
    assert ours.ccp_alphas == pytest.approx(theirs.ccp_alphas)
    assert ours.impurities == pytest.approx(theirs.impurities)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_each_alpha_of_the_pruning_path_gives_a_smaller_tree(algorithm):
    tree = TreeClassifier(algorithm=algorithm)
    alphas = tree.cost_complexity_pruning_path(X, Y).ccp_alphas
    leaves = [tree.set_params(ccp_alpha=alpha).fit(X, Y).get_n_leaves() for alpha in alphas]
    assert (leaves, leaves[-1]) == (sorted(set(leaves), reverse=True), 1)


def test_a_search_over_a_pipeline_with_words_and_gaps():
    filling = make_column_transformer(
        (SimpleImputer(), ["body_mass_g"]), remainder="passthrough"
    ).set_output(transform="pandas")
    grid = {
        "treeclassifier__algorithm": ["c4.5", "cart"],
        "treeclassifier__pruning": ["auto", "reduced_error"],
    }
    pipeline = make_pipeline(filling, TreeClassifier(validation_share=0.3))
    search = GridSearchCV(pipeline, grid, cv=3, error_score="raise")
    search.fit(X, Y, treeclassifier__sample_weight=np.arange(len(X)) % 3)
    assert min(search.cv_results_["mean_test_score"]) > 0.85
    assert len(set(search.cv_results_["mean_test_score"])) > 2


def test_folds_importance_and_partial_dependence():
    tree = TreeClassifier(algorithm="c4.5")
    assert cross_val_score(tree, X, Y, scoring="roc_auc_ovr", error_score="raise").mean() > 0.95
    found = permutation_importance(tree.fit(X, Y), X, Y, n_repeats=2, random_state=0)
    assert ((found.importances_mean != 0) <= (tree.feature_importances_ > 0)).all()
    assert found.importances_mean.max() > 0.1
    known = PENGUINS.dropna(subset="body_mass_g")
    table = known.drop(columns="body_mass_g").assign(bill_depth_mm=known["bill_depth_mm"].shift())
    mass = TreeRegressor(algorithm="cart", max_depth=4).fit(table, known["body_mass_g"])
    display = PartialDependenceDisplay.from_estimator(
        mass,
        table,
        ["species", "flipper_length_mm"],
        categorical_features=["species"],
        grid_resolution=5,
        ax=Figure().add_subplot(),
    )
    assert display.pd_results[0]["average"][0].argmax() == 2  # Gentoos are the heavy ones


@pytest.mark.parametrize(
    ("estimator", "message"),
    [
        (TreeClassifier(algorithm="c5"), "`algorithm` must be one of"),
        (TreeClassifier(max_depth=-1), "or None for no limit"),
        (TreeClassifier(min_samples_leaf=0.1), "a whole number"),
        (TreeClassifier(pruning="pre"), "give a `validation_share`"),
        (TreeClassifier(criterion="squared_error"), "Use TreeRegressor"),
        (TreeRegressor(criterion="gini"), "use TreeClassifier"),
        (TreeRegressor(pruning="pessimistic"), "counts wrong classes"),
    ],
)
def test_a_bad_option_is_named(estimator, message):
    with pytest.raises(ValueError, match=message):
        estimator.fit([[1], [2]], [0, 1])


def test_a_grid_of_numpys_numbers_is_taken():
    grid = dict.fromkeys(["min_weight_fraction_leaf", "ccp_alpha"], np.array([0.01], np.float32))
    grid |= dict.fromkeys(["max_depth", "min_samples_leaf"], np.arange(2, 3))
    assert (
        GridSearchCV(TreeClassifier(), grid, cv=2, error_score="raise").fit(X, Y).score(X, Y) > 0.9
    )


def test_bad_cells_are_named():
    tree, frame = TreeClassifier(), pd.DataFrame({"x": [1, 2]})
    for given, message in [
        ((frame.assign(day=pd.Timestamp(0)), [0, 1]), "'day' is of the type datetime"),
        ((frame.assign(day=pd.Timestamp(0).date()), [0, 1]), "'day' holds dates"),
        ((frame.assign(day=pd.Period("2020-01")), [0, 1]), "'day' is of the type period"),
        ((frame.assign(x=[1, np.inf]), [0, 1]), "'x' holds infinity"),
        ((frame, pd.Series(["a", None])), "y has gaps"),
        ((frame, [0, 1], [1, -1]), "must not be negative"),
    ]:
        with pytest.raises(ValueError, match=message):
            tree.fit(*given)
    with pytest.raises(ValueError, match="'x' as numbers, not as 'big'"):
        tree.fit(frame, [0, 1]).predict(frame.assign(x="big"))
    with pytest.raises(TypeError, match="forest"):
        TreeClassifier(forest=True)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"algorithm": "c4.5", "folds": 2, "test_share": 0.2},
        {"forest": {"trees": 3}, "ccp_alpha": 0.01, "class_weight": "balanced"},
        {"boosting": {"method": "log_loss", "rounds": 2}},
        {"boosting": {"method": "adaboost", "rounds": 2}},
        {"target": "year", "boosting": {"rounds": 2}},
        {"target": "sex", "decision_threshold": 0.3, "by_hand": {"root": "island = Dream"}},
        {"label_noise": 0.1, "noise_columns": 1, "row_id": "shuffled"},
    ],
    ids=str,
)
def test_a_model_of_fit_is_pickled(options):
    model = splitlab.fit(PENGUINS, **{"target": "species"} | options)
    unscored, scores = pickle.dumps(model), model.scores()
    for twin in map(pickle.loads, (unscored, pickle.dumps(model))):
        assert (twin.predict(PENGUINS), twin.scores()) == (model.predict(PENGUINS), scores)
        assert twin._repr_svg_() == model._repr_svg_()


def test_a_notebook_gets_the_tree_once_there_is_one():
    from IPython.core.formatters import DisplayFormatter

    tree = TreeClassifier(max_depth=1)
    assert set(DisplayFormatter().format(tree)[0]) == {"text/plain", "text/html"}
    shown = DisplayFormatter().format(tree.fit(X, Y))[0]
    assert set(shown) == {"text/plain", "image/svg+xml"}
    assert "flipper" in "".join(ElementTree.fromstring(shown["image/svg+xml"]).itertext())


def test_without_scikit_learn_all_else_works():
    script = """
import sys
sys.modules["sklearn"] = None
import pickle, splitlab
from splitlab import *
model = pickle.loads(pickle.dumps(splitlab.fit({"x": [1, 2], "y": ["a", "b"]}, "y")))
print(model.predict({"x": [2]}), hasattr(splitlab, "Other"))
try:
    splitlab.TreeClassifier
except ImportError as error:
    print(error)
"""
    first, second = subprocess.check_output([sys.executable, "-c", script], text=True).splitlines()
    assert (first, 'pip install "splitlab[sklearn]"' in second) == ("['b'] False", True)
