"""What a block says of the work that it keeps, and when it asks for an export."""

import pytest

from splitlab.saved_work import offer
from splitlab.saved_work.joining import take_in
from splitlab.saved_work.records import Record, Work
from splitlab.saved_work.sittings import is_export_due
from tests.saved_work.classroom import Browser

MINUTE, DAY = 60_000, 24 * 60 * 60_000


def says(tab):
    return offer.offer(tab.keeper, lambda _: "today")[0]


def edited(block, depth):
    tab = Browser().open(block)
    tab.slide(depth)
    return tab


@pytest.mark.parametrize("kind", ["free", "explorer", "entropy"])
def test_after_an_edit_to_a_link_the_line_says_which_version_it_offers(blocks, kind):
    tab = edited(blocks[kind], 3)
    mine = tab.widget.snapshot()
    tab.visit(edited(blocks[kind], 4).link())
    tab.slide(2)
    for each in (tab, tab.reloaded()):
        assert says(each) == (
            "What you see began as a shared link. Your own work is kept. It is from today."
        )
    tab.keeper.discard()
    assert offer.way_back(tab.keeper.discarded)[0].startswith("A version of your own work was")
    tab.slide(1)
    tab.keeper.undo_discard()
    tab = tab.reloaded()
    tab.keeper.switch()
    assert tab.widget.snapshot() == mine
    assert says(tab) == "A version that began as a shared link is kept. It is from today."


@pytest.mark.parametrize("depth", [0, 2])
def test_the_solution_is_never_called_the_students_work(blocks, depth):
    tab = edited(blocks["playground"], depth)
    tab.click("Show a solution")
    tab = tab.reloaded()
    assert says(tab).startswith("What you see began as the lesson's solution. Your own work is")
    assert ("That version passed" in says(tab)) == (depth == 0)
    tab.keeper.switch()
    assert says(tab) == "A version that began as the lesson's solution is kept. It is from today."
    tab.keeper.switch()
    tab.visit(edited(blocks["playground"], 4).link())
    assert "our own" not in says(tab)


def test_reset_ends_a_links_line_of_work_and_undo_takes_it_up_again(blocks):
    tab = Browser().open(blocks["free"])
    tab.visit(edited(blocks["free"], 4).link())
    tab.click("Reset")
    tab.click("Undo")
    tab.slide(3)
    assert tab.record().current.origin == "link"
    tab.click("Reset")
    tab.slide(2)
    assert [work.origin for work in tab.record().works()] == ["link", ""]


def test_the_next_student_cannot_bring_back_what_was_discarded(blocks):
    tab = edited(blocks["free"], 3)
    tab.visit(edited(blocks["free"], 4).link())
    tab.slide(2)
    tab.keeper.discard()
    take_in(tab.browser.store, {}, replace=True)
    tab.keeper.follow()
    assert tab.keeper.discarded == []


def prompts(*sittings, export_after=None):
    """Each sitting has a day of its own, and is the blocks that are worked on, a minute apart."""
    work, exported, asked = {}, -1, []
    for day, blocks in enumerate(sittings):
        for minute, block in enumerate(blocks):
            record = work.setdefault(("page", block), Record())
            until_now = {("page", block): record.last_worked()}
            now = (20_000 + day) * DAY + minute * MINUTE
            record.current = Work("", now, False, {"given": "1"})
            asked += [block] * is_export_due(work, until_now, exported)
            exported = now + 1 if block == export_after else exported
    return "".join(asked)


def test_an_export_is_asked_for_once_in_a_sitting():
    assert prompts("abcdefghijklmnopabc") == "e"
    assert prompts("abc", "defghijk", "lmnopq", "ab") == "ela"
    assert prompts("abcdefghijklmnop", "qrstuvw", export_after="f") == "eq"
    assert prompts("abcde", "fghijklmno", export_after="e") == "ej"
