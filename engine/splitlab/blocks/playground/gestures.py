"""What a mouse or a finger does on the plot."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.blocks.playground.points import nearest
from splitlab.drawing.axes import SIZE
from splitlab.words import say

if TYPE_CHECKING:
    from splitlab.blocks.playground.plot import Plot
    from splitlab.ui.features import Handle
    from splitlab.ui.widget import Pointer

VIEW = (-40, -44, 450, 440)  # the plot and its margins: left, top, width, height

# In CSS pixels, for a mouse and for a finger.
HIT_RADIUS = (12, 22)
WOBBLE = (3, 5)  # a press that strays no further is a click
STILL = 2.5  # and one that strays no further than this is a long press, not a slow drag
DOUBLE_CLICK_MS = 400
LONG_PRESS_MS = 700  # from when the finger has taken hold
RETURN_MS = 3000  # for so long after a tap, a point can be dragged any way at once


def pixels(pointer: Pointer) -> tuple[float, float]:
    left, top, width, height = VIEW
    return left + pointer.x * width, top + pointer.y * height


def inside(x: float, y: float) -> bool:
    return -1 <= x <= SIZE + 1 and -1 <= y <= SIZE + 1


class Gestures:
    hints_left = 2  # on the whole page

    def __init__(self, plot: Plot) -> None:
        self.plot = plot
        self.start: Pointer | None = None
        self.furthest = 0.0  # from the start of the press
        self.over_point = False
        self.holding = False  # the press is on the selected point
        self.rested = False  # for so long that lifting the finger removes the point
        self.offset = (0.0, 0.0)
        self.holder: Handle | None = None
        self.last_click: tuple[int | None, float] = (None, 0.0)

    @property
    def strayed(self) -> bool:
        return self.start is not None and self.furthest > WOBBLE[self.start.touch]

    def _target(self, pointer: Pointer) -> tuple[Handle | None, int | None]:
        """The tool that a press here would take hold of, or else the point."""
        x, y = pixels(pointer)
        reach = HIT_RADIUS[pointer.touch] * VIEW[2] / pointer.width
        tool = self.plot.tool()
        if tool and (tool.paints or self.plot.session.ready) and tool.grab(x, y, reach):
            return tool, None
        return None, self._point_at(x, y, reach)

    def expects(self, pointer: Pointer) -> bool:
        """A finger that has just tapped a point has come back for that point."""
        row, time = self.last_click
        if row is None or pointer.time - time > RETURN_MS or self.plot.session.locked:
            return False
        return self._target(pointer)[1] == row

    def scrolled_from(self, pointer: Pointer) -> None:
        """The student may have meant to drag."""
        self.last_click = (None, 0.0)
        tool, index = self._target(pointer)
        if Gestures.hints_left and (tool or (index is not None and not self.plot.session.locked)):
            Gestures.hints_left -= 1
            text = say("To drag up or down, first rest your finger for a moment.")
            self.plot.session.ask("notify", text)

    def press(self, pointer: Pointer) -> bool:
        plot = self.plot
        self.cancel()
        self.start, self.furthest, self.rested = pointer, 0.0, False
        x, y = pixels(pointer)
        self.holder, index = self._target(pointer)
        if self.holder and self.holder.paints:
            self.holder.drag(x, y)
        if index is None:
            return self.holder is not None
        plot.choose_point(index)
        at_x, at_y = plot.plane.at(plot.seen[index])
        self.holding, self.offset = True, (at_x - x, at_y - y)
        if pointer.touch and not (plot.session.locked or plot.tool()):
            plot.session.ask("later", LONG_PRESS_MS, "hold", "")
        return not plot.session.locked

    def move(self, pointer: Pointer) -> None:
        start, plot = self.start, self.plot
        if start is None:
            return
        across, down = (pointer.x - start.x) * start.width, (pointer.y - start.y) * start.height
        self.furthest = max(self.furthest, abs(across), abs(down))
        x, y = pixels(pointer)
        if self.holder:
            for passed in pointer.trail() if self.holder.paints else ():
                self.holder.drag(*pixels(passed))
            self.holder.drag(x, y)
        elif self.holding and self.strayed and not plot.session.locked:
            plane = plot.plane
            plot.carry(plane.x.value(x + self.offset[0]), plane.y.value(y + self.offset[1]))

    def release(self, pointer: Pointer) -> None:
        if self.start is None:
            return
        self.move(pointer)
        plot, clicked = self.plot, not (self.strayed or self.holder)
        on_point, (last_point, last_time) = self.holding, self.last_click
        self.cancel()
        if on_point and not clicked and plot.session.locked:
            plot.session.refuses_edit()
        elif on_point and clicked and plot.tool():  # in a crowd, every place is near a point
            on_point = False
            plot.choose_point(None)
        self.last_click = (plot.session.row if clicked and on_point else None, pointer.time)
        x, y = pixels(pointer)
        if clicked and on_point and self.rested:
            self.last_click = (None, 0.0)
            if not plot.session.refuses_edit(plot.session.row):
                plot.remove_point()
                plot.session.ask("notify", say("Point removed. Undo brings it back."))
        elif clicked and on_point:
            if last_point == plot.session.row and pointer.time - last_time < DOUBLE_CLICK_MS:
                self.last_click = (None, 0.0)
                plot.remove_point()
        elif clicked and inside(x, y):
            plot.tap(x, y)
        elif clicked:
            plot.choose_point(None)

    def cancel(self) -> None:
        """End the press where it is."""
        holder, self.holder, self.start, self.holding = self.holder, None, None, False
        if holder:
            holder.drop()
        self.plot.put_down()

    def hold(self) -> None:
        if self.start and self.start.touch and self.holding and self.furthest <= STILL:
            self.rested = True
            self.plot.session.ask("notify", say("Lift to remove the point, or drag to move it."))

    def hover(self, pointer: Pointer | None) -> None:
        plot, session = self.plot, self.plot.session
        session.lit, self.over_point = None, False
        if pointer and inside(*pixels(pointer)):
            x, y = pixels(pointer)
            if not session.behind:
                values = plot.values(plot.plane.x.value(x), plot.plane.y.value(y))
                session.lit = session.shown.route(values)[-1].path
            reach = HIT_RADIUS[0] * VIEW[2] / pointer.width
            self.over_point = not session.locked and self._point_at(x, y, reach) is not None

    def _point_at(self, x: float, y: float, reach: float) -> int | None:
        plot, plane = self.plot, self.plot.plane
        points, chosen = plot.seen, plot.session.row
        at_x, at_y = plane.x.low + x / SIZE * plane.x.span, plane.y.high - y / SIZE * plane.y.span
        index = nearest(
            points, at_x, at_y, (reach / SIZE * plane.x.span, reach / SIZE * plane.y.span)
        )
        if index is not None and chosen is not None and points[chosen][:2] == points[index][:2]:
            return chosen
        return index
