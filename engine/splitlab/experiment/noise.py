"""What misleads a tree: wrong labels, columns of random numbers, and a row id.

A row's id decides its luck. So it keeps its noise through every edit, and more noise only adds to
what was there.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.experiment.derived import Derived
from splitlab.experiment.pipeline import Transform, unused_name
from splitlab.experiment.row_ids import KEY, ROW_IDS
from splitlab.experiment.setting import Setting
from splitlab.trees.dataset import Column, Dataset
from splitlab.trees.random_state import RandomState
from splitlab.trees.runtime import ordered

if TYPE_CHECKING:
    from typing import Any

    from splitlab.experiment.partition import Partition
    from splitlab.experiment.setting import Json

MAX_FLIPPED, MAX_COLUMNS = 0.5, 10
FLIPS, NEW_LABELS, ID_ORDER, COLUMNS = range(4)  # each has its own stream of random numbers

NOISE_SEED = Setting(
    "noise_seed", 0, "The same seed gives the same wrong labels, noise and row ids.", 0, 999999
)
LABEL_NOISE = Setting(
    "label_noise", 0.0, "The chance that a training row gets another label.", 0, MAX_FLIPPED
)
NOISE_COLUMNS = Setting(
    "noise_columns",
    0,
    "Columns of random numbers from 0 to 1, named `noise 1`, `noise 2` and so on.",
    0,
    MAX_COLUMNS,
)
ROW_ID = Setting(
    "row_id",
    "none",
    "A column `row id`, which numbers the training rows and then the held-out ones.",
    choices=("none", "shuffled", "by_class"),
)


def luck(ids: list[int], seed: int, stream: int) -> list[float]:
    """A random number from 0 to 1 for each row."""
    drawn = RandomState(seed, stream).uniforms(max(ids + [0]) + 1)
    return [drawn[id_] for id_ in ids]


class LabelNoise(Transform):
    """Only training labels go wrong, so held-out rows measure the harm."""

    settings = (ROW_IDS, NOISE_SEED, LABEL_NOISE)

    def __init__(self) -> None:
        self._spoilt = Derived(self._spoiling)

    def apply(self, state: Json, data: Dataset, partition: Partition) -> Dataset:
        if data.regression or not state["label_noise"]:
            return data
        chance = (state["label_noise"], state[KEY], state["noise_seed"])
        classes = state.get("classes") or data.classes
        if data.test_rows:  # a plot lists the classes of its test points too
            classes = [name for name in classes if name in data.classes]
        spoilt: Dataset = self._spoilt(data.targets, classes, partition, *chance)
        return spoilt.with_columns(data.columns)

    def _spoiling(
        self,
        labels: list[str],
        classes: list[str],
        partition: Partition,
        share: float,
        ids: list[int],
        seed: int,
    ) -> Dataset:
        flips, picks, labels = luck(ids, seed, FLIPS), luck(ids, seed, NEW_LABELS), labels[:]
        for row in partition.sets["training"]:
            if flips[row] < share and len(classes) > 1:
                others = [name for name in classes if name != labels[row]]
                labels[row] = others[int(picks[row] * len(others))]
        return Dataset([], labels, partition.sets["test"])


class NoiseColumns(Transform):
    settings = (ROW_IDS, NOISE_SEED, NOISE_COLUMNS)

    def __init__(self) -> None:
        self._columns = [Derived(self._column) for _ in range(MAX_COLUMNS)]

    def apply(self, state: Json, data: Dataset, partition: Partition) -> Dataset:
        columns = [
            column(unused_name(data, "noise %d" % (at + 1)), at, state[KEY], state["noise_seed"])
            for at, column in enumerate(self._columns[: state["noise_columns"]])
        ]
        return data.with_columns(data.columns + columns) if columns else data

    def _column(self, name: str, place: int, ids: list[int], seed: int) -> Column:
        return Column(name, [int(at * 1000) / 1000 for at in luck(ids, seed, COLUMNS + place)])

    def extend(self, state: Json, values: list[Any], size: int) -> list[Any]:
        count: int = state["noise_columns"]
        return [0.5] * count


class RowId(Transform):
    """Rows are numbered from 1 as they were filed. Held-out rows came later."""

    settings = (ROW_IDS, NOISE_SEED, ROW_ID)

    def __init__(self) -> None:
        self._column = Derived(self._numbering)

    def apply(self, state: Json, data: Dataset, partition: Partition) -> Dataset:
        if state["row_id"] == "none":
            return data
        by_class = state["row_id"] == "by_class" and not data.regression
        filing = (data.targets, state.get("classes") or data.classes) if by_class else ([], [])
        later = partition.sets["validation"] + partition.sets["test"]
        name = unused_name(data, "row id")
        column = self._column(name, later, state[KEY], state["noise_seed"], *filing)
        return data.with_columns(data.columns + [column])

    def _numbering(
        self,
        name: str,
        later: list[int],
        ids: list[int],
        seed: int,
        labels: list[str],
        classes: list[str],
    ) -> Column:
        batch_of = {label: place for place, label in enumerate(classes)}
        batches = [batch_of.get(label, 0) for label in labels] or [0] * len(ids)
        for row in later:
            batches[row] = len(classes) + 1
        places = [batch + at for batch, at in zip(batches, luck(ids, seed, ID_ORDER))]
        numbers = [0.0] * len(places)
        for rank, row in enumerate(ordered(range(len(places)), places)):
            numbers[row] = rank + 1.0
        return Column(name, numbers)

    def extend(self, state: Json, values: list[Any], size: int) -> list[Any]:
        return [] if state["row_id"] == "none" else [size + 1.0]
