"""A mark scheme: the checks that the solution meets, against which each student's are counted.

A result holds `checks`, and `mistake`, the index of the listed mistake that gives the same outputs.
A check holds:

    hidden, passed, line, label
    got, expected    as text, or None
    message          the author's
    note             the grader's advice
    error, at        the exception's summary, and its line in the student's code
    raised           whether the student's code raised it, and so may have chosen those words
    not_plain        whether it needed more than plain data and arrays
"""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from typing import Any

from splitlab.grading import errors, grader, isolation, limits, mistakes, papers
from splitlab.grading.attempt import Attempt, Task
from splitlab.grading.border import Json, NotPlain
from splitlab.grading.checks import Answers
from splitlab.grading.examiner import Examiner, Uses
from splitlab.grading.outcomes import Outcome
from splitlab.grading.output import Transcript
from splitlab.grading.values import clip, show

Place = tuple[int, int]  # a line of the tests, and a turn on that line
MAX_SURPLUS = 20  # failed checks that the solution never met


class Scheme:
    """It hears the solution first, then each listed mistake, and then any number of students."""

    def __init__(self, request: Json, supervisor: limits.Supervisor) -> None:
        self._answers = {suite: _answers(request, suite, supervisor) for suite in papers.SUITES}
        self._model: dict[str, list[Outcome]] = {}
        self._uses: Uses | None = None
        self._mistakes: list[list[Outcome]] = []

    def examine(self, examiner: Examiner, greeting: str) -> Json:
        role = examiner.request["role"]
        examiner.hear(greeting, self._answers, self._uses)
        if role == "solution":
            self._model, self._uses = examiner.suites, examiner.uses
        if role == "mistake":
            self._mistakes.append([] if examiner.error else examiner.outcomes)
        checks = [
            _check(outcome, examiner, suite == "hidden_tests")
            for suite in papers.SUITES
            if examiner.request[suite]
            for outcome in _counted(examiner.suites[suite], self._model[suite], examiner.error)
        ]
        failed = not examiner.error and not all(outcome.passed for outcome in examiner.outcomes)
        alike = mistakes.first_alike(examiner.outcomes, lambda: self._mistakes) if failed else None
        return {"checks": checks, "mistake": alike}


def _answers(request: Json, suite: str, supervisor: limits.Supervisor) -> Answers:
    if "compare" not in request[suite]:
        return {}
    task = replace(Task.of(request).solved(), tests=request[suite])
    isolation.seed(0)
    return Attempt(task, task.solution, supervisor, None).answers or {}


def _counted(mine: list[Outcome], model: list[Outcome], end: BaseException | None) -> list[Outcome]:
    """One outcome for each of the solution's. Tests can branch on what the code returns, so a
    student may meet others: then any that failed counts too."""
    failures = [outcome for outcome in mine if not outcome.passed]
    if mine and not failures and not end:
        return model if all(outcome.passed for outcome in model) else mine
    placed = _by_place(mine)
    cause = end or next((outcome.error for outcome in failures if outcome.error), None)
    counted = []
    for place, theirs in _by_place(model).items():
        missed = Outcome(False, Transcript(), line=theirs.line, error=cause)
        outcome = placed.pop(place, missed)
        if isinstance(outcome.error, NameError) and not hasattr(outcome.error, "told"):
            outcome = replace(outcome, error=cause)  # an earlier statement left the name unset
        counted.append(replace(outcome, label=outcome.label or theirs.label))
    if all(outcome.passed for outcome in counted):
        counted += [outcome for outcome in placed.values() if not outcome.passed][:MAX_SURPLUS]
    return counted or ([Outcome(False, Transcript(), error=end)] if end else [])


def _by_place(outcomes: list[Outcome]) -> dict[Place, Outcome]:
    turns: Counter[int] = Counter()
    placed = {}
    for outcome in outcomes:
        turns[outcome.line] += 1
        placed[outcome.line, turns[outcome.line]] = outcome
    return placed


def _check(outcome: Outcome, examiner: Examiner, is_hidden: bool) -> Json:
    label = clip(outcome.label, 300)
    check = {"hidden": is_hidden, "passed": outcome.passed, "line": outcome.line, "label": label}
    if outcome.passed:
        return check
    error, call = outcome.error, outcome.call
    told: dict[str, Any] = getattr(error, "told", {})
    if isinstance(error, limits.Halt):
        told = errors.describe(error, {}, examiner.request["timeout"])
    elif isinstance(error, NotPlain):
        told = {"advice": str(error)}
    elif not told:
        summary = errors.summary(error) if error else ""
        told = {"summary": summary, "advice": grader.note_on(outcome, examiner, is_hidden)}
    return check | {
        "got": show(call.value) if call and not error else None,
        "expected": show(outcome.expected[0]) if outcome.expected else None,
        "message": clip(outcome.message, 1000),
        "note": clip(str(told.get("advice", "")), 1000),
        "error": clip(str(told.get("summary", "")), 600),
        "at": told["line"] if type(told.get("line")) is int else None,
        "raised": hasattr(error, "told"),
        "not_plain": isinstance(error, NotPlain),
    }
