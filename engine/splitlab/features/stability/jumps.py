"""What moving a point does to the cuts: how near they are, where they were, and a log of jumps."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.drawing.markup import escape, tag
from splitlab.drawing.plane import stroke
from splitlab.trees.analysis.fragility import jumps, less_pure
from splitlab.ui.controls import button
from splitlab.ui.features import (
    BY_DEFAULT,
    CLASSES,
    PLOT,
    TREE,
    Narrator,
    Panel,
    PlotLayer,
    TreeLayer,
)
from splitlab.ui.panels import line, note, row, scrolling
from splitlab.words import in_a_row, say, say_count

if TYPE_CHECKING:
    from collections.abc import Sequence

    from splitlab.drawing.diagram import Diagram
    from splitlab.drawing.labels import Labels
    from splitlab.trees.node import Node
    from splitlab.trees.tree import Tree
    from splitlab.ui.view import View

GHOST_MS, LOG_LENGTH = 1500, 100


class Stability(Panel, Narrator, PlotLayer, TreeLayer):
    """How far the cuts jump while a point is dragged."""

    name = tab = "stability"
    twelfths = 2
    offer = BY_DEFAULT
    needs = (PLOT, CLASSES, TREE)

    def __init__(self, view: View, offered: bool) -> None:
        super().__init__(view, offered)
        self.before: Tree | None = None  # the tree when the point was lifted
        self.ghost = ""  # path commands along its cuts
        self.warned: list[str] = []  # the leaves that the last move made more mixed
        self.log: list[str] = []
        self.jumps, self.turns, self.travel = 0, 0, [0.0, 0.0]

    def title(self) -> str:
        return say("Stability")

    def changed(self, keys: Sequence[str]) -> None:
        lifted = self.view.dragging and self.view.ready
        self.before, self.ghost, self.warned = self.view.tree if lifted else None, "", []
        if "axes" in keys:
            self.do_forget("")

    def settled(self) -> str:
        before, after = self.before, self.view.tree
        self.before = None
        if not before:
            return ""
        self.warned = [leaf.path for leaf in less_pure(before, after)]
        entries = [self._record(old, new) for old, new in jumps(before.root, after.root)]
        if entries:
            self.log = (entries + self.log)[:LOG_LENGTH]
            self.ghost = self.plot.cut_lines(before)
            self.view.ask("later", GHOST_MS, "stability.fade", "")
        return " ".join(entries[:1] + ([say("A leaf lost purity.")] if self.warned else []))

    def _record(self, old: Node, new: Node) -> str:
        tree, legend, axes = self.view.tree, self.view.legend, self.plot.plane.axes
        before, after = old.question, new.question
        was, now = [legend.question(tree, q) if q else "" for q in (before, after)]
        self.jumps += 1
        if not before:
            return say("A cut appeared: {new}.", new=now)
        if not after:
            return say("A cut vanished: {old}.", old=was)
        if before.column != after.column or after.column > 1:
            self.turns += before.column != after.column
            return say("A cut changed axis, from {old} to {new}.", old=was, new=now)
        length = abs(after.pivot - before.pivot)
        self.travel[after.column] += length
        text = axes[after.column].text(length)
        return say("A cut moved by {length}, from {old} to {new}.", length=text, old=was, new=now)

    def do_fade(self, _: str) -> None:
        self.ghost = ""

    def do_forget(self, _: str) -> None:
        self.log, self.jumps, self.turns, self.travel = [], 0, 0, [0.0, 0.0]

    def panel(self) -> str:
        if not self.log:
            return note(say("Drag a point. Every jump of a cut is listed here."))
        (x, y), name = self.plot.plane.axes, self.view.legend.name
        total = say_count("{n} jump in all.", "{n} jumps in all.", self.jumps)
        travel = say(
            "Thresholds travelled {across} along {x} and {up} along {y}. Changes of axis: {turns}.",
            across=x.text(self.travel[0]),
            up=y.text(self.travel[1]),
            x=name(x.name),
            y=name(y.name),
            turns=self.turns,
        )
        entries = "".join([tag("div", escape(entry), class_="sl-rule") for entry in self.log])
        forget = button(say("Clear the log"), "stability.forget")
        return row(line(in_a_row(total, travel)) + forget) + scrolling(
            entries, say("Jumps, the latest first")
        )

    def on_diagram(self, diagram: Diagram) -> str:
        paths = [path for path in self.warned if path in diagram.sizes]
        return "".join([diagram.warning(path, say("This leaf lost purity.")) for path in paths])

    def under(self) -> str:
        return stroke(self.ghost, "sl-pen sl-ghost") if self.ghost else ""

    def over(self, labels: Labels) -> str:
        """A perpendicular from the carried point to the nearest cut that it would meet."""
        plot, plane = self.plot, self.plot.plane
        if plot.carried is None or not plot.flat:
            return ""
        point, boxes = plot.points[plot.carried], plot.boxes()
        nearest, least = None, 2.0
        for node in self.view.shown.cuts:
            question = node.question
            if question and question.column < 2:
                column = question.column
                low, high = boxes[node.path][1 - column]
                share = abs(point[column] - question.pivot) / plane.axes[column].span
                if share < least and low <= point[1 - column] <= high:
                    nearest, least = question, share
        if not nearest:
            return ""
        foot = point[:2]
        foot[nearest.column] = nearest.pivot
        (x1, y1), (x2, y2) = plane.at(point), plane.at(foot)
        text = plane.axes[nearest.column].text(abs(point[nearest.column] - nearest.pivot))
        ruler = stroke("M%.1f %.1f %.1f %.1f" % (x1, y1, x2, y2), "sl-pen sl-ruler")
        return ruler + labels.near((x1 + x2) / 2, (y1 + y2) / 2, text)
