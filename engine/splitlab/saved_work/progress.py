"""How far a task has come, and how much of the work is in no file yet."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.saved_work.records import Record
from splitlab.saved_work.revisions import ANY, IN_VARIANT, NONE, stands_for
from splitlab.saved_work.student import STUDENT
from splitlab.saved_work.variants import DEALT, variant_page

if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

    from splitlab.saved_work.records import Spot
    from splitlab.saved_work.store import Store

# From least to most. "changed" is a pass on a version of the task that the author has replaced.
STATES = ("", "started", "failed", "changed", "partly", "passed")
MAX_MARKS = 1000  # of one task
MUCH_TO_LOSE = 5  # blocks


class Task:
    """On a page with variants, `variants` has its revision in each, and `former_pages` has the
    page's earlier names, under which the student's variant may have been dealt."""

    def __init__(
        self,
        spot: Spot,
        revision: str,
        formerly: list[Spot],
        marks: float = 1,
        variants: Sequence[str] = (),
        former_pages: Sequence[str] = (),
    ) -> None:
        self.spot, self.revision, self.formerly, self.marks = spot, revision, formerly, marks
        self.variants, self.former_pages = variants, former_pages

    def pages(self) -> list[str]:
        """The names of its page, today's first."""
        return [self.spot[0]] + list(self.former_pages)

    def in_variant(self, variant: int) -> Task:
        """Under the names that its work has."""
        spots = [
            (variant_page(page, variant), block) for page, block in [self.spot] + self.formerly
        ]
        return Task(spots[0], self.revision_in(variant), spots[1:], self.marks)

    def revision_in(self, variant: int) -> str:
        """Variant 0 is the page as it is, or as it was before it had variants."""
        if variant:
            return self.variants[variant - 1] if variant <= len(self.variants) else ANY
        alike = all(revision == self.revision for revision in self.variants)
        return self.revision.rstrip(IN_VARIANT) if alike else NONE

    def record_in(self, works: Sequence[Mapping[Spot, Record]]) -> Record:
        """From every computer, and under every name that the task has had."""
        found = [
            work[spot] for work in works for spot in [self.spot] + self.formerly if spot in work
        ]
        if len(found) == 1:
            return found[0]
        total = Record()
        for record in found:
            total.aside += record.works()
            for revision, score in record.scores.items():
                total.add_score(revision, score)
        return total


def state_of(record: Record, revision: str) -> str:
    score = record.score(revision)
    if score.part:
        return "partly"
    if record.has_pass():
        return "passed" if score.passed() else "changed"
    begun = score.attempts or any(stands_for(work.revision, revision) for work in record.works())
    return score.result or ("started" if begun else "")


def all_work(store: Store) -> dict[Spot, Record]:
    """Every block's record, without the student's name."""
    return only_work({spot: store.get(*spot) for spot in store.places()})


def only_work(records: dict[Spot, Record]) -> dict[Spot, Record]:
    return {s: r for s, r in records.items() if s != STUDENT and r.kind != "progress"}


def blocks_worked_on(records: dict[Spot, Record], since: int = -1) -> int:
    return len(
        [s for s, record in records.items() if s[1] != DEALT and record.last_worked() > since]
    )
