"""Saves the file to hand in, and says what it lacks. A task is its id, kind and title."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.drawing.markup import escape, tag
from splitlab.ui.controls import button
from splitlab.ui.widget import Widget, slot
from splitlab.words import in_a_row, say

if TYPE_CHECKING:
    from splitlab.ui.widget import Json, Parts

SIGNATURE, HAND_IN_BLOCK = "~signature", "~hand-in"  # their ids, which no author's can be


class Handin(Widget):
    kind = "handin"

    def __init__(self, spec: Json) -> None:
        super().__init__(spec)
        self.receipt = ""  # markup

    def bridges(self) -> list[str]:
        return ["handin"]

    def attributes(self) -> dict[str, str | None]:
        return {"data-off-paper": ""}

    def parts(self) -> Parts:
        return {"receipt": self.receipt}

    def layout(self, parts: Parts) -> str:
        text = say("This saves your answers as one file. You can save it as often as you like.")
        row = button(say("Hand in"), "hand_in", class_="sl-button sl-primary")
        row += tag("span", escape(text), class_="sl-muted")
        return tag("div", row, class_="sl-handin-row sl-row") + slot(
            parts, "receipt", class_="sl-handin-receipt", role="status"
        )

    def do_hand_in(self, _: str) -> None:
        self.ask("hand_in")

    # What the bridge tells it

    def do_unsigned(self, _: str) -> None:
        text = say("No file was saved. It must say whose work it is.")
        link = tag("a", escape(say("Give your name and student number.")), href="#" + SIGNATURE)
        self.receipt = tag("div", in_a_row(tag("b", escape(text), class_="sl-bad"), link))

    def do_saved(self, saved: tuple[str, dict[str, str]]) -> None:
        """The file's name, and what is amiss with any of the tasks."""
        name, faults = saved
        lines = [
            tag("b", escape(say("Your answers are in the file {name}.", name=name))),
            escape(say("Nothing has been sent: give that file to your teacher.")),
        ]
        items = [
            tag("li", _link(place, block, title) + tag("div", escape(faults[block])))
            for place, (block, _, title) in enumerate(self.spec["tasks"])
            if block in faults
        ]
        lead = say("Look at these again:") if items else say("Every task has an answer.")
        self.receipt = tag("div", in_a_row(*lines)) + tag("div", escape(lead))
        self.receipt += tag("ul", "".join(items)) if items else ""

    def do_outdated(self, _: str) -> None:
        text = say("Your work has changed since you saved that file. Hand in again.")
        self.receipt = tag("div", tag("b", escape(text), class_="sl-bad")) + self.receipt

    def do_forget(self, _: str) -> None:
        self.receipt = ""


def _link(place: int, block: str, title: str) -> str:
    return tag("a", escape(title or say("Task {n}", n=place + 1)), href="#" + block)
