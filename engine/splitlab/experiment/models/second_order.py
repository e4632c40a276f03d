"""Boosting with XGBoost's cuts and leaves."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.experiment.models.boosting import METHOD, BoostingModel
from splitlab.experiment.setting import Setting
from splitlab.trees.second_order.boosting import SecondOrderBoosted, SecondOrderSettings

if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from splitlab.experiment.setting import Json
    from splitlab.trees.dataset import Dataset
    from splitlab.trees.settings import Settings


def obstacle(state: Json, data: Dataset) -> str:
    """Why these trees cannot be XGBoost's, if so."""
    if state[METHOD.name] == "adaboost":
        return "is for gradient boosting, and not for `boosting.method: adaboost`"
    if len(data.classes) > 2:
        return "takes a number or two classes, and here are %d classes" % len(data.classes)
    if state.get("branches", "binary") != "binary":
        return "sets one word against the rest; remove `branches: %s`" % state["branches"]
    if state.get("missing") == "fractional":
        return "sends each gap down one branch; remove `missing: fractional`"
    return ""


class OfSecondOrder(Setting):
    def written(self, state: Json, data: Dataset, order: Sequence[int]) -> Any:
        """Not where a student has left it idle, which a lesson may not."""
        return state[self.name] if state["second_order"] and not obstacle(state, data) else None


class SecondOrder(OfSecondOrder):
    def check_use(self, state: Json, table: Dataset) -> None:
        if state[self.name] and obstacle(state, table):
            raise ValueError("`%s` %s" % (self.name, obstacle(state, table)))


SECOND_ORDER = SecondOrder(
    "second_order",
    False,
    "Cuts and leaves as XGBoost's exact method has them, for a number or two classes.",
    option="boosting.second_order",
)
REG_LAMBDA = OfSecondOrder(
    "reg_lambda",
    1.0,
    "With `second_order`: λ in a leaf's value, −G / (H + λ).",
    0,
    option="boosting.reg_lambda",
)
GAMMA = OfSecondOrder(
    "gamma",
    0.0,
    "With `second_order`: cuts that gain less are pruned, from the bottom up.",
    0,
    option="boosting.gamma",
)
MIN_CHILD_WEIGHT = OfSecondOrder(
    "min_child_weight",
    1.0,
    "With `second_order`: the least H on each side of a cut.",
    0,
    option="boosting.min_child_weight",
)
PENALTIES = (REG_LAMBDA, GAMMA, MIN_CHILD_WEIGHT)


class SecondOrderModel(BoostingModel):
    """While a student's edit is an obstacle, such as a third class, it boosts in the usual way."""

    settings = BoostingModel.settings + (SECOND_ORDER,) + PENALTIES

    @classmethod
    def suits(cls, state: Json) -> bool:
        gradient = state["model"] == cls.name and state[METHOD.name] != "adaboost"
        return bool(gradient and state[SECOND_ORDER.name])

    def is_idle(self) -> bool:
        return bool(obstacle(self.state, self.data))

    def booster(self) -> Any:
        return super().booster() if self.is_idle() else SecondOrderBoosted

    def booster_settings(self) -> Settings:
        growth = self.growth
        if self.is_idle():
            return growth
        least = max(growth.min_samples_leaf, int(growth.min_samples_branch))
        penalties = [self.state[setting.name] for setting in PENALTIES]
        return SecondOrderSettings(
            growth.impurity, growth.max_depth, least, growth.min_gain, *penalties
        )
