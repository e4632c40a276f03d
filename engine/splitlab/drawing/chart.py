"""A small line or bar chart. Series differ in dash and mark as well as in colour."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.drawing.axes import Axis, axis_around
from splitlab.drawing.marks import outline
from splitlab.drawing.markup import escape, tag
from splitlab.drawing.text import distinct, grouped, shortened, text_width
from splitlab.trees.numbers import short

if TYPE_CHECKING:
    from collections.abc import Sequence

    Points = Sequence[tuple[float, float]]

# A look is a colour, a line's dashes and a bar's fill opacity. Its place gives its mark's shape.
# None is the colour of the first two classes, which a chart often stands beside.
LOOKS = (
    ("accent", "none", "1"),
    ("c2", "7 4", "0"),
    ("warn", "2 3", ".4"),
    ("muted", "9 3 2 3", ".15"),
)
MAX_MARKS = 24  # more would blot out their line
TOP, RIGHT, BOTTOM = 22, 12, 36


class Scale:
    """One axis. With `names`, it holds categories, which stand at 0, 1, 2, ..."""

    def __init__(
        self,
        title: str,
        low: float = 0,
        high: float = 1,
        whole: bool = False,
        percent: bool = False,
        names: Sequence[str] = (),
    ) -> None:
        if names:
            low, high = -0.5, len(names) - 0.5
        self.title, self.low, self.high = title, low, high if high > low else low + (abs(low) or 1)
        self.whole, self.percent, self.names = whole, percent, names

    def share(self, value: float) -> float:
        """From 0 to 1 along the axis. A value outside it stays at its end."""
        return min(max((value - self.low) / (self.high - self.low), 0), 1)

    def holds(self, value: float) -> bool:
        return self.low - 1e-9 <= value <= self.high + 1e-9

    def ticks(self, most: int) -> list[tuple[float, str]]:
        if self.names:
            return list(enumerate(self.names))
        axis = Axis({"name": "", "title": "", "low": self.low, "high": self.high}, False)
        values = [v for v in axis.ticks(max(most, 2)) if not self.whole or v == int(v)]
        return [
            (v, short(v * 100) + "%" if self.percent else grouped(axis.text(v))) for v in values
        ]


def scale_around(
    title: str, values: Sequence[float], whole: bool = False, percent: bool = False
) -> Scale:
    """With a little room around the values, but no negative errors and no shares past 100%."""
    least, most = min(values or [0]), max(values or [1])
    differ = most - least > abs(most) * 1e-12  # by more than the rounding of a sum
    axis = axis_around([least, most] if differ else [most], title)
    low = max(axis["low"], 0) if least >= 0 else axis["low"]
    high = min(axis["high"], 1) if percent and most <= 1 else axis["high"]
    return Scale(title, low, high, whole, percent)


def parting(curves: Sequence[Sequence[float]]) -> int:
    """The place from which the curves differ by much, beside the way that they still go together.
    An axis that spanned their shared start too would squeeze that difference into a corner."""
    latest = len(curves[0]) // 4 if len(curves) > 1 else 0
    ends = [max([(abs(value - curve[0]), value) for value in curve])[1] for curve in curves]
    for place in range(latest):
        values = [curve[place] for curve in curves]
        together = min([abs(end - value) for end, value in zip(ends, values)])
        if max(values) - min(values) >= together / 2:
            return place
    return latest


class Chart:
    """`name` tells a screen reader what the chart shows. Every text is plain."""

    def __init__(self, name: str, x: Scale, y: Scale, width: int = 320, height: int = 220) -> None:
        self.name, self.x, self.y = name, x, y
        self.width, self.height = width, height
        self.view_box = "0 0 %d %d" % (width, height)
        self._y_ticks = y.ticks((height - TOP - BOTTOM) // 30)
        left = max([text_width(text) for _, text in self._y_ticks] + [12]) + 8
        self.box = (left, TOP, width - left - RIGHT, height - TOP - BOTTOM)
        self._keys: list[tuple[str, str]] = []
        self._lines: list[tuple[int, Points]] = []
        self._bars: list[tuple[int, Points]] = []
        self._drawn: list[str] = []

    def at(self, x: float, y: float) -> tuple[float, float]:
        """In pixels, which come in tenths so that every runtime prints them alike."""
        left, top, width, height = self.box
        return _tenths(left + self.x.share(x) * width), _tenths(
            top + (1 - self.y.share(y)) * height
        )

    def line(
        self,
        label: str,
        points: Points,
        look: int | None = None,
        marks: bool = True,
        steps: bool = False,
        faint: bool = False,
    ) -> None:
        """With `steps`, each value holds until the next x. A start off the y axis is left out."""
        look = self._look(look)
        entry, points = self._entry(points)
        spots = [self.at(x, y) for x, y in points]
        onward = "H%.1fV%.1f" if steps else "L%.1f %.1f"
        course = enumerate(entry + spots)
        path = "".join([(onward if k else "M%.1f %.1f") % spot for k, spot in course])
        marked = marks and len(spots) <= MAX_MARKS
        self._lines.append((look, points))
        self._drawn.append(_line(look, path, spots if marked else [], faint))
        self._keys.append((label, _line(look, "M0 6H26", [(13, 6)] if marked else [], faint)))

    def bundle(self, label: str, lines: Sequence[Points]) -> None:
        """Many thin lines with one key. Where they run together, they are darker."""
        pen = '<path class="sl-cut" stroke-opacity=".35" d="M%s"/>'
        paths = ["L".join(["%.1f %.1f" % self.at(x, y) for x, y in line]) for line in lines]
        self.add(tag("g", "".join([pen % path for path in paths])))
        self._keys.append((label, pen % "0 4H26" + pen % "0 8H26"))

    def _entry(self, points: Points) -> tuple[list[tuple[float, float]], Points]:
        """The pixel at which a line comes into the plot, if it starts outside; and the rest."""
        first = max([0] + [place + 1 for place, (_, y) in enumerate(points) if not self.y.holds(y)])
        if first in (0, len(points)):
            return [], points
        (x0, y0), (x1, y1) = points[first - 1], points[first]
        edge = self.y.low if y0 < y1 else self.y.high
        return [self.at(x0 + (x1 - x0) * (edge - y0) / (y1 - y0), edge)], points[first:]

    def error_bars(self, points: Points, errors: Sequence[float], look: int) -> None:
        """From one error below each point to one above."""
        bars = [
            "M%.1f %.1fm-2 0h4m-2 0V%.1fm-2 0h4" % (self.at(x, y - e) + self.at(x, y + e)[1:])
            for (x, y), e in zip(points, errors)
            if self.y.holds(y)
        ]
        self.add(
            _coloured(look, '<path class="sl-pen" style="stroke-width:1" d="%s"/>' % "".join(bars))
        )

    def level(self, label: str, y: float) -> None:
        """A rule across the chart, such as a baseline, unless the axis does not reach it."""
        if not self.y.holds(y):
            return
        rule = '<path class="sl-cut" stroke-dasharray="1 3" d="M%d %.1fh%d"/>'
        self.add(rule % (self.box[0], self.at(self.x.low, y)[1], self.box[2]))
        self._keys.append((label, rule % (0, 6, 26)))

    def spot(self, label: str, x: float, y: float, shape: int) -> None:
        """One point that matters, in a large mark of its own."""
        drawn = '<path class="sl-marks" style="color:var(--sl-ink)" d="M%%.1f %%.1f%s"/>' % outline(
            shape, 4.6
        )
        self.add(drawn % self.at(x, y))
        self._keys.append((label, drawn % (13, 6)))

    def bars(self, label: str, points: Points, look: int | None = None) -> None:
        """Bars rise, or hang, from zero. Those of several series stand side by side."""
        look = self._look(look)
        self._bars.append((look, points))
        self._keys.append((label, _bars(look, "M7 1h12v10H7z")))

    def marker(self, x: float, text: str = "") -> None:
        """An upright rule, which rings the points of the lines drawn so far."""
        _, top, _, height = self.box
        across = self.at(x, 0)[0]
        markup = '<path class="sl-cut" d="M%.1f %dv%d"/>' % (across, top - 3, height + 3)
        for look, points in self._lines:
            for spot in [self.at(a, b) for a, b in points if a == x]:
                ring = '<circle class="sl-pen" cx="%.1f" cy="%.1f" r="6.5"/>' % spot
                markup += _coloured(look, ring)
        self.add(tag("g", markup + (self.flag(across, text) if text else "")))

    def flag(self, across: float, text: str) -> str:
        """A label above the plot, where it hides nothing, as near to this pixel as it fits."""
        start = min(text_width(self.y.title), self.width // 2) + 4
        text = shortened(text, self.width - start - 12)
        half = text_width(text) // 2 + 5
        return pill(min(max(int(across), start + half), self.width - half), TOP - 12, text)

    def add(self, element: str) -> None:
        self._drawn.append(element)

    def pieces(self) -> list[str]:
        """The elements of the picture, from back to front."""
        bars = [self._bar_series(place) for place in range(len(self._bars))]
        return [self._frame()] + bars + self._drawn

    def legend(self) -> str:
        icon = '<svg class="sl-svg" viewBox="0 0 26 12" aria-hidden="true">%s</svg>'
        keys = [tag("span", icon % key + escape(label)) for label, key in self._keys if label]
        return tag("div", "".join(keys), class_="sl-chart-legend") if keys else ""

    def markup(self) -> str:
        content = "".join(self.pieces())
        picture = tag(
            "svg", content, class_="sl-svg", viewBox=self.view_box, role="img", aria_label=self.name
        )
        return tag("div", picture + self.legend(), class_="sl-chart")

    def _look(self, chosen: int | None) -> int:
        return (len(self._keys) if chosen is None else chosen) % len(LOOKS)

    def _bar_series(self, place: int) -> str:
        look, points = self._bars[place]
        count = len(self._bars)
        # At most 28 pixels each, and narrow enough that neighbouring groups never touch.
        centres = list({self.at(x, 0)[0] for _, series in self._bars for x, _ in series})
        room = min([abs(a - b) for a in centres for b in centres if a != b] + [self.box[2]])
        width = _tenths(min(room * 0.75 / count, 28))
        commands = []
        for x, y in points:
            (middle, end), base = self.at(x, y), self.at(x, 0)[1]
            start = _tenths(middle + width * (place - count / 2 + 0.06))
            commands.append(
                "M%.1f %.1fV%.1fh%.1fV%.1fz" % (start, base, end, _tenths(width * 0.88), base)
            )
        return _bars(look, "".join(commands))

    def _frame(self) -> str:
        left, top, width, height = self.box
        rules, texts = [], []
        for value, text in self._y_ticks:
            level = self.at(self.x.low, value)[1]
            rules.append("M%d %.1fh%d" % (left, level, width))
            texts.append(label(left - 6, level + 4, text, "end"))
        for value, text in self._x_ticks():
            half = text_width(text) // 2
            across = min(max(self.at(value, self.y.low)[0], half), self.width - half)
            texts.append(label(across, top + height + 16, text))
        texts.append(label(1, 12, shortened(self.y.title, self.width), "start", ""))
        texts.append(
            label(left + width // 2, self.height - 4, shortened(self.x.title, width), "middle", "")
        )
        grid = '<path stroke="var(--sl-faint)" d="%s"/>' % "".join(rules)
        frame = '<rect class="sl-frame" x="%d" y="%d" width="%d" height="%d"/>' % self.box
        return tag("g", grid + frame + "".join(texts))

    def _x_ticks(self) -> list[tuple[float, str]]:
        """As many as fit side by side."""
        width = self.box[2]
        if self.x.names:
            room = max(width // len(self.x.names) - 2, 24)
            return [(at, distinct(t, self.x.names, room, 1, 12)[0]) for at, t in self.x.ticks(0)]
        longest = max([text_width(text) for _, text in self.x.ticks(8)] + [0])
        room = width // (longest + 16)
        ticks = self.x.ticks(room)
        return ticks[::2] if room <= 2 < len(ticks) else ticks


def label(x: float, y: float, text: str, anchor: str = "middle", kind: str = "sl-note") -> str:
    place = 'x="%.1f" y="%.1f" text-anchor="%s"' % (x, y, anchor)
    return "<text%s %s>%s</text>" % (' class="%s"' % kind if kind else "", place, escape(text))


def pill(x: int, y: int, text: str) -> str:
    """A dark label, centred on (x, y)."""
    half = text_width(text) // 2 + 5
    shape = '<rect class="sl-pill" x="%d" y="%d" width="%d" height="18" rx="9"/>'
    return shape % (x - half, y - 9, 2 * half) + label(x, y + 4, text, kind="sl-pill-text")


def mark(look: int, spots: Points, radius: float = 3.4, kind: str = "sl-marks") -> str:
    """The look's shape at each of these pixels."""
    commands = "".join(["M%.1f %.1f" % spot + outline(look, radius) for spot in spots])
    return _coloured(look, '<path class="%s" d="%s"/>' % (kind, commands)) if spots else ""


def _line(look: int, path: str, spots: Points, faint: bool) -> str:
    paint = ' opacity=".85" style="stroke-width:1.3"' if faint else ""
    pen = '<path class="sl-pen" stroke-dasharray="%s"%s d="%s"/>' % (LOOKS[look][1], paint, path)
    return _coloured(look, pen + mark(look, spots))


def _bars(look: int, path: str) -> str:
    paint = 'fill-opacity="%s" stroke="currentColor" stroke-width="1.5"' % LOOKS[look][2]
    return _coloured(look, '<path class="sl-solid" %s d="%s"/>' % (paint, path))


def _coloured(look: int, markup: str) -> str:
    return '<g style="color:var(--sl-%s)">%s</g>' % (LOOKS[look][0], markup)


def _tenths(pixels: float) -> float:
    return int(pixels * 10 + 0.501) / 10
