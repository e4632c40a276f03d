"""A yes-or-no question about one column. Rows that answer yes go left."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.trees.numbers import between, short

if TYPE_CHECKING:
    from typing import Any

    from splitlab.trees.dataset import Dataset


class Question:
    """`value <= threshold` if the pivot is a number, and `value == category` if it is a word."""

    def __init__(
        self,
        column: int,
        pivot: Any,
        gaps_answer: bool | None = None,
        neighbours: tuple[float, float] | None = None,
    ) -> None:
        self.column = column
        self.pivot = pivot
        self.numeric = not isinstance(pivot, str)
        self.gaps_answer = gaps_answer  # None where the column has no gaps
        self.neighbours = neighbours  # the two values that a threshold stands between
        self._printed = ""

    def answer(self, value: Any) -> bool | None:
        if value is None:
            return self.gaps_answer
        return bool(value <= self.pivot if self.numeric else value == self.pivot)

    def select(self, data: Dataset, rows: list[int], answer: bool) -> list[int]:
        """The rows that give this answer, in the order in which they came."""
        column, pivot = data.columns[self.column], self.pivot
        values = column.values
        if column.has_gaps:
            return [row for row in rows if bool(self.answer(values[row])) == answer]
        if not self.numeric:
            return [row for row in rows if (values[row] == pivot) == answer]
        if answer:
            return [row for row in rows if values[row] <= pivot]
        return [row for row in rows if values[row] > pivot]

    def same_as(self, other: Question | None) -> bool:
        return other is not None and (other.column, other.pivot) == (self.column, self.pivot)

    def pivot_text(self) -> str:
        if not self._printed:
            if self.neighbours:
                self._printed = between(self.pivot, *self.neighbours)
            else:
                self._printed = short(self.pivot, 12) if self.numeric else self.pivot
        return self._printed

    def sign(self, answer: bool = True) -> str:
        return ("≤" if answer else ">") if self.numeric else ("=" if answer else "≠")

    def text(self, data: Dataset) -> str:
        """Such as "x ≤ 15.55"."""
        return "%s %s %s" % (data.columns[self.column].name, self.sign(), self.pivot_text())
