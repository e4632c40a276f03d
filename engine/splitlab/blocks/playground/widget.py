"""The playground: points on a plot, and the model that follows them.

Its table stands in the state as `points`, each [x, y, label], with `classes`, `axes` and `target`
(the name of a file's column, or empty). A regression learns y from x; or, where there are no
`classes`, the labels are numbers, and it learns those from x and y.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.blocks.playground.gestures import Gestures
from splitlab.blocks.playground.ground import PICTURES, picture_module
from splitlab.blocks.playground.keys import take_key
from splitlab.blocks.playground.layers import Layers
from splitlab.blocks.playground.plot import Plot
from splitlab.blocks.playground.points import PointFacts, PointTable, checked_points, is_curve
from splitlab.blocks.tree_block.grid import DATA, GAINS, Room
from splitlab.blocks.tree_block.widget import TreeWidget
from splitlab.drawing.axes import DEFAULT_AXES
from splitlab.experiment.setting import changed
from splitlab.ui.features import CURVE, PLANE, PLOT, model_traits
from splitlab.words import say, say_count

if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from splitlab.experiment.pipeline import Experiment
    from splitlab.trees.dataset import Dataset
    from splitlab.ui.widget import Json, Parts, Pointer

HEIGHT = 630  # pixels, in which the plot fills its half of a lesson's width
IN_ONE_FRAME = 2000  # points, up to which one tree's refit usually ends within its frame


class Playground(TreeWidget):
    kind = "playground"
    data_keys = ("points", "classes", "axes")
    by_class = True
    plot: Plot

    def __init__(self, spec: Json) -> None:
        self._table = PointTable()
        super().__init__(spec)
        self.plot = Plot(self)
        self.gestures, self.layers = Gestures(self.plot), Layers(self.plot)
        self._painted: Experiment | None = None  # in the drag now under way
        if not self.is_light():
            self.warm_up()  # so that the first drag finds a model to follow it

    def table(self, state: Json) -> Dataset:
        return self._table.of(state)

    def traits_of(self, state: Json) -> set[str]:
        return model_traits(state) | {PLOT, CURVE if is_curve(state) else PLANE}

    def class_order(self) -> list[str]:
        classes: list[str] = self.state["classes"]
        return [""] if self.state["criterion"] == "squared_error" else classes

    def checked_data(self, state: Json) -> Json:
        points = checked_points(state)
        return (
            state if state["points"] is self.start["points"] else changed(state, {"points": points})
        )

    def preparing(self, experiment: Experiment) -> Iterator[object]:
        return self.plot.grounds.preparing(self.plot.plane, experiment) or iter(())

    def follow(self, before: Json) -> None:
        if self.plot.carried is not None:  # something else, such as Undo, has cut into a drag
            self.plot.carried, self.gestures.holding = None, False
            self.end_drag()
            self.behind = True
            self.start_fit()
        self.plot.follow(before)
        super().follow(before)

    def budget_ms(self) -> int:
        """Where the model will lag behind a drag anyway, the point comes first."""
        lags = self.experiment.model.ensemble or len(self.plot.points) > IN_ONE_FRAME
        return 10 if self.dragging and lags else 20

    # Events

    def expects(self, pointer: Pointer) -> bool:
        return self.gestures.expects(pointer)

    def scrolled_from(self, pointer: Pointer) -> None:
        self.gestures.scrolled_from(pointer)

    def press(self, pointer: Pointer) -> bool:
        return self.gestures.press(pointer)

    def move(self, pointer: Pointer) -> None:
        self.gestures.move(pointer)

    def release(self, pointer: Pointer) -> None:
        self.gestures.release(pointer)

    def cancel(self) -> None:
        self.gestures.cancel()

    def hover(self, pointer: Pointer | None) -> None:
        self.gestures.hover(pointer)

    def do_hold(self, _: str) -> None:
        self.gestures.hold()

    def do_unpop(self, _: str) -> None:
        self.plot.popped = None

    def do_plot_key(self, key: str) -> bool:
        if self.traits != self.state_traits:  # what a key means depends on the kind of model
            self.finished()
        return take_key(self.plot, key) or self.do_shortcut(key)

    # What it shows and tells

    def data_figures(self) -> list[str]:
        count = say_count("{n} point", "{n} points", len(self.plot.points))
        shaded = [] if self.state["classes"] else [say("more colour is higher")]
        return [count] + shaded + self.plot.sealed_notes()

    def data_source(self) -> tuple[list[tuple[str, Any]], list[int]]:
        state, points = self.state, self.plot.points
        order = list(range(len(points)))
        if state["criterion"] == "squared_error":
            listed: Any = [point[: 2 if is_curve(state) else 3] for point in points]
        else:
            listed = tuple((c, [p[:2] for p in points if p[2] == c]) for c in state["classes"])
            order = [row for label in state["classes"] for row in order if points[row][2] == label]
        options: list[tuple[str, Any]] = [("points", listed)]
        if state["axes"] != DEFAULT_AXES:
            options.append(("axes", dict(zip("xy", state["axes"]))))
        return options, order

    def data_facts(self) -> list[Any]:
        return [PointFacts(self.start["points"], self.plot.points, self.spec["explained"])]

    def room(self) -> Room:
        return Room(HEIGHT)

    def picture(self) -> tuple[str, tuple[int, int, int, int]]:
        return self.layers.still()

    def parts(self) -> Parts:
        if self.dragging and self.jobs.urgent() and self.experiment is self._painted:
            return {"hand": self.layers.hand()}  # the point runs ahead, and nothing else is new
        self._painted = self.experiment if self.dragging and self.ready else None
        parts = super().parts()
        if self.grid.draws(DATA):
            parts.update(self.layers.parts(without=GAINS if GAINS in self.grid.closed else ""))
        if self.grid.is_open(DATA) and not self.dragging:
            parts["table"] = self.plot.marks.rows()
        return parts

    def layout(self, parts: Parts) -> str:
        parts = changed(self.on_paper(), self.at_rest())
        return self.frame.layout(parts, self.layers.layout(parts))

    def attributes(self) -> dict[str, str | None]:
        pointer = "carry" if self.dragging else "point" if self.gestures.over_point else None
        return changed(super().attributes(), {"data-pointer": pointer})

    def detail(self) -> Json:
        return changed(super().detail(), {"points": self.plot.seen})

    def modules(self) -> list[str]:
        rules = (False, bool(self.pipeline.decider.settings))
        pictures = [
            picture_module(kind, traits, rule)
            for traits in self.spec["traits"]
            for kind in self.pipeline.models
            for rule in rules
            if kind.name in traits
        ]
        return super().modules() + pictures + [PICTURES + "slanted"] * ("engineered" in self.start)
