"""Quizzes as questions that stand alone, which is what Moodle's and Canvas's banks both hold."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from typing import assert_never

from splitlab.drawing.markup import escape, tag
from splitlab.exports.addresses import ATTACHED, Fragment
from splitlab.exports.forms import Blanks, Build, Choices, Essay, Form, Number, Word
from splitlab.exports.lessons import Lessons, name_of
from splitlab.exports.request import ExportError, Request
from splitlab.exports.set_code import digest_of, set_code
from splitlab.exports.variant import Variant
from splitlab.words import in_a_row, say

COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)  # an author's note to themselves
TABLE = re.compile(r'<table(?: class="sl-[\w-]+")?>')
# The attributes are for Canvas, and the classes for Moodle's Bootstrap.
RULED_TABLE = (
    '<table class="table table-sm table-bordered" border="1" cellpadding="5" '
    'style="width: auto; border-collapse: collapse; margin-bottom: 1em">'
)
UNFIT = {"quiz": "a prediction, for which any guess counts", "exercise": "code that must be run"}
# What both systems lose.
AS_ESSAY = "its marks by node (it is an essay, which you mark by the working that comes with it)"
FOLLOW_THROUGH = "follow-through (only the right answer earns a blank's marks)"
SPACING = "free spacing and width in words (letter case is still free)"


@dataclass(frozen=True)
class Question:
    """Its HTML, and that of its `form`, finds its pictures and downloads in `files`."""

    name: str
    text: str
    form: Form
    feedback: str
    files: dict[str, bytes]

    def fragment(self, markup: str) -> Fragment:
        named = [name for name in ATTACHED.findall(markup) if name in self.files]
        return Fragment(TABLE.sub(RULED_TABLE, markup), {name: self.files[name] for name in named})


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
    def __init__(self, request: Request, losses: Callable[[Form], Iterable[str]]) -> None:
        """`losses` names what the system cannot do of a question."""
        self.request, self.losses = request, losses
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
        lost: dict[str, dict[str, None]] = {}
        seen, proses, problems, title = set(), set(), [], ""
        for variant in self.lessons.variants(uri):
            title = title or variant.page.title
            problems.append(variant.problem())
            proses.add(hash(variant.page.text))
            for name in variant.tasks():
                if variant.kind(name) != "quiz" or variant.quiz(name).predict:
                    unfit[name] = UNFIT.get(variant.kind(name), "a challenge on a live block")
                    continue
                group = groups.setdefault(name, Group(name, variant.page.blocks[name].marks))
                question = self._question(variant, name)
                lost.setdefault(name, {}).update(dict.fromkeys(self.losses(question.form)))
                # A quiz that reads nothing is the same in every variant.
                content = digest_of(name, question.text, question.form.wording())
                if content not in seen:
                    seen.add(content)
                    group.questions.append(question)
        for name, reason in unfit.items():
            self.request.tell(f"{uri}#{name} is not exported: it is {reason}.")
        for name, losses in lost.items():
            if losses:
                self.request.tell(f"{uri}#{name} loses {'; '.join(losses)}.")
        if groups and len(proses) > 1:
            self.request.tell(
                f"Warning: the prose of {uri} differs between variants, and is not exported. "
                "Move whatever a question needs of it into its `question`."
            )
        seed, language = self.request.seed, self.request.language
        code = "" if seed is None else set_code(digest_of(seed, language, problems))
        return Assignment(name_of(uri), title, list(groups.values()), code)

    def _question(self, variant: Variant, name: str) -> Question:
        figures = sum(map(variant.given, variant.read_by(name)), Fragment())
        files = dict(figures.files)

        def away(markup: str) -> str:
            moved = self.lessons.addresses.away(COMMENT.sub("", markup), variant.page)
            files.update(moved.files)
            return moved.html

        quiz, number = variant.quiz(name, away), variant.page.variant
        title = f"{name_of(variant.page.uri)}#{name}" + f" {number:03}" * bool(number)
        hint, reasons = _hint_and_reasons(quiz.form)
        text = figures.html + tag("div", quiz.question) + (hint and tag("p", escape(hint)))
        feedback = "".join(tag("div", why) for why in (*reasons, quiz.why, quiz.solution) if why)
        return Question(title, text, quiz.form, feedback, files)


def _hint_and_reasons(form: Form) -> tuple[str, list[str]]:
    """How to answer, as plain text, and what the form adds to the general feedback."""
    match form:
        case Choices():
            return say("Tick all that apply.") if form.several else "", []
        case Number():
            alone = form.unit and say("Give the number alone, in {unit}.", unit=form.unit)
            return in_a_row(alone, form.how_near()), []
        case Blanks():
            return "", form.reasons()
        case Build():
            layout = say("Write one node on each line, with the answers that lead to it.")
            return in_a_row(*form.instructions(), layout), [form.scheme()]
        case Word() | Essay():
            return "", []
        case _:
            assert_never(form)


def typed_in(form: Form) -> list[Number | Word]:
    if isinstance(form, Blanks):
        return [blank.wanted for blank in form.blanks]
    return [form] if isinstance(form, Number | Word) else []


def spellings(words: list[str]) -> list[str]:
    """Both systems ignore letter case, but not spaces."""
    first: dict[str, str] = {}
    for word in words + ["".join(word.split()) for word in words]:
        first.setdefault(word.lower(), word)
    return list(first.values())


def exact(number: float) -> Decimal:
    """Without a calculation's tail, so that 0.1 + 0.2 is met by typing 0.3."""
    return Decimal(f"{number:.15g}")


def plain(number: Decimal | float) -> str:
    """With no exponent."""
    return f"{exact(number) if isinstance(number, int | float) else number:f}"
