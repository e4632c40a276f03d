"""Cross-validation: the training rows are dealt into folds, and each is held out in its turn."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.drawing.markup import escape, tag
from splitlab.experiment.dealing import FOLD_SETTINGS, Folds
from splitlab.experiment.partition import FOLD_LETTERS
from splitlab.experiment.validation import cross_validating, folds_baseline, mean_and_error
from splitlab.features.validation.held_out import dots
from splitlab.ui.controls import flag, markup_button, slider
from splitlab.ui.features import REGRESSION, PlotLayer, RowNotes
from splitlab.ui.panels import line, note, row
from splitlab.ui.scores import Precision, score_text
from splitlab.ui.slow_panel import SlowPanel
from splitlab.words import in_a_row, say

if TYPE_CHECKING:
    from typing import Any

    from splitlab.experiment.pipeline import Experiment
    from splitlab.trees.runtime import Steps
    from splitlab.ui.widget import Json


class CrossValidation(SlowPanel, PlotLayer, RowNotes):
    """Each fold's score in a cross-validation, and that fold's model."""

    name = "cross_validation"
    tab = "folds"
    settings = FOLD_SETTINGS
    stages = (Folds,)
    twelfths = 8
    is_chart = True
    requires = ("held_out",)
    ignoring = ("fold", "cuts", "pruned")

    def title(self) -> str:
        return say("Cross-validation")

    def on_points(self, radius: float) -> str:
        spots, rows = self.plot.spots, self.view.pending.partition.sets["fold"]
        return dots([spots[at] for at in rows if at != self.plot.carried], radius)

    def remarks(self) -> dict[int, str]:
        folds = self.view.pending.partition.folds
        words = [say("fold {number}", number=at + 1) for at in range(len(folds))]
        return {at: text for text, (_, rows) in zip(words, folds) for at in rows}

    def columns(self, rows: list[int]) -> list[tuple[int, str, list[str]]]:
        state, cells = self.view.state, []
        if not (self.is_open() or state["fold"]):
            return []
        for at in rows:
            fold = FOLD_LETTERS.index(state["fold_of"][at]) + 1 if state["roles"][at] == "." else 0
            held = "fold" if fold and fold == state["fold"] else None
            cells.append(tag("td", str(fold or "–"), class_="sl-digit sl-noted", data_set=held))
        return [
            (-1, tag("th", escape(say("Fold")), scope="col", class_="sl-digit sl-noted"), cells)
        ]

    def working(self, experiment: Experiment) -> Steps[Json]:
        folds = experiment.partition.folds
        scores = yield from cross_validating(experiment, folds)
        return {"scores": scores, "baseline": folds_baseline(experiment, folds)}

    def text(self, score: float | None, digits: int = 3) -> str:
        return score_text(REGRESSION in self.view.traits, score, digits, Precision(self.view.spec))

    def fields(self) -> str:
        count = self.view.state["folds"]
        return row(slider(say("Folds"), "cross_validation.count", count, 2, len(FOLD_LETTERS)))

    def showing(self, result: Json) -> str:
        scores, shown = result["scores"], self.view.state["fold"]
        turns = [self._turn(at, len(scores), own, at + 1 == shown) for at, own in enumerate(scores)]
        known, (mean, error) = [own for own in scores if own is not None], mean_and_error(scores)
        spread = say(
            "Mean of the folds: {mean}, from {lowest} to {highest}.",
            mean=self.text(mean),
            lowest=self.text(min(known) if known else None),
            highest=self.text(max(known) if known else None),
        )
        doubt = say(
            "Its standard error is {error}, and the baseline is {baseline}.",
            error=self.text(error, 2),
            baseline=self.text(result["baseline"]),
        )
        return (
            tag("div", "".join(turns), class_="sl-folds")
            + line(in_a_row(spread, doubt))
            + note(say("Choose a fold to hold it out, and see what the others grow."))
        )

    def _turn(self, fold: int, count: int, score: float | None, shown: bool) -> str:
        cells = ['<i class="sl-folds-out"></i>' if at == fold else "<i></i>" for at in range(count)]
        markup = "<span>%s</span>%s <b>%s</b>" % (
            escape(say("Fold {number}", number=fold + 1)),
            tag("span", "".join(cells), class_="sl-folds-strip"),
            self.text(score),
        )
        return markup_button(markup, "cross_validation.show", fold + 1, aria_pressed=flag(shown))

    def do_count(self, count: str) -> None:
        self.view.preview(folds=int(count))

    def do_show(self, fold: str) -> None:
        state = self.view.state  # the button may be left over from more folds than there now are
        self.view.edit(fold=0 if int(fold) == state["fold"] else min(int(fold), state["folds"]))

    # Facts

    def _known(self) -> list[float]:
        return [own for own in (self.exact() or {"scores": []})["scores"] if own is not None]

    def fact_folds(self) -> int:
        """The number of folds."""
        return int(self.view.state["folds"])

    def fact_fold_mean(self) -> float | None:
        """The mean of the folds' scores: accuracy, or in a regression mean squared error."""
        return mean_and_error(self._known())[0]

    def fact_fold_standard_error(self) -> float:
        """The standard error of `fold_mean`."""
        return mean_and_error(self._known())[1]

    def fact_fold_baseline(self) -> Any:
        """The baseline's mean score over the folds."""
        return (self.exact() or {}).get("baseline")

    def fact_fold_lowest(self) -> float | None:
        """The lowest of the folds' scores."""
        return min(self._known()) if self._known() else None

    def fact_fold_highest(self) -> float | None:
        """The highest of the folds' scores."""
        return max(self._known()) if self._known() else None
