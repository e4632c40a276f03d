"""How the work on a page to hand in follows its student: to a corrected number, and out of a file.

The deal of such a page is `{"variant": 7, "number": as typed, "of": how many variants there were}`,
by which `web/variants.js` leads a student who returns, before Python has started.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.saved_work.hand_in_file import answer_in
from splitlab.saved_work.joining import joined
from splitlab.saved_work.progress_file import ProgressFile
from splitlab.saved_work.records import Record, Work
from splitlab.saved_work.revisions import HAND_IN
from splitlab.saved_work.student_numbers import variant_for
from splitlab.saved_work.variants import DEALT, variant_page

if TYPE_CHECKING:
    from splitlab.saved_work.hand_in_file import HandInFile
    from splitlab.saved_work.records import Spot
    from splitlab.saved_work.store import Store


def deal_by_number(store: Store, pages: list[str], number: str, count: int, now: int) -> None:
    """Takes the place of what other numbers were dealt, and brings essays and code from there.
    What was dealt while the page was practice stays, with its marks. Raises StorageError."""
    variant = variant_for(number, count)
    deal = {"variant": variant, "number": number, "of": count}
    works = [work for page in pages for work in store.get(page, DEALT).works()]
    earlier = [work.snapshot for work in works if "number" in work.snapshot]
    if earlier == [deal]:
        return
    changes = {(page, DEALT): Record("variant") for page in pages}
    record = changes[pages[0], DEALT]
    record.aside = [work for work in works if "number" not in work.snapshot]
    record.current = Work("dealt", now, False, deal)
    left = [each.get("variant") for each in earlier] + [0]  # 0: before the page had variants
    for page in pages:
        sources = [variant_page(page, old) for old in left if type(old) is int and old != variant]
        for source, block in store.places():
            if source in sources and block != DEALT:
                _carry(store, changes, (source, block), (variant_page(page, variant), block))
    store.put_all(changes)


def _carry(store: Store, changes: dict[Spot, Record], old: Spot, new: Spot) -> None:
    """An answer about a variant's data stays with that data, and so does a score."""
    record = store.get(*old)
    is_general = record.kind == "quiz" and all("data" not in w.snapshot for w in record.works())
    if is_general or record.kind == "exercise":
        changes[old] = Record(record.kind)
        changes[old].scores, record.scores = record.scores, {}
        for work in record.works():
            work.revision, work.passed = work.revision and HAND_IN, False
        changes[new] = joined(changes.get(new) or store.get(*new), record)[1]


def as_progress(file: HandInFile, store: Store) -> ProgressFile:
    """The answers as work to join with the store's. One that it shows already is nothing new."""
    page, records = variant_page(file.page, file.variant), {}
    for block, answer in file.answers.items():
        ours = store.get(page, block)
        shown = ours.current
        record = records[page, block] = Record(ours.kind)
        is_known = shown and answer_in(ours.kind, shown.snapshot) == answer
        record.current = shown if is_known else Work(HAND_IN, file.saved, False, answer)
    if file.variant:
        deal = {"variant": file.variant, "number": file.student.number}
        records[file.page, DEALT] = Record("variant")
        records[file.page, DEALT].current = Work("dealt", file.saved, False, deal)
    return ProgressFile(file.course, file.student, file.saved, [], records)
