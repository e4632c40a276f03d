"""What both panels share: with classes, each explains the prediction for one of them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.experiment.setting import Setting
from splitlab.ui.controls import choice
from splitlab.ui.slow_panel import SlowPanel
from splitlab.words import say

if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from splitlab.experiment.pipeline import Experiment
    from splitlab.experiment.setting import Json
    from splitlab.trees.dataset import Dataset


class Name(Setting):
    """Of a class or a column. Once a student's edit has taken that away, the default stands in."""

    form = "label"

    def names(self, table: Dataset) -> Sequence[str]:
        raise NotImplementedError

    def read(self, written: Any, state: Json, table: Dataset) -> Any:
        return None if written is None else str(written)

    def check(self, state: Json, table: Dataset) -> None:
        if not (state[self.name] is None or isinstance(state[self.name], str)):
            raise ValueError("`%s` must be a name" % self.name)

    def check_use(self, state: Json, table: Dataset) -> None:
        names = self.names(table)
        if state[self.name] is not None and state[self.name] not in names:
            wanted = "must be one of " + ", ".join(names) if names else "needs classes"
            raise ValueError("`%s` %s" % (self.name, wanted))

    def written(self, state: Json, data: Dataset, order: Sequence[int]) -> Any:
        return state[self.name] if state[self.name] in self.names(data) else None


class ClassName(Name):
    def names(self, table: Dataset) -> Sequence[str]:
        return table.classes


class OfAClass(SlowPanel):
    twelfths = 8
    is_chart = True
    shows_any_result = True
    class_key = ""  # of the state

    def stored(self) -> bool:
        return self.name in self.view.spec["controls"] or self.view.spec["open"] == self.tab

    def outcome(self, experiment: Experiment) -> int:
        """The class's place: the chosen one, or the positive one, or the last."""
        classes = experiment.data.classes
        named = [experiment.state.get(key) for key in (self.class_key, "positive_class")]
        places = [classes.index(label) for label in named if label in classes]
        return places[0] if places else max(len(classes) - 1, 0)

    def label(self, experiment: Experiment) -> str:
        """The class; in a regression, nothing."""
        classes = experiment.data.classes
        return classes[self.outcome(experiment)] if classes else ""

    def class_choice(self) -> str:
        experiment, name = self.view.pending, self.view.legend.name
        options = [(label, name(label)) for label in experiment.data.classes]
        if not options:
            return ""
        return choice(say("Class"), self.name + ".class", options, self.label(experiment), False)

    def do_class(self, label: str) -> None:
        self.view.edit(**{self.class_key: label})
