"""The steps that a lecturer's clicker takes inside a block."""

from tests.widgets.playgrounds import Student
from tests.widgets.test_features import XOR
from tests.widgets.test_textbook import explorer, gappy


def walk(widget, by, seen=lambda widget: len(widget.shown.cuts)):
    """What each step shows, until the clicker would leave the block."""
    shown = []
    while widget.walk(by):
        widget.at_rest()
        shown.append(seen(widget))
        assert len(shown) < 100
    assert "edited" not in dict(widget.requests)
    return shown


def test_a_replay_is_walked_between_the_lessons_start_and_the_whole_tree():
    widget = Student(points=XOR, replay_from=1).widget
    assert [walk(widget, by) for by in (-1, 1, 1, -1)] == [[], [2, 3], [], [2, 1]]


def test_a_whole_tree_is_walked_only_if_the_lesson_names_the_replay():
    widget = Student(points=XOR, controls=["replay"]).widget
    assert [walk(widget, by) for by in (-1, 1, -1)] == [[], [1, 2, 3], [2, 1, 3]]
    for options in ({}, {"controls": ["depth"]}, {"controls": ["all"]}, {"forest": True}):
        widget = Student(points=XOR, **options).widget
        assert walk(widget, 1) == walk(widget, -1) == []


def test_the_clicker_takes_over_a_replay_that_is_playing():
    student = Student(points=XOR)
    student.do("replay.play")
    assert student.widget.walk(1)
    student.do("replay.tick")
    assert walk(student.widget, 1) == [2, 3]


def test_an_edit_ends_the_walk():
    student = Student(points=XOR, replay_from=0)
    student.click(15, 15)
    assert not student.widget.walk(1)


def test_pruning_decisions_are_walked_once_begun():
    widget = explorer(*gappy(70), pruning="pessimistic", controls=["pruning"])
    assert walk(widget, 1) == []
    widget.act("pruning.toggle")
    steps = walk(widget, 1, lambda widget: widget.actors["pruning"].step)
    assert steps == [*range(1, widget.fact("decisions")), None]
    assert len(steps) > 2


def test_boosting_that_starts_before_its_first_round_is_walked_for_five():
    widget = Student(points=XOR, boosting={"method": "adaboost", "rounds": 0}).widget
    rounds = []
    for by in (-1, 1, -1):
        while widget.walk(by):
            rounds.append(widget.state["rounds"])
    assert rounds == [1, 2, 3, 4, 5, 4, 3, 2, 1, 0]
    for options in ({"boosting": {"method": "adaboost", "rounds": 2}}, {"controls": ["all"]}):
        assert not Student(points=XOR, **options).widget.walk(1)
