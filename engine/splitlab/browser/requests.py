"""Serves what any widget may `ask` of the page."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.browser import site
from splitlab.browser.handing_over import copy, download
from splitlab.words import say

if TYPE_CHECKING:
    from typing import Any

    from splitlab.browser.fullscreen import FullScreen
    from splitlab.browser.live import LiveBlock
    from splitlab.browser.sharing import Sharing


class Requests:
    def __init__(self, block: LiveBlock, sharing: Sharing, screen: FullScreen) -> None:
        self.block, self.sharing, self.screen = block, sharing, screen
        self.saving, self.notices = sharing.saving, sharing.notices

    def do_edited(self) -> None:
        self.block.changed = True
        self.saving.save()

    def do_set_aside(self, snapshot: Any) -> None:
        self.saving.keeper.set_aside(snapshot)

    def do_announce(self, text: str) -> None:
        self.notices.announce(text)

    def do_notify(self, text: str) -> None:
        self.notices.flash(text)

    def do_later(self, delay: float, action: str, value: Any = "") -> None:
        self.block.after(delay, action, lambda: self.block.act(action, value))

    def do_focus(self, selector: str) -> None:
        def move_focus() -> None:
            target = site.attempt(self.block.root, "querySelector", selector)
            if target is not None:
                target.focus()

        self.block.after_paint.append(move_focus)

    def do_download(self, name: str, media_type: str, text: str) -> None:
        download(name, media_type, text)

    def do_copy(self, text: str) -> None:
        copy(text, say("Copied."), self.notices)

    def do_share(self) -> None:
        self.sharing.share()

    def do_embed(self) -> None:
        self.sharing.embed()

    def do_fullscreen(self) -> None:
        self.screen.toggle()
