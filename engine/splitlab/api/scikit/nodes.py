"""scikit-learn's nodes, one for one, as Splitlab's."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from splitlab.trees.dataset import Column, Dataset
from splitlab.trees.node import Node
from splitlab.trees.questions import EVERY, NO, YES, Threshold

MAX_FLOAT32 = float(np.finfo(np.float32).max)


class ScikitNode(Node):
    """Its shares are scikit-learn's to the last bit, on which a forest's tie can hang."""

    value: list[float]

    def shares(self) -> list[float]:
        return self.value


class _Source(NamedTuple):
    nodes: Any
    places: Sequence[int]  # of its columns, among those of X


def root_of(estimator: Any, places: Sequence[int] | None, data: Dataset) -> Node:
    """The classes of the data are in the estimator's order."""
    source = _Source(estimator.tree_, places or range(len(data.columns)))
    return _node(source, 0, data, "", data.rows())


def settle_gaps(node: Node, column: Column) -> None:
    """Where no row has a gap, its branch needs no mention if that is the larger one anyway."""
    question = node.question
    if question and question.gaps != EVERY and not column.has_gaps:
        gaps, question.gaps = question.gaps, None
        question.gaps = None if node.gaps() == gaps else gaps


def _node(whole: _Source, at: int, data: Dataset, path: str, rows: list[int]) -> Node:
    (source, places), classes = whole, data.classes
    n, value = _whole(source.weighted_n_node_samples[at]), source.value[at][0].tolist()
    counts = [_whole(n * share / sum(value)) for share in value] if classes else []
    prediction = classes[value.index(max(value))] if classes else value[0]
    impurity = max(float(source.impurity[at]), 0.0)
    node = ScikitNode(path, rows, None, n, counts, impurity, prediction)
    node.value = value
    node.mean, node.stop = (value[0], 0.0), "depth" if impurity else "pure"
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
    settle_gaps(node, column)
    return node


def _whole(weight: float) -> float:
    return round(weight) if abs(weight - round(weight)) < 1e-9 * weight + 1e-300 else float(weight)
