"""`Tree.class_shares` and `Tree.predictions` for columns that are arrays."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from splitlab.api.arrays import Coded
from splitlab.trees.node import ROUNDING, Node
from splitlab.trees.questions import EVERY, YES, Question
from splitlab.trees.tree import Tree

UNANSWERED = -2  # in place of a branch: the row ends at the question
FEW_WORDS = 64  # which are quicker to put to a question than to look for among its rows


def answers(tree: Tree, columns: Sequence[Any], size: int) -> Any:
    """For each row the classes' shares, or in a regression its one prediction."""
    found = np.zeros((len(tree.root.counts) or 1, size))

    def end_at(node: Node, rows: Any, weights: Any) -> None:
        for totals, part in zip(found, node.shares() if node.counts else [node.prediction]):
            if part:
                totals[rows] += part if weights is None else part * weights

    waiting: list[tuple[Node, Any, Any]] = [(tree.root, np.arange(size), None)]
    while waiting:
        node, rows, weights = waiting.pop()
        question = node.question
        if not question:
            end_at(node, rows, weights)
            continue
        branches = branches_of(question, node.gaps(), columns[question.column], rows)
        if question.multiway:
            ended = np.flatnonzero(branches == UNANSWERED)
            end_at(node, rows[ended], None if weights is None else weights[ended])
        torn = branches == EVERY
        is_torn = question.gaps == EVERY and torn.any()
        for branch, child in enumerate(node.children):
            taken = np.flatnonzero((branches == branch) | torn if is_torn else branches == branch)
            own = None if weights is None else weights[taken]
            if is_torn:
                own = np.where(torn[taken], child.n / node.n, 1.0) * (1 if own is None else own)
            if len(taken):
                waiting.append((child, rows[taken], own))
    if tree.root.counts:  # shares that differ only by rounding tie, so that the first class wins
        top = found.max(axis=0)
        found = np.where(found >= top - top * ROUNDING, top, found)
    return found.T


def branches_of(question: Question, gaps: int, column: Any, rows: Any) -> Any:
    """The branch that each of these rows takes."""
    if not isinstance(column, Coded):
        values = column[rows]
        branches = (values > question.pivot).view(np.int8)  # YES is 0, and NO is 1
        if gaps != YES:
            branches[np.isnan(values)] = gaps
        return branches
    codes, words = column.codes[rows], column.words
    present = list(range(len(words))) if len(words) <= FEW_WORDS else np.unique(codes).tolist()
    by_code = np.full(len(words), UNANSWERED)
    for branch, part in enumerate(question.divide(words, present, gaps)):
        by_code[part] = branch
    by_code[[code for code in present if words[code] is None]] = gaps
    return by_code[codes]
