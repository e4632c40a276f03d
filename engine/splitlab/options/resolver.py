"""From options as they are written to the state that an experiment starts with."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from splitlab.experiment.models.base import CRITERION
from splitlab.experiment.pipeline import MODEL, Experiment
from splitlab.experiment.presets import NONE
from splitlab.experiment.setting import RowSetting, Setting
from splitlab.trees.dataset import Dataset
from splitlab.trees.random_state import MAX_SEED, RandomState

Json = dict[str, Any]
Seeding = Callable[[Setting, int], int]  # the seed to use in place of the one that is written

GROUPS = tuple(MODEL.choices[1:])
SAMPLE = Setting("sample", None, "How many of the rows to draw; by default, all.", 1)
SAMPLE_SEED = Setting("sample_seed", 0, "The same seed draws the same rows.", 0, MAX_SEED)
SAMPLING = (SAMPLE, SAMPLE_SEED)
NO_TABLE = Dataset([], [])


class OptionError(ValueError):
    """Its message has each option in backticks. `where` leads to the one that is at fault."""

    def __init__(self, message: str, *where: str | int) -> None:
        super().__init__(message)
        self.where = where


def as_written(setting: Setting, seed: int) -> int:
    return seed


class Resolver:
    """`given` holds each setting that was written or implied, and `models` the groups that were.

    What needs no table is checked at once, so that no file is read in vain.
    """

    def __init__(self, given: Mapping[Setting, Any], models: Sequence[str]) -> None:
        self.given = {setting: given[setting] for setting in given if setting not in SAMPLING}
        self._values = {setting.option: value for setting, value in given.items()}
        if len(models) > 1:
            raise OptionError("`forest` and `boosting` are two models. Keep one.", "boosting")
        self.model = models[0] if models else "tree"
        for setting, value in given.items():
            if type(setting).check is Setting.check:
                with blaming(setting):
                    setting.check({setting.name: value}, NO_TABLE)
        self.criterion: str = given.get(CRITERION, CRITERION.default)
        self.regression = self.criterion == "squared_error"
        self.method: str = self._values.get("boosting.method", "squared_error")
        if self.model == "boosting" and self.regression != (self.method == "squared_error"):
            advice = "Remove `criterion`, or give another `boosting.method`."
            raise OptionError(f"Boosting uses `{self.method}`. {advice}", "criterion")
        if SAMPLE_SEED in given and given.get(SAMPLE) is None:
            raise OptionError("`sample_seed` needs a `sample`. Add one.", "sample_seed")
        if self.regression and self._values.get("class_weight") == NONE:  # it asks for nothing
            self.given = {s: value for s, value in self.given.items() if s.name != "class_weight"}
        if self._values.get("boosting.second_order") is False:  # nor does this
            self.given = {s: value for s, value in self.given.items() if s.name != "second_order"}

    @property
    def group_column(self) -> str | None:
        """The column to read each row's group from, unless the groups are written out."""
        column = self._values.get("groups")
        return column if isinstance(column, str) and "group_of" not in self._values else None

    def ways_to_boost(self, methods: Sequence[str] = ()) -> list[Json]:
        """The keys of the state that choose a way, for these methods or for the one given."""
        orders = [False, True] if self._values.get("boosting.second_order") else [False]
        return [
            {"boosting_method": method, "second_order": second_order}
            for method in methods or [self.method]
            for second_order in orders
        ]

    def sampled(self, size: int, seeding: Seeding = as_written) -> list[int]:
        """The rows to use of a table of this size, in the table's order."""
        count = self._values.get(SAMPLE.option)
        if count is None:
            return list(range(size))
        if count > size:
            raise OptionError(f"The table has only {size} rows. Sample at most {size}.", "sample")
        seed = seeding(SAMPLE_SEED, self._values.get(SAMPLE_SEED.option, SAMPLE_SEED.default))
        return sorted(RandomState(seed).order(size)[:count])

    def state(
        self,
        start: Json,
        settings: Sequence[Setting],
        table: Dataset,
        seeding: Seeding = as_written,
    ) -> Json:
        """`start`, with a checked value for each of these settings."""
        state = start | {"model": self.model, "criterion": self.criterion}
        for setting in settings:
            written = self.given.get(setting, setting.default)
            with blaming(setting):
                if setting.name not in state:
                    if setting.name.endswith("_seed") and setting.high:
                        written = seeding(setting, written)
                    state[setting.name] = setting.read(written, state, table)
                if written is not None or not isinstance(setting, RowSetting):  # else it was dealt
                    setting.check(state, table)
        for setting in settings:
            with blaming(setting):
                setting.check_use(state, table)
        if state.get("tree", 0) > state.get("trees", 0):
            advice = f"`forest.show` can be at most {state['trees']}."
            raise OptionError(f"The forest has no such tree. {advice}", "forest", "show")
        return state


def check_rows(experiment: Experiment) -> None:
    if experiment.table.size and not experiment.partition.learning:
        raise OptionError("No row is left to learn from. Hold out fewer.")


def check_fitted(experiment: Experiment) -> None:
    """What only the grown tree can tell."""
    for at, place in enumerate(experiment.state.get("pruned", [])):
        from splitlab.experiment.places import path_of
        from splitlab.experiment.reshapings import PrunedByHand

        if not experiment.before(PrunedByHand).node(path_of(place) or "").question:
            problem = f"The tree has no question at `{place}`, so there is nothing to prune."
            raise OptionError(f"{problem} Choose a node further up.", "pruned", at)


@contextmanager
def blaming(setting: Setting) -> Iterator[None]:
    """Tells whatever a setting makes of a value as a mistake in its option."""
    option, where = f"`{setting.option}`", setting.option.split(".")
    try:
        yield
    except ValueError as error:
        text = str(error).replace(f"`{setting.name}`", option).rstrip(".")
        message = f"{text}." if option[:-1] in text else f"{option} cannot work: {text}."
        raise OptionError(message, *where) from None
    except (TypeError, AttributeError):
        raise OptionError(f"{option} does not take a value of this kind.", *where) from None
