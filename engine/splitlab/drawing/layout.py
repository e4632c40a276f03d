"""Where each node of a tree diagram stands. Geometry only, in whole pixels."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from splitlab.trees.node import Node

    Sizes = dict[str, tuple[int, int]]

WIDTH, HEIGHT = 450, 340  # the room that a diagram tries to fit
MARGIN = 8
ANSWER = 12  # the height of a "yes" or "no"
CLEARANCE = 3  # between two cards that stand one above the other


class Layout:
    """Places the nodes that have `sizes`. All is by path, and `answers` holds the width of the
    words on the edge into each node."""

    compacts = False  # whether a large tree takes compact cards
    open_leaves = 0  # the most that a page shows before it folds subtrees
    downwards = False
    answer_class = ""

    def __init__(self, root: Node, sizes: Sizes, answers: dict[str, int], compact: bool) -> None:
        self.sizes, self.answers = sizes, answers
        self.anchors: dict[str, tuple[int, int]] = {}  # where an edge meets the node's card
        self.edges: dict[str, str] = {}  # path commands, from the parent
        self.width = self.height = 0
        self.arrange(root, compact)

    def arrange(self, root: Node, compact: bool) -> None:
        raise NotImplementedError

    def corner(self, path: str, size: tuple[int, int]) -> tuple[int, int]:
        """The top left corner of a card of this size."""
        raise NotImplementedError

    def answer_at(self, path: str, stroke: int) -> tuple[int, int]:
        """Where the answer is written, on an edge that is `stroke` pixels thick."""
        raise NotImplementedError

    def holds(self, sizes: Sizes) -> bool:
        """Whether a part of the tree fits in these places, though its leaves have other sizes."""
        return True

    def is_open(self, node: Node) -> bool:
        return bool(node.children) and node.children[0].path in self.sizes


class LeftToRight(Layout):
    """From top to bottom come the first half of a node's branches, the node, then the rest.

    An edge leaves its parent straight up or down, so it can never cross another node.
    """

    compacts, open_leaves, answer_class = True, 32, "sl-answer"

    def arrange(self, root: Node, compact: bool) -> None:
        sizes, first = self.sizes, len(root.path)
        self.reaches = [0] * (max([len(path) for path in sizes]) + 1)  # of the edges, by depth
        for path, width in self.answers.items():
            self.reaches[len(path)] = max(self.reaches[len(path)], width + 8)
        widest = max([sizes[path[:-1]][0] for path in self.answers] or [0])
        # The widest step at which every card still ends within the room.
        fitting = [(WIDTH - 16 - sizes[path][0]) // (len(path) - first) for path in self.answers]
        step = min(fitting + [widest + 38, 150])
        self.lefts = [MARGIN] * (first + 1)
        for reach in self.reaches[first + 1 :]:
            self.lefts.append(self.lefts[-1] + max(step, reach + 9))
        self.width = max([self.lefts[len(path)] + sizes[path][0] for path in sizes]) + MARGIN
        self.spacing = 12 if compact else min(44, max((HEIGHT - 60) // len(sizes), 22))
        self.floor = [MARGIN - CLEARANCE] * self.width  # at each x, the lowest ink so far
        self.y = MARGIN + 8 - self.spacing
        self.under: set[str] = set()  # the nodes whose answer hangs below their edge
        self._place(root)
        self.height = max(self.floor) + MARGIN

    def corner(self, path: str, size: tuple[int, int]) -> tuple[int, int]:
        x, y = self.anchors[path]
        return x, y - size[1] // 2

    def answer_at(self, path: str, stroke: int) -> tuple[int, int]:
        x, y = self.anchors[path]
        return x - 4, y + 11 + stroke // 2 if path in self.under else y - 4 - stroke // 2

    def _place(self, node: Node) -> None:
        path, depth = node.path, len(node.path)
        children = node.children if self.is_open(node) else ()
        half = len(children) // 2
        for child in children[:half]:
            self._place(child)
        width, height = self.sizes[path]
        x = self.lefts[depth]
        floor, end = self.floor, x + width + MARGIN
        y = max(self.y + self.spacing, max(floor[x:end]) + CLEARANCE + height // 2)
        if path in self.answers:  # the edge that arrives, with its answer
            start = self.lefts[depth - 1]
            above, below = (2, ANSWER + 2) if path in self.under else (ANSWER + 2, 2)
            y = max(y, max(floor[start:x]) + CLEARANCE + above)
            floor[start:x] = [y + below] * (x - start)
        floor[x:end] = [y + height - height // 2] * (end - x)
        self.y, self.anchors[path] = y, (x, y)
        if children:
            if len(children) == 2:
                self.under.add(children[1].path)
            for child in children[half:]:
                self._place(child)
            stem = min(x + width // 2, self.lefts[depth + 1] - self.reaches[depth + 1])
            for child in children:
                right, level = self.anchors[child.path]
                start = y - height // 2 + (height if level > y else 0)
                self.edges[child.path] = "M%d %dV%dH%d" % (stem, start, level, right)
