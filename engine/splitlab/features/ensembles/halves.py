"""How steady is a vote? Each of two halves of the rows grows a tree and a forest."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.drawing.markup import escape, tag
from splitlab.experiment.derived import Derived
from splitlab.experiment.models.tree import TreeModel
from splitlab.experiment.setting import Setting
from splitlab.trees.numbers import percent
from splitlab.trees.random_state import MAX_SEED, RandomState
from splitlab.trees.runtime import ordered
from splitlab.ui.controls import button
from splitlab.ui.features import CLASSES, FOREST
from splitlab.ui.panels import note, row
from splitlab.ui.slow_panel import SlowPanel
from splitlab.ui.thumbnails import small_plot
from splitlab.words import say, say_count

if TYPE_CHECKING:
    from typing import Any

    from splitlab.experiment.models.base import Model
    from splitlab.experiment.pipeline import Experiment
    from splitlab.trees.runtime import Steps
    from splitlab.ui.view import View

USUAL_DEALS = 8
DEAL = Setting("deal", 0, "The seed with which the `halves` control deals the rows.", 0, MAX_SEED)


def contest(experiment: Experiment, deal: int) -> Steps[list[tuple[list[Model], float]]]:
    """For the lone trees and then the forests: each half's model, and the share of the rows on
    which the two disagree."""
    rows = experiment.model.rows
    order, middle = RandomState(deal, 2).order(len(rows)), len(rows) // 2
    trees, forests = [], []
    for side, part in enumerate((order[:middle], order[middle:])):
        half = [rows[at] for at in part]
        half = [half[at] for at in ordered(range(len(half)), half)]
        trees.append(experiment.model_for(half, TreeModel))
        # With one seed for both halves, their forests would draw the same columns.
        seed = (experiment.state["forest_seed"] + side) % (MAX_SEED + 1)
        forests.append(experiment.model_for(half, forest_seed=seed))
    results = []
    for pair in (trees, forests):
        answers = []
        for model in pair:
            yield from model.fit()
            answers.append((yield from model.predicting(rows)))
        differing = [1 for at in rows if answers[0][at] != answers[1][at]]
        results.append((pair, len(differing) / (len(rows) or 1)))
    return results


def usual_shares(experiment: Experiment) -> Steps[list[float]]:
    shares = [0.0, 0.0]
    for deal in range(USUAL_DEALS):
        results = yield from contest(experiment, deal)
        shares = [before + share for before, (_, share) in zip(shares, results)]
    return [share / USUAL_DEALS for share in shares]


class Halves(SlowPanel):
    """A tree and a forest on each half of the rows."""

    name = tab = "halves"
    twelfths = 8
    is_chart = True
    needs = (FOREST, CLASSES)
    settings = (DEAL,)
    follows_drag = False

    def __init__(self, view: View, offered: bool) -> None:
        super().__init__(view, offered)
        self._usual = Derived(usual_shares, lambda experiment: experiment.inputs())

    def title(self) -> str:
        return say("Two halves")

    def stored(self) -> bool:
        return not self.view.plot

    def inputs(self, experiment: Experiment) -> object:
        return experiment.inputs(), experiment.state["deal"]

    def working(self, experiment: Experiment) -> Steps[list[Any]]:
        plot, columns = self.view.plot, []
        for pair, share in (yield from contest(experiment, experiment.state["deal"])):
            pictures = ""
            for model in pair if plot else ():
                assert plot
                pictures += small_plot((yield from plot.picturing(experiment, model)), 0)
            columns.append([len(pair[0].members), pictures, share])
        return columns

    def showing(self, result: list[Any]) -> str:
        columns = ""
        for count, pictures, share in result:
            heading = say_count("{n} tree on each half", "{n} trees on each half", count)
            if self.view.plot:
                verdict = say("They disagree on {share} of the points.", share=percent(share))
            else:
                verdict = say("They disagree on {share} of the rows.", share=percent(share))
            columns += tag(
                "div", tag("b", escape(heading)) + pictures + tag("span", escape(verdict))
            )
        how = note(say("The data is dealt at random into two halves that share nothing."))
        return tag("div", columns, class_="sl-halves") + row(
            button(say("Deal again"), "halves.deal") + how
        )

    def do_deal(self, _: str) -> None:
        self.view.edit(say("Dealt again."), deal=(self.view.state["deal"] + 1) % (MAX_SEED + 1))

    def facts_coming(self) -> Steps[None] | None:
        return self._usual.update(self.view.experiment)

    def fact_tree_disagreement(self) -> Any:
        """The share of rows on which lone trees grown on two halves disagree, over 8 deals."""
        return self._usual(self.view.experiment)[0]

    def fact_forest_disagreement(self) -> Any:
        """The share of rows on which forests grown on two halves disagree, over 8 deals."""
        return self._usual(self.view.experiment)[1]
