"""Whether a scikit-learn tree was fitted on the rows that are given with it.

A member of an ensemble does not know which columns it was dealt, nor what it was taught to predict.
Its nodes give it away.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from splitlab.trees.node import Node
from splitlab.trees.tree import Tree


def fits_columns(estimator: Any, tree: Tree, grid: Any) -> bool:
    """Each threshold lies midway between two values of its column."""
    for node in tree.cuts if estimator.splitter == "best" else ():
        assert node.question
        values = grid[node.rows, node.question.column].astype(float)
        has_gaps, values = np.isnan(values).any(), values[~np.isnan(values)]
        with np.errstate(over="ignore"):
            opposite = (2 * node.question.pivot - values).astype(np.float32)
        if not has_gaps and not np.isin(opposite, values).any():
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
