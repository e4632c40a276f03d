"""The `explorer` block: a table to edit, and the tree that follows it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar

from pydantic import Field as Option

from splitlab.authoring.block import BlockError, Context, Label, did_you_mean
from splitlab.authoring.table_source import Columns, DataFile, Groups, Labels, Read
from splitlab.blocks.explorer.changes import Cell, TableChange, field_of
from splitlab.blocks.tree_block.block import TreeBlock
from splitlab.blocks.tree_block.changes import Json
from splitlab.tables.selection import Choice
from splitlab.tables.sheet import Field, Sheet, sheet_from_json
from splitlab.trees.dataset import Dataset
from splitlab.ui.features import TABLE


class ExplorerBlock(TreeBlock):
    """A table to edit, and the model that follows it."""

    kind: ClassVar[str] = "explorer"

    data: str | None = None
    """A CSV, workbook or ARFF file. It needs `target`."""
    target: Label | None = None
    """The column to predict; with `rows`, by default the last."""
    features: Columns | None = None
    """The file's columns to show and ask about; by default, all others."""
    exclude: Labels = []
    """In place of `features`, the columns to leave out."""
    row_names: Label | None = None
    """A column that names the rows, and is never asked about; by default, a file's row ids."""
    read: Read = Read()
    """How to read a file that is ambiguous."""
    noted: bool = False
    """The build's notes on this file, as on its gaps, are as you meant. They are not repeated."""
    columns: Annotated[list[Label], Option(min_length=2)] | None = None
    """In place of a file, the names of the columns of `rows`."""
    rows: Annotated[list[list[Cell]], Option(min_length=1)] | None = None
    """In place of a file, the rows. `null` is a gap."""
    what_if: Mapping[str, TableChange] = {}
    """Named changes, each with claims of its own, which the prose reads as `ID.NAME.leaves`."""
    solution: TableChange | None = None
    """A change that reaches the goal. Students can ask to see it."""

    def views(self, state: Json, any_task: bool) -> list[tuple[str, set[str]]]:
        criteria = ("entropy", "squared_error") if any_task else (self.criterion,)
        return [(criterion, {TABLE}) for criterion in criteria]

    def start(self, context: Context) -> tuple[Json, Dataset]:
        regression = self.regression
        for key in ("columns", "rows") if self.data else ("features", "exclude", "read", "noted"):
            if key in self.model_fields_set:
                belongs = "in place of" if self.data else "with"
                raise BlockError(f"`{key}` goes {belongs} a `data` file. Remove it.", key)
        if self.data:
            sheet, groups = self._from_file(context, self.data, regression)
        elif self.columns and self.rows:
            sheet, groups = self._from_rows(self.columns, self.rows, regression)
        else:
            raise BlockError("An explorer needs a table. Give `data`, or `columns` and `rows`.")
        if self.sample:  # a word that this sample lacks is in another variant's
            rows = map(sheet.row, range(sheet.size))
            words = {cell for row in rows for cell in row if isinstance(cell, str)}
            self._file_columns = [*self._file_columns, *words]
        drawn = self.sampled(sheet.size, context)
        sheet = _only(sheet, drawn)
        state: Json = {"table": sheet.as_json()}
        if groups:
            state["group_of"] = [groups[row] for row in drawn]
        return {"state": state}, sheet.dataset()

    def _from_file(self, context: Context, data: str, regression: bool) -> tuple[Sheet, Groups]:
        if self.target is None:
            raise BlockError("Name the column to predict, as `target: COLUMN`.", "data")
        features, groups = self.features or (), self.group_column
        choice = Choice(self.target, features, self.exclude, self.row_names, regression, groups)
        file = DataFile(context, data, self.read, choice, self.noted)
        self._file_columns = file.columns
        return file.sheet()

    def _from_rows(
        self, names: list[str], rows: list[list[Any]], regression: bool
    ) -> tuple[Sheet, Groups]:
        target, grouping = self.target or names[-1], self.group_column
        for option, name in (
            ("target", target),
            ("row_names", self.row_names),
            ("groups", grouping),
        ):
            if name is not None and name not in names:
                raise BlockError(
                    f"There is no column `{name}`. {did_you_mean(name, names)}", option
                )
        if self.row_names == target:
            raise BlockError("The target cannot name the rows. Choose another column.", "row_names")
        if grouping == target:
            raise BlockError("The target cannot group the rows. Choose another column.", "groups")
        if len(set(names) - {""}) < len(names):
            raise BlockError("Give each column a name of its own.", "columns")
        for place, row in enumerate(rows):
            if len(row) != len(names):
                message = f"This row needs {len(names)} cells, one for each column, not {len(row)}."
                raise BlockError(message, "rows", place)
        cells = dict(zip(names, zip(*rows)))
        places = [("rows", place) for place in range(len(rows))]
        naming = self.row_names
        row_names = field_of(naming, cells[naming], places, numeric=False) if naming else None
        groups = field_of(grouping, cells[grouping], places, False).values if grouping else None
        asked = [name for name in names if name not in (target, naming, grouping)]
        fields = [field_of(name, cells[name], places) for name in asked]
        fields.append(field_of(target, cells[target], places, numeric=regression, gaps=False))
        try:
            return sheet_from_json(Sheet(fields, row_names).as_json()), groups
        except ValueError as error:
            raise BlockError(f"This cannot work: {error}. Change the rows.", "rows") from None


def _only(sheet: Sheet, rows: list[int]) -> Sheet:
    def taken(field: Field) -> Field:
        return Field(field.name, [field.values[row] for row in rows])

    if len(rows) == sheet.size:
        return sheet
    return Sheet([taken(f) for f in sheet.fields], sheet.row_names and taken(sheet.row_names))
