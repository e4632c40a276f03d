"""Whatever a student does before opening the test set, its targets make no difference."""

import json
import re

import pytest

from splitlab.blocks.tree_block import givens
from splitlab.exports.variant import Variant
from splitlab.ui.widget import create
from tests.course.support import render_lesson
from tests.widgets.monkey import KEYS, Monkey
from tests.widgets.playgrounds import Student, source_of
from tests.widgets.twins import (
    BLOCKS,
    ROLES,
    TABLE,
    csv_of,
    lesson_of,
    other_targets,
    rows_of,
    widget_of,
    with_other_test_rows,
)

SEALED = {"sealed_test": True, "test_share": 0.25, "validation_share": 0.15}
MOONS = {"generate": {"shape": "moons", "n": 40, "noise": 4}} | SEALED
SLOW = ("held_out.reveal", "models")  # the first must not be pressed, and the second takes long
ON_THE_SEAL = [
    *("held_out.deal", "undo", "redo", "reset", "source.copy", "export_file.save", "download.svg")
]


def twins(seed):
    rows = rows_of(seed)
    return rows, with_other_test_rows(rows, other_targets)


class Snoop(Monkey):
    """It never opens the test score, tries actions for which the page has no control, and keeps
    all that it is shown, told or handed."""

    def paint(self):
        requests = self.widget.requests
        super().paint()
        self.told = [each for each in requests if each[0] != "set_aside"]  # that goes to storage

    def controls(self, slots):
        found = super().controls(slots)
        return [each for each in found if not set(each) & set(SLOW) and not self.is_cell(each[0])]

    def is_cell(self, action):
        return action in ("choose", "held_out.move", "probe.set", "entry.choose")

    def pointer(self, on_point):
        pointer = super().pointer(False)
        if on_point and self.widget.plot.points:
            across, down = self.pick(self.widget.plot.spots)
            pointer.x, pointer.y = (across + 40) / 450, (down + 44) / 440
        return pointer

    def step(self):
        widget, move = self.widget, self.chance.below(10)
        row = self.chance.below(max(len(widget.state["roles"]), 1))
        if move < 2 and widget.plot:
            super().step()
            return
        if move < 4:
            self.edit_point() if widget.plot else self.edit_table(row)
        elif move < 6:
            slots = self.pick([["toolbar"], ["tabs", "stepper"], ["panel"], ["tree", "gains"]])
            widget.act(*self.pick(self.controls(slots) or [("settle", "")]))
        elif move < 8:
            widget.act(self.pick(ON_THE_SEAL))
        elif move == 8:
            role = self.pick(["training", "validation", "test"])
            widget.act("held_out.move", f"{row}:{role}")
        else:
            widget.act("step", f"held_out.{self.pick(['test', 'validation'])}:{row % 10}")
        self.paint()

    def edit_point(self):
        widget, pointer = self.widget, self.pointer(True)
        widget.act("brush.mode", self.pick(["", "", "erase", "repaint"]))
        widget.press(pointer)
        widget.release(pointer)
        widget.act("plot_key", self.pick(KEYS))

    def edit_table(self, row):
        widget = self.widget
        target = "14" if widget.sheet.target.numeric else self.pick(["yes", "no"])
        edits = [("add_row", ""), ("remove_row", row), ("table.turn", row // 10 * 10)]
        edits += [("type", f"{row},3:{target}"), ("type", f"{row},0:5")]
        widget.act(*self.pick(edits))

    def everything(self):
        widget = self.widget
        widget.cancel()
        reloaded = create(widget.kind, widget.spec)
        reloaded.restore(json.loads(json.dumps(widget.snapshot() or {})))
        return widget.on_paper(), widget.detail(), reloaded.at_rest()


@pytest.mark.slow
@pytest.mark.parametrize("name", BLOCKS)
def test_no_actions_tell_two_sets_of_sealed_targets_apart(tmp_path, name):
    (kind, options), seed = BLOCKS[name], list(BLOCKS).index(name)
    options = options | SEALED | {"controls": ["all"], "open": "held_out"}
    options |= {"folds": 3, "fold_of": "abc" * 10}
    one, other = (Snoop(widget_of(tmp_path, kind, options, rows), seed) for rows in twins(seed))
    assert one.widget.fact("test_error") != other.widget.fact("test_error")
    other.widget.finished(), one.widget.finished()
    for step in range(200):
        for slot in one.page:
            assert one.page[slot] == other.page[slot], (step, slot)
        assert one.told == other.told, step
        assert one.widget.attributes() == other.widget.attributes()
        if step % 50 == 49:
            assert one.everything() == other.everything()
        one.step(), other.step()
    assert one.widget.sealed


@pytest.mark.parametrize("name", ["table", "plane", "curve", "shaded plane, boosting"])
@pytest.mark.parametrize("parts", [["data", "tree"], ["training", "test"], []])
def test_no_page_or_export_shows_a_sealed_target(tmp_path, name, parts):
    kind, options = BLOCKS[name]
    text, shown = lesson_of(kind, options | SEALED | ({"show_only": parts} if parts else {})), []
    for rows in twins(0):
        page = render_lesson(tmp_path, text, {"rows.csv": csv_of(rows)})
        variant, widget = Variant(page), page.blocks["it"].widget
        fragments = variant.given("it"), variant.with_tree("it", True)
        figure = page.markdown if parts else widget.layout({})
        shown.append((figure, [vars(fragment) for fragment in fragments]))
    assert shown[0] == shown[1]
    assert givens.table_html(widget).count("<td>sealed</td>") == ROLES.count("t")


@pytest.mark.parametrize("part", ["data", "training"])
def test_a_figure_gives_each_rows_fold_and_marks_the_one_held_out(tmp_path, part):
    options = TABLE | {"folds": 3, "fold": 2, "show_only": part}
    page = render_lesson(tmp_path, lesson_of("explorer", options), {"rows.csv": csv_of(rows_of(0))})
    partition = page.blocks["it"].widget.experiment.partition
    for markup in (page.markdown, Variant(page).given("it").html):
        last = re.findall(r"<tr><td>(\d+)</td>.*?<td>([^<]*)</td></tr>", markup)
        folds = {int(number) - 1: text for number, text in last}
        for text, (_, rows) in zip(("1", "2 (held out)", "3"), partition.folds):
            assert [row for row in folds if folds[row] == text] == rows != []


def test_the_order_of_the_points_tells_nothing():
    heard = []
    for left, right in ((2, 28), (28, 2)):
        points = {"red": [[left, 9], [5, 5]], "blue": [[right, 9], [20, 5]]}
        student = Student(points=points, roles="t.t.", sealed_test=True)
        student.keys(*"nnnn")
        heard.append((student.asked("announce"), student.sees("table")))
    assert heard[0] == heard[1] and "sealed at (28, 9)" in heard[0][0][-1][0]


def test_an_opened_test_set_stays_open_through_edits_and_a_reload():
    student = Student(**MOONS, controls=["depth", "held_out"], open="held_out")
    assert "test" not in student.sees("status")
    student.do("held_out.reveal")
    assert re.search(r"test \d+%", student.asked("announce")[-1][0])
    student.do("step", "depth.set:2")
    reloaded = create("playground", student.widget.spec)
    reloaded.restore(json.loads(json.dumps(student.widget.snapshot())))
    assert re.search(r"test \d+%", reloaded.at_rest()["status"])
    assert "sealed" not in str(reloaded.at_rest())
    assert "sealed_test: true" in source_of(reloaded)
    reloaded.restore({"state": {"max_depth": 2}})
    assert reloaded.sealed


def test_under_a_seal_the_other_rows_are_dealt_again_and_a_slider_finds_its_way_back():
    student = Student(**MOONS, folds=3, controls=["held_out"], open="held_out")
    widget, start = student.widget, student.widget.start["roles"]
    assert "Test share" not in student.sees("panel")
    for step in (8, 0, 3):
        student.do("step", f"held_out.validation:{step}")
        assert widget.fact("validation_points") == 2 * step
    assert widget.fact("same_sets")
    student.do("held_out.deal")
    roles = widget.state["roles"]
    assert roles != start and roles.replace("v", ".") == start.replace("v", ".")
    student.do("held_out.reveal")
    student.do("held_out.deal")
    assert widget.state["roles"].replace("v", ".") != start.replace("v", ".")


def test_new_rows_are_sealed_anew_and_always_in_the_same_way():
    student = Student(**MOONS, controls=["shapes", "held_out"])
    student.do("held_out.reveal")
    student.do("shapes.load", "rings")
    roles = student.widget.state["roles"]
    student.do("held_out.deal")
    student.do("shapes.load", "rings")
    assert student.widget.sealed and student.widget.state["roles"] == roles


def test_the_export_has_the_other_rows_and_says_so():
    student = Student(**MOONS, controls=["export_file", "held_out"])
    student.do("export_file.save")
    student.do("held_out.reveal")
    student.do("export_file.save")
    assert [len(file[2].splitlines()) - 1 for file in student.asked("download")] == [30, 40]
    assert student.asked("notify") == [("The file lacks the test rows, which are sealed.",)]


def test_a_goal_gives_no_verdict_on_a_sealed_score():
    goal = {"task": "Go.", "goal": {"test_accuracy": {"min": 0.6}}, "solution": {"max_depth": 3}}
    options = MOONS | goal | {"max_depth": 0, "controls": ["depth", "held_out"]}
    student = Student(**options)
    student.do("step", "depth.set:3")
    assert "Not yet" in student.sees("banner") and "sealed" in student.sees("banner")
    student.do("held_out.reveal")
    assert student.widget.score.passed()
    helped = Student(**options)
    helped.do("goal.show")
    assert "A solution" in helped.sees("banner")
