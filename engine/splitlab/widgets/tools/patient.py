"""A panel whose figures take too long for one frame. They are worked out in slices, between
which the page stays alive; until then the last ones stand, dimmed."""

from __future__ import annotations

import time
from typing import TYPE_CHECKING

from splitlab.drawing.markup import tag
from splitlab.trees.growth import finish
from splitlab.widgets.panels import note
from splitlab.widgets.tools.base import Tool
from splitlab.words import say

if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import Any

SLICE_MS = 20
AT_ONCE_CELLS = 5000  # a panel that a lesson opens is in its first picture, up to this much data


class Patient(Tool):
    _done: tuple[Any, Any] | None = None  # a subject, and its result
    _job: tuple[Any, Generator[Any, None, Any]] | None = None
    _shown: tuple[Any, str] = (None, "")

    def subject(self) -> object:
        """Whatever the result depends on."""
        raise NotImplementedError

    def working(self) -> Generator[Any, None, Any]:
        raise NotImplementedError

    def showing(self, result: Any) -> str:
        raise NotImplementedError

    def result(self) -> Any:
        """For whoever cannot wait."""
        self.widget.catch_up()
        if not self._done or self._done[0] != self.subject():
            self._done = (self.subject(), finish(self.working()))
        return self._done[1]

    def live(self) -> bool:
        return False

    def panel(self) -> str:
        widget, data = self.widget, self.widget.grown.data
        if not widget.grown.root.n:
            return note(say("There is nothing to learn from yet."))
        first_picture = not self._done and widget.spec["open"] == self.tab
        if first_picture and data.size * len(data.columns) <= AT_ONCE_CELLS:
            self.result()
        done = self._done
        if done and done[0] == self.subject():
            if self._shown[0] is not done:
                self._shown = (done, self.showing(done[1]))
            return tag("div", self._shown[1], class_="sl-patient", aria_busy="false")
        widget.ask("later", 0, self.name + ".slice", "")
        standing = self._shown[1] or note(say("Working it out…"))
        return tag("div", standing, class_="sl-patient", aria_busy="true")

    def do_slice(self, _: str) -> None:
        if self.widget.task or self.widget.dragging or not self.is_open():
            return  # `panel` asks again when the time has come
        if not self._job or self._job[0] != self.subject():
            self._job = (self.subject(), self.working())
        (subject, steps), deadline = self._job, time.time_ns() + SLICE_MS * 1000000
        try:
            while time.time_ns() < deadline:
                next(steps)
        except StopIteration as end:
            self._done, self._job = (subject, end.value), None
