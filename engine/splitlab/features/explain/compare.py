"""The three criteria side by side, on the same rows."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.trees.settings import CLASS_CRITERIA
from splitlab.ui.features import IMPURITY, TREE
from splitlab.ui.panels import note
from splitlab.ui.scores import score_text, set_score
from splitlab.ui.sentences import criterion_name, tree_in_brief
from splitlab.ui.slow_panel import SlowPanel
from splitlab.ui.thumbnails import side_by_side, small_diagram, small_plot
from splitlab.words import say

if TYPE_CHECKING:
    from splitlab.experiment.models.base import Model
    from splitlab.experiment.pipeline import Experiment
    from splitlab.trees.runtime import Steps

SMALL_DIAGRAM_LEAVES = 12


class Compare(SlowPanel):
    """The trees of entropy, Gini and misclassification, side by side."""

    name = tab = "compare"
    twelfths = 8
    is_chart = True
    needs = (IMPURITY,)
    follows_drag = False
    ignoring = ("criterion", "cuts", "pruned", "ccp_alpha")

    def title(self) -> str:
        return say("Compare criteria")

    def panel(self) -> str:
        """These are greedy trees, which a challenge by hand must not be copied from."""
        spec = self.view.spec
        if "in_greedy_tree" in spec.get("goal", {}) and spec["open"] != self.tab:
            self.view.referee.see_answer()
        return super().panel()

    def stored(self) -> bool:
        return not self.view.plot

    def working(self, experiment: Experiment) -> Steps[list[str]]:
        columns = []
        for criterion in CLASS_CRITERIA:
            model = experiment.model_for(
                experiment.partition.learning, criterion=criterion, ccp_alpha=0
            )
            yield from model.fit()
            columns.append((yield from self._describing(experiment, model)))
        return columns

    def _describing(self, experiment: Experiment, model: Model) -> Steps[str]:
        view, plot, tree = self.view, self.view.plot, model.members[0]
        scores, roles = (yield from experiment.scoring(model)), ["validation", "test"]
        if TREE in view.traits:
            small = len(tree.leaves) <= SMALL_DIAGRAM_LEAVES
            markup = (
                small_plot(plot.tree_picture(tree))
                if plot
                else small_diagram(view, tree)
                if small
                else ""
            )
            markup += tree_in_brief(tree, view.legend)
        else:
            markup = small_plot((yield from plot.picturing(experiment, model))) if plot else ""
            roles = ["training", "out_of_bag"] + roles
        for role in roles[:-1] if experiment.state.get("sealed_test") else roles:
            if role in scores:
                figure, base = (
                    set_score(False, role, scores[role][1]),
                    score_text(False, scores[role][2]),
                )
                markup += note(say("{figure} (baseline {score})", figure=figure, score=base))
        return markup

    def showing(self, result: list[str]) -> str:
        return side_by_side([(criterion_name(c), own) for c, own in zip(CLASS_CRITERIA, result)])
