"""The regions of a classifier that can only be asked about places, with slanted or curved borders.

It is asked at the corners of a grid. Where two neighbouring corners differ, bisection finds the
border between them. A region that lies wholly inside one cell is missed.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.drawing.axes import SIZE

if TYPE_CHECKING:
    from collections.abc import Callable

    from splitlab.trees.runtime import Steps

    Spot = tuple[int, int]  # in pixels
    Asking = Callable[[list[Spot]], Steps[list[str]]]

CELL, BISECTIONS = 18, 3
CORNERS = [(x, y) for y in range(0, SIZE + 1, CELL) for x in range(0, SIZE + 1, CELL)]
ACROSS = SIZE // CELL + 1


def regions_of(asking: Asking) -> Steps[dict[str, str]]:
    """Path commands for each class."""
    labels = yield from asking(CORNERS)
    crossings = yield from _crossings(asking, labels)
    shapes: dict[str, list[str]] = {label: [] for label in set(labels)}
    for start in range(0, len(CORNERS) - ACROSS, ACROSS):
        run = start  # cells of one class that stand side by side are one shape
        for at in range(start, start + ACROSS):
            ring = (at, at + 1, at + 1 + ACROSS, at + ACROSS)
            is_cell = at < start + ACROSS - 1
            if is_cell and len({labels[corner] for corner in ring}) == 1:
                continue
            if run < at:
                width = (at - run) * CELL
                shapes[labels[run]].append(
                    "M%d %dh%dv%dh-%dz" % (CORNERS[run] + (width, CELL, width))
                )
            run = at + 1
            for label in sorted({labels[corner] for corner in ring}) if is_cell else ():
                shapes[label].append(_share_of_cell(label, ring, labels, crossings))
        yield None
    return {label: "".join(own) for label, own in shapes.items()}


def _crossings(asking: Asking, labels: list[str]) -> Steps[dict[tuple[int, int], Spot]]:
    """By the two corners between which it lies."""
    edges = [(at, at + 1) for at in range(len(labels)) if (at + 1) % ACROSS]
    edges += [(at, at + ACROSS) for at in range(len(labels) - ACROSS)]
    edges = [edge for edge in edges if labels[edge[0]] != labels[edge[1]]]
    ends = [(CORNERS[first], CORNERS[second]) for first, second in edges]
    for _ in range(BISECTIONS if edges else 0):
        middles = [_middle(pair) for pair in ends]
        answers = yield from asking(middles)
        ends = [
            (middle, pair[1]) if answer == labels[edge[0]] else (pair[0], middle)
            for edge, pair, middle, answer in zip(edges, ends, middles, answers)
        ]
    return {edge: _middle(pair) for edge, pair in zip(edges, ends)}


def _middle(spots: tuple[Spot, ...]) -> Spot:
    return sum([x for x, _ in spots]) // len(spots), sum([y for _, y in spots]) // len(spots)


def _share_of_cell(
    label: str, ring: tuple[int, ...], labels: list[str], crossings: dict[tuple[int, int], Spot]
) -> str:
    """Where more than two regions meet, each reaches in to the middle of the crossings."""
    sides = [crossings.get((min(a, b), max(a, b))) for a, b in zip(ring, ring[1:] + ring[:1])]
    found = tuple([spot for spot in sides if spot])
    spots = []
    for corner, crossing in zip(ring, sides):
        if labels[corner] == label:
            spots.append(CORNERS[corner])
            spots += [crossing] + [_middle(found)] * (len(found) > 2) if crossing else []
        elif crossing and labels[ring[(ring.index(corner) + 1) % 4]] == label:
            spots.append(crossing)
    return "M%sz" % "L".join(["%d %d" % spot for spot in spots])
