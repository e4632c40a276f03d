"""A textbook's algorithm, and the choices that it stands for."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.experiment.presets import ALGORITHM_NAMES, ALGORITHMS, USUAL
from splitlab.experiment.setting import changed
from splitlab.experiment.textbook.growth import TextbookGrowth
from splitlab.trees.settings import MAX_DEPTH
from splitlab.ui.controls import bare_slider, labelled_choice
from splitlab.ui.features import IMPURITY, TABLE, TREE, Panel
from splitlab.ui.panels import note, row
from splitlab.words import say

if TYPE_CHECKING:
    from splitlab.ui.widget import Json

USUAL_BRANCH = 10


class Algorithm(Panel):
    """ID3, C4.5 or CART, and the choices in which they differ."""

    name = tab = "algorithm"
    twelfths = 5
    works_on_tree = True
    settings = TextbookGrowth.settings
    stages = (TextbookGrowth,)
    requires = ("sums",)
    reads_model = False

    def title(self) -> str:
        return say("Algorithm")

    def can_draw(self) -> bool:
        return True

    def _choices(self, name: str) -> Json:
        """All that an algorithm sets, of what this block has and its model can follow."""
        view, choices = self.view, changed(USUAL, ALGORITHMS[name])
        if IMPURITY not in view.state_traits:
            choices["criterion"], choices["pruning"] = view.state["criterion"], USUAL["pruning"]
        return {key: choices[key] for key in choices if key in view.state}

    def fact_algorithm(self) -> str | None:
        """`id3`, `c4.5` or `cart`, if the choices are all those of one; depth and pruning aside."""
        for name in ALGORITHM_NAMES:
            choices = self._choices(name)
            if all(self.view.state[key] == choices[key] for key in choices if key != "pruning"):
                return name
        return None

    def fact_gain_ratio(self) -> float | None:
        """The first question's gain ratio, under that criterion."""
        tree, root = self.view.tree, self.view.tree.root
        return tree.gain_ratio(root, root.question, root.gain) if root.question else None

    def panel(self) -> str:
        state, current = self.view.state, self.fact_algorithm()
        names = [] if current else [("", say("Own choices"))]
        names += [(name, name.upper()) for name in ALGORITHM_NAMES]
        markup = labelled_choice(say("Algorithm"), "algorithm.set", names, current or "")
        if TABLE in self.view.traits:  # a plot has no words and no gaps
            branches = [
                ("binary", say("One against the rest")),
                ("subsets", say("Two groups")),
                ("multiway", say("A branch for each")),
            ]
            missing = [
                ("best_side", say("Join the best side")),
                ("fractional", say("Go every way")),
            ]
            markup += labelled_choice(say("Words"), "algorithm.words", branches, state["branches"])
            markup += labelled_choice(say("Gaps"), "algorithm.gaps", missing, state["missing"])
        least = state["min_samples_branch"]
        high = max(USUAL_BRANCH, least, self.view.start["min_samples_branch"])
        if not self.view.by_hand:
            label = say("Two branches of at least")
            markup += bare_slider(label, "algorithm.least", least, 0, high)
        return row(markup) + note(_summary(current))

    def do_set(self, name: str) -> None:
        if name in ALGORITHMS:
            depth = {"max_depth": MAX_DEPTH} if TREE in self.view.traits else {}
            self._edit(changed(self._choices(name), depth))

    def do_words(self, value: str) -> None:
        self._edit({"branches": value})

    def do_gaps(self, value: str) -> None:
        self._edit({"missing": value})

    def do_least(self, value: str) -> None:
        self.view.preview(min_samples_branch=int(value))

    def _edit(self, changes: Json) -> None:
        self.view.select("")
        self.view.edit(**changes)


def _summary(name: str | None) -> str:
    if name == "id3":
        return say("ID3 asks about the column of highest gain, with a branch for each word.")
    if name == "c4.5":
        return say("C4.5 goes by gain ratio, and shares out a row with a gap among the branches.")
    if name == "cart":
        return say("CART always makes two branches, and sorts words into the best two groups.")
    return say("Choose an algorithm to set all of these as its textbook does.")
