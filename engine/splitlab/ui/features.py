"""What a playground or an explorer can be given, and the roles that such a feature can play.

Markup names a feature's action as "NAME.verb", which calls its `do_verb`. A method `fact_NAME`
answers `expect:`, `goal:` and the prose. Its docstring, and the class's, go into the manual.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from splitlab.drawing.diagram import Diagram
    from splitlab.drawing.labels import Labels
    from splitlab.drawing.layout import Layout
    from splitlab.experiment.setting import Setting
    from splitlab.trees.questions import Question
    from splitlab.trees.runtime import Steps
    from splitlab.trees.tree import Tree
    from splitlab.ui.view import Plot, View
    from splitlab.ui.widget import Json

# A block's traits, which a feature can need. A PLANE plots two features, a CURVE one feature and
# its target. IMPURITY is that of classes, which gradient boosting's trees do not use.
PLOT, TABLE, PLANE, CURVE = "plot", "table", "plane", "curve"
TREE, FOREST, BOOSTING = "tree", "forest", "boosting"
GRADIENT, ADABOOST = "gradient", "adaboost"  # boosting is one or the other
SECOND_ORDER = "second_order"  # gradient boosting as XGBoost does it
CLASSES, REGRESSION, IMPURITY = "classes", "regression", "impurity"

# When a block shows a feature that its `controls` do not name. An option brings the feature that
# has its setting, and `default` then shows that too. `all` shows all but the last kind.
BY_NAME, BY_DEFAULT, ALWAYS, WITH_ITS_OPTION = range(4)


def model_traits(state: Json) -> set[str]:
    regression = state["criterion"] == "squared_error"
    traits = {state["model"], REGRESSION if regression else CLASSES}
    if state["model"] == "boosting":
        adaptive = state.get("boosting_method") == "adaboost" and not regression
        traits.add(ADABOOST if adaptive else GRADIENT)
        if state.get("second_order") and not adaptive:
            traits.add(SECOND_ORDER)
    return traits if regression or GRADIENT in traits else traits | {IMPURITY}


class Feature:
    name = ""
    needs: tuple[str, ...] = ()
    offer = BY_NAME
    default_with: tuple[str, ...] = ()  # further traits that it needs to be a default
    insists = False  # its option shows it, whatever `controls` say
    essential = False  # it acts wherever its needs are met, shown or not
    settings: Sequence[Setting] = ()  # those that it changes
    stages: Sequence[Any] = ()  # of the pipeline, which read them
    requires: tuple[str, ...] = ()  # other features that it brings
    choosing: tuple[str, ...] = ()  # its facts that exist only while it `can_choose`
    bridges: tuple[str, ...] = ()
    edits_data = False  # that is all it does, so a locked block goes without it
    reads_model = True  # so its actions wait for the first fit

    def __init__(self, view: View, offered: bool) -> None:
        self.view, self.offered = view, offered

    def is_open(self) -> bool:
        return False

    def changed(self, keys: Sequence[str]) -> None:
        """These keys of the state have changed, and the model has yet to follow."""

    def names(self) -> dict[str, str]:
        """Translations of the names that it gives to columns."""
        return {}

    def source(self) -> Json:
        """Options that reproduce what it keeps outside the state."""
        return {}

    def can_choose(self) -> bool:
        """Whether it has validation rows or folds to name a best model by."""
        return False

    def winner(self, fact: str, scores: Sequence[tuple[str, float]]) -> str | None:
        """The name with the highest score, for a fact that names a winner."""
        top = max([score for _, score in scores] or [0])
        tied = [name for name, score in scores if top - score <= 1e-9 * abs(top)]
        return tied[self.settle_tie(fact, len(tied))] if tied else None

    def settle_tie(self, fact: str, options: int) -> int:
        """The build takes the others too, to learn whether an answer hangs on it."""
        return 0

    def facts_coming(self) -> Steps[None] | None:
        """The long work behind its facts, if any remains."""
        return None


class Control(Feature):
    def controls(self) -> dict[str, str]:
        """Markup by its place: "toolbar", "actions" beside Undo, or "menu"."""
        raise NotImplementedError


class Panel(Feature):
    tab = ""  # panels of one tab stand side by side
    twelfths = 6  # of a column's height, which it takes; what is more scrolls
    works_on_tree = False  # so on a phone, the tree is the last to give way to it
    is_chart = False  # the prose may cite it, so it is printed even while its tab is closed

    def is_open(self) -> bool:
        return self.offered and self.tab == self.view.tab

    def needs_data_and_tree(self) -> bool:
        """If so, it is the panel that gives way on a phone, down to its first lines."""
        return False

    def title(self) -> str:
        raise NotImplementedError

    def panel(self) -> str:
        raise NotImplementedError

    def on_paper(self) -> str:
        """The panel at once, however long that takes."""
        return self.panel()

    def can_draw(self) -> bool:
        """Whether it can be drawn on this frame. If not, it stays as it was."""
        return self.view.ready


class Narrator(Feature):
    """Words around the picture."""

    scores: tuple[str, ...] = ()  # of the model's own, for the footer to show too

    def banner(self) -> str:
        """Under the toolbar, model or no model. Its height must not change during an edit."""
        return ""

    def caption(self) -> str:
        """In place of the selected node's explanation."""
        return ""

    def figures(self) -> list[str]:
        """Plain text for the footer."""
        return []

    def settled(self) -> str:
        """An edit has ended and its model is there. Returns news for a screen reader."""
        return ""


class Stepper(Feature):
    """Steps through cuts, trees or rounds, from beside the caption."""

    walks = False  # whether a lecturer's clicker steps through it, by `walk`

    def stepper(self) -> str:
        raise NotImplementedError

    def show(self, tree: Tree) -> Tree:
        """What to draw of the tree at this step. Called often."""
        return tree

    def walk(self, by: int) -> bool:
        """As `Widget.walk`. The model is fitted."""
        raise NotImplementedError

    def without_steps(self) -> str:
        """What a page that cannot run shows in place of the steps. It is never printed."""
        return ""


class TreeLayer(Feature):
    def on_diagram(self, diagram: Diagram) -> str:
        raise NotImplementedError


class PlotFeature(Feature):
    """Only a playground calls on these roles."""

    @property
    def plot(self) -> Plot:
        plot = self.view.plot
        assert plot
        return plot


class Arranger(Feature):
    def arrangement(self) -> type[Layout]:
        """The diagram's layout."""
        raise NotImplementedError


class PlotLayer(PlotFeature):
    def under(self) -> str:
        """SVG between the regions and the points."""
        return ""

    def sizes(self) -> list[float] | None:
        """For each point, by how much to enlarge its mark. Give only a few different values."""
        return None

    def on_points(self, radius: float) -> str:
        """SVG on the points' own layer, which a drag does not redraw. Leave out the carried one."""
        return ""

    def over(self, labels: Labels) -> str:
        return ""


class Handle(PlotFeature):
    """A tool that is used in the plot. One is in hand at a time, and only that gets the pointer."""

    paints = False  # it acts along the pointer's whole trail, from the press on

    def in_hand(self) -> bool:
        raise NotImplementedError

    def put_away(self) -> None:
        raise NotImplementedError

    def tool_name(self) -> str:
        """For the list of brushes to show, while this is in hand instead."""
        raise NotImplementedError

    def grab(self, x: float, y: float, reach: float) -> bool:
        """Whether a press here is its own, to come to `drag` and `drop`. It changes nothing."""
        raise NotImplementedError

    def tap(self, x: float, y: float) -> None:
        """A click, which would otherwise add or select a point."""
        raise NotImplementedError

    def drag(self, x: float, y: float) -> None:
        raise NotImplementedError

    def drop(self) -> None:
        raise NotImplementedError


class RowNotes(Feature):
    """Tells more about the rows."""

    def remarks(self) -> dict[int, str]:
        """For a screen reader's table of the points."""
        return {}

    def columns(self, rows: list[int]) -> list[tuple[int, str, list[str]]]:
        """For an explorer's table, each as (the column to stand after, heading, cells).
        Headings and cells are whole elements; -1 stands before all."""
        return []


class SheetAside(Feature):
    def aside(self) -> str:
        """Under an explorer's gains."""
        raise NotImplementedError


class Cutter(Feature):
    """Lets the student place a question of their own, also by choosing one elsewhere."""

    def active(self) -> bool:
        raise NotImplementedError

    def propose(self, question: Question) -> None:
        raise NotImplementedError
