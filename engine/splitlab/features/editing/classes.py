"""Choosing the class or the value of the next point, and clearing the plot."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.drawing.legend import COLOUR_NAMES
from splitlab.drawing.markup import tag
from splitlab.experiment import row_ids
from splitlab.trees.numbers import short
from splitlab.ui.controls import bare_slider, button, flag, markup_button
from splitlab.ui.features import BY_DEFAULT, CLASSES, PLANE, PLOT, Control, PlotFeature
from splitlab.words import say

if TYPE_CHECKING:
    from collections.abc import Sequence

VALUE_STEPS = 20


class Classes(PlotFeature, Control):
    """Choose the next point's class or value; add or remove a class. If `locked`, a legend."""

    name = "classes"
    offer = BY_DEFAULT
    needs = (PLOT,)
    reads_model = False
    values: list[float] = []  # that a regression on two features offers

    def changed(self, keys: Sequence[str]) -> None:
        if "axes" in keys:
            self.values = []

    def controls(self) -> dict[str, str]:
        view, plot = self.view, self.plot
        if view.locked:
            labels = view.state["classes"] if CLASSES in view.traits else []
            keys = [tag("span", view.legend.chip(c), class_="sl-class-key") for c in labels]
            return {"toolbar": "".join(keys)}
        menu = ""
        if view.row is not None:  # for a finger, which has no keys
            menu = button(say("Remove the selected point"), "classes.remove")
        if CLASSES not in view.traits:
            return self._for_values(menu) if PLANE in view.traits else {"menu": menu}
        classes, toolbar = view.state["classes"], ""
        for index, label in enumerate(classes):
            chip, chosen = view.legend.chip(label), flag(label == plot.label)
            toolbar += markup_button(chip, "classes.choose", index, aria_pressed=chosen)
            if view.row is not None and plot.seen[view.row][2] not in (label, None):
                text = say("Make the selected point {label}", label=view.legend.name(label))
                menu += button(text, "classes.recolour", index)
        room = len(classes) < len(COLOUR_NAMES)
        toolbar += button("+", "classes.add", aria_label=say("Add a class"), enabled=room)
        if self._can_drop():
            text = say(
                "Remove the class {label} and its points", label=view.legend.name(plot.label)
            )
            toolbar += button("−", "classes.drop", aria_label=text, title=text)
        return {"toolbar": toolbar, "menu": menu}

    def _for_values(self, menu: str) -> dict[str, str]:
        label, values = self.plot.label, self._values()
        if self.view.state["classes"]:
            return {"menu": menu}
        if self.view.row is not None:
            menu += button(
                say("Make the selected point {label}", label=short(label)), "classes.revalue"
            )
        place = min(len([1 for value in values if value < label]), VALUE_STEPS)
        field = bare_slider(say("Next point"), "classes.value", place, 0, VALUE_STEPS, short(label))
        return {"toolbar": field, "menu": menu}

    def _values(self) -> list[float]:
        if not (self.values or self.view.state["classes"]):
            targets = [point[2] for point in self.plot.seen if point[2] is not None] or [0.0]
            low, span = min(targets), max(targets) - min(targets) or 1.0
            self.values = [
                float(short(low + span * at / VALUE_STEPS, 4)) for at in range(VALUE_STEPS + 1)
            ]
        return self.values

    def do_value(self, place: str) -> None:
        self.plot.choose_label(self._values()[int(place)])

    def do_revalue(self, _: str) -> None:
        self.plot.choose_label(self.plot.label, relabel=True)

    def do_choose(self, index: str) -> None:
        self.plot.choose_label(self.view.state["classes"][int(index)])

    def do_recolour(self, index: str) -> None:
        self.plot.choose_label(self.view.state["classes"][int(index)], relabel=True)

    def do_remove(self, _: str) -> None:
        self.plot.remove_point()

    def do_add(self, _: str) -> None:
        view, classes = self.view, self.view.state["classes"]
        taken = [view.legend.style(label) for label in classes]
        free = [
            n for style, n in enumerate(COLOUR_NAMES) if style not in taken and n not in classes
        ]
        if free:
            view.edit(say("Added a class."), classes=classes + free[:1])
            self.plot.choose_label(free[0])

    def _can_drop(self) -> bool:
        """The chosen class, unless it is one of the lesson's or the last."""
        view = self.view
        if view.sealed:  # to remove sealed points with it would tell their class
            return False
        return self.plot.label not in view.start["classes"] and len(view.state["classes"]) > 1

    def do_drop(self, _: str) -> None:
        view, points, label = self.view, self.plot.points, self.plot.label
        if self._can_drop():
            kept = [row for row, point in enumerate(points) if point[2] != label]
            view.edit(
                say("Removed the class {label}.", label=view.legend.name(label)),
                classes=[other for other in view.state["classes"] if other != label],
                points=[points[row] for row in kept],
                **row_ids.keeping(view.state, kept),
            )


class Clear(PlotFeature, Control):
    """Remove all points."""

    name = "clear"
    offer = BY_DEFAULT
    needs = (PLOT,)
    edits_data = True
    reads_model = False

    def controls(self) -> dict[str, str]:
        return {"menu": button(say("Clear"), "clear.all", enabled=bool(self.plot.points))}

    def do_all(self, _: str) -> None:
        self.view.replace(say("Cleared."), {"points": []}, new_rows=True)
