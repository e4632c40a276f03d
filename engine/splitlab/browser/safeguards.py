"""Browsers erase storage: Safari after seven days of use without a visit, and any when the disk
is full. So ask the browser not to, and ask the student for an export when there is much to lose."""

from __future__ import annotations

from typing import TYPE_CHECKING

import js

from splitlab.drawing.markup import escape, tag
from splitlab.saved_work.progress import all_work, blocks_worked_on
from splitlab.saved_work.sittings import is_export_due
from splitlab.saved_work.student import student_in
from splitlab.words import say

if TYPE_CHECKING:
    from splitlab.browser.notices import Notices
    from splitlab.saved_work.records import Spot
    from splitlab.saved_work.store import Store

PAUSE_MS = 300  # so that the edit is drawn first

_asked: list[bool] = []
_until_now: dict[Spot, int] = {}  # for each block just worked on, the time of its work until then
_latest: list[Notices] = []


def after_first_work(store: Store, spot: Spot, notices: Notices, last_worked: int) -> None:
    """`notices` are those of the block that was worked on."""
    _until_now[spot], _latest[:] = last_worked, [notices]
    notices.scope.after(PAUSE_MS, " safeguards", lambda: _look_after(store, notices))


def _look_after(store: Store, notices: Notices) -> None:
    _ask_for_persistence()
    if notices not in _latest:
        return  # the student has gone on to another block, which will look
    address = notices.scope.root.getAttribute("data-progress-url")
    if address:
        work, exported = all_work(store), student_in(store).exported
        if is_export_due(work, _until_now, exported):
            blocks = blocks_worked_on(work, exported)
            text = say(
                "Your work on {n} blocks is only in this browser, which may erase it.", n=blocks
            )
            notices.stand_below(text, tag("a", escape(say("Export my work")), href=address))
    _until_now.clear()
    _latest.clear()


def _ask_for_persistence() -> None:
    """Only once there is work, since Firefox puts the question to the student."""
    storage = getattr(js.navigator, "storage", None)  # missing over plain HTTP, and in WebKitGTK
    if storage and js.Reflect.has(storage, "persist") and not _asked:
        _asked.append(True)
        js.Promise.allSettled(js.Array.of(storage.persist()))  # a refusal is no error
