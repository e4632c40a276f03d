"""A new row that the model has never seen, traced from the root to its leaf."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.drawing.legend import percentages
from splitlab.drawing.text import grouped
from splitlab.trees.numbers import to_places
from splitlab.ui.controls import toggle
from splitlab.ui.features import BY_DEFAULT, TREE, Panel, TreeLayer
from splitlab.ui.panels import line, note, row
from splitlab.words import in_a_row, say

if TYPE_CHECKING:
    from typing import Any

    from splitlab.drawing.diagram import Diagram
    from splitlab.trees.node import Node


class Tracing(Panel, TreeLayer):
    name = "probe"
    tab = "rules"
    offer = BY_DEFAULT
    default_with = (TREE,)
    twelfths = 3
    works_on_tree = True
    on = False

    def values(self) -> list[Any]:
        """The new row, in the table's own columns."""
        raise NotImplementedError

    def invitation(self) -> str:
        raise NotImplementedError

    def fields(self) -> str:
        raise NotImplementedError

    def title(self) -> str:
        return say("Rules")

    def active(self) -> bool:
        return self.on and self.is_open() and self.view.ready and bool(self.view.shown.root.n)

    def route(self) -> list[Node]:
        return self.view.shown.route(self.view.experiment.extended(self.values()))

    def story(self) -> str:
        view, tree, route = self.view, self.view.shown, self.route()
        legend, steps, values = view.legend, [], view.experiment.extended(self.values())
        ends = tree.ends(values)
        for question, branch in tree.way_to(route[-1]):
            if len(ends) > 1 and values[question.column] is None:
                text = legend.heading(tree, question)
                steps.append(say("{question}? That is a gap, so it goes every way.", question=text))
                break
            answer = legend.answer(question, branch)
            words = {
                "question": legend.heading(tree, question),
                "answer": answer[:1].upper() + answer[1:],
            }
            steps.append(say("{question}? {answer}.", **words))
        prediction = legend.prediction(tree, route[-1])
        if len(ends) > 1:
            steps.append(self._mix(ends))
            prediction = self._named(tree.predict(values))
        elif route[-1].question:
            text = legend.heading(tree, route[-1].question)
            steps.append(say("{question}? No row here has that word.", question=text))
        steps.append(say("So the tree predicts {prediction}.", prediction=prediction))
        if TREE not in view.traits:
            text = self._named(view.experiment.predict(self.values()))
            steps.append(say("All the trees together predict {prediction}.", prediction=text))
        return in_a_row(*steps)

    def _named(self, prediction: Any) -> str:
        if isinstance(prediction, str):
            return self.view.legend.name(prediction)
        return grouped(to_places(prediction, self.view.shown.places()))

    def _mix(self, ends: list[tuple[Node, float]]) -> str:
        tree, legend = self.view.shown, self.view.legend
        if tree.data.regression:
            return say("The means of its {n} leaves are mixed by weight.", n=len(ends))
        places = range(len(tree.data.classes))
        shares = [sum([part * node.shares()[at] for node, part in ends]) for at in places]
        texts = [
            "%d%% %s" % (share, legend.name(label))
            for share, label in zip(percentages(shares), tree.data.classes)
            if share
        ]
        return say("Its {n} leaves come to {shares}.", n=len(ends), shares=say(", ").join(texts))

    def panel(self) -> str:
        switch = toggle(self.invitation(), "probe.toggle", self.on)
        if not self.active():
            return row(switch + note(say("Follow it from the root to its leaf.")))
        return row(switch + self.fields()) + line(self.story())

    def on_diagram(self, diagram: Diagram) -> str:
        values = self.view.experiment.extended(self.values()) if self.active() else None
        ends = self.view.shown.ends(values) if values else []
        return "".join([diagram.route(node.path) for node, _ in ends])

    def do_toggle(self, _: str) -> None:
        self.on = not self.on
        self.announce()

    def announce(self) -> None:
        if self.active():
            self.view.ask("announce", self.story())
