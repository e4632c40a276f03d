"""The settings of a partition. The shares and the seed only say how to deal: the state itself
holds each row's set and fold, so that an edit moves no row out of its own."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.experiment import groups, sampling
from splitlab.experiment.partition import FOLD_LETTERS, ROLE_LETTERS
from splitlab.experiment.row_ids import KEY, ROW_IDS, earlier_places
from splitlab.experiment.sealing import dealing_of_new_rows, is_sealed
from splitlab.experiment.setting import RowSetting, Setting
from splitlab.trees.fast.reuse import removed_row

if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from splitlab.experiment.setting import Json
    from splitlab.trees.dataset import Dataset

MAX_HELD_OUT, MAX_SPLIT_SEED = 0.9, 999999
DEALING = ("test_share", "validation_share", "split_seed")


class Letters(RowSetting):
    form = "letters"
    dealt_by: tuple[str, ...] = DEALING + ("deal_by",)

    def allowed(self, state: Json) -> str:
        raise NotImplementedError

    def for_new_rows(self, state: Json, kept: list[str], count: int) -> list[str]:
        raise NotImplementedError

    def check(self, state: Json, table: Dataset) -> None:
        letters, allowed = state[self.name], self.allowed(state)
        if len(letters) != table.size or letters.strip(allowed):
            raise ValueError(
                "`%s` needs one of `%s` for each of the %d rows"
                % (self.name, "`, `".join(allowed), table.size)
            )
        for name in groups.divided(groups.binding(state) or (), letters):
            raise ValueError("`%s` divides the group %s" % (self.name, name))

    def read(self, written: Any, state: Json, table: Dataset) -> Any:
        return super().read(written and "".join(written.split()), state, table)

    def follow(self, before: Json, state: Json, table: Dataset) -> Any:
        if any(state.get(key) != before.get(key) for key in self.dealt_by):
            return self.renewed(state, state, table)
        letters, names = self._kept(before, state), groups.binding(state)
        if not names or names is before[groups.KEY]:
            return letters
        # A row that is new to a group takes the letter of those that were there.
        was = [
            None if at is None else before[groups.KEY][at] for at in earlier_places(before, state)
        ]
        of = {name: letter for name, old, letter in zip(names, was, letters) if name == old}
        return "".join([of.setdefault(n, own) if n else own for n, own in zip(names, letters)])

    def _kept(self, before: Json, state: Json) -> Any:
        if state[KEY] is before[KEY]:
            return state[self.name]
        gone = removed_row([before[KEY]], [state[KEY]])
        if gone is not None:
            return before[self.name][:gone] + before[self.name][gone + 1 :]
        old, places = list(before[self.name]), earlier_places(before, state)
        letters = ["" if place is None else old[place] for place in places]
        new = self.for_new_rows(state, letters, places.count(None))
        return "".join([letter or new.pop(0) for letter in letters])

    def written(self, state: Json, data: Dataset, order: Sequence[int]) -> Any:
        letters = list(state[self.name])
        if not (state[self.name].strip(".") or state["test_share"] or state["validation_share"]):
            return None
        return "".join([letters[row] for row in order])


class Roles(Letters):
    def allowed(self, state: Json) -> str:
        return ROLE_LETTERS

    def for_new_rows(self, state: Json, kept: list[str], count: int) -> list[str]:
        return ["."] * count

    def renewed(self, start: Json, state: Json, table: Dataset) -> Any:
        roles = ["."] * table.size
        test, validation, seed = [state[key] for key in DEALING]
        sets = sampling.held_out(
            sampling.strata(table), test, validation, seed, groups.binding(state)
        )
        for letter, rows in zip("tv", sets):
            for row in rows:
                roles[row] = letter
        return "".join(roles)


class FoldOf(Letters):
    dealt_by = Letters.dealt_by + ("folds",)

    def allowed(self, state: Json) -> str:
        return FOLD_LETTERS[: state["folds"]]

    def for_new_rows(self, state: Json, kept: list[str], count: int) -> list[str]:
        """Each joins the smallest fold."""
        training = [letter for letter, role in zip(kept, state["roles"]) if role == "."]
        sizes, letters = [training.count(letter) for letter in self.allowed(state)], []
        for _ in range(count):
            smallest = sizes.index(min(sizes))
            sizes[smallest] += 1
            letters.append(FOLD_LETTERS[smallest])
        return letters

    def renewed(self, start: Json, state: Json, table: Dataset) -> Any:
        """Held-out rows get a fold too, in case they become training rows."""
        roles, letters = list(state["roles"]), [""] * table.size
        names = groups.binding(state)
        again = self.name in state  # deal after deal would tell of the sealed labels
        for together in (".", "v", "t") if again and is_sealed(state) else (".", "vt"):
            rows = [row for row, role in enumerate(roles) if role in together]
            sampling.deal_folds(table, rows, state["folds"], state["split_seed"], letters, names)
        return "".join(letters)


class ValidationShare(Setting):
    def check(self, state: Json, table: Dataset) -> None:
        super().check(state, table)
        if state["test_share"] + state["validation_share"] > MAX_HELD_OUT + 1e-9:
            raise ValueError("together, the two shares may hold out 0.9 of the rows at most")


class SplitSeed(Setting):
    def renewed(self, start: Json, state: Json, table: Dataset) -> Any:
        return dealing_of_new_rows(start, state)[-1]


class FoldOnShow(Setting):
    def check(self, state: Json, table: Dataset) -> None:
        super().check(state, table)
        if state["fold"] > state["folds"]:
            raise ValueError("there are only %d folds" % state["folds"])

    def follow(self, before: Json, state: Json, table: Dataset) -> Any:
        return min(state["fold"], state["folds"])


SET_SETTINGS = (
    Setting("test_share", 0.0, "The share of the rows to hold out as a test set.", 0, MAX_HELD_OUT),
    ValidationShare(
        "validation_share",
        0.0,
        "The share of the rows to hold out as a validation set.",
        0,
        MAX_HELD_OUT,
    ),
    SplitSeed("split_seed", 0, "The same seed deals the same sets and folds.", 0, MAX_SPLIT_SEED),
    Roles(
        "roles",
        None,
        "The sets row by row, in the order written: `.` training, `v` validation, `t` test.",
    ),
)
FOLD_SETTINGS = (
    Setting("folds", 5, "The number of folds into which the training rows are dealt.", 2, 10),
    FoldOnShow("fold", 0, "The fold that the block starts by holding out, from 1.", 0, 10),
    FoldOf(
        "fold_of",
        None,
        "The folds row by row, in the order written: `a` for the first, `b` for the second.",
    ),
)


class HeldOutSets:
    settings = (ROW_IDS,) + SET_SETTINGS


class Folds:
    settings = HeldOutSets.settings + FOLD_SETTINGS
