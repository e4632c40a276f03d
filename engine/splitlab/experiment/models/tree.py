"""One tree."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.experiment.models.base import Model
from splitlab.trees.fast.reuse import Cache, Changes, keeping_orders, removed_row, without_row
from splitlab.trees.growth import growing
from splitlab.trees.runtime import copy_of
from splitlab.words import say, say_count

if TYPE_CHECKING:
    from typing import Any

    from splitlab.experiment.setting import Json
    from splitlab.trees.dataset import Dataset, Rows
    from splitlab.trees.runtime import Steps
    from splitlab.trees.tree import Tree

ROWS_IN_A_STEP = 2000


class TreeModel(Model):
    name = "tree"
    ensemble = False
    picture = "regions"
    grown: Tree  # before any pruning

    @classmethod
    def title(cls, state: Json) -> str:
        return say("One tree")

    def summary(self) -> str:
        leaves = len(self.members[0].leaves)
        return "A tree with %d %s" % (leaves, "leaf" if leaves == 1 else "leaves")

    def size_text(self, shown: Tree) -> str:
        return say_count("{n} leaf", "{n} leaves", len(shown.leaves))

    def fit(self) -> Steps[None]:
        return self._growing(None)

    def refit(self, before: Model | None) -> Steps[None]:
        if not (isinstance(before, TreeModel) and before.members):
            yield from self._growing(Cache(self.growth))
            return
        old, data = before.grown, self.data
        removed = removed_row(
            old.data.values() + [old.data.targets], data.values() + [data.targets]
        )
        if removed is not None or _is_one_longer(old.data, data):
            yield from keeping_orders(old.data, data, removed)
        if removed is not None and old.root.weights is None:
            old = without_row(old, removed, data)
            yield None
        yield from self._growing(Cache(self.growth, old, Changes(old.data, data)))

    def _growing(self, cache: Cache | None) -> Steps[None]:
        self.grown = yield from growing(
            self.data, self.growth, self.rows, self.weights, cache=cache
        )
        self._pruned = self.prune(self.grown) if self.prune else self.grown
        self.members = [self.labelled(self._pruned)]

    def under(self, rule: Any, state: Json) -> Model:
        model = super().under(rule, state)
        model.members = [model.labelled(self._pruned)]
        return model

    def with_tree(self, tree: Tree) -> TreeModel:
        """As if the fit had ended in another tree on the same rows."""
        model: TreeModel = copy_of(self)
        model.members = [tree]
        return model

    def predicting(self, rows: Rows, data: Dataset | None = None) -> Steps[list[Any]]:
        if len(rows) > ROWS_IN_A_STEP:
            yield None
        if self.rule and self.growth.missing == "fractional":  # a row may end in several leaves
            return list(self.rule.choices((yield from self.class_shares(rows, data))))
        return self.members[0].predictions(data or self.data, rows)

    def class_shares(self, rows: Rows, data: Dataset | None = None) -> Steps[list[Any]]:
        if len(rows) > ROWS_IN_A_STEP:
            yield None
        return self.members[0].class_shares(data or self.data, rows)

    def own_scores(self) -> Steps[dict[str, float | None]]:
        tree = self.members[0]
        if not self.rows or any(leaf.weights is not None for leaf in tree.leaves):
            return (yield from super().own_scores())
        # Its leaves have counted these rows already.
        return {"training": tree.remaining_impurity() if self.data.regression else tree.accuracy()}

    def importance(self) -> list[float]:
        return self.members[0].importance()

    def on_show(self, state: Json) -> Tree | None:
        return self.members[0] if self.members else None


def _is_one_longer(before: Dataset, data: Dataset) -> bool:
    if data.size != before.size + 1 or len(before.columns) != len(data.columns):
        return False
    return all(was == now[:-1] for was, now in zip(before.values(), data.values()))
