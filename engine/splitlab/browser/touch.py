"""Tells a finger that scrolls the page from one that drags. Until that is known, it does nothing.

A finger drags if it sets off sideways, or rests first. Any other swipe is the browser's.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import js

if TYPE_CHECKING:
    from typing import Any

SLOP = 7  # CSS pixels that a resting finger may stray; Android begins to scroll at 8
REST_MS = 300
CREEP = 2  # one that moves further than this in that time is not resting, but slow
SIDEWAYS = 2  # so many times as far across as up or down, which is within 27°


def has_left(start: Any, move: Any, reach: float = SLOP) -> bool:
    across, down = move.clientX - start.clientX, move.clientY - start.clientY
    return bool(across * across + down * down > reach * reach)


def is_sideways(start: Any, move: Any) -> bool:
    return bool(abs(move.clientX - start.clientX) > SIDEWAYS * abs(move.clientY - start.clientY))


def stops_a_fling(touchstart: Any) -> bool:
    """While the page glides, Chromium lets no page prevent a touch."""
    return not touchstart.cancelable


def is_magnified() -> bool:
    """Then the page scrolls sideways too."""
    return bool(js.visualViewport.scale > 1.01)


def could_scroll(element: Any) -> bool:
    """Not so in full screen or on a slide, if all fits."""
    screen = element.closest("[data-fullscreen], [data-slide]")
    if screen is None or is_magnified():
        return True
    while screen.contains(element):
        overflows = element.scrollHeight > element.clientHeight + 1
        if overflows and js.getComputedStyle(element).overflowY in ("auto", "scroll"):
            return True
        element = element.parentElement
    return False
