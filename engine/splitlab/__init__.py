"""Splitlab turns Markdown lessons into a static, interactive course on decision trees.

From Python, `fit` grows the model that a block would. `TreeClassifier` and `TreeRegressor` are
estimators for scikit-learn, and `from_sklearn` takes over a model of scikit-learn's own.
"""

import sys

# Every page and every command runs this file, so it loads nothing until a function is called.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from splitlab.api.estimators import TreeClassifier as TreeClassifier
    from splitlab.api.estimators import TreeRegressor as TreeRegressor
    from splitlab.api.model import FittedModel


def fit(table: "Any", target: "Any", **options: "Any") -> "FittedModel":
    """Fit a tree, a forest or boosting to a path, a DataFrame or a dict of columns.

    `target` names the column to predict. `options` are those of an explorer block, such as
    `max_depth=3`, `algorithm="c4.5"`, `forest={"trees": 100}` or `test_share=0.25`;
    `splitlab fit --help` lists them. Raises ValueError, with a remedy, for unfit input.
    """
    model: FittedModel = _api("fitting").fit(table, target, options)
    return model


def from_sklearn(estimator: "Any", X: "Any", y: "Any", **options: "Any") -> "FittedModel":
    """A fitted tree or random forest as it is, also in a Pipeline or a search, without a refit.

    `X` and `y` are what it learned from. `feature_names` names the columns of an array. With
    `member=N`, the model is a forest, bagging or boosting, and its tree N is taken.
    """
    model: FittedModel = _api("scikit.taking").from_sklearn(estimator, X, y, **options)
    return model


def _estimator(name: str) -> "Any":
    if name in ("TreeClassifier", "TreeRegressor"):
        return getattr(_api("estimators"), name)
    raise AttributeError("module 'splitlab' has no attribute %r" % name)


if sys.implementation.name != "micropython":  # where it would break `from splitlab import heap`
    __getattr__ = _estimator


def _api(module: str) -> "Any":
    """By name, or the build would follow the import and pack these modules for the page."""
    return __import__("splitlab.api." + module, None, None, ["*"])
