"""What a page asks of the worker when a student imports a file."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from splitlab.tables import limits
from splitlab.tables.columns import looks_numeric
from splitlab.tables.loading import load_table
from splitlab.tables.plane import plane
from splitlab.tables.problems import Note, TableError
from splitlab.tables.proposals import propose
from splitlab.tables.reading import is_workbook, read_table
from splitlab.tables.selection import Choice
from splitlab.tables.table import Reading, Table
from splitlab.words import say

Json = dict[str, Any]
Groups = list[str | None] | None
Deal = Callable[[list[str], Groups], list[int]]  # from classes and groups to the training rows


def read(request: Json, data: bytes | None, deal: Deal | None = None) -> Json:
    """Try the student's choices on the file, and fill in those that they have not made.

    `features.files.draft` makes the request. The answer has `choices`, `notes` and either `rows`
    or a `problem`, and the `data` itself if it was to be delivered.
    """
    data, plot = data or b"", request["shape"] == "plane"
    answer: Json = {"columns": [], "numeric": [], "choices": request["choices"], "notes": []}
    try:
        if is_workbook(data):
            from splitlab.tables.workbook import sheet_names

            answer.update(sheets=sheet_names(data), sheet="")
        bounds = limits.PLAYGROUND if plot else limits.EXPLORER
        table = read_table(data, Reading(**request["reading"]), max_rows=bounds.rows)
        numeric = [name for name in table.columns if looks_numeric(table, name)]
        choices, unticked = propose(table, numeric, request)
        answer.update(
            columns=list(table.columns), numeric=numeric, choices=choices, sheet=table.sheet
        )
        made, answer["rows"], groups, notes = (
            _as_plane(table, choices, numeric, deal) if plot else _as_sheet(table, choices)
        )
    except TableError as error:
        return answer | {"problem": _as_json(error.note)}
    has_ticks = not plot or choices["project"]
    answer["notes"] = [_as_json(note) for note in unticked * has_ticks + notes]
    delivery = {"data": made} | ({"groups": groups} if groups else {})
    return answer | delivery if request.get("deliver") else answer


def _as_plane(
    table: Table, choices: Json, numeric: list[str], deal: Deal | None
) -> tuple[Json, int, Groups, list[Note]]:
    x, y, regression = choices["x"], choices["y"], choices["regression"]
    if not x or not (y or regression):
        raise TableError(say("Too few columns besides the target hold numbers for the axes."))
    if choices["project"]:
        choice = _ticked(numeric, choices)
        flat = plane(table, choice, project="pca")
        classes = ["" if regression else point[2] for point in flat.points]
        learning = deal(classes, flat.groups) if deal else []
        if 0 < len(learning) < len(flat.points):
            flat = plane(table, choice, project="pca", learning=learning)
    else:
        choice = Choice(choices["target"], regression=regression, groups=choices["groups"])
        flat = plane(table, choice, x, y)
    made = {"x": [flat.x_name, flat.x_title], "y": [flat.y_name, flat.y_title]}
    labels = {"points": flat.points, "classes": flat.classes, "target": flat.target}
    return made | labels, len(flat.points), flat.groups, flat.notes


def _as_sheet(table: Table, choices: Json) -> tuple[Any, int, Groups, list[Note]]:
    chosen = load_table(table, _ticked(list(table.columns), choices), bounds=limits.EXPLORER)
    return chosen.sheet().as_json(), chosen.dataset.size, chosen.groups, chosen.notes


def _ticked(names: list[str], choices: Json) -> Choice:
    target, naming = choices["target"], choices["row_names"]
    features = [name for name in names if name not in {target, naming, *choices["without"]}]
    if not features:
        raise TableError(say("Tick a column for the tree to ask about."))
    return Choice(target, features, (), naming, choices["regression"], choices["groups"])


def _as_json(note: Note) -> Json:
    fixes = [fix._asdict() | {"value": fix.answer()} for fix in note.fixes]
    return {"message": note.explain("page"), "fixes": fixes}
