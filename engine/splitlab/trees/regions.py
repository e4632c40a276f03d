"""Each node owns a box: every question on the way to it moves one of the box's walls."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from splitlab.trees.tree import Tree

    Box = list[tuple[float, float]]  # for each column, the values above low and up to high


def regions(tree: Tree, bounds: Box) -> dict[str, Box]:
    """The part of `bounds` that each node owns, by path. Categories move no walls."""
    boxes = {"": bounds}
    for node in tree.cuts:
        box = boxes[node.path]
        left, right = box[:], box[:]
        if node.question and node.question.numeric:
            column = node.question.column
            low, high = box[column]
            wall = min(max(node.question.pivot, low), high)
            left[column], right[column] = (low, wall), (wall, high)
        boxes[node.path + "y"], boxes[node.path + "n"] = left, right
    return boxes
