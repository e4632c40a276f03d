"""Which features a block gets: those that its `controls` name, and those that its options need."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from splitlab.authoring.block import Context, did_you_mean
from splitlab.experiment.setting import Setting
from splitlab.features.registry import all_features
from splitlab.options.needs import Kind, Needs
from splitlab.ui.features import ALWAYS, BY_DEFAULT, WITH_ITS_OPTION

GOAL, MODEL_CHOICE = "goal", "model"


class Selection(Needs):
    """With `choosing`, students choose the model."""

    place = "in this block"

    def __init__(self, possible: Sequence[set[str]], choosing: bool) -> None:
        super().__init__(possible, [kind for kind in all_features() if kind.name != GOAL])
        self.fitting = [kind for kind in self.fitting if choosing or kind.name != MODEL_CHOICE]

    def choose(
        self, controls: Sequence[str], given: Collection[Setting], context: Context
    ) -> dict[Kind, bool]:
        """Each feature, and whether it is offered. One that is not acts, but shows no controls."""
        brought = self.brought_by(given)
        offered = {
            kind for kind in self.fitting if kind.offer == ALWAYS or kind.name == MODEL_CHOICE
        }
        offered |= {kind for kind in brought if kind.insists}
        for place, name in enumerate(controls):
            offered |= self._named(name, context, place)
        if "all" in controls:
            offered |= brought
        acting = self.acting(offered | brought, given)
        if "default" in controls:
            offered |= brought | self.required_by(offered | brought)
        return {kind: kind in offered for kind in acting}

    def _named(self, name: str, context: Context, place: int) -> set[Kind]:
        if name == "all":
            return {kind for kind in self.fitting if kind.offer != WITH_ITS_OPTION}
        if name == "default":
            usual = [kind for kind in self.fitting if kind.offer == BY_DEFAULT]
            return {kind for kind in usual if self.meets(kind.needs + kind.default_with)}
        named = [kind for kind in self.known if kind.name == name]
        if not named:
            hint = did_you_mean(name, [*(kind.name for kind in self.known), "all", "default"])
            context.report(f"There is no control `{name}`. {hint}", "controls", place)
        elif not set(named) & set(self.fitting):
            context.report(self.refusal(name, named[0]), "controls", place)
        return set(named) & set(self.fitting)
