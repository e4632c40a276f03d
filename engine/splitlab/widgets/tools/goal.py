"""A challenge: a task in words, and claims that are checked as the student works."""

from __future__ import annotations

from splitlab.drawing.markup import escape, tag
from splitlab.widgets.claims import holds
from splitlab.widgets.controls import button
from splitlab.widgets.history import changed
from splitlab.widgets.tools.base import Tool
from splitlab.words import say


class Goal(Tool):
    """Options: `task` as HTML, `claims`, and `solution` as changes to the starting state."""

    peeked: object = None  # the state that "Show a solution" made
    announced = False

    def met(self) -> bool:
        claims = self.options["claims"]
        return all(holds(claims[name], self.widget.fact(name)) for name in claims)

    @property
    def peeking(self) -> bool:
        """The author's solution is on show, which earns nothing."""
        return self.widget.state is self.peeked

    def settled(self) -> str:
        met, announced = self.met() and not self.peeking, self.announced
        self.announced = met
        self.widget.solved = self.widget.solved or met
        return say("Challenge solved.") if met and not announced else ""

    def banner(self) -> str:
        if self.met():
            mood, verdict = "met", say("A solution") if self.peeking else say("Solved")
        else:
            mood, verdict = "open", say("Solved earlier") if self.widget.solved else say("Not yet")
        task = "<b>%s</b> %s" % (escape(say("Challenge.")), self.options["task"])
        controls = tag("span", escape(verdict), class_="sl-verdict", data_goal=mood)
        controls += button(say("Show a solution"), "goal.show")
        return tag(
            "div",
            tag("div", task, class_="sl-task") + tag("div", controls, class_="sl-row sl-live"),
            class_="sl-goal",
        )

    def do_show(self, _: str) -> None:
        widget = self.widget
        widget.preview(**changed(widget.history.start, self.options["solution"]))
        self.peeked = widget.state
        widget.settle(say("This is one solution. Undo brings your work back."))
