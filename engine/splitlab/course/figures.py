"""A block's figures as plain HTML, for paper, a question bank or a notebook."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from splitlab.blocks.entropy.widget import Entropy
from splitlab.blocks.own.widget import Own
from splitlab.blocks.tree_block import givens
from splitlab.blocks.tree_block.widget import TreeWidget
from splitlab.course.own import picture as own_picture
from splitlab.drawing.diagram import Diagram
from splitlab.drawing.markup import escape, tag
from splitlab.drawing.picture import picture_svg
from splitlab.ui.panels import table
from splitlab.words import say

if TYPE_CHECKING:
    from splitlab.ui.widget import Widget

MAX_LISTED_POINTS = 40  # up to here a student may work by hand, and needs exact coordinates


@dataclass(frozen=True)
class Figures:
    address_of: Callable[[bytes], str]
    """Finds a place for an SVG file."""

    def given(self, widget: Widget) -> str:
        """A block's data, with nothing that the engine makes of it, unless its `show_only` asks
        for the tree. Empty for a block that has no data."""
        if isinstance(widget, Entropy):
            return _counts(widget)
        if isinstance(widget, Own):
            svg = own_picture.as_svg_file(widget)
            return self._picture(svg, say("The plot")) if svg else own_picture.as_html(widget)
        if isinstance(widget, TreeWidget):
            parts = widget.spec.get("show_only") or ["data"]
            return "".join(self._part(widget, part) for part in parts)
        return ""

    def with_tree(self, widget: Widget, whole: bool) -> str:
        """With the `whole` tree and its cuts, or with as much as the page shows at first."""
        if not isinstance(widget, TreeWidget) or "tree" in widget.spec.get("show_only", ()):
            return self.given(widget)
        plot, box = widget.picture()
        tree = widget.tree if whole else widget.shown
        if widget.plot and tree is not widget.shown:
            plot = ""  # which lacks the cuts that are held back
        drawn = picture_svg(Diagram(tree, widget.legend), plot, box)
        return ("" if plot else self.given(widget)) + self._picture(drawn, say("Decision tree"))

    def _part(self, widget: TreeWidget, part: str) -> str:
        if part == "tree":
            return self._picture(givens.tree_picture(widget), say("Decision tree"))
        if part != "data" or not widget.plot:
            return givens.table_html(widget, "" if part == "data" else part)
        listed = widget.finished().data.size <= MAX_LISTED_POINTS
        plot = self._picture(givens.plot_svg(widget), say("The plot"))
        return plot + givens.table_html(widget) if listed else plot

    def _picture(self, svg: str, meaning: str) -> str:
        address = self.address_of(svg.encode())
        return tag("p", f'<img src="{address}" alt="{escape(meaning)}" style="max-width: 100%">')


def _counts(widget: Entropy) -> str:
    spec = widget.spec
    sides = zip((say("yes"), say("no")), widget.children())
    rows = [(say("All rows"), widget.counts), *sides]
    names = [spec["names"].get(label, label) for label in spec["classes"]]
    return table(["", *names], [[escape(name), *map(str, counts)] for name, counts in rows])
