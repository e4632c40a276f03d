"""What a block says about itself. None of it covers the block."""

from __future__ import annotations

from typing import TYPE_CHECKING

import js

from splitlab.browser import site
from splitlab.drawing.markup import escape, tag
from splitlab.words import say

if TYPE_CHECKING:
    from typing import Any

    from splitlab.browser.scope import Scope

FLASH_MS = 3000
FLASH_MS_PER_CHARACTER = 60


class Notices:
    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.lines: dict[str, str] = {}

    def announce(self, text: str) -> None:
        region = self._part("announcer")
        region.textContent = text + "\u00a0" if region.textContent == text else text  # say it again

    def flash(self, text: str) -> None:
        """One line that goes when there has been time to read it. It lies over the site's header,
        which is always in view; where there is none, in the margin below the block."""
        toast = self._part("toast")
        toast.textContent = text
        toast.removeAttribute("popover")
        if self._has_header() and js.Reflect.has(toast, "showPopover"):
            toast.popover = "manual"
            toast.showPopover()
        self.announce(text)
        delay = FLASH_MS + FLASH_MS_PER_CHARACTER * len(text)
        self.scope.after(delay, " toast", lambda: toast.replaceChildren())

    def stand(self, topic: str, text: str, controls: str = "") -> None:
        """A line at the block's foot, until the same topic has another, or "" for none."""
        markup = line(text, controls) if text else ""
        if markup != self.lines.get(topic, ""):
            self.lines[topic] = markup
            standing = self._part("standing")
            had_focus = standing.contains(js.document.activeElement)
            standing.innerHTML = "".join(self.lines[topic] for topic in sorted(self.lines))
            if had_focus:
                self.scope.root.tabIndex = -1
                site.focus(standing.querySelector("button") or self.scope.root)

    def stand_until_closed(self, topic: str, text: str, controls: str = "") -> None:
        self.stand(topic, text, controls + choice(say("Close"), "close " + topic))

    def stand_below(self, text: str, controls: str) -> None:
        """A line that comes unasked, and so stays outside the block, where it moves no part."""
        root = self.scope.root
        root.insertAdjacentHTML("afterend", line(text, controls + choice(say("Close"), "close")))
        element = root.nextElementSibling
        self.scope.listen(element.lastElementChild, "click", lambda _: element.remove())

    def bring_into_view(self) -> None:
        self._part("standing").scrollIntoView(site.to_js({"block": "nearest"}))

    def fail(self, text: str) -> None:
        self._part("toast").replaceChildren()
        self._part("standing").replaceChildren()
        self._part("failure").textContent = text
        self._part("failure").hidden = False

    def _has_header(self) -> bool:
        header = js.document.querySelector(".md-header")
        covered = self.scope.root.hasAttribute("data-fullscreen")
        return bool(header and not covered and header.getBoundingClientRect().bottom > 0)

    def _part(self, name: str) -> Any:
        return self.scope.root.querySelector(".sl-" + name)


def line(text: str, controls: str) -> str:
    return tag("div", tag("span", escape(text)) + controls, class_="sl-notice")


def choice(label: str, name: str) -> str:
    """A button in a line. Inside a block, `Saving.choose` hears of it."""
    return tag("button", escape(label), type="button", class_="sl-button", data_choice=name)
