"""Jitter every point, grow the tree again, and repeat: steady cuts pile up, fragile ones spread."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.drawing.plane import stroke
from splitlab.experiment.derived import Derived
from splitlab.trees.dataset import Column
from splitlab.trees.random_state import RandomState
from splitlab.ui.controls import toggle
from splitlab.ui.features import BY_DEFAULT, CLASSES, PLOT, TREE, Panel, PlotLayer
from splitlab.ui.panels import line, note, row
from splitlab.words import say

if TYPE_CHECKING:
    from collections.abc import Sequence

    from splitlab.experiment.pipeline import Experiment
    from splitlab.trees.runtime import Steps
    from splitlab.ui.view import View

SHAKES, STRENGTH = 30, 0.02  # the jitter's standard deviation, as a share of each axis


class Shake(Panel, PlotLayer):
    """The cuts of many trees, each grown on a jittered copy of the points."""

    name = "shake"
    tab = "stability"
    offer = BY_DEFAULT
    needs = (PLOT, CLASSES, TREE)
    twelfths = 2
    on = False

    def __init__(self, view: View, offered: bool) -> None:
        super().__init__(view, offered)
        self._shakes = Derived(self._shaking)
        # For each shake so far: its cuts as path commands, its leaves and its first column.
        self.results: list[tuple[str, int, int | None]] = []

    def title(self) -> str:
        return say("Stability")

    def changed(self, keys: Sequence[str]) -> None:
        self.on, self.results, self._shakes = False, [], Derived(self._shaking)

    def do_toggle(self, _: str) -> None:
        self.on = not self.on

    def panel(self) -> str:
        state = self.view.state
        if not self.plot.flat:
            return ""
        if state.get("cuts") is not None or state.get("pruned"):
            return note(say("Shake grows trees by itself, so it cannot test one shaped by hand."))
        switch = toggle(say("Shake"), "shake.toggle", self.on)
        if self.on:
            self.view.want(self._shakes, self.view.experiment)
        if self.on and self.results:
            return row(switch + line(self._summary()))
        how = say("Jitters every point {n} times, and draws each tree's cuts.", n=SHAKES)
        return row(switch + note(how))

    def under(self) -> str:
        lines = [
            stroke(cuts, "sl-pen") for cuts, _, _ in self.results if self.on and self.is_open()
        ]
        return '<g stroke-opacity=".22">%s</g>' % "".join(lines) if lines else ""

    def _shaking(self, experiment: Experiment) -> Steps[None]:
        """The lines gather in view."""
        self.results = []
        for number in range(SHAKES):
            random, columns = RandomState(number), []
            for column, axis in zip(experiment.data.columns, self.plot.plane.axes):
                values = [value + random.bell() * axis.span * STRENGTH for value in column.values]
                columns.append(Column(column.name, values))
            model = experiment.model_for(experiment.model.rows)
            model.data = model.data.with_columns(columns)
            yield from model.fit()
            tree, first = model.members[0], model.members[0].root.question
            self.results.append(
                (self.plot.cut_lines(tree), len(tree.leaves), first.column if first else None)
            )
        self.view.ask("announce", self._summary())

    def _summary(self) -> str:
        question, leaves = self.view.tree.root.question, [count for _, count, _ in self.results]
        firsts = [first for _, _, first in self.results]
        return say(
            "The first cut kept its axis in {same} of {n} shakes. Leaves: {fewest} to {most}.",
            same=firsts.count(question.column if question else None),
            n=len(firsts),
            fewest=min(leaves),
            most=max(leaves),
        )
