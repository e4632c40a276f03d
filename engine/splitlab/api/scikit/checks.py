"""Whether a scikit-learn tree was fitted on the rows that are given with it.

A member of an ensemble does not know which columns it was dealt, nor what it was taught to predict.
Its nodes give it away.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from splitlab.trees.node import Node
from splitlab.trees.tree import Tree

LEAST_DEALT_SEED = 1000  # an ensemble draws each tree's seed from two billion; people type 0 or 42
MOST_STEPS = 20_000  # of the search for other columns, after which they are taken to exist


def fits_columns(estimator: Any, tree: Tree, grid: Any) -> bool:
    """Each threshold lies midway between two values of its column."""
    for node in tree.cuts if estimator.splitter == "best" else ():
        assert node.question
        if not _is_midway(node.question.pivot, grid[node.rows, node.question.column]):
            return False
    return all(leaf.rows for leaf in tree.leaves) or bool(np.isnan(grid).any())


def fits_targets(estimator: Any, tree: Tree, grid: Any) -> bool:
    """Each leaf holds rows that could have given its prediction."""
    targets = tree.data.targets
    if not tree.data.regression:
        return bool(np.isnan(grid).any()) or _has_its_classes(estimator.tree_, 0, tree, tree.root)
    if estimator.monotonic_cst is not None:
        return True  # its leaves' values are clipped
    is_exact = _lends_generator(estimator) and _is_unweighted(estimator)
    room = 1e-9 * max(map(abs, targets))

    def fits(leaf: Node) -> bool:
        own = [targets[row] for row in leaf.rows]
        low, high = [sum(own) / len(own)] * 2 if is_exact else (min(own), max(own))
        return bool(low - room <= leaf.prediction <= high + room)

    return all(fits(leaf) for leaf in tree.leaves if leaf.rows)


def learned_residuals(estimator: Any, tree: Tree, grid: Any) -> bool:
    """Whether it is a round of gradient boosting, whose leaves are not means of these targets."""
    is_suspect = tree.data.regression and _lends_generator(estimator)
    return is_suspect and not fits_targets(estimator, tree, grid)


def may_have_other_columns(estimator: Any, tree: Tree, grid: Any) -> bool:
    """Whether bagging could have grown it on X's columns in another order, or on some twice.

    If it did, that order fits the nodes, and so the search cannot miss it.
    """
    seed, source = estimator.random_state, estimator.tree_
    is_dealt_seed = isinstance(seed, int | np.integer) and seed >= LEAST_DEALT_SEED
    if hasattr(estimator, "feature_names_in_") or not is_dealt_seed or not tree.cuts:
        return False
    saw_all = source.n_node_samples[0] == len(grid)
    if saw_all and not _is_unweighted(estimator) and not getattr(estimator, "class_weight", None):
        is_bootstrap = source.weighted_n_node_samples[0] == len(grid)
        if not is_bootstrap:  # the weights are the caller's, or AdaBoost's
            return False
    outcomes = np.array(tree.data.outcomes)
    if _grows_again(estimator, grid, outcomes, saw_all):
        return False
    # Each entry: the nodes yet to be fitted with their rows, and the column given to each feature.
    waiting: list[Any] = [([(0, np.arange(len(grid)))], {})]
    for _ in range(MOST_STEPS + source.node_count):
        if not waiting:
            return False
        nodes, given = waiting.pop()
        if not nodes:
            if not all(np.array_equal(grid[:, a], grid[:, b], True) for a, b in given.items()):
                return True
            continue
        (at, rows), feature = nodes[0], source.feature[nodes[0][0]]
        for column in [given[feature]] if feature in given else range(grid.shape[1]):
            values = grid[rows, column]
            yes = np.where(
                np.isnan(values), source.missing_go_to_left[at], values <= source.threshold[at]
            )
            below = [
                (source.children_left[at], rows[yes == 1]),
                (source.children_right[at], rows[yes == 0]),
            ]
            is_cut = estimator.splitter != "best" or _is_midway(source.threshold[at], values)
            if is_cut and all(
                _could_hold(estimator, c, outcomes[own], saw_all) for c, own in below
            ):
                inner = [(child, own) for child, own in below if source.children_left[child] >= 0]
                waiting.append((nodes[1:] + inner, given | {feature: column}))
    return True


def _grows_again(estimator: Any, grid: Any, outcomes: Any, saw_all: bool) -> bool:
    """From all of X, or from the sample that a forest draws with the tree's own seed."""
    from sklearn.base import clone

    source, weights = estimator.tree_, None
    if not saw_all:
        size = round(source.weighted_n_node_samples[0])
        drawn = np.random.RandomState(estimator.random_state).randint(
            0, len(grid), min(size, len(grid))
        )
        weights = np.bincount(drawn, minlength=len(grid))
    again = clone(estimator).fit(grid, outcomes, sample_weight=weights).tree_
    parts = ("feature", "threshold", "value")
    return all(np.array_equal(getattr(again, part), getattr(source, part)) for part in parts)


def _is_midway(threshold: float, values: Any) -> bool:
    with np.errstate(over="ignore"):
        opposite = (2 * threshold - values.astype(float)).astype(np.float32)
    return bool(np.isnan(values).any() or np.isin(opposite, values).any())


def _could_hold(estimator: Any, at: int, outcomes: Any, saw_all: bool) -> bool:
    """Whether the node's sample can have been drawn from rows with these outcomes."""
    count, value = estimator.tree_.n_node_samples[at], estimator.tree_.value[at][0]
    if len(outcomes) < count or (saw_all and len(outcomes) > count):
        return False
    if estimator.monotonic_cst is not None:
        return True
    if hasattr(estimator, "classes_"):
        present = np.bincount(outcomes, minlength=len(value))
        return bool(present[value > 0].all() and present[value > 0].sum() >= count)
    room = 1e-9 * np.abs(outcomes).max()
    return bool(outcomes.min() - room <= value[0] <= outcomes.max() + room)


def _has_its_classes(source: Any, at: int, tree: Tree, node: Node) -> bool:
    """Each leaf gets all the classes that it counted, and at least as many rows of them."""
    if node.children:
        below = zip((source.children_left[at], source.children_right[at]), node.children)
        return all(_has_its_classes(source, place, tree, child) for place, child in below)
    counted = {name for name, n in zip(tree.data.classes, node.counts) if n}
    own = [label for row in node.rows if (label := tree.data.targets[row]) in counted]
    return set(own) == counted and len(own) >= source.n_node_samples[at]


def _lends_generator(estimator: Any) -> bool:
    """Gradient boosting does, where other ensembles give each tree a seed."""
    has_means = estimator.criterion != "absolute_error"
    return has_means and isinstance(estimator.random_state, np.random.RandomState)


def _is_unweighted(estimator: Any) -> bool:
    source = estimator.tree_
    return bool((source.n_node_samples == source.weighted_n_node_samples).all())
