"""Ordinary wrong answers to the coding lessons get advice that names their fault."""

import pytest

from tests.lessons.shipped import check
from tests.lessons.wrong_answers import WRONG_ANSWERS, written

CASES = [
    pytest.param(name, case[:-1], case[-1], id=f"{name}-{n}")
    for name, cases in WRONG_ANSWERS.items()
    for n, case in enumerate(cases)
]
PROGRAMS = sorted({(name, case[0]) for name, cases in WRONG_ANSWERS.items() for case in cases})


@pytest.mark.parametrize(("name", "program"), PROGRAMS, ids=range(len(PROGRAMS)))
def test_each_program_is_right_before_it_is_changed(name, program):
    assert check(name, program)["result"] == "passed"


@pytest.mark.parametrize(("name", "pieces", "words"), CASES)
def test_a_wrong_answer_gets_its_advice(name, pieces, words):
    report = check(name, written(*pieces))
    error, failure = report["error"] or {}, report["failure"] or {}
    assert words
    assert words in (report["advice"] or error.get("advice") or failure.get("note"))
