"""Why this cut: the runners-up, in a table and in the plot, and every gain as a heat map."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.drawing.margins import bars, heat_map
from splitlab.drawing.markup import escape
from splitlab.drawing.plane import stroke
from splitlab.trees.analysis.explain import candidates_at, ranking, tied
from splitlab.trees.export import gain_text
from splitlab.trees.fast.candidates import Thresholds
from splitlab.trees.numbers import fixed
from splitlab.ui.controls import toggle
from splitlab.ui.features import BY_DEFAULT, TREE, Panel, PlotLayer
from splitlab.ui.panels import meter, note, row, table
from splitlab.words import say

if TYPE_CHECKING:
    from splitlab.drawing.labels import Labels
    from splitlab.trees.analysis.explain import Scored

SHOWN = 4


class Why(Panel, PlotLayer):
    """The selected node's runner-up cuts, and in a plot a heat map of the gains."""

    name = tab = "why"
    twelfths = 5
    offer = BY_DEFAULT
    default_with = (TREE,)
    heat: int | None = None  # the column whose gains are laid over the region

    def title(self) -> str:
        return say("Why this cut?")

    def ranked(self) -> list[Scored]:
        node = self.view.node
        return ranking(self.view.shown, node, SHOWN) if node.impurity else []

    def panel(self) -> str:
        view, ranked = self.view, self.ranked()
        tree, node = view.shown, view.node
        if not ranked:
            return note(say("No cut can gain anything here. Select another node."))
        markup = self._by_ratio() if tree.ratings(node) else self._by_gain(ranked)
        return markup + (self._heat_switches() if view.plot else "")

    def _by_ratio(self) -> str:
        view, rows = self.view, []
        rated = view.shown.ratings(view.node)[:SHOWN]
        top = max([rating.ratio for rating in rated]) or 1
        for rating in rated:
            question = rating.column.best_question()
            remark = "" if rating.competes else say("gain below the mean")
            rows.append(
                [
                    escape(view.legend.heading(view.shown, question)),
                    "%s / %s" % (fixed(rating.gain), fixed(rating.split_information)),
                    meter(rating.ratio / top, fixed(rating.ratio)),
                    escape(say("chosen") if question.same_as(view.node.question) else remark),
                ]
            )
        headings = [say("Best questions"), say("Gain / split information"), say("Gain ratio")]
        rule = say(
            "A column competes if it gains at least the mean, {gain}.", gain=fixed(rated[0].mean)
        )
        return table(headings + [say("Result")], rows) + note(rule)

    def _by_gain(self, ranked: list[Scored]) -> str:
        view = self.view
        tree, node, top = view.shown, view.node, ranked[0][1]
        ties = len([1 for _, gain in ranked if tied(node, gain, top)])
        rows = []
        for place, (question, gain) in enumerate(ranked):
            remarks = [say("chosen")] if question.same_as(node.question) else []
            remarks += [say("tie")] if ties > 1 and place < ties else []
            rows.append(
                [
                    escape(view.legend.heading(tree, question)),
                    meter(gain / top if top > node.tolerance else 0, gain_text(tree, gain)),
                    escape(say(", ").join(remarks)),
                ]
            )
        markup = table([say("Best questions"), say("Gain"), say("Result")], rows)
        if ties > 1:
            markup += note(say("In a tie the earlier column wins, and then the lower threshold."))
        return markup

    def _heat_switches(self) -> str:
        view, switches = self.view, ""
        for column in range(self.plot.plotted):
            text = say("Heat map of {column}", column=view.legend.column(view.shown, column))
            switches += toggle(text, "why.heat", self.heat == column, column)
        return row(switches)

    def do_heat(self, column: str) -> None:
        self.heat = None if self.heat == int(column) else int(column)

    def _rivals(self) -> list[Scored]:
        asked, plotted = self.view.node.question, self.plot.plotted
        ranked = self.ranked() if self.is_open() else []
        return [pair for pair in ranked if pair[0].column < plotted and not pair[0].same_as(asked)]

    def under(self) -> str:
        if not self.is_open():
            return ""
        plot, node, ranked = self.plot, self.view.node, self.ranked()
        box, markup = plot.box(node), ""
        for column in candidates_at(self.view.shown, node) if ranked else []:
            heated = column.column == self.heat and column.column < plot.plotted
            if heated and isinstance(column, Thresholds) and ranked[0][1] > node.tolerance:
                heights = bars(column, plot.plane.axes[column.column])
                markup = heat_map(plot.plane, box, column.column, heights, ranked[0][1])
        lines = "".join([plot.line(box, question) for question, _ in self._rivals()])
        return markup + stroke(lines, "sl-rival")

    def over(self, labels: Labels) -> str:
        node, markup = self.view.node, ""
        for question, gain in self._rivals():
            text = gain_text(self.view.shown, gain)
            if node.question and tied(node, gain, node.gain) and not self.view.shown.ratings(node):
                text = say("{gain} (tie)", gain=text)
            markup += labels.along(self.plot.plane.ends(self.plot.box(node), question), text)
        return markup
