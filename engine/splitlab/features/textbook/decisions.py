"""Pruning before or after growth, one decision at a time."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.drawing.markup import escape
from splitlab.experiment.derived import Derived
from splitlab.experiment.presets import NONE
from splitlab.experiment.textbook.pruning import (
    PRUNING,
    VALIDATED,
    Pruning,
    counts_errors,
    decisions_on,
    validation_rows,
)
from splitlab.trees.node import WAITING
from splitlab.trees.numbers import fixed, short
from splitlab.trees.pruning import without
from splitlab.trees.reshaping import trimmed
from splitlab.ui.controls import arrows, button, flag, labelled_choice, toggle
from splitlab.ui.features import TREE, Narrator, Panel, Stepper
from splitlab.ui.panels import note, row, scrolling, table
from splitlab.ui.sentences import headed
from splitlab.words import in_a_row, say

if TYPE_CHECKING:
    from collections.abc import Sequence

    from splitlab.experiment.pipeline import Experiment
    from splitlab.trees.textbook.pruning import Decision
    from splitlab.trees.tree import Tree
    from splitlab.ui.view import View

MAX_LISTED = 50


class Decisions(Panel, Stepper, Narrator):
    """Choose `pruning`, and step through its decisions with their two scores."""

    name = "pruning"
    tab = "decisions"
    settings = (PRUNING,)
    stages = (Pruning,)
    twelfths = 5
    works_on_tree = True
    walks = True
    _step: tuple[int, Experiment] | None = None

    def __init__(self, view: View, offered: bool) -> None:
        super().__init__(view, offered)
        self._taken = Derived(lambda e: decisions_on(e.state, e.before(Pruning)))
        self._part = Derived(self._as_it_stands)

    def title(self) -> str:
        return say("Pruning decisions")

    def needs_data_and_tree(self) -> bool:
        return bool(self.view.plot)

    def changed(self, keys: Sequence[str]) -> None:
        self._step = None

    @property
    def step(self) -> int | None:
        """The decision that is about to be taken; None shows the result. One that was chosen
        while a new tree grew ends with the old tree."""
        return self._step[0] if self._step and self._step[1] is self.view.experiment else None

    def taken(self) -> list[Decision]:
        experiment = self.view.experiment
        alone = TREE in self.view.traits and experiment.state.get("cuts") is None
        return self._taken(experiment) if alone and experiment.model.members else []

    def fact_decisions(self) -> int:
        """How many questions `pruning` has judged."""
        return len(self.taken())

    def fact_unpruned_leaves(self) -> int:
        """The number of leaves before any pruning."""
        alone = TREE in self.view.traits
        return len((self.view.experiment.before(Pruning) if alone else self.view.tree).leaves)

    # Stepping

    def show(self, tree: Tree) -> Tree:
        return tree if self.step is None else self._part(self.view.experiment, self.step)

    def _as_it_stands(self, experiment: Experiment, step: int) -> Tree:
        """With the earlier decisions carried out, and this one's question still there."""
        taken = self.taken()
        tree = without(experiment.before(Pruning), [d.path for d in taken[:step] if d.pruned])
        if experiment.state["pruning"] != "pre":
            return tree
        reached = {decision.path for decision in taken[: step + 1]}
        return trimmed(tree, lambda node: node.path not in reached, WAITING)

    def stepper(self) -> str:
        if self.view.state["pruning"] == NONE or TREE not in self.view.traits:
            return ""
        some, labels = bool(self.taken()), (say("One decision back"), say("Next decision"))
        switch = toggle(say("Pruning"), "pruning.toggle", self.step is not None)
        switch = switch if some else button(say("Pruning"), "pruning.toggle", enabled=False)
        return arrows("pruning.step", (some and self.step != 0, some), labels, switch)

    def walk(self, by: int) -> bool:
        """Only once begun. Past either end comes the result."""
        if self.step is None:
            return False
        place = self.step + by
        self.do_show(str(place if place >= 0 else len(self.taken())))
        return True

    def do_toggle(self, _: str) -> None:
        self.do_show("0" if self.step is None else str(len(self.taken())))

    def do_step(self, step: str) -> None:
        """From the result, forward starts again."""
        ends = len(self.taken()) if int(step) < 0 else -1
        self.do_show(str(max((ends if self.step is None else self.step) + int(step), 0)))

    def do_show(self, place: str) -> None:
        taken = self.taken()
        self._step = (int(place), self.view.experiment) if int(place) < len(taken) else None
        self.view.select("" if self.step is None else taken[self.step].path)
        if self.step is not None:
            self.view.ask("announce", in_a_row(*self._story(self.step)))

    def caption(self) -> str:
        if self.step is None or self.taken()[self.step].path != self.view.node.path:
            return ""
        heading, story = self._story(self.step)
        return headed(heading, escape(story))

    def _story(self, step: int) -> tuple[str, str]:
        decision, method = self.taken()[step], self.view.experiment.state["pruning"]
        words = {"leaf": self._errors(decision.as_leaf), "kept": self._errors(decision.as_split)}
        if method == "pessimistic":
            scores = say("Expected errors: {leaf} as a leaf, {kept} with the question.", **words)
        else:
            scores = self._validated(self.view.legend.count(decision.n), words)
        verdict = say("So it stays.")
        if decision.pruned:
            verdict = say("So it is not asked.") if method == "pre" else say("So it is pruned.")
            if method == "pessimistic" and decision.as_leaf > decision.as_split:
                verdict = say("That is within 0.1, so it is pruned.")
        heading = say(
            "Decision {number} of {total}: {question}.",
            number=step + 1,
            total=len(self.taken()),
            question=self._question(decision),
        )
        return heading, in_a_row(scores, verdict)

    def _validated(self, n: str, words: dict[str, str]) -> str:
        if n == "0":
            return say("No validation row comes here, so nothing speaks for the question.")
        if n == "1":
            return say(
                "Errors on 1 validation row: {leaf} as a leaf, {kept} with the question.", **words
            )
        return say(
            "Errors on {n} validation rows: {leaf} as a leaf, {kept} with the question.",
            n=n,
            **words,
        )

    def _question(self, decision: Decision) -> str:
        tree = self.view.experiment.before(Pruning)
        question = tree.node(decision.path).question
        return self.view.legend.heading(tree, question) if question else ""

    def _errors(self, errors: float) -> str:
        experiment = self.view.experiment
        if experiment.data.regression:
            return short(errors, 4)
        estimated = experiment.state["pruning"] == "pessimistic"
        return fixed(errors, 2) if estimated else self.view.legend.count(errors)

    # The panel

    def can_draw(self) -> bool:
        return self.view.ready and not self.view.dragging

    def panel(self) -> str:
        if self.view.by_hand:
            return note(say("This tree is grown by hand, so it stops where you do."))
        state = self.view.state
        methods = [
            (NONE, say("None")),
            ("pre", say("Before growth")),
            ("reduced_error", say("Reduced error")),
            ("pessimistic", say("Pessimistic")),
        ]
        field = labelled_choice(say("Pruning"), "pruning.set", methods, state["pruning"])
        return row(field) + note(self._rule()) + self._table()

    def do_set(self, method: str) -> None:
        self.view.select("")
        self.view.edit(pruning=method)

    def _rule(self) -> str:
        state = self.view.state
        method = state["pruning"]
        if method in VALIDATED and not validation_rows(state):
            return say("This needs validation rows. Without any, nothing is pruned.")
        if method == "pre":
            return say("A question is asked only if it lowers the validation errors at once.")
        if method == "reduced_error":
            return say("From the leaves up, a question stays if it lowers the validation errors.")
        if method == NONE:
            return say("Every question stays.")
        if not counts_errors(state):
            return say("This needs trees that predict classes, so nothing is pruned.")
        return say("From the leaves up, a question stays if it saves over 0.1 expected errors.")

    def _table(self) -> str:
        """The decisions around the one on show."""
        taken, rows = self.taken(), []
        first = (self.step or 0) // MAX_LISTED * MAX_LISTED
        for place in range(first, min(first + MAX_LISTED, len(taken))):
            each = taken[place]
            text, current = "%d. %s" % (place + 1, self._question(each)), flag(place == self.step)
            rows.append(
                [
                    button(text, "pruning.show", place, class_="sl-tab", aria_pressed=current),
                    self._errors(each.as_leaf),
                    self._errors(each.as_split),
                    escape(say("pruned") if each.pruned else say("stays")),
                ]
            )
        if first + MAX_LISTED < len(taken):
            rows.append(
                [button("…", "pruning.show", first + MAX_LISTED, class_="sl-tab"), "", "", ""]
            )
        headings = [say("Question"), say("Errors as a leaf"), say("With it"), say("Result")]
        return scrolling(table(headings, rows), self.title()) if rows else ""
