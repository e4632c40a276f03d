"""What a lesson's prose can read from a tree block, as in `{{ six.root.left.gain }}`."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from functools import cache
from typing import Any

from markupsafe import Markup

from splitlab.blocks.tree_block.fairness import lead
from splitlab.blocks.tree_block.widget import TreeWidget
from splitlab.blocks.tree_block.working import Working
from splitlab.experiment.models.forest import ForestModel
from splitlab.features.registry import all_features
from splitlab.options.needs import LACKING
from splitlab.trees.analysis import explain
from splitlab.trees.node import Node
from splitlab.trees.questions import Question, question_about
from splitlab.trees.runtime import finish
from splitlab.ui.features import Feature


def fact_names(widget: TreeWidget) -> list[str]:
    kinds: list[Hashable] = [type(holder) for holder in widget.fact_holders()]
    unchosen = [f for f in widget.cast(Feature) if f.choosing and not f.can_choose()]
    lacking = {name for feature in unchosen for name in feature.choosing}
    return sorted({name for kind in kinds for name in _facts_of(kind)} - lacking)


@cache
def _facts_of(kind: Hashable) -> list[str]:
    return [name.removeprefix("fact_") for name in dir(kind) if name.startswith("fact_")]


def missing_fact(name: str) -> str | None:
    """What to say of a fact that only a block with another control has."""
    owner = next((kind for kind in all_features() if hasattr(kind, f"fact_{name}")), None)
    role = name.partition("_")[0]
    if owner and role in ("test", "validation"):
        return f"`{name}` needs a {role} set. Give the block a `{role}_share`, such as 0.3."
    if owner and name in owner.choosing:
        return (
            f"`{name}` needs the control `{owner.name}`, and validation rows or folds to choose "
            "by: a test set chooses nothing. Give the block `validation_share: 0.3` or `folds: 5`."
        )
    if owner and owner.essential:  # the model brings it, and naming it would not
        return f"`{name}` is no fact of this block: {LACKING[owner.needs[-1]]}."
    return f"`{name}` needs the control `{owner.name}`. Add it to `controls`." if owner else None


class BlockFacts:
    """Every key of `expect:`, each what-if by its name, and `root` as a node to walk down from."""

    def __init__(
        self, widget: TreeWidget, what_ifs: Mapping[str, BlockFacts] | None = None
    ) -> None:
        self._widget = widget
        self._what_ifs = what_ifs or {}
        self.root = NodeFacts(widget, widget.tree.root)

    def importance(self, column: str) -> float:
        return self._widget.experiment.model.importance()[self.root._index(column)]

    def predict(self, *values: Any) -> Any:
        names = [column.name for column in self._widget.experiment.table.columns]
        if len(values) != len(names):
            raise ValueError(f"write it as `predict({', '.join(names)})`, with a value for each")
        prediction = self._widget.experiment.predict(values)
        return self._widget.legend.name(prediction) if isinstance(prediction, str) else prediction

    @property
    def working(self) -> Markup:
        """Every candidate's gain at every node."""
        return Working(self._widget.tree, self._widget.legend).of_tree()

    @property
    def votes(self) -> list[list[dict[str, Any]]]:
        """For each row, each of a forest's trees: its `vote`, and whether it `drew` the row."""
        forest, name = self._widget.experiment.model, self._widget.legend.name
        if not isinstance(forest, ForestModel) or forest.data.regression:
            raise ValueError("this needs classes, and a `forest`")
        trees = list(
            zip(finish(forest.voting()), (each.sample.out_of_bag for each in forest.voters))
        )
        return [
            [{"vote": name(votes[row]), "drew": row not in left_out} for votes, left_out in trees]
            for row in forest.rows
        ]

    @property
    def validation_working(self) -> Markup:
        """What the tree on show predicts for each validation row, and which of that is wrong."""
        working, rows = self._on_validation_rows()
        names = self._widget.sheet and self._widget.sheet.row_names
        return working.of_predictions(
            rows, lambda row: str(names.values[row] if names else row + 1)
        )

    @property
    def pruning_working(self) -> Markup:
        """The decisions by which reduced-error pruning would prune the tree on show."""
        working, rows = self._on_validation_rows()
        return working.of_pruning(rows)

    def _on_validation_rows(self) -> tuple[Working, list[int]]:
        widget = self._widget
        rows = list(widget.experiment.partition.sets["validation"])
        if not rows or widget.tree.data.regression:
            raise ValueError("this needs classes, and a `validation_share` such as 0.3")
        return Working(widget.tree, widget.legend), rows

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name not in self.__dir__():
            raise ValueError(why) if (why := missing_fact(name)) else AttributeError(name)
        return self._what_ifs[name] if name in self._what_ifs else self._widget.fact(name)

    def __dir__(self) -> list[str]:
        own = ("importance", "predict", "votes", "working", "validation_working", "pruning_working")
        return [*fact_names(self._widget), *self._what_ifs, *own]


def widgets_of(facts: BlockFacts) -> list[TreeWidget]:
    """The block's own, and that of each what-if."""
    return [each._widget for each in (facts, *facts._what_ifs.values())]


class NodeFacts:
    """The keys of a node's JSON, and more. A leaf lacks those that concern a question."""

    def __init__(self, widget: TreeWidget, node: Node) -> None:
        self._widget, self._node = widget, node
        tree, legend = widget.tree, widget.legend
        self.n, self.impurity, self.rows = node.n, node.impurity, node.rows
        vars(self).update(node.details())
        self.counts = dict(zip(tree.data.classes, node.counts))
        self.prediction = node.prediction if tree.data.regression else legend.prediction(tree, node)
        if question := node.question:
            self.gain, self.question = node.gain, legend.heading(tree, question)
            self.feature = legend.column(tree, question.column)
            self.column = tree.data.columns[question.column].name  # the same in every language
            if question.multiway:
                below = zip(question.answers, node.children)
                self.branches = {word: NodeFacts(widget, child) for word, child in below}
            elif isinstance(question.pivot, tuple):
                self.categories = list(question.pivot)
            else:
                setattr(self, "threshold" if question.numeric else "category", question.pivot)
            if (ratio := tree.gain_ratio(node, question, node.gain)) is not None:
                self.gain_ratio = ratio

    def __str__(self) -> str:
        return self.feature if self._node.question else str(self.prediction)

    @property
    def left(self) -> NodeFacts:
        return self._child(0)

    @property
    def right(self) -> NodeFacts:
        return self._child(1)

    def best_gain(self, column: str) -> float:
        """What the best question about this column gains here."""
        best = explain.best_by_column(self._widget.tree, self._node)[self._index(column)]
        return max(best[1], 0.0) if best else 0.0

    def best_gain_ratio(self, column: str) -> float:
        """The gain ratio of that question."""
        tree, index = self._widget.tree, self._index(column)
        if tree.settings.criterion != "gain_ratio":
            raise ValueError("this needs `criterion: gain_ratio`")
        return next((r.ratio for r in tree.ratings(self._node) if r.column.column == index), 0.0)

    def gain_of(self, column: str, pivot: float | str) -> float:
        """What the question `column <= pivot`, or `column = pivot`, gains here."""
        question = question_about(self._index(column), pivot)
        return explain.gain_of(self._widget.tree, self._node, question) or 0.0

    @property
    def lead(self) -> float:
        return lead(self._widget.tree, self._node)

    @property
    def impurity_working(self) -> Markup:
        return Working(self._widget.tree, self._widget.legend).of_impurity(self._node)

    @property
    def working(self) -> Markup:
        """The sums behind the node's question; for a leaf, behind its impurity."""
        question = self._node.question
        return self._worked(question) if question else self.impurity_working

    def working_of(self, column: str, pivot: float | str | None = None) -> Markup:
        """The sums behind `gain_of`; without a pivot, behind `best_gain`."""
        if pivot is not None:
            return self._worked(question_about(self._index(column), pivot))
        best = explain.best_by_column(self._widget.tree, self._node)[self._index(column)]
        working = Working(self._widget.tree, self._widget.legend)
        return self._worked(best[0]) if best else working.of_no_question(self._node)

    def _worked(self, question: Question) -> Markup:
        return Working(self._widget.tree, self._widget.legend).of_question(self._node, question)

    def _index(self, name: str) -> int:
        names = [column.name for column in self._widget.tree.data.columns]
        if name not in names:
            raise ValueError(f"there is no column `{name}`; the columns are {', '.join(names)}")
        return names.index(name)

    def _child(self, side: int) -> NodeFacts:
        if not self._node.children:
            raise ValueError("this node is a leaf, so it has no `left` or `right`")
        if self._node.question and self._node.question.multiway:
            raise ValueError('this node has a branch for each word: write `branches["WORD"]`')
        return NodeFacts(self._widget, self._node.children[side])
