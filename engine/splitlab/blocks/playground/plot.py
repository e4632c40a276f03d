"""A playground's plot as features and gestures see it: its points, their edits, and its places."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.blocks.playground.ground import Ground
from splitlab.blocks.playground.marks import Marks
from splitlab.blocks.playground.points import MAX_POINTS, as_seen, replaced, stacked
from splitlab.drawing.marks import radius_for
from splitlab.drawing.plane import Plane, stroke
from splitlab.experiment import row_ids
from splitlab.experiment.derived import Derived
from splitlab.experiment.sealing import sealed_rows
from splitlab.experiment.setting import changed
from splitlab.trees.numbers import short
from splitlab.ui.features import CURVE, Handle, PlotLayer, RowNotes
from splitlab.words import say

if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from splitlab.blocks.playground.pictures.regions import Picture
    from splitlab.blocks.playground.points import Points
    from splitlab.blocks.tree_block.session import Session
    from splitlab.experiment.models.base import Model
    from splitlab.experiment.pipeline import Experiment
    from splitlab.trees.analysis.regions import Box
    from splitlab.trees.node import Node
    from splitlab.trees.questions import Question
    from splitlab.trees.runtime import Steps
    from splitlab.trees.tree import Tree
    from splitlab.ui.widget import Json

POP_MS = 450


class Plot:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.plane = Plane(session.state["axes"])
        self.label: Any = None
        self.carried: int | None = None
        self.cursor: list[float] | None = None
        self.popped: list[Any] | None = None
        self.marks, self.grounds = Marks(session), Ground(session)
        self._point_marks = Derived(self._marking)
        self.follow(session.state)

    def follow(self, before: Json) -> None:
        """The state has changed by anything but a drag."""
        state = self.session.state
        if state["axes"] != before["axes"]:
            self.plane, self.cursor = Plane(state["axes"]), None
        if not state["classes"]:
            if not isinstance(self.label, float):
                self.label = next((point[2] for point in self.seen if point[2] is not None), 0.0)
        elif self.label not in state["classes"]:
            self.label = state["classes"][0]
        if len(state["points"]) != len(before["points"]):
            self.session.row = None
        self.popped = None

    # Places

    @property
    def points(self) -> Points:
        points: Points = self.session.state["points"]
        return points

    @property
    def seen(self) -> Points:
        return as_seen(self.session.state)

    @property
    def spots(self) -> Sequence[tuple[float, float]]:
        return self.marks.spots_of(self.plane, self.session.pending.state)

    @property
    def plotted(self) -> int:
        return 1 if CURVE in self.session.traits else 2

    @property
    def flat(self) -> bool:
        return len(self.session.experiment.data.columns) == self.plotted

    def values(self, x: float, y: float) -> list[Any]:
        return self.session.experiment.extended([x, y][: self.plotted])

    def box(self, node: Node) -> Box:
        return self.boxes()[node.path]

    def boxes(self) -> dict[str, Box]:
        return self.grounds.boxes(self._picture(), self.session.shown)

    def cut_lines(self, tree: Tree) -> str:
        geometry = self._picture().geometry
        boxes = geometry.boxes(tree)
        return "".join([geometry.line(boxes[n.path], n.question) for n in geometry.tiling(tree)[0]])

    def outline(self, box: Box) -> str:
        return self._picture().geometry.outline(box)

    def line(self, box: Box, question: Question | None) -> str:
        return self._picture().geometry.line(box, question)

    def place_text(self, point: Sequence[Any]) -> str:
        return "(%s, %s)" % (self.plane.x.text(point[0]), self.plane.y.text(point[1]))

    def point_text(self, point: Sequence[Any]) -> str:
        label, place = point[2], self.place_text(point)
        if label is None:
            place = self.plane.x.text(point[0]) if CURVE in self.session.traits else place
            return say("{label} at {place}", label=say("sealed"), place=place)
        if CURVE in self.session.traits:
            return place
        name = self.session.legend.name(label) if isinstance(label, str) else short(label)
        return say("{label} at {place}", label=name, place=place)

    def sealed_notes(self) -> list[str]:
        """How to tell the sealed points, if there are any."""
        if not sealed_rows(self.session.state):
            return []
        curve = CURVE in self.session.traits
        return [say("on the axis: sealed") if curve else say("dashed ring: sealed")]

    # Pictures

    def shows_ensemble(self) -> bool:
        experiment = self.session.experiment
        return experiment.model.shows_ensemble(experiment.state)

    def ground(self) -> str:
        session, picture = self.session, self._picture()
        experiment, tree = session.experiment, None if self.shows_ensemble() else session.shown
        if tree:
            markup = self.grounds.of_tree(picture, tree, session.node.path)
        else:
            markup = self.grounds.of_model(picture, experiment)
        if not (experiment.state.get("residuals") and session.ready and experiment.model.rows):
            return markup
        moves = self.marks.moves
        if self.carried is not None:
            moves = replaced(
                moves, self.carried, "M%.1f %.1f" % self.plane.at(self.points[self.carried])
            )
        return picture.residuals(experiment, moves, tree) + markup

    def point_marks(self) -> list[str]:
        marks: list[str] = self._point_marks(
            self.session.pending, self.carried, self.session.traits
        )
        return marks

    def tree_picture(self, tree: Tree, points: bool = True) -> str:
        """With its first cut dashed."""
        picture, root = self._picture(), tree.root
        boxes = picture.geometry.boxes(tree)
        markup = picture.tree(self.session.experiment, tree, boxes, "")
        markup += stroke(self.line(boxes[""], root.question), "sl-best")
        return markup + "".join(self.point_marks() if points else [])

    def picturing(self, experiment: Experiment, model: Model) -> Steps[str]:
        return self._picture().model(experiment, model)

    def member_picture(self, tree: Tree) -> str:
        return self._picture().member(self.session.experiment, tree)

    def _picture(self) -> Picture:
        return self.grounds.picture(self.plane, self.session.experiment)

    def _marking(self, experiment: Experiment, carried: int | None, _traits: object) -> list[str]:
        paths = self.marks.paths(self.plane, experiment, carried)
        radius = radius_for(len(self.marks.spots))
        extras = [layer.on_points(radius) for layer in self.session.cast(PlotLayer)]
        return paths + ["<g>%s</g>" % "".join(extras + [self.marks.badges(carried)])]

    # Edits

    def choose_point(self, row: int | None) -> None:
        self.put_down()
        self.session.row = row
        if row is not None:
            remarks = [notes.remarks().get(row) for notes in self.session.cast(RowNotes)]
            text = self.point_text(self.seen[row])
            text += "".join([say(" ({remark})", remark=remark) for remark in remarks if remark])
            self.session.ask("announce", say("Selected {point}.", point=text))

    def choose_label(self, label: Any, relabel: bool = False) -> None:
        self.label, row = label, self.session.row
        if relabel and row is not None and not self.session.refuses_edit(row):
            point = self.points[row][:2] + [label]
            news = say("Changed to {point}.", point=self.point_text(point))
            self.session.edit(news, points=replaced(self.points, row, point))

    def tool(self) -> Handle | None:
        """The one in hand. A probe or a cut that has been taken up puts the brush away."""
        tools = [handle for handle in self.session.cast(Handle) if handle.in_hand()]
        tools = [t for t in tools if not t.paints] + [t for t in tools if t.paints]
        for other in tools[1:]:
            other.put_away()
        return tools[0] if tools else None

    def put_tools_away(self) -> None:
        for handle in self.session.cast(Handle):
            handle.put_away()

    def tap(self, x: float, y: float) -> bool:
        """A click, which is the tool's if one is in hand. True if it added a point."""
        tool = self.tool()
        if tool and (tool.paints or self.session.ready):
            tool.tap(x, y)
        if tool or self.session.refuses_edit() or not self.room():
            return False
        session, plane = self.session, self.plane
        point: list[Any] = stacked(self.seen, plane, plane.x.value(x), plane.y.value(y), None)
        point = point + [self.label]
        news = say("Added {point}.", point=self.point_text(point))
        session.edit(news, points=self.points + [point], **row_ids.adding(session.state, 1))
        self.popped = point
        session.ask("later", POP_MS, "unpop", "")
        return True

    def room(self) -> int:
        if len(self.points) >= MAX_POINTS:
            text = say("A playground holds at most {n} points. Remove some first.", n=MAX_POINTS)
            self.session.ask("notify", text)
        return MAX_POINTS - len(self.points)

    def remove_point(self) -> None:
        self.put_down()
        session, row = self.session, self.session.row
        if row is not None and not self.session.refuses_edit(row):
            news = say("Removed {point}.", point=self.point_text(self.points[row]))
            ids = row_ids.keeping(session.state, replaced(list(range(len(self.points))), row))
            session.edit(news, points=replaced(self.points, row), **ids)

    def carry(self, x: float, y: float) -> None:
        """Move the selected point. The model follows as fast as it can."""
        session, row = self.session, self.session.row
        if row is None or (self.carried is None and self.session.refuses_edit(row)):
            return
        if self.points[row][:2] == [x, y]:
            return
        if self.carried is None:
            session.settle()
            self.carried, session.lit, self.popped = row, None, None
        points = replaced(self.points, row, [x, y, self.points[row][2]])
        session.drag(changed(session.state, {"points": points}), ["points"])

    def put_down(self, stack: bool = True) -> None:
        row = self.carried
        if row is not None:
            if stack:
                x, y, _ = self.points[row]
                self.carry(*stacked(self.seen, self.plane, x, y, row))
            self.carried = None
            self.session.end_drag()
            self.session.settle(say("Moved to {place}.", place=self.place_text(self.points[row])))
