"""A block's features, and the edits by which they change its state. No markup."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.blocks.tree_block.fitter import FIT, Fitter
from splitlab.drawing.legend import Legend
from splitlab.experiment.derived import Derived
from splitlab.experiment.pipeline import Pipeline, distinct
from splitlab.experiment.sealing import is_sealed, sealed_rows
from splitlab.experiment.setting import RowSetting, changed
from splitlab.saved_work.records import LINK
from splitlab.ui.features import Narrator, Stepper
from splitlab.ui.referee import ORIGIN, Referee
from splitlab.ui.widget import load
from splitlab.words import in_a_row, say

if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any, TypeVar

    from splitlab.drawing.diagram import Diagram
    from splitlab.tables.sheet import Sheet
    from splitlab.trees.node import Node
    from splitlab.trees.runtime import Steps
    from splitlab.trees.tree import Tree
    from splitlab.ui.features import Feature
    from splitlab.ui.view import Plot
    from splitlab.ui.widget import Json

    Role = TypeVar("Role", bound=Feature)

REPORT = "report"


class Session(Fitter):
    """It is the `View` that features get."""

    takes_links = True
    data_keys: tuple[str, ...] = ()  # of the state
    by_class = False
    plot: Plot | None = None
    sheet: Sheet | None = None
    row: int | None = None

    def __init__(self, spec: Json) -> None:
        classes = [load(module, name) for module, name, _ in spec["features"]]
        stages = distinct([stage for kind in classes for stage in kind.stages])
        super().__init__(spec, Pipeline(stages, self.data_keys, self.by_class))
        own = [setting for kind in classes for setting in kind.settings]
        self.settings = distinct(self.pipeline.settings + own)
        self.referee = Referee(self, self.history)

        self.selected = ""  # the path of the node that is being explained
        self.lit: str | None = None  # the path of the node under the pointer
        self.tab: str = spec["open"]
        claims = spec.get("goal", {}).get("claims", {})
        self.locked = bool(spec.get("locked")) or claims.get("edits") in (0, {"max": 0})

        self.features: list[Feature] = [
            kind(self, entry[2] and not (self.locked and kind.edits_data))
            for kind, entry in zip(classes, spec["features"])
        ]
        names: dict[str, str] = {}
        for feature in self.features:
            names.update(feature.names())
        self._legend = Derived(lambda classes: Legend(classes, changed(names, spec["names"])))
        self._casts: tuple[set[str], dict[object, list[Any]]] = (self.traits, {})

    # What a kind of block fills in

    def class_order(self) -> list[str]:
        """The classes, in the order in which they get their colours."""
        raise NotImplementedError

    def checked_data(self, state: Json) -> Json:
        """A state from outside, with its table fit to use. Raises ValueError if it is not."""
        raise NotImplementedError

    def data_figures(self) -> list[str]:
        """For the footer, such as "28 points"."""
        raise NotImplementedError

    def fact(self, name: str) -> Any:
        raise NotImplementedError

    def source(self) -> list[tuple[str, Any]]:
        raise NotImplementedError

    def select(self, path: str, announce: bool = False) -> None:
        raise NotImplementedError

    def summary(self) -> str:
        """The model in a sentence, for a screen reader."""
        raise NotImplementedError

    def diagram(self) -> Diagram:
        raise NotImplementedError

    def picture(self) -> tuple[str, tuple[int, int, int, int]]:
        return "", (0, 0, 0, 0)

    # What is on screen

    @property
    def state_traits(self) -> set[str]:
        return self.traits_of(self.state)

    @property
    def shown(self) -> Tree:
        tree = self.tree
        for stepper in self.cast(Stepper):
            tree = stepper.show(tree)
        return tree

    @property
    def node(self) -> Node:
        return self.shown.node(self.selected)

    @property
    def legend(self) -> Legend:
        legend: Legend = self._legend(self.class_order())
        return legend

    @property
    def sealed(self) -> bool:
        return is_sealed(self.state)

    def refuses_edit(self, row: int | None = None) -> bool:
        """Of this row, or of the table. It tells the student why."""
        if self.locked:
            self.ask("notify", say("The data is locked here."))
            return True
        sealed = row in sealed_rows(self.state)
        if sealed:
            self.ask("notify", say("The test set is sealed. Open the test score to change it."))
        return sealed

    @property
    def by_hand(self) -> bool:
        return (
            self.state.get("cuts") is not None
            and not self.pipeline.kind_of_model(self.state).ensemble
        )

    def close_panel(self) -> None:
        self.tab = ""

    def cast(self, role: type[Role]) -> list[Role]:
        """The features that play this role, of those whose needs the block now meets."""
        if self._casts[0] is not self.traits:
            self._casts = (self.traits, {})
        casts = self._casts[1]
        if role not in casts:
            casts[role] = [
                feature
                for feature in self.features
                if isinstance(feature, role) and all(need in self.traits for need in feature.needs)
            ]
        return casts[role]

    # Editing

    def amended(self, before: Json, changes: Json) -> Json:
        """The state after these changes, with every other setting in step."""
        state = changed(before, changes)
        table = self.table(state)
        for setting in self.settings:
            if setting.name not in changes:
                state[setting.name] = setting.follow(before, state, table)
        return state

    def checked(self, before: Json, changes: Json, others: str = "follow") -> Json:
        """As `amended`, for changes from outside. Raises ValueError if they are unfit.

        The other settings "follow"; or are "renewed", for new rows; or are "kept", for saved work,
        where only a control that was added since may lack its value for each row.
        """
        try:
            state = self.checked_data(changed(before, changes))
            table, traits = self.table(state), self.traits_of(state)
            if not any(traits == set(possible) for possible in self.spec["traits"]):
                raise ValueError("this block has another kind of model")
            for setting in self.settings:
                name = setting.name
                if name not in changes:
                    lacking = isinstance(setting, RowSetting) and len(state[name]) != table.size
                    if others == "follow":
                        state[name] = setting.follow(before, state, table)
                    elif others == "renewed" or lacking:
                        state[name] = setting.renewed(self.start, state, table)
                setting.check(state, table)
            self.pipeline.growth(state)
        except (TypeError, KeyError, IndexError, AttributeError, OverflowError) as error:
            raise ValueError("this is not work on this block") from error
        return state

    def preview(self, **changes: Any) -> None:
        self.become(self.amended(self.state, changes))

    def settle(self, news: str = "") -> None:
        if self.history.settle():
            self.report(news)

    def edit(self, news: str = "", **changes: Any) -> None:
        self.preview(**changes)
        self.settle(news)

    def replace(
        self, news: str, changes: Json, new_rows: bool = False, ready_made: bool = True
    ) -> None:
        state = self.checked(self.state, changes, "renewed" if new_rows else "follow")
        self.settle()
        self.selected = ""
        self.become(state)
        self.history.replacing(ready_made)
        self.settle(news)

    def become(self, state: Json) -> None:
        before, self.history.state = self.state, state
        self.follow(before)

    def follow(self, before: Json) -> None:
        """Bring the experiment up to date with the state, which was `before`."""
        keys = [key for key in self.state if self.state[key] != before[key]]
        if keys:
            self._tell_features(keys)
            self.pending, self.behind = self._experiment_of(self.state), True
            self.jobs.drop_spare()
            self.start_fit()

    def drag(self, state: Json, keys: list[str]) -> None:
        """One move of many. What is on screen stays true enough, and each fit runs to its end."""
        if not self.dragging:
            self.dragging = True
            self._tell_features(keys)
        self.history.state = state
        if not self.jobs.find(FIT):
            self.start_fit()

    def _tell_features(self, keys: list[str]) -> None:
        for feature in self.features:
            feature.changed(keys)

    def end_drag(self) -> None:
        self.dragging = False
        self.pending = self._experiment_of(self.state)

    def origin(self) -> str:
        return self.referee.origin()

    def disown(self, origin: str) -> None:
        if "goal" not in self.spec or self.origin():
            return
        before, solution = self.state, changed(self.start, self.spec["goal"]["solution"])
        if self.is_right() if origin == LINK else before == solution:
            self.history.restart(changed(before, {ORIGIN.name: origin}))
            self.follow(before)
            self.report("", save=False)

    def report(self, news: str, save: bool = True) -> None:
        """Save an edit at once, so that a long fit loses nothing, and tell of it after the fit."""
        if save:
            self.ask("edited")
        self.jobs.start(REPORT, self._reporting(news, save))
        if "goal" in self.spec and self.is_light():
            self.finish_urgent()  # so each step is judged, however quickly the next follows

    def _reporting(self, news: str, aloud: bool) -> Iterator[object]:
        self.finished()
        yield from self.facts_coming(list(self.spec.get("goal", {}).get("claims", ())))
        told = [news] + [narrator.settled() for narrator in self.cast(Narrator)]
        if aloud:
            self.ask("announce", in_a_row(*told + [self.summary()]))

    def facts_coming(self, names: Sequence[str]) -> Steps[None]:
        for feature in self.features:
            if any(hasattr(feature, "fact_" + name) for name in names):
                yield from feature.facts_coming() or ()
