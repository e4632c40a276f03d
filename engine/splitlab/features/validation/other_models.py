"""Nearest neighbours and logistic regression, beside a tree and a forest."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.drawing.borders import CORNERS, regions_of
from splitlab.drawing.markup import escape, tag
from splitlab.drawing.votes import blend, layer
from splitlab.experiment import sampling
from splitlab.experiment.derived import Derived
from splitlab.experiment.models.forest import ForestModel
from splitlab.experiment.models.tree import TreeModel
from splitlab.experiment.other_models.logistic import Logistic
from splitlab.experiment.other_models.neighbours import NEIGHBOURS, Neighbours
from splitlab.experiment.validation import (
    cross_validating,
    folds_baseline,
    folds_of,
    mean_and_error,
)
from splitlab.features.validation.charts import with_error
from splitlab.ui.controls import flag
from splitlab.ui.features import CLASSES, PLANE
from splitlab.ui.panels import note
from splitlab.ui.scores import Precision
from splitlab.ui.slow_panel import SlowPanel
from splitlab.ui.thumbnails import small_plot
from splitlab.words import in_a_row, say

if TYPE_CHECKING:
    from typing import Any

    from splitlab.drawing.borders import Spot
    from splitlab.experiment.models.base import Model
    from splitlab.experiment.other_models.scaled import ScaledModel
    from splitlab.experiment.partition import Fold
    from splitlab.experiment.pipeline import Experiment
    from splitlab.trees.dataset import Dataset, Rows
    from splitlab.trees.runtime import Steps
    from splitlab.ui.view import Plot, View
    from splitlab.ui.widget import Json

TREES = 15
IGNORED = ("fold", "cuts", "pruned")
MOST_CELLS = 800  # rows × columns × classes. Of more, a fair sample is compared
FEWEST_ROWS = 60
MOST_DRAWN = 500  # points; more would hide a small plot


def sample_of(experiment: Experiment) -> Rows:
    """Logistic regression takes longer with each column and each class."""
    data = experiment.data
    most = max(MOST_CELLS // (len(data.columns) * max(len(data.classes), 2)), FEWEST_ROWS)
    return sampling.fair_sample(experiment.table, experiment.partition.sets["training"], most)


def places(plot: Plot, experiment: Experiment, spots: list[Spot]) -> Dataset:
    """These pixels, as rows to predict."""
    xs, ys = [
        [axis.origin + spot[at] * 10 / axis.scale for spot in spots]
        for at, axis in enumerate(plot.plane.axes)
    ]
    return experiment.new_rows(list(zip(xs, ys)))


class Rival:
    """One of the four models."""

    def __init__(self, view: View, sample: Derived) -> None:
        self.view, self.sample = view, sample
        self.picture = Derived(self._picturing, lambda e: e.inputs(IGNORED))
        self._corners = Derived(places, lambda _, e, __: e.inputs(("points",)))

    def scoring(self, experiment: Experiment, folds: list[Fold]) -> Steps[list[float | None]]:
        raise NotImplementedError

    def drawing(self, plot: Plot, experiment: Experiment, rows: Rows) -> Steps[str]:
        raise NotImplementedError

    def _picturing(self, experiment: Experiment) -> Steps[str]:
        plot, rows = self.view.plot, self.sample(experiment)
        assert plot
        yield None
        return (yield from self.drawing(plot, experiment, rows)) if rows else ""

    def traced(self, plot: Plot, experiment: Experiment, classifying: Any) -> Steps[str]:
        def asking(spots: list[Spot]) -> Steps[list[str]]:
            make = self._corners if spots is CORNERS else places
            data = make(plot, experiment, spots)
            yield None
            answers: list[str] = yield from classifying(data)
            return answers

        shapes, legend = (yield from regions_of(asking)), self.view.legend
        path = '<path class="sl-solid sl-k%d" opacity=".3" d="%s"/>'
        return "".join([path % (legend.style(c), shapes[c]) for c in legend.classes if c in shapes])


class TreeRival(Rival):
    def __init__(self, view: View, sample: Derived, kind: type[Model], **changes: Any) -> None:
        super().__init__(view, sample)
        self.kind, self.changes = kind, changes
        self._last: Model | None = None  # a drag leaves most of it as it was

    def scoring(self, experiment: Experiment, folds: list[Fold]) -> Steps[list[float | None]]:
        return cross_validating(experiment, folds, self.kind, **self.changes)

    def drawing(self, plot: Plot, experiment: Experiment, rows: Rows) -> Steps[str]:
        model = experiment.model_for(rows, self.kind, **self.changes)
        before, self._last = self._last, None
        yield from model.refit(before)
        self._last = model
        if len(experiment.data.columns) > 2 or model.rule:
            return (
                yield from self.traced(
                    plot, experiment, lambda data: model.predicting(data.rows(), data)
                )
            )
        layers = []
        for tree in model.members:
            layers.append(layer(plot.plane, tree, self.view.legend))
            yield None
        return blend(layers)


class ScaledRival(Rival):
    def __init__(self, view: View, sample: Derived, kind: type[ScaledModel]) -> None:
        super().__init__(view, sample)
        self.kind = kind

    def scoring(self, experiment: Experiment, folds: list[Fold]) -> Steps[list[float | None]]:
        data = experiment.data
        scores: list[float | None] = []
        for learning, held_out in folds:
            model = self.kind(data, learning)
            yield from model.fit()
            columns = [[values[row] for row in held_out] for values in data.values()]
            answers = zip(held_out, (yield from model.classifying(columns)))
            scores.append(
                len([1 for at, own in answers if own == data.targets[at]]) / len(held_out)
            )
        return scores

    def drawing(self, plot: Plot, experiment: Experiment, rows: Rows) -> Steps[str]:
        model = self.kind(experiment.data, rows)
        yield from model.fit()
        return (
            yield from self.traced(plot, experiment, lambda data: model.classifying(data.values()))
        )


class OtherModels(SlowPanel):
    """Nearest neighbours and logistic regression beside a tree and a forest, on the same folds."""

    name = "other_models"
    tab = "others"
    needs = (PLANE, CLASSES)
    twelfths = 8
    is_chart = True
    is_costly = True
    ignoring = IGNORED

    def __init__(self, view: View, offered: bool) -> None:
        super().__init__(view, offered)
        sample = self._sample = Derived(sample_of, _dealt)
        self.rivals = [
            TreeRival(view, sample, TreeModel),
            TreeRival(view, sample, ForestModel, trees=TREES, split_columns="sqrt", forest_seed=0),
            ScaledRival(view, sample, Neighbours),
            ScaledRival(view, sample, Logistic),
        ]
        for rival, picture in zip(self.rivals, (self.result.value or {}).get("pictures", ())):
            rival.picture.know(picture, view.pending)

    def title(self) -> str:
        return say("Other models")

    def working(self, experiment: Experiment) -> Steps[Json]:
        rows, scores = self._sample(experiment), []
        sampled = len(rows) < len(experiment.partition.sets["training"])
        folds = folds_of(experiment, rows if sampled else None)
        for rival in self.rivals:
            yield from rival.picture.update(experiment) or ()
            scores.append(list(mean_and_error((yield from rival.scoring(experiment, folds)))))
        baseline = folds_baseline(experiment, folds)
        return {
            "scores": scores,
            "pictures": [rival.picture.value for rival in self.rivals],
            "baseline": baseline,
            "folds": len(folds),
            "sample": len(rows) * sampled,
        }

    def panel(self) -> str:
        """The pictures come first, and follow a drag. The scores wait for its end."""
        view = self.view
        experiment = view.experiment if view.dragging else view.pending
        drawn = [view.want(rival.picture, experiment) for rival in self.rivals]
        scored = not view.dragging and view.want(self.result, experiment)
        return self._cards(self.result.value, [each or view.dragging for each in drawn], scored)

    def showing(self, result: Json) -> str:
        for rival, picture in zip(self.rivals, result["pictures"]):
            rival.picture.know(picture, self.view.pending)
        return self._cards(result, [True] * len(self.rivals), True)

    def _cards(self, result: Json | None, drawn: list[bool], scored: bool) -> str:
        plot, precision = self.view.plot, Precision(self.view.spec)
        assert plot
        names = (
            say("One tree"),
            say("Random forest"),
            say("Nearest neighbours"),
            say("Logistic regression"),
        )
        result = result or {"scores": [[None, 0]] * len(names), "baseline": None}
        points, cards = "".join(plot.point_marks() if len(plot.points) <= MOST_DRAWN else []), ""
        for name, rival, (mean, error), is_drawn in zip(
            names, self.rivals, result["scores"], drawn
        ):
            text = (
                "–" if mean is None else with_error(False, precision.share(mean), error, precision)
            )
            card = tag("b", escape(name)) + _patient(
                small_plot((rival.picture.value or "") + points, 2), is_drawn
            )
            cards += tag("div", card + _patient(escape(text), scored))
        return tag("div", cards, class_="sl-rivals") + _patient(note(self._how(result)), scored)

    def _how(self, result: Json) -> str:
        if result["baseline"] is None:
            return say("There are too few rows to deal into folds.")
        how = say(
            "Accuracy on the same {folds} folds, ± its standard error. The baseline is {baseline}. "
            "The forest has {trees} trees, and the nearest {neighbours} neighbours vote.",
            folds=result["folds"],
            baseline=Precision(self.view.spec).share(result["baseline"]),
            trees=TREES,
            neighbours=NEIGHBOURS,
        )
        sample = say("A sample of {n} rows stands in for the table.", n=result["sample"])
        return in_a_row(how, sample if result["sample"] else "")

    # Facts

    def _score(self, place: int) -> Any:
        result = self.exact()
        return result["scores"][place][0] if result else None

    def fact_tree_score(self) -> Any:
        """In `other_models`, the cross-validated accuracy of one tree."""
        return self._score(0)

    def fact_forest_score(self) -> Any:
        """That of a random forest of 15 trees."""
        return self._score(1)

    def fact_neighbours_score(self) -> Any:
        """That of the 5 nearest neighbours, on standardised columns."""
        return self._score(2)

    def fact_logistic_score(self) -> Any:
        """That of logistic regression, on standardised columns."""
        return self._score(3)


def _dealt(experiment: Experiment) -> object:
    """A drag changes none of this."""
    return experiment.table.targets, experiment.partition, len(experiment.data.columns)


def _patient(markup: str, is_current: bool) -> str:
    return tag("div", markup, class_="sl-patient", aria_busy=flag(not is_current))
