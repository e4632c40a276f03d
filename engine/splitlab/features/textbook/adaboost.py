"""AdaBoost's rounds: each tree's error and say, and the weight of each row."""

from __future__ import annotations

from math import sqrt
from typing import TYPE_CHECKING

from splitlab.drawing.markup import escape, tag
from splitlab.experiment.textbook.adaboost import AdaBoostModel
from splitlab.trees.numbers import fixed
from splitlab.ui.features import ADABOOST, BY_DEFAULT, Narrator, Panel, PlotLayer, RowNotes
from splitlab.ui.panels import note, scrolling, table
from splitlab.ui.sentences import headed
from splitlab.words import in_a_row, say

if TYPE_CHECKING:
    from typing import Any

    from splitlab.trees.textbook.adaboost import AdaBoost

SMALLEST, LARGEST, SIZES = 0.4, 3.0, 10  # times a mark's usual radius, in steps of 1 / SIZES


class AdaBoosting(Panel, Narrator, PlotLayer, RowNotes):
    """Each round's error and α, and each row's weight: in a plot, as the size of its point."""

    name = "adaboost"
    tab = "rounds"
    offer = BY_DEFAULT
    needs = (ADABOOST,)
    twelfths = 2
    stages = (AdaBoostModel,)
    essential = True
    is_chart = True

    def title(self) -> str:
        return say("Round by round")

    def _model(self) -> tuple[Any, int]:
        """The booster and its rounds so far. Just after a change of model, there is none."""
        model = self.view.experiment.model
        if isinstance(model, AdaBoostModel):
            return model.boosted, model.rounds
        return None, 0

    def _weights(self) -> dict[int, float]:
        """Those that the next tree will learn from. They add up to 1."""
        boosted, rounds = self._model()
        rows = boosted.rows if boosted else []
        return {row: boosted.weights[rounds][row] / len(rows) for row in rows}

    def fact_alpha(self) -> float | None:
        """The say of AdaBoost's latest tree: ½ ln((1 − e) / e), or with more classes SAMME's."""
        boosted, rounds = self._model()
        return boosted.alphas[rounds - 1] if rounds else None

    def fact_weighted_error(self) -> float | None:
        """The share e of the weight that AdaBoost's latest tree gets wrong."""
        boosted, rounds = self._model()
        return boosted.errors[rounds - 1] if rounds else None

    def sizes(self) -> list[float] | None:
        """A point's area is in proportion to its weight, as far as it can be seen and can fit."""
        boosted, rounds = self._model()
        if not boosted:
            return None
        radii = [min(max(sqrt(weight), SMALLEST), LARGEST) for weight in boosted.weights[rounds]]
        return [int(radius * SIZES + 0.5) / SIZES for radius in radii]

    def remarks(self) -> dict[int, str]:
        weights, size = self._weights(), self.view.pending.data.size  # the model may lag behind
        return {row: say("weight {w}", w=fixed(weights[row])) for row in weights if row < size}

    def columns(self, rows: list[int]) -> list[tuple[int, str, list[str]]]:
        weights = self._weights() if self.view.ready else {}
        places = len(str(len(weights))) + 1
        texts = [fixed(weights[row], places) if row in weights else "" for row in rows]
        heading = tag("th", escape(say("Weight")), scope="col", class_="sl-digit")
        return [(-1, heading, [tag("td", text, class_="sl-digit") for text in texts])]

    def caption(self) -> str:
        boosted, rounds = self._model()
        if self.view.node.path or not (boosted and boosted.rows):
            return ""
        heading = say("Round {number}.", number=rounds)
        if boosted.ended == "chance" and self.view.experiment.state["rounds"] > rounds:
            story = say("No further tree does better than chance, so boosting ends here.")
        elif not rounds:
            return ""
        elif not boosted.errors[rounds - 1]:
            story = say("Its tree gets no row wrong, so it decides alone and boosting ends here.")
        else:
            e, alpha = fixed(boosted.errors[rounds - 1]), fixed(boosted.alphas[rounds - 1])
            story = in_a_row(
                say("Its tree gets e = {e} of the weight wrong.", e=e),
                say("Its say is α = {formula} = {alpha}.", formula=_formula(boosted), alpha=alpha),
                say("The rows that it gets wrong now weigh more."),
            )
        return headed(heading, escape(story))

    def panel(self) -> str:
        boosted, rounds = self._model()
        if not rounds:
            return note(say("There is no tree yet."))
        rows = []
        for place in range(rounds):
            tree, error = boosted.rounds[place][0], boosted.errors[place]
            question = tree.root.question
            text = self.view.legend.heading(tree, question) if question else say("none")
            alpha = fixed(boosted.alphas[place]) if error else "∞"
            rows.append([str(place + 1), escape(text), fixed(error), alpha])
        headings = [say("Round"), say("Question"), "e", "α"]
        return scrolling(table(headings, list(reversed(rows))), self.title())


def _formula(boosted: AdaBoost) -> str:
    text = "ln((1 − e) / e)"
    text = "½ " + text if boosted.classes == 2 else "%s + ln %d" % (text, boosted.classes - 1)
    return text if boosted.rate == 1 else "%s × (%s)" % (fixed(boosted.rate, 2), text)
