"""Where each node of a tree diagram stands. Geometry only, in whole pixels.

Depth runs left to right. From top to bottom come a node's yes side, the node, then its no side.
An edge leaves its parent straight up or down, so it can never cross another node.
"""

from __future__ import annotations

MARGIN = 8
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
        self.lowest: dict[int, Place] = {}  # the latest card of each level
        self.y = MARGIN + 8 - spacing
        self._place("")
        places = self.places.values()
        self.width = max([place.x + place.width for place in places]) + MARGIN
        self.height = max([place.top + place.height for place in places]) + MARGIN

    def _place(self, path: str) -> None:
        asks = path + "y" in self.sizes
        if asks:
            self._place(path + "y")
        width, height = size = self.sizes[path]
        x = MARGIN + len(path) * self.step
        y = max(self.y + self.spacing, MARGIN + height // 2)
        for above in self.lowest.values():
            if above.x < x + width + CLEARANCE and x < above.x + above.width + CLEARANCE:
                y = max(y, above.top + above.height + CLEARANCE + height // 2)
        if asks:  # the edges must show between this card and each child's level
            y = max(y, self.places[path + "y"].y + height // 2 + CLEARANCE)
        if path[-1:] == "n":
            parent = self.places[path[:-1]]
            y = max(y, parent.top + parent.height + CLEARANCE)
        self.y = y
        place = Place(x, y, size, x + min(width // 2, self.step - self.reach))
        self.places[path] = self.lowest[len(path)] = place
        if asks:
            self._place(path + "n")
