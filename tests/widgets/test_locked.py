"""`locked`: nothing that a student does changes the data."""

import random

import pytest

from splitlab.authoring.mistakes import CourseError
from tests.course.support import render_lesson
from tests.saved_work.classroom import Browser
from tests.widgets.monkey import Monkey
from tests.widgets.playgrounds import Student, source_of
from tests.widgets.test_explorer import explorer_of, random_action

NO_EDITS = {"task": "Stop.", "goal": {"leaves": 1, "edits": 0}, "solution": {"max_depth": 0}}
LOCKS = [{"locked": True}, NO_EDITS]
POINTS = "points: {red: [[5, 22]], blue: [[19, 8]]}\n"
TABLE = "columns: [x, class]\nrows: [[1, a], [2, b]]\n"


def block(folder, kind, options):
    return render_lesson(folder, f"```{kind}\nid: it\n{options}```\n").blocks["it"]


@pytest.mark.parametrize("lock", LOCKS)
def test_no_pointer_key_or_control_changes_a_point(lock):
    widget = Student(controls=["default", "model", "hand"], **lock).widget
    monkey = Monkey(widget, 1)
    for _ in range(250):
        monkey.step()
        assert all(widget.state[key] == widget.start[key] for key in widget.data_keys)


def test_the_controls_that_edit_are_gone_and_the_classes_are_a_legend():
    student = Student(controls=["all"], locked=True)
    toolbar = student.sees("toolbar")
    editors = ("brush.", "shapes.", "clear.", "import_file.", "classes.")
    assert [name for name in editors if name in toolbar] == []
    assert (toolbar.count("sl-class-key"), student.widget.bridges()) == (2, ["diagram"])
    assert "locked: true" in source_of(student.widget)


def test_a_locked_point_can_still_be_selected_and_a_drag_says_why_it_stays():
    student = Student(locked=True)
    student.click(8, 12)
    assert (student.widget.row, student.asked("notify")) == (1, [])
    student.drag((8, 12), (20, 20))
    assert student.asked("notify") == [("The data is locked here.",)]


@pytest.mark.parametrize("lock", LOCKS)
def test_a_locked_table_is_text_that_no_action_changes(lock):
    explorer, chance = explorer_of(controls=["all"], **lock), random.Random(0)
    parts = explorer.at_rest()
    markup = "".join(parts["rows"]) + parts["pager"]
    assert [w for w in ("choose", "<input", "remove_row", "add_row") if w in markup] == []
    assert "<span>p</span>" in markup
    for _ in range(60):
        explorer.act(*random_action(chance, explorer))
        assert explorer.state["table"] == explorer.start["table"]


@pytest.mark.parametrize(("kind", "data"), [("playground", POINTS), ("explorer", TABLE)])
def test_earlier_edits_open_in_a_block_that_is_now_locked_and_can_be_reset(tmp_path, kind, data):
    before, after = block(tmp_path, kind, data), block(tmp_path, kind, data + "locked: true\n")
    assert before.revision == after.revision
    tab = Browser().open(before)
    tab.tap(0.5, 0.3) if kind == "playground" else tab.click("Add a row")
    later = tab.browser.open(after)
    assert (later.keeper.situation(), later.widget.detail()["tree"]["n"]) == (None, 3)
    friend = Browser().open(after)
    friend.visit(tab.link())
    assert friend.widget.detail() == later.widget.detail()
    later.click("Reset")
    assert later.widget.detail()["tree"]["n"] == 2


def test_a_table_that_was_imported_before_the_lock_still_opens():
    free = explorer_of()
    free.replace("", {"table": explorer_of(criterion="squared_error").start["table"],
                      "criterion": "squared_error", "model": "forest"}, new_rows=True)  # fmt: skip
    locked = explorer_of(locked=True)
    locked.restore(free.snapshot())
    assert locked.state == free.state


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("controls: [depth, brush]\n", "`brush` changes the data, which is `locked`"),
        ("controls: [import_file]\n", "`import_file` changes the data"),
        (
            "task: Empty it.\ngoal: {leaves: 1}\nsolution: {remove: [[5, 22]]}\n",
            "The `solution` changes the data, which students cannot. Remove `locked`",
        ),
    ],
)
def test_an_author_is_told_of_what_needs_edits(tmp_path, options, message):
    with pytest.raises(CourseError, match=message):
        block(tmp_path, "playground", POINTS + "locked: true\n" + options)
