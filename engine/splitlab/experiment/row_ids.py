"""Every row has a lasting id, by which it keeps its set, its fold and its noise through edits.

Lessons know the ids as `tickets`. A state holds them only if something is kept for each row.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.experiment import groups
from splitlab.experiment.setting import RowSetting

if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from splitlab.experiment.setting import Json
    from splitlab.trees.dataset import Dataset

MAX_ID = 9999
KEY = "tickets"


class RowIds(RowSetting):
    form = "numbers"

    def check(self, state: Json, table: Dataset) -> None:
        ids = state[KEY]
        sound = all(isinstance(id_, int) and 0 <= id_ <= MAX_ID for id_ in ids)
        if not (sound and isinstance(ids, list) and len(ids) == table.size):
            raise ValueError(
                "`tickets` needs a number from 0 to %d for each of the %d rows"
                % (MAX_ID, table.size)
            )

    def renewed(self, start: Json, state: Json, table: Dataset) -> Any:
        return table.rows()

    def written(self, state: Json, data: Dataset, order: Sequence[int]) -> Any:
        """Only noise needs them: the sets and folds are written out row by row."""
        ids = [state[KEY][row] for row in order]
        return ids if "noise_seed" in state and ids != data.rows() else None


ROW_IDS = RowIds(KEY, None, "Which random numbers each row gets; by default 0, 1, 2 and so on.")


def adding(state: Json, count: int) -> Json:
    """What must change in the state as rows are added at the end."""
    if KEY not in state:
        return {}
    taken = set(state[KEY])
    free = [id_ for id_ in range(len(state[KEY]) + count) if id_ not in taken]
    return {KEY: state[KEY] + free[:count]}


def copying(state: Json, row: int) -> Json:
    """As `adding`, for a copy of this row, which is of the same group."""
    changes = adding(state, 1)
    if groups.KEY in state:
        changes[groups.KEY] = state[groups.KEY] + [state[groups.KEY][row]]
    return changes


def keeping(state: Json, rows: Sequence[int]) -> Json:
    """What must change in the state as all rows but these are removed."""
    return {KEY: [state[KEY][row] for row in rows]} if KEY in state else {}


def earlier_places(before: Json, state: Json) -> list[int | None]:
    """Where each row stood before an edit, or None for a new one."""
    places: dict[int, list[int]] = {}
    for place, id_ in enumerate(before[KEY]):
        places.setdefault(id_, []).append(place)  # an author may give two rows the same noise
    return [places[id_].pop(0) if places.get(id_) else None for id_ in state[KEY]]
