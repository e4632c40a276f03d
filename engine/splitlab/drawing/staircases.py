"""A regression in the plot: its staircase, and a line from each point to it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.drawing.axes import SIZE

if TYPE_CHECKING:
    from collections.abc import Sequence

    from splitlab.drawing.axes import Axis
    from splitlab.drawing.plane import Plane
    from splitlab.trees.analysis.staircases import Staircase

LOOKS = {
    "model": 'class="sl-pen" style="stroke-width:2.6" stroke-linejoin="round"',
    "before": 'class="sl-cut" stroke-dasharray="4 3"',
}
MEMBER = '<path class="sl-pen" style="stroke-width:1" stroke-opacity=".22" d="M0 %d%sH%d"/>'


def heights(axis: Axis, values: Sequence[float]) -> list[int]:
    """In tenths of a pixel. What lies beyond the axis stays at its end."""
    high, scale, bottom = axis.high, SIZE * 10 / axis.span, SIZE * 10
    tenths = [int((high - value) * scale + 0.501) for value in values]
    if tenths and not 0 <= min(tenths) <= max(tenths) <= bottom:
        return [min(max(height, 0), bottom) for height in tenths]
    return tenths


def stairs(plane: Plane, staircase: Staircase, look: str) -> str:
    """From one side of the plot to the other."""
    levels = heights(plane.y, staircase[1])
    steps = [
        "H%.1fV%.1f" % (across, level / 10)
        for across, level in zip(plane.x.pixels(staircase[0]), levels[1:])
    ]
    path = "M0 %.1f%sH%d" % (levels[0] / 10, "".join(steps), SIZE)
    return '<path %s d="%s"/>' % (LOOKS[look], path)


def member_stairs(plane: Plane, staircase: Staircase) -> str:
    """One faint line among many, so whole pixels will do, at half the bytes."""
    edges = [0] + [int(across + 0.5) for across in plane.x.pixels(staircase[0])]
    levels = [(level + 5) // 10 for level in heights(plane.y, staircase[1])]
    steps = [
        "h%dv%d" % (edges[at] - edges[at - 1], levels[at] - levels[at - 1])
        for at in range(1, len(levels))
    ]
    return MEMBER % (levels[0], "".join(steps), SIZE)


def residual_lines(starts: Sequence[str], axis: Axis, predictions: Sequence[float]) -> str:
    """Straight up or down from each "Mx y" command, to its prediction."""
    ends = heights(axis, predictions)
    lines = ["%sV%d" % (start, (end + 5) // 10) for start, end in zip(starts, ends)]
    return '<path class="sl-pen sl-k0" style="stroke-width:1.2" opacity=".6" d="%s"/>' % (
        "".join(lines)
    )
