"""`splitlab.from_sklearn`: scikit-learn's nodes, one for one, as Splitlab's."""

from __future__ import annotations

from array import array
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from splitlab.api.errors import FitError
from splitlab.api.model import FittedModel
from splitlab.api.origin import Origin
from splitlab.api.python_source import SINGLE
from splitlab.api.scikit_checks import fits_columns, fits_targets, learned_residuals
from splitlab.experiment.models.base import GROWTH, Model
from splitlab.experiment.models.tree import TreeModel
from splitlab.experiment.pipeline import Experiment, Pipeline
from splitlab.experiment.setting import defaults
from splitlab.trees.dataset import Column, Dataset
from splitlab.trees.node import Node
from splitlab.trees.questions import NO, YES, Threshold
from splitlab.trees.tree import Tree

if TYPE_CHECKING:
    from splitlab.trees.runtime import Steps

LAYOUTS = ("left_to_right", "top_down")
MAX_LEVELS = 200  # JSON and the layout recurse
MAX_FLOAT32 = float(np.finfo(np.float32).max)
ADVICE = "For one tree of an ensemble, use from_sklearn(ensemble, X, y, member=0)."


class TakenOver(TreeModel):
    def own_scores(self) -> Steps[dict[str, float | None]]:
        """Its leaves' counts may be of weights, or of other rows."""
        return Model.own_scores(self)


class ScikitModel(FittedModel):
    _number_source = SINGLE

    def _new_rows(self, table: Any, answers: Mapping[str, Any]) -> Dataset:
        data = super()._new_rows(table, answers)
        return data.with_columns([Column(c.name, _single(c.values)) for c in data.columns])


class BoostingRound(ScikitModel):
    def scores(self) -> dict[str, dict[str, Any]]:
        raise FitError(
            "This tree is a round of boosting. It predicts a step towards y, and so has no score "
            "of its own. Use the ensemble's score(X, y)."
        )


def from_sklearn(
    estimator: Any,
    X: Any,
    y: Any,
    feature_names: Sequence[str] | None = None,
    names: Mapping[Any, str] | None = None,
    layout: str = LAYOUTS[0],
    member: int | None = None,
) -> FittedModel:
    whole, places = estimator, None
    if member is not None:
        estimator, places = _member(whole, member)
    _check(estimator)
    if layout not in LAYOUTS:
        raise FitError(f"`layout` must be one of {', '.join(LAYOUTS)}.")
    (features, grid), labels = _grid(whole, X, feature_names), np.ravel(y).tolist()
    if len(labels) != len(grid):
        raise FitError(f"X has {len(grid)} rows, but y has {len(labels)}.")
    columns = [
        Column(name, [None if value != value else value for value in values])
        for name, values in zip(features, grid.T.tolist())
    ]
    classes = _classes(estimator, labels) if hasattr(estimator, "classes_") else []
    words = {label: str(label) for label in classes}
    is_round = hasattr(whole, "train_score_")  # of gradient boosting, whose y may be classes
    targets = [words[each] if classes else _number(each) for each in labels]
    data = Dataset(columns, targets)
    criterion = (
        "gini" if estimator.criterion == "gini" else "entropy" if classes else "squared_error"
    )
    state = defaults(GROWTH) | {"model": "tree", "criterion": criterion, "layout": layout}
    experiment = Experiment(Pipeline([TakenOver]), state, data)
    source = _Source(estimator.tree_, list(words.values()), places or range(len(columns)))
    tree = Tree(data, experiment.model.growth, _node(source, 0, data, "", data.rows()))
    target = str(getattr(y, "name", None) or "y")
    if member is None and not fits_columns(estimator, tree, grid):
        raise FitError("The tree was not fitted on these columns of X. " + ADVICE)
    if is_round or (member is None and learned_residuals(estimator, tree, grid)):
        is_round, target = True, f"a step towards {target}"
        data = Dataset(columns, tree.predictions(data))  # which a leaf's bar is measured against
        experiment, tree = Experiment(experiment.pipeline, state, data), tree.with_data(data)
    elif member is None and not fits_targets(estimator, tree, grid):
        raise FitError("The tree was not fitted on this X and y. " + ADVICE)
    experiment.model.members = [tree]
    origin = Origin(target, features, {word: label for label, word in words.items()})
    shown = {str(word): name for word, name in (names or {}).items()}
    return (BoostingRound if is_round else ScikitModel)(experiment, origin, shown)


def _member(ensemble: Any, number: int) -> tuple[Any, list[int] | None]:
    """One of its trees, and the columns that bagging dealt to it."""
    if not hasattr(ensemble, "estimators_"):
        raise FitError(f"`member` needs a fitted ensemble, not this {type(ensemble).__name__}.")
    trees = ensemble.estimators_
    trees = list(trees.flat) if isinstance(trees, np.ndarray) else trees
    if not isinstance(number, int | np.integer) or not -len(trees) <= number < len(trees):
        raise FitError(f"`member` must be a whole number from 0 to {len(trees) - 1}.")
    dealt = getattr(ensemble, "estimators_features_", None)
    return trees[number], dealt and dealt[number].tolist()


def _number(label: Any) -> float:
    """A round of boosting for classes is a regression tree, whatever y holds."""
    try:
        return float(label)
    except (TypeError, ValueError):
        return float("nan")


def _check(estimator: Any) -> None:
    kind = type(estimator).__name__
    if not hasattr(estimator, "get_n_leaves"):
        hint = (
            " Choose one of its `estimators_`, with member=0."
            if hasattr(estimator, "n_estimators")
            else ""
        )
        hint = (
            " Pass its last step, and X as that sees it." if hasattr(estimator, "steps") else hint
        )
        raise FitError(
            f"This takes a DecisionTreeClassifier or a DecisionTreeRegressor, not a {kind}.{hint}"
        )
    if not hasattr(estimator, "tree_"):
        raise FitError(f"This {kind} is not fitted. Call its fit(X, y) first.")
    if estimator.n_outputs_ != 1:
        raise FitError(f"This {kind} predicts several targets. Fit it to one.")
    if estimator.get_depth() > MAX_LEVELS:
        raise FitError(f"This {kind} is deeper than the limit of {MAX_LEVELS}.")


def _grid(estimator: Any, X: Any, names: Sequence[str] | None) -> tuple[list[str], Any]:
    """The names of the columns, and their values in 32 bits. A gap is NaN."""
    learned, count = list(getattr(estimator, "feature_names_in_", ())), estimator.n_features_in_
    if learned and hasattr(X, "columns"):
        if lacking := [name for name in learned if name not in list(X.columns)]:
            raise FitError(f"X lacks the column {lacking[0]!r}, which the tree was fitted on.")
        X = X[learned]
    try:
        cells = X.astype("float32") if hasattr(X, "iloc") else X  # NumPy refuses pandas' NA
        grid = np.asarray(X.toarray() if hasattr(X, "toarray") else cells, dtype=np.float32)
    except (TypeError, ValueError):
        raise FitError("X must hold numbers only, as it did when the tree was fitted.") from None
    if grid.ndim != 2 or grid.shape[1] != count:
        raise FitError(f"X must have the {count} columns that the tree was fitted on. {ADVICE}")
    if names is None:
        names = learned or list(getattr(X, "columns", [f"x{at}" for at in range(count)]))
    if not len(names) == len({str(name) for name in names}) == count:
        raise FitError(f"`feature_names` must be {count} different names.")
    return [str(name) for name in names], grid


def _classes(estimator: Any, labels: list[Any]) -> list[Any]:
    """In the estimator's order. A forest's trees know them only by their number."""
    learned, given = estimator.classes_.tolist(), sorted(set(labels))
    if given != learned and learned != list(range(len(given))):
        raise FitError("y has other classes than the tree learned. Pass what it was fitted on.")
    return given


class _Source(NamedTuple):
    nodes: Any
    classes: list[str]  # in the estimator's order, in which it also breaks a tie
    places: Sequence[int]  # of its columns, among those of X


def _node(whole: _Source, at: int, data: Dataset, path: str, rows: list[int]) -> Node:
    source, classes, places = whole
    n, value = _whole(source.weighted_n_node_samples[at]), source.value[at][0]
    counts = {name: _whole(n * share / value.sum()) for name, share in zip(classes, value)}
    prediction = classes[value.argmax()] if classes else float(value[0])
    impurity = max(float(source.impurity[at]), 0.0)
    node = Node(path, rows, None, n, [counts[c] for c in data.classes], impurity, prediction)
    node.mean, node.stop = (float(value[0]), 0.0), "depth" if impurity else "pure"
    below = source.children_left[at], source.children_right[at]
    if below[0] < 0:
        return node
    place = places[source.feature[at]]
    column, gaps = data.columns[place], YES if source.missing_go_to_left[at] else NO
    # An infinite threshold parts the gaps from all numbers, and JSON has no infinity.
    pivot = min(float(source.threshold[at]), MAX_FLOAT32)
    question = Threshold(place, pivot, gaps)
    parts = question.divide(column.values, rows, gaps)
    known = [[v for row in part if (v := column.values[row]) is not None] for part in parts]
    if all(known):
        question.neighbours = max(known[YES]), min(known[NO])
    children = [
        _node(whole, child, data, path + letter, part)
        for child, letter, part in zip(below, question.letters, parts)
    ]
    fall = impurity - sum(child.n / n * child.impurity for child in children)
    node.ask(question, children, max(fall, 0.0))
    if not column.has_gaps:  # it needs no mention if it follows the larger side anyway
        question.gaps = None
        question.gaps = None if node.gaps() == gaps else gaps
    return node


def _whole(weight: float) -> float:
    return round(weight) if abs(weight - round(weight)) < 1e-9 * weight + 1e-300 else float(weight)


def _single(values: list[Any]) -> list[Any]:
    """scikit-learn rounds each value to 32 bits before it compares."""
    rounded = array("f", [value or 0.0 for value in values])
    return [None if value is None else single for value, single in zip(values, rounded)]
