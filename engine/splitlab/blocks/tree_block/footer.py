"""The figures in a block's footer: its size, and each score beside its baseline."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.experiment.derived import Derived
from splitlab.experiment.models.tree import TreeModel
from splitlab.experiment.pipeline import distinct
from splitlab.ui.features import Narrator
from splitlab.ui.scores import Precision, score_text, set_score
from splitlab.words import say

if TYPE_CHECKING:
    from splitlab.blocks.tree_block.session import Session
    from splitlab.experiment.pipeline import Experiment
    from splitlab.experiment.scores import Scores
    from splitlab.trees.runtime import Steps
    from splitlab.trees.tree import Tree

ALIKE = 0.97  # baselines this close to one another are given once


class Footer:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.precision = Precision(session.spec)
        self._part_scores = Derived(_scoring)

    def progress(self) -> str:
        done, size = self.session.experiment.model.progress()
        if self.session.behind or size == 1:
            return say("Growing the tree…")
        return say("Growing tree {number} of {total}…", number=min(done + 1, size), total=size)

    def figures(self) -> list[str]:
        session = self.session
        size = session.experiment.model.size_text(session.shown)
        others = distinct([text for each in session.cast(Narrator) for text in each.figures()])
        return session.data_figures() + [size] + self._scores() + others

    def _scores(self) -> list[str]:
        session, experiment = self.session, self.session.experiment
        scores, regression = experiment.scores or {}, experiment.data.regression
        if session.shown is not session.tree and not experiment.model.ensemble:
            scores = self._part_scores(experiment, session.shown)
        hidden = ["test"] if session.sealed else []
        further = [name for narrator in session.cast(Narrator) for name in narrator.scores]
        pairs, baselines = [], []
        for name in ["training"] + further + ["fold", "validation", "test"]:
            if name in scores and name not in hidden and scores[name][1] is not None:
                count, score, baseline = scores[name]
                text = score_text(regression, score, precision=self.precision)
                if name == "fold":
                    figure = say("fold {number}: {score}", number=session.state["fold"], score=text)
                elif name == "training" and count == experiment.data.size and len(scores) == 1:
                    pairs.append(_of_all(regression, count, score, baseline, self.precision))
                    continue
                else:
                    figure = set_score(regression, name, score, self.precision)
                pairs.append((figure, score_text(regression, baseline, precision=self.precision)))
                baselines.append(baseline)
        if pairs and min(baselines or [0]) >= max(baselines or [0]) * ALIKE:
            return [figure for figure, _ in pairs] + [say("baseline {score}", score=pairs[-1][1])]
        return [say("{figure} (baseline {score})", figure=f, score=base) for f, base in pairs]


def _scoring(experiment: Experiment, part: Tree) -> Steps[Scores]:
    assert isinstance(experiment.model, TreeModel)
    return experiment.scoring(experiment.model.with_tree(part))


def _of_all(
    regression: bool, count: int, score: float, baseline: float, precision: Precision
) -> tuple[str, str]:
    """Where nothing is held out, there is only one score to name."""
    if regression:
        error, base = [precision.error(value, 4) for value in (score, baseline)]
        return say("mean squared error {error}", error=error), base
    correct, guessed = [int(share * count + 0.5) for share in (score, baseline)]
    return say("{correct}/{n} correct", correct=correct, n=count), "%d/%d" % (guessed, count)
