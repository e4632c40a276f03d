"""How work from elsewhere, a file or a block's former name, joins the work in a browser."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.saved_work.records import Record, Work
from splitlab.saved_work.revisions import stands_for
from splitlab.saved_work.variants import DEALT

if TYPE_CHECKING:
    from splitlab.saved_work.records import Spot
    from splitlab.saved_work.store import Store


def take_in(store: Store, records: dict[Spot, Record], replace: bool = False) -> list[str]:
    """Joins all the records with the store's, or puts them in place of all that it holds. If
    StorageError comes, nothing has changed.

    Gives the outcome for each block that the file had something new for: "added" where there was
    no work, "replaced" where the file's is now shown, and "kept" where the store's still is.
    """
    changes = {spot: Record() for spot in store.places()} if replace else {}
    outcomes = []
    for spot, theirs in records.items():
        ours = Record() if replace else store.get(*spot)
        outcome, changes[spot] = joined(ours, _laid_open(theirs, ours))
        outcomes += [outcome] if outcome and spot[1] != DEALT else []
    store.put_all(changes)
    if replace and store.glimpses:  # they were another student's
        take_in(store.glimpses, {}, replace)
    return outcomes


def move(store: Store, former: list[Spot], spot: Spot) -> None:
    """Brings the work under a block's former names to its present one. Raises StorageError."""
    for old in former:
        if store.text(*old) is not None:
            store.put_all({old: Record(), spot: joined(store.get(*spot), store.get(*old))[1]})


def joined(ours: Record, theirs: Record) -> tuple[str, Record]:
    """The better work is shown and the other is set aside. Gives the outcome too, or ""."""
    works = ours.works()
    for work in theirs.works():
        if not any(_same(work, other) for other in ours.works()):
            works.append(work)
    both = Record(ours.kind or theirs.kind)
    for record in (ours, theirs):
        for revision, score in record.scores.items():
            both.add_score(revision, score)
    prefer_theirs = theirs.current in works and _shows_theirs(ours, theirs)
    both.current = theirs.current if prefer_theirs else ours.current
    both.aside = [work for work in works if work is not both.current and not work.is_slight()]
    if all(work in ours.works() for work in both.works()):
        return ("added" if both.has_pass() and not ours.has_pass() else ""), both
    if ours.current is None or ours.current.is_slight():
        return "added", both
    return ("replaced" if prefer_theirs else "kept"), both


def _shows_theirs(ours: Record, theirs: Record) -> bool:
    """Real work comes before an opened hint, then a pass, and then whatever is newer."""
    one, other = ours.current, theirs.current
    if one is None or other is None:
        return one is None

    def rank(work: Work, record: Record) -> tuple[bool, bool, int]:
        passed = same_task and record.score(work.revision).passed()
        return not work.is_slight(), passed, work.time

    same_task = _comparable(one, other)
    return rank(other, theirs) > rank(one, ours)


def _laid_open(theirs: Record, ours: Record) -> Record:
    """The record, less the work that `ours` has already, and with no code that could run unseen."""

    def new_parts(work: Work) -> list[Work]:
        known = any(_same(work, own) or _is_rewritten(work, own) for own in ours.works())
        return [] if known else _with_code_in_view(work)

    record = Record(theirs.kind)
    record.scores = theirs.scores
    current = new_parts(theirs.current) if theirs.current else []
    record.current = current.pop() if current else None
    record.aside = [part for work in theirs.aside for part in new_parts(work)] + current
    return record


def _with_code_in_view(work: Work) -> list[Work]:
    """Later exercises run the code that passed. If the editor would not show that code, it
    becomes a version of its own, which runs only once the student has switched to it."""
    snapshot, code = work.snapshot, work.snapshot.get("passed_code")
    if code is None or code == snapshot.get("code"):
        return [work]
    passing = {"code": code, "passed_code": code, "verdict": "passed"}
    rest = {key: snapshot[key] for key in snapshot if snapshot[key] not in (code, "passed")}
    parts = [Work(work.revision, work.time, work.passed, passing)]
    parts.append(Work(work.revision, work.time, False, rest))
    return [part for part in parts if not part.is_slight()]


def _is_rewritten(work: Work, own: Work) -> bool:
    """A block that opens work of an earlier revision writes it again, with the same time."""
    return own.time == work.time > 0 and own.revision != work.revision


def _same(one: Work, other: Work) -> bool:
    return _comparable(one, other) and one.snapshot == other.snapshot


def _comparable(one: Work, other: Work) -> bool:
    return stands_for(one.revision, other.revision) or stands_for(other.revision, one.revision)
