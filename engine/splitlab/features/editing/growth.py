"""The controls of growth: depth, criterion and the two rules that stop it sooner."""

from __future__ import annotations

from splitlab.experiment.models.base import (
    CRITERION,
    DEPTH,
    MIN_GAIN,
    MIN_SAMPLES_LEAF,
    USUAL_DEPTH,
)
from splitlab.trees.numbers import short
from splitlab.trees.settings import CLASS_CRITERIA
from splitlab.ui.features import BY_DEFAULT, IMPURITY
from splitlab.ui.sentences import criterion_name
from splitlab.ui.setting_controls import Chooser, Slider
from splitlab.words import say

GAIN_STEPS = 50


class Limit(Slider):
    """A rule that stops greedy growth."""

    def why_idle(self) -> str:
        reason = say("This tree is grown by hand, so it stops where you do.")
        return reason if self.view.by_hand else ""


class Depth(Limit):
    """A slider for `max_depth`."""

    name = "depth"
    offer = BY_DEFAULT
    settings = (DEPTH,)
    usual = USUAL_DEPTH

    def label(self) -> str:
        return say("Depth")


class Criterion(Chooser):
    """Entropy, Gini or misclassification; with `algorithm`, gain ratio too."""

    name = "criterion"
    offer = BY_DEFAULT
    settings = (CRITERION,)

    def label(self) -> str:
        return say("Criterion")

    def options(self) -> list[tuple[str, str]]:
        known = CLASS_CRITERIA + (("gain_ratio",) if "algorithm" in self.view.state else ())
        names = known if IMPURITY in self.view.state_traits else ()
        return [(name, criterion_name(name)) for name in names]


class MinSamplesLeaf(Limit):
    """A slider for the fewest rows in a leaf."""

    name = "min_samples_leaf"
    settings = (MIN_SAMPLES_LEAF,)
    usual = 30

    def label(self) -> str:
        return say("Smallest leaf")


class MinGain(Limit):
    """A slider for the least gain."""

    name = "min_gain"
    settings = (MIN_GAIN,)

    def label(self) -> str:
        return say("Least gain")

    def stops(self) -> list[float]:
        """A regression's gains are in the target's own units."""
        experiment, step = self.view.pending, 0.01
        if experiment.data.regression:
            variance = experiment.data.moments(experiment.partition.learning)[2]
            step = float(short(variance / 500, 1))
        return [float(short(count * step)) for count in range(GAIN_STEPS + 1)]
