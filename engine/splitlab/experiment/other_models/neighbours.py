"""Nearest neighbours: the five nearest rows vote.

Of equally near rows the earlier counts, and a tied vote goes to the class that sorts first.
"""

from __future__ import annotations

import heapq
from math import sqrt
from typing import TYPE_CHECKING

from splitlab.experiment.other_models.scaled import ScaledModel

if TYPE_CHECKING:
    from splitlab.experiment.other_models.scaled import Columns
    from splitlab.trees.dataset import Rows
    from splitlab.trees.runtime import Steps

NEIGHBOURS = 5
FEW_PLACES = 6  # up to which dividing them further saves nothing
DIGITS = 1e12  # distances that differ only by rounding are ties, on every runtime


class Neighbours(ScaledModel):
    def classifying(self, columns: Columns) -> Steps[list[str]]:
        """Places that lie together share a shortlist of rows, which shrinks as they are halved."""
        columns = self.scaled(columns)
        answers = [""] * len(columns[0])
        waiting = [(list(range(len(answers))), list(range(len(self.labels))))] if answers else []
        while waiting:
            places, rows = waiting.pop()
            own = [[values[place] for place in places] for values in columns]
            middle = [(min(values) + max(values)) / 2 for values in own]
            widths = [max(values) - min(values) for values in own]
            rows = self._shortlist(rows, middle, sqrt(sum([w * w for w in widths])))
            widest = widths.index(max(widths))
            lower = [place for place in places if columns[widest][place] <= middle[widest]]
            if len({self.labels[row] for row in rows}) == 1:
                for place in places:
                    answers[place] = self.labels[rows[0]]
            elif len(places) > FEW_PLACES and len(lower) < len(places):
                upper = [place for place in places if columns[widest][place] > middle[widest]]
                waiting += [(lower, rows), (upper, rows)]
            else:
                for place in places:
                    answers[place] = self._vote(rows, [values[place] for values in columns])
            yield None
        return answers

    def _squares(self, rows: Rows, place: list[float]) -> list[float]:
        """The rows' squared distances."""
        squares = [0.0] * len(rows)
        for values, at in zip(self.columns, place):
            squares = [s + (values[r] - at) * (values[r] - at) for s, r in zip(squares, rows)]
        return squares

    def _shortlist(self, rows: Rows, middle: list[float], diagonal: float) -> Rows:
        """Those that can be among the nearest to any place in a box."""
        squares = self._squares(rows, middle)
        reach = sqrt(_least(squares[:])[-1]) + diagonal + 1e-5
        most = reach * reach
        return [row for row, square in zip(rows, squares) if square <= most]

    def _vote(self, rows: Rows, place: list[float]) -> str:
        squares = self._squares(rows, place)
        last = _least(squares[:])[-1]
        low, high = last - last / DIGITS, last + last / DIGITS
        nearer = [row for row, square in zip(rows, squares) if square < low]
        tied = [row for row, square in zip(rows, squares) if not (square < low or square > high)]
        votes = [self.labels[row] for row in (nearer + tied)[:NEIGHBOURS]]
        counts = [votes.count(label) for label in self.classes]
        return str(self.classes[counts.index(max(counts))])


def _least(squares: list[float]) -> list[float]:
    heapq.heapify(squares)
    return [heapq.heappop(squares) for _ in range(min(NEIGHBOURS, len(squares)))]
