"""Where a playground's points and axes come from."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, ClassVar, Literal, get_args

from pydantic import model_validator

from splitlab.course.blocks.base import BlockError, Context, Label, Options
from splitlab.course.blocks.table_source import Labels, Read, opened_table, tell_author
from splitlab.course.tree_blocks.base import TreeBlock
from splitlab.course.tree_blocks.changes import Json
from splitlab.course.tree_blocks.controls import REGRESSION, TREE
from splitlab.course.tree_blocks.curves import CURVES
from splitlab.course.tree_blocks.generators import Generate, Shape
from splitlab.course.tree_blocks.point_changes import PointChange, PointsByClass, listed
from splitlab.drawing.axes import axis_around
from splitlab.drawing.legend import COLOUR_NAMES
from splitlab.tables.plane import plane
from splitlab.widgets.plane.points import DEFAULT_AXES, checked_points

TABLE_OPTIONS = ("target", "x", "y", "project", "features", "standardize", "read")
SHAPE_POINTS, SHAPE_NOISE = 120, 0.7  # for the `shapes` control


class AxisOptions(Options):
    """`[0, 100]` is short for `{low: 0, high: 100}`."""

    name: Label | None = None
    """What the tree's questions call it."""
    title: Label | None = None
    """What stands along the axis, if not its name."""
    low: float | None = None
    """Where it starts."""
    high: float | None = None
    """Where it ends."""

    @model_validator(mode="before")
    @classmethod
    def _from_range(cls, value: Any) -> Any:
        is_range = isinstance(value, list) and len(value) == 2
        return {"low": value[0], "high": value[1]} if is_range else value

    def over(self, axis: Json) -> Json:
        return (
            axis | ({"title": self.name} if self.name else {}) | self.model_dump(exclude_none=True)
        )


class Axes(Options):
    x: AxisOptions = AxisOptions()
    """The horizontal axis."""
    y: AxisOptions = AxisOptions()
    """The vertical axis."""


class PlaneOptions(TreeBlock):
    kind: ClassVar[str] = "playground"

    points: PointsByClass | None = None
    """Points by class, such as `{red: [[5, 22]], blue: [[19, 8]]}`; for a regression, one list."""
    generate: Generate | None = None
    """Points in a well-known shape."""
    data: str | None = None
    """A CSV file. It needs `target`, and either `x` and `y` or `project`."""
    target: Label | None = None
    """The file's column to predict."""
    x: Label | None = None
    """The file's column for the horizontal axis."""
    y: Label | None = None
    """The file's column for the vertical axis."""
    project: Literal["pca"] | None = None
    """Plot the first two principal components."""
    features: Labels | None = None
    """The columns to project; by default, every numeric one."""
    standardize: bool = True
    """Whether to scale each column to unit variance before projecting."""
    read: Read = Read()
    """What settles an ambiguous file."""
    classes: Labels = []
    """Classes to offer, in order, even while they have no points."""
    axes: Axes = Axes()
    """The axes' ranges and names. Both run from 0 to 30, or fit a file's values."""
    what_if: Mapping[str, PointChange] = {}
    """Named changes, each with claims of its own, which the prose reads as `ID.NAME.leaves`."""
    solution: PointChange | None = None
    """A change that reaches the goal. Students can ask to see it."""

    _explained: float | None = None

    @property
    def regression(self) -> bool:
        return self.criterion == "squared_error"

    def setting(self) -> str:
        return REGRESSION if self.regression else TREE

    def learner(self) -> str:
        """A module of `splitlab.widgets.learners`."""
        return "regression" if self.regression else "single"

    def needed_tools(self) -> dict[str, Json]:
        needed = super().needed_tools()
        if {"shapes", "all"} & set(self.controls):
            shapes = [Generate(shape=s, n=SHAPE_POINTS, noise=SHAPE_NOISE) for s in get_args(Shape)]
            needed["shapes"] = {"shapes": [[shape.shape, shape.points()] for shape in shapes]}
        return needed

    def start(self, context: Context) -> Json:
        sources = [key for key in ("points", "generate", "data") if getattr(self, key) is not None]
        if len(sources) > 1:
            raise BlockError(
                f"`{sources[0]}` and `{sources[1]}` both give points. Keep one.", sources[1]
            )
        for key in TABLE_OPTIONS:
            if key in self.model_fields_set and self.data is None:
                raise BlockError(f"`{key}` belongs with a `data` file. Add one, or remove it.", key)
        points, classes, axes = self._from_file(context, self.data) if self.data else self._given()
        classes = list(dict.fromkeys([*self.classes, *classes]))
        if self.regression != ("" in classes) and (points or self.points):
            form = "one list, `[[1, 2], ...]`" if self.regression else "by class, `red: [[1, 2]]`"
            remedy = f"write the points {form}" if self.points else "choose a shape that suits it"
            raise BlockError(f"With `criterion: {self.criterion}`, {remedy}.", sources[0])
        if self.regression:
            classes = [""]
        elif len(classes) < 2:
            classes += [name for name in COLOUR_NAMES if name not in classes][: 2 - len(classes)]
        axes = [self.axes.x.over(axes[0]), self.axes.y.over(axes[1])]
        state = {"points": points, "classes": classes, "axes": axes}
        self._check_points(state, sources[0] if sources else "classes")
        learner = f"splitlab.widgets.learners.{self.learner()}"
        return {"state": state, "learner": learner, "explained": self._explained}

    def _given(self) -> tuple[list[Any], list[str], list[Json]]:
        if self.generate:
            classes = [""] if self.generate.shape in CURVES else self.generate.classes
            return self.generate.points(), classes, DEFAULT_AXES
        return listed(self.points or {}), list(self.points or {}), DEFAULT_AXES

    def _from_file(self, context: Context, data: str) -> tuple[list[Any], list[str], list[Json]]:
        if self.target is None:
            raise BlockError("Name the column to predict, as `target: COLUMN`.", "data")
        with opened_table(context, data, self.read, self.target) as table:
            flat = plane(
                table,
                self.target,
                x=self.x,
                y=self.y,
                project=self.project,
                features=self.features,
                standardize=self.standardize,
                regression=self.regression,
            )
        tell_author(data, flat.notes)
        self._explained = sum(flat.explained) if flat.explained else None
        axes = [
            axis_around([point[0] for point in flat.points], flat.x_name, flat.x_title),
            axis_around([point[1] for point in flat.points], flat.y_name, flat.y_title),
        ]
        classes = [""] if self.regression else flat.classes
        return [list(point) for point in flat.points], classes, axes

    def _check_points(self, state: Json, source: str) -> None:
        x, y = state["axes"]
        for name, axis in zip("xy", state["axes"]):
            if not axis["low"] < axis["high"]:
                raise BlockError("An axis runs from low to high. Swap its ends.", "axes", name)
        if x["name"] == y["name"]:
            raise BlockError("Both axes have the same name. Change one.", "axes")
        for a, b, label in state["points"]:
            if not (x["low"] <= a <= x["high"] and y["low"] <= b <= y["high"]):
                where = (
                    ("points", label, self.points[label].index((a, b)))
                    if self.points
                    else ("axes",)
                )
                raise BlockError(
                    f"The point [{a:g}, {b:g}] lies outside the axes "
                    f"({x['low']:g} to {x['high']:g}, {y['low']:g} to {y['high']:g}). "
                    "Move it, or widen them, as in `axes: {x: [0, 100], y: [0, 100]}`.",
                    *where,
                )
        try:
            checked_points(state)
        except ValueError as error:
            raise BlockError(f"Too much for one plot: {error}. Use less.", source) from None
