"""Bagging or a random forest."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.experiment.models.base import Model
from splitlab.experiment.scores import score
from splitlab.experiment.setting import Setting
from splitlab.trees.fast.reuse import Cache, Changes
from splitlab.trees.forest import Bootstrap, columns_per_split, vote, vote_shares
from splitlab.trees.random_state import MAX_SEED
from splitlab.trees.tree import shares
from splitlab.words import say

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from splitlab.experiment.setting import Json
    from splitlab.trees.dataset import Dataset, Rows
    from splitlab.trees.runtime import Steps
    from splitlab.trees.tree import Tree

MAX_TREES = 100
KEPT_CELLS = 20_000  # trees × rows, up to which every node's gains are kept for the next edit
VOTES_IN_A_STEP = 5000


class SplitColumns(Setting):
    form = "columns"

    def check(self, state: Json, table: Dataset) -> None:
        value = state[self.name]
        is_whole = isinstance(value, int) and not isinstance(value, bool)
        if not (value in ("sqrt", "all") or (is_whole and value >= 1)):
            raise ValueError("`columns` must be `sqrt`, `all` or a whole number from 1")


TREES = Setting("trees", 25, "The number of trees.", 1, MAX_TREES, option="forest.trees")
SPLIT_COLUMNS = SplitColumns(
    "split_columns",
    "sqrt",
    "How many columns each node draws: a number, the `sqrt` of all, or `all`, which is bagging.",
    option="forest.columns",
)
FOREST_SEED = Setting(
    "forest_seed", 0, "The same seed gives the same forest.", 0, MAX_SEED, option="forest.seed"
)


class Member:
    """One tree of a forest, with its sample, and once asked for, its vote on each row."""

    votes: list[Any] | None = None

    def __init__(self, sample: Bootstrap, grown: Tree, tree: Tree) -> None:
        self.sample, self.grown, self.tree = sample, grown, tree


class ForestModel(Model):
    name = "forest"
    settings = (TREES, SPLIT_COLUMNS, FOREST_SEED)
    resamples = True
    votes = True
    picture = "votes"

    @classmethod
    def title(cls, state: Json) -> str:
        return say("Bagging") if state["split_columns"] == "all" else say("Random forest")

    def summary(self) -> str:
        return "A forest of %d tree%s" % (len(self.members), "s" * (len(self.members) != 1))

    def picture_title(self, target: str, tree: Tree) -> str:
        words = {"number": self.number_of(tree), "total": len(self.members), "target": target}
        return say("Tree {number} of {total} in a forest that predicts {target}", **words)

    def shows_ensemble(self, state: Json) -> bool:
        return not state.get("tree")

    def begin(self) -> None:
        state, data = self.state, self.data
        self.size, self.seed = state["trees"], state["forest_seed"]
        self.columns = columns_per_split(state["split_columns"], len(data.columns))
        self.voters: list[Member] = []
        self.spare: list[Member] = []  # from a larger forest, for when the slider goes up again
        self._verdicts: list[Any] | None = None

    def fit(self) -> Steps[None]:
        return self._growing([], None, False)

    def refit(self, before: Model | None) -> Steps[None]:
        keep = self.size * len(self.rows) <= KEPT_CELLS
        if isinstance(before, ForestModel) and before._chance() == self._chance():
            earlier, changes = before.voters + before.spare, Changes(before.data, self.data)
            self.spare = earlier[self.size :] if changes.few and not changes.rows else []
            return self._growing(earlier, changes, keep)
        return self._growing([], None, keep)

    def _chance(self) -> object:
        """All that the samples and their weights depend on."""
        shape = (self.data.size, len(self.data.columns))
        return self.seed, self.columns, self.rows, shape, self.weights

    def _growing(self, earlier: list[Member], changes: Changes | None, keep: bool) -> Steps[None]:
        data, growth = self.data, self.growth
        for number in range(self.size):
            old = earlier[number] if number < len(earlier) else None
            sample = (
                old.sample if old else Bootstrap(data, self.rows, self.columns, self.seed, number)
            )
            if old and changes and _untouched(old, changes) and old.grown.settings == growth:
                grown = old.grown  # about one tree in three never saw an edited row
            else:
                cache = Cache(growth, old.grown if old else None, changes) if keep else None
                grown = yield from sample.growing(data, growth, cache, self.weights)
            member = Member(sample, grown, self.prune(grown) if self.prune else grown)
            if old and old.votes and changes and changes.few:
                member.votes = _kept_votes(old, member.tree, changes)
            self.voters.append(member)
            self.members.append(member.tree)
            yield None

    def voting(self) -> Steps[list[list[Any]]]:
        """Each tree's vote on each row."""
        for member in self.voters:
            if member.votes is None:
                member.votes = member.tree.predictions(self.data)
                yield None
        return [member.votes or [] for member in self.voters]

    def predicting(self, rows: Rows, data: Dataset | None = None) -> Steps[list[Any]]:
        if data is None:
            if self._verdicts is None:
                self._verdicts = yield from self._counting(list(zip(*(yield from self.voting()))))
            return self._verdicts
        votes = []
        for tree in self.members:
            votes.append(tree.predictions(data, rows))
            yield None
        return (yield from self._counting(list(zip(*votes))))

    def class_shares(self, rows: Rows, data: Dataset | None = None) -> Steps[list[Any]]:
        """Those of the vote."""
        votes = [] if data else (yield from self.voting())
        for tree in self.members if data else ():
            votes.append(tree.predictions(data or self.data, rows))
            yield None
        return (yield from self._counting(list(zip(*votes)), vote_shares))

    def out_of_bag(self, votes: Sequence[Sequence[Any]]) -> Steps[float | None]:
        """The score when each row is judged by the trees that never drew it."""
        heard: list[list[Any]] = [[] for _ in range(self.data.size)]
        for member, own in zip(self.voters, votes):
            for row in member.sample.out_of_bag:
                heard[row].append(own[row])
            yield None
        return score(self.data, self.rows, (yield from self._counting(heard)))

    def out_of_bag_by_size(self) -> Steps[list[float | None]]:
        """That score for the first tree, for the first two, and so on."""
        data, scores = self.data, []
        heard: list[list[Any]] = [[] for _ in range(data.size)]
        verdicts: list[Any] = [None] * data.size
        for member, own in zip(self.voters, (yield from self.voting())):
            for row in member.sample.out_of_bag:
                heard[row].append(own[row])
                verdicts[row] = self.combined(heard[row])
            scores.append(score(data, self.rows, verdicts))
            yield None
        return scores

    def _counting(
        self, votes: Sequence[Sequence[Any]], count: Callable[..., Any] | None = None
    ) -> Steps[list[Any]]:
        verdicts, stride, data = [], VOTES_IN_A_STEP // self.size, self.data
        count = count or (self._ruled if self.rule else vote)
        for start in range(0, len(votes), stride):
            verdicts += [count(data, own) if own else None for own in votes[start : start + stride]]
            yield None
        return verdicts

    def trial(self, held_out: Sequence[tuple[str, Rows]]) -> tuple[str, Rows]:
        return "out_of_bag", self.rows

    def trial_score(self, rows: Rows, data: Dataset) -> Steps[float | None]:
        """Only the trees that ask about a changed column vote again."""
        votes = yield from self.voting()
        changed = {at for at, own in enumerate(self.data.columns) if own is not data.columns[at]}
        for place, member in enumerate(self.voters):
            if changed & member.tree.columns_asked():
                votes[place] = member.tree.predictions(data, member.sample.out_of_bag)
                yield None
        return (yield from self.out_of_bag(votes))

    def own_scores(self) -> Steps[dict[str, float | None]]:
        scores = yield from super().own_scores()
        scores["out_of_bag"] = yield from self.out_of_bag((yield from self.voting()))
        return scores

    def combined(self, votes: Sequence[Any]) -> Any:
        return (self._ruled if self.rule else vote)(self.data, votes)

    def _ruled(self, data: Dataset, votes: Sequence[Any]) -> Any:
        return None if votes[0] is None else self.rule.choice(vote_shares(data, votes))

    def under(self, rule: Any, state: Json) -> Model:
        model = super().under(rule, state)
        assert isinstance(model, ForestModel)
        model._verdicts = None
        return model

    def importance(self) -> list[float]:
        """The mean of the trees' own shares, as in scikit-learn."""
        return shares([sum(column) for column in zip(*[t.importance() for t in self.members])])

    def on_show(self, state: Json) -> Tree | None:
        place = max(min(state.get("tree", 0), self.size) - 1, 0)
        if place >= len(self.members):
            return None
        tree = self.members[place]  # one that no edit has touched still has the earlier data
        return tree.with_data(self.data)

    def progress(self) -> tuple[int, int]:
        return len(self.members), self.size


def _untouched(old: Member, changes: Changes) -> bool:
    return changes.few and not any(old.sample.draws[row] for row in changes.rows)


def _kept_votes(old: Member, tree: Tree, changes: Changes) -> list[Any] | None:
    """If the tree is as it was, only the edited rows can get other votes."""
    if old.votes is None or tree.outline() != old.tree.outline():
        return None
    votes = old.votes[:]
    for row in changes.rows:
        votes[row] = tree.predict(changes.data.row(row))
    return votes
