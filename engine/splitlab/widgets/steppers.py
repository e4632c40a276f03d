"""The pair of arrows that step through a forest's trees or boosting's rounds."""

from __future__ import annotations

from splitlab.widgets.controls import markup_button

ARROW = '<svg class="sl-swatch" viewBox="0 0 14 14" aria-hidden="true"><path d="%s"/></svg>'
# Tells the style sheet to give every tree the same room, so that the arrows stay under the pointer.
STEADY_ROOM = '<div class="sl-many-trees" hidden></div>'


def arrows(action: str, at: int, last: int, labels: tuple[str, str], between: str = "") -> str:
    """Each calls the action with its step, -1 or 1, and rests at 0 or at `last`."""
    back = markup_button(ARROW % "M12 1v12L1 7z", action, -1, aria_label=labels[0], enabled=at > 0)
    on = markup_button(ARROW % "M2 1v12l11-6z", action, 1, aria_label=labels[1], enabled=at < last)
    return back + between + on
