"""Judging a tree on rows that it did not learn from.

A *loss* is a total over rows: of wrong answers, or in a regression of squared errors. Every node
has a prediction, so one trip of the rows down a large tree gives the loss at every node, and with
that the score of every smaller tree inside it. Nothing is grown twice.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.trees.growth import Grower
from splitlab.trees.runtime import total
from splitlab.trees.tree import Tree

if TYPE_CHECKING:
    from collections.abc import Generator, Iterator
    from typing import Any

    from splitlab.trees.tree import Node

    Losses = dict[str, float]  # by path: the loss of the rows that arrive, if they stopped there


def arrivals(tree: Tree, rows: list[int]) -> Iterator[tuple[Node, list[int]]]:
    """Each node, with those of these rows of the tree's data that reach it."""
    waiting = [(tree.root, rows)]
    while waiting:
        node, here = waiting.pop()
        yield node, here
        if node.question:
            for child, answer in zip(node.children, (True, False)):
                waiting.append((child, node.question.select(tree.data, here, answer)))


def loss_at(tree: Tree, node: Node, rows: list[int]) -> float:
    targets, guess = tree.data.targets, node.prediction
    if tree.data.regression:
        return total([(targets[row] - guess) * (targets[row] - guess) for row in rows])
    return len([1 for row in rows if targets[row] != guess])


def losses(tree: Tree, rows: list[int]) -> Generator[None, None, Losses]:
    """Yields between nodes, as growth does."""
    found: Losses = {}
    for node, here in arrivals(tree, rows):
        found[node.path] = loss_at(tree, node, here)
        yield None
    return found


def training_losses(tree: Tree) -> Losses:
    """`losses` for the tree's own rows, which its nodes have counted already."""
    return {
        node.path: node.n - max(node.counts) if node.counts else node.n * node.impurity
        for node in tree.nodes
    }


def score(regression: bool, loss: float, rows: int) -> float:
    """Accuracy, or in a regression the mean squared error."""
    return max(loss, 0) / rows if regression else (rows - loss) / rows


def score_on(tree: Tree, rows: list[int]) -> float:
    at_leaves = [loss_at(tree, n, here) for n, here in arrivals(tree, rows) if not n.question]
    return score(tree.data.regression, total(at_leaves), len(rows))


def scores_while_pruning(
    tree: Tree, found: Losses, rows: int, steps: list[list[str]]
) -> list[float]:
    """The tree's score, and its score after each step in turn has taken its cuts away."""
    loss = total([found[leaf.path] for leaf in tree.leaves])
    scores = [score(tree.data.regression, loss, rows)]
    for cuts in steps:
        loss += total([found[cut] - found[cut + "y"] - found[cut + "n"] for cut in cuts])
        scores.append(score(tree.data.regression, loss, rows))
    return scores


def scores_by_depth(tree: Tree, found: Losses, rows: int, deepest: int) -> list[float]:
    """The score under each depth limit from 0 to `deepest`, which is at least the tree's depth."""
    levels: list[list[str]] = [[] for _ in range(deepest)]
    for node in tree.cuts:
        levels[deepest - 1 - len(node.path)].append(node.path)
    return list(reversed(scores_while_pruning(tree, found, rows, levels)))


def best_place(regression: bool, scores: list[float]) -> int:
    """Where the best score comes first. With the simplest tree first, a tie goes to it."""
    best = min(scores) if regression else max(scores)
    return next(at for at, value in enumerate(scores) if abs(value - best) <= best * 1e-9)


def deepened(tree: Tree, depth: int) -> Generator[Any, None, Tree]:
    """The tree that a higher depth limit would have given: only its stopped leaves grow on."""
    grower = Grower(tree.data, tree.settings.but(max_depth=depth))

    def grown_on(node: Node) -> Generator[Any, None, Node]:
        if node.question:
            left = yield from grown_on(node.children[0])
            right = yield from grown_on(node.children[1])
            if left is not node.children[0] or right is not node.children[1]:
                node = node.split(node.question, left, right)
        elif node.stop == "depth":
            node = yield from grower.node(node.path, node.rows, None)
        return node

    root = yield from grown_on(tree.root)
    return Tree(tree.data, grower.settings, root)
