"""An exercise's tests: `check(...)` calls and plain asserts, each recorded as an outcome.

A failure does not end the tests, because a likely mistake is recognised by the outputs on every
checked input.
"""

from __future__ import annotations

import ast
import inspect
import traceback
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from splitlab.grading.output import Console, Transcript
from splitlab.grading.values import TOLERANCE, clip, fresh, same, settled, show, show_briefly

RECORDER = "__checks__"
_NOT_GIVEN = object()
_USAGE = "A check names the function, then its arguments, as in `check(f, 1, expected=1)`."


@dataclass
class Call:
    function: Callable[..., Any]
    arguments: tuple[Any, ...]
    keywords: dict[str, Any]
    value: Any = None

    def inputs(self) -> list[list[str]]:
        """Each argument beside the name that the student gave it."""
        try:
            named = inspect.signature(self.function).bind(*self.arguments, **self.keywords)
            pairs = list(named.arguments.items())
        except (TypeError, ValueError):
            pairs = [("", value) for value in self.arguments] + list(self.keywords.items())
        return [[name, show(value)] for name, value in pairs]


@dataclass
class Outcome:
    label: str
    passed: bool
    outputs: list[Any]  # whatever the student's code gave since the outcome before
    printed: Transcript
    line: int  # in the tests
    call: Call | None = None
    expected: list[Any] = field(default_factory=list)  # one value, or none for an assert
    message: str = ""
    error: BaseException | None = None

    def resembles(self, other: Outcome) -> bool:
        return (
            self.passed == other.passed
            and type(self.error) is type(other.error)
            and same(self.outputs, other.outputs)
        )


class Checks:
    def __init__(self, names: dict[str, Any], students: dict[str, Any], console: Console) -> None:
        """`names` are the tests' globals; `students` are those that the student's code made."""
        self.outcomes: list[Outcome] = []
        self._names = names
        self._students = students
        self._console = console
        self._calls: list[Call] = []
        console.turn_page()
        names.update({"check": self.check, RECORDER: self})

    def check(
        self,
        function: Callable[..., Any],
        /,
        *arguments: Any,
        expected: Any = _NOT_GIVEN,
        tolerance: float = TOLERANCE,
        message: str = "",
        **keywords: Any,
    ) -> None:
        """Call `function` on copies of the arguments, and compare its result with `expected`."""
        if expected is _NOT_GIVEN:
            raise TypeError(f"`expected=` is missing. {_USAGE}")
        if not callable(function):
            raise TypeError(f"`{show_briefly(function)}` is not a function. {_USAGE}")
        label = self._label(function, arguments, keywords)
        call = Call(function, fresh(arguments), fresh(keywords))
        self._calls.append(call)
        try:
            call.value = settled(function(*fresh(arguments), **fresh(keywords)))
        except Exception as error:
            self._record(label, False, expected=[expected], message=message, error=error)
        else:
            passed = same(call.value, expected, tolerance)
            self._record(label, passed, expected=[expected], message=message)

    def asserted(self, holds: Any, message: Callable[[], Any], text: str, *names: str) -> None:
        """What an `assert` becomes. `names` are the variables that it reads."""
        values = [self._students[name] for name in names if name in self._students]
        data = [fresh(value) for value in values if not _is_code(value)]
        passed = bool(holds)
        self._record(clip(text, 200), passed, data, message="" if passed else str(message()))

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
        call = self._calls[-1] if self._calls else None
        label = self._label(call.function, call.arguments, call.keywords) if call else ""
        self._record(label, False, error=error)

    def _record(self, label: str, passed: bool, data: Any = (), **details: Any) -> None:
        outputs = [call.value for call in self._calls] + list(data)
        last = self._calls[-1] if self._calls else None
        printed = self._console.transcript
        line = self._line(details.get("error"))
        self.outcomes.append(Outcome(label, passed, outputs, printed, line, last, **details))
        self._calls = []
        self._console.turn_page()

    def _line(self, error: BaseException | None) -> int:
        """Where the tests are now, or where they were when they raised."""
        steps = [*traceback.walk_stack(inspect.currentframe())]
        steps += traceback.walk_tb(error.__traceback__ if error else None)
        return next((line for frame, line in steps if frame.f_globals is self._names), 1)

    def _label(self, function: Any, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> str:
        words = [self._brief(value) for value in arguments]
        words += [f"{name}={self._brief(value)}" for name, value in keywords.items()]
        name = getattr(function, "__name__", "")
        return f"{name if name.isidentifier() else self._brief(function)}({', '.join(words)})"

    def _brief(self, value: Any) -> str:
        """An array or a function goes by its name, where the tests have one for it."""
        names = [name for name, named in self._names.items() if named is value]
        has_name = names and (isinstance(value, np.ndarray) or callable(value))
        return names[0] if has_name else show_briefly(value)


def _is_code(value: Any) -> bool:
    return callable(value) or inspect.ismodule(value)


class _Recording(ast.NodeTransformer):
    def visit_Assert(self, node: ast.Assert) -> ast.stmt:
        names = sorted({name.id for name in ast.walk(node.test) if isinstance(name, ast.Name)})
        facts = [ast.Constant(text) for text in [ast.unparse(node.test), *names]]
        message = ast.Lambda(ast.arguments([], [], None, [], [], None, []), ast.Constant(""))
        message.body = node.msg or message.body
        call = _recorder_call("asserted", self.visit(node.test), message, *facts)
        return ast.copy_location(ast.Expr(call), node)

    def visit_Call(self, node: ast.Call) -> ast.Call:
        self.generic_visit(node)
        if isinstance(node.func, ast.Name):
            node.func = _recorder_call("watched", node.func)
        return node


def _recorder_call(method: str, *arguments: ast.expr) -> ast.Call:
    function = ast.Attribute(ast.Name(RECORDER, ast.Load()), method, ast.Load())
    return ast.Call(function, list(arguments), [])


def recording(tests: ast.Module) -> ast.Module:
    """The same tests, with their asserts and calls reported to a `Checks`."""
    _Recording().visit(tests)
    return ast.fix_missing_locations(tests)
