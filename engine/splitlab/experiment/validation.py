"""Cross-validation, and a model's score as it gets simpler.

The training rows are dealt into folds. Each fold in turn judges a model that learned from the
others. The folds' scores differ by chance, and their *standard error* says by how much their mean
might. Models within one standard error of the best are as good as the best, for all we can tell.
"""

from __future__ import annotations

from math import sqrt
from typing import TYPE_CHECKING

from splitlab.experiment import groups, sampling
from splitlab.experiment.partition import dealt_into
from splitlab.experiment.scores import as_error, baseline, loss, score, score_of
from splitlab.trees import core
from splitlab.trees.pruning import broken, pruning_path, without
from splitlab.trees.runtime import total

if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from splitlab.experiment.models.base import Model
    from splitlab.experiment.models.boosting import BoostingModel
    from splitlab.experiment.partition import Fold
    from splitlab.experiment.pipeline import Experiment
    from splitlab.trees.dataset import Dataset, Rows
    from splitlab.trees.pruning import Link
    from splitlab.trees.runtime import Steps
    from splitlab.trees.settings import Settings
    from splitlab.trees.tree import Tree

USUAL_FOLDS = 5


def folds_of(experiment: Experiment, rows: Rows | None = None) -> list[Fold]:
    """Those that can be scored: the block's own, or else five, of these or the training rows."""
    folds = experiment.partition.folds
    if rows or not folds:
        rows, letters = rows or experiment.partition.sets["training"], ["."] * experiment.data.size
        count, seed = len(folds) or USUAL_FOLDS, experiment.state.get("split_seed", 0)
        names = groups.binding(experiment.state)
        sampling.deal_folds(experiment.table, rows, count, seed, letters, names)
        folds = dealt_into(rows, "".join(letters), count)
    return [fold for fold in folds if fold[0] and fold[1]]


def cross_validating(
    experiment: Experiment, folds: Sequence[Fold], kind: Any = None, **changes: Any
) -> Steps[list[float | None]]:
    scores: list[float | None] = []
    for learning, held_out in folds:
        scores.append(None)
        if learning and held_out:
            model = experiment.model_for(learning, kind, **changes)
            yield from model.fit()
            scores[-1] = yield from model.scoring(held_out)
    return scores


def recalls(
    experiment: Experiment, folds: Sequence[Fold], label: str, kind: Any = None, **changes: Any
) -> Steps[tuple[list[float | None], int]]:
    """Each fold's recall of a class, or None if it has no such row; and the false positives."""
    shares: list[float | None] = []
    false = 0
    for learning, held_out in folds:
        model = experiment.model_for(learning, kind, **changes)
        yield from model.fit()
        predicted = yield from model.predicting(held_out)
        positive = [row for row in held_out if model.data.targets[row] == label]
        found = len([row for row in positive if predicted[row] == label])
        false += len([row for row in held_out if predicted[row] == label]) - found
        shares.append(found / len(positive) if positive else None)
    return shares, false


def folds_baseline(experiment: Experiment, folds: Sequence[Fold]) -> float | None:
    return mean_and_error([baseline(experiment.data, *fold) for fold in folds])[0]


def mean_and_error(scores: Sequence[float | None]) -> tuple[float | None, float]:
    known = [value for value in scores if value is not None]
    if not known:
        return None, 0.0
    count, mean = len(known), total(known) / len(known)
    squares = total([(value - mean) * (value - mean) for value in known])
    return mean, sqrt(squares / (count - 1) / count) if count > 1 else 0.0


def paired_lead(
    scores: Sequence[float | None], others: Sequence[float | None]
) -> tuple[float | None, float]:
    """The mean difference on the same folds, and its error. A fold's own hardness cancels."""
    pairs = zip(scores, others)
    return mean_and_error([a - b for a, b in pairs if a is not None and b is not None])


def simplest_within(regression: bool, scores: Sequence[float], margin: float = 0.0) -> int:
    """The first place whose score is within the margin of the best. The simplest comes first."""
    best = min(scores) if regression else max(scores)
    return next(at for at, value in enumerate(scores) if abs(value - best) <= margin + best * 1e-9)


# By depth


def scores_by_depth(
    experiment: Experiment, learning: Rows, sets: Sequence[Rows], deepest: int
) -> Steps[list[list[Any]]]:
    """For each set, its score under each depth limit from 0 to `deepest`, before any pruning."""
    curves: list[list[Any]] = [[] for _ in sets]
    model = experiment.model_for(learning, max_depth=deepest, ccp_alpha=0, pruning="none")
    if (
        model.nested and not model.rule and not _torn(model.growth, model.data)
    ):  # one deep fit holds every shallower one
        yield from model.fit()
        for curve, rows in zip(curves, sets):
            curve += yield from _nested_scores(model, rows, deepest)
        return curves
    for depth in range(deepest + 1):
        model = experiment.model_for(learning, max_depth=depth, ccp_alpha=0, pruning="none")
        yield from model.fit()
        for curve, rows in zip(curves, sets):
            curve.append((yield from model.scoring(rows)))
    return curves


def _nested_scores(model: Model, rows: Rows, deepest: int) -> Steps[list[float | None]]:
    data, scores = model.data, []
    votes: list[list[Any]] = [[None] * data.size for _ in model.members]
    levels: list[list[Any]] = [[] for _ in range(deepest + 1)]
    for tree, own in zip(model.members, votes):
        for node, arrived in core.descend(tree.root, data.values(), rows):
            levels[len(node.path)].append((own, node.prediction, arrived))
        yield None
    verdicts = votes[0] if len(votes) == 1 else [None] * data.size
    for level in levels:
        for own, prediction, arrived in level:  # a row keeps its vote below its leaf's depth
            for row in arrived:
                own[row] = prediction
        for start in range(0, len(rows) if level and len(votes) > 1 else 0, 50):
            for row in rows[start : start + 50]:
                verdicts[row] = model.combined([own[row] for own in votes])
            yield None
        scores.append(score(data, rows, verdicts))
        yield None
    return scores


# By round


def errors_by_round(
    model: BoostingModel, sets: Sequence[Rows], last: int
) -> Steps[list[list[Any]]]:
    """For each set, its error after each round from 0. A model that ended early stays as it was."""
    curves: list[list[Any]] = [[] for _ in sets]
    for rounds in range(last + 1):
        predictions = model.after(min(rounds, model.rounds))
        for curve, rows in zip(curves, sets):
            curve.append(as_error(model.data, score(model.data, rows, predictions)))
        yield None
    return curves


# Along the pruning path


def scores_while_pruning(tree: Tree, path: Sequence[Link], rows: Rows) -> Steps[list[float]]:
    """The tree's score on these rows, and its score after each link in turn has broken.

    Every node has a prediction, so one trip down the tree gives the loss at each of them.
    """
    if _torn(tree.settings, tree.data):
        return (yield from _scoring_each(tree, path, rows))
    lost = {node.path: 0.0 for node in tree.nodes}
    ended = dict(lost)  # by the rows for whose word a question has no branch
    for node, arrived in core.descend(tree.root, tree.data.values(), rows):
        lost[node.path] = loss(tree.data, arrived, node.prediction)
        if node.question:
            values = tree.data.columns[node.question.column].values
            stopped = node.question.unanswered(values, arrived)
            ended[node.path] = loss(tree.data, stopped, node.prediction)
        if len(arrived) > 50:
            yield None
    saved = {
        node.path: lost[node.path] - ended[node.path] - total([lost[c.path] for c in node.children])
        for node in tree.cuts
    }
    losses = [lost[""] - total(list(saved.values()))]
    for link in path:
        losses.append(losses[-1] + total([saved[cut] for cut in link.cuts]))
    return [score_of(tree.data, value, len(rows)) for value in losses]


def _scoring_each(tree: Tree, path: Sequence[Link], rows: Rows) -> Steps[list[float]]:
    scores = []
    for count in range(len(path) + 1):
        tree = without(tree, path[count - 1].cuts) if count else tree
        scores.append(score(tree.data, rows, tree.predictions(tree.data, rows)) or 0.0)
        yield None
    return scores


def _torn(growth: Settings, data: Dataset) -> bool:
    """Whether a row can end in several leaves, so that no one node answers for it."""
    return growth.missing == "fractional" and any(column.has_gaps for column in data.columns)


def fold_scores_while_pruning(
    experiment: Experiment, fold: Fold, alphas: Sequence[float]
) -> Steps[list[float]]:
    """The score of a fold's own tree, pruned at each of these prices."""
    model = experiment.model_for(fold[0], ccp_alpha=0)
    yield from model.fit()
    tree = model.members[0]
    path = pruning_path(tree)
    scores = yield from scores_while_pruning(tree, path, fold[1])
    return [scores[broken(tree, path, alpha)] for alpha in alphas]
