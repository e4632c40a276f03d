"""A quiz that is answered by typing one number or one word."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.blocks.quiz.forms.answer import Answer, hint, question_id, reason
from splitlab.blocks.quiz.forms.blank import Blank
from splitlab.drawing.markup import escape, tag
from splitlab.ui.marking import Marking
from splitlab.words import say

if TYPE_CHECKING:
    from splitlab.ui.widget import Json


class Typed(Answer):
    def __init__(self, spec: Json) -> None:
        super().__init__(spec)
        self.blank = Blank(spec)
        self.given: str = ""

    def restore(self, saved: Json) -> bool:
        self.given = saved.get("given", 0)
        return isinstance(self.given, str) and len(self.given) <= self.blank.length

    def enter(self, value: str) -> None:
        self.given = value[: self.blank.length]

    def objection(self) -> str:
        return self.blank.objection(self.given)

    def mark(self) -> Marking:
        return Marking([self.blank.finding(self.given)])

    def markup(self, judged: bool, revealed: bool, lettered: bool = False) -> str:
        spec, near = self.spec, self.blank.how_near()
        field = self.blank.field(
            self.given, id=spec["id"] + "--number", aria_describedby=question_id(spec)
        )
        markup = tag("label", escape(say("Your answer")) + field + escape(spec["unit"]))
        found = self.blank.finding(self.given) if judged else None
        wrong = None if spec["predict"] else "wrong"
        mark = found and ("right" if found.share == 1 else wrong)
        markup = tag("div", markup + (near and hint(near)), class_="sl-quiz-number", data_mark=mark)
        if found and found.advice:
            markup += reason(found.advice, False)
        return markup + (self.key() if revealed else "")

    def key(self) -> str:
        answer, unit = self.blank.text_of(self.spec), self.spec["unit"]
        if unit in ("", "%"):
            text = say("The answer is {answer}.", answer=answer + unit)
        else:  # the author gives a unit in one form, which would make "1 bits"
            text = say("The answer, in {unit}, is {answer}.", answer=answer, unit=unit)
        return reason(tag("strong", escape(text)) + " " + self.spec["why"], True)
