"""The plot, in three layers. The points have one to themselves, so a drag never redraws them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.blocks.playground.gestures import VIEW
from splitlab.blocks.playground.keys import instructions
from splitlab.drawing.axes import SIZE, axes_markup
from splitlab.drawing.labels import Labels
from splitlab.drawing.marks import radius_for
from splitlab.drawing.markup import escape, tag
from splitlab.drawing.plane import stroke
from splitlab.experiment.derived import Derived
from splitlab.ui.features import PlotLayer
from splitlab.ui.widget import slot
from splitlab.words import say

if TYPE_CHECKING:
    from splitlab.blocks.playground.plot import Plot
    from splitlab.drawing.legend import Legend
    from splitlab.drawing.plane import Plane
    from splitlab.ui.widget import Parts


class Layers:
    def __init__(self, plot: Plot) -> None:
        self.plot, self.session = plot, plot.session
        self._axes = Derived(_axes)
        self._under: list[str] = []  # what the features last drew below the points

    def parts(self, without: str = "") -> Parts:
        """`without` names a layer that is closed."""
        plot, session = self.plot, self.session
        parts: Parts = {"points": plot.point_marks(), "hand": self.hand()}
        if not session.dragging:
            parts["axes"] = self._axes(plot.plane, session.legend)
        if not session.behind:
            if not (session.dragging and session.hurried):
                layers = session.cast(PlotLayer) if session.ready else []
                layers = [layer for layer in layers if layer.name != without]
                self._under = [layer.under() for layer in layers]
                labels = Labels(plot.spots, session.legend.name(plot.plane.x.title))
                parts["notes"] = "".join([layer.over(labels) for layer in layers])
            under = [plot.ground()] + self._under + [self._highlights()]
            parts["ground"] = ["<g>%s</g>" % markup for markup in under if markup]
        return parts

    def still(self) -> tuple[str, tuple[int, int, int, int]]:
        self.session.finished()
        parts = self.parts()
        parts["axes"] = self._axes(self.plot.plane, self.session.legend)
        layers = [parts[name] for name in ("ground", "axes", "points", "notes")]
        return "".join([part if isinstance(part, str) else "".join(part) for part in layers]), VIEW

    def _highlights(self) -> str:
        """The selected node's cut or region, and the region under the pointer."""
        plot, session, node = self.plot, self.session, self.session.node
        markup = ""
        if session.lit is not None and session.shown.cuts:
            markup += stroke(
                plot.outline(plot.box(session.shown.node(session.lit))), "sl-lit-region"
            )
        if node.path:
            markup += stroke(plot.outline(plot.box(node)), "sl-pen sl-selected-region")
        if node.path or not plot.shows_ensemble():  # or one tree's first cut would look like theirs
            markup += stroke(plot.line(plot.box(node), node.question), "sl-best") * bool(
                node.question
            )
        return markup

    def hand(self) -> str:
        """What follows the pointer: the selected point, a new point's pop, the keys' cursor."""
        plot, plane, row = self.plot, self.plot.plane, self.session.row
        markup = ""
        if row is not None:
            mark = plot.marks.mark(row, max(radius_for(len(plot.points)), 4.2) + 1)
            markup += mark + '<circle class="sl-pen" cx="%.1f" cy="%.1f" r="11"/>' % plane.at(
                plot.seen[row]
            )
        elif plot.cursor:
            markup += stroke(
                "M%.1f %.1fm-9 0h18m-9-9v18" % plane.at(plot.cursor), "sl-pen sl-cursor"
            )
        if plot.popped:
            style = self.session.legend.style(plot.popped[2])
            pop = '<circle class="sl-pop sl-k%d" data-key="pop%d" cx="%.1f" cy="%.1f" r="16"/>'
            markup += pop % ((style, len(plot.points)) + plane.at(plot.popped))
        return markup

    def layout(self, parts: Parts) -> str:
        left, top, width, height = VIEW
        layer = {"class_": "sl-svg", "viewBox": "%d %d %d %d" % VIEW, "aria_hidden": "true"}
        shares = (-left / width, -top / height, SIZE / width, SIZE / height)
        box = "left:%.4f%%;top:%.4f%%;width:%.4f%%;height:%.4f%%" % tuple(100 * s for s in shares)
        keys = self.session.id + "-keys"
        surface = tag(
            "div",
            tag("svg", slot(parts, "ground", "g") + slot(parts, "axes", "g"), **layer)
            + slot(parts, "points", "svg", **layer)
            + tag("svg", slot(parts, "notes", "g") + slot(parts, "hand", "g"), **layer)
            + tag("div", data_part="plot", style=box),
            class_="sl-plane",
            style="aspect-ratio:%d/%d" % (width, height),
            data_surface="plot",
            data_keys="plot_key",
            tabindex=0,
            role="application",
            aria_label=say("The plot"),
            aria_describedby=keys,
        )
        help_text = tag(
            "div", escape(instructions(self.session.locked)), id=keys, class_="sl-keys sl-live"
        )
        table = slot(parts, "table", "div", role="table", aria_label=say("The points"))
        main = tag("div", surface + tag("div", table, class_="sl-unseen"), class_="sl-main")
        return main + help_text


def _axes(plane: Plane, legend: Legend) -> str:
    return axes_markup(plane.x, plane.y, (legend.name(plane.x.title), legend.name(plane.y.title)))
