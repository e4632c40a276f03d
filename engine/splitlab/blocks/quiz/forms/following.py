"""What a blank would hold if the student's own earlier blanks were right.

A formula is a number, or a list: `["blank", 0]` is the first blank, and `["-", A, B]` is A − B.
"""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from splitlab.ui.widget import Json

OPERATORS: dict[str, Callable[..., float]] = {
    "+": lambda a, b: a + b,
    "-": lambda a, b: a - b,
    "*": lambda a, b: a * b,
    "/": lambda a, b: a / b,
    "**": math.pow,
}
FUNCTIONS: dict[str, Callable[..., float]] = {
    "abs": abs,
    "exp": math.exp,
    "ln": math.log,
    "log2": math.log2,
    "sqrt": math.sqrt,
    "max": max,
    "min": min,
}


def follow(blank: Json, numbers: Sequence[float | None]) -> Json | None:
    """As the blank has its right answer. None if nothing follows from these numbers."""
    try:
        if "largest" in blank:
            values = [_value(["blank", place], numbers) for place, _ in blank["largest"]]
            top = [word for (_, word), v in zip(blank["largest"], values) if v == max(values)]
            return {"words": top} if len(top) == 1 else None
        value = _value(blank["follows"], numbers) if "follows" in blank else None
    except (ArithmeticError, TypeError, ValueError):
        return None
    return {"answer": value} if value is not None and value - value == 0 else None


def _value(formula: Any, numbers: Sequence[float | None]) -> float:
    if not isinstance(formula, list):
        return float(formula)
    name = formula[0]
    if name == "blank":
        return float(numbers[formula[1]])  # type: ignore[arg-type]  # None is the TypeError
    function = OPERATORS.get(name) or FUNCTIONS[name]
    return function(*[_value(part, numbers) for part in formula[1:]])
