"""The shortest move that changes the selected point's prediction, if the tree stood still."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.drawing.plane import stroke
from splitlab.trees.analysis.fragility import distance, shortest_move
from splitlab.ui.features import BY_DEFAULT, CLASSES, PLOT, TREE, Panel, PlotLayer
from splitlab.ui.panels import line, note
from splitlab.words import say

if TYPE_CHECKING:
    from splitlab.drawing.labels import Labels
    from splitlab.trees.node import Node


class Nudge(Panel, PlotLayer):
    """The shortest move that takes a point to another predicted class."""

    name = "nudge"
    tab = "stability"
    offer = BY_DEFAULT
    needs = (PLOT, CLASSES, TREE)
    twelfths = 2

    def title(self) -> str:
        return say("Stability")

    def start_spot(self) -> list[float] | None:
        row = self.view.row
        return self.plot.points[row][:2] if self.plot.flat and row is not None else None

    def move(self, start: list[float]) -> tuple[list[float], Node] | None:
        return shortest_move(self.view.shown, start, self.plot.plane.bounds)

    def panel(self) -> str:
        plot, start = self.plot, self.start_spot()
        if not plot.flat:
            return ""
        if not start:
            return note(say("Select a point to see the shortest move that changes its prediction."))
        move, (x, y) = self.move(start), plot.plane.axes
        if not move:
            return line(say("This tree predicts the same everywhere."))
        words = {
            "place": plot.place_text(move[0]),
            "prediction": self.view.legend.prediction(self.view.shown, move[1]),
        }
        if x.span != y.span:  # a length would mix two units
            return line(say("Just past {place}, this tree would call it {prediction}.", **words))
        length = x.text(distance(start, move[0], (1, 1)))
        return line(
            say(
                "A move of {length}, just past {place}, and this tree would call it {prediction}.",
                length=length,
                **words,
            )
        )

    def over(self, labels: Labels) -> str:
        start = self.start_spot() if self.is_open() else None
        move = self.move(start) if start else None
        if not (start and move) or self.view.dragging:
            return ""
        tail, tip = self.plot.plane.at(start), self.plot.plane.at(move[0])
        length = distance(tail, tip, (1, 1))
        if not length:
            return ""
        across, down = [int((a - b) / length * 80) / 10 for a, b in zip(tail, tip)]
        barbs = "m%d %dL%.1f %.1fl%d %d" % (
            (across - down / 2, down + across / 2) + tip + (across + down / 2, down - across / 2)
        )
        return stroke("M%.1f %.1f %.1f %.1f" % (tail + tip) + barbs, "sl-pen sl-arrow")
