"""An examination's result as a `Marking`. Nothing of a hidden test is told but its `message`."""

from __future__ import annotations

from splitlab.drawing.markup import escape, tag
from splitlab.grading import errors, limits
from splitlab.grading.border import HALTS
from splitlab.sandbox.process import Json, is_passed
from splitlab.ui.marking import Finding, Marking
from splitlab.words import in_a_row, say


def marking_of(result: Json, spec: Json) -> Marking:
    if not is_passed(result["solution"]):
        return Marking([Finding("", 0, advice=escape(_why_unmarked(result["solution"])))], None)
    if "halt" in result:
        halt = HALTS.get(result["halt"], limits.Crashed)()
        note = errors.describe(halt, {}, spec["seconds"])["advice"]
        failure = {"passed": False, "note": note}
        checks = [check | failure for check in result["solution"]["checks"]]
    else:
        checks = result["checks"]
    messages = spec["messages"] | spec.get("hidden_messages", {})
    findings = [_open(check, messages) for check in checks if not check["hidden"]]
    hidden = [check for check in checks if check["hidden"]]
    findings += [_hidden(check, n, messages) for n, check in enumerate(hidden, 1)]
    if result.get("mistake") is not None:
        first = next(finding for finding in findings if not finding.share)
        first.advice = spec["mistakes"][result["mistake"]]["advice"]
    return Marking(findings)


def _open(check: Json, messages: dict[str, str]) -> Finding:
    label = tag("code", escape(check["label"]))
    if check["passed"]:
        return Finding("", 1, label=label)
    expected = check.get("expected") and say("Expected: {value}", value=check["expected"])
    advice = in_a_row(_message(check, messages), check["note"], expected or "")
    given = check.get("error") or check.get("got") or ""
    if check.get("at"):
        given = say("Line {line}: {warning}", line=check["at"], warning=given)
    finding = Finding(given, 0, advice=escape(advice), label=label)
    finding.slip = escape(check["note"])
    return finding


def _hidden(check: Json, number: int, messages: dict[str, str]) -> Finding:
    """The student's code saw the inputs, so none of its words are passed on."""
    label = escape(say("Hidden check {n}", n=number))
    if check["passed"]:
        return Finding("", 1, label=label)
    note = say("Your code stopped with an error.") if check.get("raised") else check["note"]
    return Finding("", 0, advice=escape(in_a_row(_message(check, messages), note)), label=label)


def _message(check: Json, messages: dict[str, str]) -> str:
    message: str = check.get("message", "")
    return messages.get(message, message)


def _why_unmarked(solution: Json) -> str:
    failed = [check for check in solution.get("checks", []) if not check["passed"]]
    if failed and not failed[0]["hidden"]:
        return say(
            "Mark this by hand: even the solution fails line {line} of the tests in the sandbox.",
            line=failed[0]["line"],
        )
    return say("Mark this by hand: even the solution fails the tests in the sandbox.")
