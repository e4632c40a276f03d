"""A session as a widget: its actions, its facts, its saved work and its source."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.blocks.tree_block.diagram import ZOOMS
from splitlab.blocks.tree_block.facts import ModelFacts
from splitlab.blocks.tree_block.fairness import FairnessFacts
from splitlab.blocks.tree_block.fitter import FIT
from splitlab.blocks.tree_block.frame import Frame
from splitlab.blocks.tree_block.session import Session
from splitlab.experiment.setting import changed
from splitlab.trees.export import as_json
from splitlab.ui.features import Feature, Panel, Stepper
from splitlab.ui.widget import load
from splitlab.words import say

if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from splitlab.blocks.tree_block.grid import Room
    from splitlab.drawing.diagram import Diagram
    from splitlab.ui.widget import Json, Parts

GROUPS = "splitlab.blocks.tree_block.groups"
DRAGGING_SPARE_MS = 3
ON_THE_TREE = ("select", "tree_key")  # its own actions that read the model


class TreeWidget(Session):
    def __init__(self, spec: Json) -> None:
        super().__init__(spec)
        self.grouped = "all" in spec["controls"]
        self.frame: Frame = (load(GROUPS, "GroupedFrame") if self.grouped else Frame)(self)
        self.actors: dict[str, Any] = {feature.name: feature for feature in self.features}
        self.grid = self.frame.grid
        self._plan: dict[str, str | None] = {}  # the grid's, as last drawn
        self.actors.update({"frame": self.frame, "diagram": self.frame.diagram, "grid": self.grid})

    # What a kind of block fills in, besides what the session asks for

    def data_source(self) -> tuple[list[tuple[str, Any]], list[int]]:
        """The options that give the present table, and the order in which they list its rows.
        A tuple of pairs is an ordered mapping."""
        raise NotImplementedError

    def data_facts(self) -> list[Any]:
        """Objects whose methods `fact_NAME` tell about the table."""
        raise NotImplementedError

    def room(self) -> Room:
        raise NotImplementedError

    # Actions

    def act(self, action: str, value: Any = "") -> bool:
        """The action "replay.play" is `do_play` of the feature `replay`."""
        name, _, verb = action.rpartition(".")
        actor = self.actors[name] if name else self
        needs = actor.needs if isinstance(actor, Feature) else ()
        if not all(need in self.traits and need in self.state_traits for need in needs):
            return False  # its button was left over from another kind of model
        if getattr(actor, "edits_data", False) and self.refuses_edit():
            return False
        if getattr(actor, "reads_model", action in ON_THE_TREE) and not self.fitted:
            if self.is_light():
                self.finished()
            else:
                self.warm_up()
                self.jobs.start("waiting action", self._acting(action, value))
                return True
        return bool(getattr(actor, "do_" + verb)(value))

    def _acting(self, action: str, value: Any) -> Iterator[object]:
        self.finished()
        yield self.act(action, value)

    def warm_up(self) -> None:
        """Begin the first fit. Until something needs it, the build's picture is enough."""
        if not (self.fitted or self.jobs.find(FIT)):
            self.start_fit()

    def walk(self, by: int) -> bool:
        steppers = [each for each in self.cast(Stepper) if each.offered and each.walks]
        if steppers:
            self.finished()
        return any(stepper.walk(by) for stepper in steppers)

    def do_settle(self, _: str) -> None:
        self.settle()

    def do_step(self, value: str) -> None:
        """A slider's button: "ACTION:VALUE"."""
        self.act(*value.split(":"))
        self.settle()

    def do_undo(self, _: str) -> None:
        before = self.state
        if self.history.undo():
            self.follow(before)
            self.report(say("Undone."))

    def do_redo(self, _: str) -> None:
        before = self.state
        if self.history.redo():
            self.follow(before)
            self.report(say("Redone."))

    def do_reset(self, _: str) -> None:
        self.frame.diagram.folds.start_again()
        self.replace(say("The lesson's data is back."), self.start)

    def select(self, path: str, announce: bool = False) -> None:
        self.selected = path
        if announce:
            self.ask("announce", self.frame.caption.explanation())

    def do_select(self, value: str) -> None:
        """Nodes name themselves "r" and their path, as the root's path is empty."""
        self.frame.diagram.choose(value[1:])

    def do_zoom(self, key: str) -> None:
        self.ask("zoom", ZOOMS[key])

    def do_light(self, value: str) -> None:
        self.lit = value[1:] if value else None

    def do_tab(self, name: str) -> None:
        self.tab = "" if name == self.tab else name
        self.jobs.drop_spare()
        self.ask("rewind_panel")

    def do_shortcut(self, key: str) -> bool:
        action = {"Ctrl+z": "undo", "Ctrl+Shift+z": "redo", "Ctrl+y": "redo"}.get(key)
        if action:
            self.act(action)
        return action is not None

    def do_tree_key(self, key: str) -> bool:
        return self.frame.diagram.take_key(key) or self.do_shortcut(key)

    # What it tells

    def fact_holders(self) -> list[Any]:
        return self.data_facts() + self.cast(Feature) + [ModelFacts(self), FairnessFacts(self.tree)]

    def fact(self, name: str) -> Any:
        if not (self.dragging and self.ready):
            self.finished()
        for holder in self.fact_holders():
            if hasattr(holder, "fact_" + name):
                return getattr(holder, "fact_" + name)()
        raise KeyError(name)

    def diagram(self) -> Diagram:
        return self.frame.diagram.for_saving()

    def summary(self) -> str:
        return self.frame.summary()

    def source(self) -> list[tuple[str, Any]]:
        state, experiment = self.state, self.pending
        options, order = self.data_source()
        group = [experiment.model.name] if experiment.model.ensemble else []
        found: Json = {name: {} for name in group}
        idle = [s for f in self.features if f not in self.cast(Feature) for s in f.settings]
        for setting in self.settings:
            inside, _, name = setting.option.rpartition(".")
            if not name or (inside not in group if inside else setting in idle):
                continue
            value = setting.written(state, experiment.data, order)
            if value is not None and (value != setting.default or name in self.spec["given"]):
                (found[inside] if inside else found)[name] = value
        for feature in self.cast(Feature):
            found = changed(found, feature.source())
        found = experiment.model.written(found)
        names = [name for name in sorted(found) if found[name] is not None]
        options += [(name, True if found[name] == {} else found[name]) for name in names]
        options += [("locked", True)] if self.spec.get("locked") else []
        opened = [("open", panel.name) for panel in self.cast(Panel) if panel.is_open()]
        in_view = [("in_view", self.grid.chosen())] if self.grid.closed else []
        return options + [("controls", self.spec["controls"])] + opened[:1] + in_view

    # The page's side

    def parts(self) -> Parts:
        if not self.fitted and self.is_light():
            self.finished()
        self.warm_up()
        return self.frame.parts()

    def at_rest(self) -> Parts:
        """The parts once all work is done, as the build draws them."""
        while True:
            while self.work():
                pass
            parts = self.parts()
            if not self.jobs.queue:
                return parts

    def on_paper(self) -> Parts:
        self.grid.on_paper = True
        self.at_rest()
        return {"charts": self.frame.charts(), "sheets": self.frame.diagram.sheets()}

    def spare_ms(self) -> int:
        return DRAGGING_SPARE_MS if self.dragging else self.budget_ms()

    def attributes(self) -> dict[str, str | None]:
        growing = self.jobs.urgent() and (self.fitted or self.state is not self.start)
        if not (self.hurried and self._plan):
            self._plan = self.grid.attributes(self.room())
        return changed(
            self._plan,
            {"data-growing": "" if growing else None, "data-locked": "" if self.locked else None},
        )

    def slot_attributes(self) -> dict[str, dict[str, str]]:
        return self.frame.slot_attributes()

    def detail(self) -> Json:
        if self.state is self.start and "tree" in self.spec["known"]:
            return {"tree": self.spec["known"]["tree"]}
        self.finished()
        return {"tree": as_json(self.tree)}

    def snapshot(self) -> Json | None:
        return self.history.snapshot()

    def restore(self, snapshot: Json) -> None:
        saved, before = snapshot.get("state", {}), self.state
        if not isinstance(saved, dict):
            raise ValueError("this is not work on this block")
        changes = {key: saved[key] for key in self.start if key in saved}
        self.history.restart(self.checked(self.start, changes, "kept") if changes else self.start)
        self.follow(before)
        if "goal" in self.spec:
            self.report("", save=False)

    def is_right(self) -> bool:
        if "goal" in self.spec:
            self.finish_urgent()
        return self.referee.is_met()

    def bridges(self) -> list[str]:
        return sorted({"diagram"} | {name for feature in self.features for name in feature.bridges})

    def modules(self) -> list[str]:
        features = [module for module, _, _ in self.spec["features"]]
        return super().modules() + features + [GROUPS] * self.grouped
