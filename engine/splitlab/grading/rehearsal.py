"""An examination with both sides in one interpreter: for an author's own code, at build time."""

from __future__ import annotations

from splitlab.grading import limits, papers
from splitlab.grading.border import Json
from splitlab.grading.candidate import Candidate, Serve
from splitlab.grading.examiner import Examiner
from splitlab.grading.scheme import Scheme


def rehearse(request: Json, supervisor: limits.Supervisor) -> Json:
    """The result of the `solution`, of each of the `mistakes`, and of the `code`."""
    scheme = Scheme(request, supervisor)

    def result(role: str, code: str) -> Json:
        return _examine(scheme, request | {"role": role, "code": code}, supervisor)

    return {
        "solution": result("solution", request["solution"]),
        "mistakes": [result("mistake", code) for code in request["mistakes"]],
        "code": result("student", request["code"]),
    }


def _examine(scheme: Scheme, request: Json, supervisor: limits.Supervisor) -> Json:
    result: Json = {}
    student: list[Serve] = []
    examiner = Examiner(request, supervisor, lambda message: student[0](message))

    def sit(greeting: str, serve: Serve) -> None:
        student.append(serve)
        result.update(scheme.examine(examiner, greeting))

    Candidate(papers.paper(request), supervisor, examiner.serve, sit)
    return result
