"""All that is kept for one block: the work on show, other versions of it, and the scores."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.saved_work.revisions import HAND_IN, LEGACY, pass_stands, stands_for
from splitlab.saved_work.score import Score

if TYPE_CHECKING:
    from splitlab.saved_work.json_text import Json

    Spot = tuple[str, str]  # page, block

# What a piece of work began as: the lesson's start, its solution, or someone else's link or file.
OWN, SOLUTION, LINK, FILE = ORIGINS = ("", "solution", "link", "file")


class Work:
    """A widget's snapshot. `passed` says that this very version solved the task."""

    def __init__(
        self, revision: str, time: int, passed: bool, snapshot: Json, origin: str = OWN
    ) -> None:
        self.revision, self.time, self.passed, self.snapshot = revision, time, passed, snapshot
        self.origin = origin

    def is_slight(self) -> bool:
        """It holds nothing that the student made: at most, how many hints are open."""
        return all(key == "hints" for key in self.snapshot)


class Record:
    def __init__(self, kind: str = "") -> None:
        self.kind = kind
        self.current: Work | None = None
        self.aside: list[Work] = []  # what something else took the place of; the last is offered
        self.scores: dict[str, Score] = {}  # by revision

    def works(self) -> list[Work]:
        return self.aside + ([self.current] if self.current else [])

    def is_empty(self) -> bool:
        return not (self.current or self.aside or self.scores)

    def has_pass(self) -> bool:
        """On any revision."""
        return any(score.passed() for score in self.scores.values())

    def last_worked(self) -> int:
        """The time of the latest real work; 0 for a bare pass, and -1 for nothing."""
        times = [work.time for work in self.works() if not work.is_slight()]
        return max(times + [0 if self.has_pass() else -1])

    def score(self, revision: str) -> Score:
        """A copy."""
        total = Score()
        for saved in self._counting_for(revision):
            total = total.merged(self.scores[saved])
        return total

    def _counting_for(self, revision: str) -> list[str]:
        return [
            saved
            for saved, score in self.scores.items()
            if revision != HAND_IN
            and (pass_stands if score.passed() else stands_for)(saved, revision)
        ]

    def add_score(self, revision: str, score: Score) -> None:
        if not score.is_blank():
            self.scores[revision] = self.scores.get(revision, Score()).merged(score)

    def lighten(self) -> Record:
        """Keep only the snapshots' keys, and a variant's number: all that counting needs."""
        for work in self.works():
            if "variant" not in work.snapshot:
                work.snapshot = dict.fromkeys(work.snapshot)
        return self

    def settle_scores(self, revision: str) -> bool:
        """File what counts for this revision under it, so that the author's next edit is judged
        against this one. True if that changed anything."""
        earlier = [saved for saved in self._counting_for(revision) if saved != revision]
        for saved in earlier:
            self.add_score(revision, self.scores.pop(saved))
        return bool(earlier)

    def settle_legacy(self, revision: str | None) -> bool:
        """Give legacy work this revision; with None, call it outdated. True if there was any."""

        def settled(saved: str) -> str:
            return (revision or saved[len(LEGACY) :]) if saved.startswith(LEGACY) else saved

        before = [work.revision for work in self.works()] + list(self.scores)
        for work in self.works():
            work.revision = settled(work.revision)
        scores, self.scores = self.scores, {}
        for saved, score in scores.items():
            self.add_score(settled(saved), score)
        return any(saved.startswith(LEGACY) for saved in before)
