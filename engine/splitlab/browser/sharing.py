"""Makes share links and opens them, and gives the HTML that embeds a block."""

from __future__ import annotations

from typing import TYPE_CHECKING

import js
from _splitlab import loader

from splitlab.browser import site
from splitlab.browser.handing_over import copy
from splitlab.saved_work import links
from splitlab.saved_work.links import LinkError
from splitlab.saved_work.revisions import stands_for
from splitlab.ui import embedding
from splitlab.words import say

if TYPE_CHECKING:
    from typing import Any

    from splitlab.browser.live import LiveBlock
    from splitlab.browser.notices import Notices
    from splitlab.browser.saving import Saving


class Sharing:
    def __init__(self, block: LiveBlock, saving: Saving, notices: Notices) -> None:
        self.block, self.saving, self.notices = block, saving, notices

    def share(self) -> None:
        address = js.location.origin + js.location.pathname
        block = js.encodeURIComponent(self.block.widget.id)
        too_large = say("This work is too large for a link. Export it as a file instead.")

        def link_to(packed: str) -> str | None:
            try:
                return str(address) + links.fragment(block, packed)
            except LinkError:
                self.notices.flash(too_large)
                return None

        snapshot = self.block.widget.snapshot()
        try:
            text = links.contents(self.block.widget.kind, self.saving.place.revision, snapshot)
        except LinkError:
            self.notices.flash(too_large)
        else:
            link = loader.compress(text).then(self.block.callback(link_to))
            copy(link, say("Link copied."), self.notices)

    def embed(self) -> None:
        block = js.encodeURIComponent(self.block.widget.id)
        source = js.location.origin + embedding.address(js.location.pathname, block)
        figure = self.block.root.parentElement  # which keeps its size in full screen
        code = embedding.iframe(
            source, js.document.title, (figure.offsetWidth, figure.offsetHeight)
        )
        copy(code, say("Copied. Paste it into the HTML of your page."), self.notices)

    def watch(self) -> None:
        """Opens the link that the page came by, and any to this page that is followed later."""

        def on_click(event: Any) -> None:  # instant navigation sends no hashchange
            link = event.target.closest('a[href*="%s"]' % links.MARK)
            if link is not None and link.pathname == js.location.pathname:
                self._open(link.hash)

        self.block.listen(
            js.window, "hashchange", lambda event: self._open(js.URL.new(event.newURL).hash)
        )
        self.block.listen(js.document.body, "click", on_click)
        self._open(self.block.root.fragment)

    def _open(self, fragment: str) -> None:
        if not fragment.startswith(links.MARK):
            return
        wanted = links.block_of(fragment)
        blocks = js.document.querySelectorAll("splitlab-block")
        ids = [js.encodeURIComponent(block.id) for block in blocks]
        mine = js.encodeURIComponent(self.block.widget.id)
        if mine != (wanted if wanted in ids else ids[0]):
            return
        self.block.root.scrollIntoView(site.to_js({"block": "center"}))
        try:
            version, packed = links.packed_in(fragment)
        except LinkError as error:
            self._refuse(error.args[0])
            return

        def refuse(error: Any) -> None:
            self._refuse("oversized" if error.name == "RangeError" else "damaged")

        def visit(text: str) -> None:
            if mine != wanted:
                self._refuse("")
            elif not self.block.widget.takes_links:
                self._refuse("unwanted")
            else:
                self._visit(text, version)

        expanded = loader.expand(packed, links.MAX_UNPACKED_BYTES)
        expanded.then(self.block.callback(visit), self.block.callback(refuse))

    def _visit(self, text: str, version: int) -> None:
        try:
            revision, snapshot = links.read_contents(text, self.block.widget.kind, version)
        except LinkError as error:
            self._refuse(error.args[0])
            return
        current = stands_for(revision, self.saving.place.revision)
        if not self.saving.keeper.visit(snapshot):
            self._refuse("damaged" if stands_for(self.saving.place.revision, revision) else "")
            return
        self.notices.stand("link", "")
        self.saving.tell()
        if not current:
            self.notices.flash(say("This link was made for an earlier version of this block."))
        else:
            self.notices.flash(say("This is work from a shared link."))

    def _refuse(self, reason: str) -> None:
        if reason == "damaged":
            text = say("This shared link is damaged or cut short. Ask for it again.")
        elif reason == "oversized":
            text = say("This shared link is too large to open.")
        elif reason == "unwanted":
            text = say("This block does not open shared links.")
        elif reason == "newer":
            text = say("This shared link needs a newer version of the course.")
        else:
            text = say("This shared link is for a block that has since been changed or removed.")
        self.notices.stand_until_closed("link", text)
        self.notices.bring_into_view()
