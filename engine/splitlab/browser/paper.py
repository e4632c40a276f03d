"""The reader's choice of whether their own work is printed. See engine/web/paper.js."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.drawing.markup import escape, tag
from splitlab.words import say

if TYPE_CHECKING:
    from splitlab.browser.live import LiveBlock


def offer_choice(block: LiveBlock) -> None:
    """At the page's foot, once there is work, so that nothing above it moves."""
    page = block.root.closest("article")
    if page and not page.querySelector(".sl-print-choice") and block.widget.shows_own_work():
        label = tag("input", type="checkbox") + escape(say("Print my answers and edits too"))
        page.insertAdjacentHTML("beforeend", tag("label", label, class_="sl-print-choice"))
