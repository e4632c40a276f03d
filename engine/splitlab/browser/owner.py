"""Says above each block whose work is loaded, and lets someone else start as themselves.

The line stands in the figure's margin, so it moves nothing and covers nothing.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import js

from splitlab.browser import site
from splitlab.browser.notices import choice, line
from splitlab.drawing.markup import escape, tag
from splitlab.saved_work.joining import take_in
from splitlab.saved_work.progress import all_work, blocks_worked_on
from splitlab.saved_work.student import STUDENT, clearing_warning, student_in
from splitlab.saved_work.variants import DEALT
from splitlab.words import in_a_row, say

if TYPE_CHECKING:
    from typing import Any

    from splitlab.browser.saving import Saving

PAUSE_MS = 400  # for the page's blocks to start first
SIGNATURE = '[data-splitlab="signature"]'
FOR_WORK = "splitlab-block:not(%s)" % ",".join(
    ['[data-splitlab="%s"]' % kind for kind in ("progress", "syllabus", "offline")]
)


class Owner:
    """One serves the whole page."""

    def __init__(self, saving: Saving) -> None:
        self.saving, self.block, self.store = saving, saving.block, saving.store
        self.lines: list[Any] = []
        self.markup = ""
        self.came_with_work = self._holds_work()  # a quick first edit is not earlier work
        self.block.after(PAUSE_MS, " owner", self._start)

    def _start(self) -> None:
        is_signed = js.document.querySelector(SIGNATURE) is not None  # that block says all this
        if not (self.store.knows_student or is_signed):
            self.saving.watch(self._tell, self.store.key(*STUDENT))
            self._tell()

    def _tell(self) -> None:
        owner, markup = student_in(self.store).label(), ""
        if owner:
            markup = _short_line(say("Working as {owner}.", owner=owner), say("Not you?"))
        elif self.came_with_work and self._holds_work():
            markup = _short_line(say("Earlier work is loaded, with no name."), say("Not yours?"))
        if markup != self.markup:
            self.markup, self.lines = markup, self.lines or self._make_lines()
            for element in self.lines:
                element.innerHTML = markup

    def _holds_work(self) -> bool:
        return any(spot != STUDENT and spot[1] != DEALT for spot in self.store.places())

    def _make_lines(self) -> list[Any]:
        lines: list[Any] = []
        footer = js.document.querySelector(".sl-embedded body > footer")  # it has no margins
        figures = [block.parentElement for block in js.document.querySelectorAll(FOR_WORK)]
        for place in [footer] if footer and figures else figures:
            place.insertAdjacentHTML(
                "afterbegin", tag("div", class_="sl-owner", data_first=not lines)
            )
            lines.append(place.firstElementChild)
            self.block.listen(lines[-1], "click", self._choose)
        return lines

    def _choose(self, event: Any) -> None:
        name, element = event.target.getAttribute("data-choice"), event.currentTarget
        if name == "clear":
            take_in(self.store, {}, replace=True)
            self.saving.leave_link()
            js.location.reload()  # which also deals a variant anew
        elif name:
            element.innerHTML = self._question() if name == "ask" else self.markup
            site.focus(element.querySelector("button:last-child"))

    def _question(self) -> str:
        student = student_in(self.store)
        choices = choice(say("Clear this browser"), "clear") + choice(say("Cancel"), "cancel")
        address = self.block.root.getAttribute("data-progress-url")
        # An embedded block may have a storage of its own, which the progress page cannot export.
        # A name shows that it has not.
        if not address or (self.block.root.closest(".sl-embedded") and not student.label()):
            text = clearing_warning(student.label(), 0)
            return line(in_a_row(text, say("It cannot be brought back.")), choices)
        unexported = blocks_worked_on(all_work(self.store), student.exported)
        export = tag("a", escape(say("Export it first")), href=address) if unexported else ""
        return line(clearing_warning(student.label(), unexported), export + choices)


def _short_line(text: str, question: str) -> str:
    ask = tag("button", escape(question), type="button", data_choice="ask")
    return tag("span", escape(text)) + ask
