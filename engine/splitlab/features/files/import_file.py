"""Joins the import form to a playground or an explorer."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.experiment.sealing import dealing_of_new_rows
from splitlab.experiment.setting import changed
from splitlab.features.files.importer import Importer
from splitlab.ui.features import BY_DEFAULT, Control, Narrator

if TYPE_CHECKING:
    from typing import Any

    from splitlab.ui.view import View
    from splitlab.ui.widget import Json


class ImportFile(Control, Narrator):
    """Import a file. Named, it stands in the toolbar and brings `model`."""

    name = "import_file"
    offer = BY_DEFAULT
    edits_data = True
    reads_model = False

    def __init__(self, view: View, offered: bool) -> None:
        super().__init__(view, offered)
        self.bridges = () if view.locked else ("tables",)  # which takes dropped and pasted files
        plot = view.kind == "playground"
        either_kind = not plot or len(view.spec["traits"]) > 1
        self.importer = Importer(view.ask, self._tables, self._take, plot, either_kind)

    def __getattr__(self, name: str) -> Any:
        """Every action is the importer's."""
        if not name.startswith("do_"):
            raise AttributeError(name)
        return getattr(self.importer, name)

    def controls(self) -> dict[str, str]:
        pick, paste = self.importer.pick_button(), self.importer.paste_button()
        paste = paste if self.view.sheet else ""
        if self.name in self.view.spec["controls"]:
            return {"actions": pick, "menu": paste}
        return {"menu": pick + paste}

    def banner(self) -> str:
        return self.importer.markup()

    def _tables(self) -> tuple[Json, Json]:
        start, state = self.view.start, self.view.state
        present = changed(_described(state), {"dealing": dealing_of_new_rows(start, state)})
        present["deal_by"] = state.get("deal_by")
        return _described(start), present

    def _take(self, changes: Json) -> None:
        if changes.get("points") and not isinstance(changes["points"][0][2], str):
            changes["classes"] = []  # a regression on two features
        self.view.replace("", changes, new_rows=True, ready_made=False)


def _described(state: Json) -> Json:
    table = state.get("table")
    columns = [column["name"] for column in table or state["axes"]]
    if not table and state["classes"] != [""]:  # else the vertical axis is the target
        columns.append(state["target"] or "class")
    return {
        "columns": columns,
        "target": columns[-1] if table or state["classes"] == [""] else state["target"],
        "row_names": columns[0] if table and "row_names" in table[0] else "",
        "groups": state.get("groups"),
        "regression": state["criterion"] == "squared_error",
    }
