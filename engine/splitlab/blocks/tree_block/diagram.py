"""The tree diagram inside a widget: kept between frames, folded and marked.

Zooming and panning need the page's geometry, so they are the work of the bridge `diagram`.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.blocks.tree_block.folds import Folds
from splitlab.blocks.tree_block.walking import ARROWS, neighbour
from splitlab.drawing.diagram import Diagram
from splitlab.drawing.folding import leaves_within
from splitlab.drawing.layout import LeftToRight
from splitlab.drawing.markup import escape, tag
from splitlab.drawing.paper import fits_page, on_paper
from splitlab.experiment.derived import Derived
from splitlab.ui.controls import button, toggle
from splitlab.ui.features import Arranger, TreeLayer
from splitlab.ui.widget import slot
from splitlab.words import say

if TYPE_CHECKING:
    from splitlab.blocks.tree_block.session import Session
    from splitlab.drawing.layout import Layout
    from splitlab.trees.tree import Tree
    from splitlab.ui.widget import Parts

LARGE_WIDTH, LARGE_HEIGHT = 500, 440  # a diagram past either gets buttons to zoom and fold
ZOOMS = {"+": 1.4, "=": 1.4, "-": 1 / 1.4, "0": 0}


class DiagramView:
    """Its actions are named "diagram.VERB"."""

    reads_model = True

    def __init__(self, session: Session) -> None:
        self.session = session
        self.whole: Diagram | None = None  # of the model, of which the picture may show a part
        self.current: Diagram | None = None
        self.folds = Folds()
        self.print_whole = False
        self._part = Derived(self._drawn_part)

    def arrangement(self) -> type[Layout]:
        arrangers = self.session.cast(Arranger)
        return arrangers[0].arrangement() if arrangers else LeftToRight

    def refresh(self) -> Diagram:
        session, layout = self.session, self.arrangement()
        tree, shown = session.tree, session.shown
        selected = shown.node(session.selected).path
        folds = self.folds.of(tree, layout.open_leaves)
        if folds and any(selected[:depth] in folds for depth in range(len(selected))):
            self.folds.open_way_to(selected)
            folds = self.folds.of(tree, layout.open_leaves)
        self.whole = self._drawn(tree, self.whole, layout, folds)
        current: Diagram = self.whole if shown is tree else self._part(shown, self.whole)
        self.current = current
        return current

    def _drawn(
        self, tree: Tree, before: Diagram | None, layout: type[Layout], folds: dict[str, str]
    ) -> Diagram:
        legend, steady = self.session.legend, self.session.dragging
        if before and (before.legend is not legend or _subject(before.tree) != _subject(tree)):
            before = None
        arranged = before and before.folds == folds and isinstance(before.layout, layout)
        arranged = arranged and before and (steady or before.layout.sizes == before.sizes)
        if before and arranged and before.tree.outline() == tree.outline():
            return before
        return Diagram(tree, legend, before, None, layout, folds, steady=steady)

    def _drawn_part(self, shown: Tree, whole: Diagram) -> Diagram:
        paths = {node.path for node in whole.tree.nodes}
        within = all(node.path in paths for node in shown.nodes)
        folds = {n.path: leaves_within(n) for n in shown.cuts if n.path in whole.folds}
        layout = type(whole.layout)
        return Diagram(shown, whole.legend, None, whole if within else None, layout, folds)

    def for_saving(self) -> Diagram:
        """Whole, except for what the student has folded."""
        shown, closed = self.session.shown, self.folds.chosen
        folds = {n.path: leaves_within(n) for n in shown.cuts if closed.get(n.path) is False}
        return Diagram(shown, self.session.legend, layout=self.arrangement(), folds=folds)

    # Actions

    def choose(self, path: str) -> None:
        """A click on a folded node opens it."""
        if self.session.traits != self.session.state_traits:
            return  # the node is left over from another kind of model, whose classes are gone
        self.session.select(path, True)
        if path in self.refresh().folds:
            self.folds.chosen[path] = True

    def take_key(self, key: str) -> bool:
        session = self.session
        path = neighbour(session.shown, session.node, key, self.arrangement().downwards)
        if path is not None:
            session.select(path, True)
        elif key in ("Enter", " "):
            self.do_fold("")
        elif key in ZOOMS:
            session.ask("zoom", ZOOMS[key])
        elif key.startswith("Shift+") and key[6:] in ARROWS:
            session.ask("pan", *ARROWS[key[6:]])
        else:
            return False
        return True

    def do_fold(self, _: str) -> None:
        node = self.session.node
        if node.children:
            opened = self.folds.chosen[node.path] = node.path in self.refresh().folds
            self.session.ask("announce", say("Expanded.") if opened else say("Collapsed."))

    def do_fold_all(self, _: str) -> None:
        self.print_whole = bool(self.refresh().folds)
        self.folds.start_again(all_open=self.print_whole)

    def do_print_whole(self, _: str) -> None:
        self.print_whole = not self.print_whole

    # Markup

    def parts(self) -> Parts:
        session, diagram = self.session, self.refresh()
        path = session.node.path
        marks = diagram.ring(path, "sl-selected")
        if session.lit is not None:
            marks += diagram.ring(session.shown.node(session.lit).path, "sl-lit")
        marks += "".join([layer.on_diagram(diagram) for layer in session.cast(TreeLayer)])
        parts: Parts = {"tree": diagram.pieces + ['<g class="sl-inert">%s</g>' % marks]}
        if not session.dragging:
            names = diagram.whole_names([diagram.visible(path)])
            parts["names"] = "".join([tag("div", escape(whole)) for _, whole in names])
            parts["tools"] = self._tools(diagram)
        return parts

    def sheets(self) -> str:
        return on_paper(self.refresh(), self.print_whole)

    def _tools(self, diagram: Diagram) -> str:
        whole, node = self.whole or diagram, self.session.node
        many = len(whole.tree.leaves) > whole.layout.open_leaves
        if not (many or whole.folds or whole.width > LARGE_WIDTH or whole.height > LARGE_HEIGHT):
            return ""
        label = say("Expand") if node.path in diagram.folds else say("Collapse")
        markup = button(label, "diagram.fold", enabled=bool(node.children))
        if many or diagram.folds:
            label = say("Expand all") if diagram.folds else say("Collapse again")
            markup += button(label, "diagram.fold_all")
        if not fits_page(diagram):
            markup += toggle(say("Print unfolded"), "diagram.print_whole", self.print_whole)
        return (
            markup
            + button("−", "zoom", "-", aria_label=say("Zoom out"), class_="sl-button sl-push")
            + button("+", "zoom", "+", aria_label=say("Zoom in"))
            + button(say("Fit"), "zoom", "0")
        )

    def attributes(self) -> dict[str, str]:
        diagram = self.current or self.refresh()
        size = (diagram.width, diagram.height)
        return {"viewBox": "0 0 %d %d" % size, "style": "--sl-width:%dpx;--sl-height:%dpx" % size}

    def layout(self, parts: Parts) -> str:
        diagram = self.current or self.refresh()
        picture = slot(
            parts, "tree", "svg", class_="sl-svg", aria_hidden="true", **self.attributes()
        )
        x, y, width, height = diagram.box("")
        root = "--sl-x:%dpx;--sl-y:%dpx" % (x + width // 2, y + height // 2)
        box = tag(
            "div",
            picture + tag("i", class_="sl-tree-start", style=root),
            class_="sl-tree",
            data_part="tree",
            data_keys="tree_key",
            tabindex=0,
            role="group",
            aria_label=say(
                "The tree. Arrow keys choose a node, and Enter folds it. "
                "Plus and minus zoom, and Shift with an arrow pans."
            ),
        )
        return tag(
            "div",
            slot(parts, "tools", class_="sl-tree-tools sl-live")
            + box
            + slot(parts, "names", class_="sl-tree-names", aria_hidden="true")
            + slot(parts, "sheets", class_="sl-tree-sheets", data_paper=True)
            + slot(parts, "outline", "ul", class_="sl-unseen", aria_label=say("The tree")),
            class_="sl-tree-room",
        )


def _subject(tree: Tree) -> object:
    """What a diagram shows beyond the tree's outline."""
    data = tree.data
    return data.classes, [column.name for column in data.columns], tree.settings.criterion
