"""The grader's one entry: a request as JSON in, a report as JSON out.

A request holds `code`, the fields of a `Task`, and `mistakes`, a list of wrong programs.
With `diagnose: false`, no changed version of the code is run in search of advice.
A report holds:

    result    "passed", "failed", "error", "timeout" or "stopped"
    output    what the code printed and drew; `cut` says that there was more
    value     the last expression's value, as text
    error     the exception, from `errors.describe`
    passed    the label of each check that passed, out of `total`
    failure   the first check that did not, with its inputs, `expected` and `got`
    mistake   the index of the listed mistake that gives the same outputs
"""

from __future__ import annotations

from functools import lru_cache
from typing import Any

from splitlab.grading import errors, limits, mistakes, relations, slips
from splitlab.grading.attempt import Attempt, Task
from splitlab.grading.checks import Answers
from splitlab.grading.diagnosis import diagnosis
from splitlab.grading.outcomes import Outcome
from splitlab.grading.programs import up_to_last_function
from splitlab.grading.values import clip, show
from splitlab.words import in_a_row, say

Json = dict[str, Any]


def grade(request: Json, supervisor: limits.Supervisor | None = None) -> Json:
    supervisor = supervisor or limits.Supervisor()
    task, code = Task.of(request), request["code"]
    answers = _known_answers(repr(task.solved()))
    if "compare" in task.tests and not answers:
        reference = Attempt(task.solved(), task.solution, supervisor, None)
        report = _report(reference)
        if report["result"] != "passed":  # an author's fault, or else Stop or the time limit
            if report["error"] and code != task.solution:
                report["error"] |= {"frames": [], "line": None}
            return report
        answers.update(reference.answers or {})
    attempt = Attempt(task, code, supervisor, answers)
    report = _report(attempt)
    if task.tests and report["result"] != "passed" and not attempt.was_halted:
        _find_cause(report, attempt, request.get("mistakes", []), request.get("diagnose", True))
    return report


def _find_cause(report: Json, attempt: Attempt, wrong_programs: list[str], diagnose: bool) -> None:
    if isinstance(attempt.error, SyntaxError):
        return
    part, key = ("error", "advice") if report["error"] else ("failure", "note")
    if titles := mistakes.earlier_at_fault(attempt):
        report[part][key] = say(
            "Even the solution fails on top of your earlier code. Look again at: {names}",
            names=", ".join(titles),
        )
        return
    failed = _shown_failure(attempt.outcomes)
    if failed:
        report["mistake"] = mistakes.matching_mistake(attempt, wrong_programs)
    if report["mistake"] is not None or not diagnose:
        return
    if not report["error"]:
        if failed and not _on_slip(failed, attempt):
            related = relations.relation(failed)
            if found := diagnosis(attempt, "" if related else relations.difference(failed)):
                report["failure"]["note"] = in_a_row(related, found)
    elif not report["error"]["advice"] and not (failed and report["failure"]["note"]):
        report["error"]["advice"] = _on_error(report, attempt, wrong_programs)


def _on_error(report: Json, attempt: Attempt, wrong_programs: list[str]) -> str:
    """The lines that try a function out may be what stumbles over its wrong answer."""
    frames = report["error"]["frames"]
    if not attempt.outcomes and frames and not frames[-1]["function"]:
        functions = attempt.with_code(up_to_last_function(attempt.code))
        inner = _report(functions)
        if inner["result"] == "failed" and not inner["error"]:
            _find_cause(inner, functions, wrong_programs, True)
            report["mistake"] = inner["mistake"]
            return str(inner["failure"]["note"])
    error = attempt.error or next(each.error for each in attempt.outcomes if each.error)
    return (
        diagnosis(attempt)
        or errors.advice_on_call(error, attempt.sources)
        or slips.advice_on_unused(attempt.code, attempt.task.solution)
    )


@lru_cache(maxsize=32)
def _known_answers(task: str) -> Answers:
    """Kept, so that the solution runs only for an exercise's first check."""
    return {}


def _report(attempt: Attempt) -> Json:
    failed = _shown_failure(attempt.outcomes)
    error = failed.error if failed else attempt.error
    described = error and errors.describe(error, attempt.sources, attempt.task.seconds)
    failure = failed and _failure(failed, attempt)
    return {
        "result": _result(attempt, failed, error),
        "output": attempt.printed.items,
        "cut": attempt.printed.is_cut,
        "value": attempt.value,
        "error": described,
        "passed": [outcome.label for outcome in attempt.outcomes if outcome.passed],
        "total": len(attempt.outcomes),
        "failure": failure,
        "mistake": None,
    }


def _shown_failure(outcomes: list[Outcome]) -> Outcome | None:
    """The first one, unless the run was halted: that is what the student has been waiting for."""
    failures = [outcome for outcome in outcomes if not outcome.passed]
    if failures and isinstance(failures[-1].error, limits.Halt):
        return failures[-1]
    return failures[0] if failures else None


def _result(attempt: Attempt, failed: Outcome | None, error: BaseException | None) -> str:
    if isinstance(error, limits.OutOfTime):
        return "timeout"
    if isinstance(error, limits.Stopped):
        return "stopped"
    if failed:
        return "error" if error and _is_students(error, attempt) else "failed"
    return "error" if error else "passed"


def _is_students(error: BaseException, attempt: Attempt) -> bool:
    steps = errors.places(error, attempt.sources)
    return isinstance(error, limits.Halt) or any(place.is_students for place in steps)


def _failure(outcome: Outcome, attempt: Attempt) -> Json:
    call, error = outcome.call, outcome.error
    returned = call and not (error and (outcome.expected or _is_students(error, attempt)))
    return {
        "label": outcome.label,
        "line": outcome.line,
        "inputs": call.inputs() if call else [],
        "expected": show(outcome.expected[0]) if outcome.expected else None,
        "got": show(call.value) if call and returned else None,
        "message": clip(outcome.message, 1000),
        "note": note_on(outcome, attempt),
        "output": outcome.printed.items,
    }


def note_on(outcome: Outcome, attempt: Attempt, is_hidden: bool = False) -> str:
    """The grader's own advice. How an answer relates to a hidden one would give that away."""
    note = _on_slip(outcome, attempt)
    if note or outcome.error:
        return note
    if outcome.call and outcome.call.value is None:
        return say("Your function returned None, which is not the answer to this input.")
    if is_hidden:
        return ""
    found = relations.relation(outcome) or relations.difference(outcome)
    return in_a_row(found, slips.advice_on_unused(attempt.code, attempt.task.solution))


def _on_slip(outcome: Outcome, attempt: Attempt) -> str:
    """Slips that are the same in every exercise, and explain the failure."""
    error = outcome.error
    if outcome.note:
        return outcome.note
    if error and _is_students(error, attempt):
        return ""
    if isinstance(error, NameError):
        return say("The checks need {name}, which your code does not define.", name=error.name)
    if outcome.call and outcome.call.value is None and not (error and outcome.expected):
        if advice := slips.advice_on_none(attempt.code, outcome.name):
            return advice
    elif error:
        return slips.advice_on_signature(outcome) or say(
            "The checks could not use your code as it is."
        )
    return slips.advice_on_code(attempt.code, outcome.name)
