"""A QR code that opens the slide's place in the lesson, and its block as it stands."""

from __future__ import annotations

from typing import TYPE_CHECKING

import js
from _splitlab import loader

from splitlab.browser.lecture.stage import command
from splitlab.drawing.markup import escape, tag
from splitlab.saved_work import links
from splitlab.saved_work.links import LinkError
from splitlab.words import say

if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from splitlab.browser.host import Host
    from splitlab.browser.scope import Scope
    from splitlab.ui.widget import Json

MAX_CHARACTERS = 600  # a denser code does not scan from the back of a room
OWN_MACHINE = ("localhost", "127.0.0.1", "0.0.0.0", "[::1]")


class QrCode:
    """A dialog over the stage, for one slide. `host` runs that slide's block, if it has one."""

    def __init__(self, scope: Scope, script: str, anchor: str, host: Host | None) -> None:
        self.scope, self.script, self.host = scope, script, host
        self.page = str(js.location.origin + js.location.pathname)
        self.place = "#" + js.encodeURIComponent(anchor) if anchor else ""
        if js.document.querySelector("splitlab-variants"):  # this variant, and not their own
            self.place = "?practice" + self.place
        self.dialog = js.document.createElement("dialog")
        self.dialog.className = "sl-lecture-qr"
        self.dialog.setAttribute("aria-label", say("QR code"))
        scope.root.append(self.dialog)

    def open(self) -> None:
        work = self.host.widget.snapshot() if self.host else None
        if self.host is None:
            self._show(self.place, say("This opens the lesson at this place."))
        elif not self.host.widget.takes_links:
            self._show(self.place, say("This opens the block, without what was entered here."))
        else:
            as_it_stands = say("This opens the block as it stands.")
            self._link(work, as_it_stands, self._unedited if work else self._plainly)

    def is_open(self) -> bool:
        """From the moment that it is asked for."""
        return bool(self.dialog.isConnected)

    def close(self) -> None:
        self.dialog.close()
        self.dialog.remove()

    def _unedited(self) -> None:
        """By a link too, since a plain address would show each student's own work."""
        remark = say("The edits are too many for a QR code, so this opens the unedited block.")
        self._link(None, remark, lambda: self._show(self.place, remark))

    def _plainly(self) -> None:
        self._show(self.place, say("This opens the lesson at this place."))

    def _link(self, work: Json | None, remark: str, too_long: Callable[[], None]) -> None:
        host = self.host
        assert host

        def show_if_short(packed: str) -> None:
            fits = len(packed) <= MAX_CHARACTERS
            fragment = links.fragment(js.encodeURIComponent(host.widget.id), packed) if fits else ""
            if fits and len(self.page + fragment) <= MAX_CHARACTERS:
                self._show(fragment, remark)
            else:
                too_long()

        try:
            text = links.contents(host.widget.kind, host.saving.place.revision, work)
        except LinkError:
            too_long()
        else:
            loader.compress(text).then(self.scope.callback(show_if_short))

    def _show(self, ending: str, remark: str) -> None:
        address = self.page + ending
        words = tag("p", escape(remark)) + tag("p", tag("a", escape(self.page), href=address))
        if js.location.hostname in OWN_MACHINE:
            warning = say("Phones cannot reach this address. Present from the published site.")
            words += tag("p", escape(warning), class_="sl-bad")

        def draw(library: Any) -> None:
            code = tag("div", library.svgOf(address), role="img", aria_label=say("QR code"))
            self._fill(code, words)

        def apologise(_error: Any) -> None:
            self._fill("", tag("p", escape(say("The QR code could not be downloaded."))) + words)

        library = loader.importScript(loader.assets + self.script)
        library.then(self.scope.callback(draw), self.scope.callback(apologise))

    def _fill(self, code: str, words: str) -> None:
        if self.is_open():
            close = command(say("Close"), "qr", autofocus=True)
            self.dialog.innerHTML = code + tag("div", words + close)
            self.dialog.showModal()
