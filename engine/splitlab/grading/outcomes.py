"""What one check found."""

from __future__ import annotations

import inspect
import math
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from splitlab.grading.output import Transcript
from splitlab.grading.values import TOLERANCE, same, show


@dataclass
class Call:
    function: Callable[..., Any]
    arguments: tuple[Any, ...]
    keywords: dict[str, Any]
    value: Any = None

    def inputs(self) -> list[list[str]]:
        return [[name, show(value)] for name, value in self.named()]

    def named(self) -> list[tuple[str, Any]]:
        """Each argument beside the name that the student gave it."""
        try:
            named = inspect.signature(self.function).bind(*self.arguments, **self.keywords)
            return list(named.arguments.items())
        except (TypeError, ValueError):
            return [("", value) for value in self.arguments] + list(self.keywords.items())


@dataclass(eq=False)
class Outcome:
    passed: bool
    printed: Transcript
    label: str = ""
    line: int = 1  # in the tests
    call: Call | None = None
    expected: list[Any] = field(default_factory=list)  # one value, or none for an assert
    message: str = ""  # the author's
    note: str = ""  # the grader's, where the value is right and something else is not
    error: BaseException | None = None
    evidence: list[Any] = field(default_factory=list)  # what a likely mistake is known by
    tolerance: float = TOLERANCE
    # Every call of these tests that has an expected value, with each of a `compare`'s.
    trials: list[Outcome] = field(default_factory=list, repr=False)

    @property
    def name(self) -> str:
        """Of the function that was called."""
        return getattr(self.call.function, "__name__", "") if self.call else ""

    def resembles(self, other: Outcome) -> bool:
        return self.passed == other.passed and same(self.evidence, other.evidence)

    def broke_down(self) -> bool:
        """Whether it failed with no answer at all: an exception, or NaN."""
        is_nan = self.call is not None and same(self.call.value, math.nan)
        return not self.passed and (self.error is not None or is_nan)


def fingerprint(error: BaseException | None) -> str:
    """Unrelated faults often share a type of exception, but seldom its words."""
    if error is None:
        return ""
    words = [argument for argument in error.args if isinstance(argument, str | int)]
    return re.sub(r"0x[0-9a-fA-F]+", "", f"{type(error).__name__} {words}")
