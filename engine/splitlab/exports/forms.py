"""A quiz as every export reads it, with one class for each form of question.

An export matches on `Form` and ends in `assert_never`, so mypy finds a form that it leaves out.
Questions, labels and reasons are HTML; words and units are plain.

Each form gives its answer `in_brief`, for a table of answers; its `substance`, which is what is
right and what that earns, and which no rewording changes; and its `wording`, in no order.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Generic, TypeVar

from splitlab.blocks.quiz.numbers import answer_text
from splitlab.drawing.markup import escape, tag
from splitlab.trees.numbers import short
from splitlab.ui.marks import marks_text
from splitlab.words import in_a_row, say

Answer = TypeVar("Answer")


@dataclass(frozen=True)
class Choice:
    text: str
    right: bool
    why: str


@dataclass(frozen=True)
class Choices:
    choices: list[Choice]
    """In the order in which they are shown."""
    several: bool

    def in_brief(self) -> str:
        return ", ".join(letter for letter, c in zip(ascii_uppercase, self.choices) if c.right)

    def substance(self) -> object:
        return [choice.right for choice in self.choices]

    def wording(self) -> object:
        return sorted((choice.text, choice.right) for choice in self.choices)


@dataclass(frozen=True)
class Wrong(Generic[Answer]):
    """A likely mistake."""

    answer: Answer
    text: str
    why: str
    share: float
    listed: bool
    """By the author. The others are the engine's usual slips."""

    def advice(self, marks: float) -> str:
        """`marks` are those of the right answer, or 0 where a mistake earns no part of them."""
        earned = f" ({marks_text(round(self.share * marks, 3))})" if self.share and marks else ""
        lead = say("If you got {answer}:", answer=self.text + earned)
        return f"{tag('strong', escape(lead))} {self.why}"


@dataclass(frozen=True)
class Number:
    answer: float
    tolerance: float
    unit: str
    mistakes: list[Wrong[float]]

    def how_near(self) -> str:
        near = self.tolerance
        return say("To within {tolerance}.", tolerance=short(near)) if near else ""

    def in_brief(self) -> str:
        return answer_text(self.answer, self.tolerance)

    def substance(self) -> object:
        return short(self.answer, 9)

    def wording(self) -> object:
        return self.answer


@dataclass(frozen=True)
class Word:
    words: list[str]
    """Each right one, in all the spellings that keyboards give."""
    mistakes: list[Wrong[list[str]]]

    def in_brief(self) -> str:
        return self.words[0]

    def substance(self) -> object:
        return self.words[0]

    def wording(self) -> object:
        return self.words


@dataclass(frozen=True)
class Blank:
    wanted: Number | Word
    label: str
    why: str
    weight: float
    marks: float
    """Its part of the quiz's."""
    follows: bool
    """An answer that follows from the student's own earlier ones is right too."""

    def about(self, text: str) -> str:
        return say("{blank}: {advice}", blank=tag("strong", self.label), advice=text)

    def listed_advice(self, part_marks: bool) -> list[str]:
        """Without the usual slips, of which a table has dozens."""
        listed = [wrong for wrong in self.wanted.mistakes if wrong.listed]
        return [self.about(wrong.advice(self.marks * part_marks)) for wrong in listed]


@dataclass(frozen=True)
class Blanks:
    columns: list[str]
    """A list has none."""
    rows: list[list[str | int]]
    """Texts, and places in `blanks`."""
    blanks: list[Blank]

    def table(self, field: Callable[[int], str], how_near: Callable[[Number], str]) -> str:
        """With `field(place)` for each blank. What holds for every number is said once, below."""
        hints = {
            place: escape(how_near(blank.wanted))
            for place, blank in enumerate(self.blanks)
            if isinstance(blank.wanted, Number)
        }
        common = hints[min(hints)] if len(set(hints.values())) == 1 else ""

        def cell(content: str | int) -> str:
            if isinstance(content, str):
                return tag("td", content)
            wanted, hint = self.blanks[content].wanted, "" if common else hints.get(content)
            unit = escape(wanted.unit) if isinstance(wanted, Number) else ""
            parts = [field(content), unit, hint and tag("small", hint)]
            return tag("td", " ".join(filter(None, parts)))

        head = "".join(tag("th", name, scope="col") for name in self.columns)
        body = "".join(tag("tr", "".join(map(cell, row))) for row in self.rows)
        table = tag("table", (head and tag("thead", tag("tr", head))) + tag("tbody", body))
        return table + (common and tag("p", tag("small", common)))

    def reasons(self) -> list[str]:
        return [blank.about(blank.why) for blank in self.blanks if blank.why]

    def weigh_alike(self) -> bool:
        return len({blank.weight for blank in self.blanks}) == 1

    def in_brief(self) -> str:
        return "; ".join(blank.wanted.in_brief() for blank in self.blanks)

    def substance(self) -> object:
        return [(blank.wanted.substance(), blank.weight) for blank in self.blanks]

    def wording(self) -> object:
        return self.rows, [blank.wanted.wording() for blank in self.blanks]


@dataclass(frozen=True)
class Build:
    rules: str
    """Of growth, as plain text."""
    gains: bool
    tolerance: float
    rows: int
    outline: str
    """The tree, in one line of plain text."""
    working: str
    """Every candidate's gain at every node."""

    def instructions(self) -> list[str]:
        asked = [say("Give the question at each node, and the prediction at each leaf.")]
        if self.gains:
            asked.append(say("At each question, give every column's best score too."))
            asked.append(say("To within {tolerance}.", tolerance=short(self.tolerance)))
        return [*asked, self.rules]

    def scheme(self) -> str:
        """For the person who marks it."""
        rules = [
            say("Each node earns an equal part of the marks."),
            say("A node's scores together count as one more.") if self.gains else "",
            say("A question that ties with the best is right."),
            say("Below a wrong question, judge each node on the rows that were sent there."),
        ]
        return tag("p", escape(in_a_row(*rules))) + self.working

    def in_brief(self) -> str:
        return self.outline

    def substance(self) -> object:
        return self.outline, self.gains

    def wording(self) -> object:
        return self.outline


@dataclass(frozen=True)
class Essay:
    rubric: str
    lines: int

    def in_brief(self) -> str:
        return "–"

    def substance(self) -> object:
        return "essay"

    def wording(self) -> object:
        return self.rubric


Form = Choices | Number | Word | Blanks | Build | Essay


@dataclass(frozen=True)
class Quiz:
    question: str
    form: Form
    why: str
    solution: str
    predict: bool
