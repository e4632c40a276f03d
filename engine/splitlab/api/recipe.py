"""From options as a caller writes them to an experiment."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from splitlab.api.errors import FitError, suggestion
from splitlab.experiment.models.base import GROWTH
from splitlab.experiment.pipeline import Experiment, Pipeline, distinct
from splitlab.experiment.presets import implied
from splitlab.experiment.setting import Setting
from splitlab.options.resolver import GROUPS, SAMPLING, Resolver, blaming, check_rows
from splitlab.tables.selection import Choice
from splitlab.tables.table import Reading
from splitlab.trees.dataset import Column, Dataset
from splitlab.trees.settings import CRITERIA, MAX_DEPTH

PLAIN = {setting.option: setting for setting in GROWTH}  # these need none of the features


class Recipe(Resolver):
    def __init__(self, options: Mapping[str, Any]) -> None:
        options = _complete(options)
        given = {_setting(option): value for option, value in _flat(options).items()}
        super().__init__(
            {setting: _in_its_form(setting, value) for setting, value in given.items()},
            [group for group in GROUPS if options.get(group, False) is not False],
        )
        stages = []
        if self.model != "tree" or self.given.keys() - GROWTH or self.criterion not in CRITERIA:
            from splitlab.api import catalogue

            stages = catalogue.stages_for(self)
        self.pipeline = Pipeline(stages)

    def experiment(self, table: Dataset, groups: Sequence[str | None] | None = None) -> Experiment:
        """Its model is not yet fitted. `groups` is what the `group_column` holds."""
        rows = self.sampled(table.size)
        if len(rows) < table.size:
            columns = [Column(c.name, [c.values[row] for row in rows]) for c in table.columns]
            table = Dataset(columns, [table.targets[row] for row in rows])
        start = {"group_of": [groups[row] for row in rows]} if groups else {}
        state = self.state(start, distinct(self.pipeline.settings + list(self.given)), table)
        experiment = Experiment(self.pipeline, state, table)
        check_rows(experiment)
        return experiment if state.get("cuts") is None else self._cut_by_hand(experiment)

    def _cut_by_hand(self, uncut: Experiment) -> Experiment:
        """Cuts can name the columns that transforms add, and so are read last."""
        from splitlab.experiment.reshapings import CUTS
        from splitlab.experiment.written_cuts import read_cuts

        with blaming(CUTS):
            cuts = read_cuts(self.given[CUTS], uncut.data, uncut.model.growth)
        return Experiment(self.pipeline, uncut.state | {"cuts": cuts}, uncut.table)


def _setting(option: str) -> Setting:
    if plain := next((s for s in GROWTH + SAMPLING if s.option == option), None):
        return plain
    from splitlab.api import catalogue

    known = catalogue.settings_by_option()
    if option in known:
        return known[option]
    if catalogue.is_for_pages(option):
        raise FitError(f"`{option}` works only in a lesson's page. Leave it out.")
    others = [*known, *GROUPS, "sample", *Choice._fields[:-2], *Reading._fields]
    raise FitError(f"There is no option `{option}`.{suggestion(option, others)}")


def _in_its_form(setting: Setting, value: Any) -> Any:
    """The short forms that a lesson has too."""
    if setting.form == "places" and isinstance(value, str):
        return [value]
    return {} if setting.form == "cuts" and value is True else value


def _complete(options: Mapping[str, Any]) -> dict[str, Any]:
    """With what they imply. None is the default; for depth, as in scikit-learn, no limit."""
    given = {name: _plain(value) for name, value in options.items()}
    if given.get("max_depth", 0) is None:
        given["max_depth"] = MAX_DEPTH
    return implied({name: at for name, at in given.items() if at is not None or name == "pruning"})


def _plain(value: Any) -> Any:
    """Python's own numbers and lists, in place of NumPy's and of tuples."""
    if isinstance(value, Mapping):
        return {str(key): _plain(inner) for key, inner in value.items()}
    if isinstance(value, list | tuple | range):
        return [_plain(inner) for inner in value]
    return value.tolist() if hasattr(value, "tolist") else value


def _flat(options: dict[str, Any]) -> dict[str, Any]:
    flat = {name: value for name, value in options.items() if name not in GROUPS}
    for group in GROUPS:
        inner = options.get(group, False)
        if isinstance(inner, dict):
            flat |= {f"{group}.{name}": at for name, at in inner.items() if at is not None}
        elif not isinstance(inner, bool):
            raise FitError(f"`{group}` must be True, or a dict of its options.")
    return flat
