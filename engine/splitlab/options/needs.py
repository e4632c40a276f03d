"""Which features the given options need, and why one of them cannot work."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence

from splitlab.experiment.pipeline import Pipeline, distinct
from splitlab.experiment.setting import Setting
from splitlab.options.resolver import OptionError
from splitlab.ui import features as traits
from splitlab.ui.features import Feature

Kind = type[Feature]

# Why a feature that needs a trait has no meaning without it.
LACKING = {
    traits.PLOT: "it works on a plot, and an explorer has none",
    traits.TABLE: "it works on an explorer's table",
    traits.PLANE: "it needs a plot in which both x and y are features",
    traits.CURVE: "only a regression of y on x has residuals to draw",
    traits.TREE: "it shapes or follows one tree, and here many trees decide together",
    traits.FOREST: "it needs a `forest`",
    traits.BOOSTING: "it needs `boosting`",
    traits.GRADIENT: "only gradient boosting has residuals",
    traits.ADABOOST: "it needs `boosting: {method: adaboost}`",
    traits.SECOND_ORDER: "it needs gradient boosting with `boosting.second_order: true`",
    traits.CLASSES: "it needs classes, and this model predicts a number",
    traits.REGRESSION: "it needs a regression",
    traits.IMPURITY: "this block's trees predict numbers, for which there is one criterion",
}


def settings_of(features: Iterable[Kind]) -> list[Setting]:
    """In the order in which they are dealt and checked."""
    features = list(features)
    stages = distinct([stage for feature in features for stage in feature.stages])
    own = [setting for feature in features for setting in feature.settings]
    return distinct(Pipeline(stages).settings + own)


class Needs:
    """`possible` holds the traits of each model that there can come to be.

    Of the `known` features, those that can work with one of these models are `fitting`.
    """

    place = "with this model"

    def __init__(self, possible: Sequence[set[str]], known: Sequence[Kind]) -> None:
        self.possible = possible
        self.known = known
        self.fitting = [kind for kind in known if self.meets(kind.needs)]

    def meets(self, needs: Collection[str]) -> bool:
        return any(own.issuperset(needs) for own in self.possible)

    def refusal(self, name: str, kind: Kind) -> str:
        reason = LACKING[next(need for need in kind.needs if not self.meets([need]))]
        return f"`{name}` does not work {self.place}: {reason}. Remove it."

    def brought_by(self, given: Collection[Setting]) -> set[Kind]:
        """The features whose own settings these are."""
        present = settings_of(kind for kind in self.fitting if kind.essential)
        brought = set()
        for setting in [setting for setting in given if setting not in present]:
            owners = [kind for kind in self.known if setting in kind.settings]
            if owners and owners[0] not in self.fitting:
                raise OptionError(self.refusal(setting.option, owners[0]), setting.option)
            brought |= set(owners)
        return brought

    def required_by(self, kinds: Collection[Kind]) -> set[Kind]:
        names = {name for kind in kinds for name in kind.requires}
        return {kind for kind in self.fitting if kind.name in names}

    def acting(self, kinds: Collection[Kind], given: Collection[Setting]) -> list[Kind]:
        """These, what they require and the essential ones. One must read each given setting."""
        wanted = {*kinds, *self.required_by(kinds)}
        acting = [kind for kind in self.fitting if kind in wanted or kind.essential]
        read = settings_of(acting)
        for setting in [setting for setting in given if setting not in read]:
            users = [f"`{kind.name}`" for kind in self.known if setting in settings_of([kind])]
            either = " or ".join(filter(None, [", ".join(users[:-1]), users[-1]]))
            raise OptionError(f"`{setting.option}` needs {either}. Add one.", setting.option)
        return acting
