"""Puts what goes wrong in a course's own code at its file and line."""

from __future__ import annotations

import inspect
import traceback
from typing import Any

from splitlab.assets import course_code
from splitlab.authoring.mistakes import Mistake

FOLDER = "blocks"


class CodeError(Exception):
    def __init__(self, mistake: Mistake) -> None:
        super().__init__(str(mistake))
        self.mistake = mistake


def in_own_code(error: BaseException) -> Mistake | None:
    """At the author's last line before the error. None if no code of theirs was running."""
    if isinstance(error, CodeError):
        return error.mistake
    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
        if file := file_of(frame.f_globals.get("__name__", "")):
            return Mistake(file, line, described(error, frame.f_globals["__name__"]))
    return None


def described(error: BaseException, module: str) -> str:
    """On one line, and without the package's digest."""
    text = str(error).partition("\n")[0].replace(module.partition(".")[0], FOLDER).rstrip(".")
    return f"This raises {type(error).__name__}{': ' if text else ''}{text}."


def at_definition(defined: Any, message: str) -> Mistake:
    """Of a function or a class."""
    try:
        line = inspect.getsourcelines(defined)[1]
    except (OSError, TypeError):
        line = 1
    return Mistake(file_of(defined.__module__) or FOLDER, line, message)


def file_of(module: str) -> str | None:
    found = course_code.find(module)
    return f"{FOLDER}/{found[1]}" if found else None
