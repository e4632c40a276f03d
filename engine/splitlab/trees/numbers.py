"""Numbers as text, and thresholds, with the same result on every runtime.

Python's own formatting will not do: MicroPython rounds halves the other way.
"""

from __future__ import annotations

import math

from splitlab.trees.runtime import ordered

ALL_DIGITS = 17  # enough to tell any two floats apart


def is_number(value: object) -> bool:
    """Finite, and not True or False."""
    return isinstance(value, (int, float)) and not isinstance(value, bool) and abs(value) < 1e308


def fixed(value: float, places: int = 3) -> str:
    """With a set number of decimal places. Halves round up, even if a last bit is missing."""
    unit = 10**places
    units = int(abs(value) * unit + 0.500000001)
    sign = "-" if value < 0 and units else ""
    return (
        "%s%d.%0*d" % (sign, units // unit, places, units % unit) if places else sign + str(units)
    )


def percent(share: float) -> str:
    """A whole percentage, which reads 0% or 100% only if it is."""
    whole = int(share * 100 + 0.500000001)
    return "%d%%" % (min(99, max(1, whole)) if 0 < share < 1 else whole)


def short(value: float, digits: int = 6) -> str:
    """With at most this many significant digits, and no trailing zeros."""
    if value == 0:
        return "0"
    units, power = _decimal(abs(value), digits)
    figures = str(units).rstrip("0")
    power += len(str(units)) - len(figures)
    exponent = power + len(figures) - 1
    if not -5 <= exponent < 16:
        text = "%se%d" % (_with_point(figures, len(figures) - 1), exponent)
    else:
        text = figures + "0" * power if power >= 0 else _with_point(figures, -power)
    return "-" + text if value < 0 else text


def weight(n: float) -> str:
    """A number of rows, to two places where parts of rows count."""
    if isinstance(n, int):
        return str(n)
    return short(n, 1) if 0 < n < 0.005 else fixed(n, 2).rstrip("0").rstrip(".")


def exact(value: float) -> str:
    """Short text that reads back as the very same float."""
    for digits in (15, 16):
        text = short(value, digits)
        if float(text) == value:
            return text
    return short(value, ALL_DIGITS)


def places_for(values: list[float], spread: float) -> int:
    """The decimal places to which to print all of some values that lie within `spread`.

    They give three digits of the spread, and of the median value, and no whole digit is lost. If
    one more place makes every value exact, it is taken.
    """
    spread = spread or max([abs(value) for value in values])
    if not spread:
        return 0
    sizes = [abs(value) for value in values if abs(value) > spread * 1e-9] or [spread]
    median = sizes[ordered(range(len(sizes)), sizes)[len(sizes) // 2]]
    places = 2 - _exponent(min(spread, median))
    places = max(places, 0) if spread < 1e15 else places
    is_exact = all(abs(rounded(v, places + 1) - v) <= spread * 1e-12 for v in values)
    return places + 1 if is_exact and 0 <= places < 15 else places


def to_places(value: float, places: int) -> str:
    """Without trailing zeros. Negative places round to tens, hundreds and so on."""
    if 0 <= places <= 5 and abs(value) < 1e6:
        text = fixed(value, places)
        return text.rstrip("0").rstrip(".") if places else text
    digits = _exponent(abs(value)) + 1 + places if value else 0
    return short(value, min(digits, 15)) if digits > 0 else short(rounded(value, places), 1)


def between(value: float, low: float, high: float) -> str:
    """A threshold, printed so that it still has `low` at or below it and `high` above it."""
    text = short(value)
    if float(text) == value:
        return text
    for digits in range(4, ALL_DIGITS):
        text = short(value, digits)
        if low < float(text) < high or float(text) == value:
            return text
    return short(value, ALL_DIGITS)


def midpoint(low: float, high: float) -> float:
    """Halfway from `low` to `high`, and always `low <= midpoint < high`."""
    middle = low / 2 + high / 2  # (low + high) / 2 could overflow
    size = high if high > -low else -low
    if size < 1e6:
        # Between 0.1 and 0.2 the threshold is 0.15, not 0.15000000000000002.
        tidy = math.floor(middle * 1e9 + 0.5) / 1e9
        if abs(tidy - middle) <= size * 4e-16 and low < tidy < high:
            return tidy
    return middle if low <= middle < high else low


def rounded(value: float, places: int) -> float:
    """To decimal places, or with negative places to tens, hundreds and so on."""
    if abs(places) > 22:  # no float is exactly such a power of ten
        return value
    unit = float(10 ** abs(places))
    if places < 0:
        return math.floor(value / unit + 0.5) * unit
    return math.floor(value * unit + 0.5) / unit


def _with_point(figures: str, places: int) -> str:
    figures = "0" * (places + 1 - len(figures)) + figures
    return figures[:-places] + "." + figures[-places:] if places else figures


def _exponent(size: float) -> int:
    """The power of ten of the first digit."""
    return _decimal(size, 11)[1] + 10


def _decimal(value: float, digits: int) -> tuple[int, int]:
    """(units, power) with value ≈ units × 10 ** power."""
    if digits <= 8 and 1e-9 < value < 1e8:  # floats are quicker, and will do away from a half
        power = math.floor(math.log10(value)) + 1 - digits
        scaled = value * 10.0**-power
        if abs(scaled % 1 - 0.5) > 1e-4 and 10 ** (digits - 1) <= scaled < 10**digits - 1:
            return int(scaled + 0.5), power
    return _whole_decimal(value, digits)


def _whole_decimal(value: float, digits: int) -> tuple[int, int]:
    """The same, worked out in whole numbers."""
    fraction, exponent = math.frexp(value)
    mantissa = int(fraction * 2.0**53) + (16 if digits < 12 else 0)  # as in `fixed`
    top, bottom = mantissa << max(exponent - 53, 0), 1 << max(53 - exponent, 0)
    power = (exponent - 1) * 30103 // 100000 - digits  # log10(2) = 0.30103; never too high
    while True:
        scaled, unit = top * 10 ** max(-power, 0), bottom * 10 ** max(power, 0)
        units = (2 * scaled + unit) // (2 * unit)
        if units < 10**digits:
            return units, power
        power += 1
