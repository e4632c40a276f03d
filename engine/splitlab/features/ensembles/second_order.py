"""XGBoost's cuts and leaves, and the sliders for what it charges."""

from __future__ import annotations

from math import floor, log10

from splitlab.drawing.markup import escape
from splitlab.experiment.models import second_order
from splitlab.experiment.models.boosting import BoostingModel
from splitlab.experiment.models.second_order import SecondOrderModel
from splitlab.features.ensembles.boosting import boosting_of
from splitlab.ui import sentences
from splitlab.ui.features import BOOSTING, BY_DEFAULT, SECOND_ORDER, Narrator
from splitlab.ui.setting_controls import Slider
from splitlab.words import in_a_row, say

NEEDS = (BOOSTING, SECOND_ORDER)
LAMBDAS = (0.0, 0.1, 0.2, 0.5, 1.0, 2.0, 3.0, 4.0, 5.0, 7.0, 10.0, 20.0, 50.0, 100.0)
CHILD_WEIGHTS = (0.0, 0.1, 0.25, 0.5, 0.75, 1.0, 1.5, 2.0, 3.0, 5.0, 10.0, 20.0)
IN_A_DECADE = (1, 1.5, 2, 3, 5, 7)
GAMMA_STOPS = 24  # four decades


def _why_idle(feature: Narrator | Slider) -> str:
    experiment = feature.view.pending
    if not second_order.obstacle(experiment.state, experiment.data):
        return ""
    return say(
        "This is ordinary boosting: XGBoost's leaves need at most two classes, "
        "one word against the rest, and each gap on one side."
    )


class SecondOrder(Narrator):
    """Shows the sums G and H at each node, and works out its gain or its value from them."""

    name = "second_order"
    needs = NEEDS
    offer = BY_DEFAULT
    essential = True
    settings = (second_order.SECOND_ORDER,) + second_order.PENALTIES
    stages = (BoostingModel, SecondOrderModel)  # of two that suit, the later is taken

    def caption(self) -> str:
        """At the root, where other boosting tells of the round."""
        view, rounds = self.view, boosting_of(self.view.experiment).rounds
        tree, node, legend = view.shown, view.node, view.legend
        if node.path or not (rounds and node.n):
            return ""
        heading = say("Round {number}.", number=rounds)
        if _why_idle(self):
            return sentences.headed(heading, escape(_why_idle(self)))
        if node.question:
            asked = say("{question}?", question=legend.heading(tree, node.question))
            return sentences.cut_markup(tree, node, legend, in_a_row(heading, asked))
        story = in_a_row(tree.leaf_story(node), sentences.stop_reason(tree, node))
        heading = in_a_row(heading, sentences.leaf_heading(tree, node, legend))
        return sentences.headed(heading, escape(story))

    def fact_reg_lambda(self) -> float:
        """XGBoost's λ."""
        return float(self.view.state["reg_lambda"])

    def fact_gamma(self) -> float:
        """XGBoost's γ."""
        return float(self.view.state["gamma"])

    def fact_min_child_weight(self) -> float:
        """The least H on each side of a cut."""
        return float(self.view.state["min_child_weight"])


class Penalty(Slider):
    needs = NEEDS

    def why_idle(self) -> str:
        return _why_idle(self)


class RegLambda(Penalty):
    """A slider for λ."""

    name = "reg_lambda"
    offer = BY_DEFAULT
    settings = (second_order.REG_LAMBDA,)

    def label(self) -> str:
        return say("Shrink, λ")

    def stops(self) -> tuple[float, ...]:
        return LAMBDAS


class Gamma(Penalty):
    """A slider for γ."""

    name = "gamma"
    offer = BY_DEFAULT
    settings = (second_order.GAMMA,)

    def label(self) -> str:
        return say("Prune, γ")

    def stops(self) -> list[float]:
        """Up to the most that a first tree can gain: in a regression, in the target's units."""
        data, rows = self.view.pending.data, self.view.pending.partition.learning
        most = len(rows) * (data.moments(rows)[2] if data.regression else 1) or 1
        top = floor(log10(most))
        stops = [float("%se%d" % (at, top + k)) for k in range(-4, 2) for at in IN_A_DECADE]
        end = len([1 for stop in stops if stop <= most]) + 1
        return [0.0] + stops[end - GAMMA_STOPS : end]


class MinChildWeight(Penalty):
    """A slider for the least H on each side of a cut."""

    name = "min_child_weight"
    settings = (second_order.MIN_CHILD_WEIGHT,)

    def label(self) -> str:
        return say("Least H")

    def stops(self) -> tuple[float, ...]:
        return CHILD_WEIGHTS
