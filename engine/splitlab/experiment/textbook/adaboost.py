"""Boosting by AdaBoost."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.experiment.models.boosting import METHOD, BoostingModel
from splitlab.experiment.setting import changed
from splitlab.trees.textbook.adaboost import AdaBoost
from splitlab.trees.tree import shares

if TYPE_CHECKING:
    from typing import Any

    from splitlab.experiment.setting import Json
    from splitlab.trees.tree import Tree


class AdaBoostModel(BoostingModel):
    votes = True

    @classmethod
    def suits(cls, state: Json) -> bool:
        return bool(state["model"] == cls.name and state[METHOD.name] == "adaboost")

    @classmethod
    def title(cls, state: Json) -> str:
        return "AdaBoost"

    def terms(self) -> Json:
        return {"alphas": self.boosted.alphas[: self.rounds]}

    def written(self, options: Json) -> Json:
        inside = changed(options[self.name], {"learning_rate": self.state["learning_rate"]})
        return changed(options, {"max_depth": self.state["max_depth"], self.name: inside})

    def booster(self) -> Any:
        return AdaBoost

    def as_sum(self, outcome: int) -> tuple[float, list[tuple[Tree, float]]]:
        """The class's share of the vote, in which each tree counts by its α."""
        says = shares(self.boosted.alphas[: self.rounds])
        return 0.0 if says else 1 / len(self.data.classes), list(zip(self.members, says))

    def scale(self) -> str:
        return "share"

    def importance(self) -> list[float]:
        """Each tree's shares count by its α, as in scikit-learn."""
        if not self.members:
            return super().importance()
        trees = zip(self.boosted.alphas, self.members)
        weighted = [[alpha * share for share in tree.importance()] for alpha, tree in trees]
        return shares([sum(column) for column in zip(*weighted)])
