"""What stands inside the plot: regions, cuts and points."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.drawing.axes import Axis
from splitlab.drawing.marks import outline

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any, TypeVar

    from splitlab.trees.analysis.regions import Box
    from splitlab.trees.questions import Question

    Point = Sequence[Any]  # x, y, label
    Place = TypeVar("Place")  # a pixel, as a number or in writing


class Plane:
    """A tree's first column is x and its second is y. Cuts on any other are not drawn."""

    def __init__(self, axes: list[dict[str, Any]]) -> None:
        self.x, self.y = self.axes = Axis(axes[0], False), Axis(axes[1], True)
        self.bounds: Box = [(self.x.low, self.x.high), (self.y.low, self.y.high)]

    def at(self, point: Point) -> tuple[float, float]:
        return self.x.pixel(point[0]), self.y.pixel(point[1])

    def outline(self, box: Box) -> str:
        """Path commands around a region."""
        x, y = self.x.pixel_text, self.y.pixel_text
        left = x(box[0][0])
        return "M%s %sH%sV%sH%sz" % (left, y(box[1][1]), x(box[0][1]), y(box[1][0]), left)

    def ends(self, box: Box, question: Question) -> tuple[float, float, float, float]:
        """A cut across a region, from its top or left end to the other."""
        return _ends(box, question, self.x.pixel, self.y.pixel)

    def line(self, box: Box, question: Question | None) -> str:
        """Path commands along a cut."""
        if not question or question.column > 1:
            return ""
        return "M%s %s %s %s" % _ends(box, question, self.x.pixel_text, self.y.pixel_text)


def _ends(
    box: Box, question: Question, x: Callable[[float], Place], y: Callable[[float], Place]
) -> tuple[Place, Place, Place, Place]:
    if question.column == 0:
        at = x(question.pivot)
        return at, y(box[1][1]), at, y(box[1][0])
    at = y(question.pivot)
    return x(box[0][0]), at, x(box[0][1]), at


def marks_path(spots: list[str], style: int, radius: float, kind: str = "sl-marks") -> str:
    """A class's shape at each of these "Mx y" commands."""
    commands = outline(style, radius).join(spots + [""])
    return '<path class="%s sl-k%d" d="%s"/>' % (kind, style, commands)


def stroke(commands: str, kind: str) -> str:
    return '<path class="%s" d="%s"/>' % (kind, commands)
