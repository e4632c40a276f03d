"""A shape for each class, so that nobody has to rely on colour."""

from __future__ import annotations

# Corners in hundredths of the radius, as x, y, x, y, ... Style 0 is the circle.
CORNERS = (
    (),
    (-90, -90, 90, -90, 90, 90, -90, 90),  # square
    (0, -125, 120, 85, -120, 85),  # triangle
    (0, -125, 125, 0, 0, 125, -125, 0),  # diamond
    (0, 125, -120, -85, 120, -85),  # triangle, upside down
    (-40, -115, 40, -115, 40, -40, 115, -40, 115, 40, 40, 40,
     40, 115, -40, 115, -40, 40, -115, 40, -115, -40, -40, -40),  # plus
    (0, -140, 40, -50, 135, -40, 65, 25, 85, 115, 0, 70,
     -85, 115, -65, 25, -135, -40, -40, -50),  # star
    (-100, -100, 100, -100, 25, 0, 100, 100, -100, 100, -25, 0),  # hourglass
    (-125, 0, 85, -120, 85, 120),  # triangle, to the left
    (-110, -55, -55, -110, 0, -55, 55, -110, 110, -55, 55, 0,
     110, 55, 55, 110, 0, 55, -55, 110, -110, 55, -55, 0),  # cross
    (125, 0, -85, 120, -85, -120),  # triangle, to the right
    (-125, -50, 125, -50, 125, 50, -125, 50),  # bar
)  # fmt: skip

_outlines: dict[tuple[int, int], str] = {}


def outline(style: int, radius: float) -> str:
    """SVG path commands that draw the shape around the current point."""
    key = (style % len(CORNERS), int(radius * 10 + 0.5))
    if key not in _outlines:
        _outlines[key] = _outline(*key)
    return _outlines[key]


def _outline(style: int, tenths: int) -> str:
    if not style:
        r = tenths / 10
        return "m%.1f 0a%.1f %.1f 0 1 0 %.1f 0a%.1f %.1f 0 1 0 %.1f 0" % (
            (-r, r, r, 2 * r, r, r, -2 * r)
        )
    corners = [0, 0] + [(value * tenths + 50) // 100 for value in CORNERS[style]]
    steps = ["%.1f" % ((after - before) / 10) for before, after in zip(corners, corners[2:])]
    return "m%sz" % " ".join(steps)


def radius_for(count: int) -> float:
    """Marks shrink as the plot fills."""
    return 5.2 if count <= 80 else 4.2 if count <= 300 else 3.0 if count <= 1500 else 2.0
