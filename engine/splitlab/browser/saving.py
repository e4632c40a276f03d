"""Ties a block to the keeper of its work, and puts the keeper's questions to the student."""

from __future__ import annotations

import json
import time
from typing import TYPE_CHECKING

import js

from splitlab.browser import paper, safeguards, site
from splitlab.browser.handing_over import download
from splitlab.browser.notices import choice
from splitlab.browser.storage import STORED_HERE
from splitlab.saved_work import links, offer
from splitlab.saved_work.codec import work_as_json
from splitlab.saved_work.joining import move
from splitlab.saved_work.json_text import as_text, writing
from splitlab.saved_work.keeper import Keeper, Place
from splitlab.saved_work.store import StorageError
from splitlab.words import say

if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from splitlab.browser.live import LiveBlock
    from splitlab.browser.notices import Notices
    from splitlab.browser.pointers import Pointers
    from splitlab.saved_work.store import Store

REHEARSAL_STEP_NS = 8_000_000


class Saving:
    def __init__(
        self, block: LiveBlock, store: Store, notices: Notices, pointers: Pointers
    ) -> None:
        self.block, self.store, self.notices, self.pointers = block, store, notices, pointers
        widget, here = block.widget, (block.root.dataset.page, block.widget.id)
        page, name = widget.course_wide or here
        given_away = json.loads(block.root.getAttribute("data-given-away") or "[]")
        self.place = Place(page, name, widget.kind, block.root.dataset.revision, given_away)
        self.former = [
            (p, b) for p, b in json.loads(block.root.getAttribute("data-formerly") or "[]")
        ]
        self.former += [here] if widget.course_wide else []  # where format 1 kept it
        self.worked = False  # since the page opened
        self.confirming = ""  # the choice that the student must make a second time
        self.keeper = Keeper(store, self.place, block, lambda: time.time_ns() // 1_000_000)
        self.watch(self.follow, store.key(self.place.page, self.place.block))
        block.listen(block.root, "click", self.choose)

    def rehearse(self, texts: Iterator[str] | None = None) -> None:
        """Writes a large table ahead of its first edit, a little at a time."""
        widget = self.block.widget
        texts = texts or writing([widget.spec, widget.snapshot()])
        deadline = time.time_ns() + REHEARSAL_STEP_NS
        for _ in texts:
            if time.time_ns() > deadline:
                self.block.after(0, " rehearse", lambda: self.rehearse(texts))
                return

    def watch(self, handler: Callable[[], object], key: str = "") -> None:
        """Hear of a change, in any tab, to one record or to any of the course's."""

        def on_storage(event: Any) -> None:
            name = event.key or ""
            if name == key if key else name.startswith(self.store.prefix):
                handler()

        self.block.listen(js.window, "storage", on_storage)
        self.block.listen(js.window, STORED_HERE, on_storage)
        self.block.listen(js.window, "pageshow", lambda _: handler())  # it may have slept through

    def follow(self) -> None:
        """Show what the storage holds now."""
        if self.pointers.pressed is None:
            self._bring_former_work()
            score = self.block.widget.score
            self.keeper.follow()
            if not (score.is_blank() and self.block.widget.score.is_blank()):
                self.block.draw_soon()
            self.tell()

    def _bring_former_work(self) -> None:
        try:
            move(self.store, self.former, (self.place.page, self.place.block))
        except StorageError:
            text = say("The browser's storage is too full to open your earlier work on this block.")
            self.notices.stand_until_closed("former", text)

    def save(self) -> None:
        if self.keeper.visiting:
            self.leave_link()
        before = self.keeper.record.last_worked()
        trouble = self.keeper.trouble
        self.keeper.save()
        if self.keeper.trouble and not trouble:  # the block's foot may be out of view
            self.notices.flash(_trouble(self.keeper.trouble))
        self.block.root.toggleAttribute("data-unsaved", bool(self.keeper.trouble))
        if self.store.lasting and not (self.worked or self.block.widget.course_wide):
            self.worked = self.keeper.record.last_worked() > before
            if self.worked:
                spot = self.place.page, self.place.block
                safeguards.after_first_work(self.store, spot, self.notices, before)
        self.tell()

    def choose(self, event: Any) -> None:
        name = event.target.getAttribute("data-choice") or ""
        other = self.keeper.other()
        if name.startswith("close "):
            self.notices.stand(name.partition(" ")[2], "")
        elif name == "download" and other:
            text = as_text(work_as_json(other))
            download(self.place.block + ".json", "application/json", text)
        elif name == "switch":
            self.leave_link()
            self.keeper.switch()
            self.block.draw_soon()
        elif name in ("discard", "discard all"):
            going = self.keeper.others()[0 if name == "discard all" else -1 :]
            if self.confirming != name and (len(going) > 1 or any(work.passed for work in going)):
                self.tell(name)
                return
            self.keeper.discard(name == "discard all")
        elif name == "undo discard":
            self.keeper.undo_discard()
        elif name == "forget":
            self.keeper.discarded = []
        if name:
            self.tell()

    def leave_link(self) -> None:
        """From now on a reload shows the reader's own work."""
        if js.location.hash.startswith(links.MARK):
            js.history.replaceState(js.history.state, "", js.location.pathname + js.location.search)

    def offer_escape(self) -> None:
        """After an error: if the saved work caused it, a plain reload would only repeat it."""

        def start_afresh(_event: Any) -> None:
            self.keeper.start_afresh()
            js.location.reload()

        if self.keeper.record.current:
            line = self.block.root.querySelector(".sl-failure")
            line.insertAdjacentHTML("beforeend", choice(say("Set my work aside and reload"), ""))
            line.lastElementChild.onclick = start_afresh

    def tell(self, confirming: str = "") -> None:
        self.confirming, keeper = confirming, self.keeper
        if confirming:
            self._put("other work", offer.warning(keeper.others(), confirming))
        else:
            self._put("other work", offer.offer(keeper, site.date))
        self._put("discarded", offer.way_back(keeper.discarded))
        spot = self.place.page, self.place.block
        self.notices.stand("remark", self.store.remark(spot, self.keeper.record))
        self.notices.stand("storage", _trouble(self.keeper.trouble))
        paper.offer_choice(self.block)

    def _put(self, topic: str, line: offer.Line) -> None:
        self.notices.stand(topic, line[0], "".join([choice(*each) for each in line[1]]))


def _trouble(reason: str | None) -> str:
    if reason == "full":
        return say("The browser's storage is full, so this work will be gone when you leave.")
    if reason == "blocked":
        return say("The browser blocks storage, so this work will be gone when you leave.")
    return ""
