"""Shapley values, partial dependence and permutation importance, against the real things."""

import random
from itertools import combinations
from math import factorial, log

import numpy as np
import pytest
import xgboost
from sklearn.ensemble import GradientBoostingClassifier, GradientBoostingRegressor
from sklearn.inspection import partial_dependence
from sklearn.inspection import permutation_importance as their_permutation_importance
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from splitlab.experiment.contributions import Explanation
from splitlab.experiment.models.boosting import BoostingModel
from splitlab.experiment.models.forest import ForestModel
from splitlab.experiment.models.second_order import SecondOrderModel
from splitlab.experiment.models.tree import TreeModel
from splitlab.experiment.partial_dependence import mean_curve, own_curves, values_to_try
from splitlab.experiment.permutation import permutation_importance
from splitlab.experiment.textbook.adaboost import AdaBoostModel
from splitlab.trees.dataset import Column, Dataset
from splitlab.trees.questions import EVERY
from splitlab.trees.runtime import finish
from splitlab.trees.settings import Settings
from tests.support.runtimes import run_everywhere
from tests.trees.samples import matrix, noisy_curve, table, textbook_case
from tests.trees.test_second_order import xgboosted

STATE = {"trees": 4, "split_columns": "sqrt", "forest_seed": 0, "rounds": 4, "learning_rate": 0.5}


def fitted(kind, data, settings, weights=None, rows=None):
    model = kind(STATE, data, rows or data.rows(), settings, weights)
    finish(model.fit())
    return model


def explained(model, outcome, values):
    return Explanation(model, outcome, [[value] for value in values])


def marks_of(size):
    return lambda rows: np.isin(np.arange(size), rows).astype(float)


def beside_sklearn(name, seed):
    """One model, as Splitlab and as scikit-learn fit it. Large leaves keep gains from tying."""
    X, y, data = noisy_curve(seed, 200, columns=4)
    limits = {"max_depth": 4, "min_samples_leaf": 12, "random_state": 0}
    boosting = limits | {"n_estimators": STATE["rounds"], "learning_rate": STATE["learning_rate"]}
    weights = np.random.RandomState(seed).uniform(1, 1.01, len(y))
    classes = name in ("tree", "log loss", "three classes")
    if classes:
        y = np.array(list("abc"))[np.digitize(y, [-3, 3] if name != "log loss" else [1])]
        data = Dataset(data.columns, y.tolist())
    theirs = {
        "tree": DecisionTreeClassifier(criterion="entropy", **limits),
        "regression tree": DecisionTreeRegressor(**limits),
        "squared error": GradientBoostingRegressor(**boosting),
    }.get(name, GradientBoostingClassifier(**boosting))
    settings = Settings("entropy" if classes else "squared_error", 4, 12)
    if name == "squared error":
        return X, fitted(BoostingModel, data, settings), theirs.fit(X, y)
    ours = fitted(TreeModel if "tree" in name else BoostingModel, data, settings, weights.tolist())
    return X, ours, theirs.fit(X, y, sample_weight=weights)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", ["tree", "regression tree", "squared error", "log loss"])
def test_contributions_are_those_of_shap(name, seed):
    import shap

    X, ours, theirs = beside_sklearn(name, seed)
    explainer = shap.TreeExplainer(theirs, feature_perturbation="tree_path_dependent")
    wanted, base = explainer.shap_values(X), np.ravel(explainer.expected_value)[-1]
    last = max(len(ours.data.classes) - 1, 0)
    explanation = Explanation(ours, last, ours.data.values(), marks_of(len(X)))
    found = np.array(finish(explanation.contributions())).T
    assert found == pytest.approx(wanted[:, :, -1] if name == "tree" else wanted, abs=1e-9)
    assert finish(explanation.knowing(())) == pytest.approx(base)


@pytest.mark.parametrize("classes", [False, True])
def test_second_order_boosting_has_xgboosts_own_contributions(classes):
    _, y, data = noisy_curve(0, 200, columns=4)
    data = Dataset(data.columns, ["ab"[int(v > 0)] for v in y]) if classes else data
    state = STATE | {"reg_lambda": 1.0, "gamma": 0.0, "min_child_weight": 5.0}
    state["boosting_method"] = "log_loss" if classes else "squared_error"
    model = SecondOrderModel(
        state, data, data.rows(), Settings("gini" if classes else "squared_error", 3)
    )
    finish(model.fit())
    theirs = xgboosted(model.boosted, STATE["rounds"])
    wanted = theirs.predict(xgboost.DMatrix(matrix(data), nthread=1), pred_contribs=True)
    explanation = Explanation(model, int(classes), data.values(), marks_of(data.size))
    found = np.array(finish(explanation.contributions())).T
    # On a threshold, XGBoost's < and Splitlab's ≤ part ways.
    asked = [node.question for tree in model.members for node in tree.cuts]
    rows = [row for row in data.rows() if all(data.row(row)[q.column] != q.pivot for q in asked)]
    assert len(rows) > 190
    assert found[rows] == pytest.approx(wanted[rows, :-1], abs=1e-4)
    assert finish(explanation.knowing(())) == pytest.approx(wanted[0, -1], abs=1e-4)


def for_shap(tree, says):
    nodes, place = tree.nodes, {node.path: at for at, node in enumerate(tree.nodes)}
    left, right = (np.array([place.get(node.path + way, -1) for node in nodes]) for way in "yn")
    return {
        "children_left": left,
        "children_right": right,
        "children_default": left,
        "features": np.array([node.question.column if node.question else -2 for node in nodes]),
        "thresholds": np.array([node.question.pivot if node.question else 0.0 for node in nodes]),
        "values": np.array([[says(node)] for node in nodes]),
        "node_sample_weight": np.array([float(node.n) for node in nodes]),
    }


@pytest.mark.slow
def test_shap_agrees_on_the_vote_of_a_deep_forest():
    import shap

    X, y, data = noisy_curve(0, 300, columns=12)
    forest = fitted(
        ForestModel, Dataset(data.columns, ["ab"[int(v > 0)] for v in y]), Settings("gini", 30)
    )
    assert max(tree.depth for tree in forest.members) > 12
    trees = [for_shap(tree, lambda node: (node.prediction == "b") / 4) for tree in forest.members]
    wanted = shap.TreeExplainer({"trees": trees}).shap_values(X)
    found = finish(Explanation(forest, 1, data.values(), marks_of(len(X))).contributions())
    assert pytest.approx(wanted, abs=1e-9) == np.array(found).T


def expectation(node, values, known, says):
    """Straight from the definition."""
    question = node.question
    if not question:
        return says(node)
    value = values[question.column]
    if question.column not in known or (value is None and question.gaps == EVERY):
        return sum(c.n / node.n * expectation(c, values, known, says) for c in node.children)
    taken = [
        c for c, rows in zip(node.children, question.divide([value], [0], node.gaps())) if rows
    ]
    return expectation(taken[0], values, known, says) if taken else says(node)


def by_every_subset(worth, count):
    def step(column, known):
        orders = factorial(len(known)) * factorial(count - len(known) - 1)
        return orders / factorial(count) * (worth({*known, column}) - worth(set(known)))

    return [
        sum(
            step(column, known)
            for size in range(count)
            for known in combinations(set(range(count)) - {column}, size)
        )
        for column in range(count)
    ]


def strange_rows(data, seed):
    """Mixtures that training never saw, with gaps and a new word."""
    chance = random.Random(seed)
    pools = [c.values + [None] * 6 + ["new"] * 6 * (not c.numeric) for c in data.columns]
    return [[chance.choice(pool) for pool in pools] for _ in range(4)]


def as_data(rows):
    return table([""] * len(rows), **{f"c{at}": values for at, values in enumerate(zip(*rows))})


@pytest.mark.parametrize("seeds", [range(start, start + 50) for start in (0, 50, 100)])
def test_multiway_and_fractional_trees_agree_with_trying_every_subset(seeds):
    met = set()
    for seed in seeds:
        data, settings = textbook_case(seed)
        model = fitted(TreeModel, data, settings)
        root = model.members[0].root

        def says(node):
            return node.shares()[0] if node.counts else node.prediction

        for values in strange_rows(data, seed):
            wanted = by_every_subset(
                lambda known: expectation(root, values, known, says),  # noqa: B023
                len(values),
            )
            assert finish(explained(model, 0, values).contributions()) == pytest.approx(wanted)
            ends = model.members[0].ends(values)
            met |= {"torn"} if len(ends) > 1 else {"unanswered"} if ends[0][0].question else set()
    assert met == {"torn", "unanswered"}


def predicted(model, outcome, data):
    """In the model's scale, by way of its ordinary predictions."""
    if model.data.regression:
        return model.predict(data)
    if model.scale() == "score" or isinstance(model, AdaBoostModel):
        sums = finish(model._summing(data))[outcome]
        if model.scale() == "score":
            return [model.boosted.loss.start[outcome] + added for added in sums]
        whole = sum(model.boosted.alphas)
        return [votes / whole if whole else 1 / len(model.data.classes) for votes in sums]
    shares = finish(model.class_shares(data.rows(), data))
    if model.scale() == "log_odds":
        return [log(own[outcome] / own[1 - outcome]) for own in shares]
    return [own[outcome] for own in shares]


@pytest.mark.parametrize("kind", [TreeModel, ForestModel, BoostingModel, AdaBoostModel])
def test_any_models_contributions_are_shapley_values_that_add_up_to_its_prediction(kind):
    for seed in range(60):
        data, settings = textbook_case(seed)
        if kind is AdaBoostModel and data.regression:
            continue
        model, rows = fitted(kind, data, settings), strange_rows(data, seed)
        outcome, new = seed % (len(data.classes) or 1), as_data(rows)
        at_once = finish(Explanation(model, outcome, new.values(), marks_of(4)).contributions())
        base = finish(explained(model, outcome, data.row(0)).knowing(()))
        for row, prediction in enumerate(predicted(model, outcome, new)):
            one = explained(model, outcome, rows[row])
            found = finish(one.contributions())
            assert base + sum(found) == pytest.approx(prediction, abs=1e-6), seed
            assert found == pytest.approx([each[row] for each in at_once])
        wanted = by_every_subset(lambda known: finish(one.knowing(known)), len(found))  # noqa: B023
        assert found == pytest.approx(wanted), seed


def test_a_way_through_thirty_columns_is_exact_without_a_billion_subsets():
    """Each column singles out one row, so the tree is a chain."""
    columns = {f"c{at}": [float(row == at) for row in range(61)] for at in range(30)}
    data = table(["a"] * 30 + ["b"] * 31, **columns)
    model = fitted(TreeModel, data, Settings("gini", 30))
    assert model.members[0].depth == 30
    found = finish(explained(model, 1, data.row(60)).contributions())
    assert sum(found) == pytest.approx(30 / 61, abs=1e-14)
    assert found == sorted(found) and found[0] > 0


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(
    "name", ["tree", "regression tree", "squared error", "log loss", "three classes"]
)
def test_partial_dependence_and_own_curves_are_scikit_learns(name, seed):
    X, ours, theirs = beside_sklearn(name, seed)
    data, last = ours.data, max(len(ours.data.classes) - 1, 0)
    values = [round(v * 64) / 64 for v in values_to_try(data.columns[seed], data.rows())]
    wanted = partial_dependence(
        theirs, X, [seed], method="brute", kind="both", custom_values={seed: values}
    )
    curves = finish(own_curves(ours, data.rows(), seed, values, last))
    assert np.ptp(curves, axis=1).max() > 0.05
    assert np.array(curves) == pytest.approx(wanted["individual"][-1], abs=1e-9)
    assert mean_curve(curves) == pytest.approx(wanted["average"][-1], abs=1e-9)


def test_the_values_to_try_leave_out_gaps_outliers_and_rare_words():
    def tried(values):
        return values_to_try(Column("c", values), list(range(len(values))))

    assert tried([3.0, None, 1.0, 3.0]) == [1, 3]
    assert tried([None, None]) == []
    spread = tried([float(v) for v in range(99)] + [1e9])
    assert (len(spread), spread[0], spread[-1]) == (25, 2, 97)
    assert tried(list("abcdefghij") + list("cdefghij")) == list("cdefghij")


@pytest.mark.parametrize("name", ["tree", "squared error", "log loss"])
def test_permutation_importance_is_scikit_learns_up_to_the_luck_of_the_shuffles(name):
    X, ours, theirs = beside_sklearn(name, 0)
    scoring = "neg_mean_squared_error" if ours.data.regression else "accuracy"
    wanted = their_permutation_importance(
        theirs, X, ours.data.targets, scoring=scoring, n_repeats=30, random_state=0
    )
    found = finish(permutation_importance(ours, ours.rows))
    assert max(found) > 0.05
    assert (abs(found - wanted.importances_mean) <= 2 * wanted.importances_std + 1e-12).all()


@pytest.mark.slow
def test_every_runtime_gives_the_same_explanations():
    printed = run_everywhere("""
        from splitlab.experiment.contributions import Explanation
        from splitlab.experiment.models.boosting import BoostingModel
        from splitlab.experiment.models.forest import ForestModel
        from splitlab.experiment.partial_dependence import mean_curve, own_curves, values_to_try
        from splitlab.experiment.permutation import permutation_importance
        from splitlab.trees.dataset import Column, Dataset
        from splitlab.trees.numbers import fixed
        from splitlab.trees.random_state import RandomState
        from splitlab.trees.runtime import finish
        from splitlab.trees.textbook.settings import TextbookSettings

        chance = RandomState(7)
        columns = [Column(c, [float(chance.below(40)) for _ in range(60)]) for c in "abc"]
        columns.append(Column("d", [(None, "p", "q", "r")[chance.below(4)] for _ in range(60)]))
        data = Dataset(columns, ["xy"[a + chance.below(30) > 35] for a in columns[0].values])
        settings = TextbookSettings("gini", 4, branches="multiway", missing="fractional")
        state = {"trees": 5, "split_columns": 2, "forest_seed": 0}
        state.update({"rounds": 5, "learning_rate": 0.5})
        for kind in (ForestModel, BoostingModel):
            model = kind(state, data, data.rows(), settings)
            finish(model.fit())
            found = finish(permutation_importance(model, model.rows))
            for row in range(10):
                found += finish(Explanation(model, 1, [[v] for v in data.row(row)]).contributions())
            for place in (0, 3):
                values = values_to_try(columns[place], data.rows())
                found += mean_curve(finish(own_curves(model, data.rows(), place, values, 1)))
            print([fixed(value, 6) for value in found])
    """)
    assert printed["cpython"].count("0.") > 100
    assert printed["micropython"] == printed["pyodide"] == printed["cpython"]
