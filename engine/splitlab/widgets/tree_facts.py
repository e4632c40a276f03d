"""What `expect:`, `goal:` and the prose can ask of any tree. Docstrings go into the manual."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from typing import Any

    from splitlab.widgets.tree_widget import TreeWidget


class TreeFacts:
    def __init__(self, widget: TreeWidget) -> None:
        self.tree = widget.tree

    def fact_root(self) -> str | None:
        """The column of the first question; `null` if the tree is one leaf."""
        question = self.tree.root.question
        return self.tree.data.columns[question.column].name if question else None

    def fact_threshold(self) -> Any:
        """The first question's threshold or category."""
        question = self.tree.root.question
        return question.pivot if question else None

    def fact_gain(self) -> float:
        """The first question's gain."""
        return self.tree.root.gain

    def fact_impurity(self) -> float:
        """The impurity of all rows together."""
        return self.tree.root.impurity

    def fact_leaves(self) -> int:
        """The number of leaves."""
        return len(self.tree.leaves)

    def fact_cuts(self) -> int:
        """The number of questions."""
        return len(self.tree.cuts)

    def fact_depth(self) -> int:
        """The most questions on the way to any leaf."""
        return self.tree.depth

    def fact_columns_used(self) -> int:
        """How many different columns the tree asks about."""
        return len({node.question.column for node in self.tree.cuts if node.question})

    def fact_n(self) -> int:
        """The number of rows that the tree learned from."""
        return self.tree.root.n

    def fact_correct(self) -> int:
        """How many of them it classifies correctly."""
        return self.tree.correct()

    def fact_accuracy(self) -> float:
        """Their share, from 0 to 1."""
        return self.tree.accuracy()

    def fact_error(self) -> float:
        """The impurity left in the leaves: in a regression, the mean squared error."""
        return self.tree.remaining_impurity()

    def fact_criterion(self) -> str:
        """The criterion in use."""
        return self.tree.settings.criterion

    def fact_max_depth(self) -> int:
        """The depth limit."""
        return self.tree.settings.max_depth
