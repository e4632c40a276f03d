"""What `expect:`, `goal:` and the prose can ask of any model. Docstrings go into the manual."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from typing import Any

    from splitlab.blocks.tree_block.session import Session


class ModelFacts:
    """Those of one tree are, in a forest or in boosting, about the tree on show."""

    def __init__(self, session: Session) -> None:
        self.tree, self.experiment = session.tree, session.experiment
        self.regression = self.experiment.state["criterion"] == "squared_error"
        training: list[Any] = (self.experiment.scores or {}).get("training", [0, 0, 0])
        self.n, self.score, self.baseline = training

    def fact_root(self) -> str | None:
        """The column of the first question; `null` if the tree is one leaf."""
        question = self.tree.root.question
        return self.tree.data.columns[question.column].name if question else None

    def fact_threshold(self) -> Any:
        """The first question's threshold or category; a list, if it names several."""
        question = self.tree.root.question
        pivot = question.pivot if question else None
        return list(pivot) if isinstance(pivot, tuple) else pivot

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
        return len(self.tree.columns_asked())

    def fact_n(self) -> int:
        """The number of rows that the model learned from."""
        return int(self.n)

    def fact_correct(self) -> int | None:
        """How many training rows the model classifies correctly."""
        return None if self.regression else int(self.score * self.n + 0.5)

    def fact_accuracy(self) -> Any:
        """The share of the training rows that the model classifies correctly, from 0 to 1."""
        return None if self.regression else self.score

    def fact_baseline(self) -> Any:
        """On the training rows, the accuracy of the majority class, or the error of the mean."""
        return self.baseline

    def fact_error(self) -> Any:
        """In a regression, the model's mean squared error; else the impurity left in the leaves."""
        return self.score if self.regression else self.tree.remaining_impurity()

    def fact_model(self) -> Any:
        """The kind of model: `tree`, `forest` or `boosting`."""
        return self.experiment.state["model"]

    def fact_criterion(self) -> Any:
        """The criterion in use."""
        return self.experiment.state["criterion"]

    def fact_max_depth(self) -> Any:
        """The depth limit."""
        return self.experiment.state["max_depth"]
