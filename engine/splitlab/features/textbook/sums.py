"""Under an explorer's gains: one column's gain, worked out from the counts."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.drawing.markup import escape, tag
from splitlab.trees.analysis.explain import best_by_column, gain_of, working
from splitlab.trees.export import gain_text
from splitlab.ui import sentences
from splitlab.ui.controls import labelled_choice
from splitlab.ui.features import TABLE, SheetAside
from splitlab.ui.panels import note, table
from splitlab.words import say

if TYPE_CHECKING:
    from splitlab.trees.node import Node
    from splitlab.trees.questions import Question

MAX_BRANCHES = 30


class Sums(SheetAside):
    """Any column's gain at the selected node, worked out from the counts."""

    name, needs = "sums", (TABLE,)
    column: int | None = None  # or else the one that the node asks about

    def aside(self) -> str:
        view, title = self.view, say("The sum for")
        tree, node = view.shown, view.node
        withheld = view.tree.cuts and not tree.cuts
        best = best_by_column(tree, node) if node.impurity and not withheld else []
        questions = {scored[0].column: scored[0] for scored in best if scored}
        if node.question:
            questions[node.question.column] = node.question
        markup = note(say("Select a mixed node to see its gains worked out."))
        if questions:
            usual = node.question.column if node.question else min(questions)
            column = self.column if self.column in questions else usual
            names = [(str(at), view.legend.column(tree, at)) for at in sorted(questions)]
            markup = labelled_choice(title, "sums.column", names, str(column))
            markup += self._worked(questions[column or 0])
        return tag("div", markup, class_="sl-sums", role="group", aria_label=title)

    def do_column(self, value: str) -> None:
        self.column = int(value)

    def _worked(self, question: Question) -> str:
        tree, node, legend = self.view.shown, self.view.node, self.view.legend
        known, parts = working(tree, node, question)
        rows = [self._row(say("All rows") if known is node else say("Rows without a gap"), known)]
        for branch, part in enumerate(parts[:MAX_BRANCHES]):
            text = legend.condition(question, branch)
            text = legend.answer(question, branch) if question.multiway else text
            if question.gaps == branch:
                text = say("{answer}, gap", answer=text)
            rows.append(self._row(text, part))
        if len(parts) > MAX_BRANCHES:
            rows.append(["…", "", ""])
        gain = gain_of(tree, node, question) or 0.0
        headings = [say("Branch"), say("Counts"), sentences.criterion_name(tree.settings.impurity)]
        total = "%s<b>%s</b>" % (
            escape(sentences.sum_text(tree, node, known, parts, legend)),
            escape(sentences.gain_with_unit(tree, gain)),
        )
        ratio = sentences.ratio_sum(tree, node, question, gain)
        return table(headings, rows) + tag("div", total, class_="sl-sum") + (ratio and note(ratio))

    def _row(self, name: str, node: Node) -> list[str]:
        tree, legend = self.view.shown, self.view.legend
        counts = legend.counts_text(legend.counts(tree, node)) or legend.count(node.n)
        counts = say(", ").join([counts] + list(tree.notes(node)[:1]))
        return [escape(name), escape(counts), gain_text(tree, node.impurity)]
