"""Pruning by hand."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.drawing.markup import escape, tag
from splitlab.drawing.text import text_width
from splitlab.experiment.places import path_of, place_of
from splitlab.experiment.reshapings import PRUNED, PrunedByHand
from splitlab.ui.controls import button
from splitlab.ui.features import TREE, Narrator, Panel, TreeLayer
from splitlab.ui.panels import note, row
from splitlab.words import say, say_count

if TYPE_CHECKING:
    from splitlab.drawing.diagram import Diagram
    from splitlab.ui.widget import Json

BUTTON_HEIGHT, GAP = 34, 4


class Prune(Panel, Narrator, TreeLayer):
    """Make the selected node a leaf."""

    name = "prune"
    tab = "pruning"
    needs = (TREE,)
    settings = (PRUNED,)
    stages = (PrunedByHand,)
    twelfths = 2
    works_on_tree = True

    def title(self) -> str:
        return say("Pruning")

    def stumps(self) -> list[str]:
        """The paths at which a branch is really cut off."""
        experiment = self.view.experiment
        paths = [path_of(place) for place in experiment.state["pruned"]]
        leaves = [leaf.path for leaf in self.view.tree.leaves if leaf.path in paths]
        whole = experiment.before(PrunedByHand) if leaves else self.view.tree
        return [path for path in leaves if whole.node(path).question]

    def source(self) -> Json:
        self.view.finished()
        return {"pruned": [place_of(path) for path in self.stumps()] or None}

    def figures(self) -> list[str]:
        return [say("pruned by hand")] if self.stumps() else []

    def on_diagram(self, diagram: Diagram) -> str:
        shown = [path for path in self.stumps() if self.view.shown.node(path).path == path]
        rings, node = "".join([diagram.ring(path, "sl-ghost") for path in shown]), self.view.node
        if self.is_open() and node.path in shown:
            return rings + _button_at(diagram, node.path, say("Grow it back"), "prune.undo")
        if self.is_open() and node.question:
            return rings + _button_at(diagram, node.path, say("Prune here"), "prune.cut")
        return rings

    def panel(self) -> str:
        node, stumps = self.view.node, self.stumps()
        if node.path in stumps:
            action = button(say("Grow it back"), "prune.undo", data_key="prune")
            whole = self.view.experiment.before(PrunedByHand).node(node.path)
            cut_off = len([1 for below in whole.walk() if not below.question])
            text = say("This leaf stands in for {n} leaves.", n=cut_off)
        else:
            can = node.question is not None
            action = button(say("Prune here"), "prune.cut", enabled=can, data_key="prune")
            text = say("Select a question in the tree to prune it.")
            if can:
                leaves = len([1 for below in node.walk() if not below.question])
                text = say("One leaf would replace the {n} below the selected question.", n=leaves)
        back = button(say("Grow all back"), "prune.clear", enabled=bool(stumps))
        return row(action + back) + note(text)

    def do_cut(self, _: str) -> None:
        node = self.view.node
        if node.question:
            cuts = len([1 for below in node.walk() if below.question])
            news = say_count("Pruned {n} question.", "Pruned {n} questions.", cuts)
            self.view.edit(news, pruned=self.view.state["pruned"] + [place_of(node.path)])

    def do_undo(self, _: str) -> None:
        path, places = self.view.node.path, self.view.state["pruned"]
        self.view.edit(pruned=[place for place in places if path_of(place) != path])

    def do_clear(self, _: str) -> None:
        self.view.edit(pruned=[])

    def fact_pruned(self) -> int:
        """At how many nodes a branch has been pruned by hand."""
        return len(self.stumps())


def _button_at(diagram: Diagram, path: str, label: str, action: str) -> str:
    """The panel's button again. It leans away from the children, which stay in reach."""
    x, y, across, down = diagram.box(diagram.visible(path))
    width = text_width(label, 14) + 20
    left = max(min(x + across // 3 - width, diagram.width - width - 1), 1)
    fits_below = y + down + GAP + BUTTON_HEIGHT < diagram.height
    top = y + down + GAP if fits_below else y - GAP - BUTTON_HEIGHT
    shape = tag("rect", x=left, y=top, width=width, height=BUTTON_HEIGHT, rx=8)
    words = tag("text", escape(label), x=left + width // 2, y=top + BUTTON_HEIGHT // 2 + 5)
    return tag("g", shape + words, class_="sl-node-button sl-live", data_click=action)
