"""Browsers erase storage: Safari after seven days of use without a visit, and any when the disk
is full. So ask the browser not to, and ask the student for an export when there is much to lose."""

from __future__ import annotations

from typing import TYPE_CHECKING

import js

from splitlab.drawing.markup import escape, tag
from splitlab.saved_work.progress import MUCH_TO_LOSE, all_work, blocks_worked_on
from splitlab.saved_work.student import student_in
from splitlab.words import say

if TYPE_CHECKING:
    from splitlab.browser.notices import Notices
    from splitlab.saved_work.store import Store

PAUSE_MS = 300  # so that the edit is drawn first

_asked: list[bool] = []
_newly_worked: list[tuple[Notices, int]] = []  # each with the time of its block's work until then


def after_first_work(store: Store, notices: Notices, last_worked: int) -> None:
    """`notices` are those of the block that was worked on."""
    _newly_worked.append((notices, last_worked))
    notices.scope.after(PAUSE_MS, " safeguards", lambda: _look_after(store, notices))


def _look_after(store: Store, notices: Notices) -> None:
    _ask_for_persistence()
    if not _newly_worked or _newly_worked[-1][0] is not notices:
        return  # the student has gone on to another block, which will look
    exported = student_in(store).exported
    added = len([when for _, when in _newly_worked if when <= exported])
    _newly_worked.clear()
    address = notices.scope.root.getAttribute("data-progress-url")
    blocks = blocks_worked_on(all_work(store), exported) if address and added else 0
    if blocks // MUCH_TO_LOSE > max(blocks - added, 0) // MUCH_TO_LOSE:
        text = say("Your work on {n} blocks is only in this browser, which may erase it.", n=blocks)
        link = tag("a", escape(say("Export my work")), href=address)
        notices.stand_until_closed("export", text, link)


def _ask_for_persistence() -> None:
    """Only once there is work, since Firefox puts the question to the student."""
    storage = getattr(js.navigator, "storage", None)  # missing over plain HTTP, and in WebKitGTK
    if storage and js.Reflect.has(storage, "persist") and not _asked:
        _asked.append(True)
        js.Promise.allSettled(js.Array.of(storage.persist()))  # a refusal is no error
