"""What the lessons on regression and ensembles show with one seed is what most seeds show."""

import random
from statistics import fmean, median

import numpy as np
import pytest

from splitlab.blocks.playground.curves import curve_points
from splitlab.experiment.models.forest import ForestModel
from splitlab.experiment.models.tree import TreeModel
from splitlab.experiment.partition import dealt_into
from splitlab.experiment.permutation import permutation_importance
from splitlab.experiment.sampling import deal_folds
from splitlab.experiment.validation import cross_validating
from splitlab.features.ensembles.halves import contest
from splitlab.tables.reading import read_table
from splitlab.tables.selection import Choice, select
from splitlab.tables.table import Reading
from splitlab.trees.dataset import Column
from splitlab.trees.runtime import finish
from splitlab.trees.settings import Settings
from tests.experiment.support import experiment_on, forest_on
from tests.lessons.test_growing_lessons import Reader
from tests.support.courses import CHECKOUT
from tests.trees.samples import table
from tests.widgets.playgrounds import Student

SEEDS = range(10)


def penguins(*features):
    raw = (CHECKOUT / "lessons/data/penguins.csv").read_bytes()
    return select(read_table(raw, Reading(), "species"), Choice("species", features or ())).dataset


def validation_errors(seed, depth, rounds, rate):
    x, y, _ = zip(*curve_points("wave", 100, 3, seed))
    training = [row for row in range(100) if row % 5 in (0, 2, 4)]
    experiment = experiment_on(table(y, x=x), Settings("squared_error", depth))
    model = experiment.model_for(training, model="boosting", rounds=rounds, learning_rate=rate)
    finish(model.fit())
    held_out = sorted(set(range(100)) - set(training))
    return [model.score_after(k, held_out) for k in range(rounds + 1)]


def mostly(outcomes):
    return fmean(outcomes) >= 0.7


def test_a_middling_depth_beats_a_stump_and_a_very_deep_tree():
    errors = [[validation_errors(seed, depth, 1, 1)[1] for depth in (1, 3, 12)] for seed in SEEDS]
    assert mostly([middling < min(stump, deep) for stump, middling, deep in errors])


def test_boosting_overfits_and_a_low_rate_reaches_a_lower_error():
    long = [validation_errors(seed, 2, 100, 0.3) for seed in SEEDS]
    assert mostly([errors[-1] > 1.1 * min(errors) for errors in long])
    best = [[min(validation_errors(seed, 2, 100, rate)) for rate in (0.1, 1)] for seed in SEEDS]
    assert mostly([slow < hasty for slow, hasty in best])


def test_forests_on_two_halves_agree_more_than_trees():
    data = penguins("flipper_length_mm", "body_mass_g")
    deals = [
        finish(contest(forest_on(data, Settings(max_depth=4), 25, "all", s), s)) for s in SEEDS
    ]
    assert mostly([forests < trees for (_, trees), (_, forests) in deals])


def test_one_tree_scores_about_93_per_cent_and_fifty_about_95():
    data, settings = penguins("bill_length_mm", "flipper_length_mm"), Settings(max_depth=4)
    forests = [forest_on(data, settings, 50, "all", seed).model for seed in SEEDS]
    curves = [finish(forest.out_of_bag_by_size()) for forest in forests]
    assert median(scores[0] for scores in curves) == pytest.approx(0.93, abs=0.015)
    assert all(scores[-1] == pytest.approx(0.95, abs=0.02) for scores in curves)


def test_bill_length_is_missed_most():
    data = penguins("bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g")
    for seed in range(5):
        forest = forest_on(data, Settings(max_depth=3), 25, seed=seed).model
        rises = finish(permutation_importance(forest))
        assert data.columns[rises.index(max(rises))].name == "bill_length_mm"


def on_other_deals(slug, name, deals):
    """For each deal of the sets, folds and samples: one tree, bagging and a random forest."""
    widget = Reader(slug, name).widget
    for seed in deals:
        dealt = {"split_seed": seed} if "split_seed" in widget.start else {}
        widget.become(widget.amended(widget.start, dealt))
        experiment = widget.finished()
        rows, letters = experiment.partition.sets["training"], ["."] * experiment.data.size
        deal_folds(experiment.table, rows, 5, seed, letters, None)
        folds = dealt_into(rows, "".join(letters), 5)
        forest = {"trees": 25, "forest_seed": seed}
        recipes = [(TreeModel, {})] + [
            (ForestModel, forest | {"split_columns": columns}) for columns in ("all", "sqrt")
        ]
        yield [fmean(finish(cross_validating(experiment, folds, k, **own))) for k, own in recipes]


def test_on_wine_a_random_forest_beats_bagging_which_beats_a_tree():
    scores = list(on_other_deals("random-forests", "wine", range(6)))
    assert len({tree for tree, _, _ in scores}) > 3  # the folds do change
    assert mostly([forest > bagging > tree for tree, bagging, forest in scores])
    assert sum(bagging > forest + 0.002 for _, bagging, forest in scores) <= 1
    # Repeated five-fold accuracy in scikit-learn.
    means = [fmean(column) for column in zip(*scores, strict=True)]
    assert means == pytest.approx([0.928, 0.959, 0.983], abs=0.01)


def test_most_bagged_trees_open_with_flavanoids_or_proline_and_a_forests_do_not():
    reader, shares = Reader("random-forests", "wine"), []
    for columns in ("all", "3"):
        reader.do("split_columns.set", columns)
        model = reader.widget.finished().model
        firsts = [model.data.columns[tree.root.question.column].name for tree in model.members]
        shares.append(fmean(name in ("flavanoids", "proline") for name in firsts))
    assert shares[0] > 0.6 > 0.4 > shares[1]


def test_the_comparison_is_not_worked_out_again_for_the_forest_that_it_already_holds():
    reader = Reader("random-forests", "wine")
    (panel,) = [each for each in reader.widget.features if each.name == "compare_models"]
    inputs = []
    for columns in ("all", "3", "4"):
        reader.do("split_columns.set", columns)
        inputs.append(panel.inputs(reader.widget.pending))
    assert inputs[0] == inputs[1] != inputs[2]


def test_in_the_project_both_forests_find_more_cancers_than_the_tree_but_change_places():
    widget = Reader("a-whole-project", "rivals").widget
    recalls = [widget.fact("compared")]
    lead, alarms = widget.fact("compared_leads")["bagging"], widget.fact("compared_alarms")
    assert lead["mean"] > 2 * lead["error"] and alarms["bagging"] < alarms["tree"]
    for seed in range(1, 5):
        widget.become(widget.amended(widget.start, {"split_seed": seed}))
        widget.finished()
        recalls.append(widget.fact("compared"))
    assert all(each["tree"] < min(each["bagging"], each["forest"]) for each in recalls)
    leads = [each["bagging"] - each["forest"] for each in recalls]
    assert min(leads) < -0.005 and max(leads) > 0.005


def test_the_projects_report_holds():
    widget = Reader("a-whole-project", "final").widget
    widget.edit(sealed_test=False)
    model, cancers = widget.finished().model, widget.fact("confusion")["malignant"]
    found, n = cancers["malignant"], sum(cancers.values())
    expected = Reader("a-whole-project", "rivals").widget.fact("compared")["bagging"]
    assert found / n == pytest.approx(expected, abs=0.04)

    share = (found + 2) / (n + 4)
    doubt = 2 * (share * (1 - share) / (n + 4)) ** 0.5
    assert (found, n) == (62, 64)  # for which Clopper and Pearson's exact interval is:
    assert [share - doubt, share + doubt] == pytest.approx([0.892, 0.996], abs=0.01)
    assert share + doubt < 1

    data, sizes = model.data, ("radius", "perimeter", "area")
    rows = widget.finished().partition.sets["test"]

    def lost(names, seed):
        """When these columns are shuffled together."""
        order = random.Random(seed).sample(range(data.size), data.size)
        columns = [
            Column(c.name, [c.values[row] for row in order]) if c.name in names else c
            for c in data.columns
        ]
        guesses = model.predict(data.with_columns(columns))
        return fmean(guesses[row] != data.targets[row] for row in rows)

    for seed in range(3):
        assert lost(sizes, seed) > max(lost([name], seed) for name in sizes) + 0.03


def test_every_block_of_the_project_seals_the_same_rows():
    starts = [Reader("a-whole-project", name).widget.start for name in ("tune", "rivals", "final")]
    assert all(start["sealed_test"] for start in starts)
    assert len({start["roles"] for start in starts}) == 1
    assert starts[0]["fold_of"] == starts[1]["fold_of"]


def test_adaboosts_mistakes_hold_half_the_weight_and_no_point_is_missed_twice():
    widget = Reader("adaboost", "ada").widget
    widget.become(widget.amended(widget.start, {"rounds": 3}))
    model = widget.finished().model
    missed = []
    for tree, weights in zip(model.members, model.boosted.weights[1:], strict=False):
        guesses = [tree.predict(model.data.row(row)) for row in model.rows]
        wrong = [row for row in model.rows if guesses[row] != model.data.targets[row]]
        assert sum(weights[row] for row in wrong) == pytest.approx(sum(weights) / 2)
        missed += wrong
    assert len(missed) == len(set(missed)) == 7


def test_a_forests_trees_share_their_mistakes():
    """Independent errors would leave the mean of 20 trees a twentieth of one tree's."""
    x, y, _ = zip(*curve_points("wave", 60, 3, 0))
    forest = forest_on(table(y, x=x), Settings("squared_error", 8), 20).model
    new_x, new_y, _ = zip(*curve_points("wave", 200, 3, 1))
    errors = np.array([tree.predictions(table(new_y, x=new_x)) for tree in forest.members]) - new_y
    assert np.corrcoef(errors).min() > 0.2
    assert np.mean(errors.mean(axis=0) ** 2) > np.mean(errors**2) / 2


def first_weighted_error(seed, criterion):
    chance = random.Random(seed)
    points = [[chance.randint(0, 30), chance.randint(0, 30), c] for c in ["red", "blue"] * 8]
    points = {label: [p[:2] for p in points if p[2] == label] for label in ("red", "blue")}
    boosting = {"method": "adaboost", "rounds": 1}
    student = Student(points=points, boosting=boosting, criterion=criterion, controls=[])
    return student.widget.fact("weighted_error")


def test_the_stump_of_most_gain_need_not_have_the_least_error():
    excess = [
        first_weighted_error(seed, "entropy") - first_weighted_error(seed, "misclassification")
        for seed in SEEDS
    ]
    assert min(excess) == pytest.approx(0)
    assert max(excess) > 0.01


def test_a_leaf_under_log_loss_is_not_its_mean_residual():
    reader = Reader("xgboosts-leaf", "odds")
    reader.do("boosting.step", "1")
    tree = reader.widget.tree
    leaf = tree.root.children[1]
    assert {tree.data.targets[row] for row in leaf.rows} == {-0.5}
    assert leaf.prediction == pytest.approx(-2)


@pytest.mark.parametrize(
    ("reg_lambda", "gamma", "right"),
    [(5, 0, True), (20, 0, True), (1, 5, True), (1, 0, False), (100, 0, False), (5, 100, False)],
)
def test_some_lambda_or_gamma_tames_deep_trees_and_too_much_does_not(reg_lambda, gamma, right):
    reader = Reader("xgboosts-leaf", "tame")
    reader.widget.edit(reg_lambda=reg_lambda, gamma=gamma)
    assert reader.widget.is_right() == right
