import json

from hypothesis import given
from hypothesis import strategies as st

from splitlab.saved_work.keeper import Keeper, Place
from splitlab.saved_work.score import Score
from splitlab.saved_work.store import Store
from tests.saved_work.classroom import Memory


class Tab:
    """A block whose work is a list of marks."""

    def __init__(self, memory, revision="first"):
        self.marks, self.score, self.widget = [], Score(), self
        place = Place("page", "block", "probe", revision)
        self.keeper = Keeper(Store(memory, "/"), place, self, lambda: 7)
        self.keeper.follow()

    def show(self, snapshot):
        if snapshot is not None and "marks" not in snapshot:
            return False
        self.marks = list(snapshot["marks"]) if snapshot else []
        return True

    def snapshot(self):
        return {"marks": self.marks[:]} if self.marks else None

    def is_right(self):
        return False

    def origin(self):
        return ""

    def disown(self, origin):
        pass

    def edit(self, mark):
        self.marks.append(mark)
        self.keeper.save()


def kept(memory):
    record = Store(memory, "/").get("page", "block")
    return [work.snapshot.get("marks") for work in [record.current, *record.aside] if work]


def test_a_tab_that_missed_a_save_sets_it_aside():
    memory = Memory()
    first, second = Tab(memory), Tab(memory)
    first.edit("a")
    second.edit("b")
    assert kept(memory) == [["b"], ["a"]]
    assert second.keeper.situation() == "aside"
    second.keeper.switch()
    assert (second.marks, kept(memory)) == (["a"], [["a"], ["b"]])
    second.keeper.discard()
    assert (second.keeper.situation(), kept(memory)) == (None, [["a"]])


def test_editing_a_changed_block_without_choosing_keeps_the_question_open():
    memory = Memory()
    Tab(memory).edit("old")
    Tab(memory, "second").edit("new")
    later = Tab(memory, "second")
    assert (later.marks, later.keeper.situation()) == (["new"], "changed")


def test_shared_work_is_saved_only_once_it_is_edited():
    memory = Memory()
    tab = Tab(memory)
    tab.edit("mine")
    assert tab.keeper.visit({"marks": ["theirs"]})
    assert (tab.keeper.situation(), kept(memory)) == ("visiting", [["mine"]])
    tab.edit("more")
    assert kept(memory) == [["theirs", "more"], ["mine"]]


def test_work_that_storage_refused_outlives_a_link_and_another_tab():
    memory = Memory()
    tab, other = Tab(memory), Tab(memory)
    memory.room = 0
    tab.edit("unsaved")
    tab.keeper.visit({"marks": ["theirs"]})
    tab.keeper.switch()
    memory.room = 1000
    other.edit("other")
    tab.keeper.follow()
    assert (tab.marks, tab.keeper.trouble) == (["unsaved"], "full")


def test_an_unreadable_record_is_not_overwritten():
    memory = Memory()
    memory["splitlab:/#page#block"] = '{"version": 9}'
    tab = Tab(memory)
    assert tab.keeper.situation() == "unfit"
    tab.edit("a")
    [aside] = json.loads(memory["splitlab:/#page#block"])["aside"]
    assert aside["snapshot"] == {"unreadable": '{"version": 9}'}


def test_discarding_spares_what_another_tab_has_just_put_there():
    memory = Memory()
    Tab(memory).edit("old")
    asked = Tab(memory, "second")
    Tab(memory).edit("newer")
    asked.keeper.discard()
    assert kept(memory) == [["old", "newer"]]


STEPS = st.sampled_from(["edit", "edit", "follow", "visit", "switch", "reload", "republish"])


@given(st.lists(st.tuples(st.integers(0, 2), STEPS), max_size=30))
def test_no_edit_is_ever_lost(steps):
    memory, revision, made = Memory(), "first", set()
    tabs = [Tab(memory) for _ in range(3)]
    for number, (index, step) in enumerate(steps):
        if step == "edit":
            tabs[index].edit(number)
            made.add(number)
        elif step == "visit":
            tabs[index].keeper.visit({"marks": ["shared"]})
        elif step in ("reload", "republish"):
            revision += "+" * (step == "republish")
            tabs[index] = Tab(memory, revision)
        else:
            getattr(tabs[index].keeper, step)()
        assert made <= {mark for marks in kept(memory) for mark in marks}
