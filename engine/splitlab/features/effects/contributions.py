"""One row's prediction, column by column: in the student's own orders, and over all orders."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.drawing.markup import escape, tag
from splitlab.experiment.contributions import Explanation
from splitlab.experiment.derived import Derived
from splitlab.experiment.setting import Setting
from splitlab.features.effects.of_a_class import ClassName, OfAClass
from splitlab.features.effects.steps_table import StepsTable
from splitlab.tables.cells import tidy, typed_number
from splitlab.trees.runtime import finish
from splitlab.ui.controls import arrows, button, toggle
from splitlab.ui.panels import row
from splitlab.words import say

if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from splitlab.experiment.pipeline import Experiment
    from splitlab.trees.dataset import Dataset
    from splitlab.trees.runtime import Steps
    from splitlab.ui.view import View
    from splitlab.ui.widget import Json

MOST_ORDERS = 24  # that are kept: all those of four columns


class RowNumber(Setting):
    def check_use(self, state: Json, table: Dataset) -> None:
        if state[self.name] >= max(table.size, 1):
            raise ValueError("`%s` counts from 0, up to %d" % (self.name, table.size - 1))

    def written(self, state: Json, data: Dataset, order: Sequence[int]) -> Any:
        chosen = state[self.name]
        return list(order).index(chosen) if 0 < chosen < len(order) else None


ROW = RowNumber("explained_row", 0, "The row that `contributions` explains, counted from 0.", 0)
CLASS = ClassName(
    "explained_class", None, "The class whose share it explains; by default, the positive or last."
)
SHAPLEY = Setting("all_orders", True, "Whether it shows the Shapley values from the start.")


class Contributions(OfAClass):
    """Reveal one row's columns in any order. The mean over all orders is the Shapley value."""

    name = tab = "contributions"
    settings = (ROW, CLASS, SHAPLEY)
    class_key = CLASS.name
    ignoring = (SHAPLEY.name,)

    def __init__(self, view: View, offered: bool) -> None:
        # Of columns, by name. The last is under way. They are replaced, and never changed.
        self._orders: list[list[str]] = [[]]
        self._orders_row = -1
        self._to_announce = False
        self._figures = Derived(lambda *_: {})  # of one row and one model, by the columns known
        super().__init__(view, offered)

    def title(self) -> str:
        return say("Explain a prediction")

    def row(self, experiment: Experiment) -> int:
        """A selected point comes first. A sealed row's values are no secret, and its target is
        never read."""
        chosen = experiment.state[ROW.name] if self.view.row is None else self.view.row
        return int(min(chosen, experiment.data.size - 1))

    def orders(self, experiment: Experiment) -> list[list[str]]:
        return self._orders if self._orders_row == self.row(experiment) else [[]]

    def _subject(self, experiment: Experiment) -> object:
        return experiment.inputs(), self.row(experiment), self.outcome(experiment)

    def inputs(self, experiment: Experiment) -> object:
        return self._subject(experiment), self.orders(experiment)

    def _explanation(self, experiment: Experiment) -> Explanation:
        values = [[value] for value in experiment.data.row(self.row(experiment))]
        return Explanation(experiment.model, self.outcome(experiment), values)

    def working(self, experiment: Experiment) -> Steps[Json]:
        """Columns go by their place among those that the model asks about."""
        explanation, data = self._explanation(experiment), experiment.data
        figures, tried = self._figures(self._subject(experiment)), self.orders(experiment)
        asked = sorted(experiment.model.columns_asked())
        names = [data.columns[column].name for column in asked]
        orders = [[names.index(name) for name in order if name in names] for order in tried]
        orders = [order for order in orders[:-1] if len(order) == len(names)] + orders[-1:]

        def knowing(places: Sequence[int]) -> Steps[Any]:
            key = tuple(sorted(places))
            if key not in figures:
                figures[key] = yield from explanation.knowing({asked[place] for place in places})
            return figures[key]

        if "shapley" not in figures:
            figures["shapley"] = yield from explanation.contributions()
        courses: list[list[float]] = []
        for order in orders:
            courses.append([])
            for count in range(len(order) + 1):
                courses[-1].append((yield from knowing(order[:count])))
        result = {
            "names": names,
            "values": [explanation.columns[column][0] for column in asked],
            "unasked": len(data.columns) - len(asked),
            "label": self.label(experiment),
            "scale": experiment.model.scale(),
            "shapley": [figures["shapley"][column] for column in asked],
            "orders": orders,
            "courses": courses,
        }
        if self._to_announce:
            self._to_announce = False
            self.view.ask("announce", StepsTable(result, self.view.legend, False).news())
        return result

    def fields(self) -> str:
        view, number = self.view, max(self.row(self.view.pending), 0)
        size, label = view.pending.data.size, say("Point") if view.plot else say("Row")
        field = tag(
            "input",
            class_="sl-text-field",
            value=number,
            inputmode="numeric",
            aria_label=label,
            data_change="contributions.row",
        )
        labels = say("The one before"), say("The one after")
        stepping = arrows("contributions.step", (number > 0, number < size - 1), labels, field)
        return row(
            tag("span", escape(label) + stepping, class_="sl-row-choice") + self.class_choice()
        )

    def showing(self, result: Json) -> str:
        shown = self.view.state[SHAPLEY.name]
        steps = StepsTable(result, self.view.legend, shown)
        again = button(say("Another order"), "contributions.again", enabled=bool(steps.order))
        return steps.markup(row(again + toggle(say("All orders"), "contributions.all", shown)))

    # Actions

    def do_row(self, text: str) -> None:
        number, size = typed_number(tidy(text)), self.view.pending.data.size
        if number is None or number != int(number) or not 0 <= number < size:
            self.view.ask("notify", say("Type a number from 0 to {n}.", n=max(size - 1, 0)))
            return
        self._to_announce = True
        if self.view.plot:
            self.view.plot.choose_point(int(number))
        self.view.edit(explained_row=int(number))

    def do_step(self, by: str) -> None:
        self.do_row(str(self.row(self.view.pending) + int(by)))

    def do_all(self, _: str) -> None:
        self.view.edit(all_orders=not self.view.state[SHAPLEY.name])

    def do_reveal(self, name: str) -> None:
        """A second press hides the column again."""
        orders = self.orders(self.view.pending)
        order = [each for each in orders[-1] if each != name] + [name] * (name not in orders[-1])
        self._reorder(orders[:-1] + [order])

    def do_again(self, _: str) -> None:
        orders = self.orders(self.view.pending)
        others = [order for order in orders[:-1] if order != orders[-1]]
        self._reorder((others + orders[-1:])[-MOST_ORDERS:] + [[]])

    def _reorder(self, orders: list[list[str]]) -> None:
        self._orders, self._orders_row = orders, self.row(self.view.pending)
        self._to_announce = True

    # Facts

    def _by_column(self, figures: Sequence[float]) -> dict[str, float]:
        return {c.name: figure for c, figure in zip(self.view.experiment.data.columns, figures)}

    def _knowing(self, columns: Sequence[int]) -> float:
        return float(finish(self._explanation(self.view.finished()).knowing(columns)))

    def _all(self) -> range:
        return range(len(self.view.experiment.data.columns))

    def fact_contributions(self) -> dict[str, float]:
        """For each column, its Shapley value in the explained row."""
        result = self.exact() or {"names": [], "shapley": []}
        found = self._by_column([0.0 for _ in self._all()])
        found.update(zip(result["names"], result["shapley"]))
        return found

    def fact_largest_contribution(self) -> Any:
        """The column whose Shapley value is largest in size."""
        result = self.exact() or {"names": [], "shapley": []}
        sizes = list(zip(result["names"], map(abs, result["shapley"])))
        return self.winner("largest_contribution", sizes)

    def fact_base_value(self) -> Any:
        """What the model expects while no column is known."""
        result = self.exact()
        return result["courses"][0][0] if result else None

    def fact_explained_prediction(self) -> Any:
        """The base value plus all the contributions."""
        result = self.exact()
        return result["courses"][0][0] + sum(result["shapley"]) if result else None

    def fact_revealed_first(self) -> dict[str, float]:
        """For each column, its step if it is the first to be revealed."""
        base = self._knowing(())
        return self._by_column([self._knowing([column]) - base for column in self._all()])

    def fact_revealed_last(self) -> dict[str, float]:
        """For each column, its step if it is the last to be revealed."""
        every = self._all()
        whole, others = self._knowing(every), [[c for c in every if c != last] for last in every]
        return self._by_column([whole - self._knowing(known) for known in others])
