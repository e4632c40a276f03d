"""The search for the best question: score every one, in every column, and take the highest."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.trees.numbers import midpoint
from splitlab.trees.questions import Question
from splitlab.trees.runtime import repeats

if TYPE_CHECKING:
    from splitlab.trees.criteria import Criterion
    from splitlab.trees.dataset import Dataset

BARRED = -1.0  # in place of a gain, where a question would split equal values or leave too few


class Candidates:
    """Every question that one column offers at one node, in the order that breaks ties."""

    def __init__(
        self, data: Dataset, column: int, rows: list[int], criterion: Criterion, min_leaf: int
    ) -> None:
        self.data, self.column, self.criterion, self.min_leaf = data, column, criterion, min_leaf
        self.values = data.columns[column].values
        self.has_gaps = data.columns[column].has_gaps
        self.rows = rows  # those with a value; for a numeric column, from low to high
        self.gaps: list[int] = []
        if self.has_gaps:
            self.gaps = [row for row in rows if self.values[row] is None]
            self.rows = [row for row in rows if self.values[row] is not None]
        self.gap_tally = criterion.tally(data.outcomes_of(self.gaps))
        self.scored: list[float] | None = None
        self._top: float | None = None

    def gains(self) -> list[float]:
        """One for each question. Rows with a gap go to whichever side gains more."""
        if self.scored is None:
            self.scored = self.score(0, self.count())
        return self.scored

    def top(self) -> float:
        if self._top is None:
            self._top = max(self.gains() or [BARRED])
        return self._top

    def score(self, start: int, stop: int) -> list[float]:
        if start == stop:
            return []
        gains = self.score_with(False, start, stop)
        if self.gaps:
            return [max(pair) for pair in zip(gains, self.score_with(True, start, stop))]
        return gains

    def gaps_answer(self, index: int, n_yes: int) -> bool | None:
        if not self.gaps:  # none reached this node, so a later one follows the crowd
            return 2 * n_yes >= len(self.rows) if self.has_gaps else None
        if_yes, if_no = [self.score_with(side, index, index + 1)[0] for side in (True, False)]
        return if_yes != BARRED and if_yes >= if_no - self.criterion.tolerance

    def count(self) -> int:
        raise NotImplementedError

    def score_with(self, gaps_answer: bool, start: int, stop: int) -> list[float]:
        raise NotImplementedError

    def question(self, index: int) -> Question:
        raise NotImplementedError


class Thresholds(Candidates):
    """Question i cuts between rows i and i + 1. One pass from low to high scores them all."""

    def count(self) -> int:
        return max(len(self.rows) - 1, 0)

    def score_with(self, gaps_answer: bool, start: int, stop: int) -> list[float]:
        rows, values, outcomes_of = self.rows, self.values, self.data.outcomes_of
        passed = rows[:start] + (self.gaps if gaps_answer else [])
        yes = self.criterion.tally(outcomes_of(passed))
        gains = self.criterion.sweep(yes, outcomes_of(rows[start:stop]))

        for place in repeats(rows[start : stop + 1], values):
            gains[place] = BARRED
        too_few = min(max(self.min_leaf - len(passed) - 1, 0), len(gains))
        enough = min(max(self.criterion.n - self.min_leaf - len(passed), 0), len(gains))
        gains[:too_few] = [BARRED] * too_few
        gains[enough:] = [BARRED] * (len(gains) - enough)
        return gains

    def question(self, index: int) -> Question:
        low, high = self.values[self.rows[index]], self.values[self.rows[index + 1]]
        gaps_answer = self.gaps_answer(index, index + 1)
        return Question(self.column, midpoint(low, high), gaps_answer, (low, high))


class Categories(Candidates):
    """Question i sets category i against all the others."""

    def count(self) -> int:
        values, outcomes = self.values, self.data.outcomes
        self.groups: dict[str, list[int]] = {name: [] for name in {values[r] for r in self.rows}}
        groups = self.groups
        for row in self.rows:
            groups[values[row]].append(outcomes[row])
        self.names = sorted(groups)
        if sorted([name.lower() for name in self.names[:3]]) == ["no", "yes"]:
            self.names.sort(key=lambda name: name.lower() == "no")
        return len(self.names)

    def score_with(self, gaps_answer: bool, start: int, stop: int) -> list[float]:
        return [self.gain(self.groups[name], gaps_answer) for name in self.names[start:stop]]

    def gain(self, outcomes: list[int], gaps_answer: bool) -> float:
        n_yes, yes = len(outcomes), self.criterion.tally(outcomes)
        if gaps_answer:
            n_yes, yes = n_yes + len(self.gaps), [a + b for a, b in zip(yes, self.gap_tally)]
        enough = self.min_leaf <= n_yes <= self.criterion.n - self.min_leaf
        return self.criterion.gain(yes) if enough else BARRED

    def question(self, index: int) -> Question:
        name = self.names[index]
        return Question(self.column, name, self.gaps_answer(index, len(self.groups[name])))


def best_split(columns: list[Candidates]) -> tuple[Question, float] | None:
    """The question that gains most, and its gain. A tie goes to the one that comes first."""
    top = max([column.top() for column in columns] or [BARRED])
    if top == BARRED:
        return None
    enough = tie_level(top, columns[0].criterion)
    column = next(column for column in columns if column.top() >= enough)
    return column.question(first_reaching(column.gains(), column.top(), enough)), top


def tie_level(top: float, criterion: Criterion) -> float:
    """The least gain that ties with the top one."""
    return max(top - criterion.tolerance, BARRED / 2)


def first_reaching(gains: list[float], top: float, enough: float) -> int:
    """The first place where the gain is at least `enough`, given the highest of them."""
    index = gains.index(top)
    if index and max(gains[:index]) >= enough:  # rare, so the usual case needs no Python loop
        return next(place for place, gain in enumerate(gains) if gain >= enough)
    return index
