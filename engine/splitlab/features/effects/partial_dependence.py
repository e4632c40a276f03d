"""Partial dependence, over each row's own curve."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.drawing.chart import Chart, Scale, scale_around
from splitlab.experiment.partial_dependence import mean_curve, own_curves, values_to_try
from splitlab.experiment.setting import Setting
from splitlab.features.effects.of_a_class import ClassName, Name, OfAClass
from splitlab.trees.numbers import percent, places_for, rounded, short
from splitlab.trees.random_state import RandomState
from splitlab.ui.controls import choice, toggle
from splitlab.ui.panels import note, row
from splitlab.words import in_a_row, say

if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from splitlab.experiment.pipeline import Experiment
    from splitlab.trees.dataset import Dataset, Rows
    from splitlab.trees.runtime import Steps
    from splitlab.ui.widget import Json

MOST_ROWS, MOST_CURVES = 400, 30  # in the mean, and in the picture


class ColumnName(Name):
    def names(self, table: Dataset) -> Sequence[str]:
        return [column.name for column in table.columns]


COLUMN = ColumnName(
    "dependence_column", None, "The column that `partial_dependence` varies; by default, the first."
)
CLASS = ClassName(
    "dependence_class", None, "The class whose share it draws; by default, the positive or last."
)
OWN_CURVES = Setting("own_curves", True, "Whether it draws rows' own curves under their mean.")


class PartialDependence(OfAClass):
    """What the model predicts as one column varies: for each row, and on average."""

    name = tab = "partial_dependence"
    settings = (COLUMN, CLASS, OWN_CURVES)
    class_key = CLASS.name
    ignoring = (OWN_CURVES.name,)

    def title(self) -> str:
        return say("Vary a column")

    def column(self, experiment: Experiment) -> int:
        names, chosen = COLUMN.names(experiment.data), experiment.state[COLUMN.name]
        return names.index(chosen) if chosen in names else 0

    def source(self) -> Json:
        """A lesson can name only the table's own columns, and none that a control has added."""
        own = COLUMN.names(self.view.pending.table)
        return {} if self.view.state[COLUMN.name] in own else {COLUMN.name: None}

    def inputs(self, experiment: Experiment) -> object:
        return experiment.inputs(), self.column(experiment), self.outcome(experiment)

    def working(self, experiment: Experiment) -> Steps[Json]:
        place, learning = self.column(experiment), experiment.partition.learning
        column, rows = experiment.data.columns[place], _some(learning, MOST_ROWS)
        values = values_to_try(column, rows)
        yield None
        curves = yield from own_curves(
            experiment.model, rows, place, values, self.outcome(experiment)
        )
        ranges = [max(curve) - min(curve) for curve in curves if curve]
        shown = [curves[at] for at in _some(list(range(len(rows))), MOST_CURVES)]
        places = places_for([0.0], max(ranges or [0]) or 1e-9) + 1  # so the page holds few digits
        return {
            "column": column.name,
            "label": self.label(experiment),
            "values": values,
            "mean": mean_curve(curves),
            "curves": [[rounded(height, places) for height in curve] for curve in shown],
            "own_range": sum(ranges) / len(rows),
            "rows": len(rows),
        }

    def fields(self) -> str:
        view, names = self.view, COLUMN.names(self.view.pending.data)
        options = [(name, view.legend.name(name)) for name in names]
        chosen = names[self.column(view.pending)]
        columns = choice(say("Column"), "partial_dependence.column", options, chosen, False)
        curves = toggle(say("Own curves"), "partial_dependence.curves", view.state["own_curves"])
        return row(columns + self.class_choice() + curves)

    def do_column(self, name: str) -> None:
        self.view.edit(dependence_column=name)

    def do_curves(self, _: str) -> None:
        self.view.edit(own_curves=not self.view.state["own_curves"])

    def showing(self, result: Json) -> str:
        if not result["values"]:
            return note(say("This column has no values to try."))
        story = self._story(result)
        chart, along = self._chart(result, story)
        if self.view.state["own_curves"]:
            curves = [list(zip(along, curve)) for curve in result["curves"]]
            chart.bundle(say("Own curves of {n} rows", n=len(curves)), curves)
        mean = list(zip(along, result["mean"]))
        chart.line(say("Mean of {n} rows", n=result["rows"]), mean, 0, marks=len(mean) <= 8)
        return chart.markup() + note(story)

    def _chart(self, result: Json, story: str) -> tuple[Chart, list[float]]:
        """Its axes hold the rows' own curves even while those are hidden, so that none moves."""
        name, values = self.view.legend.name, result["values"]
        title = name(result["column"])
        if isinstance(values[0], str):
            x = Scale(title, names=[name(word) for word in values])
            values = list(range(len(values)))
        else:
            x = Scale(title, values[0], values[-1])
        if result["label"]:
            y = Scale(say("Share of {label}", label=name(result["label"])), percent=True)
        else:
            ends = [end(c) for c in result["curves"] + [result["mean"]] for end in (min, max)]
            y = scale_around(say("Prediction"), ends)
        return Chart(story, x, y, 360, 230), values

    def _story(self, result: Json) -> str:
        mean, is_share = result["mean"], bool(result["label"])
        low, high = [percent(at) if is_share else short(at, 3) for at in (min(mean), max(mean))]
        words = {"column": self.view.legend.name(result["column"]), "low": low, "high": high}
        story = say("As {column} varies, the mean stays between {low} and {high}.", **words)
        if not self.view.state["own_curves"]:
            return story
        if is_share:
            points = int(100 * result["own_range"] + 0.5)
            own = say("A row's own curve spans {n} percentage points on average.", n=points)
        else:
            own = say("A row's own curve spans {n} on average.", n=short(result["own_range"], 3))
        return in_a_row(story, own)

    def fact_mean_range(self) -> Any:
        """How far the partial dependence, the rows' mean curve, spans from lowest to highest."""
        mean = (self.exact() or {}).get("mean")
        return max(mean) - min(mean) if mean else None

    def fact_own_range(self) -> Any:
        """How far a row's own curve spans from lowest to highest, on average."""
        return (self.exact() or {}).get("own_range")


def _some(rows: Rows, most: int) -> Rows:
    """One at random from each of so many equal stretches, as a table may repeat a pattern."""
    if len(rows) <= most:
        return rows
    stretch, chances = len(rows) / most, RandomState(0).uniforms(most)
    starts = [int(at * stretch) for at in range(most)] + [len(rows)]
    return [rows[a + int(chance * (b - a))] for a, b, chance in zip(starts, starts[1:], chances)]
