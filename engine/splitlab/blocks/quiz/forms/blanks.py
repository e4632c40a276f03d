"""Several blanks, in a list or a table. Each has its own marks, and one slip costs one of them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.blocks.quiz.forms.answer import Answer, hint, question_id, reason, sign
from splitlab.blocks.quiz.forms.blank import Blank
from splitlab.blocks.quiz.forms.following import follow
from splitlab.drawing.markup import escape, tag
from splitlab.saved_work.revisions import new_places
from splitlab.ui.marking import Finding, Marking
from splitlab.words import say

if TYPE_CHECKING:
    from collections.abc import Callable

    from splitlab.ui.widget import Json

MAX_BLANKS = 60


class Blanks(Answer):
    """The spec's `rows` hold texts, and places in its `blanks`. A list has no `columns`."""

    def __init__(self, spec: Json) -> None:
        super().__init__(spec)
        self.blanks = [Blank(each) for each in spec["blanks"]]
        self.given: list[str] = [""] * len(self.blanks)

    def is_blank(self) -> bool:
        return not any(self.given)

    def saved(self) -> Json:
        return {"given": self.given, "keys": self.spec["keys"]}

    def restore(self, saved: Json) -> bool:
        """The author may have moved, added or reworded blanks since."""
        given, keys = saved.get("given"), saved.get("keys")
        if not (isinstance(given, list) and isinstance(keys, list)):
            return False
        if not (
            len(given) == len(keys) <= MAX_BLANKS and all(type(t) is str for t in given + keys)
        ):
            return False
        for place, typed in zip(new_places(keys, self.spec["keys"]), given):
            if place is not None:
                self.given[place] = typed[: self.blanks[place].length]
        return not self.is_blank()

    def enter(self, value: str) -> None:
        number, _, typed = value.partition(":")
        self.given = [
            typed[: blank.length] if str(place) == number else self.given[place]
            for place, blank in enumerate(self.blanks)
        ]

    def objection(self) -> str:
        found = [b.objection(typed) for b, typed in zip(self.blanks, self.given) if typed.strip()]
        return max(found) if found else say("Fill in a blank first.")

    def has_gaps(self) -> bool:
        return not all(typed.strip() for typed in self.given)

    def mark(self) -> Marking:
        findings = []
        numbers: list[float | None] = []
        for blank, typed in zip(self.blanks, self.given):
            found = blank.finding(typed)
            wanted = follow(blank.spec, numbers) if found.share < 1 else None
            if wanted and blank.matches(typed, wanted):
                found = Finding(typed, 1)
                found.follows = True
            found.weight, found.label = blank.spec["marks"], blank.spec["label"]
            findings.append(found)
            number = None if blank.is_word else blank.number(typed)
            # Or a table of zeros would follow from itself.
            is_zero = not number or abs(number) <= blank.spec["tolerance"]
            is_right = found.share == 1 and not found.follows
            numbers.append(number if is_right or not is_zero else None)
        return Marking(findings)

    def markup(self, judged: bool, revealed: bool, lettered: bool = False) -> str:
        findings = self.mark().findings if judged else []
        nears = [blank.how_near() for blank in self.blanks if not blank.is_word]
        common = nears[0] if len(set(nears)) == 1 else None

        def cell(place: int) -> str:
            blank, found = self.blanks[place], findings[place] if judged else None
            name = "%s--blank-%d" % (self.spec["id"], place)
            field = blank.field(self.given[place], data_value=place, aria_labelledby=name)
            markup = tag("span", blank.spec["label"], id=name, hidden=True) + field
            markup += escape(blank.spec["unit"]) + (sign(found.share == 1) if found else "")
            if revealed and not (found and found.share == 1 and not found.follows):
                markup += tag("strong", escape(blank.text_of(blank.spec)), class_="sl-good")
            markup += hint(blank.how_near()) if common is None and blank.how_near() else ""
            mark = found and ("right" if found.share == 1 else "wrong")
            return tag("div", markup, class_="sl-quiz-number", data_mark=mark)

        markup = self.grid(cell) + (hint(common) if common else "")
        for found in findings:
            follows = escape(say("This follows from your earlier answers, so it earns its marks."))
            if found.follows or found.advice:
                markup += reason(_about(found.label, found.advice or follows), found.follows)
        return markup + (self._reasons() if revealed else "")

    def grid(self, cell: Callable[[int], str]) -> str:
        """The list or the table, with `cell(place)` for each blank."""
        columns, rows = self.spec["columns"], []
        for row in self.spec["rows"]:
            cells = [tag("td", cell(c) if type(c) is int else c) for c in row]
            if type(row[0]) is not int:
                cells[0] = tag("th", row[0], scope="row")
            rows.append(tag("tr", "".join(cells)))
        head = "".join([tag("th", name, scope="col") if name else "<td></td>" for name in columns])
        body = (head and tag("thead", tag("tr", head))) + tag("tbody", "".join(rows))
        table = tag("table", body, class_="sl-quiz-table", aria_labelledby=question_id(self.spec))
        return tag("div", table, class_="sl-quiz-blanks")

    def key(self) -> str:
        def cell(place: int) -> str:
            blank = self.blanks[place]
            return (
                tag("strong", escape(blank.text_of(blank.spec))) + " " + escape(blank.spec["unit"])
            )

        return self.grid(cell) + self._reasons()

    def _reasons(self) -> str:
        own = [_about(each["label"], each["why"]) for each in self.spec["blanks"] if each["why"]]
        return "".join([reason(why, True) for why in own + [self.spec["why"]] if why])


def _about(label: str, text: str) -> str:
    return say("{blank}: {advice}", blank=tag("strong", label), advice=text)
