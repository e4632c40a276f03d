"""What more rows would do: many refits on samples of each size, and how they err.

On the same held-out rows, the refits' mean squared error is exactly that of their mean, plus
their *variance* around it. The first part is the squared *bias*, with the targets' own noise.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.experiment import groups, sampling
from splitlab.experiment.derived import Derived
from splitlab.experiment.scores import score
from splitlab.experiment.validation import folds_of
from splitlab.trees.random_state import RandomState
from splitlab.trees.runtime import ordered, total

if TYPE_CHECKING:
    from typing import Any

    from splitlab.experiment.groups import Names
    from splitlab.experiment.models.base import Model
    from splitlab.experiment.partition import Fold
    from splitlab.experiment.pipeline import Experiment
    from splitlab.experiment.setting import Json
    from splitlab.trees.dataset import Dataset, Rows
    from splitlab.trees.runtime import Steps
    from splitlab.trees.tree import Tree

REFITS, FEWER_REFITS = 20, 5  # at each size. Both go evenly into the usual folds
WORK = 52_000  # refits × rows × a row's cost at the largest size, which bounds the wait
FEWEST_ROWS, MOST_SIZES, MOST_JUDGES = 5, 6, 200


class Samples:
    """Each refit has its own shuffle of the training rows, and learns from the first few. It is
    judged on the validation rows, or else on a fold that it leaves out."""

    def __init__(self, experiment: Experiment) -> None:
        self.experiment = experiment
        partition, columns = experiment.partition, len(experiment.data.columns)
        self.role = "validation" if partition.sets["validation"] else "folds"
        whole = [(partition.sets["training"], partition.sets["validation"])]
        self.splits: list[Fold] = whole if self.role == "validation" else folds_of(experiment)
        self.available = min([len(learning) for learning, _ in self.splits] or [0])
        most = WORK // ((columns + 3) * (2 if experiment.data.regression else 1))
        is_cheap = columns <= 2 or REFITS * self.available <= most
        self.refits = REFITS if is_cheap else FEWER_REFITS
        self.sizes = _doubling(self.available, most // self.refits)
        self._units = Derived(_units)

    def drawn(self, refit: int) -> Rows:
        """At least enough for the largest size, in a random order."""
        state, rows = self.experiment.state, self.splits[refit % len(self.splits)][0]
        units, drawn = self._units(rows, groups.binding(state))[:], []
        for chance in RandomState(state.get("split_seed", 0), refit, 1).uniforms(self.sizes[-1]):
            if units:
                place = int(chance * len(units))
                drawn += units[place]
                units[place] = units[-1]
                units.pop()
        return drawn

    def fitting(self, rows: Rows) -> Steps[Model]:
        model = self.experiment.model_for([rows[at] for at in ordered(range(len(rows)), rows)])
        yield from model.fit()
        return model


def _units(rows: Rows, names: Names | None) -> list[Rows]:
    """With groups, more rows are further groups, and not further rows of the same ones."""
    return groups.groups_among(rows, names) if names else [[row] for row in rows]


def _doubling(available: int, most: int) -> list[int]:
    """5, 10, 20 and so on; and all the rows, if those are not too many."""
    sizes = [
        FEWEST_ROWS << step for step in range(12) if FEWEST_ROWS << step <= min(available, most)
    ]
    if 0 < available <= most:
        sizes = [size for size in sizes if size * 1.4 < available] + [available]
    return sizes[-MOST_SIZES:]


def learning_curve(samples: Samples, kept: int) -> Steps[tuple[Json, list[Tree]]]:
    """For each size, every refit's `training` and `held_out` score; and with validation rows,
    the `mean` prediction's score. Then the trees that learned from `kept` rows."""
    table, data, trees = samples.experiment.table, samples.experiment.data, []
    points: list[Json] = [{"rows": size, "training": [], "held_out": []} for size in samples.sizes]
    answers: list[list[list[Any]]] = [[] for _ in points]
    judges = []
    for _, held_out in samples.splits:
        judges.append(sampling.fair_sample(table, held_out, MOST_JUDGES))
        yield None
    for refit in range(samples.refits if points else 0):
        order, rows = samples.drawn(refit), judges[refit % len(judges)]
        yield None
        for point, own in zip(points, answers):
            model = yield from samples.fitting(order[: point["rows"]])
            predictions = yield from model.predicting(rows)
            point["training"].append((yield from model.own_scores())["training"])
            point["held_out"].append(score(data, rows, predictions))
            trees += model.members if point["rows"] == kept else []
            own.append([predictions[row] for row in rows])
            yield None
    for point, own in zip(points, answers) if samples.role == "validation" else ():
        together = dict(zip(judges[0], [_together(data, each) for each in zip(*own)]))
        point["mean"] = score(data, judges[0], [together.get(row) for row in range(data.size)])
        yield None
    return {"points": points, "role": samples.role, "available": samples.available}, trees


def _together(data: Dataset, answers: tuple[Any, ...]) -> Any:
    """Their mean, or their vote."""
    if data.regression:
        return total(answers) / len(answers)
    counts = [answers.count(label) for label in data.classes]
    return data.classes[counts.index(max(counts))]
