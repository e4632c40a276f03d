"""The picture as an SVG file: the plot, if there is one, beside the tree."""

from __future__ import annotations

from splitlab.drawing.picture import picture_svg
from splitlab.ui.controls import button
from splitlab.ui.features import ALWAYS, Control
from splitlab.words import say


class Download(Control):
    """Save the picture as SVG."""

    name, offer = "download", ALWAYS

    def controls(self) -> dict[str, str]:
        return {"menu": button(say("Download as SVG"), "download.svg")}

    def do_svg(self, _: str) -> None:
        view = self.view
        view.finished()
        plot, box = view.picture()
        title = view.experiment.model.picture_title(view.legend.name(self._target()), view.tree)
        text = picture_svg(view.diagram(), plot, box, title)
        view.ask("download", view.id + ".svg", "image/svg+xml", text)

    def _target(self) -> str:
        sheet, state = self.view.sheet, self.view.state
        if sheet:
            return sheet.target.name
        if state["classes"] == [""]:  # a regression on x alone
            return str(state["axes"][1]["name"])
        return state["target"] or (say("the class") if state["classes"] else say("a number"))
