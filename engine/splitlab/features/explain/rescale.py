"""The same points with x on another scale, and the tree that they grow, beside the original."""

from __future__ import annotations

from math import log
from typing import TYPE_CHECKING

from splitlab.drawing.axes import SIZE, axes_markup
from splitlab.drawing.cards import tint
from splitlab.drawing.marks import radius_for
from splitlab.drawing.markup import tag
from splitlab.drawing.plane import Plane, marks_path, stroke
from splitlab.experiment.derived import Derived
from splitlab.experiment.setting import Setting, changed
from splitlab.trees.analysis.regions import regions
from splitlab.trees.dataset import Column
from splitlab.trees.growth import grow
from splitlab.ui.controls import labelled_choice
from splitlab.ui.features import CLASSES, PLOT, TREE, Panel, PlotFeature
from splitlab.ui.panels import line, note, row
from splitlab.ui.sentences import tree_in_brief
from splitlab.ui.thumbnails import side_by_side
from splitlab.words import say

if TYPE_CHECKING:
    from splitlab.experiment.pipeline import Experiment
    from splitlab.trees.tree import Tree
    from splitlab.ui.view import View

SCALES = ("times_1000", "square", "log")
MAX_VALUE = 1e150  # its square is still a float
RESCALE = Setting(
    "rescale", "times_1000", "The scale with which the `rescale` control starts.", choices=SCALES
)


def rescaled(scale: str, value: float) -> float:
    """Each keeps the order of all numbers, negative ones too."""
    if scale == "log":
        return log(1 + value) if value >= 0 else -log(1 - value)
    return value * (abs(value) if scale == "square" else 1000)


def formula(scale: str, name: str, signed: bool) -> str:
    if scale == "times_1000":
        return "1000 × " + name
    if scale == "square":
        return "%s × |%s|" % (name, name) if signed else name + "²"
    return ("±log(1 + |%s|)" if signed else "log(1 + %s)") % name


class Rescale(Panel, PlotFeature):
    """The same tree with x on another scale."""

    name = tab = "rescale"
    twelfths = 8
    needs = (PLOT, CLASSES, TREE)
    settings = (RESCALE,)

    def __init__(self, view: View, offered: bool) -> None:
        super().__init__(view, offered)
        self._pair = Derived(self._growing)

    def title(self) -> str:
        return say("Rescale")

    def can_draw(self) -> bool:
        return self.view.ready and not self.view.dragging

    def do_set(self, scale: str) -> None:
        self.view.edit(rescale=scale)

    def _name(self, scale: str) -> str:
        axis = self.plot.plane.x
        return formula(scale, self.view.legend.name(axis.name), axis.low < 0)

    def pair(self) -> list[tuple[Plane, Tree]]:
        """Before and after, on x and y alone. Empty if floats cannot hold the new scale."""
        pair: list[tuple[Plane, Tree]] = self._pair(self.view.experiment)
        return pair

    def _growing(self, experiment: Experiment) -> list[tuple[Plane, Tree]]:
        scale, (across, up), model = (
            experiment.state["rescale"],
            experiment.state["axes"],
            experiment.model,
        )
        low, high = [rescaled(scale, across[end]) for end in ("low", "high")]
        if not (max(-across["low"], across["high"]) < MAX_VALUE and high - low > 1e-300):
            return []
        name, (x, y) = self._name(scale), model.data.columns[:2]
        axis = changed(across, {"name": name, "title": name, "low": low, "high": high})
        stretched = Column(name, [rescaled(scale, value) for value in x.values])
        return [
            (
                Plane([spec, up]),
                grow(model.data.with_columns([column, y]), model.growth, model.rows),
            )
            for spec, column in ((across, x), (axis, stretched))
        ]

    def panel(self) -> str:
        options, scale = [(s, self._name(s)) for s in SCALES], self.view.state["rescale"]
        markup = row(labelled_choice(say("New scale"), "rescale.set", options, scale))
        if not self.pair():
            return markup + note(say("This axis's numbers are too large or too close for that."))
        if self.fact_same_leaves():
            verdict = say("Every training point is in the same leaf as before.")
        else:
            verdict = say("The leaves differ, as rounding has made some values equal.")
        headings = (say("As it is"), say("Rescaled"))
        columns = [(text, self._picture(*both)) for text, both in zip(headings, self.pair())]
        return markup + side_by_side(columns) + line(verdict)

    def _picture(self, plane: Plane, tree: Tree) -> str:
        legend, boxes, data = self.view.legend, regions(tree, plane.bounds), tree.data
        tiles = [
            (tint(tree, leaf, legend), plane.outline(boxes[leaf.path]))
            for leaf in tree.leaves
            if leaf.n
        ]
        cuts = [plane.line(boxes[node.path], node.question) for node in tree.cuts]
        content = "".join(['<path %s d="%s"/>' % tile for tile in tiles]) + stroke(
            "".join(cuts), "sl-cut"
        )
        titles = (legend.name(plane.x.title), legend.name(plane.y.title))
        content += axes_markup(plane.x, plane.y, titles)
        for label in legend.classes:
            rows = [at for at in tree.root.rows if data.targets[at] == label]
            spots = ["M%.1f %.1f" % plane.at(data.row(at)) for at in rows]
            content += marks_path(spots, legend.style(label), radius_for(len(tree.root.rows)))
        view = "-42 -10 %d %d" % (SIZE + 56, SIZE + 48)
        plot = tag("svg", content, class_="sl-svg sl-small-plot", viewBox=view, aria_hidden="true")
        return plot + tree_in_brief(tree, legend)

    def fact_same_leaves(self) -> bool:
        """Whether rescaling x leaves every training point in the leaf where it was."""
        groups = [[(leaf.path, leaf.rows) for leaf in tree.leaves] for _, tree in self.pair()]
        return bool(groups) and groups[0] == groups[1]

    def fact_rescaled_threshold(self) -> float | None:
        """The first question's threshold after rescaling."""
        question = self.pair()[1][1].root.question if self.pair() else None
        return float(question.pivot) if question else None
