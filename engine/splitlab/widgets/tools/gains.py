"""The selected cut's gain, beside every other cut's along the margins."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.drawing.axes import SIZE
from splitlab.drawing.margins import bars, margin
from splitlab.drawing.markup import escape
from splitlab.drawing.plane import stroke
from splitlab.drawing.text import shortened
from splitlab.trees.explain import candidates_at
from splitlab.trees.export import gain_text
from splitlab.trees.splits import best_split
from splitlab.widgets.tools.base import Tool
from splitlab.words import say

if TYPE_CHECKING:
    from splitlab.drawing.plane import Labels
    from splitlab.trees.explain import Scored


class Gains(Tool):
    rival: Scored | None = None  # the best cut along the other axis
    key = ""

    def under(self) -> str:
        playground, plane = self.playground, self.playground.plane
        tree, node = playground.shown, playground.node
        asked, self.rival = node.question, None
        if not asked:
            return ""
        columns = candidates_at(tree, node)[: playground.learner.plotted]
        tops = [column.top() for column in candidates_at(tree, node)]
        tallest = max(tops + [node.criterion.tolerance * 1e3, 1e-300])
        markup = "".join([margin(a, bars(c, a), tallest) for a, c in zip(plane.axes, columns)])
        if asked.neighbours and asked.column < len(columns):
            own = [asked.neighbours + (max(node.gain, tallest / 20),)]
            markup += margin(plane.axes[asked.column], own, tallest, "sl-solid")
        if playground.tab != "why":  # which draws the rivals itself
            self.rival = best_split([c for c in columns if c.column != asked.column])
        if self.rival:
            box = playground.picture.boxes[node.path]
            markup += stroke(playground.learner.line(box, self.rival[0]), "sl-rival")
        return markup + self._key()

    def over(self, labels: Labels) -> str:
        playground, plane = self.playground, self.playground.plane
        tree, node = playground.shown, playground.node
        if not node.question or node.question.column >= playground.learner.plotted:
            return ""
        box, text = playground.picture.boxes[node.path], gain_text(tree, node.gain)
        markup = labels.beside(plane.ends(box, node.question), say("gain {gain}", gain=text), True)
        if self.rival:
            question, gain = self.rival
            column = shortened(playground.legend.column(tree, question.column), 90)
            text = say("best on {column}: {gain}", column=column, gain=gain_text(tree, gain))
            markup += labels.beside(plane.ends(box, question), text, False)
        return markup

    def _key(self) -> str:
        if not self.key:
            line = '<text class="sl-note" x="%d" y="%d" font-size="11">%s</text>'
            lines = say("gain of\neach cut").split("\n")
            for row, text in enumerate(lines):
                self.key += line % (SIZE + 5, 13 * (row - len(lines)) + 2, escape(text))
        return self.key
