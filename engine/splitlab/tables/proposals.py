"""What the import form shows before the student has chosen: a target, axes and ticks."""

from __future__ import annotations

from typing import Any

from splitlab.tables import limits
from splitlab.tables.cells import GAPS
from splitlab.tables.problems import Note, quote
from splitlab.tables.selection import copies_of, is_row_id
from splitlab.tables.table import Table, loosely
from splitlab.tables.writing import TARGET_NAMES
from splitlab.words import say

Json = dict[str, Any]

NEARLY_FULL = 0.9  # of the fullest column


def propose(table: Table, numeric: list[str], request: Json) -> tuple[Json, list[Note]]:
    """The request's choices with the open ones filled in, and why some columns are not ticked."""
    choices: Json = {"project": False, "regression": False, "without": [], "suspects": []}
    choices |= request["choices"]
    either_kind, present = request.get("either_kind", False), request.get("present", {})
    # An earlier import says nothing of this file, unless this is the same table come back.
    is_back = present.get("columns") == list(table.columns)
    usual = present if is_back else request.get("lesson", {})
    if choices.get("target") not in table.columns:
        last = list(table.columns)[-1]
        known = last if table.target_is_last else usual.get("target")
        regression = request["choices"].get("regression", usual.get("regression", False))
        if either_kind and table.target_is_last and not is_back:
            regression = table.declared.get(last) is float or (regression and last in numeric)
        choices["target"] = target = _target(table, numeric, regression, known)
        many = target == known and _variety(table, target) > limits.PAGE_CLASSES
        choices["regression"] = (
            target in numeric and (many or regression) if either_kind else regression
        )
    ids = [name for name in table.columns if name != choices["target"] and is_row_id(table, name)]
    if choices.get("row_names") not in ["", *table.columns]:
        named = [usual["row_names"]] if usual.get("row_names") in table.columns else []
        choices["row_names"] = [*named, *ids, ""][0]
    if choices["row_names"] == choices["target"]:
        choices["row_names"] = ""
    suspects, grouping = _suspects(table, choices, ids), present.get("groups")
    if grouping in table.columns and grouping != choices["target"]:
        message = say("{column} groups the rows, so it is not ticked.", column=quote(grouping))
        suspects[grouping] = Note(message)
    _untick(choices, list(suspects))
    _choose_axes(choices, numeric, either_kind)
    asked = choices["x"], choices["y"]
    is_asked = grouping in asked and request.get("shape") == "plane" and not choices["project"]
    is_left_out = grouping in suspects and grouping in choices["without"] and not is_asked
    choices["groups"] = grouping if is_left_out else None
    return choices, [note for name, note in suspects.items() if name in choices["without"]]


def _target(table: Table, numeric: list[str], regression: bool, known: str | None) -> str:
    if known and known in (numeric if regression else table.columns):
        return known
    names = [name for name in table.columns if not is_row_id(table, name)] or list(table.columns)
    filled = {n: sum(1 for cell in table.columns[n] if cell and cell not in GAPS) for n in names}
    least = NEARLY_FULL * max(filled.values())
    full = [name for name in names if filled[name] >= least]
    if regression:
        return ([name for name in full if name in numeric] or full)[-1]
    named = [name for usual in TARGET_NAMES for name in full if loosely(name) == usual]
    few = [name for name in full if _variety(table, name) <= limits.PAGE_CLASSES]
    return named[0] if named else (few or full)[-1]


def _variety(table: Table, name: str) -> int:
    return len(set(table.columns[name]) - {None, *GAPS})


def _suspects(table: Table, choices: Json, ids: list[str]) -> dict[str, Note]:
    """The columns that would only mislead a tree."""
    copies = [] if choices["regression"] else copies_of(table, choices["target"])
    found = {}
    for name in copies if len(copies) + len(ids) < len(table.columns) - 1 else []:
        found[name] = say("{column} repeats the target, so it is not ticked.", column=quote(name))
    for name in ids:
        found[name] = say("{column} is a row id, so it is not ticked.", column=quote(name))
    return {name: Note(message) for name, message in found.items()}


def _untick(choices: Json, suspects: list[str]) -> None:
    """Each only once, so that a student can tick it again, and only while it is suspect."""
    earlier = choices["suspects"]
    kept = [name for name in choices["without"] if name in suspects or name not in earlier]
    choices["without"] = kept + [name for name in suspects if name not in earlier + kept]
    choices["suspects"] = suspects


def _choose_axes(choices: Json, numeric: list[str], either_kind: bool) -> None:
    """In a regression, an empty `y` puts the target on the vertical axis."""
    free = [name for name in numeric if name != choices["target"]]
    free.sort(key=lambda name: name in choices["suspects"])
    is_curve = choices["regression"] and (not either_kind or choices.get("y") == "")
    choices["project"] = choices["project"] and not is_curve
    axes = ["x"] if is_curve else ["x", "y"]
    kept = {axis: choices[axis] for axis in axes if choices.get(axis) in free}
    free = [name for name in free if name not in kept.values()]
    choices["y"] = ""
    for axis in axes:
        choices[axis] = kept.get(axis) or (free.pop(0) if free else None)
