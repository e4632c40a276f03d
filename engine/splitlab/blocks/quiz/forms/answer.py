"""What every form of answer offers. A spec's texts are HTML that the build made from the author's
Markdown; units and words are plain."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.drawing.markup import escape, tag
from splitlab.words import in_a_row, say

if TYPE_CHECKING:
    from typing import Any

    from splitlab.ui.marking import Marking
    from splitlab.ui.widget import Json


class Answer:
    """What the student has entered so far is `given`, which is JSON."""

    given: Any

    def __init__(self, spec: Json) -> None:
        self.spec = spec

    def is_blank(self) -> bool:
        return not self.given

    def saved(self) -> Json:
        return {"given": self.given}

    def restore(self, saved: Json) -> bool:
        """False if it could not have come from this question."""
        raise NotImplementedError

    def enter(self, value: str) -> None:
        raise NotImplementedError

    def objection(self) -> str:
        """Why the page does not take this as an attempt yet, if it does not."""
        raise NotImplementedError

    def has_gaps(self) -> bool:
        return False

    def shortcoming(self) -> str:
        """What a student should know of an answer before they hand it in."""
        if self.objection():
            return in_a_row(say("This answer cannot be read."), self.objection())
        return say("Only partly answered.") if self.has_gaps() else ""

    def mark(self) -> Marking:
        """It depends on the spec and on `given` alone. What cannot be read earns nothing."""
        raise NotImplementedError

    def markup(self, judged: bool, revealed: bool, lettered: bool = False) -> str:
        """`judged` marks what was entered; `revealed` gives everything away. `lettered` names any
        choices A, B, C…, for a show of hands."""
        raise NotImplementedError

    def complaint(self) -> str:
        """One line about a wrong answer."""
        return say("Not quite. Try again.")

    def key(self) -> str:
        """The whole answer, for a reader whose page does not run."""
        raise NotImplementedError


def question_id(spec: Json) -> str:
    return "%s--question" % spec["id"]


def hint(text: str) -> str:
    return tag("div", escape(text), class_="sl-quiz-hint sl-muted")


def sign(right: bool) -> str:
    return tag(
        "span",
        "✓" if right else "✗",
        class_="sl-good" if right else "sl-bad",
        role="img",
        aria_label=say("Right:") if right else say("Wrong:"),
    )


def reason(html: str, right: bool, element_id: str | None = None) -> str:
    return tag("div", sign(right) + tag("div", html), class_="sl-quiz-reason", id=element_id)
