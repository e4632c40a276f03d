"""Sets and scores in words."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.trees.numbers import fixed, percent, rounded, short
from splitlab.words import say

if TYPE_CHECKING:
    from splitlab.ui.widget import Json

MOST_DIGITS, SLACK = 8, 1e-9


def set_name(role: str) -> str:
    return {
        "training": say("training"),
        "validation": say("validation"),
        "test": say("test"),
        "folds": say("cross-validation"),
        "out_of_bag": say("out of bag"),
    }[role]


def score_name(regression: bool) -> str:
    return say("Mean squared error") if regression else say("Accuracy")


class Precision:
    """How exactly a block prints its scores: as its author says, and as its goal needs."""

    def __init__(self, spec: Json) -> None:
        self.bounds: list[float] = spec.get("goal", {}).get("score_bounds", [])
        between = any(0 < bound < 1 for bound in self.bounds)
        self.decimals: int = spec.get("score_decimals", int(between))  # of a percentage

    def error(self, error: float, digits: int) -> str:
        while digits < MOST_DIGITS and self._misleads(float(short(error, digits)), error):
            digits += 1
        return short(error, digits)

    def share(self, share: float) -> str:
        decimals = self.decimals
        while decimals < MOST_DIGITS and self._misleads(rounded(share, decimals + 2), share):
            decimals += 1
        return fixed(share * 100, decimals) + "%" if decimals and 0 < share < 1 else percent(share)

    def _misleads(self, shown: float, score: float) -> bool:
        """Rounding has carried the score onto a bound of the goal, or past it. With decimals, 0%
        and 100% are bounds too."""
        bounds = self.bounds + [0, 1] * bool(self.decimals)
        return any(_side(shown, bound) != _side(score, bound) for bound in bounds)


def _side(value: float, bound: float) -> int:
    return (value > bound + SLACK) - (value < bound - SLACK)


USUAL = Precision({})


def score_text(
    regression: bool, score: float | None, digits: int = 3, precision: Precision = USUAL
) -> str:
    """`digits` are the significant ones of a regression's error."""
    if score is None:
        return "–"
    return precision.error(score, digits) if regression else precision.share(score)


def set_score(
    regression: bool, role: str, score: float | None, precision: Precision = USUAL
) -> str:
    """Such as "test 83%"."""
    text = score_text(regression, score, precision=precision)
    if regression:
        return say("{set} error {score}", set=set_name(role), score=text)
    return say("{set} {score}", set=set_name(role), score=text)


def baseline_meaning(regression: bool) -> str:
    if regression:
        return say("The baseline always predicts the mean of the training rows.")
    return say("The baseline always predicts the most common class of the training rows.")
