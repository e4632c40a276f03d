"""Runs an exercise at build time: the solution passes, and the starter and each mistake fail."""

from __future__ import annotations

import ast
import atexit
import json
from functools import cache, lru_cache
from typing import Any

from splitlab.authoring.block import BlockError, Context
from splitlab.blocks.exercise.idle_tests import idle_tests
from splitlab.blocks.exercise.widget import Exercise
from splitlab.grading.process import GraderProcess

Json = dict[str, Any]
Option = tuple[str | int, ...]


class Proof:
    def __init__(self, spec: Json, used: dict[str, Json], context: Context, hidden: str) -> None:
        """`used` holds the specs of the exercises that this one uses, by id. `hidden` is its
        hidden tests."""
        self._hidden = hidden
        self._spec, self._used, self._context = spec, used, context
        self._request = _request(spec, used)

    def run(self, owners: list[int]) -> None:
        """`owners` says which of the author's mistakes each wrong program belongs to."""
        spec = self._spec
        suites = {"tests": spec["tests"], "hidden_tests": self._hidden}
        idle = [(name, *each) for name in suites for each in idle_tests(ast.parse(suites[name]))]
        for option, line, problem in idle:
            self._context.report(problem, option, line=line)
        if idle:
            return  # the starter or a mistake may pass for that reason alone
        if not all(self._is_sound(name) for name in spec["uses"]):
            return  # that exercise reports its own fault
        if spec["solution"]:
            self._must_pass(spec["solution"], "solution")
        if not spec["tests"]:
            self._must_pass(spec["starter"], "starter")
            return
        if self._grade(spec["starter"], ("starter",))["result"] == "passed":
            message = "The starter already passes. Leave something to write, or add a test."
            self._context.report(message, "starter")
        marked = self._rehearse() if self._hidden else [None] * len(owners)
        for code, index, result in zip(self._request["mistakes"], owners, marked):
            self._must_get_own_advice(code, index, owners, result)

    def _rehearse(self) -> list[Any]:
        """Prove the tests as `splitlab mark` runs them. Gives the result of each wrong program."""
        more = {"hidden_tests": self._hidden, "timeout": self._spec["seconds"]}
        starter, mistakes = self._spec["starter"], self._request["mistakes"]
        results = self._grade(starter, ("hidden_tests",), mistakes, more)
        _must_pass_when_marked(results["solution"])
        hidden = [check["passed"] for check in results["code"]["checks"] if check["hidden"]]
        if not hidden:
            message = "The hidden tests check nothing. Add a `check(...)` or an assert."
            raise BlockError(message, "hidden_tests")
        if all(hidden):
            message = "The starter already passes the hidden tests. Add one that it fails."
            self._context.report(message, "hidden_tests")
        return list(results["mistakes"])

    def _must_pass(self, code: str, option: str) -> None:
        report = self._grade(code, (option,))
        if report["result"] != "passed":
            raise _blame(report, option, self._spec["seconds"])
        if self._spec["tests"] and not report["total"]:
            raise BlockError("The tests check nothing. Add a `check(...)` or an assert.", "tests")

    def _must_get_own_advice(self, code: str, index: int, owners: list[int], marked: Any) -> None:
        option = ("mistakes", index, "code")
        report = self._grade(code, option, self._request["mistakes"])
        if report["result"] == "passed" and marked and marked["mistake"] is not None:
            report = {"result": "failed", "mistake": marked["mistake"]}  # by a hidden test alone
        if report["result"] == "passed":
            problem = "This mistake passes the tests. Add a test that it fails."
        elif report["mistake"] is None:
            cause = _cause(report, self._spec["seconds"])
            problem = f"This mistake cannot be recognised by its outputs: {cause} "
            problem += "Make it run to the end of the tests, with the same outputs each time."
        elif owners[report["mistake"]] != index:
            problem = (
                f"This mistake gives the same outputs as mistake {owners[report['mistake']] + 1}, "
                "and would get that one's advice. Add a test that tells them apart."
            )
        else:
            return
        self._context.report(problem, *option)

    def _is_sound(self, name: str) -> bool:
        spec = self._used[name]
        code = spec["solution"] if spec["tests"] else spec["starter"]
        try:
            report = self._report(_request(spec, self._used), code, [])
        except (TimeoutError, ChildProcessError):
            return False
        return bool(report["result"] == "passed")

    def _report(self, request: Json, code: str, mistakes: list[str]) -> Json:
        request = request | {"code": code, "mistakes": mistakes}
        return self._context.cached(("exercise", request), lambda: _grader().grade(request))

    def _grade(
        self, code: str, option: Option, mistakes: list[str] | None = None, more: Json | None = None
    ) -> Json:
        try:
            return self._report(self._request | (more or {}), code, mistakes or [])
        except TimeoutError:
            problem = _too_slow(self._spec["seconds"])
        except ChildProcessError:
            problem = "it crashed Python. Remove what ends the process or exhausts its memory."
        raise BlockError(f"This code cannot be graded: {problem}", *option)


def prove_for_handing_in(spec: Json, used: dict[str, Json]) -> None:
    """The solution must pass in a page that does not hold it, and then when it is marked."""
    if not spec["tests"]:
        return
    request: Json = _request(spec, used) | {"code": spec["solution"], "mistakes": []}
    unsolved = [e if e.get("is_borrowed") else e | {"solution": ""} for e in request["earlier"]]
    in_page = _graded(json.dumps(request | {"solution": "", "earlier": unsolved}))
    if in_page["result"] != "passed":
        message = (
            "On a page to hand in, the tests see the setup's names and the builtins unchanged."
        )
        raise BlockError(f"{message} Give what the solution makes a new name.", "solution")
    marked = _graded(json.dumps(request | {"hidden_tests": "", "timeout": spec["seconds"]}))
    _must_pass_when_marked(marked["solution"])


@lru_cache(maxsize=256)
def _graded(request: str) -> Json:
    try:
        return _grader().grade(json.loads(request))
    except (TimeoutError, ChildProcessError):
        raise BlockError("These tests do not finish when they are marked.", "tests") from None


def _request(spec: Json, specs: dict[str, Json]) -> Json:
    """What the page sends for a check. Without titles, every language shares one result."""
    exercise = Exercise(spec)
    exercise.do_check("")
    others = {name: Exercise(specs[name] | {"title": ""}) for name in spec["uses"]}
    return exercise.request(others) | {"diagnose": False}


@cache
def _grader() -> GraderProcess:
    grader = GraderProcess()
    atexit.register(grader.close)
    return grader


def _blame(report: Json, option: str, seconds: float) -> BlockError:
    """At the line that raised the error, if this block holds it, or else at the failed test."""
    cause = _cause(report, seconds)
    part, line = (report["error"] and report["error"]["origin"]) or ("", None)
    if report["error"] and report["error"]["line"]:
        line = report["error"]["line"]
        return BlockError(f"The {option} does not run: {cause}", option, line=line)
    if report["failure"]:
        message = f"The solution fails this test: {cause} Correct the solution or the test."
        return BlockError(message, "tests", line=report["failure"]["line"])
    if part == "setup":
        return BlockError(f"The setup does not run: {cause}", "setup", line=line)
    return BlockError(f"The {option} does not run: {cause}", option)


def _must_pass_when_marked(result: Json) -> None:
    for check in result["checks"]:
        if not check["passed"]:
            raise _blame_when_marked(check)


def _blame_when_marked(check: Json) -> BlockError:
    if check["not_plain"] and check["hidden"]:
        message = (
            f"This hidden test needs more than it can have. {check['note']} "
            "Test it in `tests`, or have the code return numbers, text, lists, dicts or arrays."
        )
    elif not check["hidden"]:
        message = (
            "The solution fails this test when it is marked, where the tests and the code share "
            "no interpreter. Test what its functions return."
        )
    else:
        cause = check["error"] or check["note"] or f"`{check['label']}` is false"
        if check["got"] and check["expected"]:
            cause = f"`{check['label']}` gives `{check['got']}`, not `{check['expected']}`"
        message = f"The solution fails this test: {cause.rstrip('.')}. Correct one or the other."
    return BlockError(message, "hidden_tests" if check["hidden"] else "tests", line=check["line"])


def _cause(report: Json, seconds: float) -> str:
    error, failure = report["error"], report["failure"]
    if report["result"] == "timeout":
        return _too_slow(seconds)
    if error:
        summary = error["summary"] and error["summary"].rstrip(".") + "."
        return f"{summary} {error['advice']}".strip()
    if failure["expected"] is None:
        return f"`{failure['label']}` is false."
    got, expected = (" ".join(failure[key].split()) for key in ("got", "expected"))
    return f"`{failure['label']}` gives `{got}`, not `{expected}`. {failure['note']}".strip()


def _too_slow(seconds: float) -> str:
    return f"it is still running after {seconds:g} s. End the loop, or raise `timeout`."
