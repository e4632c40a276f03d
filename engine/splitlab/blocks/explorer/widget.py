"""The explorer: a table that students edit, each column's gain, and the model.

Its table stands in the state as `table`, a sheet as JSON.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.blocks.explorer.cells import Cells
from splitlab.blocks.explorer.entry import Entry
from splitlab.blocks.explorer.facts import SheetFacts
from splitlab.blocks.explorer.gains import GainsView
from splitlab.blocks.explorer.table import PAGE, WHOLE, TableView
from splitlab.blocks.tree_block.grid import DATA, GAINS, TREE, Room
from splitlab.blocks.tree_block.widget import TreeWidget
from splitlab.drawing.markup import tag
from splitlab.experiment.derived import Derived
from splitlab.experiment.setting import changed
from splitlab.tables.sheet import sheet_from_json
from splitlab.tables.writing import write_columns
from splitlab.trees.dataset import Dataset
from splitlab.ui.features import TABLE, model_traits
from splitlab.words import say_count

if TYPE_CHECKING:
    from typing import Any

    from splitlab.tables.sheet import Sheet
    from splitlab.ui.widget import Json, Parts

ROW_HEIGHT, AROUND_ROWS = 30, 280  # pixels
PANEL_ALONE, WITHOUT_TABLE, WITH_EVERYTHING = 500, 630, 750  # the heights of a block
QUICK_CELLS = 2000  # a table this small is copied into a lesson cell by cell


class Explorer(TreeWidget):
    kind = "explorer"
    data_keys = ("table",)
    sheet: Sheet

    def __init__(self, spec: Json) -> None:
        self.cells = Cells(self, sheet_from_json(spec["state"]["table"]))
        self.sheet = self.cells.original
        self._labels = Derived(lambda target: Dataset([], target.values))
        super().__init__(spec)
        self.rows, self.gains = TableView(self, self.cells), GainsView(self)
        self.entry = Entry(self.rows)
        self.actors.update({"table": self.rows, "entry": self.entry, "gains": self.gains})
        self._facts = Derived(SheetFacts)

    def table(self, state: Json) -> Dataset:
        sheet = self.cells.sheet_of(state["table"])
        labelled: Dataset = self._labels(sheet.target)
        return labelled.with_columns(list(sheet.features))

    def traits_of(self, state: Json) -> set[str]:
        return model_traits(state) | {TABLE}

    def class_order(self) -> list[str]:
        return self.cells.words(self.sheet.target)

    def checked_data(self, state: Json) -> Json:
        target = self.cells.sheet_of(state["table"]).target
        if target.numeric != (state["criterion"] == "squared_error"):
            raise ValueError("the criterion does not suit the target")
        return state

    def follow(self, before: Json) -> None:
        self.sheet = self.cells.sheet_of(self.state["table"])
        super().follow(before)

    def budget_ms(self) -> int:
        return 30  # nothing is dragged here

    def holds_much(self) -> bool:
        return self.sheet.size * len(self.sheet.fields) > QUICK_CELLS

    # Actions

    def do_type(self, entry: str) -> None:
        self.entry.type(entry)

    def do_choose(self, entry: str) -> None:
        self.entry.choose(entry)

    def do_add_row(self, _: str) -> None:
        if self.cells.add_row():
            self.rows.go_to(self.sheet.size - 1, 0)

    def do_remove_row(self, row: str) -> None:
        if self.cells.remove_row(int(row)) and int(row) == self.sheet.size:
            # Its button has gone, with no row to take its place.
            self.ask("focus", '[data-slot="rows"] tr:last-child .sl-remove')

    # What it shows and tells

    def data_source(self) -> tuple[list[tuple[str, Any]], list[int]]:
        return self._options(), list(range(self.sheet.size))

    def _options(self) -> list[tuple[str, Any]]:
        """A large table belongs in a file beside the lesson, which is then downloaded too."""
        sheet, file = self.sheet, self.id + ".csv"
        fields = ([sheet.row_names] if sheet.row_names else []) + sheet.fields
        names, columns = [f.name for f in fields], [f.values for f in fields]
        options: list[tuple[str, Any]] = [("row_names", names[0])] if sheet.row_names else []
        if sheet.size * len(sheet.fields) <= QUICK_CELLS:
            return [("columns", names), ("rows", [list(row) for row in zip(*columns)])] + options
        self.ask("download", file, "text/csv", write_columns(names, columns))
        features = [field.name for field in sheet.features]  # or a row id would be left out
        options += [("features", features), ("read", {"typos": "keep"})]
        return [("data", file), ("target", names[-1])] + options

    def data_figures(self) -> list[str]:
        return [say_count("{n} row", "{n} rows", self.sheet.size)]

    def data_facts(self) -> list[Any]:
        return [self._facts(self.cells.original, self.sheet)]

    def room(self) -> Room:
        """The height goes by the lesson's table, so that no edit or import changes it."""
        closed, size = self.grid.closed_at_first, self.cells.original.size
        if DATA in closed:
            height = PANEL_ALONE if TREE in closed else WITHOUT_TABLE
        elif size > WHOLE and not closed:
            height = WITH_EVERYTHING
        else:
            height = AROUND_ROWS + ROW_HEIGHT * (max(size, PAGE) if size <= WHOLE else PAGE + 2)
        breadth = self.rows.breadth() if self.grid.draws(DATA) else "narrow"
        return Room(height, breadth, self.gains.twelfths())

    def parts(self) -> Parts:
        parts = super().parts()
        if self.grid.draws(DATA):
            parts.update(self.rows.parts())
        if self.ready and self.grid.draws(GAINS) and self.gains.is_ready():
            parts["gains"] = self.gains.markup()
        return parts

    def on_paper(self) -> Parts:
        return changed(super().on_paper(), self.rows.on_paper())

    def layout(self, parts: Parts) -> str:
        parts = changed(self.on_paper(), self.at_rest())
        main = self.rows.layout(parts) + self.gains.layout(parts)
        return tag("div", self.frame.layout(parts, main), class_="sl-explorer")
