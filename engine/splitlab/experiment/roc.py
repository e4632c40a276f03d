"""What every decision threshold would give: the ROC and precision-recall curves, and their areas.

As the threshold falls from 1 to 0, ever more rows are predicted positive. A *sweep* lists each
share at which some join, with the true and the false positives by then.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.trees.node import ROUNDING
from splitlab.trees.runtime import ordered, total

if TYPE_CHECKING:
    from splitlab.experiment.models.base import Model
    from splitlab.experiment.setting import Json
    from splitlab.trees.dataset import Rows
    from splitlab.trees.runtime import Steps

ROWS_IN_A_STEP = 2000


def sweeping(model: Model, rows: Rows, positive: int) -> Steps[Json]:
    """`true` and `false` start with 0, for a threshold above all `shares`."""
    by_row, targets = (yield from model.class_shares(rows)), model.data.targets
    label = model.data.classes[positive]
    tallies: dict[float, list[int]] = {}
    for place, row in enumerate(rows):
        tallies.setdefault(by_row[row][positive], [0, 0])[targets[row] != label] += 1
        if place % ROWS_IN_A_STEP == ROWS_IN_A_STEP - 1:
            yield None
    found = list(tallies)
    order = ordered(range(len(found)), found)
    yield None
    shares: list[float] = []
    true, false = [0], [0]
    for share in [found[place] for place in reversed(order)]:
        if not shares or share < shares[-1] - ROUNDING:
            shares.append(share)
            true.append(true[-1])
            false.append(false[-1])
        true[-1] += tallies[share][0]
        false[-1] += tallies[share][1]
    sweep: Json = {"shares": shares, "true": true, "false": false}
    sweep["roc_auc"], sweep["average_precision"] = _areas(true, false)
    return sweep


def _areas(true: list[int], false: list[int]) -> tuple[float | None, float | None]:
    """The ROC curve runs straight through a tie. Precision holds over each step in recall, since
    a straight line there would promise too much."""
    steps, pairs = range(1, len(true)), true[-1] * false[-1]
    twice = sum([(false[k] - false[k - 1]) * (true[k] + true[k - 1]) for k in steps])
    gained = [(true[k] - true[k - 1]) * true[k] / (true[k] + false[k]) for k in steps]
    return _ratio(twice / 2, pairs), _ratio(total(gained), true[-1])


def figures_at(sweep: Json, least: float) -> Json:
    """When a share of at least this is predicted positive. A ratio of nothing is None."""
    shares, low, high = sweep["shares"], 0, len(sweep["shares"])
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if shares[middle] >= least else (low, middle)
    true, false = sweep["true"][low], sweep["false"][low]
    positives, negatives = sweep["true"][-1], sweep["false"][-1]
    return {
        "true_positives": true,
        "false_positives": false,
        "false_negatives": positives - true,
        "true_negatives": negatives - false,
        "precision": _ratio(true, true + false),
        "recall": _ratio(true, positives),
        "false_positive_rate": _ratio(false, negatives),
        "roc_auc": sweep["roc_auc"],
        "average_precision": sweep["average_precision"],
    }


def _ratio(part: float, whole: float) -> float | None:
    return part / whole if whole else None
