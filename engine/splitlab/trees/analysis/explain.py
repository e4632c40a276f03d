"""Why this question and not another: the candidates at a node, ranked."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.trees import core
from splitlab.trees.fast.splitter import splitter_for
from splitlab.trees.node import NO_CUT
from splitlab.trees.runtime import copy_of

if TYPE_CHECKING:
    from collections.abc import Sequence

    from splitlab.trees.fast.candidates import Candidates
    from splitlab.trees.node import Node
    from splitlab.trees.questions import Question
    from splitlab.trees.runtime import Steps
    from splitlab.trees.tree import Tree

    Scored = tuple[Question, float]


def candidates_at(tree: Tree, node: Node) -> list[Candidates]:
    """The questions of each column that this node could ask about, whether or not it did."""
    if node.candidates is None:
        node.candidates = splitter_for(tree.data, tree.settings, tree.draw).scores(node)
    return node.candidates  # type: ignore[no-any-return]


def scoring_at(tree: Tree, node: Node) -> Steps[None]:
    """Scores a large node one column at a time, after which the functions here are quick."""
    if node.candidates is None:
        splitter = splitter_for(tree.data, tree.settings, tree.draw)
        yield from splitter.preparing(node)
        node.candidates = splitter.scores(node)
    for column in node.candidates:
        column.gains()
        yield None


def best_by_column(tree: Tree, node: Node) -> list[Scored | None]:
    """Each column's best question, or None where it has nothing to ask or was not drawn."""
    best: list[Scored | None] = [None] * len(tree.data.columns)
    for column in candidates_at(tree, node):
        best[column.column] = core.best_split(node, [column])
    return best


def ranking(tree: Tree, node: Node, count: int) -> list[Scored]:
    """The best few questions, best first, in the order in which growth would prefer them."""
    rated = tree.ratings(node)
    if rated:
        return [(rating.column.best_question(), rating.gain) for rating in rated[:count]]
    columns: list[Candidates] = [copy_of(column) for column in candidates_at(tree, node)]
    ranked: list[Scored] = []
    while len(ranked) < count:
        best = core.best_split(node, columns)
        if not best:
            break
        column = next(column for column in columns if column.column == best[0].column)
        index = column.best()
        gains = column.scored = column.gains()[:]
        ranked.append((best[0], max(gains[index], 0.0)))
        gains[index] = NO_CUT
        column.top = NO_CUT if column.mirrored() else max(gains)
    return ranked


def tied(node: Node, gain: float, other: float) -> bool:
    return abs(gain - other) <= node.tolerance


def gain_of(tree: Tree, node: Node, question: Question) -> float | None:
    """What any question would gain here; None if every row gives the same answer."""
    known, parts = working(tree, node, question)
    divided = len([1 for part in parts if part.rows]) > 1
    if not divided:
        return None
    return splitter_for(tree.data, tree.settings).gain(known, question, parts) * (known.n / node.n)


def working(tree: Tree, node: Node, question: Question) -> tuple[Node, Sequence[Node]]:
    """The rows on which a question is judged, as one node and as a leaf for each answer."""
    splitter = splitter_for(tree.data, tree.settings)
    if question.multiway:
        question = question.put_to(tree.data.columns[question.column].values, node.rows)
    return splitter.judged(node, question, splitter.branches(node, copy_of(question)))
