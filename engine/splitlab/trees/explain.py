"""Why this question and not another: the candidates at a node, ranked."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.trees.growth import Grower
from splitlab.trees.splits import BARRED, best_split, first_reaching, tie_level

if TYPE_CHECKING:
    from splitlab.trees.questions import Question
    from splitlab.trees.splits import Candidates
    from splitlab.trees.tree import Node, Tree

    Scored = tuple[Question, float]


def candidates_at(tree: Tree, node: Node) -> list[Candidates]:
    """Each column's questions at this node, whether or not the node went on to ask one."""
    if node.candidates is None:
        node.candidates = Grower(tree.data, tree.settings).candidates(node)
    return node.candidates


def best_by_column(tree: Tree, node: Node) -> list[Scored | None]:
    """Each column's best question, or None where it has nothing to ask."""
    return [best_split([column]) for column in candidates_at(tree, node)]


def ranking(tree: Tree, node: Node, count: int) -> list[Scored]:
    """The best few questions, best first, in the order in which growth would prefer them."""
    columns = candidates_at(tree, node)
    remaining = [column.gains()[:] for column in columns]
    tops = [column.top() for column in columns]
    ranked: list[Scored] = []
    while len(ranked) < count and max(tops or [BARRED]) != BARRED:
        enough = tie_level(max(tops), node.criterion)
        column = first_reaching(tops, max(tops), enough)
        gains = remaining[column]
        index = first_reaching(gains, tops[column], enough)
        ranked.append((columns[column].question(index), max(gains[index], 0.0)))
        gains[index] = BARRED
        tops[column] = BARRED if _mirrored(columns[column]) else max(gains)
    return ranked


def tied(node: Node, gain: float, other: float) -> bool:
    return abs(gain - other) <= node.criterion.tolerance


def gain_of(tree: Tree, node: Node, question: Question) -> float | None:
    """What any question would gain here; None if every row gives the same answer."""
    yes = question.select(tree.data, node.rows, True)
    if not 0 < len(yes) < node.n:
        return None
    return max(node.criterion.gain(node.criterion.tally(tree.data.outcomes_of(yes))), 0.0)


def _mirrored(column: Candidates) -> bool:
    """With two categories, the second question is only the first turned round."""
    numeric = column.data.columns[column.column].numeric
    return not numeric and not column.gaps and len(column.gains()) == 2
