"""Boosting's rounds and its learning rate."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.drawing.markup import escape
from splitlab.experiment.models.boosting import LEARNING_RATE, MAX_ROUNDS, ROUNDS, BoostingModel
from splitlab.experiment.setting import Setting
from splitlab.ui.controls import arrows
from splitlab.ui.features import ADABOOST, BOOSTING, BY_DEFAULT, CURVE, Narrator, Stepper
from splitlab.ui.panels import about_the_diagram
from splitlab.ui.scores import score_text
from splitlab.ui.sentences import headed
from splitlab.ui.setting_controls import Slider
from splitlab.words import say

if TYPE_CHECKING:
    from splitlab.experiment.pipeline import Experiment
    from splitlab.ui.view import View

RATES = (0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0)
WALKED_ROUNDS = 5  # a clicker has no key that skips the rest
MOST_ROUNDS = Setting(
    "most_rounds",
    50,
    "How far students can go, if that is beyond `rounds`.",
    1,
    MAX_ROUNDS,
    option="boosting.most_rounds",
)


def boosting_of(experiment: Experiment) -> BoostingModel:
    assert isinstance(experiment.model, BoostingModel)
    return experiment.model


def last_round(view: View) -> int:
    return int(max(view.state["most_rounds"], view.state["rounds"], view.start["rounds"]))


class Boosting(Stepper, Narrator):
    """Step through boosting's rounds."""

    name, offer, needs, stages = "boosting", BY_DEFAULT, (BOOSTING,), (BoostingModel,)
    walks = True
    settings, essential, reads_model = (ROUNDS, MOST_ROUNDS), True, False

    def stepper(self) -> str:
        rounds, labels = self.view.state["rounds"], (say("One round back"), say("Next round"))
        return arrows("boosting.step", (rounds > 0, rounds < last_round(self.view)), labels)

    def walk(self, by: int) -> bool:
        """A lesson that starts before the first round is a replay of the first few."""
        view = self.view
        within = 0 <= view.state["rounds"] + by <= min(WALKED_ROUNDS, last_round(view))
        if view.start["rounds"] or not within or BOOSTING not in view.traits:
            return False
        self.do_step(str(by))
        return True

    def do_step(self, step: str) -> None:
        rounds = min(max(self.view.state["rounds"] + int(step), 0), last_round(self.view))
        self.view.select("")
        self.view.edit(say("Round {number}.", number=rounds), rounds=rounds)

    def caption(self) -> str:
        view, model = self.view, boosting_of(self.view.experiment)
        if view.node.path or not model.rows:
            return ""
        rounds, regression = model.rounds, model.data.regression
        if not (rounds or (model.size and model.boosted.ended)):
            guess = view.legend.prediction(view.tree, view.tree.root)
            story = say(
                "Before any tree, the model predicts the most common class: {label}.", label=guess
            )
            counts = view.tree.root.counts
            if counts and counts.count(max(counts)) > 1:
                story = say(
                    "Before any tree, the classes tie, so the one that sorts first wins: {label}.",
                    label=guess,
                )
            if regression:
                story = say("Before any tree, the model predicts the mean: {mean}.", mean=guess)
            return headed(say("Round {number}.", number=0), escape(story))
        if ADABOOST in view.traits:  # which tells of its own rounds
            return ""
        scores = [
            model.score_after(rounds - 1, model.rows),
            (view.experiment.scores or {})["training"][1],
        ]
        words = dict(zip(("before", "after"), [score_text(regression, own, 4) for own in scores]))
        if not regression:
            label = view.legend.name(model.data.classes[model.boosted_class()])
            tree = say(
                "The diagram is its tree, which adds to the log odds of {label}.", label=label
            )
            effect = say("The training accuracy goes from {before} to {after}.", **words)
        else:
            tree = say("The diagram is its tree, which predicts residuals.")
            effect = say("The training error goes from {before} to {after}.", **words)
            if CURVE in view.traits:
                effect = say(
                    "The training error goes from {before} (dashed line) to {after}.", **words
                )
        story = about_the_diagram(tree) + escape(effect)
        return headed(say("Round {number}.", number=rounds), story)

    def fact_rounds(self) -> int:
        """The number of boosting's rounds so far."""
        return int(self.view.state["rounds"])

    def fact_learning_rate(self) -> float:
        """The share of each tree that boosting adds."""
        return float(self.view.state["learning_rate"])


class Rounds(Slider):
    """A slider for the number of rounds."""

    name, offer, needs, settings = "rounds", BY_DEFAULT, (BOOSTING,), (ROUNDS,)

    def label(self) -> str:
        return say("Rounds")

    def highest(self) -> int:
        return last_round(self.view)


class LearningRate(Slider):
    """A slider for the learning rate."""

    name, offer, needs, settings = "learning_rate", BY_DEFAULT, (BOOSTING,), (LEARNING_RATE,)

    def label(self) -> str:
        return say("Learning rate")

    def stops(self) -> tuple[float, ...]:
        return RATES
