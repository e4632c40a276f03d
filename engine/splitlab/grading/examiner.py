"""The tests' side of an examination. The student's code runs in another interpreter, and reaches
this one only as the values that it returns."""

from __future__ import annotations

import ast
import inspect
import json
import sys
from collections.abc import Callable
from typing import Any

from splitlab.grading import checks, isolation, limits, papers
from splitlab.grading.attempt import Attempt, Names, Task, copy_of
from splitlab.grading.border import Ask, Border, Json, NotPlain, StandIn
from splitlab.grading.candidate import random_states, set_random_states
from splitlab.grading.errors import Source
from splitlab.grading.outcomes import Outcome
from splitlab.grading.programs import imports_of
from splitlab.grading.recording import RECORDER

Uses = set[tuple[str, str]]  # an operation on a stand-in, and the kind of its other operand
_INSIDES = ("__code__", "__globals__", "__closure__", "__defaults__")


class Examiner(Attempt):
    """Making one readies it, and `hear` runs the tests."""

    def __init__(self, request: Json, supervisor: limits.Supervisor, ask: Ask) -> None:
        self.request = request
        self.suites: dict[str, list[Outcome]] = {suite: [] for suite in papers.SUITES}
        self.uses: Uses = set()
        self._ask, self._supervisor = ask, supervisor

    def hear(self, greeting: str, answers: dict[str, checks.Answers], allowed: Uses | None) -> None:
        """`answers` are the solution's, for each suite's `compare`. The tests may do to the
        student's objects what they did to the solution's; None allows all, to find that out."""
        self._greeting, self._answers, self._allowed = json.loads(greeting), answers, allowed
        task = Task.of(self.request).solved()
        super().__init__(task, self.request["code"], self._supervisor, None)
        self.outcomes = [outcome for outcomes in self.suites.values() for outcome in outcomes]

    def serve(self, message: str) -> str:
        """The student's code calls a function that the tests gave it."""
        return self._border.serve(message)

    def _run(self, modules: isolation.Modules) -> None:
        isolation.seed(0)
        try:
            given = self._given(modules)
            self._execute(Source("setup", imports_of(self.task.solution)), given)
            self._border = _TestsBorder(self._ask, self.set_up, self)
            self._border.check_for_halt(self._greeting)
            if "error" in self._greeting:
                raise self._border.rebuilt(self._greeting["error"])
            for suite in papers.SUITES:
                if self.request[suite]:
                    self._run_suite(suite, copy_of(given))
        except BaseException as error:
            self.error = error

    def _run_suite(self, suite: str, names: Names) -> None:
        self._border.plain_only = False
        made = {}
        for name in papers.students_names(self.request, suite):
            if not inspect.ismodule(names.get(name)):
                names.pop(name, None)
                if name in self._greeting["names"]:
                    made[name] = self._border.decode(self._greeting["names"][name])
        names |= made
        self._border.plain_only = suite == "hidden_tests"
        isolation.seed(0)
        recorder = checks.Checks(names, made, self._console, self._answers[suite])
        self.suites[suite] = recorder.outcomes
        try:
            self._execute(Source("tests", self.request[suite]), names, _outsides_only, _carrying_on)
        except BaseException as error:
            recorder.abandon(error)
            raise


class _TestsBorder(Border):
    def __init__(self, ask: Ask, given: Names, examiner: Examiner) -> None:
        super().__init__(ask, given)
        self.plain_only = False
        self._examiner = examiner
        self._shares_random = papers.shares_random(examiner.request)

    def operate(self, operation: str, target: Any, arguments: tuple[Any, ...], named: Json) -> Any:
        if isinstance(target, StandIn) and (self.plain_only or not self._may(operation, arguments)):
            raise NotPlain(target._kind)
        return super().operate(operation, target, arguments, named)

    def _may(self, operation: str, arguments: tuple[Any, ...]) -> bool:
        """Or an object that says it equals everything would pass every test of a number."""
        operand = type(arguments[0]).__name__ if operation in ("eq", "ne") else ""
        use = (operation, arguments[0] if operation == "getattr" else operand)
        self._examiner.uses.add(use)
        return self._examiner._allowed is None or use in self._examiner._allowed

    def operation(self, name: str) -> Callable[..., Any]:
        """An attribute of a test's function would lead to the expected values."""
        if name != "call" or self.plain_only:
            raise NotPlain("function")
        return super().operation(name)

    def is_of_setup(self, kind: type) -> bool:
        """The inputs of a `compare` come from an earlier run of the setup."""
        return kind.__name__ in self._classes

    def encode_object(self, value: Any) -> list[Any]:
        if self.plain_only:
            raise NotPlain(type(value).__name__)
        return super().encode_object(value)

    def decode_object(self, kind: str, *parts: Any) -> Any:
        if self.plain_only:
            raise NotPlain({"object": parts[-2:][0], "instance": parts[0]}.get(kind, "function"))
        return super().decode_object(kind, *parts)

    def enclosures(self) -> Json:
        return {"random": self.encode(random_states()) if self._shares_random else None}

    def receive(self, message: Json) -> None:
        sys.stdout.write(message["printed"])
        if self._shares_random:
            set_random_states(*self.decode(message["random"]))

    def rebuilt(self, told: Json) -> Exception:
        error = super().rebuilt(told)
        vars(error)["told"] = told
        return error


def _outsides_only(tests: ast.Module) -> ast.Module:
    """A look inside a function must fail, as it would see the stand-in, and might pass on that."""
    for node in ast.walk(tests):
        if isinstance(node, ast.Attribute) and node.attr in _INSIDES:
            node.attr = f"{node.attr} to look at"
    return tests


def _carrying_on(tests: ast.Module) -> ast.Module:
    """Each check has its own marks, so an exception ends only the statement that it is in."""
    tests.body = _guarded(tests.body)
    return ast.fix_missing_locations(tests)


def _guarded(statements: list[ast.stmt]) -> list[ast.stmt]:
    guards = []
    for statement in statements:
        if isinstance(statement, ast.For):
            statement.body = _guarded(statement.body)
        text = f"try: pass\nexcept Exception as __error__: {RECORDER}.abandon(__error__)"
        if isinstance(statement, ast.Assign):  # or the next check would see an earlier value
            text += "".join(f"; globals().pop({name!r}, 0)" for name in _bound(statement))
        guard = ast.parse(text).body[0]
        for node in ast.walk(guard):
            ast.copy_location(node, statement)
        assert isinstance(guard, ast.Try)
        guard.body = [statement]
        guards.append(guard)
    return list(guards)


def _bound(assignment: ast.Assign) -> list[str]:
    names = [node for target in assignment.targets for node in ast.walk(target)]
    return [n.id for n in names if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
