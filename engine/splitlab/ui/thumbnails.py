"""Plots and trees in small, to stand beside others in a panel."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.drawing.axes import SIZE
from splitlab.drawing.diagram import Diagram
from splitlab.drawing.folding import folded, leaves_within
from splitlab.drawing.layout import LeftToRight
from splitlab.drawing.markup import escape, tag
from splitlab.drawing.paper import still_svg

if TYPE_CHECKING:
    from collections.abc import Sequence

    from splitlab.trees.tree import Tree
    from splitlab.ui.view import View

MOST_DOTS = 300  # more show no more of a cloud's shape, and weigh on the page


def small_plot(content: str, margin: int = 8) -> str:
    content += '<rect class="sl-frame" width="%d" height="%d"/>' % (SIZE, SIZE)
    box = "%d %d %d %d" % (-margin, -margin, SIZE + 2 * margin, SIZE + 2 * margin)
    return tag("svg", content, class_="sl-svg sl-small-plot", viewBox=box, aria_hidden="true")


def dots(spots: Sequence[tuple[float, float]]) -> str:
    """Points of one class, as a backdrop: evenly thinned, and in steps of whole pixels."""
    spots = [spots[at] for at in range(0, len(spots), 1 + len(spots) // MOST_DOTS)]
    whole = [(0, 0)] + [(int(x + 0.5), int(y + 0.5)) for x, y in spots]
    path = "".join(["m%d %dh0" % (b[0] - a[0], b[1] - a[1]) for a, b in zip(whole, whole[1:])])
    pen = '<path class="sl-pen sl-k0" style="stroke-width:6" stroke-linecap="round" d="%s"/>'
    return pen % path


def small_diagram(view: View, tree: Tree) -> str:
    folds = {node.path: leaves_within(node) for node in folded(tree.root, LeftToRight.open_leaves)}
    return still_svg(Diagram(tree, view.legend, folds=folds))


def side_by_side(columns: list[tuple[str, str]]) -> str:
    """Columns of (plain heading, markup)."""
    cells = [tag("div", "<b>%s</b>%s" % (escape(heading), markup)) for heading, markup in columns]
    return tag("div", "".join(cells), class_="sl-side-by-side")
