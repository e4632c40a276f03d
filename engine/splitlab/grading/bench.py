"""A place to try many versions of a function quickly, on the inputs of an exercise's checks."""

from __future__ import annotations

import ast
import warnings
from collections.abc import Callable
from contextlib import suppress
from time import process_time
from typing import Any

from splitlab.grading import isolation, limits
from splitlab.grading.arrays import loaded_numpy
from splitlab.grading.attempt import Attempt, Names, copy_of
from splitlab.grading.edits import NUMPY, Edit
from splitlab.grading.outcomes import Outcome
from splitlab.grading.values import fresh, settled

SECONDS = 1.5  # of the processor's time for all versions, as the student is waiting
CALL_SECONDS = 0.1
PATIENCE = 20  # a changed loop may never end: it gets this many times the turns of any before
BROKEN = object()  # the answer of a call that raised


class _Endless(BaseException):
    pass


class Program:
    """Code whose functions can be changed in `functions`, and then defined again."""

    def __init__(self, code: str, given: Names, bench: Bench) -> None:
        self.code, self._bench = code, bench
        self._turns = self._most_turns = 0
        self._is_changed = False
        self._names = copy_of(given) | {NUMPY: loaded_numpy()}
        self._names["__builtins__"][limits.TICK] = self._tick
        statements = limits.with_ticks(ast.parse(code)).body
        self.functions = [each for each in statements if isinstance(each, ast.FunctionDef)]
        for statement in statements:
            self.run(statement)

    def run(self, statement: ast.stmt) -> bool:
        module = ast.Module([statement], [])
        return self._guarded(lambda: exec(compile(module, "<bench>", "exec"), self._names)) is None

    def redefine(self, function: ast.FunctionDef, edit: Edit) -> bool:
        """False if the changed function is not Python."""
        self._is_changed = True
        with suppress(SyntaxError), edit.made():
            return self.run(function)
        return False

    def answer(self, trial: Outcome, arguments: tuple[Any, ...] | None = None) -> Any:
        call = trial.call
        assert call
        copies = map(fresh, call.arguments if arguments is None else arguments)
        return self._guarded(
            lambda: settled(self._names[trial.name](*copies, **fresh(call.keywords)))
        )

    def _guarded(self, run: Callable[[], Any]) -> Any:
        self._bench.look()
        self._deadline, self._turns = process_time() + CALL_SECONDS, 0
        try:
            return run()
        except (Exception, SystemExit, _Endless, limits.TooMuchOutput, limits.NoKeyboard):
            return BROKEN

    def _tick(self) -> bool:
        self._turns += 1
        if not self._is_changed:
            self._most_turns = max(self._most_turns, self._turns)
        if self._turns > PATIENCE * (self._most_turns + 20) or process_time() > self._deadline:
            raise _Endless
        return True


class Bench(Attempt):
    """Runs `study` once the setup and the earlier exercises of `attempt` are in place."""

    def __init__(self, attempt: Attempt, study: Callable[[Bench], str]) -> None:
        self._study = study
        self.finding = ""
        super().__init__(attempt.task, attempt.code, attempt._supervisor, attempt.answers)

    def program(self, code: str) -> Program:
        return Program(code, self._names, self)

    def look(self) -> None:
        self._console.turn_page()
        self._clock.look()
        if process_time() > self._deadline:
            raise limits.OutOfTime

    def _run(self, modules: isolation.Modules) -> None:
        warnings.simplefilter("ignore")
        with suppress(limits.Halt, Exception):  # whatever the code does, its report must stand
            self._names = self._given(modules)
            self._deadline = process_time() + SECONDS
            self.finding = self._study(self)
