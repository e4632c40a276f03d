"""`draw_tree` and `draw_split`, which students call.

They record rows and questions, never markup. The page draws the picture with its own renderer.
"""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from numbers import Integral, Real
from typing import Any

import numpy as np

from splitlab.grading.output import Console
from splitlab.grading.values import clip, show_briefly
from splitlab.words import say

MOST_ROWS = 5000
MOST_LEVELS = 8
MOST_CLASSES = 8
LONGEST_NAME = 60

Names = Sequence[Any] | None


class Easel:
    def __init__(self, console: Console) -> None:
        self._console = console

    def draw_tree(self, tree: Any, y: Any, features: Names = None, classes: Names = None) -> None:
        """Draw nested dicts. Each has "rows"; one that splits adds "feature", "left", "right",
        and "threshold" if its column is numeric. `features` and `classes` name the numbers."""
        targets = _targets(y, classes)
        root = _node(tree, len(targets), features, 0)
        self._console.transcript.add_picture({"targets": targets, "root": root})

    def draw_split(
        self,
        left: Any,
        right: Any,
        y: Any,
        feature: Any,
        threshold: Any = None,
        classes: Names = None,
    ) -> None:
        """Draw one question about `feature`, which sends these rows left and right."""
        yes, no = _rows(left, len(y)), _rows(right, len(y))
        split = {"feature": feature, "threshold": threshold, "rows": yes + no}
        self.draw_tree(split | {"left": {"rows": yes}, "right": {"rows": no}}, y, None, classes)


def _targets(y: Any, classes: Names) -> list[Any]:
    """Class names, or numbers for a regression: floats without `classes`, not all 0 or 1."""
    labels = np.asarray(y)
    if labels.ndim != 1 or len(labels) > MOST_ROWS:
        raise ValueError(say("y must be a flat list of at most {n} labels.", n=MOST_ROWS))
    values = labels.tolist()
    if classes is None and labels.dtype.kind == "f" and not set(values) <= {0, 1}:
        return [_finite(value) for value in values]
    if len(set(values)) > MOST_CLASSES:
        raise ValueError(say("A picture holds at most {n} classes.", n=MOST_CLASSES))
    return [_name(value, classes) for value in values]


def _node(node: Any, size: int, features: Names, depth: int) -> dict[str, Any]:
    if not isinstance(node, Mapping) or "rows" not in node:
        raise TypeError(
            say('A node must be a dict with "rows", not {value}.', value=show_briefly(node))
        )
    drawn: dict[str, Any] = {"rows": _rows(node["rows"], size)}
    if node.get("left") is None and node.get("right") is None:
        return drawn
    if depth == MOST_LEVELS:
        raise ValueError(say("A picture holds a tree of depth {n} at most.", n=MOST_LEVELS))
    feature, threshold = node.get("feature"), node.get("threshold")
    if features is None and isinstance(feature, Integral):
        feature = say("feature {number}", number=feature)
    drawn["feature"] = _name(feature, features)
    drawn["threshold"] = None if threshold is None else _finite(threshold)
    drawn["sides"] = [
        _node(node.get(side), size, features, depth + 1) for side in ("left", "right")
    ]
    return drawn


def _rows(rows: Any, size: int) -> list[int]:
    numbers: Any = rows if isinstance(rows, list | tuple | range | np.ndarray) else [None]
    if len(numbers) > 2 * MOST_ROWS or not all(
        isinstance(row, Integral) and 0 <= int(row) < size for row in numbers
    ):
        raise ValueError(
            say(
                "Rows must be a list of row numbers from 0 to {last}, not {value}.",
                last=size - 1,
                value=show_briefly(rows),
            )
        )
    return [int(row) for row in numbers]


def _name(value: Any, names: Names) -> str:
    if names is not None and isinstance(value, Real) and value in range(len(names)):
        value = names[int(float(value))]
    return clip(str(value), LONGEST_NAME)


def _finite(value: Any) -> float:
    if not isinstance(value, Real) or not math.isfinite(value):
        raise ValueError(say("A picture needs a number, not {value}.", value=show_briefly(value)))
    return float(value)
