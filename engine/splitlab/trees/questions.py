"""What a node asks about one column. Each answer is a branch, and the first is drawn first."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.trees.numbers import between, short
from splitlab.trees.runtime import copy_of

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from splitlab.trees.dataset import Rows

YES, NO = 0, 1
EVERY = -1  # in place of a branch: a part of the row goes down each
LETTERS, FURTHER_LETTERS = "abcdefghijklmopqrstuvwxzABCDEFGHIJKLMNOPQRSTUVWXYZ", 0x20000


class Question:
    """`pivot` is what a value is compared with. `gaps` is the branch of the rows that have no
    value, or None where the column has no such rows."""

    numeric = False
    multiway = False  # whether its answers are the column's words, not yes and no
    about_gaps = False  # whether it asks if there is a value at all
    letters = "yn"  # one for each branch, of which paths are made
    answers: Sequence[str] = ("yes", "no")  # the branches' names in a lesson's source
    signs = ("=", "≠")

    def __init__(self, column: int, pivot: Any, gaps: int | None = None) -> None:
        self.column, self.pivot, self.gaps = column, pivot, gaps

    def divide(self, values: Sequence[Any], rows: Rows, gaps: int | None) -> list[Rows]:
        """The rows of each branch, in the order in which they came. Gaps take branch `gaps`."""
        raise NotImplementedError

    def unanswered(self, values: Sequence[Any], rows: Rows) -> Rows:
        """The rows that have no branch, and so end at the node."""
        return []

    def put_to(self, values: Sequence[Any], rows: Rows) -> Question:
        """A copy, for a node with these rows."""
        return copy_of(self)  # type: ignore[no-any-return]

    def words(self, branch: int = YES) -> Sequence[str]:
        """All the words that take a branch, if they can be listed."""
        return ()

    def same_as(self, other: Question | None) -> bool:
        if other is None or type(other) is not type(self):
            return False
        return (other.column, other.pivot) == (self.column, self.pivot)

    def pivot_text(self) -> str:
        return str(self.pivot)

    def condition(self, branch: int = YES, name: Callable[[str], str] = str) -> str:
        """What holds of the values on a branch, such as "≤ 15.55". `name` translates a word."""
        pivot = self.pivot_text()
        return self.signs[branch] + " " + (pivot if self.numeric else name(pivot))


class Threshold(Question):
    """Is the number at most the pivot?"""

    numeric = True
    signs = ("≤", ">")
    neighbours: tuple[float, float] | None = None  # the two values that the pivot stands between
    _printed = ""

    def divide(self, values: Sequence[Any], rows: Rows, gaps: int | None) -> list[Rows]:
        pivot = self.pivot
        try:
            yes = [row for row in rows if values[row] <= pivot]
            return [yes, [row for row in rows if values[row] > pivot]]
        except TypeError:  # a gap
            if_yes, if_no = gaps in (YES, EVERY), gaps != YES
            return [
                [row for row in rows if (if_yes if values[row] is None else values[row] <= pivot)],
                [row for row in rows if (if_no if values[row] is None else values[row] > pivot)],
            ]

    def pivot_text(self) -> str:
        if not self._printed:
            near = self.neighbours
            self._printed = between(self.pivot, *near) if near else short(self.pivot, 12)
        return self._printed


class Category(Question):
    """Is the word the pivot?"""

    def divide(self, values: Sequence[Any], rows: Rows, gaps: int | None) -> list[Rows]:
        words: set[str | None] = set(self.words())
        to_yes = words | {None} if gaps in (YES, EVERY) else words
        not_to_no = to_yes if gaps == YES else words
        yes = [row for row in rows if values[row] in to_yes]
        return [yes, [row for row in rows if values[row] not in not_to_no]]

    def words(self, branch: int = YES) -> Sequence[str]:
        return (self.pivot,) if branch == YES else ()


def letter_of(branch: int) -> str:
    """In a path, for one of many branches. `y` and `n` are taken."""
    return LETTERS[branch] if branch < len(LETTERS) else chr(FURTHER_LETTERS + branch)


def branch_of(letter: str) -> int:
    return LETTERS.index(letter) if letter in LETTERS else ord(letter) - FURTHER_LETTERS


def question_about(column: int, pivot: Any, gaps: int | None = None) -> Question:
    return (Category if isinstance(pivot, str) else Threshold)(column, pivot, gaps)
