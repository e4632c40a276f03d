"""Whether work or a pass that was saved under one revision of a block counts for another.

DIGEST           what the author set: see `course.revisions`
DIGEST.CHOICES   a quiz with choices, as in `one,+k3vq,-7bxa`: how it is answered, and then
                 a key for the text of each choice, which is right or wrong
…~               either of these, on a page with variants
"""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Sequence

LEGACY = "v1:"  # before a revision from format 1, which cannot be computed any more
IN_VARIANT = "~"
ANY = "*"  # of a task in a variant that the page no longer has
HAND_IN = "hand-in"  # of every quiz on a page to hand in. Any work fits it, and no score
NONE = "-"  # of a task that only exists in variants, outside them


def stands_for(saved: str, revision: str) -> bool:
    """Whether work of the revision `saved` counts for a block of this revision.

    A legacy revision counts for any of today's, until a block finds that its work does not fit.
    """
    if saved == revision or revision == ANY or HAND_IN in (saved, revision):
        return True
    if revision.startswith(LEGACY):
        return saved == revision[len(LEGACY) :]
    if saved.startswith(LEGACY):
        return True
    (old, then), (new, now) = _parts(saved), _parts(revision)
    return _same_choices_right(then, now) if then and now else old == new


def pass_stands(saved: str, revision: str) -> bool:
    """Release 0.3 dealt variants by other rules, and did not say in a revision that it was one's.
    Its passes count whatever the variant holds now."""
    earlier_deal = revision.endswith(IN_VARIANT) and not saved.endswith(IN_VARIANT)
    return earlier_deal or stands_for(saved, revision)


def digest_in(revision: str) -> str:
    return _parts(revision)[0]


def right_choices(revision: str) -> list[str]:
    """How a quiz is answered, and the keys of its right choices. Any other block has none."""
    choices = _parts(revision)[1]
    return choices[:1] + sorted(choice for choice in choices[1:] if choice.startswith("+"))


def new_places(then: Sequence[str], now: Sequence[str], by_place: bool = True) -> list[int | None]:
    """Where each earlier choice stands now: with its text, or else in its place, reworded.
    Where places mean nothing, only one choice can be told to have been reworded."""
    new = [place for place, key in enumerate(now) if key not in then]

    def place_of(place: int, key: str) -> int | None:
        if key in now:
            return now.index(key)
        if by_place:
            return place if place in new else None
        return new[0] if len(new) == 1 and len(then) == len(now) else None

    return [place_of(place, key) for place, key in enumerate(then)]


def _parts(revision: str) -> tuple[str, list[str]]:
    digest, _, choices = revision.rstrip(IN_VARIANT).partition(".")
    return digest, choices.split(",") if choices else []


def _same_choices_right(then: list[str], now: list[str]) -> bool:
    places = new_places([choice[1:] for choice in then[1:]], [choice[1:] for choice in now[1:]])
    was = [place for place, choice in zip(places, then[1:]) if choice.startswith("+")]
    right = [place for place, choice in enumerate(now[1:]) if choice.startswith("+")]
    # A choice that was both moved and reworded is lost in one list, and new in the other.
    kept = sorted(place for place in was if place is not None)
    known = [place for place in right if place in places]
    return then[0] == now[0] and len(was) == len(right) and kept == known
