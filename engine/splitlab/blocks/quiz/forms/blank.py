"""One field for a number or a word: a quiz's only one, or one of its `blanks`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.blocks.quiz.numbers import MAX_LENGTH, answer_text, is_near, read_number
from splitlab.drawing.markup import tag
from splitlab.tables.cells import half_width
from splitlab.trees.numbers import short
from splitlab.ui.marking import Finding
from splitlab.words import say

if TYPE_CHECKING:
    from splitlab.ui.widget import Json

MAX_WORD = 80
UNSEEN = "\u00a0\u2009\u200b\u202f\u3000\ufeff"


class Blank:
    """Its spec has `words`, or else an `answer`; and so has each of its `mistakes`."""

    def __init__(self, spec: Json) -> None:
        self.spec = spec
        self.is_word = "fold" in spec
        self.length = MAX_WORD if self.is_word else MAX_LENGTH

    def number(self, typed: str) -> float | None:
        try:
            return read_number(typed, self.spec["unit"])
        except ValueError:
            return None

    def objection(self, typed: str) -> str:
        if self.is_word:
            return "" if plain_word(typed, {}) else say("Type an answer first.")
        try:
            read_number(typed, self.spec["unit"])
        except ValueError as problem:
            return str(problem)
        return ""

    def matches(self, typed: str, wanted: Json) -> bool:
        if self.is_word:
            fold = self.spec["fold"]
            return plain_word(typed, fold) in [plain_word(word, fold) for word in wanted["words"]]
        number = self.number(typed)
        return number is not None and is_near(number, wanted["answer"], self.spec["tolerance"])

    def finding(self, typed: str) -> Finding:
        if self.matches(typed, self.spec):
            return Finding(typed, 1)
        for mistake in self.spec["mistakes"]:
            if self.matches(typed, mistake):
                return Finding(typed, mistake.get("share", 0), advice=mistake["why"])
        return Finding(typed, 0)

    def text_of(self, wanted: Json) -> str:
        """The right answer, or a listed mistake."""
        if self.is_word:
            return str(wanted["words"][0])
        return answer_text(wanted["answer"], self.spec["tolerance"])

    def how_near(self) -> str:
        tolerance = self.spec.get("tolerance")
        return say("To within {tolerance}.", tolerance=short(tolerance)) if tolerance else ""

    def field(self, typed: str, **attributes: object) -> str:
        return tag(
            "input",
            "",
            type="text",
            class_="sl-text-field sl-quiz-word" if self.is_word else "sl-text-field",
            value=typed,
            maxlength=self.length,
            autocomplete="off",
            autocapitalize="off",
            spellcheck="false",
            data_input="enter",
            data_keys="key",
            **attributes,
        )


def plain_word(text: str, fold: dict[str, str]) -> str:
    """In one case and width, without spaces. `fold` has the letters beyond ASCII that the right
    words need, as MicroPython knows the case of none."""
    letters = [fold.get(c, c) for c in "".join(half_width(text).split()) if c not in UNSEEN]
    return "".join([c.lower() if c < "\x80" else c for c in letters])
