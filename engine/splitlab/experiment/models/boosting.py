"""Boosting, for a number or for classes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.experiment.models.base import Model
from splitlab.experiment.scores import score
from splitlab.experiment.setting import Setting
from splitlab.trees.boosting import Boosted
from splitlab.trees.growth import grow
from splitlab.trees.tree import shares
from splitlab.words import say

if TYPE_CHECKING:
    from typing import Any

    from splitlab.experiment.setting import Json
    from splitlab.trees.dataset import Dataset, Rows
    from splitlab.trees.runtime import Steps
    from splitlab.trees.settings import Settings
    from splitlab.trees.tree import Tree

MAX_ROUNDS = 200
ROUNDS = Setting(
    "rounds",
    10,
    "The rounds to start with. 0 is the baseline alone.",
    0,
    MAX_ROUNDS,
    option="boosting.rounds",
)
LEARNING_RATE = Setting(
    "learning_rate",
    0.3,
    "The share of each tree that is added.",
    above=0,
    high=1,
    option="boosting.learning_rate",
)


class Method(Setting):
    def follow(self, before: Json, state: Json, table: Dataset) -> Any:
        """A student who switches between classes and regression gets the method that suits."""
        regression = state["criterion"] == "squared_error"
        if state["model"] != "boosting" or regression == (state[self.name] == "squared_error"):
            return state[self.name]
        return "squared_error" if regression else "log_loss"

    def renewed(self, start: Json, state: Json, table: Dataset) -> Any:
        return self.follow(state, state, table)


METHOD = Method(
    "boosting_method",
    "squared_error",
    "`squared_error` predicts a number; `log_loss` and `adaboost` predict classes.",
    choices=("squared_error", "log_loss", "adaboost"),
    option="boosting.method",
)


class BoostingModel(Model):
    name = "boosting"
    settings: tuple[Setting, ...] = (METHOD, ROUNDS, LEARNING_RATE)
    nested = False

    @classmethod
    def title(cls, state: Json) -> str:
        return say("Boosting")

    def summary(self) -> str:
        return "Boosting with %d tree%s" % (len(self.members), "s" * (len(self.members) != 1))

    def picture_title(self, target: str, tree: Tree) -> str:
        words = {"number": self.number_of(tree), "total": len(self.members), "target": target}
        if not words["number"]:  # the baseline
            return super().picture_title(target, tree)
        return say("Tree {number} of {total} in boosting that predicts {target}", **words)

    def terms(self) -> Json:
        return {"start": list(self.boosted.loss.start)}

    def begin(self) -> None:
        state = self.state
        self.size: int = state["rounds"]
        self.rounds = 0  # so far. `boosted` may hold later ones too, from an earlier fit.
        growth, rate = self.booster_settings(), state["learning_rate"]
        self.boosted = self.booster()(self.data, growth, rate, self.rows, self.prune, self.weights)

    def booster(self) -> Any:
        return Boosted

    def booster_settings(self) -> Settings:
        return self.growth

    def refit(self, before: Model | None) -> Steps[None]:
        """Any edit changes every residual. Only another number of rounds leaves something."""
        if isinstance(before, BoostingModel) and before._recipe() == self._recipe():
            self.boosted = before.boosted
        while self.rounds < self.size:
            if self.rounds == len(self.boosted.rounds):
                yield from () if self.boosted.ended else self.boosted.next_round()
                if self.rounds == len(self.boosted.rounds):
                    return
            self.members += self.boosted.rounds[self.rounds]
            self.rounds += 1

    def _recipe(self) -> object:
        data, keys = (
            self.data,
            ("boosting_method", "learning_rate", "ccp_alpha", "pruning", "roles"),
        )
        settings = [self.booster_settings(), self.weights] + [self.state.get(key) for key in keys]
        return [c.name for c in data.columns], data.values(), data.targets, self.rows, settings

    def after(self, rounds: int) -> list[Any]:
        """The prediction for each row, as the model stood after so many rounds."""
        if not self.rows:
            return [None] * self.data.size
        return self._decided(self.boosted.sums[rounds])

    def _decided(self, sums: Any) -> list[Any]:
        if self.rule:
            return list(self.rule.choices(self.boosted.class_shares(sums)))
        return list(self.boosted.predictions(sums))

    def residuals_before(self, round_: int) -> list[float]:
        """Those that the round's first tree fits."""
        return list(self.boosted.loss.residuals(self.boosted.sums[round_ - 1])[0])

    def boosted_class(self) -> int:
        """The class whose score each round's first tree adds to."""
        return int(len(self.data.classes) == 2)

    def score_after(self, rounds: int, rows: Rows) -> float | None:
        return score(self.data, rows, self.after(rounds))

    def predicting(self, rows: Rows, data: Dataset | None = None) -> Steps[list[Any]]:
        if data is None:
            return self.after(self.rounds)
        return self._decided((yield from self._summing(data)))

    def class_shares(self, rows: Rows, data: Dataset | None = None) -> Steps[list[Any]]:
        sums = (yield from self._summing(data)) if data else self.boosted.sums[self.rounds]
        return list(self.boosted.class_shares(sums))

    def _summing(self, data: Dataset) -> Steps[Any]:
        sums = self.boosted.nothing(data.size)
        for trees in self.boosted.rounds[: self.rounds]:
            sums = self.boosted.added(sums, trees, data)
            yield None
        return sums

    def sum_of(self, count: int) -> tuple[float, float]:
        return self.boosted.loss.start[0], self.boosted.rate

    def as_sum(self, outcome: int) -> tuple[float, list[tuple[Tree, float]]]:
        """Two classes share one score, which counts against the first."""
        against = len(self.data.classes) == 2 and outcome == 0
        sign, place = -1 if against else 1, outcome if self.scale() == "score" else 0
        rounds, rate = self.boosted.rounds[: self.rounds], sign * self.boosted.rate
        return sign * self.boosted.loss.start[place], [(trees[place], rate) for trees in rounds]

    def scale(self) -> str:
        if self.data.regression:
            return "number"
        return "log_odds" if len(self.data.classes) == 2 else "score"

    def importance(self) -> list[float]:
        """Later rounds have less to gain, and count for less."""
        gains = [tree.gains() for tree in self.members] or [[0.0] * len(self.data.columns)]
        return shares([sum(column) for column in zip(*gains)])

    def on_show(self, state: Json) -> Tree | None:
        """The last round's first tree, which predicts residuals; before any, one leaf."""
        if self.rounds:
            tree: Tree = self.boosted.rounds[self.rounds - 1][0]
            return tree
        if self.size and not self.boosted.ended:
            return None
        return grow(self.data, self.growth.but(max_depth=0), self.rows, self.weights)

    def progress(self) -> tuple[int, int]:
        return self.rounds, self.size
