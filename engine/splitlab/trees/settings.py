"""How impurity is measured, and when growth stops."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.trees.questions import question_about

if TYPE_CHECKING:
    from typing import Any

    from splitlab.trees.questions import Question

CLASS_CRITERIA = ("entropy", "gini", "misclassification")
CRITERIA = CLASS_CRITERIA + ("squared_error",)
BRANCHES = ("binary", "subsets", "multiway")
MISSING = ("best_side", "fractional")
MAX_DEPTH = 30  # growth is recursive, and MicroPython's stack is small


class Settings:
    criteria: tuple[str, ...] = CRITERIA
    # The settings of `textbook/` open these up, and bring a splitter that follows them.
    branches, missing = BRANCHES[0], MISSING[0]
    min_samples_branch: float = 0
    splitter: Any = None

    def __init__(
        self,
        criterion: str = "entropy",
        max_depth: int = 5,
        min_samples_leaf: float = 1,
        min_gain: float = 0.0,
    ) -> None:
        if criterion not in self.criteria:
            raise ValueError("the criterion must be one of " + ", ".join(self.criteria))
        if not 0 <= max_depth <= MAX_DEPTH:
            raise ValueError("max_depth must be from 0 to %d" % MAX_DEPTH)
        if not (min_samples_leaf >= 1 and min_gain >= 0):
            raise ValueError("min_samples_leaf must be at least 1, and min_gain at least 0")
        self.criterion, self.max_depth = criterion, max_depth
        self.min_samples_leaf, self.min_gain = min_samples_leaf, min_gain

    @property
    def impurity(self) -> str:
        """The name of the measure that a gain is a fall in."""
        return self.criterion

    def question(self, column: int, pivot: Any, gaps: Any = None) -> Question | None:
        """One that a person chose, if trees of these settings can ask it."""
        simple = pivot is not None and not isinstance(pivot, (list, tuple))
        return question_about(column, pivot, gaps) if simple else None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Settings) and self.as_json() == other.as_json()

    def as_json(self) -> dict[str, Any]:
        return dict(self.__dict__)

    def but(self, **changes: Any) -> Settings:
        values = self.as_json()
        values.update(changes)
        return type(self)(**values)
