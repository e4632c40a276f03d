"""A tree as plain rules: one for each leaf, with the conditions on the way to it."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from splitlab.trees.questions import Question
    from splitlab.trees.tree import Node, Tree


def conditions(tree: Tree, node: Node) -> list[tuple[Question, bool]]:
    """The questions and answers that lead to a node, less those that a later one implies."""
    kept: list[tuple[Question, bool]] = []
    for depth, letter in enumerate(node.path):
        question, answer = tree.node(node.path[:depth]).question, letter == "y"
        if question:
            kept = [old for old in kept if not _implies((question, answer), old)]
            kept.append((question, answer))
    return kept


def _implies(later: tuple[Question, bool], earlier: tuple[Question, bool]) -> bool:
    """After x ≤ 9, x ≤ 4 says it all; after colour ≠ red, so does colour = blue."""
    (question, answer), (old, old_answer) = later, earlier
    if question.column != old.column:
        return False
    if question.gaps_answer is answer and old.gaps_answer is not old_answer:
        return False  # only the earlier question keeps the gaps out
    return answer == old_answer if question.numeric else answer
