"""The plot by keyboard. With no point selected, the arrows move a cursor."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.blocks.playground.points import in_turn
from splitlab.ui.features import CLASSES
from splitlab.words import say

if TYPE_CHECKING:
    from splitlab.blocks.playground.plot import Plot

ARROWS = {"ArrowLeft": (-1, 0), "ArrowRight": (1, 0), "ArrowUp": (0, 1), "ArrowDown": (0, -1)}
NEXT = {"n": 1, "PageDown": 1, "p": -1, "PageUp": -1}
STEPS_ACROSS = 30


def instructions(locked: bool) -> str:
    if locked:
        return say("N and P select a point, and Escape lets go. The points are locked.")
    return say(
        "N and P select a point, arrows move it (Shift: finely), Delete removes it, "
        "1 to 8 set its class, Escape lets go. With none selected, Enter adds one at the cursor."
    )


def take_key(plot: Plot, key: str) -> bool:
    plain = key[6:] if key.startswith("Shift+") else key
    classes = plot.session.legend.classes if CLASSES in plot.session.traits else []
    if plain in ARROWS:
        _step(plot, ARROWS[plain], fine=plain != key)
    elif plain in NEXT:
        _select_next(plot, NEXT[plain])
    elif plain in ("Delete", "Backspace"):
        plot.remove_point()
    elif plain in ("Enter", " ", "Escape") and plot.session.row is not None:
        plot.cursor = plot.seen[plot.session.row][:2]
        plot.choose_point(None)
        plot.session.ask("announce", say("No point is selected."))
    elif plain in ("Enter", " "):
        plot.tap(*plot.plane.at(_cursor(plot)))
    elif plain in [str(number + 1) for number in range(len(classes))]:
        plot.choose_label(classes[int(plain) - 1], relabel=True)
    else:
        return False
    return True


def _cursor(plot: Plot) -> list[float]:
    middle = [axis.tidy(axis.low + axis.span / 2) for axis in plot.plane.axes]
    return plot.cursor or middle


def _step(plot: Plot, direction: tuple[int, int], fine: bool) -> None:
    index, steps = plot.session.row, STEPS_ACROSS * (10 if fine else 1)
    start = _cursor(plot) if index is None else plot.points[index]
    x, y = [
        axis.tidy(value + way * axis.span / steps) if way else value
        for axis, value, way in zip(plot.plane.axes, start, direction)
    ]
    if index is None:
        plot.cursor = [x, y]
        plot.session.ask("announce", plot.place_text([x, y]))
    else:
        plot.carry(x, y)
        plot.put_down(stack=not fine)  # a fine step must be able to leave a stack


def _select_next(plot: Plot, way: int) -> None:
    order, row = in_turn(plot.seen), plot.session.row
    if order:
        place = min(way, 0) if row is None else order.index(row) + way
        plot.choose_point(order[place % len(order)])
