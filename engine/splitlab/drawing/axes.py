"""The plot's two axes: their range, their ticks, and the way from values to pixels and back.

The plot is a square from (0, 0) to (SIZE, SIZE). Pixels come in tenths, so that "%.1f" prints
them the same on every runtime.
"""

from __future__ import annotations

from math import ceil, floor
from typing import TYPE_CHECKING

from splitlab.drawing.markup import escape
from splitlab.drawing.text import FIRST_CJK, grouped, shortened, text_width
from splitlab.trees.numbers import rounded, short

if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

SIZE = 360
DEFAULT_AXES = [{"name": name, "title": name, "low": 0.0, "high": 30.0} for name in "xy"]


class Axis:
    """Made from {"name": for questions, "title": for the axis, "low": ..., "high": ...}."""

    def __init__(self, spec: dict[str, Any], upright: bool) -> None:
        self.name: str = spec["name"]
        self.title: str = spec["title"]
        self.low: float = spec["low"]
        self.high: float = spec["high"]
        self.span = self.high - self.low
        self.upright = upright
        self.origin = self.high if upright else self.low  # the value at pixel 0
        self.scale = (-10 if upright else 10) * SIZE / self.span  # tenths of a pixel for each unit
        self.places = 3 - _magnitude(self.span)  # two decimals on an axis from 0 to 30
        self._written: dict[int, str] = {}  # by tenths of a pixel

    def pixel(self, value: float) -> float:
        return int((value - self.origin) * self.scale + 0.5) / 10

    def pixel_text(self, value: float) -> str:
        """Kept, as regions share their edges and MicroPython is slow to print a float."""
        tenths = int((value - self.origin) * self.scale + 0.5)
        if tenths not in self._written:
            self._written[tenths] = "%.1f" % (tenths / 10)
        return self._written[tenths]

    def pixels(self, values: list[float]) -> list[float]:
        origin, scale = self.origin, self.scale
        return [int((value - origin) * scale + 0.5) / 10 for value in values]

    def value(self, pixel: float) -> float:
        """What a student means by pointing here."""
        share = pixel / SIZE
        return self.tidy(self.low + (1 - share if self.upright else share) * self.span)

    def tidy(self, value: float) -> float:
        """Rounded to the axis's precision, and inside it."""
        return float(min(max(rounded(value, self.places), self.low), self.high))

    def text(self, value: float) -> str:
        """A value, printed to about the axis's precision."""
        digits = _magnitude(abs(value)) + self.places + 2 if value else 1
        return short(rounded(value, self.places + 1), min(max(digits, 1), 15))

    def texts(self, values: list[float]) -> list[str]:
        """Like `text`, but with trailing zeros, and quick enough for thousands."""
        if not (0 <= self.places <= 6 and max(-self.low, self.high) < 1e6):
            return [self.text(value) for value in values]
        form = "%%.%df" % self.places
        return [form % (value + 1e-9) for value in values]  # off the halves, where runtimes differ

    def ticks(self, most: int) -> list[float]:
        step = _round_step(self.span / most)
        first, last = ceil(self.low / step - 1e-9), floor(self.high / step + 1e-9)
        # Far from zero, the counts themselves are too large for MicroPython's `range`.
        return [self.tidy((first + count) * step) for count in range(last - first + 1)]


def axis_around(values: Sequence[float], name: str, title: str = "") -> dict[str, Any]:
    """The spec of an axis that leaves a little room around these values."""
    low, high = (min(values), max(values)) if values else (0.0, 30.0)
    span = max(high - low, abs(high) * 1e-11) if high > low else abs(high) or 1.0
    span = max(span, 1e-290)
    step = _round_step(span / 12)
    places = 1 - _magnitude(step)
    low, high = floor(low / step - 0.4) * step, ceil(high / step + 0.4) * step
    low, high = rounded(low, places), rounded(high, places)
    return {"name": name, "title": title or name, "low": low, "high": high}


def axes_markup(x: Axis, y: Axis, titles: tuple[str, str]) -> str:
    """The frame, the ticks and the titles."""
    markup = ['<rect class="sl-frame" width="%d" height="%d"/>' % (SIZE, SIZE)]
    for axis, title in zip((x, y), titles):
        ticks = axis.ticks(5)
        longest = max([text_width(grouped(axis.text(tick))) for tick in ticks])
        for tick in axis.ticks(3) if longest > 64 else ticks:
            markup.append(
                _tick(axis, tick, longest > 18 if axis.upright and len(title) > 1 else longest > 24)
            )
        markup.append(_title(axis, title))
    return "".join(markup)


def _tick(axis: Axis, value: float, long: bool) -> str:
    at, text = axis.pixel(value), grouped(axis.text(value))
    if long:  # along the axis, and clear of its corners
        half = text_width(text) // 2
        at = min(max(at, half - 8), SIZE + 8 - half)
    if not axis.upright:
        place = 'x="%.1f" y="%d" text-anchor="middle"' % (at, SIZE + 16)
    elif long:
        place = 'transform="translate(-7 %.1f)rotate(-90)" text-anchor="middle"' % at
    else:
        place = 'x="-6" y="%.1f" text-anchor="end"' % (at + 4)
    return '<text class="sl-note" %s>%s</text>' % (place, text)


def _title(axis: Axis, title: str) -> str:
    letter = len(title) == 1 and title < "\u2e80"
    if axis.upright:
        place = 'transform="translate(-28 %d)%s"' % (SIZE // 2, "" if letter else "rotate(-90)")
        if title[:1] >= "\u2e80":  # Chinese runs down the page, with its characters upright
            return _column_of(shortened(title, SIZE * 3 // 4))
    else:
        place = 'x="%d" y="%d"' % (SIZE // 2, SIZE + 31)
    return '<text%s %s text-anchor="middle">%s</text>' % (
        (' class="sl-variable"' if letter else "", place, escape(shortened(title, SIZE)))
    )


def _column_of(title: str) -> str:
    """Character by character, as converters lack `writing-mode`. Latin words lie on their side."""
    runs: list[str] = []
    for character in title:
        if runs and max(character, runs[-1][-1]) < FIRST_CJK:
            runs[-1] += character
        else:
            runs.append(character)
    lengths = [text_width(run, 14) for run in runs]
    markup, y = "", (SIZE - sum(lengths)) // 2
    for run, length in zip(runs, lengths):
        upright = run >= FIRST_CJK and run not in "（）《》「」"
        place = "translate(-30 %d)" if upright else "translate(-34 %d)rotate(90)"
        place %= y + length // 2 + 4 * upright
        markup += '<text transform="%s" text-anchor="middle">%s</text>' % (place, escape(run))
        y += length
    return markup


def _magnitude(size: float) -> int:
    """The power of ten at or below a positive number."""
    if not 0 < size < float("inf"):
        raise ValueError("an axis cannot be this long or this short")
    power = 0
    while size >= 9.999999999:
        size, power = size / 10, power + 1
    while size < 0.9999999999:
        size, power = size * 10, power - 1
    return power


def _round_step(least: float) -> float:
    """The first of 1, 2, 5, 10, 20, ... (and 0.5, 0.2, ...) that is at least this."""
    power = _magnitude(least)
    steps = [float("%de%d" % (first, power)) for first in (1, 2, 5, 10)]
    return next(step for step in steps if step >= least * 0.999999)
