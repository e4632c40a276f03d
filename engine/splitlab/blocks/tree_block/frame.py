"""What stands around a playground's plot or an explorer's table: toolbar, caption and tabs."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.blocks.tree_block.caption import Caption
from splitlab.blocks.tree_block.diagram import DiagramView
from splitlab.blocks.tree_block.footer import Footer
from splitlab.blocks.tree_block.grid import CAPTION, TREE, Grid
from splitlab.drawing.markup import escape, tag
from splitlab.experiment.derived import Derived
from splitlab.experiment.pipeline import distinct
from splitlab.ui import sentences
from splitlab.ui.controls import button, flag
from splitlab.ui.features import Control, Narrator, Panel, Stepper
from splitlab.ui.panels import note
from splitlab.ui.widget import slot
from splitlab.words import say

if TYPE_CHECKING:
    from splitlab.blocks.tree_block.session import Session
    from splitlab.ui.widget import Parts


class Frame:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.diagram, self.caption = DiagramView(session), Caption(session)
        self.footer, self.grid = Footer(session), Grid(session, session.kind == "explorer")
        self._outline = Derived(sentences.nested_list)
        self._panels: dict[str, str] = {}  # as each was last drawn

    def parts(self) -> Parts:
        """During a drag, only what follows the tree; during a long fit, only what does not."""
        session = self.session
        draws_tree = self.grid.draws(TREE) and not session.behind
        if session.dragging and session.hurried:
            return self.diagram.parts() if draws_tree else {}
        parts: Parts = {"banner": "".join([each.banner() for each in session.cast(Narrator)])}
        unsealed = session.state.get("sealed_test") and not session.sealed
        if session.fitted or session.tab != session.spec["open"] or self._panels or unsealed:
            parts["panel"] = self._open_panels()
        if not session.dragging:
            parts["toolbar"] = self._toolbar()
            panels = [panel for panel in session.cast(Panel) if panel.offered]
            parts["tabs"] = self.tabs(panels) + self.grid.switches()
        if session.ready and self.grid.draws(CAPTION):
            parts["caption"] = self.caption.markup()
        if session.ready:
            parts["status"] = "".join(
                ["<span>%s</span>" % escape(t) for t in self.footer.figures()]
            )
        elif session.fitted or session.state is not session.start:
            parts["status"] = escape(self.footer.progress())
        if draws_tree:
            parts.update(self.diagram.parts())
        if session.ready and not session.dragging:
            steppers, shown = [s for s in session.cast(Stepper) if s.offered], session.shown
            parts["stepper"] = "".join([stepper.stepper() for stepper in steppers])
            if draws_tree and self.grid.is_open(TREE):
                parts["outline"] = self._outline(shown, shown.root, session.legend)
        return parts

    def charts(self) -> str:
        """Those that the lesson names and has closed, unless they could give a task away."""
        session, markup = self.session, ""
        if "goal" in session.spec or session.shown is not session.tree:
            return markup
        for panel in session.cast(Panel):
            named = panel.offered and panel.name in session.spec["controls"]
            if named and panel.is_chart and not panel.is_open():
                markup += tag("div", tag("b", escape(panel.title())) + panel.on_paper())
        return markup

    def slot_attributes(self) -> dict[str, dict[str, str]]:
        return {"tree": self.diagram.attributes()} if self.diagram.current else {}

    def layout(self, parts: Parts, main: str) -> str:
        """`main` stands for the data: the plot, or the table and its gains."""
        head = slot(parts, "toolbar", class_="sl-toolbar") + slot(parts, "banner")
        band = slot(parts, "stepper", class_="sl-row sl-live") + slot(parts, "caption")
        band = tag("div", band, class_="sl-band sl-caption" + " sl-stepped" * self.grid.stepped)
        stage = main + self.diagram.layout(parts) + band
        tabs = slot(parts, "tabs", class_="sl-tabs sl-live")
        footer = tabs + slot(parts, "status", class_="sl-status")
        steppers = [stepper for stepper in self.session.cast(Stepper) if stepper.offered]
        unstepped = "".join([stepper.without_steps() for stepper in steppers])
        panel = slot(
            parts, "panel", class_="sl-panel", tabindex=0, role="group", aria_label=say("The panel")
        )
        grid = tag(
            "div",
            tag("div", head, class_="sl-head")
            + tag("div", stage, class_="sl-stage")
            + tag("div", footer, class_="sl-footer")
            + panel
            + slot(parts, "charts", class_="sl-panel sl-on-paper", data_paper=True),
            class_="sl-trees",
            data_keys="shortcut",
        )
        return grid + tag("div", unstepped, class_="sl-unstepped")

    def summary(self) -> str:
        tree = self.session.tree
        figures = say(", ").join(self.footer.figures()) + say(". ")
        if not tree.root.question:
            return figures.strip()
        question = self.session.legend.heading(tree, tree.root.question)
        return figures + say("The first question is {question}.", question=question)

    def _toolbar(self) -> str:
        history = self.session.history
        places = {
            "actions": button(say("Undo"), "undo", enabled=bool(history.undos))
            + button(say("Reset"), "reset", enabled=history.state != history.start),
            "menu": button(say("Redo"), "redo", enabled=bool(history.redos)),
        }
        fields = []
        for control in self.session.cast(Control):
            for place, markup in control.controls().items() if control.offered else ():
                if place == "toolbar":
                    fields.append((control.name, markup))
                else:
                    places[place] += markup
        summary = tag("summary", escape(say("More")), class_="sl-button")
        more = tag("details", summary + tag("div", places["menu"]), class_="sl-menu")
        actions = tag("div", places["actions"] + more, class_="sl-row sl-push", data_key="actions")
        return self.fields(fields) + actions

    def fields(self, fields: list[tuple[str, str]]) -> str:
        """Each is a control's name and its markup."""
        return "".join([markup for _, markup in fields])

    def tabs(self, panels: list[Panel]) -> str:
        markup = ""
        for tab in distinct([panel.tab for panel in panels]):
            title = next(panel for panel in panels if panel.tab == tab).title()
            expanded = flag(tab == self.session.tab)
            markup += button(title, "tab", tab, class_="sl-tab", aria_expanded=expanded)
        return markup

    def _open_panels(self) -> str:
        markup, last = "", self._panels
        for panel in self.session.cast(Panel):
            if panel.is_open():
                if panel.can_draw():
                    last[panel.name] = panel.panel()
                markup += tag("div", last.get(panel.name, note(say("Working it out…"))))
            elif panel.name in last:
                last[panel.name] = note(say("Working it out…"))
        return markup
