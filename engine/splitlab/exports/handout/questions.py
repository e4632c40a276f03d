"""Each form of question on paper: with room to answer it, or with its answer."""

from __future__ import annotations

from collections.abc import Iterable
from typing import assert_never
from unicodedata import normalize

from splitlab.drawing.markup import escape, tag
from splitlab.exports.forms import Blanks, Build, Choice, Choices, Essay, Number, Quiz, Word
from splitlab.ui.marks import marks_text
from splitlab.words import in_a_row, say

FOLLOWS = "†"


def to_answer(quiz: Quiz, has_data: bool) -> str:
    """No room's size depends on the answer. A quiz that `has_data` needs some for working."""
    form, room = quiz.form, tag("div", class_="room")
    line = tag("span", escape(say("Your answer")), class_="blank")
    match form:
        case Choices():
            body = _choices(form, key=False) + room * has_data
        case Number():
            body = room + tag("p", line + _unit(form), class_="answer")
        case Word():
            body = room * has_data + tag("p", line, class_="answer")
        case Blanks():
            has_numbers = any(isinstance(blank.wanted, Number) for blank in form.blanks)
            height = min(20 + 6 * len(form.blanks), 90)
            body = _blanks(form, key=False) + _room(height) * (has_numbers or has_data)
        case Build():
            height = min(60 + 3 * form.rows, 120) + 50 * form.gains
            body = tag("p", _hint(in_a_row(*form.instructions()))) + _room(height)
        case Essay():
            body = tag("div", "<div></div>" * form.lines, class_="lines")
        case _:
            assert_never(form)
    return tag("div", quiz.question) + body


def answered(quiz: Quiz, marks: float) -> str:
    form, notes = quiz.form, []
    match form:
        case Choices():
            body = _choices(form, key=True)
        case Number():
            body = tag("p", _right(form.in_brief()) + _unit(form))
            notes = [wrong.advice(marks) for wrong in form.mistakes]
        case Word():
            body = tag("p", _right(_accepted(form)))
            notes = [wrong.advice(marks) for wrong in form.mistakes]
        case Blanks():
            body = _blanks(form, key=True) + _each(form.reasons())
            notes = [line for blank in form.blanks for line in blank.listed_advice(True)]
        case Build():
            body = tag("p", _hint(form.rules)) + tag("p", _right(form.outline)) + form.scheme()
        case Essay():
            body = tag("p", _right(say("What a good answer holds"))) + tag("div", form.rubric)
        case _:
            assert_never(form)
    return tag("div", quiz.question) + body + _each([quiz.why, quiz.solution]) + _each(notes, "why")


def _choices(form: Choices, key: bool) -> str:
    hint = _hint(say("Tick all that apply.")) if form.several else ""
    return hint + tag("ol", "".join(_choice(c, key) for c in form.choices), class_="choices")


def _choice(choice: Choice, key: bool) -> str:
    right = key and choice.right
    text = tag("div", choice.text + " ✓" * right, class_="right" if right else None)
    return tag("li", text + (tag("div", choice.why, class_="why") if key else ""))


def _blanks(form: Blanks, key: bool) -> str:
    def field(place: int) -> str:
        blank = form.blanks[place]
        wanted = blank.wanted
        marks = "" if form.weigh_alike() else " " + _hint(f"({marks_text(blank.marks)})")
        if not key:
            return tag("span", class_="gap word" if isinstance(wanted, Word) else "gap") + marks
        answer = _accepted(wanted) if isinstance(wanted, Word) else wanted.in_brief()
        return _right(answer) + FOLLOWS * blank.follows + marks

    table = tag("div", form.table(field, Number.how_near), class_="blanks")
    if key and any(blank.follows for blank in form.blanks):
        rule = say("Also right if it follows from the student's own earlier answers.")
        table += tag("p", _hint(f"{FOLLOWS} {rule}"))
    return table


def _accepted(form: Word) -> str:
    """Without the spellings that no reader tells apart."""
    first: dict[str, str] = {}
    for word in form.words:
        first.setdefault(normalize("NFKC", word.casefold()), word)
    return " / ".join(first.values())


def _unit(form: Number) -> str:
    return f" {escape(form.unit)} {_hint(form.how_near())}"


def _room(millimetres: int) -> str:
    return tag("div", class_="room", style=f"height: {millimetres}mm")


def _right(text: str) -> str:
    return tag("b", escape(text), class_="right")


def _hint(text: str) -> str:
    return text and tag("span", escape(text), class_="hint")


def _each(texts: Iterable[str], kind: str | None = None) -> str:
    return "".join(tag("div", text, class_=kind) for text in texts if text)
