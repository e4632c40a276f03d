"""Each column's best question at the selected node, with its gain as a bar."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.drawing.markup import escape, tag
from splitlab.experiment.derived import Derived
from splitlab.trees.analysis.explain import best_by_column, scoring_at, tied
from splitlab.trees.export import gain_text
from splitlab.trees.fast.reuse import KEPT_CELLS
from splitlab.trees.questions import YES
from splitlab.ui.controls import button, flag
from splitlab.ui.features import Cutter, SheetAside
from splitlab.ui.widget import slot
from splitlab.words import say

if TYPE_CHECKING:
    from splitlab.blocks.tree_block.session import Session
    from splitlab.trees.analysis.explain import Scored
    from splitlab.ui.widget import Parts

MAX_LINES = 6  # with more columns than this, the best come first and the rest are folded


class GainsView:
    reads_model = True

    def __init__(self, session: Session) -> None:
        self.session = session
        self.unfolded = False
        self._scoring = Derived(scoring_at)

    def layout(self, parts: Parts) -> str:
        return slot(
            parts, "gains", class_="sl-gains", tabindex=0, role="group", aria_label=say("Gains")
        )

    def twelfths(self) -> int:
        """Of a column's height, which its lines need."""
        session = self.session
        if any(each.offered for each in session.cast(SheetAside)):
            return 5
        return 3 if len(session.pending.data.columns) <= 3 else 4

    def is_ready(self) -> bool:
        """A large node's gains were not kept. They are scored again between frames."""
        tree, node = self.session.shown, self.session.node
        if len(node.rows) * len(tree.data.columns) <= KEPT_CELLS or not node.impurity:
            return True
        if node.candidates and all(column.scored for column in node.candidates):
            return True
        return self.session.want(self._scoring, tree, node)

    def markup(self) -> str:
        tree, node = self.session.shown, self.session.node
        count = len(tree.data.columns)
        best: list[Scored | None] = [None] * count
        if node.impurity and not self._withheld():
            best = best_by_column(tree, node)
        rated = tree.ratings(node) if any(best) else []
        for rating in rated:
            best[rating.column.column] = (rating.column.best_question(), rating.ratio)
        barred = [rating.column.column for rating in rated if not rating.competes]
        top = max([scored[1] for scored in best if scored] or [0.0])
        columns, fold = list(range(count)), ""
        if count > MAX_LINES:
            unit = node.impurity * 1e-9 or 1  # so that ties keep the table's order
            ranks = [-int(scored[1] / unit + 0.5) if scored else 1 for scored in best]
            last = [column in barred for column in columns]
            columns = [column for _, _, column in sorted(zip(last, ranks, columns))]
            columns = columns if self.unfolded else columns[: MAX_LINES - 1]
            label = say("All {n} columns", n=count)
            expanded = flag(self.unfolded)
            fold = button(label, "gains.fold", class_="sl-tab sl-live", aria_expanded=expanded)
        kind = self._kind()
        lines = "".join([self._line(at, best[at], top, at in barred) for at in columns])
        gains = (
            tag("div", escape(self._heading()), class_="sl-gains-title")
            + (kind and tag("div", escape(kind), class_="sl-gains-title"))
            + tag("div", lines, class_="sl-gain-list", role="list")
            + fold
        )
        asides = [each.aside() for each in self.session.cast(SheetAside) if each.offered]
        return tag("div", gains) + "".join(asides)

    def do_fold(self, _: str) -> None:
        self.unfolded = not self.unfolded

    def do_propose(self, column: str) -> None:
        scored = best_by_column(self.session.shown, self.session.node)[int(column)]
        cutter = self._cutter()
        if scored and cutter:
            cutter.propose(scored[0])

    def _cutter(self) -> Cutter | None:
        return next((cutter for cutter in self.session.cast(Cutter) if cutter.active()), None)

    def _withheld(self) -> bool:
        """Before a replay's first cut, the student is to predict it."""
        return bool(self.session.tree.cuts and not self.session.shown.cuts)

    def _heading(self) -> str:
        node = self.session.node
        if self._withheld():
            return say("Which column will gain most?")
        if node.impurity and self.session.shown.settings.criterion == "gain_ratio":
            n = self.session.legend.count(node.n)
            return say("Gain ratio of each column on these {n} rows", n=n)
        if not node.path:
            return say("Gain of each column at the root")
        if not node.impurity:
            return say("This node is pure: nothing is left to gain")
        return say("Gain of each column on these {n} rows", n=self.session.legend.count(node.n))

    def _kind(self) -> str:
        """Books score a column of words in three ways, which give three different gains."""
        session = self.session
        fields, branches = (
            session.sheet.features if session.sheet else [],
            session.shown.settings.branches,
        )
        if not any(not field.numeric and len(field.levels()) > 2 for field in fields):
            return ""
        if branches == "multiway":
            return say("Each word has a branch of its own.")
        if branches == "subsets":
            return say("Words are sorted into the best two groups.")
        return say("The best word is set against the rest.")

    def _line(self, column: int, scored: Scored | None, top: float, barred: bool) -> str:
        session = self.session
        tree, node, legend = session.shown, session.node, session.legend
        text, figure, share, mood = legend.column(tree, column), "–", 0, None
        if scored:
            question, gain = scored[0], 0.0 if tied(node, scored[1], 0.0) else scored[1]
            text, figure = legend.heading(tree, question), gain_text(tree, gain)
            if question.gaps == YES and not question.multiway:
                text = say("{question}, or a gap", question=text)
            if barred:
                text = say("{question} (gain below the mean)", question=text)
            share = int(100 * gain / top + 0.5001) if gain else 0
            mood = "asked" if question.same_as(node.question) else "offered"
        bar = tag("span", tag("i", style="width:%d%%" % share), class_="sl-gain-bar")
        name = tag("span", escape(text), class_="sl-gain-name")
        if scored and self._cutter():
            name = button(text, "gains.propose", column, class_="sl-gain-name")
        return tag(
            "div",
            name + bar + tag("span", figure, class_="sl-gain"),
            role="listitem",
            data_question=mood,
        )
