"""Each column's share of all the gain in the tree."""

from __future__ import annotations

from splitlab.drawing.markup import escape
from splitlab.trees.numbers import percent
from splitlab.ui.features import BY_DEFAULT, TREE, Panel
from splitlab.ui.panels import meter, note, table
from splitlab.words import say


class Importance(Panel):
    """Each column's share of the model's gain."""

    name = tab = "importance"
    twelfths = 5
    is_chart = True
    offer = BY_DEFAULT
    default_with = (TREE,)

    def can_draw(self) -> bool:
        return self.view.ready and (TREE in self.view.traits or not self.view.dragging)

    def title(self) -> str:
        return say("Importance")

    def panel(self) -> str:
        view, tree, legend = self.view, self.view.shown, self.view.legend
        shares = tree.importance() if TREE in view.traits else view.experiment.model.importance()
        rows = [
            [escape(legend.column(tree, column)), meter(share, percent(share))]
            for column, share in enumerate(shares)
        ]
        how = say("Each cut's gain, times the rows it divides, is credited to its column.")
        return table([say("Column"), say("Share of the gain")], rows) + note(how)
