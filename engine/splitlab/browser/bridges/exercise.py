"""Joins an exercise to its editor and to the worker."""

from __future__ import annotations

from typing import TYPE_CHECKING

import js

from splitlab.blocks.exercise.widget import MAX_CODE_LENGTH
from splitlab.browser import site, worker
from splitlab.browser.bridge import BaseBridge
from splitlab.words import say

if TYPE_CHECKING:
    from typing import Any

GRADE = "splitlab.browser.worker_grading:grade"
GRACE_SECONDS = (
    1  # for the grader to end a run by itself, which keeps the worker and names the line
)
# First, unseen checks, so that the student's own finds everything imported.
PLAIN_REHEARSAL = {"code": "print(0.5)", "tests": "check(len, [1], expected=0)", "seconds": 60}
NUMPY_REHEARSAL = {
    "code": "import numpy as np\nprint(np.unique([0.5]))",
    "tests": "check(np.sum, [1], expected=0)",
    "seconds": 60,
}


class _Warmth:
    """Loads Python for the exercises that need the same packages, and shows them how far it is."""

    def __init__(self, packages: list[str], rehearsal: dict[str, Any]) -> None:
        self.packages, self.rehearsal = packages, rehearsal
        self.bridges: list[Bridge] = []
        self.job: worker.Job | None = None
        self.ready = False
        worker.when_replaced(self.cool)

    def warm(self) -> None:
        if self.bridges and not (self.ready or self.job):
            self.job = worker.call(
                GRADE, self.rehearsal, self.hear, self.packages, limit=worker.START_SECONDS
            )

    def cool(self) -> None:
        if self.ready:  # a worker that died while it warmed would only die again
            self.ready = False
            self.warm()

    def hear(self, kind: str, value: Any) -> None:
        if kind == "running":
            return
        if kind != "loading":
            self.job, self.ready = None, kind == "done"
        for bridge in self.bridges:
            act = bridge.host.callback(bridge.host.act)
            if kind == "failed":
                act("failed", "load")
            else:
                act("loading", None if self.ready else value)


_plain, _with_numpy = _Warmth([], PLAIN_REHEARSAL), _Warmth(["numpy"], NUMPY_REHEARSAL)


def _warmth_for(widget: Any) -> _Warmth:
    """A guess, which only decides what loads before the student asks."""
    blocks = [js.document.getElementById(name) for name in widget.spec["uses"] + [widget.id]]
    texts = [block.dataset.spec for block in blocks if block] + [widget.code]
    found = any("import numpy" in text or "from numpy" in text for text in texts)
    return _with_numpy if found else _plain


class Bridge(BaseBridge):
    editor: Any = None
    job: worker.Job | None = None
    warmth = _plain
    loading = False  # whether this exercise's own job waits for a download

    def start(self) -> None:
        self.act = self.host.callback(self.host.act_now)
        widget: Any = self.host.widget
        options = {
            "code": widget.code,
            "label": say("Python code: {name}", name=widget.name()),
            "describedBy": widget.id + "--keys",
            "longest": MAX_CODE_LENGTH,
        }
        place = self.host.root.querySelector('[data-part="editor"]')
        self.editor = site.script("editor").createEditor(place, site.to_js(options), self.act)
        self.host.listen(self.host.root.querySelector(".sl-phone-keys"), "mousedown", _keep_focus)
        self.warmth = _warmth_for(widget)
        self.warmth.bridges.append(self)
        self.warmth.warm()

    def stop(self) -> None:
        self.do_stop()
        if self in self.warmth.bridges:
            self.warmth.bridges.remove(self)
            self.editor.destroy()

    def do_show_code(self) -> None:
        widget: Any = self.host.widget
        self.editor.setCode(widget.code)

    def do_mark_line(self, line: int) -> None:
        self.editor.markLine(line)

    def do_press_key(self, key: str) -> None:
        self.editor.press(key)

    def do_grade(self) -> None:
        widget: Any = self.host.widget
        others = {host.widget.id: host.widget for host in self.host.neighbours()}
        request = widget.request(others, self.host.store)
        self.warmth.warm()  # again, if loading failed
        limit = request["seconds"] + GRACE_SECONDS
        self.job = worker.call(GRADE, request, self.hear, self.warmth.packages, limit=limit)
        self.job.outlived = self.host.callback(self.advise_quitting)

    def advise_quitting(self) -> None:
        text = say(
            "This browser may keep that code running unseen, which drains the battery. "
            "Reloading does not end it: quit the browser and open it again. Saved work is kept."
        )
        self.host.notices.stand_until_closed("stuck", text)

    def do_stop(self) -> None:
        if self.job:
            self.job.stop()
            self.show_loading(None)

    def show_loading(self, share: float | None) -> None:
        """For a package that only the student's code imports."""
        if self.warmth.ready and (self.loading or share is not None):
            self.host.callback(self.host.act)("loading", share)
        self.loading = share is not None

    def hear(self, kind: str, value: Any) -> None:
        self.show_loading(value if kind == "loading" else None)
        if kind in ("done", "failed"):
            self.job = None
            self.act("graded" if kind == "done" else "failed", value)


def _keep_focus(event: Any) -> None:
    """A phone hides its keyboard when the editor loses the focus."""
    event.preventDefault()
