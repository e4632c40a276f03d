"""Tells the syllabus block how far the student has come."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.browser.bridge import BaseBridge
from splitlab.saved_work.standing import Standing

if TYPE_CHECKING:
    from typing import Any


class Bridge(BaseBridge):
    def start(self) -> None:
        widget: Any = self.host.widget
        self.standing = Standing(self.host.store, widget.tasks())
        # It waits for a pause, as another tab saves at every keystroke.
        self.host.saving.watch(lambda: self.host.after(200, "syllabus", self._refresh))
        self._refresh()

    def _refresh(self) -> None:
        self.standing.read()
        self.host.act("standing", (self.standing.states, self.standing.latest))
