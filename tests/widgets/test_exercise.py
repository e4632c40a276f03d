import html
import json
import random
import re

import pytest

from splitlab.blocks.exercise.widget import Exercise
from splitlab.grading.grader import grade

STARTER, SOLUTION = "def double(x): ...", "def double(x): return 2 * x"
OWN = "def double(x): return x + x"
MARKUP = '<img src=x onerror="alert(1)">'


def exercise(**changes):
    spec = {
        "id": "double", "title": "", "starter": STARTER, "solution": SOLUTION, "setup": "",
        "tests": "check(double, 0, expected=0)\ncheck(double, 3, expected=6, message='Twice.')",
        "uses": [], "latest": False, "files": {}, "seconds": 5, "hints": ["One", "Two"],
        "mistakes": [{"code": "def double(x): return x * x", "advice": "<em>Squared</em>"}],
        "messages": {}, "names": {}, "starter_markup": "", "solution_markup": "listing",
    }  # fmt: skip
    return Exercise(spec | changes)


def cell(code, **changes):
    return exercise(id="cell", starter=code, solution="", tests="", mistakes=[], **changes)


def attempt(widget, code=None, action="check", others=()):
    """What the page does. Returns the report's text."""
    if code is not None:
        widget.act("edit", code)
    widget.act(action)
    report = grade(widget.request({other.id: other for other in others}))
    widget.act("graded", json.loads(json.dumps(report)))
    return html.unescape(re.sub(r"(<[^>]*>)+", " ", widget.parts()["report"])).strip()


def test_the_result_is_absent_until_a_check_ends_and_while_one_runs():
    widget = exercise()
    attempt(widget, OWN, "run")
    assert (widget.attributes(), widget.result()) == ({"data-result": None}, None)
    assert "All 2 checks passed" in attempt(widget)
    assert widget.attributes() == {"data-result": "passed"}
    widget.act("check")
    assert widget.attributes() == {"data-result": None}
    widget.act("stop")
    assert (widget.attributes(), widget.result()) == ({"data-result": None}, "passed")


def test_the_tick_stands_only_above_the_code_that_passed():
    widget = exercise()
    attempt(widget, OWN)
    assert widget.parts()["badge"] == "✓ Passed"
    for code, action in [(STARTER, "check"), ("1 / 0", "run")]:
        attempt(widget, code, action)
        assert "Earlier code passed" in widget.parts()["badge"]
        assert widget.result() == "passed"
    attempt(widget, OWN)
    assert widget.parts()["badge"] == "✓ Passed"


def test_a_failure_shows_advice_input_both_values_and_what_passed():
    widget = exercise(messages={"Twice.": "两倍。"})
    assert attempt(widget, "def double(n): return n ** 2") == (
        "Not yet. Checks passed: 1 of 2. Squared "
        "✗ double(3) 两倍。 n 3 Expected 6 Yours 9 ✓ double(0)"
    )
    assert widget.result() == "failed"


def test_what_passes_is_the_code_that_was_sent_not_what_was_typed_since():
    widget = exercise()
    widget.act("edit", OWN)
    widget.act("check")
    report = grade(widget.request({}))
    widget.act("edit", "broken")
    widget.act("graded", report)
    assert (widget.passed_code, widget.code) == (OWN, "broken")


def test_a_later_exercise_says_whose_code_it_builds_on():
    first = exercise()
    steady, live = (cell("double(5)", uses=["double"], latest=latest) for latest in (False, True))

    def both():
        return [attempt(later, others=[first]) for later in (steady, live)]

    assert both() == ["10 Built on double: the solution"] * 2
    attempt(first, "def double(x): return 2.0 * x")
    assert both() == ["10.0 Built on double: your code"] * 2
    first.act("edit", "def double(x): return x")
    assert both() == [
        "10.0 Built on double: your code",
        "5 Built on double: your latest code, which has not passed",
    ]


def test_a_reset_can_be_undone_even_after_a_reload():
    widget, reloaded = exercise(), exercise()
    widget.act("edit", OWN)
    widget.act("reset")
    assert widget.code == STARTER
    reloaded.restore(widget.snapshot())
    assert "Undo reset" in reloaded.parts()["help"]
    reloaded.act("reset")
    assert reloaded.code == OWN


def test_hints_come_one_at_a_time_and_the_solution_on_request():
    widget = exercise()
    assert (widget.parts()["hints"], widget.parts()["solution"]) == ("", "")
    widget.act("hint")
    assert "One" in widget.parts()["hints"]
    assert "Two" not in widget.parts()["hints"]
    widget.act("solution")
    assert "listing" in widget.parts()["solution"]


@pytest.mark.parametrize(
    "bad", [[], {"code": 1}, {"code": "x" * 100_001}, {"verdict": "great"}, {"hints": "1"}]
)
def test_bad_saved_work_is_refused_whole(bad):
    widget = exercise()
    widget.act("edit", OWN)
    with pytest.raises(ValueError, match=r"."):
        widget.restore(bad)
    assert widget.code == OWN


@pytest.mark.parametrize(
    "code",
    [
        "print(M)\nM",
        "raise ValueError(M)",
        "def double(x): return M",
        "def double(x): print(M); 1 / 0  # <img>",
        "def double(x): ...\ndouble.__name__ = M",
        "draw_split([0], [1], [M, 'b'], M)",
        "draw_tree({'rows': [0], 'feature': 0, 'left': {'rows': []}, 'right': {'rows': [0]}},"
        " [0], [M], [M])",
        "draw_split([M], [], [0], 'x')",
        "draw_split([0], [1], [0, 1], 'x', threshold=M)",
    ],
)
def test_nothing_from_a_students_code_becomes_markup(code):
    widget = exercise()
    attempt(widget, f"M = {MARKUP!r}\n{code}")
    assert "<img" not in widget.parts()["report"]


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (
            "draw_split([0, 1], [2], [1, 1, 0], 'wet', classes=['a', 'b'])",
            "wet = yes 3 yes b 2 no a 1",
        ),
        ("draw_split([0, 1], [], [1, 0], 'x', 2.5)", "x ≤ 2.5 2 yes 0 mixed 50/50% 2 no empty 0"),
        ("draw_split([0], [1], [1.5, 4.0], 0, 1)", "feature 0 ≤ 1 2 yes 1.5 1 no 4 1"),
        ("draw_split([], [], [1], 'x')", "empty 0"),
        ("draw_split([], [], [], 'x')", "empty 0"),
        ("draw_split([0], [], [1.5, 4.0], 0, 1)", "no empty 0"),
        ("draw_split([5], [], [1, 0], 'x')", "row numbers from 0 to 1, not [5]"),
        ("draw_tree(None, [1])", 'must be a dict with "rows", not None'),
        (
            "t = {'rows': [0], 'feature': 0}\nt['left'] = t['right'] = t\ndraw_tree(t, [1])",
            "depth 8 at most",
        ),
    ],
)
def test_a_picture_shows_the_students_split_as_it_is(call, words):
    assert words in attempt(cell(call))


def test_any_sequence_of_actions_survives_saving():
    chance, widget = random.Random(4), exercise()
    for _ in range(150):
        step = chance.choice(["reset", "hint", "solution", "stop", "edit", "check", "run"])
        if step in ("check", "run"):
            attempt(widget, action=step)
        else:
            widget.act(step, chance.choice([STARTER, OWN, "", "1 / 0"]))
        copy = exercise()
        copy.restore(json.loads(json.dumps(widget.snapshot() or {})))
        assert (copy.code, copy.passed_code) == (widget.code, widget.passed_code)
        assert copy.attributes() == widget.attributes()
