"""One regression tree. It learns y from x, and its prediction is a staircase across the plot."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.drawing.plane import stroke
from splitlab.drawing.staircases import residual_lines, stairs
from splitlab.trees.dataset import Column, Dataset
from splitlab.trees.regression import Refitter, staircase, with_targets
from splitlab.widgets.learners import single

if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import Any

    from splitlab.trees.regions import Box
    from splitlab.trees.regression import Staircase
    from splitlab.trees.tree import Tree


class Learner(single.Learner):
    plotted = 1

    def values(self, x: float, y: float, row: int = -1) -> list[float]:
        return [x]

    def dataset(self) -> Dataset:
        points = self.playground.points
        column = Column(self.playground.plane.x.name, [point[0] for point in points])
        return Dataset([column], [point[1] for point in points])

    def moved(self, data: Dataset, row: int, x: float, y: float) -> Dataset:
        targets = data.targets[:]
        targets[row] = y
        return with_targets(data.with_row(row, [x]), targets)

    def regrowing(self, before: Tree, row: int, x: float, y: float) -> Generator[Any, None, Tree]:
        data = self.moved(before.data, row, x, y)
        return Refitter(data, before.settings, before, row).tree(before.root.rows)

    def staircase(self) -> Staircase:
        """What the whole model predicts."""
        return staircase(self.playground.tree)

    def fact_steps(self) -> int:
        """How many flat stretches the prediction has."""
        return len(self.staircase()[1])

    def fact_lowest(self) -> float:
        """The lowest prediction for any x."""
        return min(self.staircase()[1])

    def fact_highest(self) -> float:
        """The highest prediction for any x."""
        return max(self.staircase()[1])

    def fact_far_left(self) -> float:
        """The prediction for every x below all the points."""
        return self.staircase()[1][0]

    def fact_far_right(self) -> float:
        """The prediction for every x above all the points."""
        return self.staircase()[1][-1]

    # In the plot

    def looks(self) -> object:
        return self.playground.grown.data, self.playground.state.get("residuals")

    def ground(self, tree: Tree, boxes: dict[str, Box], but: str) -> str:
        if not tree.root.n:
            return ""
        plane = self.playground.plane
        rows = [row for leaf in tree.leaves for row in leaf.rows]
        levels = [leaf.prediction for leaf in tree.leaves for _ in leaf.rows]
        cuts = stroke(plane.cuts(tree, boxes, but), "sl-frame")
        return cuts + self.residuals(rows, levels) + stairs(plane, staircase(tree), "model")

    def residuals(self, rows: list[int], predictions: list[float]) -> str:
        playground = self.playground
        if not playground.state.get("residuals"):
            return ""
        starts = self.starts()
        return residual_lines([starts[row] for row in rows], playground.plane.y, predictions)

    def starts(self) -> list[str]:
        """The path command that goes to each point."""
        playground, crowd = self.playground, self.playground.picture.crowd
        crowd.marks()
        starts = crowd.moves[:]
        if playground.carrying and playground.point is not None:
            spot = playground.plane.at(playground.points[playground.point])
            starts[playground.point] = "M%.1f %.1f" % spot
        return starts
