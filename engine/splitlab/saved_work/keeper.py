"""Keeps one block's work. The rule: only the student's own choice ever discards any.

What is on screen either grew out of the saved work, and a save replaces that, or it did not (the
author changed the block, a link was opened, another tab saved first), and a save sets that aside.
So does a step that replaces everything at once, such as Reset.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.saved_work.records import FILE, LINK, OWN, SOLUTION, Record, Work
from splitlab.saved_work.revisions import stands_for
from splitlab.saved_work.store import StorageError, parse
from splitlab.saved_work.variants import without_variant

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Protocol

    from splitlab.saved_work.json_text import Json
    from splitlab.saved_work.score import Score
    from splitlab.saved_work.store import Store

    class Block(Protocol):
        """As in `ui.widget.Widget`."""

        score: Score

        def snapshot(self) -> Json | None: ...
        def is_right(self) -> bool: ...
        def origin(self) -> str: ...
        def disown(self, origin: str) -> None: ...

    class Screen(Protocol):
        @property
        def widget(self) -> Block: ...

        def show(self, snapshot: Json | None) -> bool:
            """None is the lesson's own start. False if the work does not fit the block."""


class Place:
    """`given_away` has the blocks of its page whose feedback holds its answer, each with whether a
    wrong try shows that."""

    def __init__(
        self,
        page: str,
        block: str,
        kind: str,
        revision: str,
        given_away: Sequence[tuple[str, bool]] = (),
    ) -> None:
        self.page, self.block, self.kind, self.revision = page, block, kind, revision
        self.given_away = given_away


class Keeper:
    def __init__(self, store: Store, place: Place, screen: Screen, now: Callable[[], int]) -> None:
        self.store, self.place, self.screen, self.now = store, place, screen, now
        self.record = Record()
        self.seen: str | None = None  # the stored text that `record` came from
        self.in_step = True  # the screen grew out of record.current
        self.visiting = False  # the screen shows shared work that has not been edited
        self.unfit: Work | None = None
        self.trouble: str | None = None  # why the last save failed
        self.discarded: list[Work] = []  # until the page is left, these can be brought back
        self._origin = OWN  # what the work on screen began as
        self._origins: list[tuple[Json, str]] = []  # the same, of work that Undo can bring back
        self._base: Json | None = None  # the student's own work that the screen grew out of
        self._replaced: list[Json] = []  # to be set aside by the next save
        self._undoable: list[Json] = []  # set aside, but Undo still brings it back

    def follow(self) -> None:
        """Show the saved work: at the start, and when another tab has saved."""
        is_first = self.seen is None
        if self.trouble or not self._reread():
            return
        record, revision = self.record, self.place.revision
        if record.is_empty():
            self.discarded = []  # the browser has been cleared for another student
        # Work that another tab has set aside stays here, with its Undo.
        if not (self.visiting or self._copies(self._base)):
            current = record.current
            if current and stands_for(current.revision, revision):
                self.in_step = self._show(current)
            else:
                self.in_step = self._show(None) and current is None
            if is_first:  # or a tab that shows an older page would write it all back, for ever
                self._settle()
        self.screen.widget.score = record.score(revision)

    def _settle(self) -> None:
        """File what counts for today's revision under it."""
        record, revision = self.record, self.place.revision
        shown = record.current if self.in_step else None
        changes = [bool(shown and shown.revision != revision)]
        changes.append(record.settle_legacy(revision if self.in_step else None))
        changes.append(record.settle_scores(revision))
        if any(changes):
            if shown:
                shown.revision, shown.snapshot = revision, self._base or shown.snapshot
            self._write()
            self.trouble = None  # the old text still stands, and nothing is at risk

    def set_aside(self, snapshot: Json) -> None:
        """The screen is replacing this work whole, and will save."""
        self._origins.append((snapshot, self._origin))
        self._origin = OWN
        if not self.visiting:
            self._replaced.append(snapshot)
            self._undoable.append(snapshot)

    def save(self) -> None:
        self._reread()
        record, widget, earlier = self.record, self.screen.widget, self.record.current
        snapshot, revision = widget.snapshot(), self.place.revision
        self._origin = self._origin_of(snapshot, self._origin) if snapshot else OWN
        if not record.score(revision).passed() and self._is_aided():
            widget.score.answer_seen = True  # even if it has just passed
        if widget.score.share() > record.score(revision).share() and self._was_shown(snapshot):
            widget.score.answer_seen = True
        known = record.works()
        if not self.in_step:
            self._drop(self._copies(self._base))  # it goes on here
            if earlier:
                self._drop(self._copies(earlier.snapshot) if self._is_of_today(earlier) else [])
                record.aside.append(earlier)
        for replaced in self._replaced:
            twins = [work for work in known if work.snapshot == replaced]
            passed = any(work.passed for work in twins)
            origin = twins[-1].origin if twins else self._origin_of(replaced, OWN)
            self._drop(self._copies(replaced))
            record.aside.append(Work(revision, self.now(), passed, replaced, origin))
        if snapshot in self._undoable:  # Undo has brought it back
            self._undoable.remove(snapshot)
            self._drop(self._copies(snapshot))
        record.current = None
        if snapshot is not None:
            passed = widget.score.passed() and not widget.origin() and widget.is_right()
            record.current = Work(revision, self.now(), passed, snapshot, self.origin())
        self.in_step, self.visiting = True, False
        self._base, self._replaced = snapshot, []
        self._write_with_score()

    def visit(self, snapshot: Json | None) -> bool:
        """Show shared work. It is not saved until it is edited, and earns nothing."""
        if not self.screen.show(snapshot):
            return False
        self.in_step, self.visiting, self._base, self._undoable = False, True, None, []
        widget = self.screen.widget
        shown, self._origins = widget.snapshot(), []
        twins = [work for work in self.record.works() if work.snapshot == shown]
        self._origin = twins[-1].origin if twins else LINK if shown else OWN
        if self._origin == LINK:
            widget.disown(LINK)
            if (widget.origin() or widget.is_right()) and not widget.score.passed():
                widget.score.see_answer()
                self._reread()
                self._write_with_score()
        return True

    def origin(self) -> str:
        """What the work on screen began as."""
        return self.screen.widget.origin() or self._origin

    def others(self) -> list[Work]:
        """The work that is kept but not shown. The last is the one on offer."""
        record = self.record
        works = record.aside if self.in_step else record.works()
        hidden = [self._base] + ([] if self.trouble else self._undoable)
        return [w for w in works if not (self._is_of_today(w) and w.snapshot in hidden)]

    def other(self) -> Work | None:
        others = self.others()
        return others[-1] if others else None

    def situation(self) -> str | None:
        """Why there is `other` work: "unfit", "visiting", "changed" or "aside"."""
        other = self.other()
        if other is None:
            return None
        if other is self.unfit or not other.revision:
            return "unfit"
        if self.visiting and other is self.record.current:
            return "visiting"
        return "aside" if self._is_of_today(other) else "changed"

    def switch(self) -> None:
        """Show the other work. What was shown goes to the back, so that each version comes up."""
        if self._reread():  # another tab has saved meanwhile, so the offer is out of date
            return
        other, record = self.other(), self.record
        if other is None or not self._show(other):
            return
        self._drop([other])
        if record.current and not self._copies(record.current.snapshot):
            record.aside.insert(0, record.current)
        record.current, self.in_step = None, True
        widget = self.screen.widget
        if other.passed and widget.is_right():  # it solves the changed task too
            widget.score.count("passed")
        self.visiting = False
        self.save()

    def discard(self, everything: bool = False) -> None:
        """The work on offer, or all that is not shown. Scores stay."""
        others = self.others()
        if others and not self._reread():
            self.discarded = others if everything else others[-1:]
            self._drop(self.discarded)
            self._write()

    def undo_discard(self) -> None:
        """The work is on offer again."""
        self._reread()
        self.record.aside += [work for work in self.discarded if not self._copies(work.snapshot)]
        self.discarded = []
        self._write()

    def start_afresh(self) -> None:
        """So that the block next opens as the lesson wrote it."""
        self._reread()
        if self.record.current:
            self.record.aside.append(self.record.current)
            self.record.current = None
            self._write()

    def _show(self, work: Work | None) -> bool:
        if not self.screen.show(work.snapshot if work else None):
            self.unfit = work
            return False
        widget, score = self.screen.widget, self.record.score(self.place.revision)
        if score.answer_seen and not score.passed():
            widget.disown(SOLUTION)  # work from before solutions were marked
        self._base, self._undoable = widget.snapshot(), []
        if work:
            work.origin = widget.origin() or work.origin
        self._origin, self._origins = work.origin if work else OWN, []
        return True

    def _is_aided(self) -> bool:
        """Someone else began the work, or another block has shown its answer."""
        return self._origin in (LINK, FILE) or any(
            score.passed() or score.answer_seen or (after_a_try and score.attempts)
            for block, after_a_try in self.place.given_away
            for score in self.store.get(self.place.page, block).scores.values()
        )

    def _was_shown(self, snapshot: Json | None) -> bool:
        """Whether a lecture has shown the answer, or another variant that has the same one."""
        place, store = self.place, self.store
        varies = "data" in (snapshot or {})
        return any(
            each.get(page, block).score(place.revision).answer_seen
            for each in ([store, store.glimpses] if store.glimpses else [store])
            for page, block in each.places()
            if (without_variant(page), block) == (without_variant(place.page), place.block)
            and (page == place.page or not varies)
        )

    def _origin_of(self, snapshot: Json, otherwise: str) -> str:
        origins = [origin for replaced, origin in self._origins if replaced == snapshot]
        return origins[-1] if origins else otherwise

    def _is_of_today(self, work: Work) -> bool:
        return stands_for(work.revision, self.place.revision)

    def _copies(self, snapshot: Json | None) -> list[Work]:
        """Where this very work has been set aside."""
        return [w for w in self.record.aside if w.snapshot == snapshot and self._is_of_today(w)]

    def _drop(self, works: list[Work]) -> None:
        record = self.record
        record.aside = [work for work in record.aside if work not in works]
        if record.current in works:
            record.current = None

    def _reread(self) -> bool:
        """True if the storage holds something else than this keeper last saw."""
        text = self.store.text(self.place.page, self.place.block)
        if text == self.seen:
            return False
        self.record, self.seen, self.in_step = parse(text), text, False
        return True

    def _write_with_score(self) -> None:
        widget = self.screen.widget
        self.record.add_score(self.place.revision, widget.score)
        widget.score = self.record.score(self.place.revision)
        self._write()

    def _write(self) -> None:
        self.record.kind = self.place.kind
        try:
            self.seen = self.store.put(self.place.page, self.place.block, self.record)
            self.trouble = None
        except StorageError as error:
            self.trouble = error.args[0]
