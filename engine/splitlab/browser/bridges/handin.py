"""Gathers a page's answers into the file that is handed in."""

from __future__ import annotations

import time
from typing import TYPE_CHECKING

import js

from splitlab.blocks.handin.widget import SIGNATURE
from splitlab.browser import site
from splitlab.browser.bridge import BaseBridge
from splitlab.saved_work.hand_in_file import HandInFile, answer_in
from splitlab.saved_work.student import Student
from splitlab.words import say

if TYPE_CHECKING:
    from typing import Any

    from splitlab.ui.widget import Json

PAUSE_MS = 300  # a block saves at every keystroke


class Bridge(BaseBridge):
    def start(self) -> None:
        self.saved: HandInFile | None = None
        self.is_outdated = False
        self.host.saving.watch(lambda: self.host.after(PAUSE_MS, " stored", self._compare))
        self.host.listen(self.host.root, "click", _follow_link)

    def do_hand_in(self) -> None:
        host, spec, student = self.host, self.host.widget.spec, self._student()
        if not (student.name and student.number):
            self.saved = None
            host.act("unsigned")
            return
        answers, now = self._answers(), time.time_ns() // 1_000_000
        course, page = host.root.dataset.course, spec["page"]
        file = HandInFile(course, page, spec["language"], student, spec["variant"], now, answers)
        words = [page.rpartition("/")[2], student.plain_number()] + student.name.split()[:4]
        name = "-".join(words) + ".json"
        host.widget.ask("download", name, "application/json", file.text())
        self.saved, self.is_outdated = file, False
        host.act("saved", (name, self._faults(answers)))

    def _running(self) -> dict[str, Any]:
        return {host.widget.id: host for host in self.host.neighbours()}

    def _student(self) -> Student:
        """Nobody, while the top of the page asks whose the work is."""
        host = self._running().get(SIGNATURE)
        if host is None or host.widget.typed is not host.widget.student:
            return Student()
        student = host.widget.student
        return Student(" ".join(student.name.split()), student.number.strip(), student.id)

    def _answers(self) -> dict[str, Json]:
        """As on screen, since the storage may be full or blocked; but never a shared link's."""
        running, answers = self._running(), {}
        for block, kind, _ in self.host.widget.spec["tasks"]:
            if block in running and not running[block].saving.keeper.visiting:
                snapshot = running[block].widget.snapshot()
            else:
                work = self.host.store.get(self.host.root.dataset.page, block).current
                snapshot = work.snapshot if work else None
            answer = answer_in(kind, snapshot)
            if answer:
                answers[block] = answer
        return answers

    def _faults(self, answers: dict[str, Json]) -> dict[str, str]:
        running, faults = self._running(), {}
        for block, kind, _ in self.host.widget.spec["tasks"]:
            if block not in answers:
                faults[block] = say("Not answered.")
            elif kind == "quiz" and block in running:
                faults[block] = running[block].widget.answer.shortcoming()
        return {block: faults[block] for block in faults if faults[block]}

    def _compare(self) -> None:
        """The receipt must not vouch for later work, nor stay for the next student."""
        student = self._student()
        if self.saved is None or self.saved.student.label() != student.label():
            self.saved = None
            self.host.act("forget")
        elif not self.is_outdated and self.saved.answers != self._answers():
            self.is_outdated = True
            self.host.act("outdated")


def _follow_link(event: Any) -> None:
    """Left to instant navigation, it would load a variant again, and lose the list."""
    link = event.target.closest("a")
    block = None if link is None else js.document.getElementById(link.getAttribute("href")[1:])
    if block is not None:
        event.preventDefault()
        event.stopPropagation()
        block.scrollIntoView(site.to_js({"block": "center"}))
        field = block.querySelector("input, textarea, select, [contenteditable=true], button")
        if field is not None:
            site.focus(field)
