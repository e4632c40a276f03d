"""Keeps a slider still under a finger that scrolls. A browser would move it as the finger lands."""

from __future__ import annotations

from typing import TYPE_CHECKING

import js

from splitlab.browser import site, touch

if TYPE_CHECKING:
    from typing import Any

    from splitlab.browser.scope import Scope


class Sliders:
    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.start: Any = None  # the press of a finger that has yet to slide or tap
        self.kept = self.wanted = ""  # the slider's value, and where the browser would put it
        self.may_slide = self.may_tap = False
        self.followers = (
            ("touchstart", self.land),
            ("pointermove", self.move),
            ("pointerup", self.lift),
            ("pointercancel", self.scroll),
            ("touchend", self.end),
            ("touchcancel", self.end),
            ("keydown", self.end),
            ("input", self.withhold),
            ("change", self.withhold),
        )
        scope.listen(scope.root, "pointerdown", self.press)

    def press(self, event: Any) -> None:
        if event.isPrimary:
            self.end(event)
        if event.pointerType == "touch" and event.target.matches("input[type=range]"):
            self.end(event)
            self.start, self.kept, self.wanted = event, event.target.value, event.target.value
            self.may_slide = self.may_tap = bool(event.isPrimary)
            for kind, handler in self.followers:
                self.scope.listen(self.scope.root, kind, handler, capture=True)

    def land(self, event: Any) -> None:
        if touch.stops_a_fling(event):
            self.may_tap = False

    def withhold(self, event: Any) -> None:
        if event.target.isSameNode(self.start.target):
            event.stopPropagation()
            if event.type == "input":
                self.wanted, event.target.value = event.target.value, self.kept

    def move(self, event: Any) -> None:
        if event.pointerId == self.start.pointerId and touch.has_left(self.start, event):
            self.may_tap = False
            if self.may_slide and touch.is_sideways(self.start, event):
                self.let_through(("input",))

    def lift(self, _event: Any) -> None:
        if self.may_tap:
            self.let_through(("input", "change"))

    def scroll(self, _event: Any) -> None:
        self.may_slide = self.may_tap = False

    def let_through(self, kinds: tuple[str, ...]) -> None:
        slider = self.start.target
        self.end(None)
        if self.wanted != self.kept:
            slider.value = self.wanted
            for kind in kinds:
                slider.dispatchEvent(js.Event.new(kind, site.to_js({"bubbles": True})))

    def end(self, _event: Any) -> None:
        if self.start is not None:
            self.start = None
            for kind, handler in self.followers:
                self.scope.forget(kind, handler)
