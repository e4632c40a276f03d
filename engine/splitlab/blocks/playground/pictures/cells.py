"""Any model of two features, asked once in each cell of a grid that runs along its own cuts.

A class gives a cell its colour, and a number its shade.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.blocks.playground.pictures import regions
from splitlab.drawing.axes import SIZE
from splitlab.drawing.shading import shade_of, shaded

if TYPE_CHECKING:
    from typing import Any

    from splitlab.experiment.models.base import Model
    from splitlab.experiment.pipeline import Experiment
    from splitlab.trees.dataset import Dataset
    from splitlab.trees.node import Node
    from splitlab.trees.runtime import Steps
    from splitlab.trees.tree import Tree

MAX_LINES = 40  # along each axis. Past that, cuts that run close together share a line.


class Picture(regions.Picture):
    def tiles(self, tree: Tree, shapes: list[tuple[Node, str]]) -> str:
        if not (tree.data.regression and shapes):
            return super().tiles(tree, shapes)
        span = tree.target_range()
        return shaded([(shade_of(node.prediction, span), shape) for node, shape in shapes])

    def model(self, experiment: Experiment, model: Model) -> Steps[str]:
        across, down, cells = self.grid(experiment, model)
        yield None
        looks = yield from model.predicting(cells.rows(), cells)
        if model.data.regression:
            span = model.data.target_range()
            looks = [shade_of(value, span) for value in looks]
        return self.painted(across, down, looks, model.data.regression)

    def grid(
        self, experiment: Experiment, model: Model
    ) -> tuple[list[float], list[float], Dataset]:
        """Its lines in pixels, and the middle of each cell as a row to predict."""
        across, down = self._lines(model, 0), self._lines(model, 1)
        xs, ys = [
            [axis.origin + (a + b) * 5 / axis.scale for a, b in zip(lines, lines[1:])]
            for axis, lines in zip(self.plane.axes, (across, down))
        ]
        return across, down, experiment.new_rows([(x, y) for y in ys for x in xs])

    def painted(
        self, across: list[float], down: list[float], looks: list[Any], shades: bool
    ) -> str:
        shapes: list[tuple[Any, str]] = []
        width = len(across) - 1
        for row, top in enumerate(down[:-1]):
            first, start = row * width, 0
            for end in range(1, width + 1):  # neighbours that look alike are one shape
                if end == width or looks[first + end] != looks[first + start]:
                    box = (across[start], top, across[end], down[row + 1], across[start])
                    shapes.append((looks[first + start], "M%.1f %.1fH%.1fV%.1fH%.1fz" % box))
                    start = end
        markup = shaded(shapes) if shades else self._coloured(shapes)
        return '<g shape-rendering="crispEdges">%s</g>' % markup

    def _lines(self, model: Model, column: int) -> list[float]:
        axis = self.plane.axes[column]
        questions = [node.question for tree in model.members for node in tree.cuts if node.question]
        tenths = {int(axis.pixel(q.pivot) * 10 + 0.5) for q in questions if q.column == column}
        if len(tenths) > MAX_LINES or any(q.column == 2 < self.geometry.seen for q in questions):
            tenths = set(range(0, SIZE * 10, SIZE * 10 // MAX_LINES))
        return [min(max(at, 0), SIZE * 10) / 10 for at in sorted(tenths | {0, SIZE * 10})]

    def _coloured(self, shapes: list[tuple[Any, str]]) -> str:
        path, legend = '<path class="sl-solid sl-k%d" opacity=".15" d="%s"/>', self.legend
        return "".join(
            [
                path % (legend.style(label), "".join([d for own, d in shapes if own == label]))
                for label in legend.classes
            ]
        )
