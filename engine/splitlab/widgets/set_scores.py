"""The model's answers and score on the training, validation and test points."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.trees.growth import finish
from splitlab.trees.runtime import total
from splitlab.trees.validation import arrivals, score
from splitlab.widgets.judging import Judge

if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import Any

    from splitlab.trees.tree import Tree

    Pairs = list[tuple[Any, Any]]  # each point's target, and what the model predicts
    Results = tuple[dict[str, Pairs], dict[str, float | None]]  # by role: the pairs, the score

ROLES = ("training", "validation", "test")


class SetScores(Judge):
    """The option `one_tree` is false for an ensemble, which only its learner can speak for."""

    def rows(self, role: str) -> list[int]:
        raise NotImplementedError

    def latest(self) -> Results:
        tree = self.widget.shown
        results: Results = self.lagging.latest(self._key(tree), lambda: self._scoring(tree))
        return results

    def exact(self) -> Results:
        """Of the model itself, of which a replay shows only a part."""
        tree = self.widget.tree
        if tree is not self.widget.shown:
            return finish(self._scoring(tree))
        results: Results = self.lagging.exact(self._key(tree), lambda: self._scoring(tree))
        return results

    def settled(self) -> str:
        """The footer is about to be read out, so its scores must not lag."""
        if self.playground.learner.held_out():
            self.exact()
        return ""

    def _key(self, tree: Tree) -> object:
        if self.options["one_tree"]:
            return tree.outline(), self.held_out_data()
        return tree, self.playground.learner.looks(), self.widget.state

    def _scoring(self, tree: Tree) -> Generator[None, None, Results]:
        sets = [self.playground.learner.training_rows(), self.rows("validation"), self.rows("test")]
        answering = self._ask_tree if self.options["one_tree"] else self._ask_learner
        answers: dict[str, Pairs] = {}
        for role, rows in zip(ROLES, sets):
            answers[role] = yield from answering(tree, rows if sets[0] else [])
        return answers, {role: self._score(answers[role]) for role in ROLES}

    def _ask_tree(self, tree: Tree, rows: list[int]) -> Generator[None, None, Pairs]:
        own = [(leaf, leaf.rows) for leaf in tree.leaves] if rows == tree.root.rows else None
        targets, pairs = tree.data.targets, []
        for node, here in own or arrivals(tree, rows):
            if not node.question:
                pairs += [(targets[row], node.prediction) for row in here]
                yield None
        return pairs

    def _ask_learner(self, tree: Tree, rows: list[int]) -> Generator[None, None, Pairs]:
        learner, points = self.playground.learner, self.playground.points
        targets, pairs = learner.dataset().targets, []
        for row in rows:
            pairs.append((targets[row], learner.predict(points[row][0], points[row][1], row)))
            yield None
        return pairs

    def _score(self, pairs: Pairs) -> float | None:
        if not pairs:
            return None
        if self.regression:
            return score(True, total([(a - b) * (a - b) for a, b in pairs]), len(pairs))
        return score(False, len([1 for a, b in pairs if a != b]), len(pairs))

    def _fact(self, role: str, error: bool) -> float | None:
        value = self.exact()[1][role]
        if self.regression:
            return value if error else None
        return 1 - value if error and value is not None else value

    def fact_training_accuracy(self) -> float | None:
        """The share of training points that the model classifies correctly."""
        return self._fact("training", False)

    def fact_validation_accuracy(self) -> float | None:
        """The same for validation points."""
        return self._fact("validation", False)

    def fact_test_accuracy(self) -> float | None:
        """The same for test points."""
        return self._fact("test", False)

    def fact_training_error(self) -> float | None:
        """The share of training points that it gets wrong, or their mean squared error."""
        return self._fact("training", True)

    def fact_validation_error(self) -> float | None:
        """The same for validation points."""
        return self._fact("validation", True)

    def fact_test_error(self) -> float | None:
        """The same for test points."""
        return self._fact("test", True)
