"""Where each node of a tree diagram stands. Geometry only, in whole pixels.

Depth runs left to right. From top to bottom come a node's yes side, the node, then its no side.
An edge leaves its parent straight up or down, so it can never cross another node.
"""

from __future__ import annotations

MARGIN = 8
ANSWER = 12  # the height of a "yes" or "no"
CLEARANCE = 3  # between two cards that stand one above the other


class Place:
    """A card's left edge, middle height and size. Its edges leave from `stem`."""

    def __init__(self, x: int, y: int, size: tuple[int, int], stem: int) -> None:
        self.x, self.y, self.stem = x, y, stem
        self.width, self.height = size
        self.top = y - self.height // 2


class Layout:
    def __init__(
        self, sizes: dict[str, tuple[int, int]], step: int, reach: int, spacing: int
    ) -> None:
        """`sizes` by path. Each level stands `step` to the right, an edge runs at least `reach`
        to its child, and nodes that follow one another stand at least `spacing` apart."""
        self.sizes, self.step, self.reach, self.spacing = sizes, step, reach, spacing
        self.places: dict[str, Place] = {}
        right = max([len(path) * step + sizes[path][0] for path in sizes]) + MARGIN
        self.floor = [MARGIN - CLEARANCE] * (right + MARGIN)  # at each x, the lowest ink so far
        self.y = MARGIN + 8 - spacing
        self._place("")
        self.width, self.height = right + MARGIN, max(self.floor) + MARGIN

    def _place(self, path: str) -> None:
        asks = path + "y" in self.sizes
        if asks:
            self._place(path + "y")
        width, height = size = self.sizes[path]
        x = MARGIN + len(path) * self.step
        floor, end = self.floor, x + width + MARGIN
        y = max(self.y + self.spacing, max(floor[x:end]) + CLEARANCE + height // 2)
        if path:  # the edge that arrives, with its answer above or below it
            above, below = (ANSWER, 2) if path[-1] == "y" else (2, ANSWER)
            y = max(y, max(floor[x - self.step : x]) + CLEARANCE + above)
            floor[x - self.step : x] = [y + below] * self.step
        floor[x:end] = [y + height // 2] * (end - x)
        self.y = y
        self.places[path] = Place(x, y, size, x + min(width // 2, self.step - self.reach))
        if asks:
            self._place(path + "n")
