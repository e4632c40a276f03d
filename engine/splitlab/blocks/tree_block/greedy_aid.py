"""Whether a look at the greedy tree gives away a challenge that is to be solved by hand."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice, product
from typing import Any

from splitlab.blocks.tree_block.widget import TreeWidget
from splitlab.experiment.reshapings import ByHand, as_cut
from splitlab.trees.node import Node
from splitlab.ui.claims import holds
from splitlab.ui.widget import create

Json = dict[str, Any]

MOST_TOPS = 50  # a tree with more is taken to hold an answer


def greedy_holds_answer(widget: TreeWidget, claims: Json) -> bool:
    """True if copying the greedy tree, whole or from its root down to anywhere, meets the goal."""
    tops = list(islice(_tops(widget.experiment.before(ByHand).root), MOST_TOPS + 1))
    if len(tops) > MOST_TOPS:
        return True
    copy = create(widget.kind, widget.spec)
    assert isinstance(copy, TreeWidget)
    for cuts in tops:
        copy.preview(cuts=cuts)
        if all(holds(claim, copy.fact(name)) for name, claim in claims.items()):
            return True
    return False


def _tops(node: Node) -> Iterator[Json]:
    """The cuts of every tree to which this one can be pruned."""
    yield {}
    if node.question:
        below = [islice(_tops(child), MOST_TOPS) for child in node.children]
        for parts in product(*below):
            cuts = {path: cut for part in parts for path, cut in part.items()}
            yield {node.path: as_cut(node.question)} | cuts
