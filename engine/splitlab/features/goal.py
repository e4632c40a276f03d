"""A challenge: a task in words, and claims that are checked as the student works."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.drawing.markup import escape, tag
from splitlab.experiment.derived import Derived
from splitlab.experiment.sealing import TEST_OPENED
from splitlab.experiment.setting import changed
from splitlab.saved_work.records import SOLUTION
from splitlab.ui.controls import button
from splitlab.ui.features import REGRESSION, Narrator
from splitlab.ui.referee import ORIGIN
from splitlab.ui.sentences import headed
from splitlab.ui.verdict import (
    EDITS,
    NUMBER,
    SCORE,
    SETS,
    SHARE,
    first_missed,
    is_over,
    shortfall,
)
from splitlab.words import in_a_row, say

if TYPE_CHECKING:
    from typing import Any

    from splitlab.experiment.pipeline import Experiment
    from splitlab.trees.runtime import Steps
    from splitlab.ui.view import View
    from splitlab.ui.widget import Json

TEST_SCORES = ("test_accuracy", "test_error", "test_baseline")


class Goal(Narrator):
    """The spec's `goal` has `task` as HTML, `claims`, their `terms`, what is `missed` at the start,
    and `solution` as changes to the start. Where the tree is grown by hand from the start,
    `in_greedy_tree` says whether an answer can be copied from the greedy one."""

    name = "goal"
    settings = (ORIGIN,)
    reads_model = False

    def __init__(self, view: View, offered: bool) -> None:
        super().__init__(view, offered)
        self.goal: Json = view.spec["goal"]
        self.missed = Derived(self._judging, lambda experiment: experiment.state)
        missed = self.goal["missed"]
        for place, term in enumerate(self.goal["terms"]):
            if self._is_sealed(term[0]) and missed and place <= missed[0]:
                missed = [place, None]
        self.missed.know(missed, view.pending)  # so the page need not fit

    def settled(self) -> str:
        view, attempts = self.view, self.view.score.attempts
        earned = view.referee.judge(self.missed(view.experiment) is None)
        if view.score.attempts != attempts:
            view.ask("edited")
        if self._is_borrowed():
            return self._reason()
        if self.missed.value:
            return in_a_row(say("The challenge is not met yet."), self._reason())
        return say("Challenge solved.") if earned else ""

    def banner(self) -> str:
        view, score = self.view, self.view.score
        view.want(self.missed, view.experiment)
        if self.missed.value is None:
            own = view.referee.can_earn() or (score.passed() and not view.referee.origin())
            mood, words = "met", say("Solved") if own else say("A solution")
        elif self._is_overspent():
            mood, words = "open", say("Too many edits")
        else:
            mood, words = "open", say("Solved earlier") if score.passed() else say("Not yet")
        task = tag("div", headed(say("Challenge."), self.goal["task"]), class_="sl-task")
        controls = tag("span", escape(words), class_="sl-verdict", data_goal=mood)
        if "hand_in" not in self.view.spec:
            controls += button(say("Show a solution"), "goal.show")
        reason = tag("div", escape(self._reason()), class_="sl-reason sl-live")
        controls = tag("div", controls, class_="sl-row sl-live")
        return tag("div", task + controls + reason, class_="sl-goal")

    def do_show(self, _: str) -> None:
        self.view.settle()
        self.view.referee.see_answer()
        self.view.replace(
            say("This is one solution. Undo brings your work back."), self._solution()
        )

    def _judging(self, experiment: Experiment) -> Steps[list[Any] | None]:
        yield from self.view.facts_coming(list(self.goal["claims"]))
        return first_missed(self.goal["terms"], self.goal["claims"], self._fact)

    def _is_sealed(self, name: str) -> bool:
        return self.view.sealed and name in TEST_SCORES

    def _fact(self, name: str) -> Any:
        """A verdict on a sealed score would tell it, and let the student choose by it."""
        return None if self._is_sealed(name) else self.view.fact(name)

    def _is_overspent(self) -> bool:
        place, actual = self.missed.value
        name, _, kind = self.goal["terms"][place]
        return bool(kind == EDITS) and is_over(self.goal["claims"][name], actual)

    def _is_borrowed(self) -> bool:
        return bool(self.view.referee.origin()) and not self.view.score.passed()

    def _reason(self) -> str:
        if self._is_borrowed():
            return say("This began as a shown answer. To pass, press Reset and solve it yourself.")
        if self.missed.value is None:
            return say("The goal is met.")
        view, (place, actual) = self.view, self.missed.value
        name, label, kind = self.goal["terms"][place]
        if kind == SCORE:
            kind = NUMBER if REGRESSION in view.traits else SHARE
        value = view.legend.name(actual) if isinstance(actual, str) else actual
        hidden = self._is_sealed(name)
        told = shortfall(label, kind, self.goal["claims"][name], value, hidden)
        # The build has proved only that the lesson's own deal can be solved.
        if kind not in (SETS, EDITS) and self._is_dealt_again():
            return in_a_row(told, say("Reset brings back the lesson's deal."))
        return told

    def _is_dealt_again(self) -> bool:
        view, key = self.view, "split_seed"
        return key not in self.goal["solution"] and view.state.get(key) != view.start.get(key)

    def _solution(self) -> Json:
        state = changed(changed(self.view.start, self.goal["solution"]), {ORIGIN.name: SOLUTION})
        if state.get("sealed_test"):  # it opens a score that the goal needs, and seals none again
            needed = any(name in TEST_SCORES for name in self.goal["claims"])
            state[TEST_OPENED.name] = needed or not self.view.sealed
        return state
