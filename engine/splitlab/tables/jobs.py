"""What a page asks of the worker when a student imports a file."""

from __future__ import annotations

from typing import Any

from splitlab.tables import limits
from splitlab.tables.columns import looks_numeric
from splitlab.tables.heading import loosely
from splitlab.tables.plane import plane
from splitlab.tables.problems import Note, TableError, quote
from splitlab.tables.reading import Reading, Table, read_table
from splitlab.tables.selection import copies_of, explorer_sheet, row_ids
from splitlab.words import say

Json = dict[str, Any]

TARGET_NAMES = ("target", "label", "survived", "class", "species", "type", "标签", "类别")


def read(request: Json, data: bytes) -> Json:
    """Try the student's choices on the file, and fill in those that they have not made.

    The request has `shape` ("plane" or "sheet"), `reading`, `choices`, and `deliver` if the data
    itself is wanted. The answer has `choices`, `notes` and either `rows` or a `problem`.
    """
    answer: Json = {"columns": [], "numeric": [], "choices": request["choices"], "notes": []}
    try:
        most_rows = limits.POINTS if request["shape"] == "plane" else limits.EXPLORER_ROWS
        table = read_table(data, Reading(**request["reading"]), most_rows=most_rows)
        numeric = [name for name in table.columns if looks_numeric(table, name)]
        choices = _completed(request["choices"], table, numeric)
        suspects = _suspects(table, choices)
        _untick(choices, list(suspects))
        _choose_axes(choices, numeric)
        answer.update(columns=list(table.columns), numeric=numeric, choices=choices)
        make = _as_plane if request["shape"] == "plane" else _as_sheet
        made, answer["rows"], notes = make(table, choices)
    except TableError as error:
        return answer | {"problem": _as_json(error.note)}
    if request["shape"] == "sheet" or choices["project"]:  # the form has ticks
        notes = [note for name, note in suspects.items() if name in choices["without"]] + notes
    answer["notes"] = [_as_json(note) for note in notes]
    return answer | {"data": made} if request.get("deliver") else answer


def _completed(given: Json, table: Table, numeric: list[str]) -> Json:
    choices: Json = {"project": False, "regression": False, "without": [], "suspects": []} | given
    if choices.get("target") not in table.columns:
        choices["target"] = _likely_target(table, numeric, bool(choices["regression"]))
    return choices


def _choose_axes(choices: Json, numeric: list[str]) -> None:
    free = [name for name in numeric if name != choices["target"]]
    free.sort(key=lambda name: name in choices["suspects"])
    for axis in ("x", "y"):
        if choices.get(axis) in free:
            free.remove(choices[axis])
        else:
            choices[axis] = None
    for axis in ("x", "y"):
        choices[axis] = choices[axis] or (free.pop(0) if free else None)


def _suspects(table: Table, choices: Json) -> dict[str, Note]:
    """The columns that would only mislead a tree; none, if the file has nothing else."""
    target, found = choices["target"], {}
    for name in [] if choices["regression"] else copies_of(table, target):
        found[name] = say("{column} repeats the target, so it is not ticked.", column=quote(name))
    for name in row_ids(table):
        found[name] = say("{column} looks like a row id, so it is not ticked.", column=quote(name))
    found.pop(target, None)
    is_all = len(found) == len(table.columns) - 1
    return {} if is_all else {name: Note(message) for name, message in found.items()}


def _untick(choices: Json, suspects: list[str]) -> None:
    """Each only once, so that a student can tick it again, and only while it is suspect."""
    earlier = choices["suspects"]
    kept = [name for name in choices["without"] if name in suspects or name not in earlier]
    choices["without"] = kept + [name for name in suspects if name not in earlier]
    choices["suspects"] = suspects


def _likely_target(table: Table, numeric: list[str], regression: bool) -> str:
    names = list(table.columns)
    if regression:
        return (numeric or names)[-1]
    named = [name for usual in TARGET_NAMES for name in names if loosely(name) == usual]
    few = [name for name in names if len(set(table.columns[name]) - {None}) <= limits.PAGE_CLASSES]
    return named[0] if named else (few or names)[-1]


def _as_plane(table: Table, choices: Json) -> tuple[Json, int, list[Note]]:
    x, y, regression = choices["x"], choices["y"], choices["regression"]
    if not x or not (y or regression):
        raise TableError(say("Too few columns besides the target hold numbers for the axes."))
    if choices["project"]:
        flat = plane(_ticked(table, choices), choices["target"], project="pca")
    else:
        flat = plane(table, choices["target"], x, y, regression=regression)
    axes = {"x": [flat.x_name, flat.x_title], "y": [flat.y_name, flat.y_title]}
    return axes | {"points": flat.points, "classes": flat.classes}, len(flat.points), flat.notes


def _as_sheet(table: Table, choices: Json) -> tuple[list[Json], int, list[Note]]:
    ticked = _ticked(table, choices)
    sheet, notes = explorer_sheet(ticked, choices["target"], None, choices["regression"])
    return sheet.as_json(), sheet.size, notes


def _ticked(table: Table, choices: Json) -> Table:
    left_out = set(choices["without"]) - {choices["target"]}
    columns = {name: cells for name, cells in table.columns.items() if name not in left_out}
    categorical = [name for name in table.reading.categorical if name in columns]
    return table._replace(columns=columns, reading=table.reading._replace(categorical=categorical))


def _as_json(note: Note) -> Json:
    return {"message": note.explain("page"), "fixes": [fix._asdict() for fix in note.fixes]}
