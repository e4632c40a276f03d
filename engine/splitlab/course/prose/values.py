"""How a value from the engine reads in a sentence."""

from __future__ import annotations

import html
import math
import re
from collections.abc import Callable, Iterable, Mapping
from numbers import Integral, Real

from splitlab.authoring.mistakes import did_you_mean
from splitlab.trees import numbers

# Whatever Markdown or one of its usual extensions could take for markup.
MARKUP = re.compile(
    r"""[\\`*_{}\[\]<>&"|\#$~^!+:=\t]
    |(?<!\S)-(?!\d)|(?<=-)-|(?<=\d)[.)](?!\S)  # a list, or a rule
    |(?<!\S)(?:\?(?=\?\?)|/(?=//)|[ ](?=[ ]))  # a fold, or indented code
    """,
    re.VERBOSE,
)
MAX_EXACT_DIGITS = 10  # significant digits: more than these are a calculation's tail


class Rounded(float):
    """Shows the places that the author asked for, without a tail of zeros."""

    places: int


def shown(value: object) -> str:
    """Raises ValueError for what has no place in a sentence."""
    if isinstance(value, str | bool):
        return str(value)
    if isinstance(value, Integral):
        return str(int(value))
    if isinstance(value, Rounded):
        return re.sub(r"(?<=\d)0+$", "", numbers.fixed(value, value.places))
    if isinstance(value, Real):
        return _number(float(value))
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(shown, value)) + "]"
    if value is None:
        raise ValueError("It has no value here. Remove it, or change the block")
    if callable(value):
        raise ValueError("It is a function. Call it, with `()`")
    if isinstance(value, Mapping) or type(value).__str__ is object.__str__:
        parts = did_you_mean("", names_in(value)).removesuffix(".")
        raise ValueError(f"It has several parts. Add a dot and the name of one. {parts}")
    return str(value)


def names_in(value: object) -> list[str]:
    names: Iterable[object] = value if isinstance(value, Mapping) else dir(value)
    return [str(name) for name in names if not str(name).startswith("_")]


def as_markdown(text: str) -> str:
    """Markdown that shows just this text."""
    return MARKUP.sub(lambda match: f"&#{ord(match[0])};", " ".join(re.split(r"\r\n?|\n", text)))


def as_text(markup: str) -> str:
    return html.unescape(re.sub(r"<[^>]*>", "", markup)).strip()


def _number(value: float) -> str:
    """In full if that is short. Otherwise three decimals, or three digits of a small number."""
    if not math.isfinite(value):
        raise ValueError("It is not a finite number. Check the calculation")
    text = numbers.short(value, MAX_EXACT_DIGITS)
    if text == numbers.short(value, 14):
        return text
    return numbers.fixed(value) if 0.1 <= abs(value) < 1e15 else numbers.short(value, 3)


def _round(value: float, precision: int = 0, method: str = "common") -> float:
    """Jinja's `round`, but halves go up, as they do in the widgets."""
    if method != "common":
        whole = {"ceil": math.ceil, "floor": math.floor}[method](value * 10**precision)
        value = whole / 10**precision
    if precision <= 0 or isinstance(value, int):
        unit: int = 10 ** max(-precision, 0)
        return int(numbers.fixed(value / unit, 0)) * unit
    rounded = Rounded(numbers.fixed(value, precision))
    rounded.places = precision
    return rounded


FILTERS: dict[str, Callable[..., object]] = {
    "round": _round,
    "fixed": numbers.fixed,
    "percent": numbers.percent,
}
