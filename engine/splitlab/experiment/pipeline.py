"""The stages that a block is made of, and one run through them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.experiment.derived import Derived
from splitlab.experiment.models.base import GROWTH, Model
from splitlab.experiment.models.tree import TreeModel
from splitlab.experiment.partition import KEYS, Partition
from splitlab.experiment.scores import baseline
from splitlab.experiment.setting import Setting, changed
from splitlab.trees.dataset import Column, Dataset
from splitlab.trees.settings import Settings

if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from splitlab.experiment.scores import Scores
    from splitlab.experiment.setting import Json
    from splitlab.trees.dataset import Rows, Weights
    from splitlab.trees.runtime import Steps
    from splitlab.trees.tree import Tree

MODEL = Setting("model", "tree", choices=("tree", "forest", "boosting"), option="")


class Transform:
    """Changes what the model learns from: it adds columns, or spoils labels."""

    settings: tuple[Setting, ...] = ()

    def apply(self, state: Json, data: Dataset, partition: Partition) -> Dataset:
        raise NotImplementedError

    def extend(self, state: Json, values: list[Any], size: int) -> list[Any]:
        """A new row's values in the columns that it adds."""
        return []


class Tuning:
    """Changes how each tree is grown. None leaves it to the others."""

    settings: tuple[Setting, ...] = ()

    def growth(self, state: Json) -> Settings | None:
        return None

    def weights(self, state: Json, data: Dataset, rows: Rows) -> Weights:
        """For each row of the data, given those that the model learns from."""
        return None


class Reshaping:
    """Changes a tree once it is grown."""

    settings: tuple[Setting, ...] = ()
    by_hand = False  # made for the tree on show, and so for no fold's and no ensemble's

    def apply(self, state: Json, tree: Tree) -> Tree:
        raise NotImplementedError


class Decider:
    """Turns a model's class shares into a class. Its settings never call for a new fit."""

    settings: tuple[Setting, ...] = ()

    def rule(self, state: Json, data: Dataset) -> Any:
        """None leaves it to the largest share."""
        return None


class Pipeline:
    """`stages` are classes with `settings`: models, transforms, tunings, reshapings, dealings.

    `data_keys` are the keys of the state that hold the table. With `by_class`, its rows are
    written class by class in a lesson, and a forest draws them in that order.
    """

    def __init__(
        self, stages: Sequence[Any] = (), data_keys: Sequence[str] = (), by_class: bool = False
    ) -> None:
        self.models = [s for s in [TreeModel] + list(stages) if issubclass(s, Model)]
        self.transforms: list[Transform] = [s() for s in stages if issubclass(s, Transform)]
        self.tunings: list[Tuning] = [s() for s in stages if issubclass(s, Tuning)]
        self.reshapings: list[Reshaping] = [s() for s in stages if issubclass(s, Reshaping)]
        self.decider: Decider = next((s for s in stages if issubclass(s, Decider)), Decider)()
        self.settings = distinct([MODEL] + list(GROWTH) + [x for s in stages for x in s.settings])
        self.keys = list(data_keys) + [setting.name for setting in self.settings]
        self.by_class = by_class
        self.partition = Derived(Partition)
        self.labels = Derived(_with_test_rows, _by_targets)
        self.class_order = Derived(_class_by_class)
        self.baselines = Derived(_baselines, _by_targets)

    def kind_of_model(self, state: Json) -> type[Model]:
        kind: type[Model] = [kind for kind in self.models if kind.suits(state)][-1]
        return kind

    def growth(self, state: Json) -> Settings:
        """Raises ValueError for a criterion that no stage knows."""
        for tuning in self.tunings:
            growth = tuning.growth(state)
            if growth:
                return growth
        if state["criterion"] not in Settings.criteria:
            raise ValueError("`%s` needs the control `algorithm`" % state["criterion"])
        return Settings(*[state[setting.name] for setting in GROWTH])

    def weights(self, state: Json, data: Dataset, rows: Rows) -> Weights:
        found = [tuning.weights(state, data, rows) for tuning in self.tunings]
        return next((weights for weights in found if weights), None)


class _Reshaper:
    """Takes a tree through these steps. Unlike a closure, it can be pickled."""

    def __init__(self, state: Json, steps: list[Reshaping]) -> None:
        self.state, self.steps = state, steps

    def __call__(self, tree: Tree) -> Tree:
        for step in self.steps:
            tree = step.apply(self.state, tree)
        return tree


class Experiment:
    """One state's run. All but the model's fit and its scores is there from the start."""

    scores: Scores | None = None

    def __init__(self, pipeline: Pipeline, state: Json, table: Dataset) -> None:
        self.pipeline, self.state, self.table = pipeline, state, table
        self.partition: Partition = pipeline.partition(table.size, *[state.get(k) for k in KEYS])
        tested = self.partition.sets["test"]
        self.data: Dataset = (
            pipeline.labels(table, tested).with_columns(table.columns) if tested else table
        )
        for transform in pipeline.transforms:
            self.data = transform.apply(state, self.data, self.partition)
        self.model = self.model_for(self.partition.learning, by_hand=True)

    def inputs(self, ignoring: Sequence[str] = ()) -> list[Any]:
        """Equal for two experiments that differ in these keys at most."""
        return [self.state[key] for key in self.pipeline.keys if key not in ignoring]

    def model_for(
        self, rows: Rows, kind: Any = None, by_hand: bool = False, **changes: Any
    ) -> Model:
        """A model like this experiment's, but for other rows or settings. It is not yet fitted.

        With `by_hand`, one tree is also cut and pruned as the student has it.
        """
        state = changed(self.state, changes)
        kind = kind or self.pipeline.kind_of_model(state)
        by_hand = by_hand and not kind.ensemble
        steps = [step for step in self.pipeline.reshapings if by_hand or not step.by_hand]
        prune = _Reshaper(state, steps) if steps else None
        if kind.resamples and self.pipeline.by_class and not self.table.regression:
            rows = self.pipeline.class_order(rows, self.table.targets)
        growth, weights = self.pipeline.growth(state), self.pipeline.weights(state, self.data, rows)
        model: Model = kind(state, self.data, rows, growth, weights, prune)
        model.rule = self.pipeline.decider.rule(state, self.data)
        return model

    def before(self, stage: Any) -> Tree:
        """The one tree as this class of reshaping finds it."""
        assert isinstance(self.model, TreeModel)
        tree = self.model.grown
        for step in self.pipeline.reshapings:
            if isinstance(step, stage):
                break
            tree = step.apply(self.state, tree)
        return tree

    def running(self, before: Experiment | None = None) -> Steps[None]:
        """Fit the model and score it, keeping what can be kept from an earlier experiment."""
        if before and before.scores is not None and before.inputs() == self.inputs():
            self.model, self.data, self.scores = before.model, before.data, before.scores
            return
        deciding = [setting.name for setting in self.pipeline.decider.settings]
        if (
            before
            and before.scores is not None
            and before.inputs(deciding) == self.inputs(deciding)
        ):
            self.data, model = before.data, before.model.under(self.model.rule, self.state)
            self.scores, self.model = (yield from self.scoring(model)), model
            return
        yield from self.model.refit(before.model if before else None)
        self.scores = yield from self.scoring(self.model)

    def scoring(self, model: Model) -> Steps[Scores]:
        """For each set that has rows."""
        partition = self.partition
        if not partition.learning:
            return {}
        baselines, scores = self.pipeline.baselines(self.data, partition), {}
        for name, value in (yield from model.own_scores()).items():
            scores[name] = [len(partition.learning), value, baselines["training"]]
        for name in ("validation", "test", "fold"):
            rows = partition.sets[name]
            if rows:
                scores[name] = [len(rows), (yield from model.scoring(rows)), baselines[name]]
        return scores

    def extended(self, values: Sequence[Any]) -> list[Any]:
        """A new row of the table, with its values in the columns that transforms add."""
        row = list(values)
        for transform in self.pipeline.transforms:
            row += transform.extend(self.state, row, self.table.size)
        return row

    def new_rows(self, rows: Sequence[Sequence[Any]]) -> Dataset:
        """Data for the model to predict."""
        columns = zip(self.data.columns, zip(*[self.extended(row) for row in rows]))
        return Dataset([Column(c.name, list(values)) for c, values in columns], [""] * len(rows))

    def predict(self, values: Sequence[Any]) -> Any:
        return self.model.predict(self.new_rows([values]))[0]


def unused_name(data: Dataset, name: str) -> str:
    while name in [column.name for column in data.columns]:
        name += "′"
    return name


def distinct(items: Sequence[Any]) -> list[Any]:
    return [item for place, item in enumerate(items) if item not in items[:place]]


def _by_targets(data: Dataset, other: Any) -> object:
    return data.targets, other


def _with_test_rows(table: Dataset, rows: Rows) -> Dataset:
    return Dataset([], table.targets, rows)


def _class_by_class(rows: Rows, labels: list[str]) -> Rows:
    return [row for label in sorted(set(labels)) for row in rows if labels[row] == label]


def _baselines(data: Dataset, partition: Partition) -> dict[str, float | None]:
    sets = changed(partition.sets, {"training": partition.learning})
    return {name: baseline(data, partition.learning, sets[name]) for name in sets}
