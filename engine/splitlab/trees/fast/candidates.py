"""Every question that one column offers at one node, in the order that breaks ties."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.trees.fast.indexes import moved
from splitlab.trees.fast.sweeps import weighted
from splitlab.trees.node import NO_CUT, TOO_FEW, largest
from splitlab.trees.numbers import midpoint
from splitlab.trees.questions import NO, YES, Category, Threshold

if TYPE_CHECKING:
    from typing import Any

    from splitlab.trees.dataset import Rows
    from splitlab.trees.fast.sweeps import Cells, Scorer, Tally
    from splitlab.trees.node import Node
    from splitlab.trees.questions import Question

    Rules = tuple[Scorer, float]  # and the least weight of a branch


class Candidates:
    """`gaps` tallies the rows without a value, which join whichever side gains more. It is None
    for a column that has no gaps at any node."""

    column: int
    node: Node
    rules: Rules
    gaps: Tally | None = None
    top = NO_CUT
    scored: list[float] | None = None

    def gains(self) -> list[float]:
        """One for each question; NO_CUT or TOO_FEW for one that may not be asked."""
        gains = self.scored
        if gains is None:
            gains = self.score(None)
            if self.gaps and self.rules[0].size(self.gaps):
                gains = [max(pair) for pair in zip(gains, self.score(self.gaps))]
            self.scored = gains
            if self.top > TOO_FEW:  # they were dropped; scored again, their last bits may differ
                self.top = max(gains)
        return gains

    def best(self) -> int:
        """The first question that ties with the top gain."""
        gains = self.scored or self.gains()
        index, tie = gains.index(self.top), self.top - self.node.tolerance
        if index and max(gains[:index]) >= tie:  # rare, so the usual case needs no Python loop
            tie = max(tie, TOO_FEW / 2)
            return next(place for place, other in enumerate(gains) if other >= tie)
        return index

    def best_question(self) -> Question:
        return self.question(self.best())

    def source(self) -> Candidates:
        """Those that hold the rows' order or the words, if these only rescale their gains."""
        return self

    def mirrored(self) -> bool:
        """Whether the second question is only the first turned round."""
        return False

    def sizes(self, index: int) -> list[float]:
        """The weight of the rows that give each answer, and of those with a gap."""
        size = self.rules[0].size
        yes, gaps = size(self.yes_side(index)), size(self.gaps) if self.gaps else 0
        return [yes, self.node.n - yes - gaps, gaps]

    def gaps_branch(self, index: int) -> int | None:
        if self.gaps is None:
            return None
        scorer, yes = self.rules[0], self.yes_side(index)
        if not scorer.size(self.gaps):  # none reached this node, so a later one follows the crowd
            return largest([scorer.size(yes), self.node.n - scorer.size(yes)])
        if_yes = self.gain(joined(yes, self.gaps))
        return YES if if_yes > TOO_FEW and if_yes >= self.gain(yes) - self.node.tolerance else NO

    def gain(self, yes: Tally) -> float:
        scorer, least = self.rules
        smaller = min(scorer.size(yes), self.node.n - scorer.size(yes))
        if smaller <= self.node.n * 1e-14:
            return NO_CUT
        return TOO_FEW if smaller < least else scorer.gain(self.node, yes)

    def score(self, gaps: Tally | None) -> list[float]:
        """With these rows on the yes side."""
        raise NotImplementedError

    def yes_side(self, index: int) -> Tally:
        raise NotImplementedError

    def question(self, index: int) -> Question:
        raise NotImplementedError


class Thresholds(Candidates):
    """Question i cuts between rows i and i + 1 of the order. A "row" may be a whole bin."""

    def __init__(
        self,
        node: Node,
        column: int,
        rules: Rules,
        order: Rows,
        cells: Cells,
        gaps: Tally | None,
        binned: bool = False,
    ) -> None:
        self.node, self.column, self.rules, self.gaps = node, column, rules, gaps
        self.order, self.cells, self.binned = order, cells, binned

    def score(self, gaps: Tally | None, start: int = 0, stop: int | None = None) -> list[float]:
        """Only the questions from `start` to before `stop`, if those are given."""
        node, (scorer, least), cells = self.node, self.rules, self.cells
        rows = self.order if stop is None else self.order[start : stop + 1]
        if not rows:
            return []
        yes = self.yes_side(start - 1) if start else [0] * (len(node.counts) or scorer.width)
        if gaps:
            yes = joined(yes, gaps)
        before = scorer.size(yes) if least else 0
        gains = scorer.sweep(node, yes, rows, cells)
        del gains[0]
        if least:
            weights = weighted(cells)[2]
            if stop is None:
                after = scorer.size(self.gaps) if self.gaps and not gaps else 0
            else:
                after = node.n - before - sum([weights[row] for row in rows])
            _bar(gains, 0, 1, rows, weights, least - before)
            _bar(gains, -1, -1, rows, weights, least - after)
        return gains

    def yes_side(self, index: int) -> Tally:
        node, order, tally = self.node, self.order, self.rules[0].tally
        if 2 * index > len(order) and node.counts and len(order) == node.n and not self.cells[2]:
            no = tally(node, order[index + 1 :], self.cells)  # fewer rows to count
            return [count - taken for count, taken in zip(node.counts, no)]
        return tally(node, order[: index + 1], self.cells)

    def question(self, index: int) -> Question:
        values = self.cells[0]
        low, high = values[self.order[index]], values[self.order[index + 1]]
        question = Threshold(self.column, midpoint(low, high), self.gaps_branch(index))
        question.neighbours = (low, high)
        return question

    def after_move(self, node: Node, row: int, cells: Cells) -> Thresholds:
        """The same rows, of which one has a new value. Only the cuts that it passed are scored."""
        order, old, new = moved(self.order, row, cells[0])
        result = Thresholds(node, self.column, self.rules, order, cells, None)
        if self.scored is not None:
            start, stop = max(min(old, new) - 1, 0), min(max(old, new) + 1, len(order) - 1)
            result.scored = self.scored[:]
            result.scored[start:stop] = rescored = result.score(None, start, stop)
            if self.top not in self.scored[start:stop]:  # then no need to look through them all
                result.top = max(rescored + [self.top])
        return result


class Categories(Candidates):
    """Question i sets word i against all the others."""

    def __init__(
        self,
        node: Node,
        column: int,
        rules: Rules,
        words: list[str],
        tallies: list[Tally],
        gaps: Tally | None,
    ) -> None:
        self.node, self.column, self.rules, self.gaps = node, column, rules, gaps
        if len(words) == 2 and words[0].lower() == "no" and words[1].lower() == "yes":
            words, tallies = [words[1], words[0]], [tallies[1], tallies[0]]
        self.words, self.tallies = words, tallies

    def mirrored(self) -> bool:
        return len(self.words) == 2 and not (self.gaps and self.rules[0].size(self.gaps))

    def score(self, gaps: Tally | None) -> list[float]:
        if self.mirrored():
            return [self.gain(self.tallies[0])] * 2
        return [self.gain(joined(tally, gaps) if gaps else tally) for tally in self.tallies]

    def yes_side(self, index: int) -> Tally:
        return self.tallies[index]

    def question(self, index: int) -> Question:
        return Category(self.column, self.words[index], self.gaps_branch(index))


def joined(one: Tally, other: Tally) -> Tally:
    return [a + b for a, b in zip(one, other)]


def _bar(gains: list[float], at: int, step: int, rows: Rows, weights: Any, lacking: float) -> None:
    """From one end, bar the cuts until the side at that end has the weight that it lacks."""
    for _ in gains:
        lacking -= weights[rows[at]]
        if lacking <= 0:
            return
        if gains[at] > TOO_FEW:
            gains[at] = TOO_FEW
        at += step
