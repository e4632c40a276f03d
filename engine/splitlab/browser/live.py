"""All that the helpers of a `Host` know of it: a widget that can be acted on and drawn."""

from __future__ import annotations

import time
from typing import TYPE_CHECKING

from splitlab.browser.scope import Scope

if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from splitlab.ui.widget import Json, Widget


class LiveBlock(Scope):
    widget: Widget

    def __init__(self, root: Any) -> None:
        super().__init__(root)
        self.changed = True  # `splitlab:change` is owed
        self.after_paint: list[Callable[[], object]] = []

    def act(self, action: str, value: Any = "") -> bool:
        """Call one of the widget's actions, and paint on the next frame."""
        if not self.alive:
            return False
        taken = self.widget.act(action, value)
        self.draw_soon()
        return taken

    def act_now(self, action: str, value: Any = "") -> None:
        """Call one of the widget's actions, and paint at once."""
        began = time.time_ns()
        self.widget.act(action, value)
        self.draw(began)

    def draw(self, began: int = 0) -> None:
        """Work, then paint. `began` is when this frame's work started, if that was earlier."""
        raise NotImplementedError

    def draw_soon(self) -> None:
        raise NotImplementedError

    def show(self, snapshot: Json | None) -> bool:
        """Show this work, or the lesson's start. False, with nothing changed, if it is unfit."""
        raise NotImplementedError
