"""`splitlab.TreeClassifier` and `splitlab.TreeRegressor`: the engine's tree, for scikit-learn."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from datetime import date, timedelta
from numbers import Real
from typing import Any, Self

import numpy as np

from splitlab.api import arrays, routing
from splitlab.api.errors import FitError
from splitlab.api.garbage import seldom_collected
from splitlab.api.model import FittedModel
from splitlab.api.origin import Origin
from splitlab.api.recipe import Recipe
from splitlab.experiment.models.base import Model
from splitlab.experiment.presets import NONE
from splitlab.experiment.textbook.pruning import VALIDATED
from splitlab.trees.pruning import pruning_path
from splitlab.trees.runtime import finish
from splitlab.trees.tree import Tree

try:
    from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin, clone
    from sklearn.utils import Bunch, check_array, check_consistent_length, column_or_1d
    from sklearn.utils.class_weight import compute_sample_weight
    from sklearn.utils.multiclass import check_classification_targets
    from sklearn.utils.validation import check_is_fitted, validate_data
except ImportError as error:
    raise ImportError(
        'The estimators need scikit-learn 1.6 or later: pip install "splitlab[sklearn]". '
        "splitlab.fit works without it."
    ) from error

AUTO = "auto"
CONVERT = "Turn it into numbers or words, or drop it."
SHOWN_LEAVES = 40  # in a notebook, a larger tree has its far branches folded
LIGHTEST = 1e-9  # of the mean weight. Anything less is lost in the rounding of the others' sum
MOST_WHOLE_WEIGHT = 1e6  # in all. Whole weights are quicker, but have their logarithms tabulated


class _TreeEstimator(BaseEstimator):  # type: ignore[misc]
    max_depth: Any
    min_weight_fraction_leaf: Any

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """A weight of 2 counts a row twice."""
        recipe = Recipe(self._options())
        X = _table(X)
        validate_data(self, X, y, skip_check_array=True)
        target, y = str(getattr(y, "name", None) or "y"), column_or_1d(y, warn=True)
        check_consistent_length(X, y)
        targets, labels = self._targets(y)
        weights = self._weights(y, _checked_weights(sample_weight, len(y)))

        unnamed = getattr(X, "columns", [f"x{at}" for at in range(self.n_features_in_)])
        names, cells = [str(name) for name in unnamed], arrays.columns_of(X)
        self._readers = [arrays.ColumnReader(*each) for each in zip(names, cells)]
        for reader, each in zip(self._readers, cells):
            if each.dtype == object and any(
                isinstance(v, date | timedelta) for v in reader.word_of
            ):
                raise FitError(f"The column {reader.name!r} holds dates. {CONVERT}")
        if weights is not None:
            kept = np.flatnonzero(weights > LIGHTEST * weights.mean())
            if not len(kept):
                raise FitError("Every row's weight is zero. Give some a weight.")
            cells, targets = [each.take(kept) for each in cells], targets[kept]
            weights = weights[kept]
        columns = [reader.column(each) for reader, each in zip(self._readers, cells)]
        data = arrays.dataset(columns, targets.tolist(), list(labels))
        experiment = recipe.experiment(data)
        self._grow(experiment.model, weights)
        self._tree: Tree = experiment.model.members[0]
        self.model_ = FittedModel(experiment, Origin(target, names, labels), {})
        return self

    @property
    def feature_importances_(self) -> Any:
        """Each column's share of the gain."""
        return np.array(self._fitted_tree().importance())

    def cost_complexity_pruning_path(self, X: Any, y: Any, sample_weight: Any = None) -> Any:
        """The `ccp_alphas` at which the tree shrinks, and the `impurities` left in its leaves."""
        tree = clone(self).set_params(ccp_alpha=0).fit(X, y, sample_weight)._tree
        links = pruning_path(tree)
        savings = np.cumsum([0, *(link.saving for link in links)])
        return Bunch(
            ccp_alphas=np.array([0, *(link.strength for link in links)], float),
            impurities=np.maximum(tree.root.impurity - (savings[-1] - savings), 0),
        )

    def get_depth(self) -> int:
        return self._fitted_tree().depth

    def get_n_leaves(self) -> int:
        return len(self._fitted_tree().leaves)

    def _targets(self, y: Any) -> tuple[Any, dict[str, Any]]:
        """As the engine takes them; and by its word, the caller's own value for each class."""
        raise NotImplementedError

    def _weights(self, y: Any, weights: Any) -> Any:
        return weights

    def _grow(self, model: Model, weights: Any) -> None:
        growth, rows = model.growth, model.rows
        # A lesson's `max_depth` ends at 30 only for the sake of its page.
        growth.max_depth = sys.maxsize if self.max_depth is None else int(self.max_depth)
        total = len(rows) if weights is None else weights[rows].sum()
        growth.min_samples_leaf = max(
            growth.min_samples_leaf, float(self.min_weight_fraction_leaf) * total
        )
        if weights is not None:
            is_whole = (weights % 1 == 0).all() and total <= MOST_WHOLE_WEIGHT
            model.weights = weights.astype(int if is_whole else float).tolist()
        try:
            with seldom_collected():
                finish(model.fit())
        except RecursionError:
            raise FitError("The tree is too deep to prune. Give a `max_depth`.") from None

    def _options(self) -> dict[str, Any]:
        """As `splitlab.fit` takes them. Those at their default need no stage in the pipeline."""
        depth, share = self.max_depth, self.min_weight_fraction_leaf
        if depth is not None and not (isinstance(depth, int | np.integer) and depth >= 0):
            raise FitError("`max_depth` must be a whole number from 0, or None for no limit.")
        if not (isinstance(share, Real) and 0 <= float(share) <= 0.5):
            raise FitError("`min_weight_fraction_leaf` must be a number from 0 up to 0.5.")
        options: dict[str, Any] = self.get_params(deep=False)
        for name in ("max_depth", "min_weight_fraction_leaf", "class_weight"):
            options.pop(name, None)
        if options["pruning"] not in VALIDATED:  # so that one search can try each method
            del options["validation_share"], options["split_seed"]
        if options["pruning"] == AUTO:
            del options["pruning"]
        if options["ccp_alpha"] == 0:
            del options["ccp_alpha"]
        return options

    def _fitted_tree(self) -> Tree:
        check_is_fitted(self, "model_")
        return self._tree

    def _answers(self, X: Any) -> Any:
        tree, X = self._fitted_tree(), _table(X)
        validate_data(self, X, reset=False, skip_check_array=True)
        asked = {node.question.column for node in tree.cuts if node.question}
        columns = [
            reader.read(cells) if at in asked else None
            for at, (reader, cells) in enumerate(zip(self._readers, arrays.columns_of(X)))
        ]
        return routing.answers(tree, columns, X.shape[0])

    def __getstate__(self) -> dict[str, Any]:
        """The model goes first, as it knows how to pickle a deep tree."""
        state: dict[str, Any] = super().__getstate__()
        return {"model_": self.model_} | state if "model_" in state else state

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.sparse = True
        return tags

    @property
    def _repr_html_(self) -> Any:
        """A notebook would prefer scikit-learn's box of parameters to the picture."""
        if hasattr(self, "model_"):
            raise AttributeError("_repr_html_")
        return super()._repr_html_

    def _repr_mimebundle_(self, **choices: Any) -> Any:
        if not hasattr(self, "model_"):
            return super()._repr_mimebundle_(**choices)
        return {"text/plain": repr(self), "image/svg+xml": self._repr_svg_()}

    def _repr_svg_(self) -> str | None:
        return self.model_._picture(SHOWN_LEAVES) if hasattr(self, "model_") else None


class TreeClassifier(ClassifierMixin, _TreeEstimator):  # type: ignore[misc]
    """A decision tree that takes words and gaps as they are.

    The options are those of `splitlab.fit` for one tree. `algorithm` is "id3", "c4.5" or "cart",
    and settles each option that is left at None or "auto". `max_depth=None` is no limit.
    `pruning="pre"` and `"reduced_error"` judge on a `validation_share` of the rows.

    Once it is fitted, `model_` is the model that `splitlab.fit` gives, to print or to save.
    """

    def __init__(
        self,
        *,
        algorithm: str | None = None,
        criterion: str | None = None,
        max_depth: int | None = None,
        min_samples_leaf: int = 1,
        min_weight_fraction_leaf: float = 0.0,
        min_gain: float = 0.0,
        branches: str | None = None,
        missing: str | None = None,
        min_samples_branch: int | None = None,
        pruning: str | None = AUTO,
        validation_share: float | None = None,
        split_seed: int = 0,
        ccp_alpha: float = 0.0,
        class_weight: Any = None,
    ) -> None:
        self.algorithm = algorithm
        self.criterion = criterion
        self.max_depth = max_depth
        self.min_samples_leaf = min_samples_leaf
        self.min_weight_fraction_leaf = min_weight_fraction_leaf
        self.min_gain = min_gain
        self.branches = branches
        self.missing = missing
        self.min_samples_branch = min_samples_branch
        self.pruning = pruning
        self.validation_share = validation_share
        self.split_seed = split_seed
        self.ccp_alpha = ccp_alpha
        self.class_weight = class_weight

    def predict(self, X: Any) -> Any:
        places = self._answers(X).argmax(axis=1)
        return self.classes_[places]

    def predict_proba(self, X: Any) -> Any:
        """For each row, the share of each of `classes_`."""
        return self._answers(X)

    def _options(self) -> dict[str, Any]:
        if self.criterion == "squared_error":
            raise FitError("`squared_error` predicts a number. Use TreeRegressor.")
        return super()._options()

    def _targets(self, y: Any) -> tuple[Any, dict[str, Any]]:
        if y.dtype == object:
            if None in arrays.coded(y).words:
                raise FitError("y has gaps. Leave out the rows that have no class.")
        else:
            check_array(y, dtype=None, ensure_2d=False, input_name="y")
        check_classification_targets(y)
        self.classes_, places = np.unique(y, return_inverse=True)
        labels = {str(label): label for label in self.classes_.tolist()}
        return np.array(list(labels), object)[places], labels

    def _weights(self, y: Any, weights: Any) -> Any:
        if self.class_weight in (None, NONE):
            return weights
        by_class = _checked(compute_sample_weight(self.class_weight, y), "class_weight")
        return by_class if weights is None else by_class * weights


class TreeRegressor(RegressorMixin, _TreeEstimator):  # type: ignore[misc]
    """A regression tree that takes words and gaps as they are.

    Its options are those of `TreeClassifier`, less `class_weight`. An `algorithm` brings its way
    with words and gaps, but neither its criterion nor its pruning, which count classes.
    """

    def __init__(
        self,
        *,
        algorithm: str | None = None,
        criterion: str = "squared_error",
        max_depth: int | None = None,
        min_samples_leaf: int = 1,
        min_weight_fraction_leaf: float = 0.0,
        min_gain: float = 0.0,
        branches: str | None = None,
        missing: str | None = None,
        min_samples_branch: int | None = None,
        pruning: str | None = None,
        validation_share: float | None = None,
        split_seed: int = 0,
        ccp_alpha: float = 0.0,
    ) -> None:
        self.algorithm = algorithm
        self.criterion = criterion
        self.max_depth = max_depth
        self.min_samples_leaf = min_samples_leaf
        self.min_weight_fraction_leaf = min_weight_fraction_leaf
        self.min_gain = min_gain
        self.branches = branches
        self.missing = missing
        self.min_samples_branch = min_samples_branch
        self.pruning = pruning
        self.validation_share = validation_share
        self.split_seed = split_seed
        self.ccp_alpha = ccp_alpha

    def predict(self, X: Any) -> Any:
        return self._answers(X)[:, 0]

    def _options(self) -> dict[str, Any]:
        if self.criterion != "squared_error":
            raise FitError("`criterion` must be squared_error. For classes, use TreeClassifier.")
        return {"pruning": NONE} | super()._options()

    def _targets(self, y: Any) -> tuple[Any, dict[str, Any]]:
        return check_array(y, dtype=float, ensure_2d=False, input_name="y"), {}


def _table(X: Any) -> Any:
    """A DataFrame as it is, and anything else as an array whose cells keep their types."""
    if hasattr(X, "columns") and min(X.shape):
        kinds: Sequence[Any] = list(X.dtypes)
        for name, kind in zip(X.columns, kinds):
            if getattr(kind, "kind", None) in ("M", "m", "c") or hasattr(kind, "freq"):
                raise FitError(f"The column {name!r} is of the type {kind}. {CONVERT}")
        return X
    if isinstance(X, list | tuple) and np.asarray(X).dtype.kind == "U":
        X = np.array(X, object)  # or the numbers beside words would become words
    X = X.toarray() if hasattr(X, "toarray") else X
    return check_array(X, dtype=None, ensure_all_finite=False, input_name="X")


def _checked_weights(given: Any, size: int) -> Any:
    """Limits count rows by weight, so weights that are shares of 1 are scaled to a mean of 1."""
    if given is None:
        return None
    weights = _checked(np.full(size, given) if np.isscalar(given) else given, "sample_weight")
    if weights.shape != (size,):
        raise FitError(f"`sample_weight` must have one number for each of the {size} rows.")
    return weights / min(weights[weights > 0].mean(), 1) if weights.any() else weights


def _checked(weights: Any, name: str) -> Any:
    weights = check_array(weights, dtype=float, ensure_2d=False, input_name=name)
    if (weights < 0).any():
        raise FitError(f"`{name}` must not be negative.")
    return weights
