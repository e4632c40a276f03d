import json

import pytest

from splitlab.ui.widget import create


def with_choices(*rights, predict=False):
    choices = [{"text": f"c{k}", "right": r, "why": f"why{k}"} for k, r in enumerate(rights)]
    spec = {"choices": choices, "order": list(range(len(rights))), "several": sum(rights) > 1}
    spec["form"], spec["keys"] = "choices", [choice["text"] for choice in choices]
    return create("quiz", spec | {"id": "q", "question": "?", "predict": predict})


def with_number(**changes):
    spec = {"answer": 0.5, "tolerance": 0.01, "unit": "<u>", "why": "so", "mistakes": []}
    spec["form"] = "typed"
    return create("quiz", spec | {"id": "q", "question": "?", "predict": False} | changes)


def hand_in(quiz, *entries):
    for entry in entries:
        quiz.act("enter", entry)
    quiz.act("check")
    return quiz.result()


def reasons(quiz):
    return [k for k in range(4) if f"why{k}" in quiz.parts()["answer"]]


def test_a_wrong_choice_gives_only_its_own_reason_away():
    quiz = with_choices(True, False, False)
    assert (quiz.snapshot(), hand_in(quiz)) == (None, None)
    assert (hand_in(quiz, "2:on"), reasons(quiz)) == ("failed", [2])
    assert (hand_in(quiz, "0:on"), reasons(quiz)) == ("passed", [0, 1, 2])


def test_ticking_too_few_or_everything_fails():
    quiz = with_choices(True, False, True)
    assert hand_in(quiz, "2:on") == "failed"
    assert hand_in(quiz, "0:on", "1:on") == "failed"
    assert hand_in(quiz, "1:") == "passed"


def test_seeing_the_answer_is_no_pass_and_a_pass_outlasts_starting_over():
    quiz = with_choices(True, False)
    hand_in(quiz, "1:on")
    quiz.act("reveal")
    assert (quiz.result(), reasons(quiz)) == ("failed", [0, 1])
    hand_in(quiz, "0:on")
    quiz.act("clear")
    assert reasons(quiz) == []
    assert hand_in(quiz, "1:on") == "passed"


@pytest.mark.parametrize(("guess", "verdict"), [("0:on", "guessed right"), ("1:on", "otherwise")])
def test_any_prediction_counts_and_is_answered_at_once(guess, verdict):
    quiz = with_choices(True, False, predict=True)
    assert (hand_in(quiz), reasons(quiz)) == (None, [])
    assert (hand_in(quiz, guess), reasons(quiz)) == ("passed", [0, 1])
    assert verdict in quiz.parts()["verdict"]
    quiz.act("clear")
    assert (quiz.result(), reasons(quiz)) == ("passed", [])


def test_a_unit_reads_well_beside_an_answer_of_one():
    quiz = with_number(answer=1.0, tolerance=0, unit="bits")
    hand_in(quiz, "1 bit")
    assert "The answer, in bits, is 1." in quiz.parts()["answer"]


def test_what_is_no_number_is_no_attempt_and_stays_text():
    quiz = with_number()
    assert hand_in(quiz, '"><b>') is None
    markup = quiz.layout(quiz.parts())
    assert "<b>" not in markup and "<u>" not in markup


@pytest.mark.parametrize(
    ("make", "entry"), [(with_number, "1/2"), (lambda: with_choices(True, False), "1:on")]
)
def test_saved_work_comes_back_and_bad_work_changes_nothing(make, entry):
    quiz, again = make(), make()
    hand_in(quiz, entry)
    saved = json.loads(json.dumps(quiz.snapshot()))
    again.restore(saved)
    again.score = quiz.score
    for key in saved:
        for bad in [7, [9], [0, 0], [0, 1], [True], [], "x", {}]:
            with pytest.raises(ValueError):
                again.restore(saved | {key: bad})
    assert (again.parts(), again.result()) == (quiz.parts(), quiz.result())
