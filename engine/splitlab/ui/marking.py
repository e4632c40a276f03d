"""What an answer earns. The page asks this for practice, and `splitlab mark` for the record."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Sequence


class Finding:
    """On one part of an answer: a blank, a ticked choice, a node of a tree, a check of code."""

    def __init__(
        self, given: str, share: float, weight: float = 1, advice: str = "", label: str = ""
    ) -> None:
        self.given = given  # the student's, as plain text
        self.share, self.weight = share, weight  # it earns this share of its weight
        self.advice = advice  # HTML. Equal advice is the same mistake
        self.label = label  # HTML that names the part, if there are several
        self.follows = False  # it is wrong, but right for the student's own earlier answers
        self.slip = ""  # HTML: of the advice on code, the part that is the grader's own


class Marking:
    """`share` is what the answer earns of the task's marks, from 0 to 1. It is None where a person
    must decide, and by default the weighted mean of the findings."""

    def __init__(self, findings: Sequence[Finding], share: float | None = -1) -> None:
        self.findings, self.share = findings, share
        if share == -1:
            whole = sum([each.weight for each in findings]) or 1
            self.share = round(sum([each.share * each.weight for each in findings]) / whole, 9)

    def is_right(self) -> bool:
        return self.share == 1

    def is_incomplete(self) -> bool:
        """All that was given is right, and yet earns nothing, as with too few ticks."""
        return self.share == 0 and {each.share for each in self.findings} == {1}
