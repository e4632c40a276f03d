"""Quizzes as questions that stand alone, which is what Moodle's and Canvas's banks both hold."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import TYPE_CHECKING

from splitlab.blocks.quiz.numbers import answer_text
from splitlab.drawing.markup import escape
from splitlab.exports.addresses import Fragment
from splitlab.exports.lessons import Lessons, name_of
from splitlab.exports.request import ExportError, Request
from splitlab.exports.set_code import digest_of, set_code
from splitlab.exports.variant import Variant
from splitlab.trees.numbers import short
from splitlab.words import in_a_row, say

if TYPE_CHECKING:
    from splitlab.ui.widget import Json

COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)  # an author's note to themselves
TABLE = re.compile(r'<table(?: class="sl-[\w-]+")?>')
# The attributes are for Canvas, and the classes for Moodle's Bootstrap.
RULED_TABLE = (
    '<table class="table table-sm table-bordered" border="1" cellpadding="5" '
    'style="width: auto; border-collapse: collapse; margin-bottom: 1em">'
)
UNFIT = {"quiz": "a prediction, for which any guess counts", "exercise": "code that must be run"}


@dataclass(frozen=True)
class Choice:
    text: Fragment
    right: bool
    feedback: Fragment


@dataclass(frozen=True)
class WrongNumber:
    answer: Decimal
    feedback: Fragment


@dataclass(frozen=True)
class Question:
    """It has `choices`, or else a number as its `answer`."""

    name: str
    text: Fragment
    feedback: Fragment
    choices: list[Choice] = field(default_factory=list)
    several: bool = False
    answer: Decimal = Decimal()
    tolerance: Decimal = Decimal()
    mistakes: list[WrongNumber] = field(default_factory=list)
    all_mistakes: Fragment = field(default_factory=Fragment)
    """Their advice as one text, for an LMS that cannot tell one wrong number from another."""


@dataclass
class Group:
    """One quiz's variants, of which a student gets one."""

    name: str
    marks: float
    questions: list[Question] = field(default_factory=list)


@dataclass(frozen=True)
class Assignment:
    name: str
    title: str
    groups: list[Group]
    code: str
    """Names the variants that a seed drew. Empty for the site's own."""


class Bank:
    def __init__(self, request: Request) -> None:
        self.request = request
        self.lessons = Lessons(request, tex=True)  # which both systems typeset with MathJax
        self.groups = self.questions = 0
        self.sets: list[str] = []

    def assignments(self) -> Iterator[Assignment]:
        """One for each lesson that has a quiz. Raises ExportError if none has."""
        for uri in self.request.lessons:
            assignment = self._assignment(uri)
            self.groups += len(assignment.groups)
            self.questions += sum(len(group.questions) for group in assignment.groups)
            if assignment.groups:
                self.sets += [f"{assignment.name} is set {assignment.code}."] * bool(
                    assignment.code
                )
                yield assignment
        if not self.groups:
            raise ExportError("These lessons have no quiz to mark, so nothing was written.")

    def summary(self) -> str:
        questions = f"{self.questions} question{'s' * (self.questions != 1)}"
        groups = f"{self.groups} group{'s' * (self.groups != 1)}"
        return "\n".join([f"Wrote {questions} in {groups} to {self.request.output}.", *self.sets])

    def _assignment(self, uri: str) -> Assignment:
        groups: dict[str, Group] = {}
        unfit: dict[str, str] = {}
        seen, proses, problems, title = set(), set(), [], ""
        for variant in self.lessons.variants(uri):
            title = title or variant.page.title
            problems.append(variant.problem())
            proses.add(hash(variant.page.text))
            for name in variant.tasks():
                if variant.kind(name) != "quiz" or variant.spec(name)["predict"]:
                    unfit[name] = UNFIT.get(variant.kind(name), "a challenge on a live block")
                    continue
                group = groups.setdefault(name, Group(name, variant.page.blocks[name].marks))
                question = self._question(variant, name)
                # A quiz that reads nothing is the same in every variant.
                choices = sorted((choice.text.html, choice.right) for choice in question.choices)
                content = (name, question.text.html, question.answer, *choices)
                if content not in seen:
                    seen.add(content)
                    group.questions.append(question)
        for name, reason in unfit.items():
            self.request.tell(f"{uri}#{name} is not exported: it is {reason}.")
        if groups and len(proses) > 1:
            self.request.tell(
                f"Warning: the prose of {uri} differs between variants, and is not exported. "
                "Move whatever a question needs of it into its `question`."
            )
        seed, language = self.request.seed, self.request.language
        code = "" if seed is None else set_code(digest_of(seed, language, problems))
        return Assignment(name_of(uri), title, list(groups.values()), code)

    def _question(self, variant: Variant, name: str) -> Question:
        def text(markup: str) -> Fragment:
            return self.lessons.addresses.away(COMMENT.sub("", markup), variant.page)

        spec, number = variant.spec(name), variant.page.variant
        title = f"{name_of(variant.page.uri)}#{name}" + f" {number:03}" * bool(number)
        figures = sum(map(variant.given, variant.read_by(name)), Fragment())
        asked = figures + text(spec["question"]).inside("div")
        asked = replace(asked, html=TABLE.sub(RULED_TABLE, asked.html))
        solution = text(spec["solution"]).inside("div")
        if "choices" in spec:
            choices = [spec["choices"][place] for place in spec["order"]]
            return Question(
                title,
                asked + _hint(say("Tick all that apply.") if spec["several"] else ""),
                solution,
                [Choice(text(c["text"]), c["right"], text(c["why"])) for c in choices],
                spec["several"],
            )
        tolerance, unit = spec["tolerance"], spec["unit"]
        hint = in_a_row(
            say("Give the number alone, in {unit}.", unit=unit) if unit else "",
            say("To within {tolerance}.", tolerance=short(tolerance)) if tolerance else "",
        )
        return Question(
            title,
            asked + _hint(hint),
            text(spec["why"]).inside("div") + solution,
            answer=exact(spec["answer"]),
            tolerance=exact(tolerance),
            mistakes=[WrongNumber(exact(m["answer"]), text(m["why"])) for m in spec["mistakes"]],
            all_mistakes=_advice(spec["mistakes"], tolerance, text),
        )


def exact(number: float) -> Decimal:
    """Without a calculation's tail, so that 0.1 + 0.2 is met by typing 0.3."""
    return Decimal(f"{number:.15g}")


def plain(number: Decimal | float) -> str:
    """With no exponent."""
    return f"{exact(number) if isinstance(number, int | float) else number:f}"


def _hint(text: str) -> Fragment:
    return Fragment(escape(text)).inside("p")


def _advice(mistakes: list[Json], tolerance: float, text: Callable[[str], Fragment]) -> Fragment:
    advice = Fragment()
    for mistake in mistakes:
        number = answer_text(mistake["answer"], tolerance)
        lead = escape(say("If you got {answer}:", answer=number))
        advice += text(f"<strong>{lead}</strong> {mistake['why']}").inside("div")
    return advice
