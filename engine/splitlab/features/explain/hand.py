"""Growing by hand: the student places a trial cut in a leaf, and keeps it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.drawing.markup import escape
from splitlab.experiment.models.base import USUAL_DEPTH
from splitlab.experiment.reshapings import CUTS, ByHand, as_cut
from splitlab.experiment.setting import changed
from splitlab.features.explain.trial import Trial
from splitlab.trees.export import gain_text
from splitlab.trees.settings import MAX_DEPTH
from splitlab.ui.controls import bare_slider, button, toggle
from splitlab.ui.features import BY_NAME, TREE, Control, Narrator
from splitlab.ui.panels import line, note, row, table
from splitlab.ui.sentences import gain_with_unit, ratio_sum
from splitlab.ui.thumbnails import side_by_side, small_diagram, small_plot
from splitlab.words import in_a_row, say

if TYPE_CHECKING:
    from splitlab.trees.questions import Question
    from splitlab.trees.tree import Tree
    from splitlab.ui.widget import Json


class Hand(Trial, Narrator, Control):
    """Grow a tree by hand."""

    name = tab = "hand"
    twelfths = 6
    works_on_tree = True
    offer = BY_NAME
    needs = (TREE,)
    settings = (CUTS,)
    stages = (ByHand,)
    insists = True
    comparing = False

    def title(self) -> str:
        return say("Grow by hand")

    def needs_data_and_tree(self) -> bool:
        return not self.comparing

    def fact_by_hand(self) -> bool:
        """Whether the tree was grown by hand."""
        return self.view.state["cuts"] is not None

    def fact_greedy_leaves(self) -> int:
        """The leaves of the greedy tree, even while one grown by hand is on show."""
        return len(self.view.experiment.before(ByHand).leaves)

    def figures(self) -> list[str]:
        return [say("grown by hand")] if self.fact_by_hand() else []

    def controls(self) -> dict[str, str]:
        """With the panel closed, nothing else would lead back."""
        hidden = self.fact_by_hand() and not self.is_open()
        return {"toolbar": self._back()} if hidden else {}

    def _back(self) -> str:
        optional = self.view.start["cuts"] is None
        return button(say("Back to the greedy tree"), "hand.end") if optional else ""

    def active(self) -> bool:
        if not self.in_hand():
            return False
        node = self.view.node
        return not node.question and node.impurity > 0 and len(node.path) < MAX_DEPTH

    def verdict(self, question: Question) -> str:
        """Without the best gain, which would give the game away."""
        tree = self.view.shown
        text, gain = self.view.legend.heading(tree, question), self.gain(question)
        gains = say("{question} gains {gain}.", question=text, gain=gain_with_unit(tree, gain))
        return in_a_row(gains, ratio_sum(tree, self.view.node, question, gain))

    def label(self, gain: str) -> str:
        return say("cut here? {gain}", gain=gain)

    def panel(self) -> str:
        if not self.fact_by_hand():
            start = button(say("Start from one leaf"), "hand.begin", class_="sl-button sl-primary")
            return row(
                start + note(say("You choose every cut, then compare with the greedy tree."))
            )
        switches = toggle(say("Show the greedy tree beside mine"), "hand.compare", self.comparing)
        switches += self._greedy_depth() + self._back()
        if self._gives_answer() and not self.view.score.passed():
            switches += note(say("That counts as seeing the answer."))
        return self._cutter() + self._scores() + row(switches) + self._pictures()

    def _greedy_depth(self) -> str:
        """The toolbar's Depth is idle under a tree grown by hand."""
        view, depth = self.view, self.view.state["max_depth"]
        if not (self.comparing and {"depth", "default", "all"} & set(view.spec["controls"])):
            return ""
        high = max(USUAL_DEPTH, depth, view.start["max_depth"])
        return bare_slider(say("Greedy tree's depth"), "hand.depth", depth, 0, high)

    def do_depth(self, depth: str) -> None:
        self.view.preview(max_depth=int(depth))

    def can_draw(self) -> bool:
        return self.view.ready and not (self.comparing and self.view.dragging)

    def _cutter(self) -> str:
        """The button comes first, so that it stays under the finger from one cut to the next."""
        question = self.question() if self.active() else None
        if question:
            cut = button(say("Cut here"), "hand.cut", class_="sl-button sl-primary", data_key="cut")
            return row(cut + self.fields(question)) + line(self.verdict(question))
        if self.view.node.question:
            return row(button(say("Remove this cut"), "hand.uncut", data_key="cut"))
        done = not any(leaf.impurity for leaf in self.view.tree.leaves)
        text = say("Every leaf is pure.") if done else say("Select a mixed leaf to cut it.")
        return row(button(say("Cut here"), "hand.cut", enabled=False, data_key="cut") + note(text))

    def _trees(self) -> list[tuple[str, Tree]]:
        greedy = self.view.experiment.before(ByHand)
        return [(say("Your tree"), self.view.tree), (say("Greedy tree"), greedy)]

    def _scores(self) -> str:
        rows, regression = [], self.view.tree.data.regression
        one_leaf = self.view.tree.with_root(self.view.tree.root.as_leaf(""))
        for name, tree in self._trees() + [(say("Baseline"), one_leaf)]:
            error = gain_text(tree, tree.remaining_impurity())
            count = self.view.legend.count
            score = error if regression else "%s/%s" % (count(tree.correct()), count(tree.root.n))
            rows.append([escape(name), str(len(tree.leaves)), str(tree.depth), score])
        score_name = say("Mean squared error") if regression else say("Correct")
        return table([say("Tree"), say("Leaves"), say("Depth"), score_name], rows)

    def _gives_answer(self) -> bool:
        """The build has judged only the greedy tree of the lesson's own rows and settings."""
        view, goal = self.view, self.view.spec.get("goal", {})
        if "in_greedy_tree" not in goal:
            return False
        as_given = changed(view.start, {"cuts": view.state["cuts"]})
        return bool(goal["in_greedy_tree"] or view.state != as_given)

    def _pictures(self) -> str:
        if not self.comparing:
            return ""
        if self._gives_answer():
            self.view.referee.see_answer()
        view, columns = self.view, []
        for name, tree in self._trees():
            plot = small_plot(view.plot.tree_picture(tree)) if view.plot else ""
            columns.append((name, plot + small_diagram(view, tree)))
        return side_by_side(columns)

    def in_hand(self) -> bool:
        return self.is_open() and self.fact_by_hand()

    def put_away(self) -> None:
        if self.in_hand():
            self.view.close_panel()

    def tap(self, x: float, y: float) -> None:
        """A click chooses a leaf, and brings the cut there."""
        view, plane = self.view, self.plot.plane
        values = self.plot.values(plane.x.value(x), plane.y.value(y))
        view.select(view.shown.route(values)[-1].path, True)
        super().tap(x, y)

    def do_begin(self, _: str) -> None:
        self.view.select("")
        self.view.edit(cuts={})

    def do_end(self, _: str) -> None:
        self.view.select("")
        self.view.edit(cuts=None)

    def do_compare(self, _: str) -> None:
        self.comparing = not self.comparing

    def do_cut(self, _: str) -> None:
        view, question = self.view, self.question() if self.active() else None
        if question:
            path, news = view.node.path, self.verdict(question)
            view.edit(news, cuts=changed(self._without(path), {path: as_cut(question)}))
            view.finished()
            mixed = [leaf.path for leaf in view.tree.leaves if leaf.impurity]
            below = [other for other in mixed if other.startswith(path)]
            view.select((below + mixed + [path + question.letters[0]])[0])

    def do_uncut(self, _: str) -> None:
        self.view.edit(cuts=self._without(self.view.node.path))

    def _without(self, path: str) -> Json:
        cuts = self.view.state["cuts"] or {}
        return {other: cuts[other] for other in cuts if not other.startswith(path)}
