"""The progress block's name, number and care for shared computers, on a page to hand in.

Its spec has the page's names as `pages`, the ids of its `tasks`, how many `variants` it has, and
which `variant` this is.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.blocks.progress.widget import Progress, field
from splitlab.drawing.markup import escape, tag
from splitlab.ui.controls import button
from splitlab.ui.widget import slot
from splitlab.words import say

if TYPE_CHECKING:
    from splitlab.saved_work.progress import Task
    from splitlab.ui.widget import Json, Parts


class Signature(Progress):
    kind = "signature"

    def __init__(self, spec: Json) -> None:
        super().__init__(spec)
        self.dealt_to = ""  # the number for which the questions are on show

    def tasks(self) -> list[Task]:
        return []

    def bridges(self) -> list[str]:
        return ["signature"]

    def is_closed(self) -> bool:
        """No questions show but those of the student's own number."""
        number = self.student.plain_number()
        return bool(self.spec["variants"]) and not (number and number == self.dealt_to)

    def parts(self) -> Parts:
        return {
            "name": field(say("Your name"), "name", self.typed.name),
            "number": field(say("Student number"), "number", self.typed.number),
            "state": self._state(),
            "message": self.message,
        }

    def layout(self, parts: Parts) -> str:
        fields = "".join(
            [
                slot(parts, name, "label", class_="sl-progress-student", data_keys="key")
                for name in ("name", "number")
            ]
        )
        files = (
            button(say("Open my file"), "choose")
            + tag("input", type="file", accept=".json,application/json", hidden=True)
            + tag("span", escape(say("On a shared computer:")), class_="sl-muted")
            + button(say("Start as myself"), "start")
            + button(say("Finish here"), "finish")
        )
        return (
            tag("div", fields, class_="sl-signature-fields")
            + slot(parts, "message", class_="sl-live", role="status")
            + slot(parts, "state", class_="sl-signature-state sl-row")
            + tag("div", files, class_="sl-signature-files sl-row sl-live")
        )

    def _state(self) -> str:
        if self.is_closed():
            text = say("Your questions follow from your student number. Type it with care.")
            show = button(say("Show my questions"), "show", class_="sl-button sl-primary")
            return tag("span", escape(text)) + show
        text = say("Your answers are saved in this browser. Hand them in at the end of the page.")
        own = say("Your number gives variant {k}.", k=self.spec["variant"])
        return (tag("b", escape(own)) if self.spec["variants"] else "") + tag(
            "span", escape(text), class_="sl-live"
        )

    def do_key(self, key: str) -> bool:
        if key == "Enter" and self.is_closed():
            self.do_show("")
        return key == "Enter"

    def do_show(self, _: str) -> None:
        if self.asks_whose():
            return
        if self.student.plain_number():
            self.ask("deal")
        else:
            self.ask("focus", '[data-input="number"]')

    def do_dealt(self, number: str) -> None:
        self.dealt_to = number
