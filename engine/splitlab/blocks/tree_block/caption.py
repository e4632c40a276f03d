"""The one line that explains the selected node."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.drawing.markup import escape, tag
from splitlab.trees.numbers import exact, fixed
from splitlab.ui import sentences
from splitlab.ui.features import Narrator
from splitlab.words import in_a_row, say, say_count

if TYPE_CHECKING:
    from splitlab.blocks.tree_block.session import Session


class Caption:
    def __init__(self, session: Session) -> None:
        self.session = session

    def markup(self) -> str:
        return self._told() + (self._debug() if self.session.debug else "")

    def explanation(self) -> str:
        """The same in plain text."""
        tree, node = self.session.shown, self.session.node
        if not node.question:
            return in_a_row(self._heading(), self._leaf_story())
        gain = sentences.gain_with_unit(tree, node.gain)
        return in_a_row(self._heading(), say("It gains {gain}.", gain=gain))

    def _told(self) -> str:
        session = self.session
        for narrator in session.cast(Narrator):
            caption = narrator.caption()
            if caption:
                return caption
        if session.node.question:
            return sentences.cut_markup(
                session.shown, session.node, session.legend, self._heading()
            )
        return sentences.headed(self._heading(), escape(self._leaf_story()))

    def _heading(self) -> str:
        session = self.session
        tree, node = session.shown, session.node
        if not node.n:
            return say("There is nothing to learn from yet.")
        if not node.question:
            return sentences.leaf_heading(tree, node, session.legend)
        return say(
            "Cut {number} of {total}: {question}.",
            number=tree.cuts.index(node) + 1,
            total=max(len(tree.cuts), len(session.tree.cuts)),
            question=session.legend.heading(tree, node.question),
        )

    def _leaf_story(self) -> str:
        tree, node, legend = self.session.shown, self.session.node, self.session.legend
        if not node.n:
            return ""
        if tree.leaf_story(node):
            holds = tree.leaf_story(node)
        elif not tree.data.regression:
            holds = say("It holds {contents}.", contents=sentences.contents(tree, node, legend))
            if node.counts.count(max(node.counts)) > 1 and not self.session.experiment.model.rule:
                holds = in_a_row(holds, say("The vote is tied, so the name that sorts first wins."))
        elif node.prediction != sum(node.mean):
            holds = say("That is the step in log odds that suits its residuals best.")
        else:
            count = int(node.n + 0.5)
            holds = say_count("It holds {n} value.", "That is the mean of its {n} values.", count)
        return in_a_row(holds, sentences.stop_reason(tree, node))

    def _debug(self) -> str:
        tree, node = self.session.shown, self.session.node
        question = node.question
        text = "%s %s · threshold %s · refit %s ms" % (
            tree.settings.impurity,
            exact(node.impurity),
            exact(question.pivot) if question and question.numeric else "none",
            fixed(self.session.refit_ms, 1),
        )
        return tag("samp", text, class_="sl-debug")
