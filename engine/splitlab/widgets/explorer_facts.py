"""How far an explorer's table is from the lesson's."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from typing import Any

    from splitlab.tables.sheet import Sheet

    Row = tuple[Any, ...]

NEARBY = 20  # how many rows are tried as the one that an edited row used to be


class SheetFacts:
    """What `expect:` and `goal:` can ask about the table. Docstrings go into the manual."""

    def __init__(self, start: Sheet, sheet: Sheet) -> None:
        self.start, self.sheet = start, sheet

    def fact_rows(self) -> int:
        """The number of rows."""
        return self.sheet.size

    def fact_changed(self) -> int:
        """How many cells have been changed, labels aside."""
        return differences(self.start, self.sheet)["changed"]

    def fact_relabelled(self) -> int:
        """How many labels have been changed."""
        return differences(self.start, self.sheet)["relabelled"]

    def fact_added(self) -> int:
        """How many rows have been added."""
        return differences(self.start, self.sheet)["added"]

    def fact_removed(self) -> int:
        """How many have been removed."""
        return differences(self.start, self.sheet)["removed"]

    def fact_edits(self) -> int:
        """Those four together."""
        return sum(differences(self.start, self.sheet).values())


def differences(before: Sheet, after: Sheet) -> dict[str, int]:
    """Equal rows cancel; each row that is left is matched with the nearest one that has gone."""
    counts = {"changed": 0, "relabelled": 0, "added": after.size, "removed": before.size}
    if [field.name for field in before.fields] != [field.name for field in after.fields]:
        return counts
    old, now = [list(zip(*[field.values for field in sheet.fields])) for sheet in (before, after)]
    if len(old) == len(now):
        pairs = [pair for pair in zip(old, now) if pair[0] != pair[1]]
        old, now = [pair[0] for pair in pairs], [pair[1] for pair in pairs]
    gone, new = _without(old, now), _without(now, old)
    while gone and new:
        distance, i, j = min(
            [
                (sum([a != b for a, b in zip(was, row)]), i, j)
                for i, was in enumerate(gone[: NEARBY if len(gone) < NEARBY else 1])
                for j, row in enumerate(new[:NEARBY])
            ]
        )
        relabelled = gone.pop(i)[-1] != new.pop(j)[-1]
        counts["relabelled"] += relabelled
        counts["changed"] += distance - relabelled
    counts["added"], counts["removed"] = len(new), len(gone)
    return counts


def _without(rows: list[Row], others: list[Row]) -> list[Row]:
    spare: dict[str, int] = {}
    for key in map(repr, others):  # MicroPython hashes nearby floats alike
        spare[key] = spare.get(key, 0) + 1
    left = []
    for row, key in zip(rows, map(repr, rows)):
        spare[key] = spare.get(key, 0) - 1
        if spare[key] < 0:
            left.append(row)
    return left
