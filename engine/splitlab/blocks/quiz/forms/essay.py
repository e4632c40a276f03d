"""An answer in prose. A person marks it; in practice, the student holds it against the rubric."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.blocks.quiz.forms.answer import Answer, question_id
from splitlab.drawing.markup import escape, tag
from splitlab.ui.marking import Finding, Marking
from splitlab.words import say

if TYPE_CHECKING:
    from splitlab.ui.widget import Json

MAX_LENGTH = 20_000


class Essay(Answer):
    given = ""

    def restore(self, saved: Json) -> bool:
        self.given = saved.get("given", 0)
        return isinstance(self.given, str) and len(self.given) <= MAX_LENGTH

    def enter(self, value: str) -> None:
        self.given = value[:MAX_LENGTH]

    def objection(self) -> str:
        return "" if self.given.strip() else say("Type an answer first.")

    def mark(self) -> Marking:
        return Marking([Finding(self.given, 0)], 0 if self.objection() else None)

    def markup(self, judged: bool, revealed: bool, lettered: bool = False) -> str:
        field = tag(
            "textarea",
            "\n" + escape(self.given),  # HTML drops one line break here
            class_="sl-text-field sl-quiz-essay",
            rows=min(self.spec["lines"], 12),
            maxlength=MAX_LENGTH,
            aria_labelledby=question_id(self.spec),
            data_input="enter",
        )
        return field + (self.key() if revealed else "")

    def key(self) -> str:
        heading = tag("div", escape(say("What a good answer holds")), class_="sl-quiz-kind")
        return tag("div", heading + self.spec["rubric"], class_="sl-quiz-solution")
