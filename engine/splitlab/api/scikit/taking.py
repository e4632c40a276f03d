"""From an estimator, a pipeline or a search to a model."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

from splitlab.api import arrays
from splitlab.api.errors import FitError
from splitlab.api.garbage import seldom_collected
from splitlab.api.model import FittedModel
from splitlab.api.origin import Origin
from splitlab.api.scikit import checks
from splitlab.api.scikit.models import ScikitModel, TakenOver, TakenOverForest
from splitlab.api.scikit.nodes import root_of
from splitlab.api.scikit.preparation import output_names, prepared, unwrapped
from splitlab.api.scikit.terms import terms_of
from splitlab.experiment.models.base import GROWTH
from splitlab.experiment.pipeline import Experiment, Pipeline
from splitlab.experiment.setting import defaults
from splitlab.trees.dataset import Column
from splitlab.trees.runtime import copy_of
from splitlab.trees.settings import Settings
from splitlab.trees.tree import Tree

LAYOUTS = ("left_to_right", "top_down")
MAX_LEVELS = 200  # JSON and the layout recurse
ADVICE = "For one tree of an ensemble, use from_sklearn(ensemble, X, y, member=0)."
Member = tuple[Any, list[int] | None]  # a tree, and the columns that bagging dealt to it


@seldom_collected()
def from_sklearn(
    estimator: Any,
    X: Any,
    y: Any,
    feature_names: Sequence[str] | None = None,
    names: Mapping[Any, str] | None = None,
    layout: str = LAYOUTS[0],
    member: int | None = None,
) -> FittedModel:
    if layout not in LAYOUTS:
        raise FitError(f"`layout` must be one of {', '.join(LAYOUTS)}.")
    steps, whole = unwrapped(estimator)
    shown = {str(word): name for word, name in (names or {}).items()}
    own: FittedModel | None = getattr(whole, "model_", None) if member is None else None
    if own and not steps:
        experiment = copy_of(own._experiment)
        experiment.state = experiment.state | {"layout": layout}
        return FittedModel(experiment, own._origin, shown)

    members = [] if own else _members(whole, member)
    is_forest = member is None and hasattr(whole, "estimators_")
    X, features = _table(steps[0] if steps else whole, X, feature_names)
    seen = prepared(steps, X)
    seen_names = output_names(steps, seen, features) if steps else features
    labels, target = np.ravel(y).tolist(), str(getattr(y, "name", None) or "y")
    if len(labels) != len(seen):
        raise FitError(f"X has {len(seen)} rows, but y has {len(labels)}.")
    if own:
        classes, is_round = list(own._origin.labels.values()), False
        trees = [_renamed(own._experiment.model.members[0], seen_names)]
    else:
        is_classifier = hasattr(members[0][0], "classes_")
        classes = _classes(whole, labels) if is_classifier else []
        grid = _grid(seen)
        trees = _trees(members, grid, seen_names, labels, classes)
        is_round = hasattr(whole, "train_score_")  # of gradient boosting, whose y may be classes
        if whole is members[0][0] and not steps:
            is_round = _checked_alone(whole, trees[0], grid)
    if is_round:
        data, target = trees[0].data, f"a step towards {target}"
        # A leaf's bar is measured against the targets.
        trees = [trees[0].with_data(arrays.dataset(data.columns, trees[0].predictions(data)))]

    terms = None
    if steps:
        read = partial(_as_own_tree_reads, whole._readers) if own else _in_32_bits
        # A tree of Splitlab's knows its rows by number, so it needs the very rows that it had.
        undo = not own or trees[0].data.size == len(labels)
        terms = terms_of(steps, read, X, features, trees, undo)
        trees = terms.trees
    origin = Origin(target, features, {str(label): label for label in classes})
    model = ScikitModel(_experiment(trees, is_forest, layout), origin, shown)
    model.terms, model.is_round = terms, is_round
    return model


def _members(whole: Any, member: int | None) -> list[Member]:
    kind = type(whole).__name__
    if hasattr(whole, "estimators_"):
        if not hasattr(whole, "score"):
            raise FitError(f"The trees of this {kind} cut at random, and learned nothing of y.")
        trees = whole.estimators_
        trees = list(trees.flat) if isinstance(trees, np.ndarray) else trees
        dealt = [own.tolist() for own in getattr(whole, "estimators_features_", ())]
        members: list[Member] = list(zip(trees, dealt or [None] * len(trees)))
        if member is not None:
            if not isinstance(member, int | np.integer) or not -len(trees) <= member < len(trees):
                raise FitError(f"`member` must be a whole number from 0 to {len(trees) - 1}.")
            members = [members[member]]
        elif not hasattr(whole, "bootstrap"):
            advice = "Choose one of its `estimators_`, with member=0."
            raise FitError(f"A {kind} does not average its trees, as a forest does. {advice}")
    elif hasattr(whole, "fit") and not hasattr(whole, "n_features_in_"):
        raise FitError(f"This {kind} is not fitted. Call its fit(X, y) first.")
    elif member is not None:
        raise FitError(f"`member` needs a fitted ensemble, not this {kind}.")
    else:
        members = [(whole, None)]
    for tree, _ in members:
        _check(tree, kind if tree is whole else f"{kind} of {type(tree).__name__}")
    return members


def _check(estimator: Any, kind: str) -> None:
    if not hasattr(estimator, "tree_"):
        raise FitError(f"This takes scikit-learn's decision trees and their forests, not a {kind}.")
    if estimator.n_outputs_ != 1:
        raise FitError(f"This {kind} predicts several targets. Fit it to one.")
    if estimator.get_depth() > MAX_LEVELS:
        raise FitError(f"This {kind} is deeper than the limit of {MAX_LEVELS}.")


def _table(first: Any, X: Any, names: Sequence[str] | None) -> tuple[Any, list[str]]:
    """X as the first step was fitted on it, and the names of its columns."""
    learned = list(getattr(first, "feature_names_in_", ()))
    if learned and hasattr(X, "columns"):
        if lacking := [name for name in learned if name not in list(X.columns)]:
            raise FitError(f"X lacks the column {lacking[0]!r}, which the model was fitted on.")
        X = X[learned]
    given = learned or list(getattr(X, "columns", ()))
    if not hasattr(X, "iloc"):
        X = X.toarray() if hasattr(X, "toarray") else X
        X = np.asarray(X) if np.asarray(X).dtype.kind != "U" else np.array(X, object)
    if X.ndim != 2:
        advice = "After a vectorizer, pass the tree alone, with the vectorizer's output as X."
        raise FitError(f"X must be a table, with rows and columns. {advice}")
    count = getattr(first, "n_features_in_", X.shape[1])
    if X.shape[1] != count:
        raise FitError(f"X must have the {count} columns that the model was fitted on. {ADVICE}")
    names = (given or [f"x{at}" for at in range(count)]) if names is None else names
    if not len(names) == len({str(name) for name in names}) == count:
        raise FitError(f"`feature_names` must be {count} different names.")
    return X, [str(name) for name in names]


def _grid(X: Any) -> Any:
    """In 32 bits. A gap is NaN."""
    try:
        return np.asarray(X.astype("float32"), dtype=np.float32)  # NumPy refuses pandas' NA
    except (TypeError, ValueError):
        raise FitError("X must hold numbers only, as it did when the tree was fitted.") from None


def _trees(
    members: list[Member], grid: Any, names: list[str], labels: list[Any], classes: list[Any]
) -> list[Tree]:
    columns = [Column(name, arrays.as_list(values)) for name, values in zip(names, grid.T)]
    words = {label: str(label) for label in classes}
    targets = [words[each] if classes else _number(each) for each in labels]
    data = arrays.dataset(columns, targets, list(words.values()))
    is_gini = members[0][0].criterion == "gini"
    growth = Settings("gini" if is_gini else "entropy" if classes else "squared_error")
    return [Tree(data, growth, root_of(tree, places, data)) for tree, places in members]


def _checked_alone(estimator: Any, tree: Tree, grid: Any) -> bool:
    """Refuses rows that cannot be a lone tree's own. Says if it is a round of boosting."""
    if not checks.fits_columns(estimator, tree, grid):
        raise FitError("The tree was not fitted on these columns of X. " + ADVICE)
    if checks.learned_residuals(estimator, tree, grid):
        return True
    if not checks.fits_targets(estimator, tree, grid):
        raise FitError("The tree was not fitted on this X and y. " + ADVICE)
    if checks.may_have_other_columns(estimator, tree, grid):
        raise FitError("The tree fits other columns of X as well as these. " + ADVICE)
    return False


def _experiment(trees: list[Tree], is_forest: bool, layout: str) -> Experiment:
    state = defaults(GROWTH) | {"criterion": trees[0].settings.impurity, "layout": layout}
    state |= {"model": "forest", "trees": len(trees)} if is_forest else {"model": "tree"}
    pipeline = Pipeline([TakenOverForest if is_forest else TakenOver])
    experiment = Experiment(pipeline, state, trees[0].data)
    experiment.model.members = trees
    return experiment


def _renamed(tree: Tree, names: list[str]) -> Tree:
    columns = [Column(name, column.values) for name, column in zip(names, tree.data.columns)]
    return tree.with_data(tree.data.with_columns(columns))


def _in_32_bits(cells: Any, place: int) -> Any:
    with np.errstate(over="ignore"):
        return arrays.floats(cells).astype(np.float32).astype(float)


def _as_own_tree_reads(readers: list[arrays.ColumnReader], cells: Any, place: int) -> Any:
    return readers[place].read(cells)


def _number(label: Any) -> float:
    """A round of boosting for classes is a regression tree, whatever y holds."""
    try:
        return float(label)
    except (TypeError, ValueError):
        return float("nan")


def _classes(estimator: Any, labels: list[Any]) -> list[Any]:
    """In the estimator's order. A forest's trees know them only by their number."""
    learned, given = estimator.classes_.tolist(), sorted(set(labels))
    if given != learned and learned != list(range(len(given))):
        raise FitError("y has other classes than the tree learned. Pass what it was fitted on.")
    return given
