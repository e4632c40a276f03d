"""Gives the reader something to take away: a file, or text on the clipboard."""

from __future__ import annotations

from typing import TYPE_CHECKING

import js
from _splitlab import loader

from splitlab.browser import site
from splitlab.drawing.markup import escape, tag
from splitlab.words import say

if TYPE_CHECKING:
    from typing import Any

    from splitlab.browser.notices import Notices

DOWNLOAD_LIFETIME_MS = 60_000


def download(name: str, media_type: str, text: str) -> None:
    parts = js.Array.of(text)
    if text.startswith("\ufeff"):  # lost on the way into JavaScript, but Excel needs it
        parts = js.Array.of(js.Uint8Array.of(0xEF, 0xBB, 0xBF), text[1:])
    link = js.document.createElement("a")
    link.href = js.URL.createObjectURL(js.Blob.new(parts, site.to_js({"type": media_type})))
    link.download = name
    link.click()
    js.setTimeout(js.URL.revokeObjectURL, DOWNLOAD_LIFETIME_MS, link.href)


def copy(text: Any, confirmation: str, notices: Notices) -> None:
    """Call it inside the click. `text` may be a promise; of None, to copy nothing."""

    def report(outcome: Any) -> None:
        if outcome.copied:
            notices.flash(confirmation)
        elif outcome.text:  # as on a page served over plain HTTP
            _offer_to_copy(outcome.text, notices)

    loader.copy(text).then(notices.scope.callback(report))


def _offer_to_copy(text: str, notices: Notices) -> None:
    label = say("The browser would not copy this. Copy it from here.")
    field = tag("textarea", escape(text), readonly=True, rows=2, aria_label=label)
    notices.stand_until_closed("copy", label, field)
    notices.scope.root.querySelector(".sl-notice textarea").select()
