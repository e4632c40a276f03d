"""Each form of question as the nearest of Canvas's own types.

Canvas takes every number or word that a condition names as a right answer, whatever it scores. So
likely mistakes are never conditions: their advice is the feedback on any wrong answer.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from typing import assert_never
from xml.etree.ElementTree import Element

from splitlab.drawing.markup import tag
from splitlab.exports.bank import (
    AS_ESSAY,
    FOLLOW_THROUGH,
    SPACING,
    exact,
    plain,
    spellings,
    typed_in,
)
from splitlab.exports.elements import element
from splitlab.exports.forms import Blanks, Build, Choices, Essay, Form, Number, Word
from splitlab.words import in_a_row, say

RESPONSE = "response1"
MAX_STEPS = 20  # of its last decimal, by which a number in a blank may be off
MAX_WHOLE_STEPS = 200


@dataclass(frozen=True)
class Item:
    kind: str
    responses: list[Element]
    conditions: list[Element]
    below: str = ""
    """HTML that follows the question's text."""
    feedback: dict[str, str] = field(default_factory=dict)
    """HTML by name. `general_fb` follows any answer, and `general_incorrect_fb` a wrong one."""


def item_for(form: Form, text: str, material: Callable[[str], Element]) -> Item:
    """`text` is the question's, and `material` makes an element of some HTML."""
    match form:
        case Choices():
            return _choices(form, material)
        case Number():
            answer, near = exact(form.answer), exact(form.tolerance)
            bounds = _test("vargte", plain(answer - near)), _test("varlte", plain(answer + near))
            right = element("or", _test("varequal", plain(answer)), element("and", *bounds))
            advice = _if_wrong([wrong.advice(0) for wrong in form.mistakes])
            return Item("numerical", [_field(fibtype="Decimal")], [_scoring(right)], "", advice)
        case Word():
            words = [_test("varequal", word) for word in spellings(form.words)]
            advice = _if_wrong([wrong.advice(0) for wrong in form.mistakes])
            return Item("short_answer", [_field()], [_scoring(*words)], "", advice)
        case Blanks():
            return _blanks(form, text)
        case Build():
            return _essay("")  # the general feedback has its working
        case Essay():
            return _essay(form.rubric)
        case _:
            assert_never(form)


def losses(form: Form) -> Iterator[str]:
    typed = typed_in(form)
    if isinstance(form, Build):
        yield AS_ESSAY
    if isinstance(form, Essay):
        yield "a rubric for the marker alone (it is the general feedback)"
    if isinstance(form, Blanks):
        if any(blank.follows for blank in form.blanks):
            yield FOLLOW_THROUGH
        if not form.weigh_alike():
            yield "the marks of each blank (all count alike)"
        if any(isinstance(each, Number) for each in typed):
            yield "tolerances (the right numbers are listed, up to the decimals that it asks for)"
    if any(isinstance(each, Word) for each in typed):
        yield SPACING
    if any(wrong.share for each in typed for wrong in each.mistakes):
        yield "part marks for listed mistakes"


def showing(condition: Element, feedback: str) -> Element:
    show = element("displayfeedback", feedbacktype="Response", linkrefid=feedback)
    return element("respcondition", element("conditionvar", condition), show, continue_="Yes")


def _choices(form: Choices, material: Callable[[str], Element]) -> Item:
    # Numbers: Canvas looks for words such as "all" in the names of their feedback.
    labelled = {str(1001 + place): choice for place, choice in enumerate(form.choices)}
    labels = [element("response_label", material(c.text), ident=at) for at, c in labelled.items()]
    response = element(
        "response_lid",
        element("render_choice", *labels),
        ident=RESPONSE,
        rcardinality="Multiple" if form.several else "Single",
    )
    ticks = [(_test("varequal", at), choice.right) for at, choice in labelled.items()]
    if form.several:
        right = element("and", *(tick if right else element("not", tick) for tick, right in ticks))
    else:
        right = next(tick for tick, right in ticks if right)
    return Item(
        "multiple_answers" if form.several else "multiple_choice",
        [response],
        [*(showing(_test("varequal", at), f"{at}_fb") for at in labelled), _scoring(right)],
        feedback={f"{at}_fb": choice.why for at, choice in labelled.items()},
    )


def _blanks(form: Blanks, text: str) -> Item:
    """Canvas puts a field wherever the text has a blank's name in brackets."""
    stem = "blank"
    while f"[{stem}" in text + form.table(str, _how_near):
        stem += "x"
    responses, conditions = [], []
    for place, blank in enumerate(form.blanks, 1):
        wanted, name = blank.wanted, f"{stem}{place}"
        texts = _numerals(wanted) if isinstance(wanted, Number) else spellings(wanted.words)
        labels = [
            element("response_label", _plain(each), ident=str(100_000 * place + at))
            for at, each in enumerate(texts)
        ]
        choices, ident = element("render_choice", *labels), f"response_{name}"
        responses.append(element("response_lid", _plain(name), choices, ident=ident))
        first = element("conditionvar", element("varequal", str(100_000 * place), respident=ident))
        share = element("setvar", f"{100 / len(form.blanks):.2f}", action="Add", varname="SCORE")
        conditions.append(element("respcondition", first, share))
    # The span keeps `canvas_length` from making a file of this table.
    table = form.table(lambda place: tag("span", f"[{stem}{place + 1}]"), _how_near)
    advice = _if_wrong([line for blank in form.blanks for line in blank.listed_advice(False)])
    return Item("fill_in_multiple_blanks", responses, conditions, table, advice)


def _decimals(number: Number) -> int:
    """The most for which the right numbers are few enough to list."""
    if not number.tolerance:
        return len(plain(number.answer).partition(".")[2])
    return max(0, (MAX_STEPS / exact(number.tolerance)).adjusted())


def _how_near(number: Number) -> str:
    if not number.tolerance:
        return ""
    places = _decimals(number)
    rounding = say("Decimals: at most {n}.", n=places) if places else say("Give a whole number.")
    return in_a_row(number.how_near(), rounding)


def _numerals(number: Number) -> list[str]:
    """A blank compares texts. These are the ways to write each right number, the nearest first."""
    answer, places = exact(number.answer), _decimals(number)
    step, nearest = Decimal(1).scaleb(-places), Decimal(f"{answer:.{places}f}")
    steps = sorted(range(-MAX_WHOLE_STEPS, MAX_WHOLE_STEPS + 1), key=abs)
    values = [nearest + count * step for count in steps]
    right = [value for value in values if abs(value - answer) <= exact(number.tolerance)]
    texts = [f"{v:.{n}f}" for v in right for n in range(places + 1) if Decimal(f"{v:.{n}f}") == v]
    texts += [f"{answer:.{places + more}f}" for more in (1, 2)]
    bare = [text.replace("0.", ".", 1) for text in texts if text.startswith(("0.", "-0."))]
    return list(dict.fromkeys(texts + bare))


def _essay(rubric: str) -> Item:
    anything = element("respcondition", element("conditionvar", element("other")), continue_="No")
    return Item("essay", [_field()], [anything], feedback={"general_fb": rubric})


def _if_wrong(advice: list[str]) -> dict[str, str]:
    lines = "".join(tag("li", line) for line in advice)
    return {"general_incorrect_fb": lines and tag("ul", lines)}


def _field(**kind: str) -> Element:
    blank = element("render_fib", element("response_label", ident="answer1"), **kind)
    return element("response_str", blank, ident=RESPONSE, rcardinality="Single")


def _scoring(*right: Element) -> Element:
    full_marks = element("setvar", "100", action="Set", varname="SCORE")
    return element("respcondition", element("conditionvar", *right), full_marks, continue_="No")


def _test(name: str, value: str) -> Element:
    return element(name, value, respident=RESPONSE)


def _plain(text: str) -> Element:
    return element("material", element("mattext", text, texttype="text/plain"))
