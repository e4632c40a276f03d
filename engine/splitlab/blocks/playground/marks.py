"""The points as marks and as a table. Both are kept until the points change."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.blocks.playground.points import as_seen, in_turn, is_curve
from splitlab.drawing.marks import radius_for
from splitlab.drawing.markup import escape
from splitlab.drawing.plane import marks_path
from splitlab.drawing.shading import shade_of, shaded_marks
from splitlab.experiment.derived import Derived
from splitlab.experiment.sealing import sealed_rows
from splitlab.trees.numbers import short
from splitlab.ui.features import PlotLayer, RowNotes
from splitlab.words import say

if TYPE_CHECKING:
    from typing import Any

    from splitlab.blocks.tree_block.session import Session
    from splitlab.drawing.plane import Plane
    from splitlab.experiment.pipeline import Experiment
    from splitlab.ui.widget import Json

MAX_BADGES, CROWDED = 24, 100  # with more stacks or points, the counts would hide the plot
ROW = '<div role="row">' + '<span role="%s">%%s</span>' * 3 + "</div>"
ROW_END = "</span></div>"


class Marks:
    plane: Plane

    def __init__(self, session: Session) -> None:
        self.session = session
        # For each point: its pixels, the path command that goes there, and its row of the table.
        self._points: list[list[Any]] = []
        self.spots: list[tuple[float, float]] = []
        self.moves: list[str] = []
        self._cells: list[str] = []
        self._drawn_with: Any = None
        self._rows: list[str] | None = None
        self._looks: list[Any] = []  # each point's class as the model sees it, or its shade
        self._hollow: set[int] = set()
        self._sealed: set[int] = set()  # these have no look
        self._seen = Derived(as_seen)

    def paths(self, plane: Plane, experiment: Experiment, carried: int | None) -> list[str]:
        """One path for each class, as thousands of elements would be slow to draw."""
        self._rows, state = None, experiment.state
        self.spots_of(plane, state)
        targets = experiment.data.targets
        if not state["classes"]:
            span = experiment.data.target_range()
            self._looks = [shade_of(target, span) for target in targets]
        else:
            self._looks = [""] * len(targets) if experiment.data.regression else targets[:]
        self._sealed = sealed_rows(state)
        for row in self._sealed:
            self._looks[row] = None
        self._hollow, radius = set(experiment.partition.held_out()), radius_for(len(targets))
        solid, hollow = self._looks[:], [None] * len(targets) if self._hollow else []
        for row in self._hollow:
            solid[row], hollow[row] = None, solid[row]
        rings = [self.moves[row] for row in sorted(self._sealed)]
        paths = [_unlabelled(rings, radius * 5 / 6)] if rings else []
        for looks, size in ((hollow, radius * 5 / 6), (solid, radius)):
            if looks and carried is not None:
                looks[carried] = None
            if looks or looks is solid:
                for scale, own in self._by_size(looks):
                    paths += self._paths(self.moves, own, size * scale, looks is hollow)
        return paths

    def _by_size(self, looks: list[Any]) -> list[tuple[float, list[Any]]]:
        """The largest first, so that they hide no others."""
        given = [layer.sizes() for layer in self.session.cast(PlotLayer)]
        sizes = next((own for own in given if own and len(own) == len(looks)), None)
        if not sizes:
            return [(1, looks)]
        return [
            (scale, [look if size == scale else None for look, size in zip(looks, sizes)])
            for scale in sorted(set(sizes), reverse=True)
        ]

    def mark(self, row: int, radius: float) -> str:
        """One point where it is now, which during a drag is not where `paths` has it."""
        if row in self._sealed:
            return _unlabelled([self.moves[row]], radius)
        move = "M%.1f %.1f" % self.plane.at(self.session.state["points"][row])
        paths = self._paths([move], [self._looks[row]], radius, row in self._hollow)
        return "".join([path for path in paths if move in path])

    def rows(self) -> list[str]:
        """The table, for a screen reader."""
        if self._rows is None:
            session, name = self.session, self.session.legend.name
            last = say("Class") if session.legend.classes != [""] else say("Remarks")
            titles = [escape(name(axis.name)) for axis in self.plane.axes] + [escape(last)]
            self._rows = [ROW % (("columnheader",) * 3) % tuple(titles)] + self._cells
            for notes in session.cast(RowNotes):
                for row, remark in notes.remarks().items():
                    text = escape(say(" ({remark})", remark=remark))
                    self._rows[row + 1] = self._rows[row + 1][: -len(ROW_END)] + text + ROW_END
            if self._sealed:
                self._rows[1:] = [self._rows[row + 1] for row in in_turn(self._points)]
        return self._rows

    def _paths(self, moves: list[str], looks: list[Any], radius: float, hollow: bool) -> list[str]:
        if not self.session.state["classes"]:
            marks = [(look, move) for look, move in zip(looks, moves) if look is not None]
            return [shaded_marks(marks, radius, hollow)]
        legend, kind = self.session.legend, "sl-hollow" if hollow else "sl-marks"
        groups = [[move for move, look in zip(moves, looks) if look == c] for c in legend.classes]
        return [
            marks_path(own, legend.style(c), radius, kind) for c, own in zip(legend.classes, groups)
        ]

    def spots_of(self, plane: Plane, state: Json) -> list[tuple[float, float]]:
        """An edit leaves most points alone, before and after the ones that it changed."""
        self.plane, drawn_with, points = plane, (plane, self.session.legend), self._seen(state)
        if points is self._points and drawn_with == self._drawn_with:
            return self.spots
        old = self._points if drawn_with == self._drawn_with else []
        self._points, self._drawn_with = points, drawn_with
        head, tail, shared = 0, 0, min(len(old), len(points))
        while head < shared and old[head] is points[head]:
            head += 1
        while tail < shared - head and old[-1 - tail] is points[-1 - tail]:
            tail += 1
        fresh = self._describe(points[head : len(points) - tail], is_curve(state))
        lists: list[list[Any]] = [self.spots, self.moves, self._cells]
        for kept, new in zip(lists, fresh):
            kept[head : len(kept) - tail] = new
        return self.spots

    def _describe(self, points: list[list[Any]], curve: bool) -> tuple[list[Any], ...]:
        plane, legend = self.plane, self.session.legend
        xs, ys = [point[0] for point in points], [point[1] for point in points]
        spots = list(zip(plane.x.pixels(xs), plane.y.pixels(ys)))
        names, row = {c: escape(legend.name(c)) for c in legend.classes}, ROW % (("cell",) * 3)
        labels = [short(p[2]) if isinstance(p[2], float) else names.get(p[2], "") for p in points]
        heights = plane.y.texts(ys)
        for at in [at for at, point in enumerate(points) if point[2] is None]:
            (heights if curve else labels)[at] = escape(say("sealed"))
        texts = zip(plane.x.texts(xs), heights, labels)
        return spots, ["M%.1f %.1f" % spot for spot in spots], [row % cells for cells in texts]

    def badges(self, carried: int | None) -> str:
        """Beside each stack, how many points of each class it holds."""
        first: dict[str, int] = {}
        stacks: dict[int, list[int]] = {}
        for index, move in enumerate(self.moves):
            if index != carried and index not in self._sealed:
                bottom = first.setdefault(move, index)
                if bottom != index and self._points[bottom][:2] == self._points[index][:2]:
                    stacks.setdefault(bottom, [bottom]).append(index)
        bottoms = sorted(stacks) if self.session.state["classes"] else []
        if len(bottoms) > MAX_BADGES or len(self.spots) > CROWDED:  # then only the selected one
            bottoms = [bottom for bottom in bottoms if self.session.row in stacks[bottom]]
        return "".join([self._badge(stacks[bottom]) for bottom in bottoms])

    def _badge(self, stack: list[int]) -> str:
        legend, labels = self.session.legend, [self._looks[index] for index in stack]
        width, markup = 4, ""
        for label in legend.classes:
            count = labels.count(label)
            if count:
                markup += marks_path(["M%d 8" % (width + 4)], legend.style(label), 3.4, "sl-solid")
                markup += '<text x="%d" y="12" font-size="11">%d</text>' % (width + 10, count)
                width += 14 + 6 * len(str(count))
        x, y = self.spots[stack[0]]
        return (
            '<g class="sl-stack" transform="translate(%d %d)">'
            '<rect class="sl-card" width="%d" height="16" rx="8"/>%s</g>'
        ) % (min(int(x) + 7, 400 - width), int(y) - 23, width, markup)


def _unlabelled(moves: list[str], radius: float) -> str:
    """Dashed rings, in no class's colour."""
    return shaded_marks([(0, move) for move in moves], radius, hollow=True)
