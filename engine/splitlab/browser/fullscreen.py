"""Full screen. CSS fills the window, which is all that an iPhone allows; the API adds the rest."""

from __future__ import annotations

from typing import TYPE_CHECKING

import js

if TYPE_CHECKING:
    from typing import Any

    from splitlab.browser.scope import Scope


class FullScreen:
    def __init__(self, scope: Scope) -> None:
        self.root = scope.root
        self.figure = scope.root.parentElement
        self.on = False
        scope.listen(scope.root, "fullscreenchange", self._follow_browser)

    def toggle(self) -> None:
        if self.on:
            self.leave()
            return
        self.figure.style.height = "%dpx" % self.figure.offsetHeight  # the page keeps its place
        self._set(True)
        if getattr(js.document, "fullscreenEnabled", False):
            self.root.requestFullscreen().catch(js.Boolean)  # refused: CSS alone will do

    def leave(self) -> None:
        if self.on:
            self._set(False)
            self.figure.style.height = ""
            if self._has_the_screen():
                js.document.exitFullscreen()

    def _follow_browser(self, _event: Any) -> None:
        if not self._has_the_screen():
            self.leave()

    def _has_the_screen(self) -> bool:
        return bool(self.root.isSameNode(getattr(js.document, "fullscreenElement", None)))

    def _set(self, on: bool) -> None:
        self.on = on
        self.root.toggleAttribute("data-fullscreen", on)
