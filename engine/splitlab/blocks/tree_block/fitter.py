"""An undoable state, and the experiment that follows it in steps."""

from __future__ import annotations

import time
from typing import TYPE_CHECKING

from splitlab.experiment.derived import Derived
from splitlab.experiment.pipeline import Experiment
from splitlab.ui.history import History
from splitlab.ui.jobs import FIRST
from splitlab.ui.widget import Widget

if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from splitlab.experiment.pipeline import Pipeline
    from splitlab.trees.dataset import Dataset
    from splitlab.trees.tree import Tree
    from splitlab.ui.widget import Json

FIT = "fit"
LIGHT_CELLS = 2500  # rows × columns × trees, up to which the first fit is simply waited for


class Fitter(Widget):
    dragging = False
    twin: Experiment | None = None  # the first fit, if a build has made it for another widget

    def __init__(self, spec: Json, pipeline: Pipeline) -> None:
        super().__init__(spec)
        self.pipeline = pipeline
        self.start: Json = spec["state"]
        self.history = History(self.start, self.set_aside)
        self._experiment_of = Derived(
            lambda state: Experiment(self.pipeline, state, self.table(state))
        )
        self.pending: Experiment = self._experiment_of(self.start)
        self.experiment: Experiment = self.pending
        self.traits = self.traits_of(self.start)
        self.behind = True  # an edit has outdated what is on screen, or there is nothing yet
        self.refit_ms = 0.0
        self._tree: Tree | None = None

    # What a kind of block fills in

    def table(self, state: Json) -> Dataset:
        raise NotImplementedError

    def traits_of(self, state: Json) -> set[str]:
        raise NotImplementedError

    def preparing(self, experiment: Experiment) -> Iterator[object]:
        """Long work that must be done before a fitted experiment is drawn."""
        return iter(())

    # What is on screen

    @property
    def state(self) -> Json:
        return self.history.state

    @property
    def fitted(self) -> bool:
        return self._tree is not None

    @property
    def ready(self) -> bool:
        return not self.behind and self.experiment.scores is not None

    @property
    def tree(self) -> Tree:
        if self._tree is None:
            self.finished()
        assert self._tree
        return self._tree

    def is_light(self) -> bool:
        data, trees = self.pending.data, self.pending.model.progress()[1]
        return data.size * len(data.columns) * trees <= LIGHT_CELLS

    # Fitting

    def start_fit(self) -> None:
        self.jobs.start(FIT, self._following(), FIRST)

    def finished(self) -> Experiment:
        if self.behind and not self.jobs.find(FIT):
            self.start_fit()
        self.jobs.finish(FIT)
        return self.experiment

    def finish_urgent(self) -> None:
        while self.jobs.urgent():
            self.jobs.step()

    def want(self, derived: Derived, *inputs: Any) -> bool:
        if self.ready and (self.dragging or self.experiment is self.pending):
            self.jobs.want(derived, *inputs, patient=self.dragging)
        return bool(derived.key == derived.key_of(*inputs))

    def _following(self) -> Iterator[object]:
        """Fit the state's experiment; and if a drag has moved on meanwhile, again."""
        while self.behind or self.experiment.state != self.state:
            experiment = self._experiment_of(self.state)
            # A forest fills in tree by tree, but never in place of a picture that is still true.
            fills = not self.dragging and (self.fitted or experiment.state is not self.start)
            began, spent = time.time_ns() if self.debug else 0, 0
            for _ in experiment.running(self.experiment if self.fitted else self.twin):
                if fills and experiment.model.progress()[1] > 1 and experiment.model.members:
                    self._publish(experiment)
                spent += time.time_ns() - began if self.debug else 0
                yield None
                began = time.time_ns() if self.debug else 0
            self.refit_ms = (spent + time.time_ns() - began) / 1e6 if self.debug else 0.0
            yield from self.preparing(experiment)
            self._publish(experiment)

    def _publish(self, experiment: Experiment) -> None:
        tree = experiment.model.on_show(experiment.state)
        if tree:
            self.experiment, self._tree, self.behind = experiment, tree, False
            traits = self.traits_of(experiment.state)
            self.traits = self.traits if traits == self.traits else traits
