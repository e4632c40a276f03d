"""An examination has two sides. This says what the student's side is given, and what it is asked.

A request is the grader's, with `hidden_tests` beside `tests`.
"""

from __future__ import annotations

import re
from typing import Any

from splitlab.grading.programs import changed_names, imported_names

Json = dict[str, Any]
SUITES = ("tests", "hidden_tests")


def paper(request: Json) -> Json:
    """The code, and what it needs to run. Of a solution, only the names that it defines."""
    task = {name: request[name] for name in ("setups", "files", "seconds")}
    task["solution"] = _outline(request["solution"])
    task["earlier"] = [e | {"solution": _outline(e["solution"])} for e in request["earlier"]]
    return {
        "task": task,
        "code": request["code"],
        "names": sorted({name for suite in SUITES for name in students_names(request, suite)}),
        "shares_random": shares_random(request),
    }


def students_names(request: Json, suite: str) -> set[str]:
    """The names that these tests take from the student's code. Hidden tests get those of earlier
    exercises from the solutions, so that no student can supply an expected value."""
    solutions = [request["solution"]]
    if suite == "tests":
        solutions += [earlier["solution"] for earlier in request["earlier"]]
    defined = {name for text in solutions for name in changed_names(text) - imported_names(text)}
    words = set(re.findall(r"\w+", request[suite]))
    return defined if "globals" in words else defined & words


def shares_random(request: Json) -> bool:
    """Whether the tests seed a global generator, for the student's code to draw from."""
    return any("seed(" in request[suite] for suite in SUITES)


def _outline(solution: str) -> str:
    """A program that binds the same names. It is read, and never run."""
    lines = [f"{name} = ..." for name in sorted(changed_names(solution))]
    lines += [
        f"from _ import {name}" for name in sorted(imported_names(solution)) if "." not in name
    ]
    return "\n".join(lines)
