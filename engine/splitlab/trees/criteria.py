"""How mixed a node's rows are (impurity), and how much a question unmixes them (gain).

    gain = impurity of the node − the mean impurity of its two sides, weighted by their sizes

A criterion is made for one node. It describes the yes side of a question by a tally, which for
classes is the count of each; the no side is whatever remains.
"""

from __future__ import annotations

from math import log2
from typing import TYPE_CHECKING

from splitlab.trees.runtime import total

if TYPE_CHECKING:
    from typing import Any

    Tally = list[Any]

ROUNDING = 1e-12  # gains closer than this are a tie


def entropy(counts: list[int]) -> float:
    """Σ p · log2(1 / p): the bits needed to name the class of a random row."""
    n = sum(counts)
    return total([count / n * log2(n / count) for count in counts if count]) + 0.0


def gini(counts: list[int]) -> float:
    """1 − Σ p²: the chance that two random rows differ in class."""
    n = sum(counts)
    return 1 - sum([count * count for count in counts]) / (n * n) if n else 0.0


def misclassification(counts: list[int]) -> float:
    """1 − max p: the share of rows that a majority vote gets wrong."""
    n = sum(counts)
    return (n - max(counts)) / n if n else 0.0


class Criterion:
    n: int
    impurity: float
    pure: bool
    tolerance = ROUNDING
    counts: list[int]  # empty in a regression
    mean = 0.0  # only in a regression

    def __init__(self, outcomes: list[Any], class_count: int) -> None:
        raise NotImplementedError

    def tally(self, outcomes: list[Any]) -> Tally:
        """Tallies of separate rows add up, place by place."""
        raise NotImplementedError

    def gain(self, yes: Tally) -> float:
        raise NotImplementedError

    def sweep(self, yes: Tally, outcomes: list[Any]) -> list[float]:
        """The gain after each of these rows in turn has crossed from the no side to the yes side.

        This is `gain` again and again, but each step only corrects the one before it.
        It uses `yes` up, and must leave a row on the no side.
        """
        raise NotImplementedError


class Classes(Criterion):
    def __init__(self, outcomes: list[int], class_count: int) -> None:
        self.class_count = class_count
        self.n = len(outcomes)
        self.counts = self.tally(outcomes)
        self.impurity = self.measure(self.counts)
        self.pure = self.n in self.counts or not self.n

    def measure(self, counts: list[int]) -> float:
        raise NotImplementedError

    def tally(self, outcomes: list[int]) -> Tally:
        return [outcomes.count(label) for label in range(self.class_count)]

    def rest(self, yes: Tally) -> Tally:
        return [count - taken for count, taken in zip(self.counts, yes)]

    def gain(self, yes: Tally) -> float:
        no = self.rest(yes)
        remaining = sum(yes) * self.measure(yes) + sum(no) * self.measure(no)
        return float(self.impurity - remaining / self.n)


class Entropy(Classes):
    # n · entropy = f(n) − Σ f(count), with f(c) = c · log2(c). rises[c] is f(c + 1) − f(c).
    rises = [0.0]

    def measure(self, counts: list[int]) -> float:
        return entropy(counts)

    def sweep(self, yes: Tally, outcomes: list[int]) -> list[float]:
        n, rises, no = self.n, self.rises, self.rest(yes)
        for c in range(len(rises), n):
            rises.append((c + 1) * log2(c + 1) - c * log2(c))
        n_yes, bits, gains = sum(yes), self.gain(yes) * n, []
        for label in outcomes:
            joined = yes[label]
            yes[label] = joined + 1
            no[label] = stayed = no[label] - 1
            bits += rises[joined] - rises[stayed] - rises[n_yes] + rises[n - 1 - n_yes]
            n_yes += 1
            gains.append(bits / n)
        return gains


class Gini(Classes):
    def measure(self, counts: list[int]) -> float:
        return gini(counts)

    def sweep(self, yes: Tally, outcomes: list[int]) -> list[float]:
        # n · gini = n − Σ count² / n, and (c + 1)² = c² + 2c + 1.
        n, no, purity = self.n, self.rest(yes), 1 - self.impurity
        n_yes, gains = sum(yes), []
        squares_yes, squares_no = sum([c * c for c in yes]), sum([c * c for c in no])
        for label in outcomes:
            squares_yes += 2 * yes[label] + 1
            yes[label] += 1
            no[label] -= 1
            squares_no -= 2 * no[label] + 1
            n_yes += 1
            gains.append((squares_yes / n_yes + squares_no / (n - n_yes)) / n - purity)
        return gains


class Misclassification(Classes):
    def measure(self, counts: list[int]) -> float:
        return misclassification(counts)

    def sweep(self, yes: Tally, outcomes: list[int]) -> list[float]:
        # The gain is the share of rows that two votes get right, beyond what one vote does.
        n, no, majority, gains = self.n, self.rest(yes), max(self.counts), []
        for label in outcomes:
            yes[label] += 1
            no[label] -= 1
            gains.append((max(yes) + max(no) - majority) / n)
        return gains


class SquaredError(Criterion):
    """For regression. Impurity is the variance; a tally is [rows, their summed distance from
    the node's mean]. Distances stay small where squares of 1e9 ± 1 would drown in rounding."""

    def __init__(self, outcomes: list[float], class_count: int) -> None:
        self.n = n = len(outcomes)
        self.counts = []
        self.base = base = min(outcomes) if n else 0.0
        self.pure = not n or base == max(outcomes)
        heights = [outcome - base for outcome in outcomes]
        self.height = height = total(heights) / (n or 1)
        self.mean = base + height
        self.impurity = total([(h - height) * (h - height) for h in heights]) / (n or 1)
        self.tolerance = ROUNDING * self.impurity

    def tally(self, outcomes: list[float]) -> Tally:
        base, height = self.base, self.height
        return [len(outcomes), total([outcome - base - height for outcome in outcomes])]

    def gain(self, yes: Tally) -> float:
        n_yes, distance = yes
        return float(distance / n_yes * distance / (self.n - n_yes))

    def sweep(self, yes: Tally, outcomes: list[float]) -> list[float]:
        n, base, height, gains = self.n, self.base, self.height, []
        n_yes, distance = yes
        for outcome in outcomes:
            n_yes += 1
            distance += outcome - base - height
            gains.append(distance / n_yes * distance / (n - n_yes))
        return gains


CRITERIA: dict[str, type[Criterion]] = {
    "entropy": Entropy,
    "gini": Gini,
    "misclassification": Misclassification,
    "squared_error": SquaredError,
}
CLASS_CRITERIA = ("entropy", "gini", "misclassification")
