"""Logistic regression: each class scores a weighted sum of the columns, and the highest wins.

The weights minimise the log loss plus half the sum of their squares, as scikit-learn's do by
default. Of two classes, the first always scores 0. Newton's method finds the minimum.
"""

from __future__ import annotations

from math import exp, log
from typing import TYPE_CHECKING

from splitlab.experiment.other_models.scaled import ScaledModel

if TYPE_CHECKING:
    from splitlab.experiment.other_models.scaled import Columns
    from splitlab.trees.runtime import Steps

MOST_STEPS, FLAT = 30, 1e-5
STEADYING = 1e-6  # raising every intercept alike changes nothing, which would leave no best step
TIE = 1e-9


class Logistic(ScaledModel):
    weights: list[float]  # class by class: an intercept, and then one for each column

    def fit(self) -> Steps[None]:
        width = len(self.columns) + 1
        self.scored = self.classes if len(self.classes) > 2 else self.classes[1:]
        self.weights = [0.0] * (width * len(self.scored))
        shares, cost = self._judged(self.weights)
        for _ in range(MOST_STEPS if self.scored else 0):
            slope = self._slope(shares)
            if max([abs(value) for value in slope]) < FLAT:
                break
            step = yield from _solving((yield from self._curvature(shares)), slope)
            for halvings in range(MOST_STEPS):  # a whole step can overshoot
                weights = [w - s / 2**halvings for w, s in zip(self.weights, step)]
                shares, new_cost = self._judged(weights)
                yield None
                if new_cost <= cost + TIE:
                    break
            self.weights, cost = weights, new_cost

    def classifying(self, columns: Columns) -> Steps[list[str]]:
        scores = self._scores(self.weights, self.scaled(columns))
        answers, best = [self.classes[0]] * len(scores[0]), scores[0]
        for label, own in zip(self.classes[1:], scores[1:]):
            yield None
            answers = [label if s > b + TIE else a for a, s, b in zip(answers, own, best)]
            best = [max(s, b) for s, b in zip(own, best)]
        return answers

    def _scores(self, weights: list[float], columns: Columns) -> Columns:
        """For each class, a score for each row."""
        width, size = len(columns) + 1, len(columns[0])
        scores = [[0.0] * size] * (len(self.classes) - len(self.scored))
        for start in range(0, len(weights), width):
            own = [weights[start]] * size
            for weight, values in zip(weights[start + 1 : start + width], columns):
                own = [score + weight * value for score, value in zip(own, values)]
            scores.append(own)
        return scores

    def _judged(self, weights: list[float]) -> tuple[Columns, float]:
        """Each scored class's probability in each row, and the cost to be minimised."""
        scores, width = self._scores(weights, self.columns), len(self.columns) + 1
        tops = [max(own) for own in zip(*scores)]
        powers = [[exp(score - top) for score, top in zip(own, tops)] for own in scores]
        sums = [sum(own) for own in zip(*powers)]
        true = [scores[self.classes.index(label)][row] for row, label in enumerate(self.labels)]
        cost = sum(tops) + sum([log(each) for each in sums]) - sum(true)
        cost += sum([w * w for at, w in enumerate(weights) if at % width]) / 2
        scored = powers[len(self.classes) - len(self.scored) :]
        return [[power / each for power, each in zip(own, sums)] for own in scored], cost

    def _slope(self, shares: Columns) -> list[float]:
        slope: list[float] = []
        for name, own in zip(self.scored, shares):
            errors = [share - (label == name) for share, label in zip(own, self.labels)]
            slope.append(sum(errors))
            for values in self.columns:
                slope.append(_dot(errors, values) + self.weights[len(slope)])
        return slope

    def _curvature(self, shares: Columns) -> Steps[Columns]:
        width, size = len(self.columns) + 1, len(self.weights)
        matrix = [[0.0] * size for _ in range(size)]
        for a, first in enumerate(shares):
            for b, second in enumerate(shares[: a + 1]):
                bends = [p * ((a == b) - q) for p, q in zip(first, second)]
                for i in range(width):
                    own = [c * v for c, v in zip(bends, self.columns[i - 1])] if i else bends
                    for j in range(i + 1):
                        value = _dot(own, self.columns[j - 1]) if j else sum(own)
                        for m, n in (
                            (a * width + i, b * width + j),
                            (a * width + j, b * width + i),
                        ):
                            matrix[m][n] = matrix[n][m] = value
                    yield None
        for at in range(size):
            matrix[at][at] += 1.0 if at % width else STEADYING
        return matrix


def _dot(first: list[float], second: list[float]) -> float:
    return sum([a * b for a, b in zip(first, second)])


def _solving(matrix: Columns, right: list[float]) -> Steps[list[float]]:
    """By elimination. A positive definite matrix needs no rows exchanged."""
    rows = [row + [value] for row, value in zip(matrix, right)]
    for at in range(len(rows)):
        pivot = rows[at] = [value / rows[at][at] for value in rows[at]]
        for other, row in enumerate(rows):
            if other != at:
                rows[other] = [value - row[at] * each for value, each in zip(row, pivot)]
        yield None
    return [row[-1] for row in rows]
