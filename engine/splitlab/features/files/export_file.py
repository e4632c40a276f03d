"""The data as a CSV file."""

from __future__ import annotations

from splitlab.experiment.sealing import sealed_rows
from splitlab.features.files.exporting import points_csv, sheet_csv
from splitlab.trees.dataset import Column
from splitlab.ui.controls import button
from splitlab.ui.features import BY_DEFAULT, CURVE, Control
from splitlab.words import say


class ExportFile(Control):
    """Export the data as CSV."""

    name, offer, reads_model = "export_file", BY_DEFAULT, False

    def controls(self) -> dict[str, str]:
        return {"menu": button(say("Export CSV"), "export_file.save")}

    def do_save(self, _: str) -> None:
        view, state = self.view, self.view.state
        sealed = sealed_rows(state)
        if sealed:
            view.ask("notify", say("The file lacks the test rows, which are sealed."))
        names = state.get("group_of", [])
        groups = [Column(state["groups"], names)] if any(names) else []
        if view.sheet:
            text = sheet_csv(view.sheet, sealed, groups)
        else:
            points = [point for row, point in enumerate(state["points"]) if row not in sealed]
            points = [p[:2] + [""] if CURVE in view.traits else p for p in points]
            names = [name for row, name in enumerate(names) if row not in sealed]
            groups = [Column(column.name, names) for column in groups]
            text = points_csv(points, state["axes"], state["target"], groups)
        view.ask("download", view.id + ".csv", "text/csv", text)
