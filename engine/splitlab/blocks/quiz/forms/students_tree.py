"""The tree that a student has written down, laid over the rows that it sends to each node.

What they gave is an entry for each node, such as `{"ask": 2, "pivot": "1.5", "gains": {"0": ".3"}}`
or `{"says": "yes"}`. The root's key is "r", and a child's adds the column and the branch: "r/2.0".
So the answers below a question come back when the student returns to it.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.blocks.quiz.numbers import is_near, read_number
from splitlab.trees import core
from splitlab.trees.analysis import explain
from splitlab.trees.dataset import Column, Dataset
from splitlab.trees.fast.splitter import splitter_for
from splitlab.trees.node import ROUNDING
from splitlab.trees.runtime import copy_of
from splitlab.trees.textbook.settings import TextbookSettings
from splitlab.ui.marking import Finding
from splitlab.words import say

if TYPE_CHECKING:
    from splitlab.trees.fast.splitter import Splitter
    from splitlab.trees.node import Node
    from splitlab.trees.questions import Question
    from splitlab.trees.tree import Tree
    from splitlab.ui.widget import Json

ROOT = "r"
MAX_DEPTH = 10


class Problem:
    """The training rows, and the rules of growth."""

    def __init__(self, spec: Json) -> None:
        columns = [Column(name, values) for name, values in spec["columns"]]
        self.data = Dataset(columns, spec["targets"])
        self.settings = TextbookSettings(**spec["settings"])
        self.weights, self.tolerance = spec["weights"], spec["tolerance"]
        self.asks_gains: bool = spec["gains"]

    def splitter(self) -> Splitter:
        """A new one, as each remembers its nodes by their paths."""
        return splitter_for(self.data, self.settings)

    def root(self, entries: Json) -> Step:
        node = core.leaf(self.data, self.settings.impurity, "", self.data.rows(), self.weights)
        return Step(self, entries, ROOT, node, None)


class Step:
    """One node. `way` is the question above it, and the branch that leads here."""

    def __init__(
        self,
        problem: Problem,
        entries: Json,
        key: str,
        node: Node,
        way: tuple[Question, int] | None,
    ) -> None:
        self.problem, self.key, self.node, self.way = problem, key, node, way
        self.entry: Json = entries.get(key, {})
        self.column: int | None = self.entry.get("ask") if self.may_ask() else None
        self.gain = 0.0
        self.children: list[Step] = []
        asked = self.question = self._asked()
        if asked:
            splitter = problem.splitter()
            parts = splitter.branches(node, asked)
            self.gain = splitter.gain(node, asked, parts)
            self.children = [
                Step(problem, entries, "%s/%d.%d" % (key, asked.column, at), part, (asked, at))
                for at, part in enumerate(parts)
                if part.rows
            ]

    def may_ask(self) -> bool:
        return len(self.node.path) < MAX_DEPTH

    def values(self, column: int) -> list[object]:
        values = self.problem.data.columns[column].values
        return sorted({values[row] for row in self.node.rows} - {None})

    def dividing(self) -> list[int]:
        """The columns in which its rows differ."""
        return [c for c in range(len(self.problem.data.columns)) if len(self.values(c)) > 1]

    def is_leaf(self) -> bool:
        return self.column is None and "says" in self.entry

    def _asked(self) -> Question | None:
        """None until the student has given all of it."""
        column, settings = self.column, self.problem.settings
        if column is None:
            return None
        pivot, found = self.entry.get("pivot"), self.problem.data.columns[column]
        words = self.values(column)
        if found.numeric:
            pivot = number_in(pivot)
        elif settings.branches != "multiway" and len(words) < 3:
            pivot = words[-1:]  # there is only one way to part them
        if settings.branches == "multiway" and not found.numeric:
            question = settings.question(column, None)
        elif pivot is None or pivot == [] or (not found.numeric and type(pivot) is not list):
            return None
        else:
            question = settings.question(column, pivot)
        return question.put_to(found.values, self.node.rows) if question and words else None


def findings(step: Step) -> dict[str, list[Finding]]:
    """By node, each judged on the rows that the student sent there. A node that stops short weighs
    as much as all that should have grown there, and nothing counts below a needless question."""
    problem = step.problem
    splitter = problem.splitter()
    tree = splitter.tree(core.grow(copy_of(step.node), splitter))
    whole = len(tree.nodes) + len(tree.cuts) * problem.asks_gains
    if not tree.cuts:
        if step.is_leaf():
            return {step.key: [_verdict(_says_right(step), say("Count its rows again."))]}
        return {step.key: [_verdict(False, say("Growth stops here.") * (step.column is not None))]}
    own = [] if step.column is None else _on_gains(step, tree)
    if not step.question:
        found = _verdict(False, say("Growth does not stop here.") * step.is_leaf())
        found.weight = whole - bool(own)
        return {step.key: [found] + own}
    is_best = len(step.children) > 1 and _ties_with_best(step, tree)
    by_node = {step.key: [_verdict(is_best, say("Another question is better here."))] + own}
    for child in step.children:
        by_node.update(findings(child))
    return by_node


def _verdict(right: bool, advice: str) -> Finding:
    return Finding("", int(right), advice="" if right else advice)


def _says_right(step: Step) -> bool:
    node, says, data = step.node, step.entry["says"], step.problem.data
    if data.regression:
        number = number_in(says)
        return number is not None and is_near(number, node.prediction, step.problem.tolerance)
    counts = dict(zip(data.classes, node.counts))
    return bool(counts.get(says, 0) >= max(node.counts) * (1 - ROUNDING))


def _ties_with_best(step: Step, tree: Tree) -> bool:
    root, rated = tree.root, tree.ratings(tree.root)
    if not rated:
        return explain.tied(root, step.gain, root.gain)
    return any(
        rating.column.column == step.column
        and rating.competes
        and explain.tied(root, step.gain, rating.gain)
        and explain.tied(root, rating.ratio, rated[0].ratio)
        for rating in rated
    )


def _on_gains(step: Step, tree: Tree) -> list[Finding]:
    """One for each column that divides the rows. Together they weigh as much as the question."""
    columns, found = step.dividing() if step.problem.asks_gains else [], []
    for column in columns:
        best = explain.best_by_column(tree, tree.root)[column]
        gain = max(best[1], 0.0) if best else 0.0
        wanted = (best and tree.gain_ratio(tree.root, best[0], gain)) or gain
        typed = step.entry.get("gains", {}).get(str(column), "")
        number = number_in(typed)
        right = number is not None and is_near(number, wanted, step.problem.tolerance)
        found.append(Finding(typed, int(right), 1 / len(columns)))
    return found


def number_in(typed: object) -> float | None:
    try:
        return read_number(typed) if isinstance(typed, str) else None
    except ValueError:
        return None
