"""A sealed test set: until the student opens it, its rows stay as they are and show no target.

Nothing that the model learns depends on those targets, so two rules keep them secret. Whatever
shows or writes rows asks `sealed_rows`; and no edit changes such a row's target or set, or removes
it. Opening is an edit like any other, and so is saved, shared and undone.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.experiment import groups, sampling
from splitlab.experiment.row_ids import KEY
from splitlab.experiment.setting import Setting

if TYPE_CHECKING:
    from typing import Any

    from splitlab.experiment.setting import Json
    from splitlab.trees.dataset import Dataset


class Opened(Setting):
    def renewed(self, start: Json, state: Json, table: Dataset) -> Any:
        """Other rows have a test set of their own."""
        return False


SEALED_TEST = Setting(
    "sealed_test", False, "Hide the test rows' targets and score until the student opens them."
)
TEST_OPENED = Opened("test_opened", False, option="")


def is_sealed(state: Json) -> bool:
    return bool(state.get("sealed_test")) and not state.get("test_opened")


def sealed_rows(state: Json) -> set[int]:
    if not is_sealed(state):
        return set()
    return {row for row, letter in enumerate(state["roles"]) if letter == "t"}


def dealing_of_new_rows(start: Json, state: Json) -> list[Any]:
    """The test share, the validation share and the seed. Rows that come a second time must not
    have another test set sealed, so under a seal the seed is the lesson's."""
    seed = (start if state.get("sealed_test") else state).get("split_seed", 0)
    return [state.get("test_share", 0), state.get("validation_share", 0), seed]


def dealt_around_seal(start: Json, state: Json, table: Dataset) -> str:
    """The `roles` for this state's seed and validation share, with the sealed rows left out of
    the deal. With the lesson's seed, the lesson's own validation rows come first."""
    sealed, labels = sealed_rows(state), sampling.strata(table)
    rows = [row for row in range(table.size) if row not in sealed]
    order = sampling.fair_groups(labels, rows, groups.binding(state), state["split_seed"])
    order.reverse()
    if all(state[key] == start[key] for key in ("split_seed", KEY)):
        own = {row for row, letter in enumerate(start["roles"]) if letter == "v"}
        order = [g for g in order if g[0] in own] + [g for g in order if g[0] not in own]
    count = sampling.share_of(table.size, state["validation_share"], len(rows) - 1)
    roles = ["t" if row in sealed else "." for row in range(table.size)]
    for row in sampling.rows_in(order[: sampling.leading(order, count)]):
        roles[row] = "v"
    return "".join(roles)
