"""When a challenge is passed: by the student's own edit, from where the goal was not met.

So Undo and Redo earn nothing, nor does an edit that leaves the goal met. Nor does any work that
grew out of a shown answer. Such work is marked in its state, so the mark follows it through every
edit, Undo, reload, link and file, and only Reset ends it.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.experiment.setting import Setting
from splitlab.saved_work.records import LINK, OWN, SOLUTION

if TYPE_CHECKING:
    from splitlab.ui.history import History
    from splitlab.ui.widget import Widget

ORIGIN = Setting("origin", OWN, choices=(OWN, SOLUTION, LINK), option="")


class Referee:
    def __init__(self, widget: Widget, history: History) -> None:
        self.widget, self.history = widget, history
        self._met = False  # the build has proved that of the start
        self._judged, self._jumps = history.settled, history.jumps

    def judge(self, met: bool) -> bool:
        """Call it after every step and every `restore`, once the facts are there. True if the
        step has just solved the challenge."""
        history = self.history
        attempt = self.can_earn() and history.settled is not self._judged
        if attempt:
            self.widget.score.count("passed" if met else None)
        self._met, self._judged, self._jumps = met, history.settled, history.jumps
        return attempt and met

    def can_earn(self) -> bool:
        """Whether the edit under way counts, if it ends with the goal met."""
        return not (self._met or self.origin()) and self._jumps == self.history.jumps

    def is_met(self) -> bool:
        """Whether the settled state has been judged to meet the goal."""
        return self._met and self._judged is self.history.settled

    def origin(self) -> str:
        """The shown answer that the work grew out of, if any."""
        origin: str = self.history.state.get(ORIGIN.name, OWN)
        return origin

    def see_answer(self) -> None:
        """Something on screen gives the answer away."""
        score = self.widget.score
        if not (score.passed() or score.answer_seen):
            score.see_answer()
            self.widget.ask("edited")
