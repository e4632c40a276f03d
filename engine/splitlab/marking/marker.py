"""Works out what each student's answers earn."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from splitlab.blocks.exercise.widget import MAX_CODE_LENGTH
from splitlab.marking.assignment import Assignment, Paper, Task
from splitlab.marking.candidates import Candidate
from splitlab.marking.challenges import is_within_reach
from splitlab.marking.report import figure
from splitlab.marking.submissions import Inbox, Submission
from splitlab.sandbox import Answer, Sandbox
from splitlab.ui.marking import Marking
from splitlab.ui.widget import create, mark

if TYPE_CHECKING:
    from splitlab.ui.widget import Json

SHARE_AS_SAVED = 0.001  # how far rounding can have moved it
AHEAD = 24  # students whose code waits, so that one endless loop idles no other core


@dataclass
class Result:
    task: Task
    answer: Json | None
    marking: Marking
    fits: bool = True
    """False for an answer that the task, as it is today, cannot take."""
    by_hand: float | None = None
    comment: str = ""

    @property
    def marks(self) -> float | None:
        """None while it waits for a person."""
        share = self.marking.share
        return self.by_hand if share is None else figure(share * self.task.marks)


@dataclass
class Script:
    """One student's marked answers."""

    candidate: Candidate
    paper: Paper
    results: list[Result]

    def total(self) -> float:
        return figure(sum(result.marks or 0 for result in self.results))

    def answered(self) -> int:
        return sum(result.answer is not None for result in self.results)

    def unmarked(self) -> list[str]:
        return [result.task.id for result in self.results if result.marks is None]


Pending = Callable[[], Result]


class Marker:
    def __init__(self, assignment: Assignment, inbox: Inbox, sandbox: Sandbox) -> None:
        self.assignment, self.inbox, self.sandbox = assignment, inbox, sandbox

    def scripts(self, candidates: list[Candidate]) -> Iterator[Script]:
        """In the same order. Only a few are held at a time."""
        waiting: deque[Callable[[], Script]] = deque()
        for candidate in candidates:
            waiting.append(self._begin(candidate))
            if len(waiting) > AHEAD:
                yield waiting.popleft()()
        while waiting:
            yield waiting.popleft()()

    def _begin(self, candidate: Candidate) -> Callable[[], Script]:
        by_variant: dict[int, list[Submission]] = {}
        for file in (candidate.submission, *candidate.others):
            by_variant.setdefault(file.variant, []).append(file)
        begun = [(files, self._variant(candidate, files)) for files in by_variant.values()]
        return lambda: _best_variant([(files, script()) for files, script in begun])

    def _variant(self, candidate: Candidate, files: list[Submission]) -> Callable[[], Script]:
        """For each task, the best answer in these files."""
        paper = self.assignment.paper(candidate.submission.language, files[0].variant)
        answered = [(self.inbox.answers(file), file) for file in files]
        pending = [[self._task(t, paper, *each) for each in answered] for t in paper.tasks.values()]
        return lambda: Script(candidate, paper, [_best([r() for r in own]) for own in pending])

    def _task(
        self, task: Task, paper: Paper, answers: dict[str, Json], file: Submission
    ) -> Pending:
        answer = answers.get(task.id)
        if task.kind != "exercise":
            return lambda: self._in_any_language(result_of(task, answer), file)
        try:
            versions = _versions_in(task.spec, answer, file)
        except ValueError:
            return lambda: _unfit(task, answer)
        if not versions:
            return lambda: result_of(task, None)
        used = {
            name: (paper.exercises[name], _lent(paper.exercises[name], answers.get(name), file))
            for name in task.spec["uses"]
        }
        markings = {code: self.sandbox.submit(Answer(task.spec, code, used)) for code in versions}
        return lambda: _best([Result(task, {"code": code}, markings[code]()) for code in versions])

    def _in_any_language(self, result: Result, file: Submission) -> Result:
        """A word may have been typed before the student changed the page's language."""
        spec = result.task.spec
        if result.answer and any("words" in each for each in spec.get("blanks", [spec])):
            for language in self.assignment.languages:
                if result.fits and not result.marking.is_right():
                    task = self.assignment.paper(language, file.variant).tasks[result.task.id]
                    result = _best([result, result_of(task, result.answer)])
        return result


def result_of(task: Task, answer: Json | None) -> Result:
    """For anything but code, which only the sandbox may run."""
    if answer is None:
        return Result(task, None, Marking([], 0))
    if task.kind == "quiz":
        answer = answer | {"checked": False, "revealed": False}
    try:
        marking = mark(task.kind, task.spec, answer)
    except ValueError:
        return _unfit(task, answer)
    if "goal" in task.spec and not is_within_reach(task, answer):
        return _unfit(task, answer)
    if task.spec.get("predict"):  # any guess counts
        marking = Marking(marking.findings, 1)
    return Result(task, answer, marking)


def _unfit(task: Task, answer: Json | None) -> Result:
    return Result(task, answer, Marking([], None), fits=False)


def _best(results: list[Result]) -> Result:
    return max(results, key=lambda result: (result.marking.share or 0, result.answer is not None))


def _best_variant(scripts: list[tuple[list[Submission], Script]]) -> Script:
    """It becomes the candidate's, with a note of whatever a page showed and these marks lack."""
    files, best = max(scripts, key=lambda each: (each[1].total(), each[1].answered()))
    candidate, variant = best.candidate, files[0].variant
    candidate.submission = replace(candidate.submission, variant=variant, path=files[0].path)
    if len(scripts) > 1:
        dealt = " and ".join(map(str, sorted(own[0].variant for own, _ in scripts)))
        candidate.notes.append(f"Was dealt variants {dealt}. The best counts, variant {variant}.")
    lower = [
        result.task.id
        for result in best.results
        if (share := result.marking.share) is not None
        and any(file.claimed.get(result.task.id, 0) > share + SHARE_AS_SAVED for file in files)
    ]
    if lower:
        candidate.notes.append(
            f"Their page showed more marks for {', '.join(lower)} than the saved answers earn."
        )
    return best


def _versions_in(spec: Json, answer: Json | None, file: Submission) -> list[str]:
    """The code as it was left; in practice, also the last that passed. Raises ValueError."""
    create("exercise", spec).restore(answer or {})
    keys = ("code", "passed_code") if file.is_practice else ("code",)
    versions = dict.fromkeys((answer or {}).get(key) for key in keys)
    return [code for code in versions if code is not None and code != spec["starter"]]


def _lent(spec: Json, answer: Json | None, file: Submission) -> str:
    """What the student's page gave to the exercises that use this one."""
    key, otherwise = ("passed_code", "solution") if file.is_practice else ("code", "starter")
    code = (answer or {}).get(key)
    return code if isinstance(code, str) and len(code) <= MAX_CODE_LENGTH else str(spec[otherwise])
