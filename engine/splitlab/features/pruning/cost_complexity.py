"""A slider along the pruning path, and a chart of every tree on it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.drawing.chart import Scale
from splitlab.experiment import reshapings
from splitlab.experiment.setting import changed
from splitlab.experiment.validation import (
    fold_scores_while_pruning,
    scores_while_pruning,
    simplest_within,
)
from splitlab.features.validation import charts
from splitlab.trees.numbers import short
from splitlab.trees.pruning import alpha_breaking, pruning_path
from splitlab.ui.controls import slider
from splitlab.ui.features import TREE
from splitlab.ui.panels import line, note, row
from splitlab.ui.scores import Precision
from splitlab.ui.slow_panel import SlowPanel
from splitlab.words import in_a_row, say, say_count

if TYPE_CHECKING:
    from splitlab.experiment.pipeline import Experiment
    from splitlab.trees.runtime import Steps
    from splitlab.ui.widget import Json


LADDER = (0.2, 0.1, 0.05, 0.02, 0.01, 0.005, 0.002, 0.001, 0.0005)  # times the root's impurity


def _ladder(experiment: Experiment) -> Json:
    """The slider's steps for many trees."""
    data = experiment.data
    scale = data.moments(experiment.partition.learning)[2] if data.regression else 1
    alphas = [float(short(share * scale, 1)) for share in LADDER]
    return {"alphas": alphas + [0.0], "prices": alphas}


class CostComplexity(SlowPanel):
    """A slider for `ccp_alpha`, and a chart of every tree on the pruning path."""

    name = "cost_complexity"
    tab = "pruning"
    ignoring = ("ccp_alpha", "pruned")
    twelfths = 8
    is_chart = True
    choosing = ("best_alpha", "best_leaves")
    settings = (reshapings.CCP_ALPHA,)
    stages = (reshapings.CostComplexity,)

    def title(self) -> str:
        return say("Pruning")

    def working(self, experiment: Experiment) -> Steps[Json]:
        """Its lists run from one leaf to the whole tree."""
        if TREE not in self.view.traits:
            return _ladder(experiment)
        tree = experiment.model.labelled(experiment.before(reshapings.CostComplexity))
        path, leaves = pruning_path(tree), [len(tree.leaves)]
        own, by_fold, folds = [], [], charts.chart_folds(experiment)
        for rows in [experiment.partition.learning] + [r for _, r in charts.open_sets(experiment)]:
            own.append(list(reversed((yield from scores_while_pruning(tree, path, rows)))))
        alphas = [0.0]
        for link in path:
            leaves.insert(0, leaves[0] - link.leaves)
            alphas.insert(0, alpha_breaking(path, len(alphas)))
            yield None
        for fold in folds:
            by_fold.append((yield from fold_scores_while_pruning(experiment, fold, alphas)))
        prices = [link.strength - tree.root.tolerance for link in path]
        steps = {"leaves": leaves, "alphas": alphas, "prices": prices}
        return changed(charts.curves_of(experiment, own, folds, by_fold), steps)

    def _broken(self, result: Json) -> int:
        alpha = self.view.state["ccp_alpha"]
        return len([1 for price in result["prices"] if price <= alpha]) if alpha else 0

    def fields(self) -> str:
        result, alpha = self.result.value or {"prices": []}, short(self.view.state["ccp_alpha"], 4)
        label, steps = say("Price of a leaf, α"), len(result["prices"])
        return row(slider(label, "cost_complexity.step", self._broken(result), 0, steps, alpha))

    def do_step(self, step: str) -> None:
        if self.result.value:
            alphas = self.result.value["alphas"]
            self.view.preview(ccp_alpha=alphas[max(len(alphas) - 1 - int(step), 0)])

    def showing(self, result: Json) -> str:
        if "leaves" not in result:
            return note(
                say("Every tree is pruned at this price. Each has a pruning path of its own.")
            )
        leaves = result["leaves"]
        place = len(leaves) - 1 - self._broken(result)
        across = Scale(say("leaves kept"), 0, leaves[-1], whole=True)
        chart = charts.size_chart(say("Every tree on the pruning path"), across, leaves, result)
        sizes = [say_count("{n} leaf", "{n} leaves", count) for count in leaves]
        chart.marker(leaves[place], sizes[place])
        precision = Precision(self.view.spec)
        told = [
            say(
                "With {leaves}: {scores}.",
                leaves=sizes[place],
                scores=charts.reading(result, place, precision),
            )
        ]
        best, simplest = charts.best_places(result)
        if best is not None and simplest is not None:
            told.append(
                say(
                    "Cross-validation is best with {best}: {score}. "
                    "The smallest tree within one standard error has {simplest}.",
                    best=sizes[best],
                    score=charts.score_at(result, 1, best, precision),
                    simplest=sizes[simplest],
                )
            )
        return chart.markup() + line(in_a_row(*told))

    def can_choose(self) -> bool:
        return charts.can_choose(self.view.pending)

    def _best(self, key: str) -> float | None:
        result = self.exact()
        lines = dict((result or {}).get("lines", []))
        scores = lines.get("validation") or lines.get("folds")
        return result[key][simplest_within(result["regression"], scores)] if scores else None

    def _by_folds(self, key: str, which: int) -> float | None:
        result = self.exact()
        return (
            result[key][charts.best_places(result)[which]]
            if result and result.get("errors")
            else None
        )

    def fact_ccp_alpha(self) -> float:
        """The price of a leaf in cost-complexity pruning."""
        return float(self.view.state["ccp_alpha"])

    def fact_unpruned_leaves(self) -> int:
        """The number of leaves before any pruning."""
        return int((self.exact() or {}).get("leaves", [len(self.view.tree.leaves)])[-1])

    def fact_best_alpha(self) -> float | None:
        """A price that gives the smallest tree with the best score: by validation rows, else by
        folds."""
        return self._best("alphas")

    def fact_best_leaves(self) -> float | None:
        """The leaves at `best_alpha`."""
        return self._best("leaves")

    def fact_cv_alpha(self) -> float | None:
        """With folds, a price that gives the smallest tree with the best cross-validated score."""
        return self._by_folds("alphas", 0)

    def fact_cv_leaves(self) -> float | None:
        """The leaves at `cv_alpha`."""
        return self._by_folds("leaves", 0)

    def fact_simplest_alpha(self) -> float | None:
        """With folds, a price for the smallest tree within one standard error of the best."""
        return self._by_folds("alphas", 1)

    def fact_simplest_leaves(self) -> float | None:
        """The leaves at `simplest_alpha`."""
        return self._by_folds("leaves", 1)
