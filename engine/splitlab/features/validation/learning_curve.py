"""Scores against the number of rows, beside the refits that are behind one of its points."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.drawing.chart import Chart, Scale
from splitlab.drawing.markup import tag
from splitlab.drawing.staircases import member_stairs, stairs
from splitlab.experiment.derived import Derived
from splitlab.experiment.learning_curve import Samples, learning_curve
from splitlab.experiment.setting import Setting
from splitlab.experiment.staircases import tree_staircase
from splitlab.experiment.validation import mean_and_error
from splitlab.features.validation.charts import LOOKS, score_scale
from splitlab.trees.analysis.staircases import summed
from splitlab.trees.numbers import fixed
from splitlab.ui.controls import flag, slider
from splitlab.ui.features import CURVE, REGRESSION, TREE
from splitlab.ui.panels import line, note, row
from splitlab.ui.scores import Precision, score_text, set_name, set_score
from splitlab.ui.slow_panel import SlowPanel
from splitlab.ui.thumbnails import dots, small_plot
from splitlab.words import in_a_row, say

if TYPE_CHECKING:
    from typing import Any

    from splitlab.experiment.pipeline import Experiment
    from splitlab.trees.runtime import Steps
    from splitlab.trees.tree import Tree
    from splitlab.ui.view import View
    from splitlab.ui.widget import Json

CURVE_ROWS = Setting(
    "curve_rows", None, "The sample size that `learning_curve` marks; by default, its largest.", 1
)
MEAN_LOOK = 1


class LearningCurve(SlowPanel):
    """Scores by the number of rows, over many refits; in a plot, those refits and their mean."""

    name = "learning_curve"
    tab = "curve"
    needs = (TREE,)
    settings = (CURVE_ROWS,)
    twelfths = 8
    is_chart = True
    is_costly = True
    follows_drag = False
    ignoring = ("fold", "cuts", "pruned")

    def __init__(self, view: View, offered: bool) -> None:
        super().__init__(view, offered)
        self._refits = Derived(self._refitting, lambda e, size: (self.inputs(e), size))
        known = self.result.value
        if known and "refits" in known:
            self._refits.know(known["refits"], view.pending, self._point(known)["rows"])

    def title(self) -> str:
        return say("Learning curve")

    def working(self, experiment: Experiment) -> Steps[Json]:
        samples = Samples(experiment)
        yield None
        size = self._nearest(samples.sizes) if samples.sizes and self.view.plot else 0
        result, trees = yield from learning_curve(samples, size)
        if trees:
            result["refits"] = yield from self._overlaying(experiment, trees)
            self._refits.know(result["refits"], experiment, size)
        return result

    def looks(self) -> object:
        return self.view.state["curve_rows"], self._refits.value, self._is_overlaid()

    def _nearest(self, sizes: list[int]) -> int:
        """To the chosen size."""
        gaps = [abs(size - (self.view.state["curve_rows"] or sizes[-1])) for size in sizes]
        return sizes[gaps.index(min(gaps))]

    def _place(self, result: Json) -> int:
        sizes = [point["rows"] for point in result["points"]]
        return sizes.index(self._nearest(sizes))

    def _point(self, result: Json | None) -> Json:
        return result["points"][self._place(result)] if result and result["points"] else {}

    # The refits

    def _refitting(self, experiment: Experiment, size: int) -> Steps[str]:
        samples, trees = Samples(experiment), []
        for refit in range(samples.refits):
            yield None
            trees += (yield from samples.fitting(samples.drawn(refit)[:size])).members
        return (yield from self._overlaying(experiment, trees))

    def _overlaying(self, experiment: Experiment, trees: list[Tree]) -> Steps[str]:
        plot = self.view.plot
        assert plot
        curves, markup = [], ""
        for tree in trees:
            if CURVE in self.view.traits:
                curves.append(tree_staircase(experiment, tree))
                markup += member_stairs(plot.plane, curves[-1])
            else:  # faint layers add up to the mean of their colours
                markup += tag("g", plot.member_picture(tree), opacity=fixed(2 / len(trees)))
            yield None
        if curves:
            markup += stairs(plot.plane, summed(0.0, 1 / len(curves), curves), "model")
        return markup

    def _is_overlaid(self) -> bool:
        size = self._point(self.result.value).get("rows")
        return self._refits.key == self._refits.key_of(self.view.pending, size)

    def panel(self) -> str:
        size = self._point(self.result.value).get("rows")
        if size and self.view.plot and self.result.key == self.inputs(self.view.pending):
            self.view.want(self._refits, self.view.pending, size)
        return super().panel()

    def on_paper(self) -> str:
        size = self._point(self.exact()).get("rows")
        if size and self.view.plot:
            self._refits(self.view.pending, size)
        return super().on_paper()

    # Markup

    def fields(self) -> str:
        result = self.result.value
        if not self._point(result):
            return ""
        last, shown = len(result["points"]) - 1, str(self._point(result)["rows"])
        label = say("Rows")
        return row(slider(label, "learning_curve.rows", self._place(result), 0, last, shown))

    def do_rows(self, place: str) -> None:
        points = (self.result.value or {}).get("points", [])
        if int(place) < len(points):
            self.view.preview(curve_rows=points[int(place)]["rows"])

    def showing(self, result: Json) -> str:
        point = self._point(result)
        if not point:
            return note(say("There are too few rows to deal into folds."))
        figures = self._chart(result).markup()
        plot = self.view.plot
        if plot:
            told = say("{n} refits, and their mean", n=len(point["training"]))
            marks = dots(plot.spots) if CURVE in self.view.traits else "".join(plot.point_marks())
            points = tag("g", marks, opacity=".25")
            picture = small_plot(points + (self._refits.value or ""), 2) + note(told)
            busy = flag(not self._is_overlaid())
            figures = tag("div", picture, class_="sl-refits sl-patient", aria_busy=busy) + figures
        return tag("div", figures, class_="sl-curve") + self._reading(result, point)

    def _chart(self, result: Json) -> Chart:
        points, regression = result["points"], REGRESSION in self.view.traits
        lines = [
            (set_name(role), [_mean(point[key]) for point in points], LOOKS[role])
            for role, key in (("training", "training"), (result["role"], "held_out"))
        ]
        if "mean" in points[0]:
            name = say("the refits' mean") if regression else say("the refits' vote")
            lines.append((name, [point["mean"] for point in points], MEAN_LOOK))
        scores = [score for _, own, _ in lines for score in own] + [0.0] * regression
        across = Scale(say("Rows to learn from"), names=[str(point["rows"]) for point in points])
        chart = Chart(self.title(), across, score_scale(regression, scores), 320, 180)
        for name, own, look in lines:
            chart.line(name, list(enumerate(own)), look)
        chart.marker(self._place(result))
        return chart

    def _reading(self, result: Json, point: Json) -> str:
        regression, precision = REGRESSION in self.view.traits, Precision(self.view.spec)
        held_out = _mean(point["held_out"])
        scores = [
            set_score(regression, "training", _mean(point["training"]), precision),
            set_score(regression, result["role"], held_out, precision),
        ]
        told = [say("From {n} rows: {scores}.", n=point["rows"], scores=say(", ").join(scores))]
        if "mean" in point:
            mean, rest = [
                score_text(regression, value, precision=precision)
                for value in (point["mean"], max(held_out - point["mean"], 0))
            ]
            told.append(
                say(
                    "Of that, {bias} is bias and noise, and {variance} is variance.",
                    bias=mean,
                    variance=rest,
                )
                if regression
                else say("The refits' vote scores {score}.", score=mean)
            )
        return line(in_a_row(*told)) + self._caveat(result, point)

    def _caveat(self, result: Json, point: Json) -> str:
        if 2 * point["rows"] > result["available"]:
            return note(
                say("Samples this large share most of their rows. Fresh ones would vary more.")
            )
        return note(say("Each refit draws its own sample of the {n} rows.", n=result["available"]))

    # Facts

    def fact_curve_rows(self) -> Any:
        """The sample size that the learning curve marks."""
        return self._point(self.exact()).get("rows")

    def fact_curve_training(self) -> float | None:
        """At `curve_rows`, the refits' mean score on their own rows."""
        return mean_and_error(self._point(self.exact()).get("training", []))[0]

    def fact_curve_held_out(self) -> float | None:
        """At `curve_rows`, the refits' mean score on the validation rows, or else on folds."""
        return mean_and_error(self._point(self.exact()).get("held_out", []))[0]

    def fact_curve_bias(self) -> Any:
        """In a regression with validation rows, the error of the refits' mean: bias² and noise."""
        return self._point(self.exact()).get("mean") if REGRESSION in self.view.traits else None

    def fact_curve_variance(self) -> float | None:
        """The rest of `curve_held_out`: the refits' variance around their mean."""
        bias, whole = self.fact_curve_bias(), self.fact_curve_held_out()
        return None if bias is None or whole is None else max(whole - float(bias), 0.0)


def _mean(scores: list[float]) -> float:
    return mean_and_error(scores)[0] or 0.0
