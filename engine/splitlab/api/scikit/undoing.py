"""A pipeline's questions in the table's own terms: `sex = male` for `onehot__sex_male > 0.5`.

No step is inverted by formula. The fitted steps are run on made-up rows, to see which words and
numbers take which branch. So a question holds to the last bit, whatever the steps' options.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from math import floor, log10
from typing import Any

import numpy as np

from splitlab.api import arrays
from splitlab.api.arrays import Coded, ColumnReader
from splitlab.api.routing import UNANSWERED, branches_of
from splitlab.api.scikit.lineage import ENCODED, GAP_FLAG, Source
from splitlab.api.scikit.preparation import Preparation, cells_of
from splitlab.trees.node import Node
from splitlab.trees.numbers import between
from splitlab.trees.questions import EVERY, NO, YES, Category, Question, Threshold
from splitlab.trees.runtime import copy_of
from splitlab.trees.textbook.questions import Subset

FAR = 1e30  # beyond any measurement, and within 32 bits
STRANGE_WORD = "a word that no table has"
SIGN_BIT = np.int64(-(2**63))
Undone = tuple[Question, bool]  # and whether its branches have changed places


class _IsGap(Question):
    about_gaps = True
    signs = ("is a", "is no")

    def pivot_text(self) -> str:
        return "gap"


class NumberIsGap(_IsGap, Threshold):
    """Its pivot lies below every number."""


class WordIsGap(_IsGap, Category):
    """Its pivot is the empty word."""


class Unscaled(Threshold):
    """Its pivot carries the rounding of 32 bits, by up to `noise`, which is not worth printing."""

    noise = 0.0

    def pivot_text(self) -> str:
        low, high = self.neighbours or (self.pivot - self.noise, self.pivot + self.noise)
        tidy = round(self.pivot, -1 - floor(log10(self.noise))) if self.noise else self.pivot
        return between(tidy if low < tidy < high or not self.neighbours else self.pivot, low, high)


class TableColumn:
    """One column of X, and what the steps make of its words, its numbers and a gap."""

    def __init__(
        self, place: int, cells: Any, reader: ColumnReader, preparation: Preparation
    ) -> None:
        self.place, self.reader, self.values = place, reader, reader.read(cells)
        self.preparation, self._kind = preparation, cells.dtype
        self._tried: dict[Any, Callable[[int], Any] | None] = {}
        is_float = cells.dtype.kind == "f"
        gaps = () if is_float else (cell for cell in cells.tolist() if arrays.is_gap(cell))
        self._gap = next(iter(gaps), np.nan)  # an encoder tells None from NaN

    def cells(self, values: Sequence[Any]) -> Any:
        cells = cells_of(values, self._kind)
        if cells.dtype == object:
            cells[[value is None for value in values]] = self._gap
        return cells

    def outputs(self, values: Iterable[Any], output: int) -> Any:
        """What the steps make of these values. None if they refuse one."""
        values = tuple(values)
        try:
            if values not in self._tried:
                self._tried[values] = None
                changed = {self.place: self.cells(values)}
                self._tried[values] = self.preparation.trial(changed, len(values))
            tried = self._tried[values]
            return tried(output) if tried else None
        except (TypeError, ValueError):
            return None

    def branch(self, value: Any, node: Node) -> int | None:
        """The one that this value takes, unless the steps refuse it."""
        found = self.branches([value], node)
        return found[0] if found else None

    def branches(self, values: Iterable[Any], node: Node) -> list[int]:
        assert node.question
        column = self.outputs(values, node.question.column)
        if column is None:
            return []
        rows = np.arange(len(column.codes if isinstance(column, Coded) else column))
        return list(branches_of(node.question, node.gaps(), column, rows).tolist())

    def span(self, output: int) -> tuple[float, float]:
        """The lowest and highest numbers for which the steps give a number."""
        known = self.values[~np.isnan(self.values)].tolist() or [0.0]

        def first(ends: Sequence[float]) -> float:
            found = ((end, self.outputs([end], output)) for end in ends)
            return next((e for e, it in found if it is not None and not np.isnan(it[0])), ends[-1])

        return first([-FAR, min(0.0, *known), min(known)]), first([FAR, max(known)])


def takes_words(source: Source, cells: Any, output: Any) -> bool | None:
    """Whether an output asks about its column's words, not its numbers. A gap's flag has no say."""
    if source.how == GAP_FLAG:
        return None
    return source.how == ENCODED or isinstance(output, Coded) or cells.dtype.kind == "b"


def about_words(node: Node, column: TableColumn) -> Undone | None:
    assert node.question
    question, word_of = node.question, column.reader.word_of
    values = [value for value in word_of if word_of[value]]
    gaps = column.branch(None, node)
    if not question.numeric:  # Splitlab's own tree, behind steps that leave the words alone
        after = column.outputs(values, question.column)
        is_same = after and arrays.as_list(after) == [word_of[value] for value in values]
        return (_like(question, gaps), False) if is_same and gaps != UNANSWERED else None
    taken = column.branches(values, node)
    if not taken:
        return None
    sides = [sorted({word_of[v] or "" for v, b in zip(values, taken) if b == s}) for s in (YES, NO)]
    # A word that training never saw answers no, so the words to spell out are the other side's.
    are_numbers = all(isinstance(value, int | float) for value in values)
    strange = column.branch(max(values) + 1000 if are_numbers else STRANGE_WORD, node)
    if strange not in (YES, NO) or all(isinstance(value, bool) for value in values):
        strange = NO if len(sides[YES]) < len(sides[NO]) else YES
    words, swapped = sides[strange == YES], strange == YES
    if swapped and gaps in (YES, NO):
        gaps = YES if gaps == NO else NO
    if not words:
        return (WordIsGap(0, "", YES), swapped) if gaps == YES else None
    if len(words) == 1:
        return Category(0, words[0], gaps), swapped
    return Subset(0, tuple(words), gaps), swapped


def about_numbers(node: Node, column: TableColumn, pivot: float | None) -> Undone | None:
    """`pivot` is None if all numbers take one branch."""
    gaps = column.branch(None, node)
    if pivot is not None:
        question = Unscaled(0, pivot, gaps)
        values = column.values[node.rows]
        low, high = values[values <= pivot], values[values > pivot]
        if len(low) and len(high):
            question.neighbours = float(low.max()), float(high.min())
        question.noise = 2e-7 * max(abs(pivot), np.nanmax(np.abs(values), initial=0))
        return question, False
    known = column.values[~np.isnan(column.values)][:1].tolist()
    if known and {gaps, column.branch(known[0], node)} == {YES, NO}:
        return NumberIsGap(0, -np.finfo(float).max.item(), YES), gaps == NO
    return None


def unscaled_pivots(
    asked: dict[int, tuple[TableColumn, list[float]]],
) -> dict[tuple[int, float], float]:
    """By output and threshold: the largest number of the table that still answers yes.

    All are found together, by halving the run of floats between a yes and a no 64 times.
    """
    sought: list[tuple[int, float]] = []
    ends: list[tuple[float, float]] = []
    for output, (column, pivots) in asked.items():
        span = column.span(output)
        low, high = (column.outputs([end], output) for end in span)
        inside = [] if low is None or high is None else [p for p in pivots if low <= p < high]
        sought += [(output, pivot) for pivot in inside]
        ends += [span] * len(inside)
    if not sought:
        return {}
    outputs, limits = map(np.array, zip(*sought))
    places = np.array([asked[output][0].place for output in outputs])
    columns = {asked[output][0].place: asked[output][0] for output in set(outputs.tolist())}
    preparation = columns[places[0]].preparation
    usual = {at: c.cells([np.nanmax(c.values)] * len(sought)) for at, c in columns.items()}
    yes, no = (_in_order(np.array(side).view(np.int64)) for side in zip(*ends))
    while (yes + 1 < no).any():
        middle = (yes >> 1) + (no >> 1) + (yes & no & 1)
        numbers = _in_order(middle).view(float)
        changed = {at: cells.copy() for at, cells in usual.items()}
        for at, cells in changed.items():
            cells[places == at] = numbers[places == at]
        found, is_yes = preparation.trial(changed, len(sought)), np.zeros(len(sought), bool)
        for output in set(outputs.tolist()):
            is_yes |= (outputs == output) & (found(output) <= limits)
        yes, no = np.where(is_yes, middle, yes), np.where(is_yes, no, middle)
    return dict(zip(sought, _in_order(yes).view(float).tolist()))


def agrees(node: Node, output: Any, undone: Undone, column: TableColumn) -> bool:
    """Whether the node's rows take the same branches either way."""
    assert node.question
    (question, swapped), rows = undone, np.array(node.rows, int)
    before = branches_of(node.question, node.gaps(), output, rows)
    after = branches_of(
        question, NO if question.gaps is None else question.gaps, column.values, rows
    )
    return bool(
        (before == (np.where(after == EVERY, after, 1 - after) if swapped else after)).all()
    )


def _like(question: Question, gaps: int | None) -> Question:
    twin: Question = copy_of(question)
    twin.gaps = gaps
    return twin


def _in_order(bits: Any) -> Any:
    """A float's bits as whole numbers that sort as the floats do; and back again."""
    return np.where(bits < 0, SIGN_BIT - bits, bits)
