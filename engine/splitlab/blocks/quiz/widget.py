"""A question in any of the `forms`, or a prediction, for which any guess counts."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.blocks.quiz.forms.answer import Answer, question_id
from splitlab.drawing.markup import escape, tag
from splitlab.trees.numbers import short
from splitlab.ui.controls import button, saved_note
from splitlab.ui.marks import marks_text
from splitlab.ui.widget import Widget, load, slot
from splitlab.words import say

if TYPE_CHECKING:
    from splitlab.ui.marking import Marking
    from splitlab.ui.widget import Json, Parts

FORMS = "splitlab.blocks.quiz.forms."


class Quiz(Widget):
    kind = "quiz"

    def __init__(self, spec: Json) -> None:
        super().__init__(spec)
        self.predict: bool = spec["predict"]
        self.hand_in = "hand_in" in spec  # it holds no answer, and only saves
        self.answer = self._blank_answer()
        self.checked = False  # the answer on show has been judged
        self.revealed = False  # the right answer is on show
        self.advice = ""  # why the answer could not be judged

    def parts(self) -> Parts:
        solved = self.is_right()
        shown = self.revealed or solved
        answer = self.answer.markup(self.checked, shown, self.on_slide)
        return {
            "answer": answer + (self._solution() if shown else ""),
            "buttons": "" if self.hand_in else self._buttons(solved),
            "verdict": self._receipt() if self.hand_in else self._verdict(solved),
        }

    def layout(self, parts: Parts) -> str:
        heading = say("Predict") if self.predict else say("Question")
        if "marks" in self.spec:
            heading += " · " + marks_text(self.spec["marks"])
        body = (
            tag("div", escape(heading), class_="sl-quiz-kind")
            + tag(
                "div", self.spec["question"], class_="sl-quiz-question", id=question_id(self.spec)
            )
            + slot(parts, "answer")
        )
        foot = slot(parts, "buttons", class_="sl-row") + slot(parts, "verdict", role="status")
        return (
            tag("div", body, class_="sl-body")
            + tag("div", foot, class_="sl-quiz-foot sl-row sl-live")
            + ("" if self.hand_in else self._key())
        )

    def snapshot(self) -> Json | None:
        if self.answer.is_blank():
            return None
        snapshot = self.answer.saved()
        snapshot.update({"checked": self.checked, "revealed": self.revealed})
        if "data" in self.spec:
            snapshot["data"] = self.spec["data"]
        return snapshot

    def restore(self, snapshot: Json) -> None:
        answer = self._blank_answer()
        if snapshot and not self._is_about_this_data(snapshot):
            raise ValueError("an answer about other data")
        checked, revealed = [
            snapshot.get(key) if snapshot else False for key in ("checked", "revealed")
        ]
        fits = not snapshot or (answer.restore(snapshot) and not (checked and answer.objection()))
        if not (fits and isinstance(checked, bool) and isinstance(revealed, bool)):
            raise ValueError("not an answer to this question")
        self.answer, self.advice = answer, ""
        self.checked, self.revealed = checked and not self.hand_in, revealed and not self.hand_in

    def is_right(self) -> bool:
        return self.checked and self.marking().is_right()

    def marking(self) -> Marking:
        return self.answer.mark()

    def modules(self) -> list[str]:
        return super().modules() + [FORMS + self.spec["form"]]

    def walk(self, by: int) -> bool:
        """The answer is the one step."""
        if self.hand_in or (self.revealed or self.is_right()) == (by > 0):
            return False
        self.revealed, self.checked = by > 0, self.checked and by > 0
        if self.revealed:
            self.do_reveal("")
        return True

    def do_enter(self, value: str) -> None:
        self.answer.enter(value)
        self.checked, self.advice = False, ""
        self.ask("edited")

    def do_key(self, key: str) -> bool:
        is_enter = key.rpartition(":")[2] == "Enter"  # a blank's place comes first
        if is_enter and not self.hand_in:
            self.do_check("")
        return is_enter

    def do_check(self, _: str) -> None:
        self.advice = self.answer.objection()
        if self.advice:
            return
        share = self.marking().share
        if share is not None and not (self.checked and self.result()):  # twice is one attempt
            self.score.count("passed" if share == 1 or self.predict else "failed", share)
        if share is None:  # the rubric may hold other questions' answers
            self.score.see_answer()
        self.checked = True
        # Nobody comes back to correct a guess.
        self.revealed = self.revealed or self.predict or share is None
        self.ask("edited")

    def do_reveal(self, _: str) -> None:
        self.revealed = True
        self.score.see_answer()
        self.ask("edited")
        self.ask("announce", say("The answer and its reasons are now shown above."))

    def do_clear(self, _: str) -> None:
        self.answer = self._blank_answer()
        self.checked, self.revealed, self.advice = False, False, ""
        self.ask("edited")
        self.ask("focus", "input")

    def _is_about_this_data(self, snapshot: Json) -> bool:
        if "data" not in snapshot:
            return not self.spec.get("anew")
        if not isinstance(snapshot["data"], str):
            return False
        # A page to hand in names every block's data, and any other what the answer reads.
        then, now = set(snapshot["data"].split()), set(self.spec.get("data", "").split())
        return then <= now or now <= then

    def _blank_answer(self) -> Answer:
        form = self.spec["form"]
        answer: Answer = load(FORMS + form, form[0].upper() + form[1:])(self.spec)
        return answer

    def _key(self) -> str:
        key = tag("summary", escape(say("Show the answer"))) + self.answer.key() + self._solution()
        return tag("details", key, class_="sl-quiz-key")

    def _receipt(self) -> str:
        if self.answer.is_blank():
            return ""
        objection = self.answer.objection()
        return tag("span", escape(objection), class_="sl-muted") if objection else saved_note()

    def _solution(self) -> str:
        worked: str = self.spec.get("solution", "")
        heading = tag("div", escape(say("Worked solution")), class_="sl-quiz-kind")
        return worked and tag("div", heading + worked, class_="sl-quiz-solution")

    def _buttons(self, solved: bool) -> str:
        finished = self.checked and (solved or self.predict) and self.score.passed()
        label = say("Compare with the rubric") if "rubric" in self.spec else say("Check")
        markup = button(label, "check", class_="sl-button sl-primary", enabled=not finished)
        # One element in both roles, so that the focus stays on it.
        if "rubric" in self.spec:  # one click must not wipe an essay
            return markup
        if self.revealed or solved:
            return markup + button(say("Start over"), "clear", data_key="second")
        if self.result() and not self.predict:
            return markup + button(say("Show the answer"), "reveal", data_key="second")
        return markup

    def _verdict(self, solved: bool) -> str:
        if self.score.passed() and not (self.advice or self.predict) and self.answer.is_blank():
            return tag("span", escape(say("You have passed this already.")), class_="sl-muted")
        if self.advice or not self.checked:
            return escape(self.advice)
        if solved:
            text = say("You guessed right.") if self.predict else say("Right.")
            return tag("strong", escape(text), class_="sl-good")
        if self.predict:
            return escape(say("It turns out otherwise. A surprise is a good way to learn."))
        share, marks = self.marking().share, self.spec.get("marks", 1)
        if share is None:
            return escape(say("A person marks this. Hold your answer against the rubric."))
        if share:
            text = say("{earned} of {n} marks", earned=short(share * marks, 3), n=short(marks))
            return tag("strong", escape(text))
        text = say("Not quite.") if self.revealed else self.answer.complaint()
        return tag("strong", escape(text), class_="sl-bad")
