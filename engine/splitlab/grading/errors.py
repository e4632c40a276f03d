"""An exception as a student should see it: their own lines, what happened, and what to do."""

from __future__ import annotations

import traceback
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from typing import Any

from splitlab.grading import limits, slips
from splitlab.grading.meanings import meaning
from splitlab.grading.values import clip
from splitlab.words import say

SHOWN_FRAMES = 8
# How a 32-bit Python, which Pyodide is, refuses an allocation before trying it.
_TOO_BIG = (
    "array is too big",
    "Maximum allowed dimension exceeded",
    "Maximum allowed size exceeded",
    "index-sized integer",
    "too large to convert to C ssize_t",
)


@dataclass(frozen=True)
class Source:
    """A piece of code. `part` is "code", "earlier", "setup" or "tests"."""

    part: str
    text: str
    title: str = ""  # of an earlier exercise

    def line(self, number: int) -> str:
        lines = self.text.split("\n")
        return clip(lines[number - 1].strip(), 200) if 0 < number <= len(lines) else ""


@dataclass(frozen=True)
class Place:
    source: Source
    line: int
    function: str
    variables: dict[str, Any] = field(compare=False)

    @property
    def is_students(self) -> bool:
        return self.source.part in ("code", "earlier")


def places(error: BaseException, sources: dict[str, Source]) -> list[Place]:
    """The steps of a traceback that lie in the exercise's own code, outermost first."""
    steps = [
        (
            frame.f_code.co_filename,
            line,
            frame.f_code.co_name,
            {**frame.f_globals, **frame.f_locals},
        )
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_code.co_filename in sources
    ]
    if isinstance(error, SyntaxError):
        steps.append((error.filename or "", error.lineno or 1, "", {}))
    return [
        Place(sources[file], line or 1, "" if name.startswith("<") else name, variables)
        for file, line, name, variables in steps
        if file in sources
    ]


def describe(error: BaseException, sources: dict[str, Source], seconds: float) -> dict[str, Any]:
    """`line` is the one to mark in the editor; `origin` tells an author where it was raised."""
    steps = places(error, sources)
    own = [place.line for place in steps if place.source.part == "code"]
    students = [place for place in steps if place.is_students]
    advice = _advice(error, seconds)
    if students and not advice:
        last = students[-1]
        advice = slips.advice_on_error(error, last.source.text, last.line, last.variables)
    text = "" if isinstance(error, limits.Halt | SystemExit) else summary(error)
    return {
        "summary": text,
        "meaning": "" if advice else meaning(text),
        "advice": advice,
        "frames": _frames(students),
        "line": own[-1] if own else None,
        "origin": [steps[-1].source.part, steps[-1].line] if steps else None,
    }


def advice_on_call(error: BaseException, sources: dict[str, Source]) -> str:
    """For an error inside a function that the student was given, or wrote earlier."""
    steps = places(error, sources)
    for caller, called in reversed(list(pairwise(steps))):
        if caller.source.part == "code" and called.source.part != "code" and called.function:
            return say(
                "The error arose inside {name}. Check what you give it in line {line}, "
                "and in which order.",
                name=called.function,
                line=caller.line,
            )
    return ""


def summary(error: BaseException) -> str:
    if isinstance(error, SyntaxError):
        return f"{type(error).__name__}: {error.msg}"
    # With the traceback at hand, Python adds its "Did you mean".
    report = traceback.TracebackException.from_exception(error, limit=0)
    return clip("".join(report.format_exception_only()).strip(), 600)


def _frames(steps: list[Place]) -> list[dict[str, Any]]:
    """Recursion and comprehensions repeat a line, which is shown once."""
    runs = [list(run) for _, run in groupby(steps, lambda place: (place.source, place.line))]
    frames = [
        {
            "exercise": place.source.title,
            "line": place.line,
            "function": place.function,
            "code": place.source.line(place.line),
            "times": 1 + repeats.count(place) if place.function else 1,
        }
        for place, *repeats in runs
    ]
    return frames if len(frames) <= SHOWN_FRAMES else frames[:2] + frames[2 - SHOWN_FRAMES :]


def _advice(error: BaseException, seconds: float) -> str:
    if isinstance(error, limits.OutOfTime):
        return say(
            "Your code was still running after {seconds} s, so it was stopped. "
            "Look for a loop that never ends.",
            seconds=f"{seconds:g}",
        )
    if isinstance(error, limits.TooMuchOutput):
        return say("Your code printed too much, so it was stopped. Look for a print in a loop.")
    if isinstance(error, limits.Crashed):
        return say("Your code crashed Python, or reached for something outside it.")
    if isinstance(error, limits.NoKeyboard):
        return say("input() cannot read the keyboard here. Put the value in a variable instead.")
    if isinstance(error, SystemExit):
        return say("Your code called exit(), which ends it early. Remove that call.")
    if isinstance(error, RecursionError):
        return say("A function kept calling itself. Give it a case that returns without a call.")
    if _is_out_of_memory(error):
        return say("Your code asked for more memory than there is. Check the sizes that it uses.")
    if isinstance(error, FileNotFoundError):
        return say("Code can open only the files that the exercise lists under `files:`.")
    if isinstance(error, ModuleNotFoundError) and error.name:
        return say("Only NumPy and Python's standard library can be imported here.")
    if isinstance(error, SyntaxError) and error.msg.startswith(
        ("invalid character", "invalid non-printable character")
    ):
        return say("Python needs plain ASCII punctuation and spaces. Retype that character.")
    return ""


def _is_out_of_memory(error: BaseException) -> bool:
    if isinstance(error, ValueError | OverflowError):
        return any(words in summary(error) for words in _TOO_BIG)
    return isinstance(error, MemoryError | limits.OutOfMemory)
