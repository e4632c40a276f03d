"""A block's element, with the listeners and timers that end when the block does."""

from __future__ import annotations

from typing import TYPE_CHECKING

import js

if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


class Scope:
    def __init__(self, root: Any) -> None:
        self.root = root
        self.alive = True
        self._listeners: list[tuple[str, object, Any, object, bool]] = []
        self._timers: dict[str, int] = {}

    def callback(self, function: Callable[..., object]) -> Callable[..., object]:
        """`function`, fit to hand to JavaScript: an error in it stops this block alone."""

        def guarded(*arguments: Any) -> object:
            try:
                return function(*arguments) if self.alive else None
            except Exception as error:
                self.fail(error)
                return None

        return guarded

    def listen(
        self, target: Any, kind: str, handler: Callable[[Any], object], capture: bool = False
    ) -> None:
        """Listen until the block stops."""
        guarded = self.callback(handler)
        target.addEventListener(kind, guarded, capture)
        self._listeners.append((kind, handler, target, guarded, capture))

    def forget(self, kind: str, handler: object) -> None:
        for listener in self._listeners[:]:
            if listener[:2] == (kind, handler):
                self._listeners.remove(listener)
                listener[2].removeEventListener(kind, listener[3], listener[4])

    def after(self, delay: float, name: str, function: Callable[[], object]) -> None:
        """A timer that replaces the last one of its name."""
        js.clearTimeout(self._timers.get(name, 0))
        self._timers[name] = js.setTimeout(self.callback(function), delay)

    def fail(self, error: Exception) -> None:
        """A callback has raised `error`."""
        raise NotImplementedError

    def stop(self) -> None:
        self.alive = False
        for timer in self._timers.values():
            js.clearTimeout(timer)
        # A listener left behind would tie the two heaps in a cycle that neither can collect.
        for kind, _, target, guarded, capture in self._listeners:
            target.removeEventListener(kind, guarded, capture)
        self._listeners = []
