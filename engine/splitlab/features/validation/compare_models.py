"""One tree, bagging, a random forest and boosting, on the same folds."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.drawing.markup import escape
from splitlab.experiment import sampling
from splitlab.experiment.models.boosting import LEARNING_RATE, BoostingModel
from splitlab.experiment.models.forest import ForestModel
from splitlab.experiment.models.tree import TreeModel
from splitlab.experiment.setting import changed, defaults
from splitlab.experiment.validation import (
    cross_validating,
    folds_baseline,
    folds_of,
    mean_and_error,
)
from splitlab.features.validation.charts import with_error
from splitlab.trees.forest import columns_per_split
from splitlab.ui.features import REGRESSION
from splitlab.ui.panels import meter, note, table
from splitlab.ui.scores import Precision, score_name, score_text
from splitlab.ui.slow_panel import SlowPanel
from splitlab.words import in_a_row, say

if TYPE_CHECKING:
    from typing import Any

    from splitlab.experiment.pipeline import Experiment
    from splitlab.trees.runtime import Steps
    from splitlab.ui.widget import Json

MODELS = ("tree", "bagging", "forest", "boosting")
ROUNDS, BOOSTED_DEPTH = 25, 3  # unless the block boosts by itself
MAX_CELLS = 10_000  # of a larger table, a fair sample is compared


def _columns_drawn(experiment: Experiment) -> int:
    """By a node of the random forest that stands beside bagging."""
    wanted = experiment.state.get("split_columns", "all")
    return columns_per_split("sqrt" if wanted == "all" else wanted, len(experiment.data.columns))


class CompareModels(SlowPanel):
    """One tree, bagging, a random forest and boosting, on the same folds."""

    name = "compare_models"
    tab = "models"
    follows_drag = False
    is_chart = True
    is_costly = True
    ignoring = ("fold", "cuts", "pruned", "split_columns")

    def title(self) -> str:
        return say("Compare models")

    def inputs(self, experiment: Experiment) -> object:
        """Switching between bagging and the usual forest changes nothing here."""
        return super().inputs(experiment), _columns_drawn(experiment)

    def working(self, experiment: Experiment) -> Steps[Json]:
        state, training = experiment.state, experiment.partition.sets["training"]
        most, rows = max(MAX_CELLS // len(experiment.data.columns), 200), None
        if len(training) > most:
            rows = sampling.fair_sample(experiment.table, training, most)
        forest = {
            key: state.get(key, usual) for key, usual in defaults(ForestModel.settings).items()
        }
        boosting: Json = {"rounds": ROUNDS, "learning_rate": LEARNING_RATE.default, "ccp_alpha": 0}
        boosting["max_depth"] = min(state["max_depth"], BOOSTED_DEPTH)
        boosting["boosting_method"] = "squared_error" if experiment.data.regression else "log_loss"
        booster = BoostingModel
        if isinstance(experiment.model, BoostingModel):
            booster = type(experiment.model)
            boosting = {key: state.get(key, 0) for key in boosting}
        recipes: list[tuple[Any, Json]] = [
            (TreeModel, {}),
            (ForestModel, changed(forest, {"split_columns": "all"})),
            (ForestModel, changed(forest, {"split_columns": _columns_drawn(experiment)})),
            (booster, boosting),
        ]
        folds, scores = folds_of(experiment, rows), []
        for kind, changes in recipes:
            own = yield from cross_validating(experiment, folds, kind, **changes)
            scores.append(list(mean_and_error(own)))
        sizes = {
            "folds": len(folds),
            "rows": len(rows or []),
            "trees": forest["trees"],
            "depth": state["max_depth"],
        }
        sizes.update({"rounds": boosting["rounds"], "boosted_depth": boosting["max_depth"]})
        return {"scores": scores, "baseline": folds_baseline(experiment, folds), "sizes": sizes}

    def showing(self, result: Json) -> str:
        regression, sizes = REGRESSION in self.view.traits, result["sizes"]
        if result["baseline"] is None:
            return note(say("There are too few rows to deal into folds."))
        titles = [ForestModel.title({"split_columns": drawn}) for drawn in ("all", "sqrt")]
        titles = [TreeModel.title({})] + titles + [BoostingModel.title({})]
        named = list(zip(titles, result["scores"]))
        named.append((say("Baseline"), (result["baseline"], None)))
        whole = max([mean for _, (mean, _) in named]) if regression else 1
        rows, precision = [], Precision(self.view.spec)
        for name, (mean, error) in named:
            text = score_text(regression, mean, precision=precision)
            text = text if error is None else with_error(regression, text, error, precision)
            rows.append([escape(name), meter(mean / (whole or 1), text)])
        how = [
            say(
                "The mean of the same {folds} folds, ± its standard error. The forests have "
                "{trees} trees, of depth {depth} like the one tree. Boosting has {rounds} "
                "rounds of depth {boosted_depth}.",
                **sizes,
            ),
            say("A sample of {n} rows stands in for the table.", n=sizes["rows"])
            if sizes["rows"]
            else "",
        ]
        return table([say("Model"), score_name(regression)], rows) + note(in_a_row(*how))

    def fact_compared(self) -> dict[str, float | None]:
        """The cross-validated score of `tree`, `bagging`, `forest` and `boosting`."""
        scores = (self.exact() or {"scores": [[None]] * 4})["scores"]
        return {name: own[0] for name, own in zip(MODELS, scores)}

    def fact_best_model(self) -> str | None:
        """Which model in `compared` scores best. In a tie, the first."""
        scores = [self.fact_compared()[name] for name in MODELS]
        known = [score for score in scores if score is not None]
        pick = min if REGRESSION in self.view.traits else max
        return MODELS[scores.index(pick(known))] if known else None
