"""Impurity against the share of one class of two, and a node with its two children.

The mean impurity of two children lies on the straight line between their points, right under
their parent's point. So the gain is the gap between that line and the curve.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.drawing.chart import Chart, Scale, label, mark, pill
from splitlab.drawing.markup import tag
from splitlab.drawing.plane import marks_path
from splitlab.drawing.text import text_width
from splitlab.trees.core import IMPURITY
from splitlab.trees.numbers import fixed
from splitlab.trees.settings import CLASS_CRITERIA
from splitlab.words import say

if TYPE_CHECKING:
    from splitlab.drawing.legend import Legend

    Counts = list[int]  # of the two classes
    Spot = tuple[float, float]

# Nodes along a curve. They crowd at its ends, where entropy is steep.
SAMPLES = [[k * k * (120 - 2 * k), 64000 - k * k * (120 - 2 * k)] for k in range(41)]
MAX_MARKS = 20  # of each class; a node that can hold more shows a bar
CARD_WIDTH, FAMILY_WIDTH, MARK_STEP, ROW = 148, 352, 13, 10
SEATS = [
    "M%d %d" % (15 + MARK_STEP * (k % ROW), 33 + MARK_STEP * (k // ROW))
    for k in range(2 * MAX_MARKS)
]


def amount(criterion: str, value: float) -> str:
    """An impurity or a gain, with its unit if it has one."""
    return say("{gain} bits", gain=fixed(value)) if criterion == "entropy" else fixed(value)


def gain(criterion: str, counts: Counts, yes: Counts) -> float:
    if not sum(counts):
        return 0.0
    impurity, no = IMPURITY[criterion], [counts[0] - yes[0], counts[1] - yes[1]]
    remaining = (sum(yes) * impurity(yes) + sum(no) * impurity(no)) / sum(counts)
    return max(impurity(counts) - remaining, 0.0)


class Curves:
    """The curve of `criterion` in front of the others that have titles. They are drawn once."""

    def __init__(self, criterion: str, titles: dict[str, str], legend: Legend) -> None:
        self.criterion = criterion
        self.shown = [name for name in CLASS_CRITERIA if name in titles]
        top = 1.0 if "entropy" in titles else 0.5
        title = say("share of {label}", label=legend.name(legend.classes[0]))
        x = Scale(title, -0.11, 1.11, percent=True)
        self.chart = Chart("", x, Scale(say("impurity"), -0.05 * top, 1.14 * top), 340, 300)
        for name in self.shown:
            points = [(counts[0] / sum(counts), IMPURITY[name](counts)) for counts in SAMPLES]
            faint = name != criterion
            self.chart.line(titles[name], points, _look(name), marks=False, faint=faint)
        self.background = self._majorities(legend) + "".join(self.chart.pieces())
        self.key = self.chart.legend()
        self._front = [self.spot(counts) for counts in SAMPLES]

    def _majorities(self, legend: Legend) -> str:
        """Each half is tinted like a region of the playground, by the class that wins there."""
        left, top, width, height = self.chart.box
        half = (
            '<rect class="sl-solid sl-k%d" opacity=".08" x="%.1f" y="%d" width="%.1f" height="%d"/>'
        )
        return "".join(
            [
                half % (legend.style(name), start, top, width / 2, height)
                for name, start in zip(legend.classes, (left + width / 2, left))
            ]
        )

    def spot(self, counts: Counts, criterion: str = "") -> Spot:
        """Where a node that is not empty lies on a curve."""
        return self.chart.at(counts[0] / sum(counts), IMPURITY[criterion or self.criterion](counts))

    def points(self, counts: Counts, children: list[Counts]) -> str:
        """The node on every curve; with children, the gap that they leave under the front one."""
        if not sum(counts):
            return ""
        x, y = self.spot(counts)
        markup = '<path class="sl-rival" d="M%.1f %.1fV%.1f"/>' % (x, y, self.chart.at(0, 0)[1])
        for name in [] if children else [n for n in self.shown if n != self.criterion]:
            markup += mark(_look(name), [self.spot(counts, name)])
            markup += self._beside(counts, fixed(IMPURITY[name](counts)), name)
        if children:
            markup += self._gap(counts, children)
        value = fixed(IMPURITY[self.criterion](counts))
        markup += mark(_look(self.criterion), [(x, y)], 7, "sl-marks sl-entropy-handle")
        return markup + self._above(counts, value, "sl-halo sl-entropy-value")

    def _gap(self, counts: Counts, children: list[Counts]) -> str:
        x, top = self.spot(counts)
        gained = gain(self.criterion, counts, children[0])
        bottom = self.chart.at(0, IMPURITY[self.criterion](counts) - gained)[1]
        markup, lines, points = "", self._front[:], _around(x, top)
        if sum(children[0]) and sum(children[1]):
            x1, y1, x2, y2 = chord = self.spot(children[0]) + self.spot(children[1])
            markup += '<path class="sl-cut" d="M%.1f %.1f %.1f %.1f"/>' % chord
            lines += [(x1 + (x2 - x1) * k / 16, y1 + (y2 - y1) * k / 16) for k in range(17)]
            for child, answer in zip(children, (say("yes"), say("no"))):
                a, b = self.spot(child)
                markup += mark(_look(self.criterion), [(a, b)], 5, "sl-hollow sl-entropy-handle")
                if abs(a - x) > 36 or abs(b - top) > 14:  # clear of the parent's own label
                    markup += self._above(child, answer, "sl-note sl-halo")
                points += _around(a, b)
        markup += '<path class="sl-entropy-gap" d="M%.1f %.1fV%.1fm-5 0h10"/>' % (x, top, bottom)
        text = say("gain {gain}", gain=fixed(gained))
        return markup + self._gap_label(text, (int(x), int(top), int(bottom)), lines, points)

    def _gap_label(
        self, text: str, gap: tuple[int, int, int], lines: list[Spot], points: list[Spot]
    ) -> str:
        """Beside a wide gap, else below it, else above the plot; never over a point."""
        x, top, bottom = gap
        half = text_width(text) // 2 + 5
        left, _, width, _ = self.chart.box
        inward = half + 8 if x < left + width // 2 else -half - 8
        middle, busy = (top + bottom) // 2, lines + points
        places = [(x + inward, middle, busy), (x - inward, middle, busy)]
        if bottom - top > 56:
            places.append((x + inward, middle, points))
        places += [(a, bottom + drop, busy) for drop in (14, 28, 42) for a in (x, x + inward)]
        floor = self.chart.at(0, 0)[1]
        for a, b, avoided in places:
            fits = left + half < a < left + width - half and b + 9 < floor
            if fits and not _any_within(avoided, (a, b), half + 2.01, 12.01):
                return pill(a, b, text)
        return self.chart.flag(x, text)

    def _above(self, counts: Counts, text: str, kind: str) -> str:
        """A label on the outer side of the front curve."""
        x, y = self.spot(counts)
        lean = 12 * (counts[0] - counts[1]) // sum(counts)
        if abs(lean) < 2:
            return label(x, y - 12, text, "middle", kind)
        shift = min(abs(lean), 4) * (1 if lean > 0 else -1)
        return label(x + shift, y - 10, text, "start" if lean > 0 else "end", kind)

    def _beside(self, counts: Counts, text: str, criterion: str) -> str:
        """The value on a curve at the back, where the curves are far enough apart."""
        x, y = self.spot(counts, criterion)
        others = [self.spot(counts, name)[1] for name in self.shown if name != criterion]
        if any(abs(other - y) < 13 for other in others):
            return ""
        side = 1 if counts[0] >= counts[1] else -1
        return label(x + 8 * side, y - 1, text, "start" if side > 0 else "end", "sl-note sl-halo")


class Family:
    """A node and its children as cards, left to right like every tree of the course."""

    def __init__(self, legend: Legend, most: int) -> None:
        self.legend = legend
        self.marked = most <= MAX_MARKS
        self.room = 34 + MARK_STEP * (2 * MAX_MARKS // ROW) if self.marked else 62

    def view_box(self, split: bool) -> str:
        """Room for the fullest cards, so that the page stands still while counts change."""
        return "0 0 %d %d" % (FAMILY_WIDTH, self._height(split))

    def markup(self, criterion: str, counts: Counts, children: list[Counts]) -> str:
        middle = self._height(bool(children)) // 2
        if not children:
            return self._card(criterion, counts, (FAMILY_WIDTH - CARD_WIDTH) // 2, middle, True)
        markup, left = "", FAMILY_WIDTH - CARD_WIDTH - 1
        fork = CARD_WIDTH + 14
        for child, answer, side in zip(children, (say("yes"), say("no")), (-1, 1)):
            level = middle + side * (self.room // 2 + 2)
            edge = "M%d %dH%dV%dH%d" % (CARD_WIDTH, middle, fork, level, left)
            markup += '<path class="sl-edge" stroke-width="3" d="%s"/>' % edge
            markup += label(left - 7, level - 7, answer, "end", "sl-answer")
            markup += self._card(criterion, child, left, level, False)
        return markup + self._card(criterion, counts, 1, middle, True)

    def _height(self, split: bool) -> int:
        return 2 * self.room + 8 if split else self.room + 4

    def _card(self, criterion: str, counts: Counts, left: int, middle: int, parent: bool) -> str:
        n = sum(counts)
        height = 34 + MARK_STEP * max((n + ROW - 1) // ROW, 1) if self.marked else self.room
        shape = 'width="%d" height="%d" rx="7"' % (CARD_WIDTH, height)
        title = amount(criterion, IMPURITY[criterion](counts)) if n else say("empty")
        markup = '<rect class="sl-card%s" %s/>' % (" sl-entropy-parent" if parent else "", shape)
        markup += label(10, 19, title, "start", "sl-entropy-value")
        markup += label(CARD_WIDTH - 10, 19, str(n), "end", "sl-answer")
        markup += self._marks(counts) if self.marked else self._bar(counts)
        return tag("g", markup, transform="translate(%d %d)" % (left, middle - height // 2))

    def _marks(self, counts: Counts) -> str:
        markup = ""
        for name, start, count in zip(self.legend.classes, (0, counts[0]), counts):
            style = self.legend.style(name)
            markup += marks_path(SEATS[start : start + count], style, 4.8, "sl-solid")
        return markup

    def _bar(self, counts: Counts) -> str:
        left, right = 10, CARD_WIDTH - 10
        border = left + (right - left) * counts[0] // max(sum(counts), 1)
        markup = ""
        for name, count, end in zip(self.legend.classes, counts, (left, right)):
            stripe = '<path class="sl-solid sl-k%d" d="M%d 29H%dv6H%dz"/>'
            markup += stripe % (self.legend.style(name), end, border, end) if count else ""
            markup += label(end, 51, str(count), "start" if end == left else "end")
        return markup


def _around(x: float, y: float) -> list[Spot]:
    """A point, and the room of its label."""
    return [(x - 5, y + 4), (x + 5, y + 4), (x - 24, y - 14), (x + 24, y - 14)]


def _any_within(spots: list[Spot], centre: Spot, across: float, down: float) -> bool:
    x, y = centre
    left, right, top, bottom = x - across, x + across, y - down, y + down
    return bool([1 for a, b in spots if top < b < bottom and left < a < right])


def _look(criterion: str) -> int:
    return CLASS_CRITERIA.index(criterion)
