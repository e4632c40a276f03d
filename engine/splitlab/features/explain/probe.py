"""A new point, to drag across the plot."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.drawing.axes import SIZE
from splitlab.drawing.markup import tag
from splitlab.drawing.plane import stroke
from splitlab.features.explain.tracing import Tracing
from splitlab.ui.controls import bare_slider
from splitlab.ui.features import PLOT, TREE, Handle, PlotLayer
from splitlab.words import say

if TYPE_CHECKING:
    from typing import Any

    from splitlab.drawing.labels import Labels

STEP = 6  # pixels for each step of a slider


class Probe(Tracing, Handle, PlotLayer):
    """Trace a new point or row to its leaf."""

    needs = (PLOT,)
    at = (SIZE * 0.4, SIZE * 0.6)  # in the plot's pixels

    def invitation(self) -> str:
        return say("Probe a new point")

    def needs_data_and_tree(self) -> bool:
        return self.on

    def values(self) -> list[Any]:
        axes = self.plot.plane.axes[: self.plot.plotted]
        return [axis.value(pixel) for axis, pixel in zip(axes, self.at)]

    def place(self) -> tuple[float, float]:
        """Where it is drawn: where y is the target, at the height of its prediction."""
        if self.plot.plotted == 2:
            return self.at
        view = self.view
        height = (
            self.route()[-1].prediction
            if TREE in view.traits
            else view.experiment.predict(self.values())
        )
        return self.at[0], self.plot.plane.y.pixel(height)

    def fields(self) -> str:
        """With no buttons for single steps, both fit a phone's panel."""
        places, markup = (self.at[0], SIZE - self.at[1]), ""
        for axis, letter, place, value in zip(self.plot.plane.axes, "xy", places, self.values()):
            name, step = self.view.legend.name(axis.name), int(place / STEP + 0.5)
            markup += bare_slider(name, "probe." + letter, step, 0, SIZE // STEP, axis.text(value))
        return tag("span", markup, class_="sl-row sl-probe-sliders")

    def do_x(self, value: str) -> None:
        self.tap(int(value) * STEP, self.at[1])

    def do_y(self, value: str) -> None:
        self.tap(self.at[0], SIZE - int(value) * STEP)

    def under(self) -> str:
        if not self.active():
            return ""
        return stroke(self.plot.outline(self.plot.box(self.route()[-1])), "sl-pen")

    def over(self, labels: Labels) -> str:
        if not self.active():
            return ""
        x, y = [int(pixel) for pixel in self.place()]
        return (
            '<circle class="sl-marks" cx="%d" cy="%d" r="9"/>'
            '<text class="sl-pill-text" x="%d" y="%d" font-weight="700">?</text>'
        ) % (x, y, x, y + 4)

    def in_hand(self) -> bool:
        return self.on and self.is_open()

    def put_away(self) -> None:
        self.on = False

    def tool_name(self) -> str:
        return say("The probe")

    def grab(self, x: float, y: float, reach: float) -> bool:
        reach = max(reach, 9)
        return self.active() and all(abs(a - b) <= reach for a, b in zip((x, y), self.place()))

    def tap(self, x: float, y: float) -> None:
        if self.active():
            self.drag(x, y)
            self.drop()

    def drag(self, x: float, y: float) -> None:
        self.at = (min(max(x, 0), SIZE), min(max(y, 0), SIZE))

    def drop(self) -> None:
        self.announce()
