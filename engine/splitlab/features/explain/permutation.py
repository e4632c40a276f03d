"""Permutation importance: what the model loses when a column is shuffled."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.drawing.markup import escape
from splitlab.experiment.permutation import SHUFFLES, permutation_importance
from splitlab.trees.numbers import fixed, short
from splitlab.trees.runtime import ordered
from splitlab.ui.features import REGRESSION
from splitlab.ui.panels import line, meter, note, table
from splitlab.ui.scores import Precision, score_text, set_name
from splitlab.ui.slow_panel import SlowPanel
from splitlab.words import in_a_row, say

if TYPE_CHECKING:
    from typing import Any

    from splitlab.experiment.pipeline import Experiment
    from splitlab.trees.runtime import Steps
    from splitlab.ui.widget import Json


class Permutation(SlowPanel):
    """Permutation importance: what the model loses when a column is shuffled."""

    name = tab = "permutation"
    twelfths = 7
    is_chart = True
    follows_drag = False

    def title(self) -> str:
        return say("Shuffle a column")

    def working(self, experiment: Experiment) -> Steps[Json]:
        model, sets = experiment.model, experiment.partition.sets
        # Never the test rows: columns are kept and dropped by this ranking.
        role, rows = model.trial([(role, sets[role]) for role in ("fold", "validation")])
        _, score, baseline = (experiment.scores or {})[role]
        return {
            "names": [column.name for column in model.data.columns],
            "rises": (yield from permutation_importance(model, rows)),
            "set": "folds" if role == "fold" else role,
            "score": score,
            "baseline": baseline,
        }

    def showing(self, result: Json) -> str:
        if result["score"] is None:
            return note(say("Every tree drew every row, so none is left to test them on."))
        regression, rises, rows = REGRESSION in self.view.traits, result["rises"], []
        for column in ordered(range(len(rises)), [-rise for rise in rises]):
            rise, name = rises[column], self.view.legend.name(result["names"][column])
            text = short(rise, 3) if regression else fixed(100 * rise, 1)
            rows.append([escape(name), meter(rise / max(rises) if rise > 0 else 0, text)])
        precision = Precision(self.view.spec)
        score, baseline = [
            score_text(regression, result[k], 4, precision) for k in ("score", "baseline")
        ]
        words = {"set": set_name(result["set"]), "score": score}
        if regression:
            heading = say("Rise in squared error")
            intact = say("Unshuffled, the error is {score} ({set}).", **words)
        else:
            heading = say("Percentage points lost")
            intact = say("Unshuffled, the model gets {score} right ({set}).", **words)
        base = say("The baseline is {score}.", score=baseline)
        how = say("Each column in turn is shuffled among the rows, {n} times over.", n=SHUFFLES)
        if result["set"] == "training":
            how = in_a_row(how, say("It learned from these rows, so memorised noise counts too."))
        return line(in_a_row(intact, base)) + table([say("Column"), heading], rows) + note(how)

    def _pairs(self) -> list[tuple[str, float]]:
        result = self.exact()
        names = [column.name for column in self.view.experiment.data.columns]
        return list(zip(names, result["rises"] if result else [0.0] * len(names)))

    def fact_permutation(self) -> dict[str, float]:
        """For each column, the accuracy lost, or error gained, by shuffling it."""
        return dict(self._pairs())

    def fact_most_needed(self) -> Any:
        """The column whose shuffling hurts most."""
        return self.winner("most_needed", self._pairs())

    def fact_most_lost(self) -> float:
        """The score lost by shuffling the column `most_needed`."""
        return max([rise for _, rise in self._pairs()])

    def fact_least_needed(self) -> Any:
        """The column whose shuffling hurts least."""
        return self.winner("least_needed", [(name, -rise) for name, rise in self._pairs()])

    def fact_least_lost(self) -> float:
        """The score lost by shuffling the column `least_needed`."""
        return min([rise for _, rise in self._pairs()])
