from xml.etree import ElementTree

import pytest

from splitlab.ui.claims import holds
from tests.course.support import render_lesson
from tests.widgets.playgrounds import Student

XOR = {"red": [[5, 5], [25, 25]], "blue": [[5, 25], [25, 5]]}
TURN = {"task": "Turn it.", "goal": {"root": "y", "edits": 1}}
TURN |= {"points": {"red": [[5, 22], [8, 18]], "blue": [[19, 8], [23, 24]]}}
TURN |= {"solution": {"move": [[[23, 24], [6, 6]]]}}


def test_the_caption_works_the_sum_and_the_margins_show_every_gain():
    student = Student()
    assert "1.000 − (3/6 × 0.000 + 3/6 × 0.000) = <b>1.000 bits</b>" in student.sees("caption")
    assert "The best cut on y gains 0.191." in student.sees("caption")
    assert "gain 1.000" in student.sees("notes")


def test_a_tie_is_shown_as_a_tie():
    student = Student(points={"red": [[5, 5]], "blue": [[25, 25]]}, open="why")
    assert "It ties with y ≤ 15." in student.sees("caption")
    assert "1.000 (tie)" in student.sees("notes")
    assert "chosen, tie" in student.sees("panel")


def test_a_trial_cut_is_dragged_and_weighed_against_the_best():
    student = Student(open="why")
    student.do("trial.toggle")
    student.drag((9.5, 3), (21, 3))
    assert "x ≤ 21 gains 0.459 bits. The best gains 1.000." in student.sees("panel")
    student.drag((21, 3), (29, 3))
    assert "x ≤ 24.5 gains" in student.sees("panel")
    student.do("trial.pivot", "2")
    assert "No cut does better." in student.sees("panel")
    assert student.widget.snapshot() is None


def test_replay_steps_the_plot_and_the_tree_together_and_leaves_the_model_whole():
    student = Student(points=XOR, replay_from=0)
    seen = []
    for action in ["1"] * 3 + ["-1"] * 3:
        student.do("replay.step", action)
        seen.append((student.sees("tree").count("≤"), len(student.widget.plot.boxes()) // 2))
    assert seen == [(count, count) for count in (1, 2, 3, 2, 1, 0)]
    assert student.widget.fact("leaves") == 4


def test_growing_by_hand_and_comparing_with_the_greedy_tree():
    student = Student(points=XOR, by_hand=True)
    student.do("hand.column", "1")
    for _ in range(3):
        student.do("hand.cut")
    assert [student.widget.fact(name) for name in ("root", "leaves", "accuracy")] == ["y", 4, 1]
    student.do("hand.compare")
    assert student.sees("panel").count("sl-small-plot") == 2
    student.do("select", "r")
    student.do("hand.uncut")
    assert student.widget.fact("leaves") == 1


def test_the_probe_traces_a_path_without_adding_a_point():
    student = Student(points=XOR, open="probe")
    student.do("probe.toggle")
    student.click(20, 10)
    assert "x ≤ 15? No. y ≤ 15? Yes. So the tree predicts blue." in student.sees("panel")
    assert "If x &gt; 15 and y ≤ 15, then blue (1 blue)." in student.sees("panel")
    assert student.widget.snapshot() is None


def test_a_drag_shows_the_distance_then_the_old_cut_the_log_and_lost_purity():
    student = Student(open="stability", max_depth=1)
    student.press(11, 26)
    student.move(13, 26)
    assert "sl-ruler" in student.sees("notes")
    assert ">3</text>" in student.sees("notes")
    student.release(13, 26)
    assert 'sl-ghost" d="M180.0 0.0 180.0 360.0"' in student.sees("ground")
    assert student.asked("later")[-1] == (1500, "stability.fade", "")
    assert "A cut moved by 1, from x ≤ 15 to x ≤ 16." in student.sees("panel")
    assert "A move of 3, just past (16, 26)" in student.sees("panel")
    student.drag((13, 26), (24, 16))
    assert "Thresholds travelled 3.5 along x and 0 along y." in student.sees("panel")
    assert student.sees("tree").count("sl-warning") == 1
    student.do("stability.fade")
    assert "sl-ghost" not in student.sees("ground")


def test_shake_overlays_thirty_trees_and_moves_no_point():
    student = Student(open="shake")
    student.do("shake.toggle")
    assert "kept its axis in 30 of 30 shakes" in student.sees("panel")
    assert len({cuts for cuts, _, _ in student.widget.actors["shake"].results}) > 20
    assert student.widget.snapshot() is None


def test_a_stroke_of_the_brush_is_one_edit():
    student = Student(controls=["brush"])
    student.do("brush.mode", "spray")
    student.drag((2, 2), (6, 2))
    assert (len(student.widget.plot.points), len(student.widget.history.undos)) == (12, 1)
    student.do("brush.mode", "repaint")
    student.click(19, 9)
    student.do("brush.mode", "erase")
    student.click(5, 21)
    assert student.widget.plot.points[2] == [19, 8, "red"]


def test_a_goal_is_checked_live_and_peeking_earns_nothing():
    student = Student(**TURN)
    student.do("goal.show")
    assert ("A solution" in student.sees("banner"), student.widget.result()) == (True, None)
    student.do("undo")
    student.do("redo")
    student.do("depth.set", "3")
    student.do("settle")
    assert student.widget.result() is None
    student.do("reset")
    student.press(23, 24)
    student.move(6, 5)
    assert ">Solved<" in student.sees("banner")
    student.release(6, 5)
    student.do("reset")
    assert (student.widget.result(), student.widget.snapshot()) == ("passed", None)


@pytest.mark.parametrize(
    ("claim", "actual", "verdict"),
    [
        (0.278, 0.27807, True),
        (0.3, 0.278, False),
        (0.27807, 0.278, False),
        (1, 0.9999, False),
        ({"min": 2, "max": 4}, 4, True),
        ({"min": 2}, None, False),
        ("x", None, False),
    ],
)
def test_claims(claim, actual, verdict):
    assert holds(claim, actual) is verdict


def test_the_download_is_a_whole_svg_file():
    student = Student(points={'<&">': [[5, 5]], "花瓣": [[25, 25]]})
    student.do("download.svg")
    name, _, text = student.asked("download")[0]
    words = "".join(ElementTree.fromstring(text).itertext())
    assert name == "test.svg"
    assert all(word in words for word in ('<&">', "花瓣", "x ≤ 15", "gain 1.000"))
    assert "var(" not in text


def test_the_copied_source_gives_the_same_picture(tmp_path):
    points = {"no": [[0.1, 1e-7]], "```{{ x }}": [[77, 0.5]], "1.0": [], "true": [[3, 0.9]] * 30}
    student = Student(
        points=points, axes={"x": [0, 100], "y": [0, 1]}, controls=["default", "hand"]
    )
    student.click(50, 0.2)
    student.do("criterion.set", "gini")
    student.do("tab", "hand")
    student.do("hand.begin")
    student.do("hand.cut")
    student.do("select", "r")
    student.do("source.copy")
    again = render_lesson(tmp_path, student.asked("copy")[0][0]).blocks["test"].widget
    assert sorted(again.plot.points) == sorted(student.widget.plot.points)
    assert again.detail()["tree"] == student.widget.detail()["tree"]
    assert again.frame.diagram.current.pieces == student.widget.frame.diagram.current.pieces
    assert again.parts()["axes"] == student.sees("axes")


def test_a_goal_says_when_there_were_too_many_edits():
    student = Student(**TURN)
    student.click(2, 2)
    student.click(2, 28)
    assert "Too many edits" in student.sees("banner")


def test_a_goal_without_edits_locks_the_points():
    goal = {"task": "Stop.", "goal": {"leaves": 1, "edits": 0}, "solution": {"max_depth": 0}}
    student = Student(**goal)
    assert student.press(5, 22, touch=True) is False
    student.release(5, 22)
    student.keys("n", "ArrowUp", "2", "Delete")
    assert student.widget.snapshot() is None
    assert student.asked("notify")[-1] == ("The data is locked here.",)


def test_a_long_sliders_buttons_take_one_step():
    student = Student(controls=["min_samples_leaf"])
    assert 'data-value="min_samples_leaf.set:2"' in student.sees("toolbar")
    student.do("step", "min_samples_leaf.set:2")
    assert student.widget.snapshot()["state"]["min_samples_leaf"] == 2
