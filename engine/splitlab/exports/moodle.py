"""A question bank in Moodle XML, as Moodle's question/format/xml/format.php reads it."""

from __future__ import annotations

import re
from base64 import b64encode
from collections.abc import Iterator
from typing import assert_never
from xml.etree.ElementTree import Element

from splitlab.course.translation.catalogues import speaking
from splitlab.drawing.markup import tag
from splitlab.exports import cloze
from splitlab.exports.addresses import ATTACHED, Fragment
from splitlab.exports.bank import (
    AS_ESSAY,
    FOLLOW_THROUGH,
    SPACING,
    Assignment,
    Bank,
    Group,
    Question,
    plain,
    spellings,
    typed_in,
)
from splitlab.exports.elements import DECLARATION, as_bytes, element
from splitlab.exports.forms import Blanks, Build, Choices, Essay, Form, Number, Word
from splitlab.exports.moodle_filters import unfiltered
from splitlab.exports.request import Request

MAX_TITLE = 120  # a category's whole name may have 255 characters
UNITS_UNUSED = "3"
# Moodle refuses a question whose answer earns another share, outside a Cloze.
PART_MARKS = [1 / 20, 1 / 9, 1 / 8, 1 / 7, 1 / 6, 1 / 4, 1 / 3, 2 / 3, 3 / 4, 5 / 6]
PART_MARKS += [tenths / 10 for tenths in range(10)]
BOX_LINES = (2, 3, 5, 10, 15, 20, 25, 30, 35, 40)  # the sizes that an essay's form offers
FIELD = re.compile(r"<!--(\d+)-->")


def write(request: Request) -> str:
    bank = Bank(request, _losses)
    with request.output_file() as file:
        file.write(DECLARATION + b"<quiz>\n")
        for assignment in bank.assignments():
            for group in assignment.groups:
                file.write(as_bytes(_category(assignment, group)))
                with speaking(bank.lessons.catalogue):
                    file.writelines(as_bytes(_question(q, group.marks)) for q in group.questions)
        file.write(b"</quiz>\n")
    return bank.summary()


def _category(assignment: Assignment, group: Group) -> Element:
    """Two lessons may have one title, but not one name. Moodle adds to a category that it has, so a
    seed's set needs its own. The marks are for whoever adds a random question to a quiz, as Moodle
    does not carry them over."""
    lesson = assignment.name + f", set {assignment.code}" * bool(assignment.code)
    names = [f"{assignment.title[:MAX_TITLE].lstrip('/')} ({lesson})", group.name]
    names[1] += f", {plain(group.marks)} marks" * (group.marks != 1)
    path = "/".join(["$course$", "top", *(name.replace("/", "//") for name in names)])
    return element("question", element("category", element("text", path)), type="category")


def _losses(form: Form) -> Iterator[str]:
    typed, is_cloze = typed_in(form), isinstance(form, Blanks)
    words = [word for each in typed if isinstance(each, Word) for word in each.words]
    if isinstance(form, Build):
        yield AS_ESSAY
    if isinstance(form, Blanks) and any(blank.follows for blank in form.blanks):
        yield FOLLOW_THROUGH
    if words:
        yield SPACING
    if is_cloze and any("~" in word for word in words):
        yield "the `~` of a word (anything may stand in its place)"
    for share in (wrong.share for each in typed for wrong in each.mistakes):
        given = cloze.percent(share) / 100 if is_cloze else _allowed_part(share)
        if abs(given - share) > 1e-6:
            yield f"a mistake's exact part of the marks ({given:.1%} in place of {share:.1%})"


def _question(question: Question, marks: float) -> Element:
    form, feedback = question.form, question.feedback
    text = _html("questiontext", question.fragment(question.text))
    match form:
        case Choices():
            kind, details = "multichoice", [*_choices(question, form)]
        case Number():
            kind, details = "numerical", [*_numbers(question, form)]
        case Word():
            kind, details = "shortanswer", [*_words(question, form)]
        case Blanks():
            kind, details, text = "cloze", [], _cloze(question, form)
            advice = [line for blank in form.blanks for line in blank.listed_advice(True)]
            feedback += "".join(tag("div", line) for line in advice if ATTACHED.search(line))
        case Build():
            kind, details = "essay", [*_essay(question, form.scheme(), 20, "monospaced")]
        case Essay():
            kind, details = "essay", [*_essay(question, form.rubric, form.lines, "editor")]
        case _:
            assert_never(form)
    return element(
        "question",
        element("name", element("text", question.name)),
        text,
        _html("generalfeedback", question.fragment(feedback)),
        element("defaultgrade", plain(marks)),
        *details,
        type=kind,
    )


def _choices(question: Question, form: Choices) -> Iterator[Element]:
    yield element("single", "false" if form.several else "true")
    yield element("shuffleanswers", "false")  # "none of these" must stay last
    yield element("answernumbering", "abc")
    shares = _shares(sum(choice.right for choice in form.choices))
    wrong = "-100" if form.several else "0"  # or ticking every box would earn full marks
    for choice in form.choices:
        answer = _html("answer", question.fragment(choice.text))
        answer.set("fraction", shares.pop() if choice.right else wrong)
        answer.append(_html("feedback", question.fragment(choice.why)))
        yield answer


def _shares(count: int) -> list[str]:
    """Percentages that add up to 100. Moodle refuses any that is not on its list of grades, which
    has 1/n only up to tenths, and then 1/20."""
    if count > 10:
        return ["10"] * (20 - count) + ["5"] * (2 * count - 20)
    return [f"{100 / count:.7g}"] * count


def _numbers(question: Question, form: Number) -> Iterator[Element]:
    """Moodle takes the first answer that fits."""
    wrong = [(m.answer, _allowed_part(m.share), m.why) for m in form.mistakes]
    for number, share, why in [(form.answer, 1, ""), *wrong]:
        answer = _answer(plain(number), share, question.fragment(why))
        answer.append(element("tolerance", plain(form.tolerance)))
        yield answer
    yield element("unitgradingtype", "0")
    yield element("showunits", UNITS_UNUSED)


def _words(question: Question, form: Word) -> Iterator[Element]:
    yield element("usecase", "0")
    wrong = [(m.answer, _allowed_part(m.share), m.why) for m in form.mistakes]
    for words, share, why in [(form.words, 1, ""), *wrong]:
        for word in spellings(words):
            yield _answer(cloze.literal(word), share, question.fragment(why))


def _answer(text: str, share: float, feedback: Fragment) -> Element:
    fraction = f"{100 * share:.7g}"
    return element("answer", element("text", text), _html("feedback", feedback), fraction=fraction)


def _allowed_part(share: float) -> float:
    return max(part for part in PART_MARKS if part <= share + 1e-6)


def _cloze(question: Question, form: Blanks) -> Element:
    """A field's feedback can hold no file, so such advice is in the general feedback."""
    fields = cloze.fields(form, lambda why: "" if ATTACHED.search(why) else unfiltered(why))
    table = form.table(lambda place: f"<!--{place}-->", Number.how_near)
    made = _html("questiontext", question.fragment(question.text + table))
    made[0].text = FIELD.sub(lambda found: fields[int(found[1])], cloze.inert(made[0].text or ""))
    return made


def _essay(question: Question, for_grader: str, lines: int, editor: str) -> Iterator[Element]:
    yield element("responseformat", editor)
    yield element("responserequired", "1")
    yield element("responsefieldlines", str(next((n for n in BOX_LINES if n >= lines), 40)))
    yield element("attachments", "0")
    yield _html("graderinfo", question.fragment(for_grader))


def _html(field: str, fragment: Fragment) -> Element:
    files = [
        element("file", b64encode(content).decode(), name=name, path="/", encoding="base64")
        for name, content in fragment.files.items()
    ]
    text = element("text", unfiltered(fragment.with_files_in("@@PLUGINFILE@@/")))
    return element(field, text, *files, format="html")
