"""The table of `contributions`: each column's step in this order, and its means over orders."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.drawing.markup import escape, tag
from splitlab.drawing.text import grouped
from splitlab.trees.numbers import fixed, places_for, short, to_places
from splitlab.ui.controls import flag, markup_button
from splitlab.ui.panels import note, table
from splitlab.words import in_a_row, say

if TYPE_CHECKING:
    from splitlab.drawing.legend import Legend
    from splitlab.ui.widget import Json


class StepsTable:
    """A *course* is what the model expects before an order's first column, and after each."""

    def __init__(self, result: Json, legend: Legend, all_orders: bool) -> None:
        self.result, self.legend, self.all_orders = result, legend, all_orders
        self.order, self.course = result["orders"][-1], result["courses"][-1]
        self.base = self.course[0]
        self.steps = _steps(self.order, self.course)
        whole = {
            tuple(order): _steps(order, course)
            for order, course in zip(result["orders"], result["courses"])
            if order and len(order) == len(result["names"])
        }
        self.tried = [whole[order] for order in sorted(whole)]
        self.reach = max([abs(v) for v in result["shapley"] + list(self.steps.values())] + [0])
        self.places = places_for([0.0], max([abs(v) for v in result["shapley"]] + [0]) or 1)

    def markup(self, buttons: str) -> str:
        result = self.result
        if not result["names"]:
            return note(say("The model asks about no column, so every row gets the same."))
        headings = [
            say("Press to reveal"),
            say("This order"),
            say("Mean of your {n}", n=len(self.tried)) if self.tried else say("Your mean"),
            say("Shapley value"),
        ]
        rows = [self._row(place) for place in range(len(result["names"]))]
        unasked = note(say("The model asks about no other column.")) if result["unasked"] else ""
        steps = tag("div", table(headings, rows) + unasked, class_="sl-steps")
        return buttons + self._headline() + steps

    def news(self) -> str:
        """For a screen reader."""
        now = say("{what}: {value}.", what=self._subject(), value=self._level(self.course[-1]))
        if not self.order:
            return in_a_row(say("No column is known."), now)
        last = self.order[-1]
        step = say("{what}: {value}.", what=self._known(last), value=self._step(self.steps[last]))
        return in_a_row(step, now)

    def _headline(self) -> str:
        """From the base value to where this order stands, or to the end if all orders show."""
        levels = [self.base] + self.course[1:][-1:]
        if self.all_orders and not self.order:
            levels.append(self.base + sum(self.result["shapley"]))
        texts = [escape(self._level(level)) for level in levels]
        course = " → ".join(texts[:-1] + [tag("b", texts[-1])])
        headline = say("{what}: {value}", what=escape(self._subject()), value=course)
        return tag("div", headline, class_="sl-expected")

    def _subject(self) -> str:
        label = self.legend.name(self.result["label"])
        return {
            "number": say("Prediction"),
            "share": say("Share of {label}", label=label),
            "log_odds": say("Log odds of {label}", label=label),
            "score": say("Score of {label}", label=label),
        }[self.result["scale"]]

    def _row(self, place: int) -> list[str]:
        name, known = self.result["names"][place], place in self.steps
        turn = tag("i", str(self.order.index(place) + 1) if known else "", aria_hidden="true")
        shown = known or self.all_orders
        text = self._known(place) if shown else self.legend.name(name) + " =\u00a0?"
        reveal = markup_button(
            turn + tag("span", escape(text)), "contributions.reveal", name, aria_pressed=flag(known)
        )
        mean = sum([steps[place] for steps in self.tried]) / len(self.tried) if self.tried else None
        shapley = self.result["shapley"][place] if self.all_orders else None
        return [reveal] + [self._bar(step) for step in (self.steps.get(place), mean, shapley)]

    def _known(self, place: int) -> str:
        name, value = self.legend.name, self.result["values"][place]
        if value is None:
            text = say("(gap)")
        else:
            text = name(value) if isinstance(value, str) else grouped(short(value))
        return "%s =\u00a0%s" % (name(self.result["names"][place]), text)

    def _bar(self, step: float | None) -> str:
        if step is None:
            return tag("span", "–", class_="sl-step sl-muted")
        width = int(50 * min(abs(step) / (self.reach or 1), 1) + 0.501)
        style = "--sl-from:%d%%;--sl-width:%d%%" % (50 - width * (step < 0), width)
        kind = "sl-step sl-step-down" if step < 0 else "sl-step"
        return tag("span", self._step(step), class_=kind, style=style)

    def _level(self, value: float) -> str:
        return self._number(value) + ("%" if self.result["scale"] == "share" else "")

    def _step(self, step: float) -> str:
        """A share's is in percentage points."""
        size = self._number(abs(step))
        return size if not size.strip("0.") else ("−" if step < 0 else "+") + size

    def _number(self, value: float) -> str:
        scale = self.result["scale"]
        if scale == "number":
            return grouped(to_places(value, self.places)).replace("-", "−", int(value < 0))
        return (to_places(100 * value, 1) if scale == "share" else fixed(value, 2)).replace(
            "-", "−"
        )


def _steps(order: list[int], course: list[float]) -> dict[int, float]:
    return {place: course[turn + 1] - course[turn] for turn, place in enumerate(order)}
