"""Finds by experiment why a function is wrong: which small change mends it, or which change to
the solution or to its inputs gives the very same answers."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterator
from typing import Any

from splitlab.grading import edits, mistakes
from splitlab.grading.arrays import is_array
from splitlab.grading.attempt import Attempt
from splitlab.grading.bench import BROKEN, Bench, Program
from splitlab.grading.edits import Edit
from splitlab.grading.limits import TICK
from splitlab.grading.outcomes import Outcome
from splitlab.grading.relations import ENOUGH
from splitlab.grading.values import clip, is_sequence, same
from splitlab.words import in_a_row, say

MAX_TRIALS = 60
MAX_NODES = 1500  # of a function


def diagnosis(attempt: Attempt, symptom: str = "") -> str:
    """`symptom` is told where only the place of the fault is found. A page to hand in has no
    solution, and its students find their own faults."""
    solution = attempt.task.solution
    outcomes = mistakes.outcomes_of(solution, attempt) if solution else None
    trials = outcomes[0].trials[:MAX_TRIALS] if outcomes else []
    if _variety(trials) < ENOUGH and len(trials) < 4 * ENOUGH:
        return ""  # a change could pass so few by chance
    return Bench(attempt, lambda bench: _Study(bench, trials).finding(symptom)).finding


class _Study:
    def __init__(self, bench: Bench, trials: list[Outcome]) -> None:
        self.own, self.solution = bench.program(bench.code), bench.program(bench.task.solution)
        names = {function.name for function in self.own.functions}
        self.trials = [trial for trial in trials if trial.name in names]
        self.answers = {trial: self.own.answer(trial) for trial in self.trials}
        self.failed = [t for t in self.trials if not _is_right(self.answers[t], t)]

    def finding(self, symptom: str) -> str:
        if not self.failed:
            return ""
        cause = self._memory() or self._sorting() or self._repair(edits.repairs) or self._omission()
        place = "" if cause else self._repair(self._transplants)
        return cause or (place and in_a_row(symptom, place))

    def _transplants(self, function: ast.FunctionDef) -> Iterator[Edit]:
        for model in self.solution.functions:
            if model.name == function.name:
                yield from edits.transplants(function, model)

    def _memory(self) -> str:
        trial = self.failed[0]
        first, second = self.own.answer(trial), self.own.answer(trial)
        if not (_is_plain(first) and _is_plain(second)) or _alike(first, second):
            return ""
        return say(
            "Called twice with the same input, your function gives two different answers. "
            "Does it add to a variable that was made outside it?"
        )

    def _repair(self, changes: Callable[[ast.FunctionDef], Iterator[Edit]]) -> str:
        partial = ""
        for function in _small_functions(self.own):
            for edit in changes(function):
                left = self._still_failed() if self.own.redefine(function, edit) else None
                if left == []:
                    return self._advice(function, edit)
                # A comparison that is made never to hold would hide an error, and not mend it.
                hides = self.answers[self.failed[0]] is BROKEN and isinstance(
                    edit.node, ast.Compare
                )
                if left and not partial and not hides:
                    partial = self._advice(function, edit)
            self.own.run(function)
        return partial

    def _advice(self, function: ast.FunctionDef, edit: Edit) -> str:
        """Of a change in several places, it names the first that cannot be spared."""
        for index in range(len(edit.parts) - 1):
            rest = Edit.of_all(list(edit.parts[index + 1 :]))
            if not self.own.redefine(function, rest) or self._still_failed() != []:
                break
            edit = Edit(rest.node, rest.hint, rest.places, edit.parts)
        text = (ast.get_source_segment(self.own.code, edit.node) or "").split("\n")[0]
        if isinstance(edit.node, ast.Tuple):  # which says little without its brackets
            text = self.own.code.split("\n")[edit.node.lineno - 1].strip()
        place = say("Look at “{code}” in line {line}.", code=clip(text, 80), line=edit.node.lineno)
        return in_a_row(place, edit.hint)

    def _still_failed(self) -> list[Outcome] | None:
        """None unless all is right now, but for one special case, which is another fault."""
        left: list[Outcome] = []
        for trial in self.failed:
            if not _is_right(self.own.answer(trial), trial):
                left.append(trial)
                if _variety(left) > 1:
                    return None
        mended = [trial for trial in self.failed if trial not in left]
        if left and (_variety(mended) < ENOUGH or len(left) > len(mended)):
            return None
        passed = (t for t in self.trials if t not in self.failed)
        return left if all(_is_right(self.own.answer(t), t) for t in passed) else None

    def _sorting(self) -> str:
        """Sorting one of two columns that belong together."""
        call = self.failed[0].call
        assert call
        lengths = [len(each) if is_sequence(each) else None for each in call.arguments]
        function = next(f for f in self.own.functions if f.name == self.failed[0].name)
        for index, parameter in enumerate(function.args.args[: len(lengths)]):
            if lengths[index] and lengths.count(lengths[index]) > 1 and self._sorts(index):
                return say(
                    "Your answers are those for {name} sorted on its own, so that its items no "
                    "longer line up with the other input. Keep them together, as np.argsort can.",
                    name=parameter.arg,
                )
        return ""

    def _sorts(self, index: int) -> bool:
        """Equal items, and ties in what follows from them, may be settled in another way."""
        agreeing = 0
        for trial in self.failed:
            assert trial.call
            arguments = list(trial.call.arguments)
            column: Any = arguments[index] if index < len(arguments) else None
            if not (is_array(column) and column.ndim == 1 and column.dtype.kind in "iuf"):
                return False
            arguments[index] = column[column.argsort()]
            theirs = self.solution.answer(trial, tuple(arguments))
            agreeing += _alike(self.answers[trial], theirs)
        return agreeing >= max(2 * ENOUGH, 0.75 * len(self.failed))

    def _omission(self) -> str:
        answered = [t for t in self.failed + self.trials if _is_plain(self.answers[t])]
        if len({repr(self.answers[trial]) for trial in answered}) <= ENOUGH:
            return ""
        if self.failed[0] not in answered:
            return ""
        for function in _small_functions(self.solution):
            for edit in _omissions(function):
                if self.solution.redefine(function, edit) and all(
                    _alike(self.answers[trial], self.solution.answer(trial)) for trial in answered
                ):
                    return edit.hint
            self.solution.run(function)
        return ""


def _omissions(function: ast.FunctionDef) -> Iterator[Edit]:
    """Ways to stop short of the solution."""
    for spot in edits.spots_in(function):
        if isinstance(spot.parent, ast.Return):
            for name in spot.variables:
                hint = say(
                    "You return a step on the way, which the solution calls {name}. "
                    "Read again what the task asks for.",
                    name=name,
                )
                yield spot.edit(name, hint)
        if isinstance(node := spot.node, ast.BinOp):
            for kept, lost in ((node.left, node.right), (node.right, node.left)):
                hint = say(
                    "Your answers are what the solution would give without its “{part}”.",
                    part=clip(ast.unparse(lost), 60),
                )
                if not isinstance(lost, ast.Constant) and TICK not in hint:
                    yield spot.edit(ast.unparse(kept), hint)


def _small_functions(program: Program) -> list[ast.FunctionDef]:
    return [each for each in program.functions if sum(1 for _ in ast.walk(each)) <= MAX_NODES]


def _is_right(answer: Any, trial: Outcome) -> bool:
    return _alike(answer, trial.expected[0], trial.tolerance)


def _alike(answer: Any, other: Any, tolerance: float = 1e-6) -> bool:
    try:
        return answer is not BROKEN and same(answer, other, tolerance)
    except Exception:  # the student's own class may refuse to be compared
        return False


def _is_plain(answer: Any) -> bool:
    """Whether it is data, and no NaN."""
    is_data = is_sequence(answer) or isinstance(answer, int | float | str | dict | set)
    return (is_data or hasattr(answer, "dtype")) and not _alike(answer, float("nan"))


def _variety(trials: list[Outcome]) -> int:
    return len({repr(trial.expected) for trial in trials})
