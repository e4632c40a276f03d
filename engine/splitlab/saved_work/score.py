"""How a student has done on one task. It is kept apart from the work, and never falls."""

from __future__ import annotations

RESULTS = (None, "failed", "passed")  # from least to most


class Score:
    """A pass closes it: what the student tries or looks at afterwards is not counted."""

    def __init__(
        self,
        result: str | None = None,
        attempts: int = 0,
        answer_seen: bool = False,
        part: float = 0,
    ) -> None:
        self.result, self.attempts, self.answer_seen = result, attempts, answer_seen
        self.part = 0 if self.passed() else part  # the largest share of the marks short of a pass

    def share(self) -> float:
        """What is earned of the task's marks."""
        return 1 if self.passed() else self.part

    def passed(self) -> bool:
        return self.result == "passed"

    def is_blank(self) -> bool:
        return not (self.result or self.attempts or self.answer_seen)

    def equals(self, other: Score) -> bool:
        same_verdict = self.result == other.result and self.answer_seen == other.answer_seen
        return same_verdict and (self.attempts, self.part) == (other.attempts, other.part)

    def count(self, result: str | None, share: float = 0) -> None:
        """One attempt of the student's own. None is an attempt that gets no verdict."""
        if not self.passed():
            self.result, self.attempts = result or self.result, self.attempts + 1
            self.part = 0 if self.passed() else max(self.part, share)

    def see_answer(self) -> None:
        if not self.passed():
            self.answer_seen = True

    def merged(self, other: Score) -> Score:
        """Attempts are not added up, as one score is often an earlier copy of the other."""
        return Score(
            max(self.result, other.result, key=RESULTS.index),
            max(self.attempts, other.attempts),
            self.answer_seen or other.answer_seen,
            max(self.part, other.part),
        )
