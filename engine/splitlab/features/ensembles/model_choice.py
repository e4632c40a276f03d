"""The student's own choice of model, and in a plot between classes and a regression."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.drawing.legend import COLOUR_NAMES
from splitlab.experiment.models.boosting import LEARNING_RATE
from splitlab.experiment.pipeline import MODEL
from splitlab.experiment.presets import ADABOOST_DEPTH, ADABOOST_RATE
from splitlab.ui.controls import choice
from splitlab.ui.features import ADABOOST, Control
from splitlab.ui.scores import model_name
from splitlab.words import say

if TYPE_CHECKING:
    from splitlab.ui.widget import Json

BOOSTED_DEPTH = 3  # deeper trees would fit the rows within a few rounds


class ModelChoice(Control):
    """One tree, bagging, a forest, boosting or AdaBoost; in a plot, classes or a regression."""

    name, settings, reads_model = "model", (MODEL,), False

    def controls(self) -> dict[str, str]:
        state = self.view.state
        if not self._is_invited():
            return {}
        chosen = (
            "bagging"
            if (state["model"], state["split_columns"]) == ("forest", "all")
            else state["model"]
        )
        names = ["tree", "bagging", "forest", "boosting"]
        known = any(ADABOOST in traits for traits in self.view.spec["traits"])
        if known and state["criterion"] != "squared_error":
            names.append("adaboost")
            adaptive = (state["model"], state["boosting_method"]) == ("boosting", "adaboost")
            chosen = "adaboost" if adaptive else chosen
        options = [(name, model_name(name)) for name in names]
        markup = choice(say("Model"), "model.set", options, chosen)
        sealed_heights = self.view.sealed and state.get("classes") == [
            ""
        ]  # which classes would show
        if state.get("classes") and not sealed_heights:
            tasks = [("classes", say("Classes")), ("regression", say("Regression"))]
            chosen = "regression" if state["criterion"] == "squared_error" else "classes"
            markup += choice(say("What to predict"), "model.task", tasks, chosen)
        return {"toolbar": markup}

    def _is_invited(self) -> bool:
        """By the lesson's own `controls`, or else by a table of the student's."""
        view = self.view
        if any(name in view.spec["controls"] for name in (self.name, "all", "import_file")):
            return True
        now, start = [[field["name"] for field in own["table"]] for own in (view.state, view.start)]
        return bool(now != start or view.state["model"] != view.start["model"])

    def do_set(self, name: str) -> None:
        changes: Json = {"model": "forest" if name == "bagging" else name}
        if changes["model"] == "forest":
            changes["split_columns"] = "all" if name == "bagging" else "sqrt"
        if name == "adaboost":
            changes = {"model": "boosting", "boosting_method": name}
            changes["max_depth"], changes["learning_rate"] = ADABOOST_DEPTH, ADABOOST_RATE
        if name == "boosting":
            if self.view.state["boosting_method"] == "adaboost":
                regression = self.view.state["criterion"] == "squared_error"
                changes["boosting_method"] = "squared_error" if regression else "log_loss"
                changes["learning_rate"] = LEARNING_RATE.default
            changes["max_depth"] = min(self.view.state["max_depth"], BOOSTED_DEPTH)
        self.view.select("")
        self.view.edit(model_name(name) + say(". "), **changes)

    def do_task(self, task: str) -> None:
        """Points keep their classes through a regression, which learns y from x."""
        state = self.view.state
        if (task == "regression") == (state["criterion"] == "squared_error"):
            return
        changes: Json = {"criterion": "squared_error" if task == "regression" else "entropy"}
        changes["min_gain"] = 0.0  # its unit changes
        if state["classes"] == [""]:
            changes["classes"] = list(COLOUR_NAMES[:2])
            changes["points"] = [point[:2] + [COLOUR_NAMES[0]] for point in state["points"]]
        for key, value in (
            ("cuts", state.get("cuts") and {}),
            ("pruned", []),
            ("ccp_alpha", 0.0),
        ):  # of another tree
            if key in state:
                changes[key] = value
        self.view.select("")
        self.view.edit(**changes)
