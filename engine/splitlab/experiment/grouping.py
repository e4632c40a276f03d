"""The settings that name the rows' groups, and say whether to deal by them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.experiment import row_ids
from splitlab.experiment.groups import KEY, binding, groups_among
from splitlab.experiment.setting import RowSetting, Setting

if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from splitlab.experiment.setting import Json
    from splitlab.trees.dataset import Dataset


class GroupColumn(Setting):
    """The file's reader takes that column out of the table, and gives it as `group_of`."""

    form = "label"

    def check(self, state: Json, table: Dataset) -> None:
        if not (state["groups"] and isinstance(state["groups"], str)):
            raise ValueError("`groups` must be the name of a column")

    def check_use(self, state: Json, table: Dataset) -> None:
        shares = [state["test_share"], state["validation_share"]]
        if state["groups"] in [column.name for column in table.columns]:
            raise ValueError("`groups` names a column that is asked about, beside `group_of`")
        if not binding(state):
            return
        count = len(groups_among(table.rows(), state[KEY]))
        if count <= len([share for share in shares if share]):
            raise ValueError("there are too few groups to have one in each set")
        training = [row for row, role in enumerate(state["roles"]) if role == "."]
        count = len(groups_among(training, state[KEY]))
        if count < state.get("folds", 0):
            raise ValueError("the training rows have fewer groups (%d) than `folds`" % count)


class GroupOf(RowSetting):
    form = "labels"

    def check(self, state: Json, table: Dataset) -> None:
        names = state[KEY]
        sound = all(name is None or isinstance(name, str) for name in names)
        if not (sound and isinstance(names, list) and len(names) == table.size):
            raise ValueError("`group_of` needs a name for each of the %d rows" % table.size)

    def read(self, written: Any, state: Json, table: Dataset) -> Any:
        names = super().read(written, state, table)
        return [None if name is None else str(name) for name in names]

    def follow(self, before: Json, state: Json, table: Dataset) -> Any:
        if state[row_ids.KEY] is before[row_ids.KEY]:
            return state[KEY]
        places = row_ids.earlier_places(before, state)
        return [None if place is None else before[KEY][place] for place in places]

    def renewed(self, start: Json, state: Json, table: Dataset) -> Any:
        return [None] * table.size

    def written(self, state: Json, data: Dataset, order: Sequence[int]) -> Any:
        return [state[KEY][row] for row in order]


GROUP_OF = GroupOf(KEY, None, "In place of that column, the groups row by row, as written.")
GROUP_COLUMN = GroupColumn(
    "groups",
    None,
    "A column that is never asked about. Rows with one value there stay in one set and one fold.",
)
DEAL_BY = Setting(
    "deal_by", "group", "`row` deals as if there were no `groups`.", choices=("group", "row")
)


class Grouping:
    settings = (row_ids.ROW_IDS, GROUP_OF, GROUP_COLUMN, DEAL_BY)
