"""Runs one widget in its element: takes its requests, gives it time to work, and paints it."""

from __future__ import annotations

import json
import sys
import time
from typing import TYPE_CHECKING

import js

from splitlab import heap
from splitlab.browser import paper, site
from splitlab.browser.events import Events
from splitlab.browser.fullscreen import FullScreen
from splitlab.browser.live import LiveBlock
from splitlab.browser.notices import Notices
from splitlab.browser.painter import Painter
from splitlab.browser.pointers import Pointers
from splitlab.browser.requests import Requests
from splitlab.browser.saving import Saving
from splitlab.browser.sharing import Sharing
from splitlab.ui.widget import create, load
from splitlab.words import say

if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, Protocol

    from splitlab.saved_work.store import Store
    from splitlab.ui.widget import Json, Widget

    class Bridge(Protocol):
        """As in `bridge.BaseBridge`."""

        def start(self) -> None: ...
        def painted(self) -> None: ...
        def stop(self) -> None: ...


SETTLE_MS = 1000  # for the page's other blocks to start first

PROGRESS_NS = 200_000_000  # between paints that show nothing but the progress of long work
BUSY_FRAME_NS = 13_000_000  # with the browser's layout and paint
FULL_FRAME_NS = 25_000_000  # with a large table, what remains to do after this gets the next frame
# After a busy frame, a drag redraws nothing but the model for so many times its length.
HURRY_FACTOR, MAX_HURRY_NS = 10, 350_000_000

running: list[Host] = []


class Host(LiveBlock):
    """Puts the helpers together. They know it only as a `LiveBlock`; bridges may use all of it."""

    def __init__(self, root: Any, store: Store) -> None:
        super().__init__(root)
        self.store = store
        self.bridges: list[Bridge] = []
        self.notices = Notices(self)
        self.screen = FullScreen(self)
        self._painter = Painter(root)
        self._started = False
        self._frame_asked = False
        self._drawing = False
        self._paint_owed = False  # the last frame was full before it came to paint
        self._paint_due = 0  # when the progress of long work is next worth a paint
        self._hurried_until = 0
        self._unfoldings: list[str] = []
        self._on_frame = self.callback(self._frame)

    def start(self) -> None:
        running.append(self)
        self.widget = self._create()
        self.pointers = Pointers(self)
        Events(self, self.pointers, self.screen)
        self.saving = Saving(self, self.store, self.notices, self.pointers)
        self.sharing = Sharing(self, self.saving, self.notices)
        self.requests = Requests(self, self.sharing, self.screen)
        self.saving.follow()
        self._start_bridges()
        self._started = True
        self.root.dataset.state = "ready"
        if self.widget.holds_much():
            self.after(0, " rehearse", self.saving.rehearse)
        if self.widget.debug or self.widget.jobs.queue or self.widget.requests or self.after_paint:
            self.draw()
        else:
            self._send_change()  # the build has drawn it already
            self.after(SETTLE_MS, " learn", self._learn_if_untouched)
        self.sharing.watch()

    def stop(self) -> None:
        if self.alive:
            super().stop()
            running.remove(self)
            self.screen.leave()
            self._stop_bridges()

    # For bridges

    def notify(self, text: str) -> None:
        self.notices.flash(text)

    def neighbours(self) -> list[Host]:
        """The page's other running blocks, from the top down."""
        ids = [block.id for block in js.document.querySelectorAll("splitlab-block")]
        others = [host for host in running if host is not self and host.root.isConnected]
        return sorted(others, key=lambda host: ids.index(host.root.id))

    # For the keeper of saved work

    def show(self, snapshot: Json | None) -> bool:
        before = self.widget.snapshot()
        if snapshot == before and (snapshot or not self._started):
            return True  # a blank screen is restored anyway: its Undo may hold an earlier student's
        try:
            self._restore(snapshot)
        except Exception as error:  # were this fatal, bad work would break the block for good
            if not isinstance(error, ValueError):
                _report(error)
                self._recreate()
                self._restore(before)
            return False
        self.changed = True
        self.draw_soon()
        return True

    def _restore(self, snapshot: Json | None) -> None:
        self.widget.restore(snapshot or {})
        self._paint()

    def _recreate(self) -> None:
        self._stop_bridges()
        score, self.widget = self.widget.score, self._create()
        self.widget.score = score
        self._paint()
        if self._started:
            self._start_bridges()

    # Frames

    def act_now(self, action: str, value: Any = "") -> None:
        super().act_now(action, value)
        if action in paper.UNFOLDINGS:
            self._unfoldings.append(action)
        paper.offer_choice(self, action)

    def draw_soon(self) -> None:
        self._serve()  # now, while the browser still counts a click as the reason
        self._paint_due = 0
        self._ask_for_frame()

    def _ask_for_frame(self) -> None:
        if not self._frame_asked:
            self._frame_asked = True
            js.requestAnimationFrame(self._on_frame)

    def draw(self, began: int = 0, patient: bool = False) -> None:
        """When `patient`, a job that has not ended is seldom worth a paint."""
        if self._drawing:  # painting took the focus from a field, which sent an event
            self.draw_soon()
            return
        self._drawing = True
        if self._paint_owed:
            self._serve()
            self._paint_frame()
        else:
            self._work_then_paint(began or time.time_ns(), patient)
        self._drawing = False
        self._plan_next_frame()

    def _work_then_paint(self, began: int, patient: bool) -> None:
        jobs = self.widget.jobs
        first_job = jobs.queue[:1]
        if not self._is_full(began):
            self._work()
        self._serve()
        unfinished = jobs.urgent() or (first_job and jobs.queue[:1] == first_job)
        if patient and unfinished and time.time_ns() < self._paint_due:
            return
        if self._is_full(began):
            self._paint_owed = True
        else:
            self._paint_frame()

    def _paint_frame(self) -> None:
        self._paint_owed = False
        self._paint_due = time.time_ns() + PROGRESS_NS
        self._paint()
        while self.after_paint:
            self.after_paint.pop(0)()

    def _plan_next_frame(self) -> None:
        jobs = self.widget.jobs
        if self.widget.requests:
            self.draw_soon()
        elif jobs.queue or self._paint_owed:
            self._ask_for_frame()
        if not (jobs.urgent() or self._paint_owed):
            self._send_change()

    def _is_full(self, began: int) -> bool:
        return self.widget.holds_much() and time.time_ns() - began > FULL_FRAME_NS

    def draw_for_paper(self, with_work: bool) -> bool | str:
        if not (with_work or self.widget.course_wide):
            return paper.unfolded(self._create(), self._unfoldings) if self._unfoldings else ""
        parts = self.widget.on_paper()
        self._paint()
        self._painter.paint_once(parts)
        self.draw_soon()
        return True

    def _frame(self, _time: float) -> None:
        began = time.time_ns()
        hurried = began < self._hurried_until and bool(self.pointers.moved)
        self.pointers.flush()
        self._frame_asked, self.widget.hurried = False, hurried
        self.draw(patient=True)
        self.widget.hurried = False
        if hurried:
            self.draw_soon()
        elif self.pointers.held:
            self.after(0, " rendered", lambda: self._hurry_if_busy(began))

    def _hurry_if_busy(self, began: int) -> None:
        now = time.time_ns()
        if now - began > BUSY_FRAME_NS:
            self._hurried_until = now + min((now - began) * HURRY_FACTOR, MAX_HURRY_NS)

    def _learn_if_untouched(self) -> None:
        if not self._frame_asked and self.root.querySelector("[data-surface]"):
            self._painter.learn(self.widget)

    def _work(self) -> None:
        widget, jobs = self.widget, self.widget.jobs
        if jobs.queue:
            heap.fill_holes()
            self._step_while(jobs.urgent, widget.budget_ms())
            self._step_while(lambda: bool(jobs.queue) and not jobs.urgent(), widget.spare_ms())

    def _step_while(self, wanted: Callable[[], bool], budget_ms: int) -> None:
        now = time.time_ns()
        deadline = now + budget_ms * 1_000_000
        while now < deadline and wanted():
            self.widget.work()
            heap.tend()
            now = time.time_ns()

    def _serve(self) -> None:
        while self._started and self.widget.requests:
            name, arguments = self.widget.requests.pop(0)
            servers: list[object] = [self.requests]
            for server in servers + self.bridges:
                if hasattr(server, "do_" + name):
                    getattr(server, "do_" + name)(*arguments)
                    break
            else:
                raise LookupError("no bridge serves the request " + name)

    def _paint(self) -> None:
        heap.fill_holes()
        self._painter.paint(self.widget)
        for bridge in self.bridges:
            bridge.painted()

    def _send_change(self) -> None:
        if self.changed:
            self.changed = False
            detail = self.widget.detail()
            if detail is not None:
                options = site.to_js({"bubbles": True, "detail": detail})
                self.root.dispatchEvent(js.CustomEvent.new("splitlab:change", options))

    # Life and death

    def _create(self) -> Widget:
        widget = create(self.root.dataset.splitlab, json.loads(self.root.dataset.spec))
        widget.debug = js.URLSearchParams.new(js.location.search).get("debug") == "true"
        return widget

    def _start_bridges(self) -> None:
        names = self.widget.bridges()
        self.bridges = [load("splitlab.browser.bridges." + name, "Bridge")(self) for name in names]
        for bridge in self.bridges:
            bridge.start()

    def _stop_bridges(self) -> None:
        while self.bridges:
            self.bridges.pop().stop()

    def fail(self, error: Exception) -> None:
        _report(error)
        self.root.dataset.state = "error"
        self.notices.fail(say("This block met an error and stopped. Reload the page to go on."))
        if hasattr(self, "saving"):
            self.saving.offer_escape()
        self.stop()


def _report(error: Exception) -> None:
    sys.print_exception(error, sys.stderr)  # type: ignore[attr-defined]
