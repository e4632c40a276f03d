"""What a block prints, and the reader's choice in that. See engine/web/paper.js.

Unless the reader ticks the choice, a block is printed as the build drew it. So nothing that they
did or revealed can reach the paper, whichever feature keeps it.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.browser.patches import patch_text
from splitlab.drawing.markup import escape, tag
from splitlab.words import say

if TYPE_CHECKING:
    from typing import Any

    from splitlab.browser.live import LiveBlock
    from splitlab.ui.widget import Widget

# The controls that say how much of a large tree is to be printed. They alone need no tick.
UNFOLDINGS = ("diagram.print_whole", "diagram.fold_all")


def offer_choice(block: LiveBlock, action: str = "") -> None:
    """At the page's foot, so that nothing above it moves. It comes once there is work, or with an
    `action` on a figure, which may show more without changing any."""
    widget = block.widget
    explored = widget.takes_links and action and action not in UNFOLDINGS
    if _lacks_choice(block.root) and (explored or widget.shows_own_work()):
        add_choice(block.root)


def _lacks_choice(root: Any) -> bool:
    page = root.closest("article")
    return bool(page and not page.querySelector(".sl-print-choice"))


def add_choice(root: Any) -> None:
    if _lacks_choice(root):
        page = root.closest("article")
        label = tag("input", type="checkbox") + escape(say("Print my answers and edits too"))
        page.insertAdjacentHTML("beforeend", tag("label", label, class_="sl-print-choice"))


def unfolded(untouched: Widget, unfoldings: list[str]) -> str:
    """A patch for the build's drawing, from a new widget that knows nothing of any work."""
    for action in unfoldings:
        untouched.act(action, "")
    return patch_text({}, untouched.on_paper())
