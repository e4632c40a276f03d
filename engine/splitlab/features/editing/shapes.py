"""A menu of generated shapes, made at build time."""

from __future__ import annotations

from splitlab.drawing.axes import DEFAULT_AXES
from splitlab.ui.controls import choice
from splitlab.ui.features import CLASSES, PLOT, Control
from splitlab.words import say


def shape_name(shape: str) -> str:
    return {
        "blobs": say("Blobs"),
        "stripes": say("Stripes"),
        "rings": say("Rings"),
        "moons": say("Moons"),
        "checkerboard": say("Checkerboard"),
        "diagonal": say("Diagonal"),
        "spiral": say("Spiral"),
    }[shape]


class Shapes(Control):
    """Replace the points with a generated shape."""

    name = "shapes"
    needs = (PLOT, CLASSES)
    edits_data = True
    reads_model = False

    def controls(self) -> dict[str, str]:
        shapes, points = self.view.spec["shapes"], self.view.state["points"]
        chosen = next((shape for shape, own in shapes if own == points), "")
        options = [("", say("Shape…"))] + [(shape, shape_name(shape)) for shape, _ in shapes]
        return {"toolbar": choice(say("Shape"), "shapes.load", options, chosen, printed=False)}

    def do_load(self, wanted: str) -> None:
        for shape, points in self.view.spec["shapes"]:
            if shape == wanted:
                classes = sorted({point[2] for point in points}, reverse=True)
                changes = {"points": points, "classes": classes, "axes": DEFAULT_AXES}
                self.view.replace(shape_name(shape) + say(". "), changes, new_rows=True)
