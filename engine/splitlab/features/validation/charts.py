"""Scores against a model's size, as the depth chart and the pruning chart show them."""

from __future__ import annotations

from math import ceil, floor
from typing import TYPE_CHECKING

from splitlab.drawing.chart import Chart, Scale, parting, scale_around
from splitlab.experiment.scores import baseline
from splitlab.experiment.validation import folds_baseline, folds_of, mean_and_error, simplest_within
from splitlab.ui.scores import Precision, score_name, score_text, set_name
from splitlab.words import say

if TYPE_CHECKING:
    from collections.abc import Sequence

    from splitlab.experiment.partition import Fold
    from splitlab.experiment.pipeline import Experiment
    from splitlab.trees.dataset import Rows
    from splitlab.ui.widget import Json

LOOKS = {"training": 0, "test": 1, "validation": 2, "folds": 3}  # in every chart
STAR, DIAMOND = 6, 3
STEPS = 20  # in an accuracy's whole range


def open_sets(experiment: Experiment) -> list[tuple[str, Rows]]:
    """The held-out sets that a chart may show."""
    roles = ["validation"] + ([] if experiment.state.get("sealed_test") else ["test"])
    sets = experiment.partition.sets
    return [(role, sets[role]) for role in roles if sets[role]]


def chart_folds(experiment: Experiment) -> list[Fold]:
    """A chart cross-validates if the block has folds, or no held-out set to show."""
    return folds_of(experiment) if "folds" in experiment.state or not open_sets(experiment) else []


def can_choose(experiment: Experiment) -> bool:
    """Whether a chart has validation rows or folds. A test set chooses nothing."""
    return bool(experiment.partition.sets["validation"] or chart_folds(experiment))


def curves_of(
    experiment: Experiment,
    own: Sequence[Sequence[float]],
    folds: Sequence[Fold],
    by_fold: Sequence[Sequence[float]],
) -> Json:
    """`own` has the scores of the training rows and each open set, the simplest model's first."""
    sets, learning = open_sets(experiment), experiment.partition.learning
    curves: Json = {"regression": experiment.data.regression, "errors": []}
    curves["lines"] = [list(pair) for pair in zip(["training"] + [role for role, _ in sets], own)]
    curves["baseline"] = baseline(experiment.data, learning, sets[0][1] if sets else learning)
    if by_fold:
        means, curves["errors"] = [list(each) for each in zip(*map(mean_and_error, zip(*by_fold)))]
        curves["lines"].insert(1, ["folds", means])
        curves["baseline"] = folds_baseline(experiment, folds)
    return curves


def best_places(curves: Json) -> tuple[int | None, int | None]:
    """The simplest model with the best score, by folds or else by validation rows; and with
    folds, the simplest within one standard error of it."""
    if len(curves["lines"]) < 2 or curves["lines"][1][0] == "test":
        return None, None
    scores, regression, errors = curves["lines"][1][1], curves["regression"], curves["errors"]
    best = simplest_within(regression, scores)
    return best, simplest_within(regression, scores, errors[best]) if errors else None


def score_scale(regression: bool, scores: list[float]) -> Scale:
    """Accuracy's range goes in coarse steps, so that a drag seldom moves the axis."""
    if regression:
        return scale_around(score_name(True), scores)
    low, high = floor(min(scores) * STEPS - 0.1), ceil(max(scores) * STEPS + 0.1)
    return Scale(score_name(False), max(low / STEPS, 0), min(high / STEPS, 1), percent=True)


def size_chart(title: str, across: Scale, sizes: Sequence[float], curves: Json) -> Chart:
    lines, errors = curves["lines"], curves["errors"]
    best, simplest = best_places(curves)
    first = min(
        [parting([own for _, own in lines])] + [p for p in (best, simplest) if p is not None]
    )
    scores = [score for _, own in lines for score in own[first:]]
    for mean, error in zip(lines[1][1][first:], errors[first:]) if errors else ():
        scores += [mean - error, mean + error]
    scores += [] if first else [curves["baseline"]]
    chart = Chart(title, across, score_scale(curves["regression"], scores), 360)
    chart.level(say("baseline"), curves["baseline"])
    for role, own in lines:
        chart.line(set_name(role), list(zip(sizes, own)), LOOKS[role])
    if best is not None and simplest is not None:
        means = lines[1][1]
        chart.error_bars(list(zip(sizes, means)), errors, LOOKS["folds"])
        chart.spot(
            say("smallest within one standard error"), sizes[simplest], means[simplest], DIAMOND
        )
        chart.spot(say("best"), sizes[best], means[best], STAR)
    return chart


def score_at(curves: Json, line: int, place: int, precision: Precision) -> str:
    """With its standard error, if it has one."""
    regression, (role, scores) = curves["regression"], curves["lines"][line]
    text = score_text(regression, scores[place], precision=precision)
    return (
        with_error(regression, text, curves["errors"][place], precision)
        if role == "folds"
        else text
    )


def with_error(regression: bool, text: str, error: float, precision: Precision) -> str:
    return "%s\u00a0±\u00a0%s" % (text, score_text(regression, error, 2, precision))  # on one line


def reading(curves: Json, place: int, precision: Precision) -> str:
    """Every line's score at one place, also for those who cannot see the chart."""
    figures = [
        say(
            "{set} {score}", set=set_name(line[0]), score=score_at(curves, number, place, precision)
        )
        for number, line in enumerate(curves["lines"])
    ]
    base = score_text(curves["regression"], curves["baseline"], precision=precision)
    return say(", ").join(figures + [say("baseline {score}", score=base)])
