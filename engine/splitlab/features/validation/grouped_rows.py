"""The rows' groups: who belongs with whom, and whether the deal keeps them together."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.drawing.markup import escape, tag
from splitlab.experiment.derived import Derived
from splitlab.experiment.grouping import DEAL_BY, GROUP_COLUMN, GROUP_OF, Grouping
from splitlab.experiment.groups import KEY, divided, groups_among
from splitlab.experiment.sealing import sealed_rows
from splitlab.tables.cells import tidy
from splitlab.ui.features import WITH_ITS_OPTION, Narrator, PlotLayer, RowNotes
from splitlab.ui.setting_controls import Chooser
from splitlab.words import say

if TYPE_CHECKING:
    from splitlab.experiment.groups import Names
    from splitlab.trees.dataset import Rows
    from splitlab.ui.view import View

MAX_JOINED = 12  # points; the lines of larger groups would hide the plot


class GroupedRows(Chooser, Narrator, PlotLayer, RowNotes):
    """Choose whether to deal the sets and folds by row or by `groups`."""

    name = "deal_by"
    offer = WITH_ITS_OPTION
    settings = (DEAL_BY, GROUP_COLUMN, GROUP_OF)
    stages = (Grouping,)
    requires = ("held_out",)
    labelled = True

    def __init__(self, view: View, offered: bool) -> None:
        super().__init__(view, offered)
        self._groups = Derived(lambda names: groups_among(list(range(len(names))), names))
        self._divided = Derived(_divided)

    def column(self) -> str:
        return self.view.legend.name(self.view.state["groups"])

    def label(self) -> str:
        return say("Deal by")

    def options(self) -> list[tuple[str, str]]:
        return [("row", say("row")), ("group", self.column())] if any(self.view.state[KEY]) else []

    def do_set(self, value: str) -> None:
        if sealed_rows(self.view.state):
            self._refuse()
        else:
            super().do_set(value)

    def _refuse(self) -> None:
        self.view.ask("notify", say("The test set is sealed. Open the test score to change it."))

    def controls(self) -> dict[str, str]:
        reading = tag("span", escape(self._count()), class_="sl-muted sl-divided")
        return {place: field + reading for place, field in super().controls().items()}

    def _count(self) -> str:
        divided, groups = self.fact_divided_groups(), self.fact_group_count()
        return say("Divided: {divided} of {n}", divided=divided, n=groups)

    def settled(self) -> str:
        return self._count() + say(". ").rstrip() if self.offered and self.options() else ""

    # On the rows

    def on_points(self, radius: float) -> str:
        """Each group's points are joined at their middle."""
        spots, lines = self.plot.spots, []
        for group in self._groups(self.view.pending.state[KEY]):
            own = [spots[row] for row in group if row != self.plot.carried]
            if 1 < len(own) <= MAX_JOINED:
                x, y = [sum([int(spot[axis]) for spot in own]) // len(own) for axis in (0, 1)]
                for a, b in own:
                    # It stops at the mark's edge, or it would fill a hollow one.
                    reach = 1 - radius / max(((a - x) ** 2 + (b - y) ** 2) ** 0.5, radius)
                    end = int(x + (a - x) * reach + 0.501), int(y + (b - y) * reach + 0.501)
                    lines.append("M%d %dL%d %d" % ((x, y) + end))
        return '<path class="sl-cut" style="stroke-width:.7" d="%s"/>' % "".join(lines)

    def remarks(self) -> dict[int, str]:
        column, names = self.column(), self.view.state[KEY]
        return {row: "%s %s" % (column, name) for row, name in enumerate(names) if name}

    def columns(self, rows: list[int]) -> list[tuple[int, str, list[str]]]:
        names, cells = self.view.state[KEY], []
        if not any(names):
            return []
        for row in rows:
            text, field = names[row] or "", ""
            if not self.view.locked:
                field = '<input size="1" autocomplete="off" autocapitalize="off" %s>' % (
                    'data-change="deal_by.join" data-value="%d" value="%s" aria-label="%s"'
                    % (
                        row,
                        escape(text),
                        escape(say("{column}, row {row}", column=self.column(), row=row)),
                    )
                )
            shown = tag("span", escape(text or "?"), aria_hidden="true" if field else None)
            cell = tag("div", shown + field, class_="sl-cell")
            cells.append(tag("td", cell, class_="sl-words sl-noted"))
        heading = tag("th", escape(self.column()), scope="col", class_="sl-words sl-noted")
        return [(-1, heading, cells)]

    def do_join(self, entry: str) -> None:
        """ROW:GROUP. The row takes that group's set and fold."""
        view, (place, _, text) = self.view, entry.partition(":")
        row, name, names = int(place), tidy(text) or None, list(view.state[KEY])
        if row >= len(names) or view.refuses_edit(row):
            return
        if name and name in [names[sealed] for sealed in sealed_rows(view.state)]:
            self._refuse()
            return
        names[row] = name
        news = say(
            "Row {row}: {column} is now {value}.", row=row, column=self.column(), value=name or "?"
        )
        view.edit(news, group_of=names)

    # Facts

    def fact_deal_by(self) -> str:
        """Whether the sets and folds are dealt by `row` or by `group`."""
        return str(self.value())

    def fact_group_count(self) -> int:
        """The number of groups."""
        groups: list[Rows] = self._groups(self.view.state[KEY])
        return len(groups)

    def fact_divided_groups(self) -> int:
        """How many groups have rows in more than one set or fold."""
        state = self.view.state
        return int(self._divided(state[KEY], state["roles"], state.get("fold_of", "")))


def _divided(names: Names, roles: str, fold_of: str) -> int:
    places = [fold if role == "." else role for role, fold in zip(roles, fold_of or roles)]
    return len(divided(names, "".join(places)))
