"""A block's data as a CSV file, which imports to the same tree."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.tables.writing import write_table

if TYPE_CHECKING:
    from collections.abc import Container, Sequence
    from typing import Any

    from splitlab.tables.sheet import Sheet
    from splitlab.trees.dataset import Column
    from splitlab.ui.widget import Json


def sheet_csv(sheet: Sheet, without: Container[int] = (), groups: Sequence[Column] = ()) -> str:
    """`groups` holds the column of the rows' groups, if they have any."""
    fields: list[Column] = [sheet.row_names] if sheet.row_names else []
    fields += list(groups) + list(sheet.fields)
    rows = [row for row in range(sheet.size) if row not in without]
    return write_table([f.name for f in fields], [[f.values[row] for row in rows] for f in fields])


def points_csv(
    points: list[list[Any]], axes: list[Json], target: str, groups: Sequence[Column] = ()
) -> str:
    """`target` may be empty. In a regression on x alone, the vertical axis is the target."""
    names = [axis["name"] for axis in axes]
    if not points or points[0][2] != "":
        choices = (target, "class", "label", "target")
        names.append(next(name for name in choices if name and name not in names))
    columns = [[point[at] for point in points] for at in range(len(names))]
    return write_table([c.name for c in groups] + names, [c.values for c in groups] + columns)
