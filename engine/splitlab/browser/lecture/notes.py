"""The speaker's window. It has no script of its own, and needs no network."""

from __future__ import annotations

from typing import TYPE_CHECKING

import js

from splitlab.browser.lecture.stage import command
from splitlab.drawing.markup import escape, tag
from splitlab.words import say

if TYPE_CHECKING:
    from typing import Any

    from splitlab.browser.lecture.slides import Slide


class Notes:
    def __init__(self, style: str) -> None:
        self.style = style
        self.window: Any = None

    def is_open(self) -> bool:
        return self.window is not None and not self.window.closed

    def open(self) -> bool:
        """Call it inside the click. False if the browser refuses."""
        self.window = js.window.open("", "_blank", "popup,width=720,height=640")
        if self.window is None:
            return False
        page = self.window.document
        page.documentElement.lang = js.document.documentElement.lang
        page.head.innerHTML = tag("style", self.style)
        page.title = say("Notes: {title}", title=js.document.title)
        page.body.dataset.mdColorScheme = (
            js.document.body.getAttribute("data-md-color-scheme") or ""
        )
        steps = command(say("Previous step"), "back") + command(say("Next step"), "forward")
        page.body.innerHTML = (
            tag("header", tag("h1")) + tag("main", tabindex=0) + tag("footer", tag("span") + steps)
        )
        return True

    def show(self, place: int, slides: list[Slide], prose: Any) -> None:
        page, following = self.window.document, slides[place + 1 : place + 2]
        heading = "%d / %d · %s" % (place + 1, len(slides), slides[place].title)
        page.querySelector("h1").textContent = heading
        page.querySelector("footer > span").textContent = (
            say("Next: {title}", title=following[0].title) if following else say("The last slide.")
        )
        body = page.querySelector("main")
        body.replaceChildren(prose)
        if not body.textContent.strip():
            body.innerHTML = tag("p", escape(say("This slide has no notes.")), class_="sl-muted")
        body.scrollTop = 0

    def close(self) -> None:
        if self.is_open():
            self.window.close()
