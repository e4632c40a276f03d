"""Rows that belong together, as one patient's visits do, and so share a set and a fold.

`group_of` names each row's group. A row without a name is a group by itself.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.trees.runtime import grouped

if TYPE_CHECKING:
    from collections.abc import Sequence

    from splitlab.experiment.setting import Json
    from splitlab.trees.dataset import Rows

    Names = Sequence[str | None]

KEY = "group_of"


def binding(state: Json) -> Names | None:
    """Each row's group, if the rows are dealt by them."""
    return state[KEY] if state.get("deal_by") == "group" else None


def groups_among(rows: Rows, names: Names) -> list[Rows]:
    """In the order of their first rows."""
    members = grouped(rows, names)
    return [
        members[names[row]] if names[row] else [row]
        for row in rows
        if not names[row] or members[names[row]][0] == row
    ]


def moving_with(state: Json, row: int) -> Rows:
    """This row, and those that must go where it goes."""
    names = binding(state)
    if not (names and names[row]):
        return [row]
    return [other for other, name in enumerate(names) if name == names[row]]


def divided(names: Names, letters: str) -> list[str]:
    """The groups whose rows have different letters."""
    first: dict[str, str] = {}
    pairs = zip(names, letters)
    return sorted({name for name, own in pairs if name and first.setdefault(name, own) != own})
