"""The words in which a block offers the work that it keeps but does not show."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.saved_work.records import LINK, OWN, SOLUTION
from splitlab.words import in_a_row, say

if TYPE_CHECKING:
    from collections.abc import Callable

    from splitlab.saved_work.keeper import Keeper
    from splitlab.saved_work.records import Work

    Line = tuple[str, list[tuple[str, str]]]  # its text, and the label and name of each choice


def offer(keeper: Keeper, date: Callable[[int], str]) -> Line:
    """It names the version on offer, and the one on screen if that is not the student's own."""
    situation, others = keeper.situation(), keeper.others()
    if situation is None:
        return "", []
    other = others[-1]
    if situation == "visiting":
        if other.origin == OWN:
            text = say("This is work from a shared link. Your own is kept.")
            return text, [(say("Back to my work"), "switch")]
        text = in_a_row(say("This is work from a shared link."), _kept(other.origin))
        return text, [(say("Switch to it"), "switch")]
    lines, choices = _lead(situation, keeper.origin(), other.origin)
    choices.append((say("Discard it"), "discard"))
    if other.time > 0:
        lines.append(say("It is from {when}.", when=date(other.time)))
    if other.passed:
        lines.append(say("That version passed."))
    if len(others) > 1:
        lines.append(say("It is one of {n}.", n=len(others)))
        choices.append((say("Discard all"), "discard all"))
    return in_a_row(*lines), choices


def warning(others: list[Work], name: str) -> Line:
    """Before the choice `name` discards a version that passed, or several."""
    text = say("Discard the version that passed? Your result stays.")
    if name == "discard all":
        text = say("Discard all {n} other versions? Your result stays.", n=len(others))
    return text, [(say("Keep"), "keep"), (say("Yes, discard"), name)]


def way_back(discarded: list[Work]) -> Line:
    if not discarded:
        return "", []
    if len(discarded) > 1:
        text = say("{n} versions were discarded.", n=len(discarded))
    elif discarded[0].origin == OWN:
        text = say("A version of your own work was discarded.")
    else:
        text = say("That version was discarded.")
    text = in_a_row(text, say("You can undo this until you leave the page."))
    return text, [(say("Undo the discard"), "undo discard"), (say("Close"), "forget")]


def _lead(situation: str, shown: str, kept: str) -> tuple[list[str], list[tuple[str, str]]]:
    """`shown` and `kept` are the origins of the two versions."""
    switch = [(say("Switch to it"), "switch")]
    if situation == "unfit":
        text = say("Earlier work is kept that cannot be opened in this version of the block.")
        return [text], [(say("Download it"), "download")]
    if situation == "changed":
        if kept != OWN:
            return [say("The author has changed this block."), _kept(kept)], switch
        text = say("The author has changed this block. Your work on the earlier version is kept.")
        return [text], [(say("Use my work"), "switch")]
    if shown == kept == OWN:
        return [say("Another version of your work on this block is kept.")], switch
    return ([] if shown == OWN else [_shown(shown)]) + [_kept(kept)], switch


def _shown(origin: str) -> str:
    if origin == SOLUTION:
        return say("What you see began as the lesson's solution.")
    if origin == LINK:
        return say("What you see began as a shared link.")
    return say("What you see came from another student's file.")


def _kept(origin: str) -> str:
    if origin == OWN:
        return say("Your own work is kept.")
    if origin == SOLUTION:
        return say("A version that began as the lesson's solution is kept.")
    if origin == LINK:
        return say("A version that began as a shared link is kept.")
    return say("A version from another student's file is kept.")
