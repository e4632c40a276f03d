"""One tree, bagging, a random forest and boosting, on the same folds."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.drawing.markup import escape, tag
from splitlab.experiment import sampling
from splitlab.experiment.models.boosting import LEARNING_RATE, BoostingModel
from splitlab.experiment.models.forest import ForestModel
from splitlab.experiment.models.tree import TreeModel
from splitlab.experiment.setting import Setting, changed, defaults
from splitlab.experiment.threshold import PositiveClass
from splitlab.experiment.validation import (
    cross_validating,
    folds_baseline,
    folds_of,
    mean_and_error,
    paired_lead,
    recalls,
)
from splitlab.features.validation.charts import with_error
from splitlab.trees.forest import columns_per_split
from splitlab.trees.settings import MAX_DEPTH
from splitlab.ui.features import REGRESSION
from splitlab.ui.panels import meter, note, table
from splitlab.ui.scores import SLACK, Precision, score_name, score_text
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
RECALL_OF = PositiveClass(
    "compare_recall",
    None,
    "One of two classes, by whose recall `compare_models` judges in place of accuracy.",
)
FOREST_DEPTH = Setting(
    "compare_depth",
    0,
    "The depth limit of the forests in `compare_models`. With 0, it is the block's.",
    0,
    MAX_DEPTH,
)


def _columns_drawn(experiment: Experiment) -> int:
    """By a node of the random forest that stands beside bagging."""
    wanted = experiment.state.get("split_columns", "all")
    return columns_per_split("sqrt" if wanted == "all" else wanted, len(experiment.data.columns))


def _recipes(experiment: Experiment) -> list[tuple[Any, Json]]:
    """For each of `MODELS`, its kind and its settings. The block's own model keeps its own."""
    state = experiment.state
    forest = {key: state.get(key, usual) for key, usual in defaults(ForestModel.settings).items()}
    forest["max_depth"] = state.get(FOREST_DEPTH.name) or state["max_depth"]
    boosting: Json = {"rounds": ROUNDS, "learning_rate": LEARNING_RATE.default, "ccp_alpha": 0}
    boosting["max_depth"] = min(state["max_depth"], BOOSTED_DEPTH)
    boosting["boosting_method"] = "squared_error" if experiment.data.regression else "log_loss"
    booster = BoostingModel
    if isinstance(experiment.model, BoostingModel):
        booster = type(experiment.model)
        boosting = {key: state.get(key, 0) for key in boosting}
    return [
        (TreeModel, {}),
        (ForestModel, changed(forest, {"split_columns": "all"})),
        (ForestModel, changed(forest, {"split_columns": _columns_drawn(experiment)})),
        (booster, boosting),
    ]


def _lead_text(regression: bool, lead: list[Any], precision: Precision) -> str:
    mean, error = lead
    if mean is None:
        return ""
    text = ("−" if mean < -SLACK else "+") + score_text(regression, abs(mean), 2, precision)
    return escape(with_error(regression, text, error, precision))


class CompareModels(SlowPanel):
    """One tree, bagging, a random forest and boosting, on the same folds."""

    name = "compare_models"
    tab = "models"
    settings = (RECALL_OF, FOREST_DEPTH)
    follows_drag = False
    is_chart = True
    is_costly = True
    ignoring = ("fold", "cuts", "pruned", "split_columns")

    def title(self) -> str:
        return say("Compare models")

    def inputs(self, experiment: Experiment) -> object:
        """Switching between bagging and the usual forest changes nothing here."""
        own = [experiment.state.get(setting.name) for setting in self.settings]
        return super().inputs(experiment), _columns_drawn(experiment), own

    def working(self, experiment: Experiment) -> Steps[Json]:
        state, training = experiment.state, experiment.partition.sets["training"]
        most, rows = max(MAX_CELLS // len(experiment.data.columns), 200), None
        if len(training) > most:
            rows = sampling.fair_sample(experiment.table, training, most)
        folds, label = folds_of(experiment, rows), self._positive(experiment)
        recipes, by_model, alarms = _recipes(experiment), [], []
        for kind, changes in recipes:
            if label is None:
                own = yield from cross_validating(experiment, folds, kind, **changes)
            else:
                own, false = yield from recalls(experiment, folds, label, kind, **changes)
                alarms.append(false)
            by_model.append(own)
        forest, boosting = recipes[1][1], recipes[3][1]
        return {
            "scores": [list(mean_and_error(own)) for own in by_model],
            "leads": [list(paired_lead(own, by_model[0])) for own in by_model],
            "label": label,
            "alarms": alarms,
            "baseline": folds_baseline(experiment, folds),
            "sizes": {
                "folds": len(folds),
                "rows": len(rows or []),
                "depth": state["max_depth"],
                "trees": forest["trees"],
                "forest_depth": forest["max_depth"],
                "rounds": boosting["rounds"],
                "boosted_depth": boosting["max_depth"],
            },
        }

    def _positive(self, experiment: Experiment) -> str | None:
        """None also once a student's edit has left other classes than the lesson's two."""
        label, data = experiment.state.get(RECALL_OF.name), experiment.data
        return label if len(data.classes) == 2 and label in data.classes else None

    def showing(self, result: Json) -> str:
        regression, sizes = REGRESSION in self.view.traits, result["sizes"]
        if result["baseline"] is None:
            return note(say("There are too few rows to deal into folds."))
        titles = [ForestModel.title({"split_columns": drawn}) for drawn in ("all", "sqrt")]
        titles = [TreeModel.title({})] + titles + [BoostingModel.title({})]
        means = [mean for mean, _ in result["scores"]] + [result["baseline"]]
        whole = (max(means) if regression else 1) or 1
        rows, precision = [], Precision(self.view.spec)
        for title, (mean, error), lead in zip(titles, result["scores"], result["leads"]):
            text = score_text(regression, mean, precision=precision)
            bar = meter((mean or 0) / whole, with_error(regression, text, error, precision))
            rows.append([escape(title), bar, _lead_text(regression, lead, precision)])
        rows[0][2] = ""
        headings = [say("Model"), score_name(regression), say("Against one tree")]
        if result["label"] is None:
            text = score_text(regression, result["baseline"], precision=precision)
            rows.append([escape(say("Baseline")), meter(result["baseline"] / whole, text), ""])
        else:
            headings[1] = say("Recall")
            headings.append(say("False alarms"))
            rows = [row + [str(alarms)] for row, alarms in zip(rows, result["alarms"])]
        how = [
            say(
                "The mean of the same {folds} folds, ± its standard error. The differences are "
                "taken fold by fold. The one tree has depth {depth}, the forests {trees} trees of "
                "depth {forest_depth}, and boosting {rounds} rounds of depth {boosted_depth}.",
                **sizes,
            ),
            say("A sample of {n} rows stands in for the table.", n=sizes["rows"])
            if sizes["rows"]
            else "",
        ]
        return tag("div", table(headings, rows), class_="sl-comparison") + note(in_a_row(*how))

    def fact_compared_leads(self) -> dict[str, Json]:
        """For the prose: by how much each model in `compared` scores above the one tree, fold by
        fold, as a `mean` and its `error`."""
        leads = (self.exact() or {"leads": []})["leads"]
        return {name: {"mean": lead[0], "error": lead[1]} for name, lead in zip(MODELS, leads)}

    def fact_compared_alarms(self) -> dict[str, int]:
        """For the prose: with `compare_recall`, each model's false positives in all the folds."""
        return dict(zip(MODELS, (self.exact() or {"alarms": []})["alarms"]))

    def fact_compared(self) -> dict[str, float | None]:
        """The cross-validated score of `tree`, `bagging`, `forest` and `boosting`."""
        scores = (self.exact() or {"scores": [[None]] * 4})["scores"]
        return {name: own[0] for name, own in zip(MODELS, scores)}

    def fact_best_model(self) -> str | None:
        """Which model in `compared` scores best. In a tie, the first."""
        scores, sign = self.fact_compared(), -1 if REGRESSION in self.view.traits else 1
        known = [(name, sign * (scores[name] or 0)) for name in MODELS if scores[name] is not None]
        return self.winner("best_model", known)
