"""The options that work without a page, and the stages that they need. All is read from the
features, which take longer to import than a small table takes to fit."""

from __future__ import annotations

from functools import cache
from typing import Any

from splitlab.experiment.pipeline import Pipeline, distinct
from splitlab.experiment.setting import Setting
from splitlab.features.registry import all_features
from splitlab.options.needs import Needs
from splitlab.options.resolver import Resolver
from splitlab.ui.features import CURVE, PLANE, PLOT, TABLE, Feature, model_traits

PICTURE_OPTIONS = ("forest.show", "layout")  # no stage reads them, but a saved picture does


def _features() -> list[type[Feature]]:
    return [kind for kind in all_features() if not {PLOT, PLANE, CURVE} & set(kind.needs)]


@cache
def settings_by_option() -> dict[str, Setting]:
    stages = distinct([stage for kind in _features() for stage in kind.stages])
    shown = [s for kind in _features() for s in kind.settings if s.option in PICTURE_OPTIONS]
    return {s.option: s for s in Pipeline(stages).settings + shown if s.option}


def is_for_pages(option: str) -> bool:
    return any(option == s.option for kind in all_features() for s in kind.settings)


def stages_for(resolver: Resolver) -> list[Any]:
    """Those that an explorer with these options has."""
    state = {"model": resolver.model, "criterion": resolver.criterion}
    possible = [model_traits(state | way) | {TABLE} for way in resolver.ways_to_boost()]
    needs = Needs(possible, _features())
    acting = needs.acting(needs.brought_by(resolver.given), resolver.given)
    return distinct([stage for kind in acting for stage in kind.stages])
