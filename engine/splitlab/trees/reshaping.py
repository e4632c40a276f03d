"""Trees that people shape: grown by hand, stopped part-way, or with branches cut off."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.trees.growth import Grower
from splitlab.trees.tree import Node, Tree

if TYPE_CHECKING:
    from collections.abc import Callable

    from splitlab.trees.dataset import Dataset
    from splitlab.trees.growth import Settings
    from splitlab.trees.questions import Question


def grow_by_hand(
    data: Dataset, settings: Settings, questions: dict[str, Question], rows: list[int] | None = None
) -> Tree:
    """Ask the given question at each path. One that leaves a side empty is not asked."""
    grower = Grower(data, settings)

    def node_at(path: str, rows: list[int]) -> Node:
        node = Node(data, path, rows, grower.criterion(path, rows))
        question = questions.get(path)
        if question:
            yes, no = [question.select(data, rows, answer) for answer in (True, False)]
            if yes and no:
                return node.split(question, node_at(path + "y", yes), node_at(path + "n", no))
        node.stop = "pure" if node.criterion.pure else "waiting"
        return node

    return Tree(data, settings, node_at("", list(range(data.size)) if rows is None else rows))


def trimmed(tree: Tree, cut_off: Callable[[Node], bool], stop: str) -> Tree:
    """The tree with a leaf in place of each question for which `cut_off` holds."""

    def kept(node: Node) -> Node:
        if not node.question:
            return node
        if cut_off(node):
            return node.as_leaf(stop)
        left, right = [kept(child) for child in node.children]
        unchanged = left is node.children[0] and right is node.children[1]
        return node if unchanged else node.split(node.question, left, right)

    return tree.with_root(kept(tree.root))


def first_cuts(tree: Tree, count: int) -> Tree:
    """The tree as it stood after this many cuts."""
    later = {node.path for node in tree.cuts[count:]}
    return trimmed(tree, lambda node: node.path in later, "waiting")


def to_depth(tree: Tree, depth: int) -> Tree:
    """The tree that a lower depth limit would have given, without growing it again."""
    return trimmed(tree, lambda node: len(node.path) >= depth, "depth")
