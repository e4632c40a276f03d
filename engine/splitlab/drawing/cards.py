"""One node of the diagram: its question or prediction, a bar of its classes, and its count."""

from __future__ import annotations

from math import sqrt
from typing import TYPE_CHECKING

from splitlab.drawing.legend import is_mixed
from splitlab.drawing.markup import escape
from splitlab.drawing.style import CLASS_COLOURS
from splitlab.drawing.text import distinct, text_width, wrapped
from splitlab.trees.export import printable
from splitlab.words import say

if TYPE_CHECKING:
    from splitlab.drawing.legend import Legend
    from splitlab.trees.node import Node
    from splitlab.trees.tree import Tree

TEXT_WIDTH = 140
LINE_HEIGHT = 15
REMARK_HEIGHT = 12
SMALL_TEXT = 11  # the size of counts, remarks and answers
TINTED = ['class="sl-solid sl-k%d sl-tint" opacity=".15"' % k for k in range(CLASS_COLOURS)]
PALE = ['class="sl-solid sl-k%d sl-pale" opacity=".06"' % k for k in range(CLASS_COLOURS)]


class Card:
    """Drawn from its own top left corner. A compact card keeps everything beside its title.

    A node with a `fold` stands for its whole subtree, of which that text tells.
    `whole_names` has (as shown, in full) for each name that had to be shortened.
    """

    def __init__(
        self, tree: Tree, node: Node, legend: Legend, compact: bool, fold: str = ""
    ) -> None:
        size = 12 if compact else 13
        self.whole_names: list[tuple[str, str]] = []
        lines = self._title(tree, node, legend, size)
        remark = fold if node.question or node.prediction is None else legend.remark(tree, node)
        notes = list(tree.notes(node))
        remarks = notes + ([remark] if remark else [])
        remarks = [say(", ").join(remarks)] if compact and remarks else remarks
        count = legend.count(node.n)
        title_width = max([text_width(line, size) for line in lines])
        remark_width = max([text_width(line, SMALL_TEXT) for line in remarks]) if remarks else 0
        count_width = 7 * len(count)
        # The area follows the count, from a size that the text needs.
        growth = sqrt(node.n / tree.root.n) if node.n else 0
        text_height = LINE_HEIGHT * len(lines)
        if compact:
            count, count_width = "(%s)" % count, count_width + 7  # or class 1 would read "1 54"
            width = title_width + remark_width + count_width + (15 if remarks else 12)
            height = text_height + 7 + 2 * int(4 * growth)
            middle, top = title_width // 2 + 5, (height - text_height) // 2 - 2
            bar = (4, height - 6, width - 8, 3)
            count_at = (width - 4, top + text_height - 3)
            remark_at = (title_width + 8 + remark_width // 2, count_at[1])
        else:
            text_height += REMARK_HEIGHT * len(remarks)
            width = max(title_width + 10, remark_width + 8, count_width + 48, 76 + int(14 * growth))
            height = text_height + 19 + (0 if notes else 2 * int(10 * growth))
            middle, top = width // 2, (height - text_height - 12) // 2
            bar = (8, top + text_height + 3, width - count_width - 20, 5)
            count_at = (width - 7, top + text_height + 10)
            remark_at = (middle, top + text_height - 2)

        self.size = (width, height)
        shape = 'width="%d" height="%d" rx="%d"' % (width, height, 4 if compact else 7)
        markup = []
        if self.whole_names:
            whole = legend.heading(tree, node.question) if node.question else self.whole_names[0][1]
            markup.append("<title>%s</title>" % escape(printable(whole)))
        if fold:  # the top of a stack of cards
            markup.append('<rect class="sl-card" x="3" y="2" %s/>' % shape)
        markup.append('<rect class="sl-card" %s/>' % shape)
        if not node.question and node.n:
            markup.append("<rect %s %s/>" % (tint(tree, node, legend), shape))
        spans = [
            '<tspan x="%d" y="%d">%s</tspan>' % (middle, top + 12 + LINE_HEIGHT * row, escape(line))
            for row, line in enumerate(lines)
        ]
        markup.append('<text class="sl-title" font-size="%d">%s</text>' % (size, " ".join(spans)))
        for row, line in enumerate(remarks):
            above = len(remarks) - 1 - row
            markup.append(
                '<text class="sl-word%s" x="%d" y="%d">%s</text>'
                % (
                    " sl-more" if fold and not above else "",
                    remark_at[0],
                    remark_at[1] - REMARK_HEIGHT * above,
                    escape(line),
                )
            )
        if node.n:
            markup.append(_bar(tree, node, legend, bar))
        markup.append('<text class="sl-answer" x="%d" y="%d">%s</text>' % (count_at + (count,)))
        self.markup = "".join(markup)

    def _title(self, tree: Tree, node: Node, legend: Legend, size: int) -> list[str]:
        question, name = node.question, legend.name
        if question:
            whole = legend.heading(tree, question)
        else:
            whole = say("empty") if node.prediction is None else legend.prediction(tree, node)
        lines = wrapped(whole, TEXT_WIDTH, 2, size)
        if len(lines) == 1:
            return lines
        if not question:
            return self._fit(whole, [name(label) for label in tree.data.classes], 3, size)
        columns = tree.data.columns
        asked = columns[question.column]
        lines = self._fit(name(asked.name), [name(column.name) for column in columns], 3, size)
        if question.multiway:
            return lines
        condition = legend.condition(question)
        if question.numeric:
            return lines + [condition]
        others = [condition[:2] + name(word) for word in set(asked.values) if word is not None]
        return lines + self._fit(condition, others, 3, size)

    def _fit(self, name: str, peers: list[str], max_lines: int, size: int) -> list[str]:
        lines = distinct(name, peers, TEXT_WIDTH, max_lines, size)
        if "".join(lines).count("…") > name.count("…"):
            self.whole_names.append((" ".join(lines), name))
        return lines


def tint(tree: Tree, node: Node, legend: Legend) -> str:
    """The attributes that colour a leaf, in the diagram and in the plot. Mixed ones are paler."""
    if tree.data.regression:
        return 'class="sl-solid" opacity=".1"'
    return (PALE if is_mixed(node) else TINTED)[legend.style(node.prediction)]


def _bar(tree: Tree, node: Node, legend: Legend, box: tuple[int, int, int, int]) -> str:
    """The share of each class; in a regression, where the mean lies in the targets' range."""
    x, y, width, height = box
    stripe = '<path class="%s" d="M%d %dh%dv%dH%dz"/>'
    if tree.data.regression:
        low, high = tree.target_range()
        filled = 1 + int((width - 1) * (sum(node.mean) - low) / ((high - low) or 1) + 0.001)
        track = stripe % ("sl-bars", x, y, width, height, x)
        return track + stripe % ("sl-solid", x, y, filled, height, x)
    stripes, passed, start = [], 0.0, x
    for label, count in legend.counts(tree, node):
        passed += count
        end = x + int(width * passed / node.n + 0.001)
        style = "sl-solid sl-k%d" % legend.style(label)
        stripes.append(stripe % (style, start, y, max(end - start, 1), height, start))
        start = end
    return "".join(stripes)
