"""Ends code that runs too long, from the inside, so that the interpreter survives it.

A browser's worker takes no signals. So every loop and function of the code is given a call to
the clock. What no such call can reach, one endless operation in C, is ended by whoever owns the
process.
"""

from __future__ import annotations

import ast
from math import inf
from time import monotonic
from typing import TypeVar

TICK = "__tick__"
POLL_SECONDS = 0.05

Body = TypeVar("Body", ast.While, ast.For, ast.FunctionDef)


class Halt(BaseException):
    """Ends a run. It is no Exception, so that a student's `except Exception` lets it through."""


class OutOfTime(Halt):
    pass


class OutOfMemory(Halt):
    pass


class Crashed(Halt):
    """The student's interpreter broke down, or reached for what lies outside it."""


class Stopped(Halt):
    pass


class TooMuchOutput(Halt):
    pass


class NoKeyboard(Halt):
    pass


class Supervisor:
    """Whoever started the grader, and will end it by force if it goes quiet."""

    def begin(self) -> None:
        """A piece of code starts, with the whole time limit before it."""

    def poll(self) -> None:
        """Called often while code runs. Raises Stopped or OutOfMemory to end it."""

    def warned(self, warning: Warning) -> None:
        """The code caused a warning. Raising makes an error of it."""

    @staticmethod
    def adapt(tree: ast.Module) -> ast.Module:
        """Each piece of code passes through this before it is compiled."""
        return tree


class Clock:
    def __init__(self, seconds: float, supervisor: Supervisor) -> None:
        supervisor.begin()
        self._supervisor = supervisor
        self._deadline = monotonic() + seconds
        self._polled = self._looked = monotonic()
        self._skips = 0

    def stop(self) -> None:
        """A function of this run may be an input of a later one, which has its own clock."""
        self._polled = inf

    def tick(self) -> bool:
        self._skips -= 1
        if self._skips < 0:
            self.look()
        return True

    def look(self) -> None:
        """Raising leaves the next look due, so code that swallows a Halt gets it again."""
        now = monotonic()
        if now - self._polled >= POLL_SECONDS:
            self._supervisor.poll()
            if now >= self._deadline:
                raise OutOfTime
            self._polled = now
        # Reading the time costs more than a turn of a tight loop, so such a loop reads it seldom.
        self._skips = 30 if now - self._looked < 0.001 else 0
        self._looked = now


class _Ticks(ast.NodeTransformer):
    def _tick_first(self, node: Body) -> Body:
        self.generic_visit(node)
        has_docstring = isinstance(node, ast.FunctionDef) and ast.get_docstring(node) is not None
        node.body.insert(int(has_docstring), ast.copy_location(ast.Expr(_tick(node)), node))
        return node

    visit_While = visit_For = visit_FunctionDef = _tick_first

    def visit_comprehension(self, node: ast.comprehension) -> ast.comprehension:
        self.generic_visit(node)
        node.ifs.insert(0, _tick(node.iter))
        return node


def _tick(place: ast.stmt | ast.expr) -> ast.expr:
    name = ast.copy_location(ast.Name(TICK, ast.Load()), place)
    return ast.copy_location(ast.Call(name, [], []), place)


def with_ticks(tree: ast.Module) -> ast.Module:
    """The same program, on the same lines, calling `TICK` in every loop and function."""
    _Ticks().visit(tree)
    return tree
