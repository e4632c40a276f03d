"""Follows a mouse, pen or finger over a widget's surfaces."""

from __future__ import annotations

from typing import TYPE_CHECKING

import js

from splitlab.browser import touch
from splitlab.browser.site import BrowserError, attempt, focus
from splitlab.ui.widget import Pointer

if TYPE_CHECKING:
    from typing import Any

    from splitlab.browser.live import LiveBlock


class Pointers:
    """A widget hears of a finger only once it is known not to scroll: see `touch`."""

    def __init__(self, block: LiveBlock) -> None:
        self.block = block
        self.pressed: int | None = None  # the pointer's id
        self.waiting: Any = None  # the press of a finger that may yet scroll
        self.touching = False  # touch events follow it, as they do a pen that can scroll
        self.held = False  # the widget took hold of it
        self.surface: Any = None
        self.grip: Any = None  # the ring around a finger that has rested
        self.rested_at: Any = None  # the event at which the finger came to rest
        self.hovering = False
        self.moved: Any = None  # the latest move, until the next frame
        # On the window, so that a release outside the block is heard. Only while pressed.
        self.followers = (
            ("pointermove", self.drag),
            ("pointerup", self.release),
            ("pointercancel", self.cancel),
        )
        block.listen(block.root, "pointerdown", self.press)
        block.listen(block.root, "pointermove", self.hover)
        block.listen(block.root, "pointerleave", self.leave)
        block.listen(block.root, "touchstart", self.land)
        for kind in ("touchmove", "contextmenu", "dragstart"):
            block.listen(block.root, kind, self.keep_hold)

    def press(self, event: Any) -> None:
        surface = event.target.closest("[data-surface], [data-click]")
        if event.button != 0 or surface is None or not surface.hasAttribute("data-surface"):
            return
        if self.pressed is not None:
            if not event.isPrimary:
                return
            self.abandon()  # its release was lost, to a context menu for instance
        self.pressed, self.surface, self.moved = event.pointerId, surface, None
        for kind, handler in self.followers:
            self.block.listen(js.window, kind, handler)
        may_scroll = event.pointerType in ("touch", "pen")
        if may_scroll and not self.block.widget.expects(self.locate(event)):
            self.waiting = self.rested_at = event
        else:
            self.hand_over(event)

    def land(self, event: Any) -> None:
        """Touchstart, which follows a finger's pointerdown."""
        if self.pressed is None:
            return
        self.touching = True
        if not self.held and (event.touches.length > 1 or touch.stops_a_fling(event)):
            self.abandon()
            return
        # Its moves go to this element even after a repaint has taken that out of the block.
        self.block.listen(event.target, "touchmove", self.keep_finger)
        if self.waiting is not None and not touch.could_scroll(self.surface):
            self.hand_over(self.waiting)
        elif self.waiting is not None:
            self.await_rest(self.waiting)
        self.keep_hold(event)

    def await_rest(self, place: Any) -> None:
        self.rested_at = place
        self.block.after(touch.REST_MS, " rest", self.rest)

    def rest(self) -> None:
        press = self.waiting
        if press is not None and self.touching:
            self.hand_over(press)
            if self.held:
                self.show_grip(press)

    def hand_over(self, press: Any) -> None:
        self.waiting = None
        if self.surface.hasAttribute("tabindex"):
            focus(self.surface, visibly=False)
        self.held = self.block.widget.press(self.locate(press))
        if self.held:
            try:  # noqa: SIM105 (MicroPython has no contextlib)
                attempt(self.surface, "setPointerCapture", self.pressed)
            except BrowserError:
                pass  # an event made by a script has no pointer to capture
        self.block.draw_soon()  # not now: touchstart is still to reach what is under the finger

    def show_grip(self, press: Any) -> None:
        root = self.block.root
        box, self.grip = root.getBoundingClientRect(), js.document.createElement("div")
        place = (press.clientX - box.left, press.clientY - box.top + root.scrollTop)
        self.grip.className, self.grip.style.cssText = "sl-grip", "left:%dpx;top:%dpx" % place
        root.append(self.grip)

    def hide_grip(self) -> None:
        if self.grip is not None:
            self.grip.remove()
            self.grip = None

    def keep_hold(self, event: Any) -> None:
        """CSS's touch-action cannot tell a point from the empty space beside it; this can."""
        if self.held and event.cancelable:
            event.preventDefault()

    def keep_finger(self, event: Any) -> None:
        if not event.target.isConnected:
            self.keep_hold(event)

    def drag(self, event: Any) -> None:
        if event.pointerId != self.pressed:
            return
        press = self.waiting
        if press is not None:
            if not touch.has_left(press, event):
                if touch.has_left(self.rested_at, event, touch.CREEP):
                    self.await_rest(event)
                return
            if self.touching and (touch.is_magnified() or not touch.is_sideways(press, event)):
                self.block.widget.scrolled_from(self.locate(press))
                self.abandon()
                return
            self.hand_over(press)
        if self.grip is not None and touch.has_left(self.rested_at, event):
            self.hide_grip()
        self.moved = event
        self.block.draw_soon()

    def release(self, event: Any) -> None:
        if event.pointerId == self.pressed:
            if self.waiting is not None:  # a tap, which ends where it began
                event = self.waiting
                self.hand_over(event)
            self.flush()
            pointer = self.locate(event)
            self.let_go()
            self.block.widget.release(pointer)
            self.block.draw()

    def cancel(self, event: Any) -> None:
        if event.pointerId == self.pressed:
            self.abandon()

    def abandon(self) -> None:
        widget, heard = self.block.widget, self.waiting is None
        self.let_go()
        if heard:
            widget.cancel()
        if heard or widget.requests:  # a scroll costs no frame
            self.block.draw_soon()

    def let_go(self) -> None:
        self.pressed, self.waiting, self.moved = None, None, None
        self.held = self.touching = False
        self.hide_grip()
        self.block.forget("touchmove", self.keep_finger)
        for kind, handler in self.followers:
            self.block.forget(kind, handler)

    def hover(self, event: Any) -> None:
        if self.pressed is None and event.pointerType != "touch":
            surface = event.target.closest("[data-surface]")
            if surface is None:
                self.leave(event)
            else:
                self.surface, self.moved, self.hovering = surface, event, True
                self.block.draw_soon()

    def leave(self, event: Any) -> None:
        if self.pressed is None and self.hovering:
            self.surface, self.moved, self.hovering = None, None, False
            self.block.widget.hover(None)
            self.block.draw_soon()

    def flush(self) -> None:
        """Gives the widget the latest move, however many there were since the last frame."""
        event, self.moved = self.moved, None
        if event is not None and self.pressed is not None:
            pointer = self.locate(event)
            pointer.trail = lambda: [self.locate(passed) for passed in _merged_into(event)]
            self.block.widget.move(pointer)
        elif event is not None:
            self.block.widget.hover(self.locate(event))

    def locate(self, event: Any) -> Pointer:
        name = self.surface.getAttribute("data-surface")
        if not self.surface.isConnected:  # a repaint replaced it
            self.surface = (
                self.block.root.querySelector('[data-surface="%s"]' % name) or self.surface
            )
        box = self.surface.getBoundingClientRect()
        width, height = box.width or 1, box.height or 1
        x, y = (event.clientX - box.left) / width, (event.clientY - box.top) / height
        return Pointer(name, x, y, (width, height), event.pointerType == "touch", event.timeStamp)


def _merged_into(move: Any) -> Any:
    """While a page is busy, the browser sends many moves as one."""
    return move.getCoalescedEvents() if hasattr(move, "getCoalescedEvents") else ()
