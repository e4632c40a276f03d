"""Advice from how a function's answers relate to the right ones.

A sentence about all the answers holds in every trial that gave one.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from numbers import Integral, Real
from typing import Any

from splitlab.grading.arrays import is_array, unwrapped
from splitlab.grading.outcomes import Outcome
from splitlab.grading.values import is_sequence, same, show_briefly
from splitlab.words import in_a_row, say

ENOUGH = 3  # different right answers, below which a pattern among numbers may be chance
MAX_PARTS = 4  # of an answer such as `left, right`
_BASES = {"2": 2, "e": math.e, "10": 10}


@dataclass(frozen=True)
class Pair:
    """An answer beside the right one. Sequences are lists, and numbers Python's own."""

    got: Any
    right: Any
    inputs: dict[str, Any]
    tolerance: float

    def fits(self, value: Any) -> bool:
        """Whether `value`, made from the answer, is the right one."""
        return same(value, self.right, self.tolerance)

    @property
    def is_wrong(self) -> bool:
        return not self.fits(self.got)


Claim = tuple[Callable[[Pair], object], str]


def relation(shown: Outcome) -> str:
    """What leads from the answers to the right ones, in the shown check and the other trials."""
    return _found(shown, _relation)


def difference(shown: Outcome) -> str:
    """How the answers differ from the right ones: weaker advice, for when there is no other."""
    if not shown.expected or shown.error:
        return ""
    pairs = _pairs(shown)
    first, wrong = pairs[0], [pair for pair in pairs if pair.is_wrong]
    if _has_nan(first.got) and not _has_nan(first.right):
        return say(
            "Your answer holds nan or inf. Look for 0 / 0, the mean of no items, "
            "or the logarithm of a number that is not above 0."
        )
    if found := _found(shown, _difference):
        return found
    failed = [trial for trial in shown.trials if trial.name == shown.name and not trial.passed]
    if _variety(pairs) <= ENOUGH or not (first.is_wrong and _is_number(first.right)):
        return ""
    if len(failed) > 1 and all(same(trial.expected, shown.expected) for trial in failed):
        return say(
            "Your function fails only where the answer is {value}. Look at that case.",
            value=show_briefly(first.right),
        )
    claims: list[Claim] = [
        (lambda p: p.got < p.right, say("Each of your wrong answers is too small.")),
        (lambda p: p.got > p.right, say("Each of your wrong answers is too large.")),
    ]
    return _first_true(wrong, claims) if len(wrong) > 2 * ENOUGH else ""


def _found(shown: Outcome, find: Callable[[list[Pair]], str]) -> str:
    """In the whole answer, or in one part of an answer such as `left, right`."""
    if not shown.expected or shown.error or not (pairs := _pairs(shown))[0].is_wrong:
        return ""
    first = pairs[0]
    alike = [p for p in pairs if _holds(lambda p: len(p.got) == len(p.right) == len(first.got), p)]
    has_parts = type(shown.expected[0]) is tuple and isinstance(first.got, list)
    if not (has_parts and alike and alike[0] is first and 1 < len(first.right) <= MAX_PARTS):
        return find(pairs)
    if find is _relation and (text := find(pairs)):
        return text
    for index in range(len(first.right)):
        parts = [replace(p, got=p.got[index], right=p.right[index]) for p in alike]
        if parts[0].is_wrong and (text := find(parts)):
            return in_a_row(say("In part {n} of what you return:", n=index + 1), text)
    return ""


def _pairs(shown: Outcome) -> list[Pair]:
    """The shown one comes first."""
    others = [t for t in shown.trials if t is not shown and t.name == shown.name and not t.error]
    return [_pair(shown), *(pair for pair in map(_pair, others) if not _has_nan(pair.got))]


def _pair(trial: Outcome) -> Pair:
    assert trial.call
    inputs = {name: _plain(value) for name, value in trial.call.named() if name}
    return Pair(_plain(trial.call.value), _plain(trial.expected[0]), inputs, trial.tolerance)


def _plain(value: Any, depth: int = 6) -> Any:
    value = unwrapped(value)
    if is_array(value):
        return value.tolist()
    is_small = is_sequence(value) and depth and not value[10_000:]
    return [_plain(item, depth - 1) for item in value] if is_small else value


def _relation(pairs: list[Pair]) -> str:
    first, wrong = pairs[0], [pair for pair in pairs if pair.is_wrong]
    if _has_nan(first.got) or first.got is None:
        return ""
    return (
        _first_true(wrong, _on_form(first))
        or (_first_true(pairs, _on_numbers(first)) if _variety(pairs) >= ENOUGH else "")
        or (_first_true(pairs, _on_inputs(first)) if _variety(wrong) >= ENOUGH else "")
    )


def _difference(pairs: list[Pair]) -> str:
    first, wrong = pairs[0], [pair for pair in pairs if pair.is_wrong]
    if _variety(pairs) >= ENOUGH and _always(pairs, lambda p: same(p.got, first.got)):
        constant = say("Your answer is {value}, whatever the input.", value=show_briefly(first.got))
    else:
        constant = ""
    on_items = _first_true(wrong, _on_items(first)) if _is_flat(first.right) else ""
    return _on_kind(first) or constant or on_items


def _on_form(first: Pair) -> Iterator[Claim]:
    """The right answer is there, in another arrangement."""
    yield (
        lambda p: len(p.got) == 1 and p.fits(p.got[0]),
        say("The right answer is there, but inside a list or tuple of one item. Take it with [0]."),
    )
    if isinstance(first.right, list):
        yield (
            lambda p: _is_flat(p.right) and len(p.got) == 1 and isinstance(p.got[0], list),
            say("Your list stands inside another, as np.where() gives it. Take it with [0]."),
        )
        yield (
            lambda p: len(p.got) == 2 and p.fits(p.got[::-1]),
            say("Your two values are right, but swapped."),
        )
        yield (
            lambda p: len(p.got) == 2 and same(*p.got) and p.got[0] and not same(*p.right),
            say("Both parts of your answer are the same, though they should differ."),
        )
        yield (
            lambda p: all(len(item) == 1 for item in p.got) and p.fits([i[0] for i in p.got]),
            say("Each item is right, but stands in a list or tuple of its own. Take it with [0]."),
        )
        yield (
            lambda p: p.fits([list(column) for column in zip(*p.got, strict=True)]),
            say("Your rows are the right answer's columns. Transpose it."),
        )
        yield (
            lambda p: _is_mask(p.got) and p.fits([i for i, flag in enumerate(p.got) if flag]),
            say("You return True or False for each item. Return the positions of the true ones."),
        )
        yield (
            lambda p: _is_number(p.got) and p.got == len(p.right),
            say("You return how many items there are. Return the items themselves."),
        )
    elif _is_number(first.right) and isinstance(first.got, list):
        yield (
            lambda p: len(p.got) <= MAX_PARTS and p.fits(p.got[0]),
            say("Your first value is the right answer. Return it alone."),
        )
        yield (
            lambda p: len(p.got) <= MAX_PARTS and p.fits(p.got[-1]),
            say("Your last value is the right answer. Return it alone."),
        )
        yield (
            lambda p: p.fits(sum(p.got)),
            say("You return several values, and their sum is the right answer. Add them up."),
        )


def _on_numbers(first: Pair) -> Iterator[Claim]:
    """One formula leads from every right answer to the student's."""

    def undone_by(undo: Callable[[Any], Any]) -> Callable[[Pair], bool]:
        return lambda p: p.fits(_each(undo, p.got))

    def made_by(make: Callable[[Any], Any]) -> Callable[[Pair], bool]:
        return lambda p: same(p.got, _each(make, p.right), 1e-9)

    yield undone_by(lambda v: -v), say("Your answers have the right size, but the wrong sign.")
    yield undone_by(lambda v: 1 - v), say("Each of your answers is 1 minus the right one.")
    yield undone_by(lambda v: 1 / v), say("Each of your answers is 1 divided by the right one.")
    yield made_by(lambda v: v * v), say("Each of your answers is the square of the right one.")
    yield made_by(math.sqrt), say("Each of your answers is the square root of the right one.")
    for cut in (int, math.floor):
        yield made_by(cut), say("Your answers have lost their decimals, as with int() or //.")
    for digits in range(7):
        yield (
            made_by(lambda v: round(v, digits)),  # noqa: B023  (used before the next turn)
            say("Your answers are right, but rounded. Return them with all their digits."),
        )
    differing = [(a, b) for a, b in zip(_numbers(first.got), _numbers(first.right)) if a != b]
    for got, right in differing[:1]:
        if max(abs(got), abs(right)) > 1e300:
            return
        if got and right:
            factor = got / right
            yield undone_by(lambda v: v / factor), _on_factor(factor)  # noqa: B023
        step = got - right
        size = f"{abs(step):.3g}"
        yield (
            undone_by(lambda v: v - step),  # noqa: B023
            say("Each of your numbers is too large by {size}.", size=size)
            if step > 0
            else say("Each of your numbers is too small by {size}.", size=size),
        )


def _on_factor(factor: float) -> str:
    text = say("Each of your answers is {factor} times the right one.", factor=f"{factor:.4g}")
    for used, base in _BASES.items():
        for needed, other in _BASES.items():
            if used != needed and math.isclose(abs(factor), math.log(other, base), rel_tol=1e-4):
                cause = say(
                    "A logarithm to base {used} does that, where base {needed} is needed.",
                    used=used,
                    needed=needed,
                )
                return in_a_row(text, cause, say("The sign is wrong too.") if factor < 0 else "")
    return text


def _on_inputs(first: Pair) -> Iterator[Claim]:
    """One of the inputs leads from the answer to the right one."""
    for name, value in first.inputs.items():
        if isinstance(value, list):
            yield from _on_input(name)


def _on_input(name: str) -> Iterator[Claim]:
    def picked(pair: Pair, positions: Any) -> Any:
        return _each(pair.inputs[name].__getitem__, positions)

    yield (
        lambda p: p.fits(picked(p, p.got)),
        say("You return positions in {name}. Return what stands at those positions.", name=name),
    )
    yield (
        lambda p: same(p.got, picked(p, p.right)),
        say(
            "You return what {name} holds at the right positions. Return the positions.", name=name
        ),
    )
    yield (
        lambda p: p.fits(_each(lambda v: v / (len(p.inputs[name]) or 1), p.got)),
        say("Each of your answers is len({name}) times the right one.", name=name),
    )
    yield (
        lambda p: p.fits(_each(lambda v: v * len(p.inputs[name]), p.got)),
        say("Each of your answers is the right one divided by len({name}).", name=name),
    )
    yield (
        lambda p: p.got in p.inputs[name] and p.right not in p.inputs[name] and _is_number(p.got),
        say("Each of your answers is an item of {name}, and no right answer is.", name=name),
    )
    yield (
        lambda p: (
            min(p.inputs[name]) < p.right < max(p.inputs[name])
            and all((item <= p.got) == (item <= p.right) for item in p.inputs[name])
        ),
        say(
            "Your answers lie between the right two values of {name}, but not at the right point.",
            name=name,
        ),
    )
    for summary in (_mean, _median, min, max):
        yield (
            lambda p: _is_number(p.got) and same(p.got, summary(p.inputs[name])),  # noqa: B023
            say(
                "Your answer is always just {summary}({name}), which is not what the task asks.",
                summary=summary.__name__.strip("_"),
                name=name,
            ),
        )


def _on_kind(pair: Pair) -> str:
    got, right = pair.got, pair.right
    if callable(got):
        return say("You return a function, and not its result. Call it, with brackets: f().")
    if _kind(got) != _kind(right) and _kind(right) and got is not None:
        return say(
            "You return {got}, where the checks expect {right}.",
            got=_kind(got) or type(got).__name__,
            right=_kind(right),
        )
    if type(right) is int and type(got) is float and right and not got.is_integer():
        return say("You return a fraction, where the checks expect a whole number.")
    if isinstance(got, dict) and isinstance(right, dict) and got.keys() != right.keys():
        return say("Your dict should have the keys {keys}.", keys=show_briefly(list(right)))
    if (
        isinstance(got, list)
        and isinstance(right, list)
        and not _is_flat(right)
        and len(got) != len(right)
    ):
        return say(
            "The length of your answer is {got}, and should be {right}.",
            got=len(got),
            right=len(right),
        )
    return ""


def _on_items(first: Pair) -> Iterator[Claim]:
    """Two lists of plain items."""
    yield (
        lambda p: Counter(p.got) == Counter(p.right),
        say("You have the right items, in another order."),
    )
    yield (
        lambda p: len(p.got) > len(p.right) and set(p.got) == set(p.right),
        say("You have the right items, but some of them more than once."),
    )
    yield (
        lambda p: p.fits([*p.got, p.right[-1]]),
        say("The last item is missing. Look at where your loop or slice ends."),
    )
    yield (
        lambda p: p.fits([p.right[0], *p.got]),
        say("The first item is missing. Positions are counted from 0."),
    )
    if _holds(lambda p: Counter(p.got) < Counter(p.right), first):
        missing = show_briefly(list((Counter(first.right) - Counter(first.got)).elements()))
        yield lambda p: True, say("These items are missing: {items}.", items=missing)
    if _holds(lambda p: Counter(p.got) > Counter(p.right), first):
        extra = show_briefly(list((Counter(first.got) - Counter(first.right)).elements()))
        yield lambda p: True, say("These items do not belong: {items}.", items=extra)


def _kind(value: Any) -> str:
    if isinstance(value, bool):
        return say("True or False")
    if _is_number(value):
        return say("one number")
    if isinstance(value, list):
        is_nested = any(isinstance(item, list) for item in value)
        if _is_mask(value):
            return say("a list of True and False")
        return say("a list of lists") if is_nested else say("a list of values")
    kinds: dict[type, str] = {str: say("text"), dict: say("a dict"), set: say("a set")}
    return kinds.get(type(value), "")


def _first_true(pairs: list[Pair], claims: Any) -> str:
    return next((text for claim, text in claims if _always(pairs, claim)), "")


def _always(pairs: list[Pair], claim: Callable[[Pair], object]) -> bool:
    return all(_holds(claim, pair) for pair in pairs)


def _holds(claim: Callable[[Pair], object], pair: Pair) -> bool:
    """A claim that makes no sense for these values is false."""
    try:
        return bool(claim(pair))
    except (TypeError, ValueError, LookupError, ArithmeticError):
        return False


def _each(change: Callable[[Any], Any], value: Any) -> Any:
    if isinstance(value, list):
        return [_each(change, item) for item in value]
    if not _is_number(value):
        raise TypeError(value)
    return change(value)


def _numbers(value: Any) -> list[Any]:
    if isinstance(value, list):
        return [number for item in value for number in _numbers(item)]
    return [value] if _is_number(value) else []


def _variety(pairs: list[Pair]) -> int:
    return len({repr(pair.right) for pair in pairs})


def _has_nan(value: Any) -> bool:
    return any(not isinstance(n, Integral) and not math.isfinite(n) for n in _numbers(value))


def _is_number(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def _is_flat(value: Any) -> bool:
    return isinstance(value, list) and not any(isinstance(item, list) for item in value)


def _is_mask(value: Any) -> bool:
    return isinstance(value, list) and {*map(type, value)} == {bool}


def _mean(values: list[float]) -> float:
    return sum(values) / len(values)


def _median(values: list[float]) -> float:
    return _mean([sorted(values)[(len(values) - 1) // 2], sorted(values)[len(values) // 2]])
