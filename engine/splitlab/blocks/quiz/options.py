"""The `quiz` block: a question with choices or a number."""

from __future__ import annotations

import base64
import hashlib
import math
import re
from collections.abc import Mapping
from typing import Any, Literal

from pydantic import BaseModel, Field

from splitlab.authoring.block import (
    BlockError,
    Built,
    Context,
    Filled,
    Markdown,
    Options,
    Origin,
    TaskBlock,
    Text,
)
from splitlab.authoring.fields import Writer
from splitlab.authoring.titles import plain, title_from
from splitlab.blocks.quiz.answers import MAX_CHOICES
from splitlab.blocks.quiz.numbers import is_near
from splitlab.tables.cells import typed_number
from splitlab.trees.numbers import short

USUAL_TOLERANCE = 0.005  # an answer rounded to two decimals passes
PERCENT_TOLERANCE = 0.5  # and so does a percentage rounded to a whole number
CHOICE_OPTIONS = ("several", "order")
NUMBER_OPTIONS = ("tolerance", "unit", "why", "mistakes")
# Such a choice makes sense only at the end.
SUMMING_UP = re.compile(r"\b(all|none|both|neither) of (the above|these|them)\b|^(以上|上述)", re.I)


class Choice(Options):
    text: Markdown
    """What the student can choose."""
    right: Filled[bool] = False
    """Whether this choice is right. A `{{ }}` can ask the engine."""
    why: Markdown = ""
    """Why this choice is right or wrong. Every choice needs one."""


class WrongNumber(Options):
    answer: Filled[float]
    """A likely wrong answer."""
    why: Markdown
    """Advice for a student who gives this wrong answer."""


class _ChoiceAlone(BaseModel):
    text: Text
    right: Filled[bool] = False


class _AnswerAlone(BaseModel):
    answer: Filled[float] = 0
    choices: list[_ChoiceAlone] = []


class QuizBlock(TaskBlock):
    question: Markdown
    """What is asked."""
    title: Text = ""
    """The quiz's name on the progress page. By default, the start of the question."""
    predict: bool = False
    """Makes the quiz a prediction: any guess counts as done, and shows the answer and why."""
    choices: list[Choice] | None = Field(None, min_length=2, max_length=MAX_CHOICES)
    """What to choose from. A quiz has either `choices` or `answer`."""
    several: bool | None = None
    """Lets the student tick several choices. By default, whenever several are right."""
    order: Literal["shuffled", "written"] = "shuffled"
    """`shuffled` sorts numbers, puts "none of these" last and mixes the rest."""
    answer: Filled[float] | None = None
    """The right number, or a `{{ }}` that gives it."""
    tolerance: Filled[float] | None = None
    """How far off a number may be. By default 0 for a whole number, else 0.005, and less for an
    answer below 0.1; with the unit `%`, 0.5 for an answer of 1 or more."""
    unit: Text = ""
    """The unit after the number's field, such as `bits` or `%`."""
    why: Markdown = ""
    """Why the number is right. An `answer` needs this, or a `solution`."""
    mistakes: list[WrongNumber] = []
    """Likely wrong numbers, each with its own advice. One that comes near the answer in a variant
    is left out of that variant."""
    tie_rule: bool = False
    """The question says how ties are settled, so a variant's answer may hang on one."""
    solution: Markdown = ""
    """A worked solution, shown with the answer. `{{ ID.root.working }}` is the engine's."""

    def answer_in(self, written: Mapping[str, Any], writer: Writer) -> object:
        alone = _AnswerAlone.model_validate(written, context=writer)
        return round(alone.answer, 9), [choice.right and choice.text for choice in alone.choices]

    @property
    def minds_ties(self) -> bool:
        return not (self.predict or self.tie_rule)

    def build(self, context: Context) -> Built:
        origin = context.origin()
        if not self.question.strip():
            context.report("The question is empty. Write what is asked.", "question")
        if self.choices is not None and self.answer is None:
            self._refuse(context, NUMBER_OPTIONS, "a number as its `answer`")
            spec = self._choices(context, self.choices, origin)
        elif self.answer is not None and self.choices is None:
            self._refuse(context, CHOICE_OPTIONS, "`choices`")
            spec = self._number(context, self.answer, origin)
        else:
            raise BlockError("A quiz takes either `choices` or a number as `answer`. Give one.")
        spec |= {"question": self.question, "predict": self.predict, "solution": self.solution}
        if "marks" in self.model_fields_set:
            spec["marks"] = self.marks
        if origin.data:
            spec |= {"data": origin.data, "anew": origin.anew}
        # A pass stands until what is right changes; better advice or a new order leaves it alone.
        rights = [choice.right for choice in self.choices or []] or short(spec["answer"], 9)
        return Built(
            spec,
            task=self.title or title_from(self.question),
            basis=[rights, spec.get("several"), self.predict],
            choices=_choices_in_revision(spec) if self.choices else "",
            trimmed=len(spec.get("mistakes", ())) < len(self.mistakes),
        )

    def _refuse(self, context: Context, options: tuple[str, ...], owner: str) -> None:
        for option in self.model_fields_set.intersection(options):
            remedy = "Give each choice its own `why`." if option == "why" else "Remove it."
            context.report(f"`{option}` belongs to a quiz with {owner}. {remedy}", option)

    def _choices(self, context: Context, choices: list[Choice], origin: Origin) -> dict[str, Any]:
        _check_each(context, choices)
        rights = sum(choice.right for choice in choices)
        if not rights:
            context.reject("No choice is right. Mark one with `right: true`.", "choices")
        if rights > 1 and self.several is False:
            message = f"{rights} choices are right, but only one can be ticked. Remove `several`."
            context.reject(message, "several")
        written, lot = list(range(len(choices))), f"{self.id} {origin.draw}"
        return {
            "choices": [{"text": c.text, "right": c.right, "why": c.why} for c in choices],
            "order": written if self.order == "written" else _shuffled(lot, choices),
            "keys": [_key(choice["text"]) for choice in origin.written["choices"]],
            "several": bool(self.several) or rights > 1,
        }

    def _number(self, context: Context, answer: float, origin: Origin) -> dict[str, Any]:
        if abs(answer - round(answer)) < 1e-12:  # the engine's gain of nothing can be 1e-16
            answer = float(round(answer))
        usual = _usual_tolerance(answer, self.unit)
        tolerance = usual if self.tolerance is None else self.tolerance
        if tolerance < 0:
            raise BlockError("A tolerance cannot be negative. Remove its sign.", "tolerance")
        if not tolerance and not is_near(float(short(answer, 8)), answer, 0):
            message = f"Nobody will type {answer!r} exactly. Raise the `tolerance`, or remove it."
            context.report(message, "tolerance")
        if not (self.why + self.solution).strip():
            context.report("The answer has no reason. Add `why:` below it.", "answer")
        mistakes = []
        for place, mistake in enumerate(self.mistakes):
            if not is_near(mistake.answer, answer, 2 * tolerance):
                mistakes.append({"answer": mistake.answer, "why": mistake.why})
            elif origin.draw is None:
                message = (
                    f"{short(mistake.answer)} is too near the right answer, {short(answer)}, to be "
                    "told from it. Lower the `tolerance`, or remove this mistake."
                )
                context.report(message, "mistakes", place, "answer")
        return {
            "answer": answer,
            "tolerance": tolerance,
            "unit": self.unit,
            "why": self.why,
            "mistakes": mistakes,
        }


def _check_each(context: Context, choices: list[Choice]) -> None:
    texts = [" ".join(choice.text.split()) for choice in choices]
    for place, (choice, text) in enumerate(zip(choices, texts)):
        if not text:
            context.report("This choice has no text. Write one.", "choices", place, "text")
        elif text in texts[:place]:
            message = (
                f"This choice reads `{plain(text)}`, as choice {texts.index(text) + 1} does. "
                "Change or remove one."
            )
            context.reject(message, "choices", place, "text")
        if not choice.why.strip():
            message = "This choice has no reason. Add `why:`, to say why it is right or wrong."
            context.report(message, "choices", place)


def _key(text: object) -> str:
    """By which saved work knows a choice, wherever it stands."""
    digest = hashlib.sha256(" ".join(str(text).split()).encode()).digest()
    return base64.b32encode(digest)[:4].decode().lower()


def _choices_in_revision(spec: dict[str, Any]) -> str:
    form = ("several" if spec["several"] else "one") + "?" * spec["predict"]
    choices = zip(spec["choices"], spec["keys"])
    return ",".join([form, *("-+"[choice["right"]] + key for choice, key in choices)])


def _shuffled(lot: str, choices: list[Choice]) -> list[int]:
    """The places are mixed, not the texts, so that a printed key outlasts a rewording."""
    texts = [plain(choice.text) for choice in choices]
    last = [place for place, text in enumerate(texts) if SUMMING_UP.search(text)]
    rest = [place for place in range(len(texts)) if place not in last]
    amounts = {place: _amount(texts[place]) for place in rest}
    if all(amounts.values()):
        return sorted(rest, key=amounts.__getitem__) + last
    return sorted(rest, key=lambda place: hashlib.sha256(f"{lot} {place}".encode()).digest()) + last


def _amount(text: str) -> list[float]:
    """The number with which a choice such as "3 cuts" or "70%" starts, if it holds no other."""
    match = re.fullmatch(r"([-−]?[\d.,]+)\D*", text)
    number = typed_number(match[1]) if match else None
    return [] if number is None else [number]


def _usual_tolerance(answer: float, unit: str) -> float:
    if unit in ("%", "％") and abs(answer) >= 1:
        return PERCENT_TOLERANCE
    if answer.is_integer():
        return 0.0
    half_of_second_digit = float(f"5e{math.floor(math.log10(abs(answer))) - 2}")
    return min(USUAL_TOLERANCE, half_of_second_digit)
