"""A forest's panels: all its trees in small, and its out-of-bag score as it grows."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.drawing.chart import Chart, Scale, scale_around
from splitlab.drawing.markup import escape, tag
from splitlab.features.ensembles.forest import forest_of
from splitlab.ui.controls import flag, markup_button
from splitlab.ui.features import BY_DEFAULT, FOREST, REGRESSION, Narrator
from splitlab.ui.panels import note
from splitlab.ui.scores import Precision, score_text
from splitlab.ui.slow_panel import SlowPanel
from splitlab.ui.thumbnails import small_plot
from splitlab.words import say

if TYPE_CHECKING:
    from splitlab.experiment.pipeline import Experiment
    from splitlab.trees.runtime import Steps
    from splitlab.ui.widget import Json


class Gallery(SlowPanel):
    """Every tree of a forest: its regions, or its first question."""

    name = tab = "gallery"
    twelfths = 5
    offer = BY_DEFAULT
    needs = (FOREST,)
    follows_drag = False

    def title(self) -> str:
        return say("Every tree")

    def stored(self) -> bool:
        return not self.view.plot

    def looks(self) -> object:
        return self.view.state["tree"]

    def working(self, experiment: Experiment) -> Steps[list[str]]:
        plot, legend, cards = self.view.plot, self.view.legend, []
        for tree in experiment.model.members:
            if plot:
                cards.append(small_plot(plot.member_picture(tree), 0))
                yield None
            else:
                first = tree.root.question
                cards.append(
                    tag("b", escape(legend.heading(tree, first) if first else say("none")))
                )
        return cards

    def showing(self, result: list[str]) -> str:
        shown = min(self.view.state["tree"], len(result))
        buttons = [
            markup_button(
                "%s<span>%d</span>" % (card, place + 1),
                "forest.show",
                place + 1,
                aria_label=say("Tree {number}", number=place + 1) if self.view.plot else None,
                aria_pressed=flag(place + 1 == shown),
            )
            for place, card in enumerate(result)
        ]
        return tag(
            "div", "".join(buttons), class_="sl-gallery" + ("" if self.view.plot else " sl-firsts")
        )


class OutOfBag(SlowPanel, Narrator):
    """A chart of a forest's out-of-bag score against its number of trees."""

    name = tab = "out_of_bag"
    twelfths = 7
    is_chart = True
    offer = BY_DEFAULT
    needs = (FOREST,)
    follows_drag = False
    scores = ("out_of_bag",)

    def title(self) -> str:
        return say("Out of bag")

    def working(self, experiment: Experiment) -> Steps[Json]:
        scores = yield from forest_of(experiment).out_of_bag_by_size()
        return {"scores": scores, "baseline": (experiment.scores or {})["training"][2]}

    def showing(self, result: Json) -> str:
        regression, scores = REGRESSION in self.view.traits, result["scores"]
        if scores[-1] is None:
            return note(say("Every tree drew every row, so none is left to test them on."))
        points = [(place + 1, score) for place, score in enumerate(scores) if score is not None]
        name = say(
            "Out of bag, against the number of trees: from {first} to {last}.",
            first=score_text(regression, points[0][1], 4),
            last=score_text(regression, scores[-1], 4),
        )
        title = say("mean squared error") if regression else say("accuracy")
        up = scale_around(title, [score for _, score in points], percent=not regression)
        chart = Chart(name, Scale(say("trees"), 0, max(len(scores), 2), whole=True), up)
        chart.line("", points, marks=len(points) < 4)
        base = score_text(regression, result["baseline"], 3, Precision(self.view.spec))
        how = say(
            "Each row is judged by the trees that never drew it. The baseline is {score}.",
            score=base,
        )
        return chart.markup() + note(how)
