"""Follows a mouse, pen or finger over a widget's surfaces."""

from __future__ import annotations

from typing import TYPE_CHECKING

import js

from splitlab.browser.site import BrowserError, attempt, focus
from splitlab.ui.widget import Pointer

if TYPE_CHECKING:
    from typing import Any

    from splitlab.browser.live import LiveBlock


class Pointers:
    def __init__(self, block: LiveBlock) -> None:
        self.block = block
        self.pressed: int | None = None  # the pointer's id
        self.held = False  # the widget took hold of it
        self.surface: Any = None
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
        for kind in ("touchstart", "touchmove", "contextmenu", "dragstart"):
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
        if surface.hasAttribute("tabindex"):
            focus(surface, visibly=False)
        self.held = self.block.widget.press(self.locate(event))
        if self.held:
            try:  # noqa: SIM105 (MicroPython has no contextlib)
                attempt(surface, "setPointerCapture", self.pressed)
            except BrowserError:
                pass  # an event made by a script has no pointer to capture
        self.block.draw_soon()  # not now: touchstart is still to reach what is under the finger

    def keep_hold(self, event: Any) -> None:
        """CSS's touch-action cannot tell a point from the empty space beside it; this can."""
        if self.held and event.cancelable:
            event.preventDefault()

    def drag(self, event: Any) -> None:
        if event.pointerId == self.pressed:
            self.moved = event
            self.block.draw_soon()

    def release(self, event: Any) -> None:
        if event.pointerId == self.pressed:
            self.flush()
            pointer = self.locate(event)
            self.let_go()
            self.block.widget.release(pointer)
            self.block.draw()

    def cancel(self, event: Any) -> None:
        if event.pointerId == self.pressed:
            self.abandon()

    def abandon(self) -> None:
        self.let_go()
        self.block.widget.cancel()
        self.block.draw_soon()

    def let_go(self) -> None:
        self.pressed, self.held, self.moved = None, False, None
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
