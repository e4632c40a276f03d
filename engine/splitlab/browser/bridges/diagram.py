"""Zooms and pans a tree's diagram, and keeps the node in question and a panel's top in view.

The diagram's box scrolls by itself, which serves the wheel and one finger.
"""

from __future__ import annotations

from math import sqrt
from typing import TYPE_CHECKING

import js

from splitlab.browser.bridge import BaseBridge

if TYPE_CHECKING:
    from typing import Any

RINGS = ".sl-selected, .sl-route"  # around the selected node, and the leaf of a probe
MAX_SCALE = 2.5
DRAG_PIXELS = 4  # a mouse that moves less is clicking
MARGIN, HEADER = 24, 72  # kept clear around the selected node, and under the site's header


class Bridge(BaseBridge):
    def start(self) -> None:
        self.box = self.host.root.querySelector(".sl-tree")
        self.picture = self.box.querySelector("svg")
        self.tools = self.host.root.querySelector(".sl-tree-tools")
        self.ring = ""  # the rings, when one was last brought into view
        self.plan = ""  # the grid's, when the selected node was last put in the middle
        self.grip: tuple[float, float] | None = None  # where the mouse holds the picture
        self.dragged = False
        self.span = 0.0  # between two fingers
        self.listeners = [
            ("pointerdown", self._press),
            ("pointermove", self._drag),
            ("wheel", self._wheel),
            ("touchstart", self._pinch),
            ("touchmove", self._pinch),
        ]
        for kind, handler in self.listeners:
            self.host.listen(self.box, kind, handler)
        js.requestAnimationFrame(self.host.callback(lambda _: self.painted()))

    def stop(self) -> None:
        for kind, handler in self.listeners:
            self.host.forget(kind, handler)

    def painted(self) -> None:
        if not self.host.pointers.held:
            ring = "".join([each.outerHTML for each in self.picture.querySelectorAll(RINGS)])
            ring += self.picture.getAttribute("viewBox")
            plan = self.host.root.getAttribute("style")
            if (ring, plan) != (self.ring, self.plan):
                if plan != self.plan:
                    self._centre()
                self.ring, self.plan = ring, plan
                if not self.tools.firstElementChild:  # nothing would undo the zoom
                    self.box.removeAttribute("data-zoomed")
                self._reveal()

    def do_zoom(self, factor: float) -> None:
        """Around the selected node. A factor of 0 shows the whole tree."""
        node = self.picture.querySelector(".sl-selected").getBoundingClientRect()
        self._zoom(factor, node.left + node.width / 2, node.top + node.height / 2)
        self._reveal()

    def do_pan(self, across: int, down: int) -> None:
        self.box.scrollBy(across * self.box.clientWidth // 3, down * self.box.clientHeight // 3)

    def do_rewind_panel(self) -> None:
        """Or the next panel would open as far down as the last was scrolled."""
        self.host.root.querySelector('[data-slot="panel"]').scrollTop = 0

    def _centre(self) -> None:
        node = self.picture.querySelector(".sl-selected").getBoundingClientRect()
        room = self.box.getBoundingClientRect()
        self._scroll(
            (node.left + node.right - room.left - room.right) / 2,
            (node.top + node.bottom - room.top - room.bottom) / 2,
        )

    def _reveal(self) -> None:
        """Scrolls the box; and the page, if the keyboard has led off the screen."""
        box = self.box
        probed = not box.matches(":focus") and self.picture.querySelector(".sl-route")
        ring = probed or self.picture.querySelector(".sl-selected")
        node, room = ring.getBoundingClientRect(), box.getBoundingClientRect()
        enlargement = self._enlargement()
        self._scroll(
            _overhang(node.left, node.right, room.left, room.left + box.clientWidth * enlargement),
            _overhang(node.top, node.bottom, room.top, room.top + box.clientHeight * enlargement),
        )
        if box.matches(":focus-visible"):
            node = ring.getBoundingClientRect()
            js.window.scrollBy(0, _overhang(node.top, node.bottom, HEADER, js.innerHeight))

    def _zoom(self, factor: float, x: float, y: float) -> None:
        """What is at (x, y) of the window stays there."""
        box, size, before = self.box, self.picture.viewBox.baseVal, self.picture.getScreenCTM()
        whole = min((box.offsetWidth - 2) / size.width, (box.offsetHeight - 14) / size.height, 0.75)
        scale = min(max(before.a / self._enlargement() * factor, whole), MAX_SCALE)
        x_inside, y_inside = (x - before.e) / before.a, (y - before.f) / before.a
        box.style.setProperty("--sl-zoom", str(scale))
        box.setAttribute("data-zoomed", "")
        after = self.picture.getScreenCTM()
        self._scroll(after.e + x_inside * after.a - x, after.f + y_inside * after.a - y)

    def _scroll(self, across: float, down: float) -> None:
        """By pixels of the window."""
        enlargement = self._enlargement()
        self.box.scrollBy(across / enlargement, down / enlargement)

    def _enlargement(self) -> float:
        """A slide scales its block."""
        width = self.box.offsetWidth
        return float(self.box.getBoundingClientRect().width / width) if width else 1.0

    def _zoomable(self) -> bool:
        return bool(self.tools.offsetWidth)

    def _wheel(self, event: Any) -> None:
        """With Ctrl, which is also how a pinch on a touchpad arrives."""
        if (event.ctrlKey or event.metaKey) and self._zoomable():
            event.preventDefault()
            self._zoom(2 ** (-min(max(event.deltaY, -30), 30) / 100), event.clientX, event.clientY)

    def _pinch(self, event: Any) -> None:
        before, self.span = self.span, 0.0
        if event.touches.length == 2 and self._zoomable():
            one, other = event.touches.item(0), event.touches.item(1)
            across, down = other.clientX - one.clientX, other.clientY - one.clientY
            self.span = sqrt(across * across + down * down)
            if event.cancelable:
                event.preventDefault()
            if before and event.type == "touchmove":
                self._zoom(self.span / before, one.clientX + across / 2, one.clientY + down / 2)

    def _press(self, event: Any) -> None:
        mouse = event.pointerType == "mouse" and event.button == 0
        on_picture = self.picture.contains(event.target)  # and not on a scroll bar
        self.grip = (event.clientX, event.clientY) if mouse and on_picture else None
        self.dragged = False

    def _drag(self, event: Any) -> None:
        if self.grip and not event.buttons:
            self.grip = None
        elif self.grip and self._zoomable():
            across, down = self.grip[0] - event.clientX, self.grip[1] - event.clientY
            if not self.dragged and abs(across) + abs(down) > DRAG_PIXELS:
                self.dragged = True
                self.box.setPointerCapture(event.pointerId)  # so its click selects no node
            if self.dragged:
                self._scroll(across, down)
                self.grip = (event.clientX, event.clientY)


def _overhang(start: float, end: float, low: float, high: float) -> float:
    """How far to scroll so that start to end lies between low and high."""
    if start >= low and end <= high:
        return 0
    return min(max(end + MARGIN - high, 0), start - MARGIN - low)
