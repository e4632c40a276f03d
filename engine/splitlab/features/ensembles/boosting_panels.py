"""What each round of boosting sees, and what it achieves."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.drawing.chart import Chart, Scale, parting, scale_around
from splitlab.experiment.staircases import tree_staircase
from splitlab.experiment.validation import errors_by_round, folds_of, mean_and_error
from splitlab.features.ensembles.boosting import boosting_of, last_round
from splitlab.features.validation.charts import LOOKS, open_sets
from splitlab.ui.features import BOOSTING, BY_DEFAULT, CURVE, GRADIENT, REGRESSION
from splitlab.ui.panels import note
from splitlab.ui.scores import score_text, set_name
from splitlab.ui.slow_panel import SlowPanel
from splitlab.words import say

if TYPE_CHECKING:
    from typing import Any

    from splitlab.experiment.partition import Fold
    from splitlab.experiment.pipeline import Experiment
    from splitlab.trees.runtime import Steps

LARGE_DOTS, MAX_DOTS = 300, 1000
DOTS = '<path class="sl-pen sl-k%d" style="stroke-width:%d" stroke-linecap="round" d="%s"/>'


class RoundResiduals(SlowPanel):
    """The residuals that a round of boosting fits."""

    name = "round_residuals"
    tab = "rounds"
    offer = BY_DEFAULT
    needs = (BOOSTING, GRADIENT)
    twelfths = 7
    is_chart = True

    def title(self) -> str:
        return say("Round by round")

    def stored(self) -> bool:
        return not self.view.plot

    def working(self, experiment: Experiment) -> Steps[str]:
        """The scale is the first round's, so that the residuals can be seen to shrink."""
        model, rounds = boosting_of(experiment), experiment.state["rounds"]
        first, residuals = [model.residuals_before(at) for at in (1, max(rounds, 1))]
        yield None
        reach = max([abs(own[row]) for own in (first, residuals) for row in model.rows])
        title = say("residuals before round {number}", number=max(rounds, 1))
        across, xs = self._across(experiment)
        chart = Chart(title, across, scale_around(title, [-reach, reach]))
        rows = [
            row for row in model.rows[:: len(model.rows) // MAX_DOTS + 1] if xs[row] is not None
        ]
        for style, own in self._by_style(experiment, rows):
            spots = ["M%.1f %.1fh0" % chart.at(xs[row], residuals[row]) for row in own]
            chart.add(DOTS % (style, 5 if len(rows) <= LARGE_DOTS else 2, "".join(spots)))
        if rounds and CURVE in self.view.traits:
            thresholds, levels = tree_staircase(experiment, model.members[-1])
            corners = zip([across.low] + thresholds + [across.high], levels + levels[-1:])
            label = say("the tree of round {number}", number=rounds)
            chart.line(label, list(corners), look=0, marks=False, steps=True)
        return chart.markup()

    def _by_style(self, experiment: Experiment, rows: list[int]) -> list[tuple[int, list[int]]]:
        """A dot has the colour of its row's class."""
        data, legend = experiment.data, self.view.legend
        if data.regression:
            return [(0, rows)]
        return [
            (legend.style(label), [row for row in rows if data.targets[row] == label])
            for label in data.classes
        ]

    def _across(self, experiment: Experiment) -> tuple[Scale, list[Any]]:
        """The column that the round asks about first, if that holds numbers."""
        view, data = self.view, experiment.data
        if view.plot and CURVE in view.traits:
            axis = view.plot.plane.x
            return Scale(view.legend.name(axis.title), axis.low, axis.high), data.columns[0].values
        tree = experiment.model.on_show(experiment.state)
        question = tree.root.question if tree else None
        if not (question and question.numeric):
            return Scale(say("row"), 0, data.size, whole=True), data.rows()
        column = data.columns[question.column]
        known = [value for value in column.values if value is not None]
        return scale_around(view.legend.name(column.name), known), column.values

    def showing(self, result: str) -> str:
        return result


class RoundErrors(SlowPanel):
    """A chart of boosting's error after each round."""

    choosing = ("best_round", "best_error")
    name = "round_errors"
    tab = "rounds"
    offer = BY_DEFAULT
    needs = (BOOSTING,)
    twelfths = 7
    is_chart = True

    def title(self) -> str:
        return say("Round by round")

    def working(self, experiment: Experiment) -> Steps[list[Any]]:
        """For each set, its error after each round so far."""
        model = boosting_of(experiment)
        sets = [("training", model.rows)] + open_sets(experiment)
        own = yield from errors_by_round(model, [rows for _, rows in sets], model.rounds)
        curves: list[Any] = [[role, errors] for (role, _), errors in zip(sets, own)]
        by_fold = []
        for others, held_out in self._folds(experiment):
            fitted: Any = experiment.model_for(others)
            yield from fitted.fit()
            by_fold += yield from errors_by_round(fitted, [held_out], model.rounds)
        if by_fold:
            curves.insert(1, ["folds", [mean_and_error(errors)[0] for errors in zip(*by_fold)]])
        return curves

    def _folds(self, experiment: Experiment) -> list[Fold]:
        """Each costs a whole fit, so only where the lesson has asked for them and needs them."""
        spec = self.view.spec
        named = {"folds", "fold", "fold_of", "cross_validation"} & set(
            spec["given"] + spec["controls"]
        )
        return folds_of(experiment) if named and not experiment.partition.sets["validation"] else []

    def can_choose(self) -> bool:
        experiment = self.view.pending
        return bool(experiment.partition.sets["validation"] or self._folds(experiment))

    def showing(self, result: list[Any]) -> str:
        regression, training = REGRESSION in self.view.traits, result[0][1]
        name = say(
            "The training error, round by round: from {first} to {last}.",
            first=score_text(regression, training[0], 4),
            last=score_text(regression, training[-1], 4),
        )
        title = say("mean squared error") if regression else say("share wrong")
        first = parting([errors for _, errors in result])
        shown = [error for _, errors in result for error in errors[first:]]
        up = scale_around(title, shown, percent=not regression)
        chart = Chart(name, Scale(say("round"), 0, last_round(self.view), whole=True), up)
        for role, errors in result:
            chart.line(set_name(role), list(enumerate(errors)), LOOKS[role], len(errors) < 2)
        return chart.markup() + note(say("Round 0 is the baseline."))

    def _errors(self) -> list[float]:
        curves = dict(self.exact() or [])
        errors: list[float] = curves.get("validation") or curves.get("folds") or []
        return errors

    def fact_best_round(self) -> int | None:
        """Boosting's round so far with the least error: on validation rows, else by folds."""
        return self._errors().index(min(self._errors())) if self._errors() else None

    def fact_best_error(self) -> float | None:
        """Boosting's error after `best_round`."""
        return min(self._errors()) if self._errors() else None
