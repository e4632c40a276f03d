"""The points as marks and as a table. Both are kept until the points change."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.drawing.marks import radius_for
from splitlab.drawing.markup import escape
from splitlab.drawing.plane import marks_path
from splitlab.words import say

if TYPE_CHECKING:
    from typing import Any

    from splitlab.widgets.playground import Playground

    # A point, its pixels, the path command that goes there, and its row of the table.
    Known = tuple[list[Any], tuple[float, float], str, str]

MOST_BADGES = 24  # more stacks than this, and their counts would hide the plot
ROW = '<div role="row">' + '<span role="%s">%%s</span>' * 3 + "</div>"
ROW_END = "</span></div>"


class Crowd:
    def __init__(self, playground: Playground) -> None:
        self.playground = playground
        self.spots: list[tuple[float, float]] = []
        self.known: list[Known] = []
        self._drawn_with: Any = None
        self._looks: Any = None
        self._marks: list[str] = []
        self._rows: list[str] | None = None
        self._labels: list[str] = []
        self._hollow: set[int] = set()

    def marks(self) -> list[str]:
        playground = self.playground
        carried = playground.point if playground.carrying else None
        state = playground.state if carried is None else playground.history.settled
        if self._looks is None or self._looks[0] is not state or self._looks[1] != carried:
            self._looks, self._rows = (state, carried), None
            self._learn_points(state["points"])
            self._labels, self._hollow = playground.learner.labels(), playground.learner.held_out()
            radius = radius_for(len(self.known))
            extras = [tool.on_points(self.spots, radius, carried) for tool in playground.tools]
            self._marks = self._paths(carried) + [
                "<g>%s</g>" % "".join(extras + [self._badges(carried)])
            ]
        return self._marks

    def mark(self, index: int, radius: float) -> str:
        """One point where it is now, which during a drag is not where `marks` has it."""
        playground = self.playground
        spot = "M%.1f %.1f" % playground.plane.at(playground.points[index])
        kind = "sl-hollow" if index in self._hollow else "sl-marks"
        return marks_path([spot], playground.legend.style(self._labels[index]), radius, kind)

    def rows(self) -> list[str]:
        """The table, for a screen reader."""
        if self._rows is None:
            playground, name = self.playground, self.playground.legend.name
            last = say("Class") if playground.label else say("Remarks")
            titles = [escape(name(axis.name)) for axis in playground.plane.axes] + [escape(last)]
            self._rows = [ROW % (("columnheader",) * 3) % tuple(titles)]
            self._rows += [known[3] for known in self.known]
            for tool in playground.tools:
                for row, remark in tool.remarks().items():
                    text = escape(say(" ({remark})", remark=remark))
                    self._rows[row + 1] = self._rows[row + 1][: -len(ROW_END)] + text + ROW_END
        return self._rows

    def _learn_points(self, points: list[list[Any]]) -> None:
        """Points that an edit left alone are the same objects, and need no work."""
        plane, legend = self.playground.plane, self.playground.legend
        same = self._drawn_with == (plane, legend)
        old = self.known if same else []
        self._drawn_with, self.known = (plane, legend), []
        row, shift = ROW % (("cell",) * 3), len(old) - len(points)
        names = {label: escape(legend.name(label)) for label in legend.classes}
        for index, point in enumerate(points):
            if index < len(old) and old[index][0] is point:
                self.known.append(old[index])
            elif 0 <= index + shift < len(old) and old[index + shift][0] is point:
                self.known.append(old[index + shift])
            else:
                spot = plane.at(point)
                cells = (
                    plane.x.quick_text(point[0]),
                    plane.y.quick_text(point[1]),
                    names[point[2]],
                )
                self.known.append((point, spot, "M%.1f %.1f" % spot, row % cells))
        self.spots = [known[1] for known in self.known]

    def _paths(self, carried: int | None) -> list[str]:
        """One path for each class, as thousands of elements would be slow to draw."""
        legend, radius, hollow = self.playground.legend, radius_for(len(self.known)), self._hollow
        paths = []
        for kind in ("sl-hollow", "sl-marks") if hollow else ("sl-marks",):
            spots: dict[str, list[str]] = {label: [] for label in legend.classes}
            for index, known in enumerate(self.known):
                if index != carried and (index in hollow) == (kind == "sl-hollow"):
                    spots[self._labels[index]].append(known[2])
            size = radius - (kind == "sl-hollow") * radius / 6
            paths += [marks_path(spots[c], legend.style(c), size, kind) for c in legend.classes]
        return paths

    def _badges(self, carried: int | None) -> str:
        """Beside each stack, how many points of each class it holds."""
        first: dict[str, int] = {}
        stacks: dict[int, list[int]] = {}
        for index, known in enumerate(self.known):
            if index != carried:
                bottom = first.setdefault(known[2], index)
                if bottom != index and self.known[bottom][0][:2] == known[0][:2]:
                    stacks.setdefault(bottom, [bottom]).append(index)
        bottoms = sorted(stacks)
        if len(bottoms) > MOST_BADGES:  # then only those that a student has just made or touched
            bottoms = [bottom for bottom in bottoms if self.playground.point in stacks[bottom]]
        return "".join([self._badge(stacks[bottom]) for bottom in bottoms])

    def _badge(self, stack: list[int]) -> str:
        legend, labels = self.playground.legend, [self._labels[index] for index in stack]
        width, markup = 4, ""
        for label in legend.classes:
            count = labels.count(label)
            if count:
                markup += marks_path(["M%d 8" % (width + 4)], legend.style(label), 3.4, "sl-solid")
                markup += '<text x="%d" y="12" font-size="11">%d</text>' % (width + 10, count)
                width += 14 + 6 * len(str(count))
        x, y = self.known[stack[0]][1]
        return (
            '<g class="sl-stack" transform="translate(%d %d)">'
            '<rect class="sl-card" width="%d" height="16" rx="8"/>%s</g>'
        ) % (min(int(x) + 7, 400 - width), int(y) - 23, width, markup)
