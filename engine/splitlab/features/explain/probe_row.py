"""A new row, to fill in beside a table."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.drawing.markup import escape, tag
from splitlab.features.explain.tracing import Tracing
from splitlab.tables.cells import tidy, typed_number
from splitlab.trees.numbers import exact
from splitlab.ui.features import TABLE
from splitlab.words import say

if TYPE_CHECKING:
    from typing import Any

    from splitlab.tables.sheet import Field
    from splitlab.ui.view import View

MAX_WORDS = 40  # with more than this, a word is typed and not chosen


class ProbeRow(Tracing):
    """Trace a new point or row to its leaf."""

    needs = (TABLE,)
    twelfths = 5

    def __init__(self, view: View, offered: bool) -> None:
        super().__init__(view, offered)
        self.typed: dict[tuple[str, bool], Any] = {}  # by the column's name and kind

    def invitation(self) -> str:
        return say("Probe a new row")

    def features(self) -> list[Field]:
        return self.view.sheet.features if self.view.sheet else []

    def values(self) -> list[Any]:
        """It starts as a copy of the first row."""
        return [self.typed.get((f.name, f.numeric), f.values[0]) for f in self.features()]

    def fields(self) -> str:
        """Only for the columns that the model asks about."""
        asked, legend = self.view.experiment.model.columns_asked(), self.view.legend
        markup = ""
        for column, (field, value) in enumerate(zip(self.features(), self.values())):
            if column in asked:
                label = escape(legend.name(field.name)) + self._field(column, field, value)
                markup += tag("label", label, class_="sl-field")
        return markup

    def _field(self, column: int, field: Field, value: Any) -> str:
        wiring: dict[str, Any] = {"data_change": "probe.set", "data_value": column}
        name = self.view.legend.name
        if field.numeric or len(field.levels()) > MAX_WORDS:
            text = "" if value is None else exact(value) if field.numeric else value
            return tag(
                "input",
                class_="sl-text-field sl-probe-field",
                value=text,
                placeholder="?",
                **wiring,
            )
        words = [(word, name(word)) for word in field.levels()] + [("", say("(gap)"))]
        options = [
            tag("option", escape(text), value=w, selected=w == (value or "")) for w, text in words
        ]
        return tag("select", "".join(options), class_="sl-button", **wiring)

    def do_set(self, entry: str) -> None:
        """COLUMN:TEXT, with nothing after the colon for a gap."""
        column, _, text = entry.partition(":")
        field = self.features()[int(column)]
        value = (typed_number(tidy(text)) if field.numeric else text) if text.strip() else None
        if value is None and text.strip():
            words = {"column": self.view.legend.name(field.name), "text": text[:40]}
            self.view.ask(
                "notify", say("{column} takes a number such as 1234.5, not “{text}”.", **words)
            )
        else:
            self.typed[field.name, field.numeric] = value
            self.announce()
