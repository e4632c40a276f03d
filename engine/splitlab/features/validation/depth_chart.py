"""Each set's score against the depth limit."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.drawing.chart import Scale
from splitlab.experiment.validation import scores_by_depth
from splitlab.features.validation import charts
from splitlab.ui.features import REGRESSION
from splitlab.ui.panels import line
from splitlab.ui.scores import Precision, set_name
from splitlab.ui.slow_panel import SlowPanel
from splitlab.words import in_a_row, say

if TYPE_CHECKING:
    from splitlab.experiment.pipeline import Experiment
    from splitlab.trees.runtime import Steps
    from splitlab.ui.widget import Json

DEEPEST, DEEPEST_BOOSTED = 12, 5


class DepthChart(SlowPanel):
    """A chart of the training and held-out scores at every depth limit."""

    name = "depth_chart"
    tab = "depths"
    twelfths = 8
    is_chart = True
    ignoring = ("max_depth", "ccp_alpha", "cuts", "pruned")
    choosing = ("best_depth",)

    def title(self) -> str:
        return say("Error by depth") if REGRESSION in self.view.traits else say("Accuracy by depth")

    def inputs(self, experiment: Experiment) -> object:
        return super().inputs(experiment), self._deepest(experiment)

    def _deepest(self, experiment: Experiment) -> int:
        usual = DEEPEST if experiment.model.nested else DEEPEST_BOOSTED
        return int(max(usual, experiment.state["max_depth"], self.view.start["max_depth"]))

    def working(self, experiment: Experiment) -> Steps[Json]:
        deepest, learning = self._deepest(experiment), experiment.partition.learning
        sets = [learning] + [rows for _, rows in charts.open_sets(experiment)]
        own = yield from scores_by_depth(experiment, learning, sets, deepest)
        folds, by_fold = charts.chart_folds(experiment), []
        for others, held_out in folds:
            by_fold += yield from scores_by_depth(experiment, others, [held_out], deepest)
        return charts.curves_of(experiment, own, folds, by_fold)

    def showing(self, result: Json) -> str:
        depths = range(len(result["lines"][0][1]))
        depth = min(self.view.state["max_depth"], depths[-1])
        across = Scale(say("depth limit"), 0, depths[-1], whole=True)
        chart = charts.size_chart(self.title(), across, depths, result)
        chart.marker(depth, say("depth {depth}", depth=depth))
        precision = Precision(self.view.spec)
        told = [
            say(
                "At depth {depth}: {scores}.",
                depth=depth,
                scores=charts.reading(result, depth, precision),
            )
        ]
        best, simplest = charts.best_places(result)
        if best is None and result["lines"][-1][0] == "test":
            told.append(say("Choose a depth by a validation set or by folds, not by the test set."))
        elif best is not None:
            words = {
                "set": set_name(result["lines"][1][0]),
                "score": charts.score_at(result, 1, best, precision),
            }
            told.append(
                say("The best {set} score is {score}, at depth {depth}.", depth=best, **words)
            )
        if simplest is not None:
            told.append(
                say("The least depth within one standard error of it is {depth}.", depth=simplest)
            )
        return chart.markup() + line(in_a_row(*told))

    def can_choose(self) -> bool:
        return charts.can_choose(self.view.pending)

    def fact_best_depth(self) -> int | None:
        """The lowest depth with the best score: by folds, else by validation rows."""
        return charts.best_places(self.exact())[0] if self.exact() else None

    def fact_simplest_depth(self) -> int | None:
        """With folds, the lowest depth within one standard error of the best."""
        return charts.best_places(self.exact())[1] if self.exact() else None
