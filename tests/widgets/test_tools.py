"""One tool at a time; a control acts or says why not; a model's settings leave with it."""

import random
import re

import pytest

from tests.widgets.playgrounds import Student

CONTROLS = ["depth", "criterion", "min_gain", "brush", "probe", "trial", "hand", "model"]
TOOLS = {
    "probe": [("tab", "rules"), ("probe.toggle", "")],
    "trial": [("tab", "why"), ("trial.toggle", "")],
    "hand": [("tab", "hand"), ("hand.begin", "")],
}


def shown_tool(student):
    brush = student.sees("toolbar").split("brush.mode")[1]
    return re.search(r'selected[^>]* value="(\w*)"', brush)[1]


def holding(tool, brush=""):
    student = Student(controls=CONTROLS)
    student.do("brush.mode", brush)
    for action in TOOLS[tool]:
        student.do(*action)
    return student


@pytest.mark.parametrize("brush", ["", "spray", "repaint", "erase"])
@pytest.mark.parametrize("tool", TOOLS)
def test_a_click_places_the_probe_or_the_cut_also_on_a_point(tool, brush):
    student = holding(tool, brush)
    assert shown_tool(student) == tool
    for place in ((23, 24), (9, 3)):
        before = student.sees("panel")
        student.click(*place)
        student.click(*place, after=100)
        assert student.sees("panel") != before
    assert student.widget.state["points"] == student.widget.start["points"]


@pytest.mark.parametrize("tool", TOOLS)
def test_choosing_a_brush_puts_the_other_tool_away(tool):
    student = holding(tool)
    student.do("brush.mode", "erase")
    assert (shown_tool(student), "sl-marks" in student.sees("notes")) == ("erase", False)
    student.click(19, 8)
    assert len(student.widget.plot.points) == 5


def test_a_finger_is_expected_back_only_on_the_point_that_it_has_just_tapped():
    student = Student()
    student.click(5, 22, touch=True)
    expected = [student.widget.expects(student.pointer(*at, True)) for at in ((5, 22), (8, 12))]
    student.time += 5000
    expected.append(student.widget.expects(student.pointer(5, 22, True)))
    assert expected == [True, False, False]


def test_under_a_tree_grown_by_hand_the_limits_are_idle_and_say_why():
    student = holding("hand")
    assert student.sees("toolbar").count("sl-idle") == 2
    student.do("depth.why")
    assert "grown by hand" in student.asked("notify")[-1][0]
    student.do("hand.compare")
    assert "hand.depth" in student.sees("panel")
    student.do("hand.depth", "0")
    assert student.widget.fact("greedy_leaves") == 1
    student.do("hand.end")
    assert "sl-idle" not in student.sees("toolbar")


@pytest.mark.parametrize(
    ("options", "home"),
    [
        ({"max_depth": 7, "criterion": "gini", "min_gain": 0.02}, "tree"),
        ({"forest": {"trees": 3, "columns": 1}, "max_depth": 4}, "forest"),
        ({"boosting": {"method": "log_loss", "learning_rate": 0.1}, "max_depth": 4}, "boosting"),
        ({"boosting": {"method": "adaboost", "learning_rate": 0.5}, "max_depth": 2}, "adaboost"),
    ],
)
def test_any_tour_of_the_models_and_tasks_comes_back_to_the_same_settings(options, home):
    widget, chance = Student(controls=["model"], **options).widget, random.Random(0)
    for _ in range(20):
        for _ in range(chance.randint(1, 4)):
            widget.act("model.set", chance.choice(["tree", "bagging", "forest", "boosting"]))
            widget.act("model.task", chance.choice(["classes", "regression"]))
            if widget.state["criterion"] != "squared_error" and chance.random() < 0.5:
                widget.act("model.set", "adaboost")
        widget.act("model.task", "classes")
        widget.act("model.set", home)
        assert widget.state == widget.start


def test_each_model_keeps_the_students_depth_and_after_a_reload_the_lessons_returns():
    student, depths = Student(controls=CONTROLS, max_depth=6), []
    for model, depth in (("tree", 9), ("adaboost", 2), ("tree", 9), ("adaboost", 2)):
        student.do("model.set", model)
        depths.append(student.widget.state["max_depth"])
        student.do("step", f"depth.set:{depth}")
    later = Student(controls=CONTROLS, max_depth=6)
    later.widget.restore(student.widget.snapshot())
    later.do("model.set", "tree")
    assert [*depths, later.widget.state["max_depth"]] == [6, 1, 9, 2, 6]
