"""Many points at a stroke: spray them, repaint them or erase them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.drawing.axes import SIZE
from splitlab.experiment import row_ids
from splitlab.experiment.sealing import sealed_rows
from splitlab.trees.random_state import RandomState
from splitlab.ui.controls import choice
from splitlab.ui.features import PLANE, PLOT, Control, Handle, PlotLayer
from splitlab.words import say

if TYPE_CHECKING:
    from collections.abc import Sequence

    from splitlab.drawing.labels import Labels

    Spot = tuple[float, float]

RADIUS, SPACING, DROPS = 27, 9, 3  # in the plot's pixels; a spray leaves DROPS points every SPACING


class Brush(Handle, PlotLayer, Control):
    """Spray, repaint or erase many points."""

    name = "brush"
    needs = (PLOT,)
    paints = edits_data = True
    reads_model = False
    mode = ""
    at: Spot | None = None

    def controls(self) -> dict[str, str]:
        """It names whichever tool is in hand."""
        modes, tool = [("", say("One point"))] + self._modes(), self.plot.tool()
        chosen = "" if tool is None else self.mode if tool is self else tool.name
        if tool and tool is not self:
            modes.append((chosen, tool.tool_name()))
        return {"toolbar": choice(say("Brush"), "brush.mode", modes, chosen, printed=False)}

    def _modes(self) -> list[tuple[str, str]]:
        repaint = [("repaint", say("Repaint"))] if PLANE in self.view.traits else []
        return [("spray", say("Spray"))] + repaint + [("erase", say("Erase"))]

    def do_mode(self, mode: str) -> None:
        if not mode or mode in dict(self._modes()):
            self.plot.put_tools_away()
            self.mode = mode

    def in_hand(self) -> bool:
        return bool(self.mode) and self.mode in dict(self._modes())

    def put_away(self) -> None:
        self.mode = ""

    def over(self, labels: Labels) -> str:
        circle = '<circle class="sl-pen" cx="%d" cy="%d" r="%d"/>'
        return circle % (self.at + (RADIUS,)) if self.at else ""

    def grab(self, x: float, y: float, reach: float) -> bool:
        return True

    def tap(self, x: float, y: float) -> None:
        """Enter, at the keyboard's cursor."""
        self.drag(x, y)
        self.drop()

    def drag(self, x: float, y: float) -> None:
        if not self.at:
            self.plot.choose_point(None)
            self.dab(x, y)
            return
        step = max(abs(x - self.at[0]), abs(y - self.at[1]))
        if step >= (SPACING if self.mode == "spray" else 1):
            self.dab(x, y)

    def drop(self) -> None:
        self.at = None
        self.view.settle()

    def dab(self, x: float, y: float) -> None:
        view, plot, plane = self.view, self.plot, self.plot.plane
        points, start, self.at = plot.points, self.at or (x, y), (x, y)
        if self.mode == "spray":
            random, spread = RandomState(len(points), int(x), int(y)), RADIUS / 3
            spots = [(x + random.bell() * spread, y + random.bell() * spread) for _ in range(DROPS)]
            spots = [(a, b) for a, b in spots if 0 <= a <= SIZE and 0 <= b <= SIZE][: plot.room()]
            drops = [[plane.x.value(a), plane.y.value(b), plot.label] for a, b in spots]
            view.preview(points=points + drops, **row_ids.adding(view.state, len(drops)))
            return
        hit = _swept(plot.spots, start, self.at) - sealed_rows(view.state)
        if hit and self.mode == "erase":
            kept = [row for row in range(len(points)) if row not in hit]
            view.preview(points=[points[row] for row in kept], **row_ids.keeping(view.state, kept))
        elif any(points[row][2] != plot.label for row in hit):
            view.preview(
                points=[p[:2] + [plot.label] if at in hit else p for at, p in enumerate(points)]
            )


def _swept(spots: Sequence[Spot], start: Spot, end: Spot) -> set[int]:
    """The rows within the brush's reach anywhere on its way, however long that is."""
    (x, y), across, down = start, end[0] - start[0], end[1] - start[1]
    left, right = min(x, end[0]) - RADIUS, max(x, end[0]) + RADIUS
    length_squared, rows = across * across + down * down or 1, set()
    for row, (a, b) in enumerate(spots):
        if left <= a <= right:
            along = min(max(((a - x) * across + (b - y) * down) / length_squared, 0), 1)
            if (a - x - along * across) ** 2 + (b - y - along * down) ** 2 <= RADIUS * RADIUS:
                rows.add(row)
    return rows
