"""A question bank in Moodle XML, as Moodle's question/format/xml/format.php reads it."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from splitlab.exports.addresses import Fragment
from splitlab.exports.bank import Assignment, Bank, Group, Question, plain
from splitlab.exports.elements import DECLARATION, as_bytes, element
from splitlab.exports.moodle_filters import unfiltered
from splitlab.exports.request import Request

MAX_TITLE = 120  # a category's whole name may have 255 characters
UNITS_UNUSED = "3"


def write(request: Request) -> str:
    bank = Bank(request)
    with request.output_file() as file:
        file.write(DECLARATION + b"<quiz>\n")
        for assignment in bank.assignments():
            for group in assignment.groups:
                file.write(as_bytes(_category(assignment, group)))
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


def _question(question: Question, marks: float) -> Element:
    return element(
        "question",
        element("name", element("text", question.name)),
        _html("questiontext", question.text),
        _html("generalfeedback", question.feedback),
        element("defaultgrade", plain(marks)),
        *(_choices(question) if question.choices else _numbers(question)),
        type="multichoice" if question.choices else "numerical",
    )


def _choices(question: Question) -> Iterator[Element]:
    yield element("single", "false" if question.several else "true")
    yield element("shuffleanswers", "false")  # "none of these" must stay last
    yield element("answernumbering", "abc")
    shares = _shares(sum(choice.right for choice in question.choices))
    wrong = "-100" if question.several else "0"  # or ticking every box would earn full marks
    for choice in question.choices:
        answer = _html("answer", choice.text)
        answer.set("fraction", shares.pop() if choice.right else wrong)
        answer.append(_html("feedback", choice.feedback))
        yield answer


def _shares(count: int) -> list[str]:
    """Percentages that add up to 100. Moodle refuses any that is not on its list of grades, which
    has 1/n only up to tenths, and then 1/20."""
    if count > 10:
        return ["10"] * (20 - count) + ["5"] * (2 * count - 20)
    return [f"{100 / count:.7g}"] * count


def _numbers(question: Question) -> Iterator[Element]:
    """Moodle takes the first answer that fits."""
    wrong = [(mistake.answer, "0", mistake.feedback) for mistake in question.mistakes]
    for number, fraction, feedback in [(question.answer, "100", Fragment()), *wrong]:
        yield element(
            "answer",
            element("text", plain(number)),
            element("tolerance", plain(question.tolerance)),
            _html("feedback", feedback),
            fraction=fraction,
        )
    yield element("unitgradingtype", "0")
    yield element("showunits", UNITS_UNUSED)


def _html(tag: str, fragment: Fragment) -> Element:
    files = [
        element("file", b64encode(content).decode(), name=name, path="/", encoding="base64")
        for name, content in fragment.files.items()
    ]
    text = element("text", unfiltered(fragment.with_files_in("@@PLUGINFILE@@/")))
    return element(tag, text, *files, format="html")
