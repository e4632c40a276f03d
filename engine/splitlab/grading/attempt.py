"""One run of one piece of code: the setup, the earlier exercises, the code, then the tests."""

from __future__ import annotations

import ast
import builtins
import warnings
from collections.abc import Callable
from dataclasses import dataclass, field, fields, replace
from typing import Any

from splitlab.grading import checks, isolation, limits
from splitlab.grading.errors import Source
from splitlab.grading.outcomes import Outcome
from splitlab.grading.output import Console, Transcript
from splitlab.grading.pictures import Easel
from splitlab.grading.programs import changed_names, compiled, imported_names
from splitlab.grading.values import clip, fresh
from splitlab.words import say

Names = dict[str, Any]

_BUILT_IN = frozenset([*vars(builtins), "compare", "nearly_tied", "draw_tree", "draw_split"])


@dataclass(frozen=True)
class Earlier:
    title: str
    code: str
    solution: str
    is_borrowed: bool = False  # from another lesson


@dataclass(frozen=True)
class Task:
    """Everything about an exercise but the student's code."""

    tests: str = ""
    solution: str = ""
    setups: list[str] = field(default_factory=list)
    earlier: list[Earlier] = field(default_factory=list)
    files: dict[str, str] = field(default_factory=dict)
    seconds: float = 5

    @classmethod
    def of(cls, request: dict[str, Any]) -> Task:
        given = {each.name: request[each.name] for each in fields(cls) if each.name in request}
        given["earlier"] = [Earlier(**each) for each in request.get("earlier", [])]
        return cls(**given)

    def solved(self) -> Task:
        """The same task, built on the solutions of the earlier exercises."""
        return replace(self, earlier=[replace(e, code=e.solution) for e in self.earlier])


class Attempt:
    def __init__(
        self, task: Task, code: str, supervisor: limits.Supervisor, answers: checks.Answers | None
    ) -> None:
        """`answers` are the solution's, for `compare`. Without them, this attempt collects them."""
        self.task = task
        self.code = code
        self.sources: dict[str, Source] = {}  # by the file name in their tracebacks
        self.printed = Transcript()
        self.value: str | None = None  # of the last expression
        self.error: BaseException | None = None  # raised before the tests began
        self.outcomes: list[Outcome] = []
        self.set_up: Names = {}  # the names that the setups leave
        self.answers = answers
        self._supervisor = supervisor
        self._console = Console()
        texts = [code, task.tests, *task.setups, *(earlier.code for earlier in task.earlier)]
        isolation.load_numpy_for(texts, task.tests)
        self._clock = limits.Clock(task.seconds, supervisor)
        isolation.isolated(self._run, self._console, task.files)
        self._clock.stop()

    @property
    def was_halted(self) -> bool:
        return isinstance(self.outcomes[-1].error if self.outcomes else self.error, limits.Halt)

    def with_code(self, code: str) -> Attempt:
        return Attempt(self.task, code, self._supervisor, self.answers)

    def _run(self, modules: isolation.Modules) -> None:
        warnings.showwarning = self._show_warning
        try:
            given = self._given(modules)
            self.printed = self._console.turn_page()
            names = copy_of(given)
            value = self._execute(Source("code", self.code), names)
            self.value = None if value is None or value is ... else clip(repr(value), 5000)
        except BaseException as error:
            self.error = error
            return
        self._test(given, _made(names, given, self.task.solution))

    def _given(self, modules: isolation.Modules) -> Names:
        """The names that the code starts with."""
        easel = Easel(self._console)
        tools = {
            "__import__": modules.import_,
            limits.TICK: self._clock.tick,
            "draw_tree": easel.draw_tree,
            "draw_split": easel.draw_split,
        }
        given: Names = {"__name__": "__main__", "__builtins__": vars(builtins) | tools}
        for setup in self.task.setups:
            self._execute(Source("setup", setup), given)
        self.set_up = given
        for earlier in self.task.earlier:
            names = copy_of(given)  # globals of its own, so that two helpers may share a name
            self._execute(Source("earlier", earlier.code, earlier.title), names)
            made = _made(names, given, earlier.solution)
            if earlier.is_borrowed:  # or code that leans on a helper would fail on another device
                shared = changed_names(earlier.solution) | imported_names(earlier.solution)
                made = {name: v for name, v in made.items() if shared & {name, "*"}}
            given = given | made
        return given

    def _test(self, given: Names, made: Names) -> None:
        if not self.task.tests:
            return
        isolation.seed(0)  # the student and each likely mistake must meet the same inputs
        names = given | made | {"__builtins__": dict(given["__builtins__"])}
        recorder = checks.Checks(names, made, self._console, self.answers)
        try:
            self._execute(Source("tests", self.task.tests), names)
        except BaseException as error:
            recorder.abandon(error)
        self.outcomes, self.answers = recorder.outcomes, recorder.answers

    def _execute(
        self, source: Source, names: Names, *rewrites: Callable[[ast.Module], ast.Module]
    ) -> Any:
        """Run the source, and return its last line's value as a notebook would."""
        file = f"<{source.part} {len(self.sources)}>"
        self.sources[file] = source
        # The student's code is compiled anew, so that its syntax warnings show each time.
        prepare = compiled.__wrapped__ if source.part == "code" else compiled
        statements, expression = prepare(
            source.text, file, source.part == "tests", self._supervisor.adapt, *rewrites
        )
        exec(statements, names)
        value = eval(expression, names)
        self._clock.look()  # in case a bare `except` swallowed the halt
        return value

    def _show_warning(
        self, message: Any, category: type, filename: str, lineno: int, *_: Any, **__: Any
    ) -> None:
        self._supervisor.warned(message)
        text = f"{category.__name__}: {message}"
        if filename in self.sources and self.sources[filename].part == "code":
            text = say("Line {line}: {warning}", line=lineno, warning=text)
        self._console.write(text + "\n")


def copy_of(names: Names) -> Names:
    return {name: dict(v) if name == "__builtins__" else fresh(v) for name, v in names.items()}


def _made(names: Names, given: Names, solution: str) -> Names:
    """What code hands on. Given names and builtins stay, unless changing them is the exercise."""
    changed, imported = changed_names(solution), imported_names(solution)

    def is_free(name: str) -> bool:
        hides_builtin = name in _BUILT_IN and not imported & {name, "*"}
        return name not in given and not hides_builtin

    return {name: value for name, value in names.items() if name in changed or is_free(name)}
