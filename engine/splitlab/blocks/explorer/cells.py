"""An explorer's table as data: what a typed cell means, and the edits of cells and rows."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.experiment import row_ids
from splitlab.experiment.sealing import sealed_rows
from splitlab.tables import limits
from splitlab.tables.cells import GAPS, half_width, typed_number
from splitlab.tables.sheet import past_limits, sheet_from_json
from splitlab.trees.dataset import MAX_TARGET
from splitlab.trees.numbers import exact
from splitlab.words import say

if TYPE_CHECKING:
    from typing import Any

    from splitlab.blocks.tree_block.session import Session
    from splitlab.tables.sheet import Field, Sheet
    from splitlab.ui.widget import Json


class Cells:
    def __init__(self, session: Session, original: Sheet) -> None:
        self.session, self.original = session, original
        self._last = (original.as_json(), original)

    @property
    def sheet(self) -> Sheet:
        return self.sheet_of(self.session.state["table"])

    def sheet_of(self, stored: list[Json]) -> Sheet:
        if stored != self._last[0]:
            start = stored == self.original.as_json()
            self._last = (
                stored,
                self.original if start else sheet_from_json(stored, self._last[1]),
            )
        return self._last[1]

    def text(self, value: Any) -> str:
        if value is None:
            return ""
        return self.session.legend.name(value) if isinstance(value, str) else exact(value)

    def words(self, field: Field) -> list[str]:
        """A column's categories. The lesson's own come first and stay, even once edited away."""
        now = field.levels()
        for old in self.original.fields:
            if old.name == field.name and old is not field and len(now) <= limits.PAGE_CLASSES:
                both = old.levels() + [word for word in now if word not in old.levels()]
                if len(both) <= min(limits.PAGE_CLASSES, len(now) + len(old.levels()) - 1):
                    return both
        return now

    def set_cell(self, row: int, column: int, value: Any) -> None:
        is_target = column == len(self.sheet.features)  # which is all that a seal covers
        if self.session.refuses_edit(row if is_target else None):
            return
        sheet = self.sheet.with_cell(row, column, value)
        if len(sheet.target.levels()) > limits.PAGE_CLASSES:
            self.session.ask(
                "notify", say("An explorer holds at most {n} classes.", n=limits.PAGE_CLASSES)
            )
        elif value != self.sheet.fields[column].values[row]:
            name, text = self.session.legend.name(sheet.fields[column].name), self.text(value)
            news = say(
                "Row {row}: {column} is now {value}.", row=row, column=name, value=text or "?"
            )
            self._take(sheet, news, {})

    def meaning(self, field: Field, text: str) -> Any:
        is_target, name = field is self.sheet.target, self.session.legend.name(field.name)
        for word in self.words(field):
            if text in (word, self.session.legend.name(word)):
                return word
        if half_width(text) in GAPS:
            if is_target:
                raise ValueError(say("Every row needs a value for {column}.", column=name))
            return None
        if not field.numeric:
            return text
        number = typed_number(text)
        if number is not None and not (is_target and abs(number) > MAX_TARGET):
            return number
        if all(value is None for value in field.values):
            return text
        raise ValueError(
            say(
                "{column} takes a number such as 1234.5, not “{text}”.", column=name, text=text[:40]
            )
        )

    def add_row(self) -> bool:
        """The new row starts as a copy, which is quicker to change than to fill in."""
        sheet = self.sheet
        too_large = past_limits(sheet.size + 1, len(sheet.fields))
        if too_large:
            self.session.ask("notify", too_large)
            return False
        sealed = sealed_rows(self.session.state)
        last = max([0] + [row for row in range(sheet.size) if row not in sealed])
        if self.session.refuses_edit(last):
            return False
        news = say("Added row {row}, a copy of row {other}.", row=sheet.size, other=last)
        self._take(sheet.with_row(sheet.row(last)), news, row_ids.copying(self.session.state, last))
        return True

    def remove_row(self, row: int) -> bool:
        sheet = self.sheet
        if not (sheet.size > 1 and row < sheet.size) or self.session.refuses_edit(row):
            return False
        ids = row_ids.keeping(
            self.session.state, list(range(row)) + list(range(row + 1, sheet.size))
        )
        self._take(sheet.without_row(row), say("Removed row {row}.", row=row), ids)
        return True

    def _take(self, sheet: Sheet, news: str, ids: Json) -> None:
        self._last = (sheet.as_json(), sheet)
        self.session.edit(news, table=self._last[0], **ids)
