"""What every model offers."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.experiment.scores import score
from splitlab.experiment.setting import Setting
from splitlab.trees.runtime import copy_of, finish
from splitlab.trees.settings import CRITERIA, MAX_DEPTH
from splitlab.words import say, say_count

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from splitlab.experiment.setting import Json
    from splitlab.trees.dataset import Dataset, Rows, Weights
    from splitlab.trees.runtime import Steps
    from splitlab.trees.settings import Settings
    from splitlab.trees.tree import Tree

CRITERION = Setting(
    "criterion",
    "entropy",
    "How impurity is measured. `squared_error` makes the task a regression.",
    choices=CRITERIA + ("gain_ratio",),
)
DEPTH = Setting(
    "max_depth", 5, "The most questions on the way to a leaf. 0 is one leaf.", 0, MAX_DEPTH
)
USUAL_DEPTH = 12  # where a slider ends, unless the lesson goes further
MIN_SAMPLES_LEAF = Setting("min_samples_leaf", 1, "The fewest rows that a leaf may hold.", 1)
MIN_GAIN = Setting("min_gain", 0.0, "The least gain for which a node is split.", 0)
GROWTH = (CRITERION, DEPTH, MIN_SAMPLES_LEAF, MIN_GAIN)


class Model:
    """It learns from `rows` of the data, which a forest draws from in the order given.

    `prune` is applied to each tree that it grows. `members` fills as the fit goes on.
    """

    name = ""  # its value of `model` in the state, and the option that holds its settings
    settings: tuple[Setting, ...] = ()
    ensemble = True  # many trees decide together, so none is cut or pruned by hand
    resamples = False  # its trees learn from rows that are drawn at random
    picture = "cells"  # the module of a playground's `pictures` that draws its classes
    nested = True  # under a lower depth limit, its trees would be the tops of these
    votes = False  # each of its trees gives one class its whole say
    rule: Any = None  # picks a class from the shares, where the largest is not simply to win

    def __init__(
        self,
        state: Json,
        data: Dataset,
        rows: Rows,
        growth: Settings,
        weights: Weights = None,
        prune: Callable[[Tree], Tree] | None = None,
    ) -> None:
        self.state, self.data, self.rows, self.prune = state, data, rows, prune
        self.growth, self.weights = growth, weights
        self.members: list[Tree] = []
        self.begin()

    def begin(self) -> None:
        """What a kind of model sets up before its fit."""

    # What it tells of itself

    @classmethod
    def suits(cls, state: Json) -> bool:
        """Whether the state asks for this kind. Of several that suit, a pipeline takes the last."""
        return bool(state["model"] == cls.name)

    @classmethod
    def title(cls, state: Json) -> str:
        """Its name for a reader."""
        raise NotImplementedError

    def summary(self) -> str:
        """Its kind and size, in English, for Python and the command."""
        raise NotImplementedError

    def size_text(self, shown: Tree) -> str:
        return say_count("{n} tree", "{n} trees", len(self.members))

    def picture_title(self, target: str, tree: Tree) -> str:
        """For a picture of the tree on show."""
        return say("A tree that predicts {target}", target=target)

    def number_of(self, tree: Tree) -> int:
        """Its place among the members, from 1; or 0."""
        places = [at for at, member in enumerate(self.members) if member.root is tree.root]
        return places[0] + 1 if places else 0

    def shows_ensemble(self, state: Json) -> bool:
        """Whether a plot shows what all its trees predict together, not the tree on show."""
        return self.ensemble

    def terms(self) -> Json:
        """What its prediction takes besides its trees."""
        return {}

    def written(self, options: Json) -> Json:
        """A lesson's options, with those for which this kind has defaults of its own."""
        return options

    # Fitting and predicting

    def fit(self) -> Steps[None]:
        return self.refit(None)

    def refit(self, before: Model | None) -> Steps[None]:
        """The very model that `fit` gives, keeping what it can of one from before an edit."""
        raise NotImplementedError

    def predicting(self, rows: Rows, data: Dataset | None = None) -> Steps[list[Any]]:
        """By row of its own data, or of other data with the same columns. At least for `rows`."""
        raise NotImplementedError

    def class_shares(self, rows: Rows, data: Dataset | None = None) -> Steps[list[Any]]:
        """As `predicting`, but for each row a share for each class that it learned."""
        raise NotImplementedError

    def labelled(self, tree: Tree) -> Tree:
        """A tree that stands alone, with the predictions that the rule gives its nodes."""
        return self.rule.labelled(tree) if self.rule else tree

    def under(self, rule: Any, state: Json) -> Model:
        """The same fit, deciding by another rule."""
        model: Model = copy_of(self)
        model.rule, model.state = rule, state
        return model

    def importance(self) -> list[float]:
        """Each column's share of the gain."""
        raise NotImplementedError

    def columns_asked(self) -> set[int]:
        return {column for tree in self.members for column in tree.columns_asked()}

    def on_show(self, state: Json) -> Tree | None:
        """The tree for a diagram, if the fit has got that far."""
        raise NotImplementedError

    def progress(self) -> tuple[int, int]:
        """How many of its trees are there, and of how many."""
        return len(self.members), 1

    def combined(self, votes: Sequence[Any]) -> Any:
        """For a nested model, its prediction from those of its members."""
        return votes[0]

    def sum_of(self, count: int) -> tuple[float, float]:
        """In a regression, its first trees predict a start plus a weight times their sum."""
        return 0.0, 1 / count

    def as_sum(self, outcome: int) -> tuple[float, list[tuple[Tree, float]]]:
        """Its prediction for the class at this place, as a start plus weighted trees."""
        return 0.0, [(tree, 1 / len(self.members)) for tree in self.members]

    def scale(self) -> str:
        """What that sum is: a "number", a "share", "log_odds", or one "score" of several."""
        return "number" if self.data.regression else "share"

    def predict(self, data: Dataset) -> list[Any]:
        return finish(self.predicting(data.rows(), data))

    def scoring(self, rows: Rows) -> Steps[float | None]:
        predictions = yield from self.predicting(rows)
        return score(self.data, rows, predictions)

    def trial(self, held_out: Sequence[tuple[str, Rows]]) -> tuple[str, Rows]:
        """The name and the rows of the fairest test of it, given these sets, the best first."""
        return next((each for each in held_out if each[1]), ("training", self.rows))

    def trial_score(self, rows: Rows, data: Dataset) -> Steps[float | None]:
        """In that test, on its own data with some columns changed."""
        return score(self.data, rows, (yield from self.predicting(rows, data)))

    def own_scores(self) -> Steps[dict[str, float | None]]:
        """On the rows that it learned from."""
        return {"training": (yield from self.scoring(self.rows))}
