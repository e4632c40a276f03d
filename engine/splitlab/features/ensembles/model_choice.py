"""The student's own choice of model, and in a plot between classes and a regression."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.drawing.legend import COLOUR_NAMES
from splitlab.experiment.models.base import DEPTH
from splitlab.experiment.models.boosting import LEARNING_RATE, METHOD
from splitlab.experiment.pipeline import MODEL
from splitlab.experiment.presets import ADABOOST_DEPTH, ADABOOST_RATE
from splitlab.experiment.setting import changed
from splitlab.ui.controls import choice
from splitlab.ui.features import ADABOOST, Control
from splitlab.words import say

if TYPE_CHECKING:
    from splitlab.ui.view import View
    from splitlab.ui.widget import Json

TREES = "trees"  # the family of one tree, bagging and forests
BOOSTED_DEPTH = 3  # deeper trees would fit the rows within a few rounds
# Each choice, with the keys of the state that tell it from the others.
CHOICES: list[tuple[str, Json]] = [
    ("tree", {"model": "tree"}),
    ("bagging", {"model": "forest", "split_columns": "all"}),
    ("forest", {"model": "forest", "split_columns": "sqrt"}),
    ("boosting", {"model": "boosting", METHOD.name: "log_loss"}),
    ("adaboost", {"model": "boosting", METHOD.name: "adaboost"}),
]


class ModelChoice(Control):
    """One tree, bagging, a forest, boosting or AdaBoost; in a plot, classes or a regression."""

    name = "model"
    settings = (MODEL,)
    reads_model = False

    def __init__(self, view: View, offered: bool) -> None:
        super().__init__(view, offered)
        # What one model or task imposes must not outlast it.
        self._left: dict[str, Json] = {}  # by family or task, its settings when it was left
        self._drawn: int | str = "sqrt"  # a random forest's columns

    def controls(self) -> dict[str, str]:
        state = self.view.state
        if not self._is_invited():
            return {}
        titles = [(name, self._title(changed(state, keys))) for name, keys in CHOICES]
        known = any(ADABOOST in traits for traits in self.view.spec["traits"])
        options = titles if known and _task(state) == "classes" else titles[:-1]
        chosen = next(name for name, title in titles if title == self._title(state))
        markup = choice(say("Model"), "model.set", options, chosen)
        # Giving a curve's points classes would show the sealed ones, and would be an edit.
        stays_a_curve = state.get("classes") == [""] and (self.view.sealed or self.view.locked)
        if state.get("classes") and not stays_a_curve:
            tasks = [("classes", say("Classes")), ("regression", say("Regression"))]
            chosen = "regression" if state["criterion"] == "squared_error" else "classes"
            markup += choice(say("What to predict"), "model.task", tasks, chosen)
        return {"toolbar": markup}

    def _title(self, state: Json) -> str:
        return self.view.pending.pipeline.kind_of_model(state).title(state)

    def _is_invited(self) -> bool:
        """By the lesson's own `controls`, or else by a table of the student's."""
        view = self.view
        if any(name in view.spec["controls"] for name in (self.name, "all", "import_file")):
            return True
        now, start = [[field["name"] for field in own["table"]] for own in (view.state, view.start)]
        return bool(now != start or view.state["model"] != view.start["model"])

    def do_set(self, name: str) -> None:
        state, start = self.view.state, self.view.start
        model = dict(CHOICES)[name]["model"]
        if state["model"] == "forest" and state["split_columns"] != "all":
            self._drawn = state["split_columns"]
        columns = {"bagging": "all", "forest": self._drawn}.get(name, start["split_columns"])
        changes: Json = {"model": model, "split_columns": columns}
        now, wanted = _family(state), name if model == "boosting" else TREES
        if wanted != now:
            self._left[now] = _own_settings(state)
            changes.update(self._settings_for(wanted))
        self.view.select("")
        self.view.edit(self._title(changed(state, changes)) + say(". "), **changes)

    def _settings_for(self, family: str) -> Json:
        """As the student left them, or as the lesson has them, or else what suits the family."""
        state, start = self.view.state, self.view.start
        own = self._left.get(family) or (_own_settings(start) if _family(start) == family else {})
        if family == TREES:
            depth = own.get("max_depth", DEPTH.default)
            return changed(_own_settings(start), {"max_depth": depth, METHOD.name: METHOD.default})
        if family == "adaboost":
            usual = {"max_depth": ADABOOST_DEPTH, "learning_rate": ADABOOST_RATE}
            return changed(own or usual, {METHOD.name: "adaboost"})
        depth = min(self._settings_for(TREES)["max_depth"], BOOSTED_DEPTH)
        usual = {"max_depth": depth, "learning_rate": LEARNING_RATE.default}
        method = "squared_error" if state["criterion"] == "squared_error" else "log_loss"
        return changed(own or usual, {METHOD.name: method})

    def do_task(self, task: str) -> None:
        """Points keep their classes through a regression, which learns y from x."""
        state = self.view.state
        if (task == "regression") == (state["criterion"] == "squared_error"):
            return
        keys = ("criterion", "min_gain", "ccp_alpha")  # the last two change their unit
        given, now = [{k: s[k] for k in keys if k in s} for s in (self.view.start, state)]
        self._left.setdefault(_task(given), given)
        self._left[_task(now)] = now
        criterion = "squared_error" if task == "regression" else "entropy"
        usual = changed(dict.fromkeys(now, 0.0), {"criterion": criterion})
        changes = dict(self._left.get(task, usual))
        if _family(state) == "adaboost":  # which knows no regression
            self._left["adaboost"] = _own_settings(state)
            changes.update(changed(self._settings_for("boosting"), {METHOD.name: criterion}))
        if state["classes"] == [""]:
            changes["classes"] = list(COLOUR_NAMES[:2])
            changes["points"] = [point[:2] + [COLOUR_NAMES[0]] for point in state["points"]]
        for key, value in (("cuts", state.get("cuts") and {}), ("pruned", [])):  # of another tree
            if key in state:
                changes[key] = value
        self.view.select("")
        self.view.edit(**changes)


def _family(state: Json) -> str:
    """The models of one family share their depth."""
    if state["model"] != "boosting":
        return TREES
    return "adaboost" if state[METHOD.name] == "adaboost" else "boosting"


def _task(state: Json) -> str:
    return "regression" if state["criterion"] == "squared_error" else "classes"


def _own_settings(state: Json) -> Json:
    return {key: state[key] for key in ("max_depth", "learning_rate")}
