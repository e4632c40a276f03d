"""The `playground` block: where its points and axes come from."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Literal, get_args

from pydantic import model_validator

from splitlab.authoring.block import BlockError, Context, Label, Options
from splitlab.authoring.table_source import Columns, DataFile, Labels, Read
from splitlab.blocks.playground.changes import PointChange, PointsByClass, listed
from splitlab.blocks.playground.curves import CURVES
from splitlab.blocks.playground.generators import Generate, Shape
from splitlab.blocks.playground.points import PointTable, checked_points, is_curve
from splitlab.blocks.tree_block.block import TreeBlock
from splitlab.blocks.tree_block.changes import Json
from splitlab.drawing.axes import DEFAULT_AXES, axis_around
from splitlab.drawing.legend import COLOUR_NAMES
from splitlab.tables.plane import Plane
from splitlab.tables.selection import Choice
from splitlab.trees.dataset import Dataset
from splitlab.ui.features import CURVE, PLANE, PLOT

PCA_OPTIONS = ("features", "exclude", "standardize")
TABLE_OPTIONS = (
    "target",
    "x",
    "y",
    "project",
    *PCA_OPTIONS,
    "row_names",
    "read",
    "noted",
    "sample",
    "sample_seed",
)
SHAPE_POINTS, SHAPE_NOISE = 120, 0.7  # for the `shapes` control


class AxisOptions(Options):
    """`[0, 100]` is short for `{low: 0, high: 100}`."""

    name: Label | None = None
    """What the tree's questions call the axis."""
    title: Label | None = None
    """What stands along the axis, if not its name."""
    low: float | None = None
    """The lowest value on the axis."""
    high: float | None = None
    """The highest value on the axis."""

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


class PlaygroundBlock(TreeBlock):
    """Points to drag, and the model that follows them."""

    kind: ClassVar[str] = "playground"

    points: PointsByClass | None = None
    """Points by class, such as `{red: [[5, 22]], blue: [[19, 8]]}`; for a regression, one list of
    `[x, y]` or of `[x, y, target]`."""
    generate: Generate | None = None
    """Points in a well-known shape."""
    data: str | None = None
    """A CSV, workbook or ARFF file. It needs `target`, and either `x` and `y` or `project`."""
    target: Label | None = None
    """The file's column to predict."""
    x: Label | None = None
    """The file's column for the horizontal axis."""
    y: Label | None = None
    """The file's column for the vertical axis."""
    project: Literal["pca"] | None = None
    """Plot the first two principal components."""
    features: Columns | None = None
    """The columns to project; by default, every numeric one."""
    exclude: Labels = []
    """In place of `features`, the columns to leave out of the projection."""
    standardize: bool = True
    """Whether to scale each column to unit variance before projecting."""
    row_names: Label | None = None
    """A column that names the rows, and is never asked about; by default, a file's row ids."""
    read: Read = Read()
    """How to read a file that is ambiguous."""
    noted: bool = False
    """The build's notes on this file, as on its gaps, are as you meant. They are not repeated."""
    classes: Labels = []
    """Classes to offer, in order, even while they have no points."""
    axes: Axes = Axes()
    """The axes' ranges and names. Both run from 0 to 30, or fit a file's values."""
    what_if: Mapping[str, PointChange] = {}
    """Named changes, each with claims of its own, which the prose reads as `ID.NAME.leaves`."""
    solution: PointChange | None = None
    """A change that reaches the goal. Students can ask to see it."""

    _explained: float | None = None
    _target: str = ""
    _read: tuple[DataFile, Plane, list[int]]  # a file, all its points, and the rows drawn of them

    def views(self, state: Json, any_task: bool) -> list[tuple[str, set[str]]]:
        if any_task:
            return [("entropy", {PLOT, PLANE})] + [
                ("squared_error", {PLOT, t}) for t in (CURVE, PLANE)
            ]
        return [(self.criterion, {PLOT, CURVE if is_curve(state) else PLANE})]

    def start(self, context: Context) -> tuple[Json, Dataset]:
        sources = [key for key in ("points", "generate", "data") if getattr(self, key) is not None]
        if len(sources) > 1:
            raise BlockError(
                f"`{sources[0]}` and `{sources[1]}` both give points. Keep one.", sources[1]
            )
        for key in TABLE_OPTIONS:
            if key in self.model_fields_set and self.data is None:
                raise BlockError(f"`{key}` belongs with a `data` file. Add one, or remove it.", key)
        if self.group_column and self.data is None:
            advice = "Add one, or name each point's group in `group_of`."
            raise BlockError(f"`groups` is a column of a `data` file. {advice}", "groups")
        given = self._from_file(context, self.data) if self.data else self._given(context)
        points, classes, axes = given
        classes = list(dict.fromkeys([*self.classes, *classes]))
        valued = {not isinstance(point[2], str) for point in points}
        if self.regression != ("" in classes) and (points or self.points):
            raise BlockError(self._wrong_form(), sources[0])
        if True in valued and (False in valued or not self.regression):
            message = "Write each point as `[x, y]`, or in a regression each as `[x, y, target]`."
            raise BlockError(message, sources[0])
        if self.regression:
            classes = [] if True in valued else [""]
        elif len(classes) < 2:
            classes += [name for name in COLOUR_NAMES if name not in classes][: 2 - len(classes)]
        axes = [self.axes.x.over(axes[0]), self.axes.y.over(axes[1])]
        state = {"points": points, "classes": classes, "axes": axes, "target": self._target}
        state["criterion"] = self.criterion
        if self.group_column:
            _, whole, rows = self._read
            state["group_of"] = [(whole.groups or [])[row] for row in rows]
        self._check_points(state, sources[0] if sources else "classes")
        spec: Json = {"state": state, "explained": self._explained}
        if {"shapes", "all"} & set(self.controls):
            shapes = [Generate(shape=s, n=SHAPE_POINTS, noise=SHAPE_NOISE) for s in get_args(Shape)]
            spec["shapes"] = [[shape.shape, shape.points()] for shape in shapes]
        return spec, PointTable().of(state)

    def _spec(self, context: Context) -> Json:
        """Principal components are learned, so held-out rows have no say in them. The sets follow
        from the labels and groups alone, and are dealt first."""
        spec = super()._spec(context)
        state = spec["state"]
        if not (self.project and state.get("roles", "").strip(".")):
            return spec
        file, whole, rows = self._read
        learning = [row for row, letter in zip(rows, state["roles"]) if letter == "."]
        flat = file.projected_from(learning, self.standardize)
        # Saved work may hold points on the components of all rows, and must fit the axes.
        axes = _axes_around(flat, whole.points)
        state["points"] = [list(flat.points[row]) for row in rows]
        state["axes"] = [self.axes.x.over(axes[0]), self.axes.y.over(axes[1])]
        self._check_points(state, "data")
        return spec | {"explained": sum(flat.explained or ())}

    def _wrong_form(self) -> str:
        """The points are a regression's and the block is not one, or the other way round."""
        shape = self.generate.shape if self.generate else None
        if not self.regression:
            what = f"The shape `{shape}`" if shape else "One list of points"
            other = "choose a shape with classes" if shape else "write them as `red: [[1, 2]]`"
            return f"{what} makes a regression. Add `criterion: squared_error`, or {other}."
        cause = "Boosting" if self.boosting else "`criterion: squared_error`"
        curves = f"Choose a shape from `{'`, `'.join(CURVES)}`."
        remedy = curves if shape else "Write the points as one list, `[[1, 2], ...]`."
        remedy += " To boost classes, give `method: log_loss`." if self.boosting else ""
        return f"{cause} predicts a number, but these points have classes. {remedy}"

    def _check_columns(self) -> None:
        if self.project:
            idle, why = ["x", "y"], "with `project`, which makes both axes. Keep one"
        else:
            idle, why = [*PCA_OPTIONS], "without `project: pca`. Add that, or remove it"
        for key in idle:
            if key in self.model_fields_set:
                raise BlockError(f"`{key}` does nothing {why}.", key)

    def _given(self, context: Context) -> tuple[list[Any], list[str], list[Json]]:
        if self.generate:
            classes = [""] if self.generate.shape in CURVES else self.generate.classes
            seed = context.seed(self.generate.seed, 2**32)
            return self.generate.model_copy(update={"seed": seed}).points(), classes, DEFAULT_AXES
        return listed(self.points or {}), list(self.points or {}), DEFAULT_AXES

    def _from_file(self, context: Context, data: str) -> tuple[list[Any], list[str], list[Json]]:
        if self.target is None:
            raise BlockError("Name the column to predict, as `target: COLUMN`.", "data")
        self._check_columns()
        features, regression, groups = self.features or (), self.regression, self.group_column
        choice = Choice(self.target, features, self.exclude, self.row_names, regression, groups)
        file = DataFile(context, data, self.read, choice, self.noted)
        flat = file.plane(self.x, self.y, self.project, self.standardize)
        self._file_columns, self._target = file.columns, flat.target
        self._explained = sum(flat.explained) if flat.explained else None
        classes = [""] if self.regression else flat.classes
        rows = self.sampled(len(flat.points), context)
        self._read = file, flat, rows
        return [list(flat.points[row]) for row in rows], classes, _axes_around(flat)

    def _check_points(self, state: Json, source: str) -> None:
        x, y = state["axes"]
        for name, axis in zip("xy", state["axes"]):
            if not axis["low"] < axis["high"]:
                raise BlockError("An axis runs from low to high. Swap its ends.", "axes", name)
        if x["name"] == y["name"]:
            raise BlockError("Both axes have the same name. Change one.", "axes")
        for a, b, label in state["points"]:
            if not (x["low"] <= a <= x["high"] and y["low"] <= b <= y["high"]):
                label = label if isinstance(label, str) else ""
                spots = [spot[:2] for spot in self.points[label]] if self.points else None
                where = ("points", label, spots.index((a, b))) if spots else ("axes",)
                raise BlockError(
                    f"The point [{a:g}, {b:g}] lies outside the axes "
                    f"({x['low']:g} to {x['high']:g}, {y['low']:g} to {y['high']:g}). "
                    f"Move it, or widen them: `axes: {_wide_enough(state)}`.",
                    *where,
                )
        try:
            checked_points(state)
        except ValueError as error:
            raise BlockError(f"Too much for one plot: {error}. Use less.", source) from None


def _axes_around(flat: Plane, others: Sequence[Any] = ()) -> list[Json]:
    points = [*flat.points, *others]
    return [
        axis_around([point[0] for point in points], flat.x_name, flat.x_title),
        axis_around([point[1] for point in points], flat.y_name, flat.y_title),
    ]


def _wide_enough(state: Json) -> str:
    ranges = []
    for at, axis in enumerate(state["axes"]):
        values = [axis["low"], axis["high"], *(point[at] for point in state["points"])]
        ranges.append(f"{'xy'[at]}: [{math.floor(min(values))}, {math.ceil(max(values))}]")
    return "{" + ", ".join(ranges) + "}"
