"""A quiz that is answered by ticking one choice, or several."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.blocks.quiz.forms.answer import Answer, hint, question_id, reason
from splitlab.drawing.markup import tag
from splitlab.saved_work.revisions import new_places
from splitlab.ui.marking import Finding, Marking
from splitlab.words import say

if TYPE_CHECKING:
    from splitlab.ui.widget import Json

MAX_CHOICES = 12


class Choices(Answer):
    """Choices go by their place in the author's list, which is not the order on the page."""

    def __init__(self, spec: Json) -> None:
        super().__init__(spec)
        self.choices: list[Json] = spec["choices"]
        self.given: list[int] = []

    def saved(self) -> Json:
        saved = {"given": self.given, "keys": self.spec["keys"]}
        if self.spec.get("by_text"):  # their places are not the author's
            saved["by_text"] = True
        return saved

    def restore(self, saved: Json) -> bool:
        """The author may have moved or reworded the choices since."""
        given, keys = saved.get("given"), saved.get("keys", self.spec["keys"])
        if not (isinstance(given, list) and isinstance(keys, list) and len(keys) <= MAX_CHOICES):
            return False
        if not all(isinstance(key, str) for key in keys):
            return False
        by_place = not (saved.get("by_text") or self.spec.get("by_text"))
        places = new_places(keys, self.spec["keys"], by_place)
        ticked = [places[old] for old in given if type(old) is int and 0 <= old < len(places)]
        self.given = [place for place in range(len(self.choices)) if place in ticked]
        is_whole = len(self.given) == len(given) and given == sorted(given)
        return is_whole and (self.spec["several"] or len(given) < 2)

    def enter(self, value: str) -> None:
        number, _, on = value.partition(":")
        others = self.given if self.spec["several"] else []
        self.given = [
            place
            for place in range(len(self.choices))
            if (bool(on) if str(place) == number else place in others)
        ]

    def objection(self) -> str:
        return "" if self.given else say("Choose an answer first.")

    def mark(self) -> Marking:
        """Only exactly the right ones earn anything."""
        ticked = [self.choices[place] for place in self.given]
        findings = [
            Finding("", int(c["right"]), advice="" if c["right"] else c["why"], label=c["text"])
            for c in ticked
        ]
        rights = len([1 for choice in self.choices if choice["right"]])
        return Marking(findings, int(len(ticked) == rights == sum([f.share for f in findings])))

    def complaint(self) -> str:
        if all(self.choices[place]["right"] for place in self.given):
            return say("Right so far, but there is more to tick.")
        return super().complaint()

    def markup(self, judged: bool, revealed: bool, lettered: bool = False) -> str:
        rows = []
        for row, place in enumerate(self.spec["order"]):
            letter = tag("b", chr(ord("A") + row), class_="sl-quiz-letter") if lettered else ""
            rows.append(self._row(place, revealed or (judged and place in self.given), letter))
        several = self.spec["several"]
        note = hint(say("Tick all that apply.")) if several else ""
        return note + tag(
            "div",
            "".join(rows),
            role="group" if several else "radiogroup",
            aria_labelledby=question_id(self.spec),
        )

    def key(self) -> str:
        choices = [self.choices[place] for place in self.spec["order"]]
        return "".join([tag("div", c["text"]) + reason(c["why"], c["right"]) for c in choices])

    def _row(self, place: int, marked: bool, letter: str) -> str:
        choice, chosen = self.choices[place], place in self.given
        reason_id = "%s--why-%d" % (self.spec["id"], place)
        box = tag(
            "input",
            type="checkbox" if self.spec["several"] else "radio",
            name=self.spec["id"],
            checked=chosen,
            autocomplete="off",  # or Firefox ticks it again after a reload, behind our back
            data_change="enter",
            data_value=place,
            aria_describedby=reason_id if marked else None,
        )
        markup = tag("label", box + letter + tag("div", choice["text"]))
        if marked:
            markup += reason(choice["why"], choice["right"], reason_id)
        blamed = chosen and not self.spec["predict"]  # a wrong guess is welcome
        mark = "right" if choice["right"] else "wrong" if blamed else "passed-over"
        return tag("div", markup, class_="sl-quiz-choice", data_mark=mark if marked else None)
