"""Takes a student to their number's variant, and opens their file on a page to hand in."""

from __future__ import annotations

import time
from typing import TYPE_CHECKING

from splitlab.browser.bridges import progress
from splitlab.saved_work.hand_in_file import read_hand_in_file
from splitlab.saved_work.hand_in_work import as_progress, deal_by_number
from splitlab.saved_work.progress_file import FORMAT, ProgressError
from splitlab.saved_work.store import StorageError
from splitlab.saved_work.student_numbers import variant_for
from splitlab.words import say

if TYPE_CHECKING:
    from splitlab.saved_work.progress_file import ProgressFile
    from splitlab.saved_work.student import Student


class Bridge(progress.Bridge):
    def start(self) -> None:
        super().start()
        self.bar = self.host.root.closest("splitlab-variants")
        self.do_deal()

    def painted(self) -> None:
        if self.bar is not None:
            if self.widget.is_closed():
                self.widget.dealt_to = ""  # the browser may have been cleared of its deal
            self.bar.toggleAttribute("data-closed", self.widget.is_closed())

    def do_deal(self, may_leave: bool = True) -> None:
        spec, student = self.widget.spec, self.widget.student
        if not (spec["variants"] and student.plain_number()):
            return
        pages, count, now = spec["pages"], spec["variants"], time.time_ns() // 1_000_000
        try:
            deal_by_number(self.host.store, pages, student.number, count, now)
        except StorageError as error:
            if error.args[0] == "full":  # if it is blocked, every block says so
                text = say("The browser's storage is too full to bring your earlier work along.")
                self.host.notices.stand_until_closed("deal", text)
        variant = variant_for(student.number, count)
        if variant == spec["variant"]:
            self.host.act("dealt", student.plain_number())
        elif may_leave:
            self.bar.go(variant)

    def _file_in(self, text: str) -> ProgressFile:
        if FORMAT in text[:200]:  # as "Finish here" saves
            return super()._file_in(text)
        file, spec = read_hand_in_file(text), self.widget.spec
        fits = not file.answers or any(block in spec["tasks"] for block in file.answers)
        if file.page not in spec["pages"] or not fits:
            page = "%s, %s" % (file.course[:100], file.page[:100])
            raise ProgressError(say("This file is from another page: {name}.", name=page))
        return as_progress(file, self.host.store)

    def _become(self, student: Student, message: str) -> None:
        super()._become(student, message)
        self.do_deal(may_leave=False)  # the message is yet to be read
