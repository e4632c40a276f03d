"""Beside each column of words, its one-hot columns: one for each word, holding 1 or 0."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.drawing.markup import escape, tag
from splitlab.experiment.setting import Setting
from splitlab.ui.controls import toggle
from splitlab.ui.features import TABLE, Control, RowNotes
from splitlab.words import say

if TYPE_CHECKING:
    from splitlab.tables.sheet import Field
    from splitlab.ui.view import View
    from splitlab.ui.widget import Json

MAX_WORDS = 12
ONE_HOT = Setting("one_hot", False, "Start with the 0/1 columns beside each column of words.")


class OneHot(Control, RowNotes):
    """A switch that shows each column of words as one-hot 0/1 columns."""

    name, needs, settings, reads_model = "one_hot", (TABLE,), (ONE_HOT,), False

    def __init__(self, view: View, offered: bool) -> None:
        super().__init__(view, offered)
        self.on: bool = view.start["one_hot"]

    def controls(self) -> dict[str, str]:
        return {"toolbar": toggle(say("One-hot columns"), "one_hot.flip", self.on)}

    def do_flip(self, _: str) -> None:
        self.on = not self.on

    def source(self) -> Json:
        return {"one_hot": self.on or None}

    def columns(self, rows: list[int]) -> list[tuple[int, str, list[str]]]:
        """The tree stays as it is: "cap = brown?" already asks whether that column holds a 1."""
        fields = self.view.sheet.features if self.on and self.view.sheet else []
        return [(at,) + own for at, f in enumerate(fields) for own in self._digits(f, rows)]

    def _digits(self, field: Field, rows: list[int]) -> list[tuple[str, list[str]]]:
        """The heading and the cells of each. A yes/no column needs only the one for yes."""
        view, words = self.view, field.levels()
        if len(words) > MAX_WORDS:
            return []
        if sorted([word.lower() for word in words]) == ["no", "yes"]:
            words = [word for word in words if word.lower() == "yes"]
        columns = []
        for word in words:
            name, category = [escape(view.legend.name(text)) for text in (field.name, word)]
            title = tag("span", name, class_="sl-unseen")
            title += tag("span", " = " + category, class_="sl-column-title")
            values = [field.values[row] for row in rows]
            digits = ["?" if value is None else str(int(value == word)) for value in values]
            cells = [tag("td", digit, class_="sl-digit", data_digit=digit) for digit in digits]
            columns.append((tag("th", title, scope="col", class_="sl-digit"), cells))
        return columns
