"""The two ways to answer a quiz: by ticking choices, or by typing a number.

Texts from the spec are HTML that the build made from the author's Markdown; the unit is plain.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.blocks.quiz.numbers import MAX_LENGTH, answer_text, is_near, read_number
from splitlab.drawing.markup import escape, tag
from splitlab.saved_work.revisions import new_places
from splitlab.trees.numbers import short
from splitlab.words import say

if TYPE_CHECKING:
    from typing import Any

    from splitlab.ui.widget import Json

MAX_CHOICES = 12


class Answer:
    """What the student has entered so far is `given`, which is JSON."""

    given: Any

    def __init__(self, spec: Json) -> None:
        self.spec = spec

    def saved(self) -> Json:
        return {"given": self.given}

    def restore(self, saved: Json) -> bool:
        """False if it could not have come from this question."""
        raise NotImplementedError

    def enter(self, value: str) -> None:
        raise NotImplementedError

    def is_right(self) -> bool:
        """Raises ValueError, with advice, if there is nothing to judge."""
        raise NotImplementedError

    def markup(self, judged: bool, revealed: bool, lettered: bool = False) -> str:
        """`judged` marks what was entered; `revealed` gives everything away. `lettered` names any
        choices A, B, C…, for a show of hands."""
        raise NotImplementedError

    def complaint(self) -> str:
        """One line about a wrong answer."""
        return say("Not quite. Try again.")

    def key(self) -> str:
        """The whole answer, for a reader whose page does not run."""
        raise NotImplementedError


class Choices(Answer):
    """Choices go by their place in the author's list, which is not the order on the page."""

    def __init__(self, spec: Json) -> None:
        super().__init__(spec)
        self.choices: list[Json] = spec["choices"]
        self.right = [place for place, choice in enumerate(self.choices) if choice["right"]]
        self.given: list[int] = []

    def saved(self) -> Json:
        return {"given": self.given, "keys": self.spec["keys"]}

    def restore(self, saved: Json) -> bool:
        """The author may have moved or reworded the choices since."""
        given, keys = saved.get("given"), saved.get("keys", self.spec["keys"])
        if not (isinstance(given, list) and isinstance(keys, list) and len(keys) <= MAX_CHOICES):
            return False
        if not all(isinstance(key, str) for key in keys):
            return False
        places = new_places(keys, self.spec["keys"])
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

    def is_right(self) -> bool:
        if not self.given:
            raise ValueError(say("Choose an answer first."))
        return self.given == self.right

    def complaint(self) -> str:
        if all(place in self.right for place in self.given):
            return say("Right so far, but there is more to tick.")
        return super().complaint()

    def markup(self, judged: bool, revealed: bool, lettered: bool = False) -> str:
        rows = []
        for row, place in enumerate(self.spec["order"]):
            letter = tag("b", chr(ord("A") + row), class_="sl-quiz-letter") if lettered else ""
            rows.append(self._row(place, revealed or (judged and place in self.given), letter))
        several = self.spec["several"]
        hint = _hint(say("Tick all that apply.")) if several else ""
        return hint + tag(
            "div",
            "".join(rows),
            role="group" if several else "radiogroup",
            aria_labelledby=question_id(self.spec),
        )

    def key(self) -> str:
        choices = [self.choices[place] for place in self.spec["order"]]
        return "".join([tag("div", c["text"]) + _reason(c["why"], c["right"]) for c in choices])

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
            markup += _reason(choice["why"], choice["right"], reason_id)
        blamed = chosen and not self.spec["predict"]  # a wrong guess is welcome
        mark = "right" if choice["right"] else "wrong" if blamed else "passed-over"
        return tag("div", markup, class_="sl-quiz-choice", data_mark=mark if marked else None)


class Number(Answer):
    def __init__(self, spec: Json) -> None:
        super().__init__(spec)
        self.given: str = ""

    def restore(self, saved: Json) -> bool:
        self.given = saved.get("given", 0)
        return isinstance(self.given, str) and len(self.given) <= MAX_LENGTH

    def enter(self, value: str) -> None:
        self.given = value[:MAX_LENGTH]

    def is_right(self) -> bool:
        return self._is_near(self.spec["answer"])

    def markup(self, judged: bool, revealed: bool, lettered: bool = False) -> str:
        spec = self.spec
        field = tag(
            "input",
            type="text",
            class_="sl-text-field",
            id=spec["id"] + "--number",
            value=self.given,
            maxlength=MAX_LENGTH,
            autocomplete="off",
            autocapitalize="off",
            spellcheck="false",
            aria_describedby=question_id(spec),
            data_input="enter",
            data_keys="key",
        )
        markup = tag("label", escape(say("Your answer")) + field + escape(spec["unit"]))
        if spec["tolerance"]:
            markup += _hint(say("To within {tolerance}.", tolerance=short(spec["tolerance"])))
        wrong = None if spec["predict"] else "wrong"
        mark = ("right" if self.is_right() else wrong) if judged else None
        markup = tag("div", markup, class_="sl-quiz-number", data_mark=mark)
        advice = [m["why"] for m in spec["mistakes"] if judged and self._is_near(m["answer"])]
        if advice:
            markup += _reason(advice[0], False)
        return markup + (self.key() if revealed else "")

    def key(self) -> str:
        number = answer_text(self.spec["answer"], self.spec["tolerance"])
        unit = self.spec["unit"]
        if unit in ("", "%"):
            text = say("The answer is {answer}.", answer=number + unit)
        else:  # the author gives a unit in one form, which would make "1 bits"
            text = say("The answer, in {unit}, is {answer}.", answer=number, unit=unit)
        return _reason(tag("strong", escape(text)) + " " + self.spec["why"], True)

    def _is_near(self, answer: float) -> bool:
        return is_near(read_number(self.given, self.spec["unit"]), answer, self.spec["tolerance"])


def question_id(spec: Json) -> str:
    return "%s--question" % spec["id"]


def _hint(text: str) -> str:
    return tag("div", escape(text), class_="sl-quiz-hint sl-muted")


def _reason(html: str, right: bool, element_id: str | None = None) -> str:
    sign = tag(
        "span",
        "✓" if right else "✗",
        class_="sl-good" if right else "sl-bad",
        role="img",
        aria_label=say("Right:") if right else say("Wrong:"),
    )
    return tag("div", sign + tag("div", html), class_="sl-quiz-reason", id=element_id)
