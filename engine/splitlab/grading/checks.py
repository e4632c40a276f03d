"""An exercise's tests: `check`, `compare` and plain asserts, each recorded as an outcome.

A failure does not end the tests, because a likely mistake is recognised by the outputs on every
checked input.
"""

from __future__ import annotations

import inspect
import traceback
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from splitlab.grading import cases
from splitlab.grading.arrays import is_array
from splitlab.grading.cases import Arguments, Case
from splitlab.grading.indices import fault_as_indices
from splitlab.grading.outcomes import Call, Outcome, fingerprint
from splitlab.grading.output import Console
from splitlab.grading.recording import RECORDER
from splitlab.grading.values import TOLERANCE, clip, fresh, same, settled, show_briefly
from splitlab.words import say, say_count

Function = Callable[..., Any]
Answers = dict[tuple[int, int], list[Case]]  # by a `compare`'s line, and its turn on that line

MAX_DIFFERENCES = 6  # one is shown, and the others help to tell mistakes apart
_NOT_GIVEN = object()
_USAGE = "A check names the function, then its arguments, as in `check(f, 1, expected=1)`."
_COMPARE_USAGE = "Write `compare(f, inputs)`, where `inputs(rng, size)` returns f's arguments."


@dataclass(frozen=True)
class _Standard:
    tolerance: float
    as_indices: bool


class Checks:
    def __init__(
        self,
        names: dict[str, Any],
        students: dict[str, Any],
        console: Console,
        answers: Answers | None,
    ) -> None:
        """`names` are the tests' globals; `students` are those that the student's code made.

        Without `answers`, the code is the solution, and its own are collected.
        """
        self.outcomes: list[Outcome] = []
        self.answers = answers or {}
        self._is_solution = answers is None
        self._names = names
        self._students = students
        self._console = console
        self._calls: list[Call] = []
        self._trials: list[Outcome] = []
        self._turns: Counter[int] = Counter()
        console.turn_page()
        names.update({"check": self.check, RECORDER: self})
        # Among the builtins, so that an exercise may have a `compare` of its own.
        names["__builtins__"].update(compare=self.compare, nearly_tied=cases.nearly_tied)

    def check(
        self,
        function: Function,
        /,
        *arguments: Any,
        expected: Any = _NOT_GIVEN,
        tolerance: float = TOLERANCE,
        as_indices: bool = False,
        message: str = "",
        **keywords: Any,
    ) -> None:
        """Call `function` on copies of the arguments, and compare its result with `expected`."""
        if expected is _NOT_GIVEN:
            raise TypeError(f"`expected=` is missing. {_USAGE}")
        if not callable(function):
            raise TypeError(f"`{show_briefly(function)}` is not a function. {_USAGE}")
        call = Call(function, fresh(arguments), fresh(keywords))
        outcome = self._try(call, fresh(arguments), expected, _Standard(tolerance, as_indices))
        self._record(outcome, self._label(function, arguments, keywords), message)

    def compare(
        self,
        function: Function,
        inputs: cases.Maker,
        /,
        *,
        count: int = cases.COUNT,
        sizes: Sequence[int] = cases.SIZES,
        tolerance: float = TOLERANCE,
        as_indices: bool = False,
        message: str = "",
    ) -> None:
        """Hold `function` against the solution's, and report the smallest input that differs."""
        if not callable(function) or not callable(inputs):
            raise TypeError(_COMPARE_USAGE)
        line = self._line()
        self._turns[line] += 1
        key = (line, self._turns[line])
        if self._is_solution:
            made = cases.seeded_inputs(inputs, count, sizes)
            self.answers[key] = [self._solve(function, arguments) for arguments in made]
            return
        if key not in self.answers:
            raise RuntimeError("The solution never reaches this `compare`.")
        known, standard = self.answers[key], _Standard(tolerance, as_indices)
        trials = enumerate(self._try_case(function, case, standard) for case in known)
        differences = list(islice(((n, t) for n, t in trials if not t.passed), MAX_DIFFERENCES))
        if not differences:
            label = say_count(
                "{name} on {n} more input",
                "{name} on {n} more inputs",
                len(known),
                name=self._name(function),
            )
            self._record(Outcome(True, self._console.transcript), label)
            return
        index, smallest = differences[0]
        smallest.evidence = [[n, trial.evidence] for n, trial in differences]
        self._record(smallest, self._label(function, known[index].arguments, {}), message)

    def asserted(self, holds: Any, message: Callable[[], Any], text: str, *names: str) -> None:
        """What an `assert` becomes. `names` are the variables that it reads."""
        values = [self._students[name] for name in names if name in self._students]
        outcome = self._after_calls(bool(holds))
        outcome.evidence += [fresh(value) for value in values if not _is_code(value)]
        self._record(outcome, clip(text, 200), "" if outcome.passed else str(message()))

    def watched(self, function: Any) -> Any:
        """What a called name becomes: a student's function has its calls noted."""
        if not inspect.isfunction(function) or function.__globals__ is self._names:
            return function
        if not any(function is value for value in self._students.values()):
            return function

        def noting(*arguments: Any, **keywords: Any) -> Any:
            call = Call(function, fresh(arguments), fresh(keywords))
            self._calls.append(call)
            value = function(*arguments, **keywords)
            call.value = fresh(value)
            return value

        return noting

    def abandon(self, error: BaseException) -> None:
        """The tests could not go on."""
        outcome = self._after_calls(False, error)
        call = outcome.call
        label = self._label(call.function, call.arguments, call.keywords) if call else ""
        self._record(outcome, label)

    def _solve(self, function: Function, arguments: Arguments) -> Case:
        self._calls = [Call(function, arguments, {})]
        used = tuple(map(fresh, arguments))
        case = Case(arguments, settled(function(*used)), used)
        self._calls = []
        return case

    def _try_case(self, function: Function, case: Case, standard: _Standard) -> Outcome:
        self._console.turn_page()
        used = tuple(map(fresh, case.arguments))
        outcome = self._try(Call(function, case.arguments, {}), used, case.expected, standard)
        if outcome.passed and not same(used, case.arguments_after):
            outcome.passed = False
            outcome.note = _on_arguments(same(case.arguments, case.arguments_after))
            outcome.evidence = ["arguments"]
        return outcome

    def _try(self, call: Call, arguments: Arguments, expected: Any, standard: _Standard) -> Outcome:
        """Make the call on these copies of its arguments."""
        self._calls.append(call)  # for `abandon`, if the run is halted within it
        outcome = Outcome(False, self._console.transcript, call=call, expected=[expected])
        outcome.tolerance = standard.tolerance
        self._trials.append(outcome)
        try:
            returned = call.function(*arguments, **fresh(call.keywords))
            call.value = settled(returned)
        except Exception as error:
            outcome.error = error
        else:
            if same(call.value, expected, standard.tolerance):
                outcome.note = fault_as_indices(returned, call.value) if standard.as_indices else ""
                outcome.passed = not outcome.note
        if not outcome.passed:
            outcome.evidence = [call.value, fingerprint(outcome.error)]
        return outcome

    def _after_calls(self, passed: bool, error: BaseException | None = None) -> Outcome:
        """An outcome that rests on the calls that the tests have made since the one before."""
        last = self._calls[-1] if self._calls else None
        evidence = [fingerprint(error), *(call.value for call in self._calls)]
        return Outcome(passed, self._console.transcript, call=last, error=error, evidence=evidence)

    def _record(self, outcome: Outcome, label: str, message: str = "") -> None:
        outcome.label, outcome.message, outcome.line = label, message, self._line(outcome.error)
        outcome.trials = self._trials
        self.outcomes.append(outcome)
        self._calls = []
        self._console.turn_page()

    def _line(self, error: BaseException | None = None) -> int:
        """Where the tests are now, or where they were when they raised."""
        steps = [*traceback.walk_stack(inspect.currentframe())]
        steps += traceback.walk_tb(error.__traceback__ if error else None)
        return next((line for frame, line in steps if frame.f_globals is self._names), 1)

    def _label(self, function: Function, arguments: Arguments, keywords: dict[str, Any]) -> str:
        words = [self._brief(value) for value in arguments]
        words += [f"{name}={self._brief(value)}" for name, value in keywords.items()]
        return f"{self._name(function)}({', '.join(words)})"

    def _name(self, function: Function) -> str:
        name: str = getattr(function, "__name__", "")
        return name if name.isidentifier() else self._brief(function)

    def _brief(self, value: Any) -> str:
        """An array or a function goes by its name, where the tests have one for it."""
        names = [name for name, named in self._names.items() if named is value]
        has_name = names and (is_array(value) or callable(value))
        return names[0] if has_name else show_briefly(value)


def _on_arguments(should_stay: bool) -> str:
    if should_stay:
        return say(
            "The answer is right, but your function changed what it was given, "
            "which the caller still needs. Work on a copy."
        )
    return say("Your function does not change its arguments in the way that the task asks.")


def _is_code(value: Any) -> bool:
    return callable(value) or inspect.ismodule(value)
