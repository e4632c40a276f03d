"""A cut of the student's own, to drag across the selected node and compare with the best."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.drawing.plane import stroke
from splitlab.trees.analysis.explain import candidates_at, gain_of, ranking, tied
from splitlab.trees.export import gain_text
from splitlab.trees.fast.candidates import Thresholds
from splitlab.trees.fast.indexes import place_of
from splitlab.trees.node import TOO_FEW
from splitlab.trees.numbers import fixed
from splitlab.trees.questions import Threshold
from splitlab.trees.runtime import ordered
from splitlab.ui.controls import choice, slider, toggle
from splitlab.ui.features import BY_DEFAULT, TREE, Cutter, Handle, Panel, PlotLayer
from splitlab.ui.panels import line, note, row
from splitlab.ui.sentences import gain_with_unit, ratio_sum
from splitlab.words import in_a_row, say

if TYPE_CHECKING:
    from collections.abc import Sequence

    from splitlab.drawing.labels import Labels
    from splitlab.trees.fast.candidates import Candidates
    from splitlab.trees.questions import Question

MAX_CHOICES = 100  # in a list of words or of groups of them; past that, the best


def _usable(column: Candidates) -> list[int]:
    gains = column.gains()
    usable = [index for index, gain in enumerate(gains) if gain > TOO_FEW]
    if len(usable) <= MAX_CHOICES or isinstance(column.source(), Thresholds):
        return usable
    return sorted(
        ordered(usable, [-int(gain / column.top * 1e9) if column.top else 0 for gain in gains])[
            :MAX_CHOICES
        ]
    )


class Trial(Panel, Cutter, Handle, PlotLayer):
    """A cut for the student to place, with its gain."""

    name = "trial"
    tab = "why"
    offer = BY_DEFAULT
    default_with = (TREE,)
    twelfths = 3
    on = False
    wanted: Question | None = None  # as the student left it; it may not fit the node now

    def title(self) -> str:
        return say("Why this cut?")

    def active(self) -> bool:
        return self.on and self.is_open()

    def changed(self, keys: Sequence[str]) -> None:
        if self.wanted and keys != ["cuts"] and "points" not in keys:
            self.wanted = None

    def offers(self) -> list[tuple[Candidates, list[int]]]:
        """Each column that can divide the selected node, and the numbers of its questions."""
        return [
            (column, _usable(column))
            for column in candidates_at(self.view.shown, self.view.node)
            if column.top > TOO_FEW
        ]

    def question(self) -> Question | None:
        """The trial cut. Where it would divide nothing, an early one in the same column."""
        view, wanted = self.view, self.wanted
        columns = view.shown.data.columns
        if wanted and not (
            wanted.column < len(columns) and columns[wanted.column].numeric == wanted.numeric
        ):
            wanted = None
        if wanted and wanted.multiway:  # the words of another node may be others
            wanted = wanted.put_to(columns[wanted.column].values, view.node.rows)
        if wanted and gain_of(view.shown, view.node, wanted) is not None:
            return wanted
        offers = self.offers()
        offers = [o for o in offers if wanted and o[0].column == wanted.column] or offers
        return offers[0][0].question(offers[0][1][len(offers[0][1]) // 5]) if offers else None

    def gain(self, question: Question) -> float:
        return gain_of(self.view.shown, self.view.node, question) or 0.0

    # In the panel

    def panel(self) -> str:
        markup = toggle(say("Try a cut"), "trial.toggle", self.on)
        question = self.question() if self.on else None
        if not question:
            return row(markup + note(say("Place a cut of your own, and see what it gains.")))
        return row(markup + self.fields(question)) + line(self.verdict(question))

    def fields(self, question: Question) -> str:
        view, offers = self.view, self.offers()
        names = [(str(c.column), view.legend.column(view.shown, c.column)) for c, _ in offers]
        markup = choice(say("Column"), self.name + ".column", names, str(question.column))
        markup = markup if len(view.shown.data.columns) > 1 else ""
        for column, usable in offers:
            if column.column == question.column:
                markup += self._pivot_field(question, column, usable)
        return markup

    def _pivot_field(self, question: Question, column: Candidates, usable: list[int]) -> str:
        action, legend = self.name + ".pivot", self.view.legend
        source = column.source()
        if question.multiway:
            return ""
        if isinstance(source, Thresholds):
            index = place_of(question.pivot, source.order, source.cells[0]) - 1
            place = len([1 for other in usable if other < index])
            return slider(
                say("Threshold"), action, place, 0, len(usable) - 1, question.pivot_text()
            )
        questions = [column.question(index) for index in usable]
        options = [(str(place), legend.condition(own)) for place, own in enumerate(questions)]
        chosen = next((str(at) for at, own in enumerate(questions) if own.same_as(question)), "")
        return choice(say("Category"), action, options, chosen)

    def verdict(self, question: Question) -> str:
        view = self.view
        tree, node, gain = view.shown, view.node, self.gain(question)
        best = max([gain] + [gain for _, gain in ranking(tree, node, 1)])
        words = {
            "question": view.legend.heading(tree, question),
            "gain": gain_with_unit(tree, gain),
        }
        rated = tree.ratings(node)
        if rated:
            chosen = view.legend.heading(tree, rated[0].column.best_question())
            return in_a_row(
                say("{question} gains {gain}.", **words),
                ratio_sum(tree, node, question, gain),
                say(
                    "C4.5 chooses {question}, with {ratio}.",
                    question=chosen,
                    ratio=fixed(rated[0].ratio),
                ),
            )
        if tied(node, gain, best):
            return say("{question} gains {gain}. No cut does better.", **words)
        return say(
            "{question} gains {gain}. The best gains {best}.", best=gain_text(tree, best), **words
        )

    def propose(self, question: Question) -> None:
        """Try this question, which the student picked elsewhere."""
        self.on, self.wanted = True, question
        self.drop()

    def do_toggle(self, _: str) -> None:
        self.on = not self.on

    def do_column(self, value: str) -> None:
        for column, usable in self.offers():
            if column.column == int(value):
                self.wanted = column.question(usable[len(usable) // 5])
        self.drop()

    def do_pivot(self, value: str) -> None:
        question = self.question()
        for column, usable in self.offers():
            if question and column.column == question.column:
                self.wanted = column.question(usable[min(int(value), len(usable) - 1)])
        self.drop()

    # In the plot

    def label(self, gain: str) -> str:
        return say("yours: {gain}", gain=gain)

    def _plotted(self) -> Question | None:
        question = self.question() if self.active() else None
        return question if question and question.column < self.plot.plotted else None

    def over(self, labels: Labels) -> str:
        plot, question = self.plot, self.question() if self.active() else None
        if not question:
            return ""
        markup = stroke(plot.line(self.plot.box(self.view.node), question), "sl-pen")
        if question.column >= plot.plotted:
            return markup
        ends = plot.plane.ends(self.plot.box(self.view.node), question)
        text = self.label(gain_text(self.view.shown, self.gain(question)))
        grip = '<circle class="sl-marks" cx="%.1f" cy="%.1f" r="7"/>'
        grips = grip % ends[:2] + grip % ends[2:]
        return markup + grips + labels.beside(ends, text, True)

    def in_hand(self) -> bool:
        return self.on and self.is_open()

    def put_away(self) -> None:
        self.on = False

    def tool_name(self) -> str:
        return say("Your cut")

    def grab(self, x: float, y: float, reach: float) -> bool:
        question = self._plotted()
        if not question:
            return False
        left, top, right, bottom = self.plot.plane.ends(self.plot.box(self.view.node), question)
        return left - reach <= x <= right + reach and top - reach <= y <= bottom + reach

    def tap(self, x: float, y: float) -> None:
        if self.active():
            self.drag(x, y)
            self.drop()

    def drag(self, x: float, y: float) -> None:
        """The cut stops at the node's outermost points, where it still divides something."""
        question = self._plotted()
        for column, usable in self.offers():
            if question and column.column == question.column:
                first, last = column.question(usable[0]), column.question(usable[-1])
                value = self.plot.plane.axes[column.column].value((x, y)[column.column])
                self.wanted = Threshold(column.column, value)
                if gain_of(self.view.shown, self.view.node, self.wanted) is None:
                    self.wanted = first if value < first.pivot else last

    def drop(self) -> None:
        question = self.question()
        if question:
            self.view.ask("announce", self.verdict(question))
