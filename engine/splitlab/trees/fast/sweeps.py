"""Gains from tallies. A *tally* sums up one side of a question; the other is whatever remains.

To score every threshold from scratch would count all the rows again for each one. But from one
threshold to the next only one row changes sides, so a *sweep* only corrects the last score.
"""

from __future__ import annotations

from math import log2
from typing import TYPE_CHECKING

from splitlab.trees.core import IMPURITY
from splitlab.trees.dataset import class_counts
from splitlab.trees.node import NO_CUT
from splitlab.trees.runtime import total

if TYPE_CHECKING:
    from typing import Any

    from splitlab.trees.dataset import Rows, Weights
    from splitlab.trees.node import Node

    Tally = list[Any]
    Cells = tuple[Any, Any, Weights]  # values, outcomes and weights, each by row

_ones = [1]
_logs = [0.0]  # f(c) = c · log2(c)
_rises: list[float] = []  # f(c + 1) − f(c)


class Scorer:
    """For classes, a tally is the count of each."""

    width = 2  # of a tally, where there are no classes

    def __init__(self, criterion: str) -> None:
        self.impurity = IMPURITY[criterion]

    def tally(self, node: Node, rows: Rows, cells: Cells) -> Tally:
        """Tallies of separate rows add up, place by place."""
        return class_counts(rows, cells[1], cells[2], len(node.counts))

    def size(self, tally: Tally) -> float:
        return sum(tally)

    def gain(self, node: Node, yes: Tally) -> float:
        return node.impurity - (self.cost(yes) + self.cost(_rest(node, yes))) / node.n

    def cost(self, tally: Tally) -> float:
        """Size × impurity. A gain is the fall in the sum of these, over the node's size."""
        return self.size(tally) * self.impurity(tally)

    def sweep(self, node: Node, yes: Tally, rows: Rows, cells: Cells) -> list[float]:
        """The rows, in order of value, cross one by one to the yes side, whose tally is used up.

        Gives the gain of a cut just before each row: NO_CUT if the value has not changed.
        """
        raise NotImplementedError


class Entropy(Scorer):
    # n · entropy = f(n) − Σ f(count), with f(c) = c · log2(c).

    _tabled: tuple[Node | None, list[list[float]]] = (None, [])

    def cost(self, tally: Tally) -> float:
        n, cost = 0, 0.0
        for count in tally:
            if count > 0:
                n += count
                cost -= count * log2(count)
        return cost + n * log2(n) if n else 0.0

    def sweep(self, node: Node, yes: Tally, rows: Rows, cells: Cells) -> list[float]:
        n, (values, outcomes, weights) = node.n, cells
        if weights is None:
            if len(rows) == n:
                return self._sweep_all(node, rows, cells)
            weights = weighted(cells)[2]
        if not isinstance(n, int):
            sweep = self._sweep_two_parts if len(yes) == 2 else self._sweep_parts
            return sweep(node, yes, rows, cells)
        if len(yes) == 2:
            return self._sweep_two(node, yes, rows, (values, outcomes, weights))
        counts, n_yes = node.counts, sum(yes)
        f = _log_table(n)
        inside = f[n]  # and Σ f(count) over both sides, less that over the node
        if n_yes:
            for joined, count in zip(yes, counts):
                inside += f[joined] + f[count - joined] - f[count]
        last, gains = values[rows[0]], []
        for row in rows:
            if values[row] == last:
                gains.append(NO_CUT)
            else:
                gains.append((inside - f[n_yes] - f[n - n_yes]) / n)
                last = values[row]
            label, weight = outcomes[row], weights[row]
            joined, count = yes[label], counts[label]
            yes[label] = now = joined + weight
            inside += f[now] - f[joined] + f[count - now] - f[count - joined]
            n_yes += weight
        return gains

    def _sweep_two(self, node: Node, yes: Tally, rows: Rows, cells: Cells) -> list[float]:
        """With two classes, the whole sum is as short as its correction."""
        (values, outcomes, weights), (a, b), (all_a, all_b), n = cells, yes, node.counts, node.n
        f, last, gains = _log_table(n), values[rows[0]], []
        before = f[n] - f[all_a] - f[all_b]
        for row in rows:
            if values[row] == last:
                gains.append(NO_CUT)
            else:
                last, inside = values[row], f[a] + f[b] + f[all_a - a] + f[all_b - b]
                gains.append((before + inside - f[a + b] - f[n - a - b]) / n)
            if outcomes[row]:
                b += weights[row]
            else:
                a += weights[row]
        return gains

    def _sweep_parts(self, node: Node, yes: Tally, rows: Rows, cells: Cells) -> list[float]:
        """No table holds f for weights that are not whole."""
        (values, outcomes, weights), n, counts = cells, node.n, node.counts
        terms = [_f(joined) + _f(count - joined) for joined, count in zip(yes, counts)]
        n_yes, before, last, gains = sum(yes), n * node.impurity, values[rows[0]], []
        for row in rows:
            if values[row] == last or n_yes >= n:
                gains.append(NO_CUT)
            else:
                n_no, last = n - n_yes, values[row]
                gains.append((before + sum(terms) - n_yes * log2(n_yes) - n_no * log2(n_no)) / n)
            label, weight = outcomes[row], weights[row]
            yes[label] = joined = yes[label] + weight
            stayed = counts[label] - joined
            terms[label] = joined * log2(joined) + (stayed * log2(stayed) if stayed > 0 else 0.0)
            n_yes += weight
        return gains

    def _sweep_two_parts(self, node: Node, yes: Tally, rows: Rows, cells: Cells) -> list[float]:
        """`_sweep_parts` without its lists. With gaps, C4.5 spends more time here than anywhere."""
        (values, outcomes, weights), n = cells, node.n
        # CPython is quickest where a float meets only floats.
        a, b, all_a, all_b = map(float, yes + node.counts)
        of_a, of_b = _f(a) + _f(all_a - a), _f(b) + _f(all_b - b)
        n_yes, before, last, gains = a + b, n * node.impurity, values[rows[0]], []
        for row in rows:
            value = values[row]
            if value == last or n_yes >= n:
                gains.append(NO_CUT)
            else:
                n_no, last = n - n_yes, value
                gains.append((before + (of_a + of_b) - n_yes * log2(n_yes) - n_no * log2(n_no)) / n)
            weight = weights[row] * 1.0
            if outcomes[row]:
                b += weight
                stayed = all_b - b
                of_b = b * log2(b) + stayed * log2(stayed) if stayed > 0.0 else b * log2(b)
            else:
                a += weight
                stayed = all_a - a
                of_a = a * log2(a) + stayed * log2(stayed) if stayed > 0.0 else a * log2(a)
            n_yes += weight
        return gains

    def _sweep_all(self, node: Node, rows: Rows, cells: Cells) -> list[float]:
        """What the k-th row of a class does to the gain as it crosses is the same in every
        column, and so is what the k-th row of all does. So it is worked out once for the node."""
        if self._tabled[0] is not node:
            self._tabled = (node, [_changes(count, node.n) for count in node.counts + [node.n]])
        changes = [iter(table) for table in self._tabled[1]]
        values, outcomes, by_size = cells[0], cells[1], changes.pop()
        gain, last, gains = 0.0, values[rows[0]], []
        for row in rows:
            value = values[row]
            gains.append(NO_CUT if value == last else gain)
            last = value
            gain += next(changes[outcomes[row]]) - next(by_size)
        return gains


class Gini(Scorer):
    # n · gini = n − Σ count² / n, and (c + w)² = c² + w · (2c + w).

    def sweep(self, node: Node, yes: Tally, rows: Rows, cells: Cells) -> list[float]:
        values, outcomes, weights = weighted(cells)
        n, no, n_yes, purity = node.n, _rest(node, yes), sum(yes), 1 - node.impurity
        squares_yes = squares_no = 0
        full = n if isinstance(n, int) else n - n * 1e-9  # past this, the no side is mere rounding
        for joined, stayed in zip(yes, no):
            squares_yes, squares_no = squares_yes + joined * joined, squares_no + stayed * stayed
        last, gains = values[rows[0]], []
        for row in rows:
            value = values[row]
            gains.append(
                NO_CUT
                if value == last or n_yes >= full
                else (squares_yes / n_yes + squares_no / (n - n_yes)) / n - purity
            )
            last = value
            label, weight = outcomes[row], weights[row]
            joined, stayed = yes[label], no[label]
            yes[label], no[label] = joined + weight, stayed - weight
            squares_yes += weight * (2 * joined + weight)
            squares_no -= weight * (2 * stayed - weight)
            n_yes += weight
        return gains


class Misclassification(Scorer):
    # The gain is the share of rows that two votes get right, beyond what one vote does.

    def sweep(self, node: Node, yes: Tally, rows: Rows, cells: Cells) -> list[float]:
        values, outcomes, weights = weighted(cells)
        n, no, majority = node.n, _rest(node, yes), max(node.counts)
        last, gains = values[rows[0]], []
        for row in rows:
            value = values[row]
            gains.append(NO_CUT if value == last else (max(yes) + max(no) - majority) / n)
            last = value
            yes[outcomes[row]] += weights[row]
            no[outcomes[row]] -= weights[row]
        return gains


class SquaredError(Scorer):
    """A tally is [the rows' weight, their summed distance from the node's mean]."""

    def __init__(self, criterion: str) -> None:
        self._tabled: Node | None = None
        self._distances: list[float] = []  # by row
        self._factors: list[float] = []  # by the size of the yes side

    def tally(self, node: Node, rows: Rows, cells: Cells) -> Tally:
        (_, targets, weights), (base, rise) = weighted(cells), node.mean
        distances = [(targets[row] - base - rise) * weights[row] for row in rows]
        return [sum([weights[row] for row in rows]), total(distances)]

    def size(self, tally: Tally) -> float:
        return tally[0]  # type: ignore[no-any-return]

    def gain(self, node: Node, yes: Tally) -> float:
        n_yes, distance = yes
        return float(distance / n_yes * distance / (node.n - n_yes))

    def cost(self, tally: Tally) -> float:
        """Less the rows' squared distances, which add up alike however they are divided."""
        return float(-tally[1] / tally[0] * tally[1])

    def sweep(self, node: Node, yes: Tally, rows: Rows, cells: Cells) -> list[float]:
        if cells[2] is None and len(rows) == node.n:
            return self._sweep_all(node, rows, cells)
        (values, targets, weights), (base, rise) = weighted(cells), node.mean
        n, (n_yes, distance) = node.n, yes
        last, gains = values[rows[0]], []
        for row in rows:
            value = values[row]
            gains.append(
                NO_CUT if value == last or n_yes >= n else distance / n_yes * distance / (n - n_yes)
            )
            last = value
            n_yes += weights[row]
            distance += (targets[row] - base - rise) * weights[row]
        return gains

    def _sweep_all(self, node: Node, rows: Rows, cells: Cells) -> list[float]:
        """Each row's distance is the same in every column, and so is 1 / (n_yes · n_no)."""
        (values, targets, _), n = cells, len(rows)
        if self._tabled is not node:
            self._tabled, (base, rise) = node, node.mean
            self._factors = [1 / (k * (n - k) or 1) for k in range(n)]
            self._distances += [0.0] * (len(targets) - len(self._distances))
            for row in rows:
                self._distances[row] = targets[row] - base - rise
        distances, gains = self._distances, self._factors[:]
        distance, last = 0.0, values[rows[0]]
        for at in range(n):
            row = rows[at]
            if values[row] == last:
                gains[at] = NO_CUT
            else:
                gains[at] = gains[at] * distance * distance  # in this order, it cannot overflow
                last = values[row]
            distance += distances[row]
        return gains


SCORERS = {
    "entropy": Entropy,
    "gini": Gini,
    "misclassification": Misclassification,
    "squared_error": SquaredError,
}


def _rest(node: Node, yes: Tally) -> Tally:
    return [count - taken for count, taken in zip(node.counts, yes)]


def weighted(cells: Cells) -> Cells:
    """With a weight of 1 for each row, if they have none."""
    if cells[2] is not None:
        return cells
    if len(_ones) < len(cells[0]):
        _ones.extend([1] * len(cells[0]))
    return cells[0], cells[1], _ones


def _f(count: float) -> float:
    return count * log2(count) if count > 0 else 0.0


def _log_table(n: float) -> Any:
    while len(_logs) <= n:
        _logs.append(_f(len(_logs)))
        _rises.append(_logs[-1] - _logs[-2])
    return _logs


def _changes(count: Any, n: float) -> list[float]:
    """Of f(k) + f(count − k), over n, as k goes from each number to the next."""
    _log_table(n)
    rises, last = _rises, count - 1
    return [(rises[k] - rises[last - k]) / n for k in range(count)]
