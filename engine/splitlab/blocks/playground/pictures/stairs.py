"""A regression of y on x. Every model's prediction is a staircase across the plot."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.blocks.playground.pictures.layered import Layered
from splitlab.drawing.plane import stroke
from splitlab.drawing.staircases import member_stairs, residual_lines, stairs
from splitlab.experiment.staircases import model_staircase, tree_staircase
from splitlab.trees.runtime import finish

if TYPE_CHECKING:
    from splitlab.experiment.models.base import Model
    from splitlab.experiment.pipeline import Experiment
    from splitlab.trees.analysis.regions import Box
    from splitlab.trees.analysis.staircases import Staircase
    from splitlab.trees.runtime import Steps
    from splitlab.trees.tree import Tree


class Picture(Layered):
    def tree(self, experiment: Experiment, tree: Tree, boxes: dict[str, Box], but: str) -> str:
        geometry = self.geometry
        cuts = [n for n in geometry.tiling(tree)[0] if n.path != but]
        lines = stroke(
            "".join([geometry.line(boxes[n.path], n.question) for n in cuts]), "sl-frame"
        )
        return lines + self.member(experiment, tree)

    def member(self, experiment: Experiment, tree: Tree) -> str:
        return stairs(self.plane, tree_staircase(experiment, tree), "model") if tree.root.n else ""

    def layer(self, experiment: Experiment, tree: Tree) -> tuple[Staircase, str]:
        steps = tree_staircase(experiment, tree)
        return steps, member_stairs(self.plane, steps) if tree.root.weights else ""

    def model(self, experiment: Experiment, model: Model) -> Steps[str]:
        """Behind it stand a forest's own trees, or boosting as it was a round ago."""
        layers = yield from self.layering(experiment, model)
        steps, behind = [own for own, _ in layers], "".join([markup for _, markup in layers])
        if not model.nested:
            behind = (
                stairs(self.plane, model_staircase(model, steps[:-1]), "before") if steps else ""
            )
        return behind + stairs(self.plane, model_staircase(model, steps), "model")

    def residuals(self, experiment: Experiment, moves: list[str], tree: Tree | None) -> str:
        model = experiment.model
        if tree:
            rows = [row for leaf in tree.leaves for row in leaf.rows]
            levels = [leaf.prediction for leaf in tree.leaves for _ in leaf.rows]
        else:
            rows, predictions = model.rows, finish(model.predicting(model.rows))
            levels = [predictions[row] for row in rows]
        return residual_lines([moves[row] for row in rows], self.plane.y, levels)
