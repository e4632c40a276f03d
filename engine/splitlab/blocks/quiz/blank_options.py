"""The options of a number or a word to type, alone or as one of a quiz's `blanks`."""

from __future__ import annotations

import math
import unicodedata
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Self

from pydantic import (
    BeforeValidator,
    Field,
    ValidationInfo,
    model_validator,
)
from pydantic.functional_validators import ModelWrapValidatorHandler

from splitlab.authoring.block import BlockError, Context, Filled, Markdown, Options, Text
from splitlab.authoring.claims import Path
from splitlab.blocks.quiz.forms.blank import MAX_WORD, Blank
from splitlab.blocks.quiz.numbers import is_near
from splitlab.blocks.quiz.slips import Slip, slips_of
from splitlab.drawing.markup import escape
from splitlab.trees.numbers import short

USUAL_TOLERANCE = 0.005  # an answer rounded to two decimals passes
PERCENT_TOLERANCE = 0.5  # and so does a percentage rounded to a whole number

Json = dict[str, Any]
Words = Annotated[
    list[Text], BeforeValidator(lambda v: v if isinstance(v, list) else [v]), Field(min_length=1)
]


class WrongAnswer(Options):
    answer: Filled[float] | None = None
    """A likely wrong number."""
    word: Words | None = None
    """A likely wrong word, or a list of such words."""
    why: Markdown
    """Advice for a student who gives this wrong answer."""
    marks: float = Field(0, ge=0)
    """The part of the marks that it earns."""


class BlankOptions(Options):
    answer: Filled[float] | None = None
    """The right number, or a `{{ }}` that gives it."""
    word: Words | None = None
    """The right word, or a list of those that are right. Case, spaces and width do not matter."""
    tolerance: Filled[float] | None = None
    """How far off a number may be. By default 0 for a whole number, else 0.005, and less for an
    answer below 0.1; with the unit `%`, 0.5 for an answer of 1 or more."""
    unit: Text = ""
    """The unit after the number's field, such as `bits` or `%`."""
    why: Markdown = ""
    """Why the answer is right. A quiz needs this, or a `solution`."""
    mistakes: list[WrongAnswer] = []
    """Likely wrong answers beyond the usual slips, each with its own advice. One that comes near
    the right answer in a variant is left out of that variant."""

    _slips: list[Slip] = []

    @model_validator(mode="wrap")
    @classmethod
    def _with_slips(
        cls, values: Any, check: ModelWrapValidatorHandler[Self], info: ValidationInfo
    ) -> Self:
        options = check(values)
        if options.answer and info.context and isinstance(values, dict):
            source = str(values["answer"])
            facts = info.context.facts_read(source)
            options._slips = slips_of(options.answer, source, facts, options.unit)
        return options

    def __repr_args__(self) -> Iterator[tuple[str | None, Any]]:
        """A build is kept for as long as its options read the same."""
        yield from super().__repr_args__()
        yield "slips", self._slips

    def blank(self, context: Context, written: Mapping[str, Any], marks: float, at: Path) -> Json:
        """The spec of a `Blank`. `written` are these options as the original has them."""
        if self.answer is not None and self.word is None:
            spec = self._number(context, self.answer, at)
        elif self.word is not None and self.answer is None:
            spec = self._word(context, self.word, written["word"], at)
        else:
            raise BlockError("A blank takes either an `answer` or a `word`. Give one.", *at)
        spec |= {"unit": self.unit, "why": self.why, "mistakes": []}
        for place, mistake in enumerate(self.mistakes):
            spec["mistakes"] += _mistake(context, mistake, spec, marks, (*at, "mistakes", place))
        spec["listed"] = len(spec["mistakes"])
        spec["mistakes"] += _told_apart(self._slips, spec)
        return spec

    def _number(self, context: Context, answer: float, at: Path) -> Json:
        if abs(answer - round(answer)) < 1e-12:  # the engine's gain of nothing can be 1e-16
            answer = float(round(answer))
        tolerance = (
            _usual_tolerance(answer, self.unit) if self.tolerance is None else self.tolerance
        )
        if tolerance < 0:
            raise BlockError("A tolerance cannot be negative. Remove its sign.", *at, "tolerance")
        if not tolerance and not is_near(float(short(answer, 8)), answer, 0):
            message = f"Nobody will type {answer!r} exactly. Raise the `tolerance`, or remove it."
            context.report(message, *at, "tolerance")
        return {"answer": answer, "tolerance": tolerance}

    def _word(self, context: Context, words: list[str], original: Any, at: Path) -> Json:
        """A translation takes the original's words too, as a student may change the language."""
        for option in self.model_fields_set & {"tolerance", "unit"}:
            context.report(f"`{option}` belongs to a number. Remove it.", *at, option)
        if not all(0 < len(word) <= MAX_WORD for word in words):
            message = f"A word has from 1 to {MAX_WORD} letters. For prose, write `essay: true`."
            context.report(message, *at, "word")
        listed = original if isinstance(original, list) else [original]
        literal = [word for word in listed if isinstance(word, str) and "{" not in word]
        wrong = [word for mistake in self.mistakes for word in mistake.word or ()]
        words = _spellings([*words, *map(str, literal)])
        return {"words": words, "fold": _fold([*words, *_spellings(wrong)])}


def _mistake(
    context: Context, wrong: WrongAnswer, spec: Json, marks: float, at: Path
) -> list[Json]:
    """Empty for one that cannot be told from the right answer."""
    blank = Blank(spec)
    wanted, other = ("word", "answer") if blank.is_word else ("answer", "word")
    if getattr(wrong, wanted) is None or getattr(wrong, other) is not None:
        raise BlockError(f"Here a mistake has its own `{wanted}`, and no `{other}`.", *at)
    if wrong.marks and wrong.marks >= marks:
        message = f"A mistake earns less than the right answer's {short(marks)}. Lower its `marks`."
        raise BlockError(message, *at, "marks")
    found: Json = {"words": _spellings(wrong.word)} if wrong.word else {"answer": wrong.answer}
    if wrong.word:
        too_near = any(blank.matches(word, spec) for word in wrong.word)
        problem = "This is a right word. Remove this mistake."
    else:
        too_near = is_near(found["answer"], spec["answer"], 2 * spec["tolerance"])
        problem = (
            f"{short(found['answer'])} is too near the right answer, {short(spec['answer'])}, to "
            "be told from it. Lower the `tolerance`, or remove this mistake."
        )
    if too_near and context.origin().draw is None:
        context.report(problem, *at, wanted)
    share = {"share": wrong.marks / marks} if wrong.marks else {}
    return [] if too_near else [found | {"why": wrong.why} | share]


def _told_apart(slips: list[Slip], spec: Json) -> list[Json]:
    """Those that are neither the answer, nor a listed mistake, nor each other."""
    taken = [spec, *spec["mistakes"]]
    for wrong, advice in slips:
        if not any(is_near(wrong, other["answer"], 2 * spec["tolerance"]) for other in taken):
            taken.append({"answer": wrong, "why": escape(advice)})
    return taken[1 + len(spec["mistakes"]) :]


def _spellings(words: list[str]) -> list[str]:
    """Keyboards differ in whether é is one character or two, and capitals make SS of ß."""
    forms = [unicodedata.normalize(form, word) for word in words for form in ("NFKC", "NFKD")]
    return list(dict.fromkeys([*words, *forms, *(form.casefold() for form in forms)]))


def _fold(words: list[str]) -> dict[str, str]:
    letters = {other for word in words for c in word for other in (c, c.upper(), c.lower())}
    pairs = ((c, c.casefold()) for c in sorted(letters) if len(c) == 1 and not c.isascii())
    return {letter: folded for letter, folded in pairs if letter != folded}


def _usual_tolerance(answer: float, unit: str) -> float:
    if unit in ("%", "％") and abs(answer) >= 1:
        return PERCENT_TOLERANCE
    if answer.is_integer():
        return 0.0
    half_of_second_digit = float(f"5e{math.floor(math.log10(abs(answer))) - 2}")
    return min(USUAL_TOLERANCE, half_of_second_digit)
