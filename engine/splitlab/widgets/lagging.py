"""A costly result that follows the tree a few frames behind, so that a drag stays smooth."""

from __future__ import annotations

import time
from typing import TYPE_CHECKING

from splitlab.trees.growth import finish

if TYPE_CHECKING:
    from collections.abc import Callable, Generator
    from typing import Any

    from splitlab.trees.dataset import Dataset
    from splitlab.widgets.tools.base import Tool

    Job = Callable[[], Generator[Any, None, Any]]

DRAGGING_SHARE, RESTING_SHARE = 0.15, 0.8  # of the widget's budget for one frame


def contents(data: Dataset) -> object:
    """Equal for two data sets that hold the same values."""
    return [column.values for column in data.columns], data.targets


class Lagging:
    """`key` holds all that the result depends on. A job works in steps, between which a dragged
    point may move.

    The tool needs an action `do_wake` that does nothing: it gets the next frame drawn.
    """

    def __init__(self, tool: Tool) -> None:
        self.tool = tool
        self.done: tuple[object, Any] | None = None
        self.running: tuple[object, Generator[Any, None, Any]] | None = None
        self.basis: object = None  # the last finished edit when the running job began

    def exact(self, key: object, job: Job) -> Any:
        if not self.done or self.done[0] != key:
            self.done, self.running = (key, finish(job())), None
        return self.done[1]

    def latest(self, key: object, job: Job) -> Any:
        """The newest result there is after a short spell of work. The first is waited for."""
        if not self.done or self.done[0] == key:
            self.running = None
            return self.exact(key, job)
        widget = self.tool.widget
        # A drag lets a job run to its end, or no result would come until the point stood still.
        same_drag = widget.dragging and self.basis is widget.history.settled
        if not self.running or not (same_drag or self.running[0] == key):
            self.running, self.basis = (key, job()), widget.history.settled
        started, steps = self.running
        share = DRAGGING_SHARE if widget.dragging else RESTING_SHARE
        deadline = time.time_ns() + int(widget.work_budget_ms * share * 1e6)
        try:
            next(steps)
            while time.time_ns() < deadline:
                next(steps)
        except StopIteration as end:
            self.done, self.running = (started, end.value), None
        if self.done[0] != key:
            widget.ask("later", 0, self.tool.name + ".wake", "")
        return self.done[1]
