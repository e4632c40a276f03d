"""All that a course's own block may use of Splitlab. See docs/manual/reference/own-blocks.md."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.drawing.markup import escape, tag
from splitlab.trees.numbers import fixed
from splitlab.ui import controls
from splitlab.ui.widget import load
from splitlab.words import say

if TYPE_CHECKING:
    from typing import Any

    from splitlab.authoring.block import BlockError, Markdown, Options, Text

__all__ = [
    "BlockError",
    "Markdown",
    "Options",
    "Text",
    "Widget",
    "button",
    "escape",
    "fixed",
    "say",
    "slider",
    "tag",
]
_FOR_OPTIONS = ("BlockError", "Markdown", "Options", "Text")
_SLIDING = "sliding:"  # before a slider's action, as a step is no finished edit; alone, its end


class Widget:
    """What the student sees and changes. An action NAME calls the method `do_NAME(value)`."""

    options: dict[str, Any]
    """The block's options, with its texts in the reader's language."""
    data: dict[str, Any]
    """What the options' `prepare` returned."""
    state: dict[str, Any]
    """The student's work, as JSON. It is saved after each action and each drag."""

    def start(self) -> dict[str, Any]:
        """The state before any work."""
        return {}

    def draw(self) -> str:
        """The picture, as SVG or HTML."""
        raise NotImplementedError

    def controls(self) -> str:
        """The toolbar, as HTML."""
        return ""

    def caption(self) -> str:
        """A line of plain text under the picture, which a screen reader hears after each edit."""
        return ""

    def press(self, x: float, y: float) -> bool:
        """On an element with `data-surface`, from 0 to 1 across and down. True begins a drag."""
        return False

    def drag(self, x: float, y: float) -> None:
        """The pointer has moved."""

    def solved(self) -> bool:
        """Whether the state does what the block's `task` asks."""
        raise NotImplementedError


def button(label: str, action: str, value: object = None) -> str:
    """A click calls the action, with the value as a string."""
    return controls.button(label, action, value)


def slider(label: str, action: str, value: int, low: int, high: int) -> str:
    """Each step calls the action, with a whole number."""
    field = controls.bare_slider(label, _SLIDING + action, value, low, high)
    return field.replace('data-change="settle"', 'data-change="%s"' % _SLIDING)


def __getattr__(name: str) -> Any:
    """The names for options.py need pydantic, which the page neither has nor downloads."""
    if name not in _FOR_OPTIONS:
        raise AttributeError(name)
    return load("splitlab.authoring.block", name)
