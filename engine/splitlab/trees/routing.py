"""Many rows down one tree at once, which is far quicker than one at a time."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from typing import Any

    from splitlab.trees.dataset import Dataset
    from splitlab.trees.tree import Tree


def predictions(tree: Tree, data: Dataset, rows: list[int] | None = None) -> list[Any]:
    """A prediction for each row of the data. If `rows` are given, the others get None."""
    result: list[Any] = [None] * data.size
    waiting = [(tree.root, list(range(data.size)) if rows is None else rows)]
    while waiting:
        node, arrived = waiting.pop()
        if node.question and arrived:
            waiting.append((node.children[0], node.question.select(data, arrived, True)))
            waiting.append((node.children[1], node.question.select(data, arrived, False)))
        else:
            prediction = node.prediction
            for row in arrived:
                result[row] = prediction
    return result
