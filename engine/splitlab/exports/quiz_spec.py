"""The one place where exports read a quiz's spec."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from splitlab.blocks.quiz.forms.students_tree import Problem
from splitlab.blocks.quiz.numbers import answer_text
from splitlab.drawing.legend import Legend
from splitlab.exports.forms import (
    Blank,
    Blanks,
    Build,
    Choice,
    Choices,
    Essay,
    Form,
    Number,
    Quiz,
    Word,
    Wrong,
)
from splitlab.trees import core
from splitlab.trees.node import Node

if TYPE_CHECKING:
    from splitlab.ui.widget import Json

Html = Callable[[str], str]


def read_quiz(spec: Json, marks: float, html: Html) -> Quiz:
    """Each piece of the author's HTML passes through `html`."""
    why, solution = html(spec.get("why", "")), html(spec["solution"])
    return Quiz(html(spec["question"]), _form(spec, marks, html), why, solution, spec["predict"])


def _form(spec: Json, marks: float, html: Html) -> Form:
    match spec["form"]:
        case "choices":
            shown = [spec["choices"][place] for place in spec["order"]]
            choices = [Choice(html(c["text"]), c["right"], html(c["why"])) for c in shown]
            return Choices(choices, spec["several"])
        case "typed":
            return _typed(spec, html)
        case "blanks":
            return _blanks(spec, marks, html)
        case "build":
            rules, rows, outline = spec["rules"], len(spec["targets"]), _outline(spec)
            return Build(rules, spec["gains"], spec["tolerance"], rows, outline, spec["working"])
        case "essay":
            return Essay(html(spec["rubric"]), spec["lines"])
    raise LookupError(f"exports/forms.py has no class for the form {spec['form']}")


def _typed(spec: Json, html: Html) -> Number | Word:
    def mistakes(key: str, text: Callable[[Any], str]) -> list[Wrong[Any]]:
        return [
            Wrong(m[key], text(m[key]), html(m["why"]), m.get("share", 0), place < spec["listed"])
            for place, m in enumerate(spec["mistakes"])
        ]

    if "words" in spec:
        return Word(spec["words"], mistakes("words", lambda words: str(words[0])))
    wrong = mistakes("answer", lambda number: answer_text(number, spec["tolerance"]))
    return Number(spec["answer"], spec["tolerance"], spec["unit"], wrong)


def _blanks(spec: Json, marks: float, html: Html) -> Blanks:
    whole = sum(each["marks"] for each in spec["blanks"])
    blanks = [
        Blank(
            _typed(each, html),
            html(each["label"]),
            html(each["why"]),
            weight=each["marks"],
            marks=round(marks * each["marks"] / whole, 3),
            follows="follows" in each or "largest" in each,
        )
        for each in spec["blanks"]
    ]
    rows = [[html(c) if isinstance(c, str) else c for c in row] for row in spec["rows"]]
    return Blanks([html(name) for name in spec["columns"]], rows, blanks)


def _outline(spec: Json) -> str:
    """As in `wind = calm → hike; wind = windy → (hours ≤ 2.5 → hike; hours > 2.5 → stay)`."""
    problem, legend = Problem(spec), Legend(spec["classes"], spec["names"])
    splitter = problem.splitter()
    tree = splitter.tree(core.grow(problem.root({}).node, splitter))

    def below(node: Node) -> str:
        if not node.question:
            return legend.prediction(tree, node)
        branches = "; ".join(
            f"{legend.branch(tree.data, node.question, branch, child.rows)} → {below(child)}"
            for branch, child in enumerate(node.children)
        )
        return branches if node is tree.root else f"({branches})"

    return below(tree.root)
