"""Counts how a class did on each task, and which mistakes it made."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from typing import Any

from splitlab.drawing.markup import escape, tag
from splitlab.marking.assignment import Assignment, Task
from splitlab.marking.marker import Result, Script, result_of
from splitlab.marking.pages import standing
from splitlab.marking.report import figure
from splitlab.words import say

MAX_GIVEN = 120  # letters of a wrong answer
NUMBER = re.compile(r"[-−]?\d+(?:\.\d+)?")


@dataclass
class Mistake:
    advice: str  # HTML; empty for answers that match no known mistake
    students: int = 0
    answers: Counter[str] = field(default_factory=Counter)  # HTML


@dataclass
class TaskTally:
    standings: Counter[str] = field(default_factory=Counter)
    marks: float = 0
    right_blanks: Counter[int] = field(default_factory=Counter)  # by place
    mistakes: dict[Hashable, Mistake] = field(default_factory=dict)


class Tally:
    def __init__(self, assignment: Assignment) -> None:
        self.assignment = assignment
        self.totals: list[float] = []
        self.tasks: dict[str, TaskTally] = defaultdict(TaskTally)

    def count(self, script: Script) -> None:
        """In the instructor's language, whichever the student worked in."""
        assignment = self.assignment
        paper = assignment.paper(assignment.language, script.candidate.submission.variant)
        self.totals.append(script.total())
        with assignment.speaking(assignment.language):
            for result in script.results:
                self._count(result, paper.tasks[result.task.id])

    def _count(self, result: Result, task: Task) -> None:
        tally, share = self.tasks[task.id], result.marking.share
        how = standing(result.marks, figure(task.marks)) if share is None else standing(share, 1)
        tally.standings[how if result.answer is not None else "blank"] += 1
        tally.marks += result.marks or 0
        if task.spec.get("form") == "blanks":
            findings = enumerate(result.marking.findings)
            tally.right_blanks.update(place for place, each in findings if each.share == 1)
        if result.answer is None or share in (None, 1):
            return
        wrong = _in_code(result, task) if task.kind == "exercise" else _in_quiz(result, task)
        made: dict[Hashable, Mistake] = {}
        for advice, answer in wrong:
            key = _identity(advice, task)
            made[key] = tally.mistakes.setdefault(key, Mistake(advice))
            made[key].answers.update([answer] if answer else [])
        for mistake in made.values():
            mistake.students += 1


def _in_quiz(result: Result, task: Task) -> Iterator[tuple[str, str]]:
    """The advice on each wrong part, and that part."""
    marking = (result if result.task is task else result_of(task, result.answer)).marking
    wrong = [finding for finding in marking.findings if finding.share < 1]
    for finding in wrong:
        if task.spec.get("form") == "choices":
            yield finding.advice, finding.label
        elif finding.given.strip() or finding.advice:
            yield finding.advice, _given(finding.label, finding.given)
    if marking.is_incomplete():
        yield escape(say("Ticked only some of the right choices.")), ""


def _in_code(result: Result, task: Task) -> Iterator[tuple[str, str]]:
    """The first check that failed tells the most."""
    failed = next(finding for finding in result.marking.findings if finding.share < 1)
    listed = [mistake["advice"] for mistake in result.task.spec["mistakes"]]
    is_open = failed.label.startswith("<code>")
    answer = _given(failed.label, failed.given) if is_open else ""
    if failed.advice in listed:
        yield task.spec["mistakes"][listed.index(failed.advice)]["advice"], answer
    elif is_open:  # the grader spoke the student's language
        yield (failed.slip if result.task is task else ""), answer
    else:
        yield escape(say("Passed the open checks, and failed a hidden one.")), ""


def _given(label: str, given: str) -> str:
    given = " ".join(given.split())
    shown = given and tag("code", escape(given[:MAX_GIVEN] + "…" * (len(given) > MAX_GIVEN)))
    return " → ".join(filter(None, [label, shown]))


def _identity(advice: str, task: Task) -> Hashable:
    """The same in every variant, though the advice may quote a variant's numbers."""
    wording = NUMBER.sub("#", advice)
    alike = [
        each for each in dict.fromkeys(_advice_in(task.spec)) if NUMBER.sub("#", each) == wording
    ]
    return wording, alike.index(advice) if advice in alike else 0


def _advice_in(spec: dict[str, Any]) -> Iterator[str]:
    for part in spec.get("blanks", [spec]):
        for each in part.get("mistakes") or part.get("choices", []):
            yield each.get("why") or each.get("advice", "")
