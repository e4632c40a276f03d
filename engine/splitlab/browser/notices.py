"""What a block says about itself. It stands at the block's foot, so that nothing above moves."""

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
        """One line that floats over the block, and goes when there has been time to read it."""
        toast = self._part("toast")
        toast.textContent = text
        self.announce(text)
        delay = FLASH_MS + FLASH_MS_PER_CHARACTER * len(text)
        self.scope.after(delay, " toast", lambda: toast.replaceChildren())

    def stand(self, topic: str, text: str, controls: str = "") -> None:
        """A line that stays until the same topic has another, or "" for none."""
        line = tag("div", tag("span", escape(text)) + controls, class_="sl-notice") if text else ""
        if line != self.lines.get(topic, ""):
            self.lines[topic] = line
            standing = self._part("standing")
            had_focus = standing.contains(js.document.activeElement)
            standing.innerHTML = "".join(self.lines[topic] for topic in sorted(self.lines))
            if had_focus:
                self.scope.root.tabIndex = -1
                site.focus(standing.querySelector("button") or self.scope.root)

    def stand_until_closed(self, topic: str, text: str, controls: str = "") -> None:
        self.stand(topic, text, controls + choice(say("Close"), "close " + topic))

    def fail(self, text: str) -> None:
        self._part("toast").replaceChildren()
        self._part("standing").replaceChildren()
        self._part("failure").textContent = text
        self._part("failure").hidden = False

    def _part(self, name: str) -> Any:
        return self.scope.root.querySelector(".sl-" + name)


def choice(label: str, name: str) -> str:
    """A button in a standing line. `Saving.choose` hears of it."""
    return tag("button", escape(label), type="button", class_="sl-button", data_choice=name)
