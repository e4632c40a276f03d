"""Gives an author's `kit.Widget` a frame, saved work, Reset and a verdict.

It holds theirs rather than being its base, so that no name of theirs can collide with one of ours.
"""

from __future__ import annotations

import json
from typing import TYPE_CHECKING

from splitlab import kit
from splitlab.drawing.markup import escape, tag
from splitlab.ui.controls import button
from splitlab.ui.widget import Widget, load, slot
from splitlab.words import in_a_row, say

if TYPE_CHECKING:
    from typing import Any

    from splitlab.ui.widget import Json, Parts, Pointer

RESET = "block:reset"  # no method of the author's can have this name


class Own(Widget):
    """The spec's `own` has the kind, and the module and name of the author's class."""

    def __init__(self, spec: Json) -> None:
        super().__init__(spec)
        self.kind, self._module, name = spec["own"]
        self.theirs: kit.Widget = load(self._module, name)()
        self.theirs.options, self.theirs.data = _copy(spec["options"]), _copy(spec["data"])
        self._start: Json = _copy(self.theirs.start())
        self._take(self._start)

    def modules(self) -> list[str]:
        return [__name__, self._module]

    # What it shows

    def parts(self) -> Parts:
        theirs = self.theirs
        return {
            "verdict": self._verdict() if self.spec["task"] else "",
            "toolbar": theirs.controls() + self._reset_button(),
            "picture": theirs.draw(),
            "caption": escape(theirs.caption()),
        }

    def layout(self, parts: Parts) -> str:
        task = tag("div", self.spec["task"], class_="sl-task")
        goal = tag("div", task + slot(parts, "verdict", class_="sl-row sl-live"), class_="sl-goal")
        frame = (
            (goal if self.spec["task"] else "")
            + slot(parts, "toolbar", class_="sl-toolbar")
            + slot(parts, "picture", class_="sl-body")
            + slot(parts, "caption", class_="sl-band")
        )
        return tag("div", frame, class_="sl-own")

    def _reset_button(self) -> str:
        if not (self._start or self._settled):
            return ""
        text = say("Undo reset") if self._before_reset else say("Reset")
        possible = bool(self._before_reset) or self._settled != self._start
        return button(text, RESET, class_="sl-button sl-push", enabled=possible)

    def _verdict(self) -> str:
        if self._met:
            words = say("Solved") if self.score.passed() else say("A solution")
        else:
            words = say("Solved earlier") if self.score.passed() else say("Not yet")
        mood = "met" if self._met else "open"
        return tag("span", escape(words), class_="sl-verdict", data_goal=mood)

    # What it keeps

    def snapshot(self) -> Json | None:
        return None if self._settled == self._start else {"state": _copy(self._settled)}

    def restore(self, snapshot: Json) -> None:
        """The author may have edited the code since: a key that is new has its starting value, and
        work that the code can no longer draw does not fit."""
        saved, before = snapshot.get("state") if snapshot else {}, self._settled
        if not isinstance(saved, dict):
            raise ValueError("not the work of this block")
        try:
            self._take(self._start | saved)
            self.parts()
        except Exception as error:
            self._take(before)
            raise ValueError("this block cannot draw the work: %r" % error) from None

    def is_right(self) -> bool:
        return self._met

    def _take(self, state: Json) -> None:
        self.theirs.state = _copy(state)
        self._settled: Json = _copy(state)  # as the last finished edit left it
        self._before_reset: Json | None = None
        self._held = False
        self._met = self._is_solved()

    def _is_solved(self) -> bool:
        return bool(self.spec["task"] and self.theirs.solved())

    # What happens to it

    def act(self, action: str, value: Any = "") -> bool:
        taken = False
        if action == RESET:
            self._reset()
        elif action == kit._SLIDING:
            self._settle()
        elif action.startswith(kit._SLIDING):
            getattr(self.theirs, handler_of(action))(int(value))
        else:
            taken = getattr(self.theirs, handler_of(action))(value)
            self._settle()
        return bool(taken)

    def press(self, pointer: Pointer) -> bool:
        self._held = bool(self.theirs.press(*_inside(pointer)))
        return self._held

    def move(self, pointer: Pointer) -> None:
        if self._held:
            self.theirs.drag(*_inside(pointer))

    def release(self, pointer: Pointer) -> None:
        self.cancel()

    def cancel(self) -> None:
        self._held = False
        self._settle()

    def _settle(self) -> None:
        """As in a challenge, only an edit from where the goal was not met can earn the pass."""
        state = _copy(self.theirs.state)
        if state == self._settled:
            return
        was_met, self._met = self._met, self._is_solved()
        self._settled, self._before_reset = state, None
        if self.spec["task"] and not was_met:
            self.score.count("passed" if self._met else None)
        self._tell(say("Challenge solved.") if self._met and not was_met else "")

    def _reset(self) -> None:
        work = self.snapshot()
        self.set_aside(work)
        self._take(self._before_reset or self._start)
        self._before_reset = work and work["state"]
        self._tell("")

    def _tell(self, verdict: str) -> None:
        self.ask("edited")
        self.ask("announce", in_a_row(self.theirs.caption(), verdict))


def handler_of(action: str) -> str:
    """The name of the author's method."""
    return "do_" + action.replace(kit._SLIDING, "")


def _copy(value: Any) -> Any:
    return json.loads(json.dumps(value))


def _inside(pointer: Pointer) -> list[float]:
    return [min(max(share, 0.0), 1.0) for share in (pointer.x, pointer.y)]
