"""Second-order boosting against XGBoost's exact method, up to ties and float32."""

import json
import random
from collections import Counter

import numpy as np
import pytest
import xgboost

from splitlab.trees.analysis.explain import gain_of, ranking
from splitlab.trees.dataset import Column, Dataset
from splitlab.trees.export import as_python
from splitlab.trees.runtime import finish
from splitlab.trees.second_order.boosting import SecondOrderBoosted, SecondOrderSettings
from tests.support.runtimes import run_everywhere
from tests.trees.samples import table

WORDS = ["ash", "beech", "elm", "oak"]
FLOAT32 = {"rel": 2e-4, "abs": 2e-5}


def boost(data, rounds=1, rate=0.3, rows=None, weights=None, max_depth=3, **penalties):
    criterion = "squared_error" if data.regression else "entropy"
    settings = SecondOrderSettings(criterion, max_depth, **penalties)
    model = SecondOrderBoosted(data, settings, rate, rows or data.rows(), None, weights)
    for _ in range(rounds):
        finish(model.next_round())
    return model


def first_tree(data, **options):
    return boost(data, **options).rounds[0][0]


def margins(model, rounds=-1):
    return model.loss.start[0] + np.array(model.sums[rounds][0])


def one_hot(data):
    """A gap in a column of words is a gap in each of its columns."""
    columns = []
    for column in data.columns:
        for word in [None] if column.numeric else sorted(set(column.values) - {None}):
            own = [v if v is None or word is None else v == word for v in column.values]
            columns.append([np.nan if value is None else float(value) for value in own])
    return np.array(columns).T


def xgboosted(model, rounds, margin=None, **changes):
    data, settings, rows = model.data, model.settings, model.rows
    options = {
        "tree_method": "exact",
        "objective": "reg:squarederror" if data.regression else "binary:logistic",
        "eta": model.rate,
        "nthread": 1,
    }
    for name in ("max_depth", "reg_lambda", "gamma", "min_child_weight"):
        options[name] = getattr(settings, name)
    matrix = xgboost.DMatrix(
        one_hot(data)[rows],
        np.array(data.outcomes)[rows],
        weight=model.weights and np.array(model.weights)[rows],
        base_margin=None if margin is None else margin[rows],
        nthread=1,
    )
    return xgboost.train(options | changes, matrix, rounds)


def their_margins(booster, data):
    return booster.predict(xgboost.DMatrix(one_hot(data), nthread=1), output_margin=True)


def their_tree(booster):
    return json.loads(booster.get_dump(dump_format="json", with_stats=True)[0])


def ties_in(node, theirs, X, rate):
    """Holds two trees to the same sums, gains and leaves. Counts where equal gains part them."""
    assert node.curvature == pytest.approx(theirs["cover"], **FLOAT32)
    if "leaf" in theirs or not node.question:
        assert node.gain == pytest.approx(theirs.get("gain", 0), abs=1e-4)
        if node.question or "leaf" not in theirs:  # a gain that only float32 tells from none
            return 1
        assert node.prediction * rate == pytest.approx(theirs["leaf"], **FLOAT32)
        return 0
    noise = 1e-6 * (node.similarity + node.gain) + 1e-5
    assert node.gain == pytest.approx(theirs["gain"], rel=1e-4, abs=noise)
    values, sides = X[:, int(theirs["split"][1:])], {}
    for row in node.rows:
        side = "yes" if values[row] < theirs["split_condition"] else "no"
        sides.setdefault(theirs["missing" if np.isnan(values[row]) else side], []).append(row)
    below = {tuple(sides[child["nodeid"]]): child for child in theirs["children"]}
    if tuple(node.children[0].rows) not in below:
        return 1
    return sum(ties_in(child, below[tuple(child.rows)], X, rate) for child in node.children)


def random_table(rng, classes, size, words=True):
    """Numbers that float32 holds, words, and gaps that tell something of the target."""
    signal, columns = [rng.gauss(0, 1) for _ in range(size)], []
    for place in range(rng.randint(1, 4)):
        if words and rng.random() < 0.4:
            values = rng.choices(WORDS[: rng.randint(1, 4)], k=size)
            effects = [WORDS.index(value) % 3 for value in values]
        else:
            reach = rng.choice([2, 9, 400])
            values = [rng.randint(-reach, reach) / 4 for _ in range(size)]
            effects = [4 * value / reach for value in values]
        share, effect = rng.choice([0, 0, 0.15, 0.5]), rng.choice([-4, 0, 4])
        for row in range(1, size):
            if rng.random() < share:
                values[row], effects[row] = None, effect
        signal = [own + more for own, more in zip(signal, effects)]
        columns.append(Column(f"c{place}", values))
    if classes:
        limit = sorted(signal)[int(size * rng.uniform(0.3, 0.7))]
        return Dataset(columns, ["yes" if value >= limit else "no" for value in signal])
    return Dataset(columns, [float(np.float32(value)) for value in signal])


def random_options(rng):
    return {
        "rate": rng.choice([0.1, 0.3, 1.0]),
        "max_depth": rng.randint(1, 4),
        "reg_lambda": rng.choice([0, 0.5, 1, 10]),
        "gamma": rng.choice([0, 0, 0.7, 4.3]),
        "min_child_weight": rng.choice([0, 0.3, 1, 2.9]),
    }


@pytest.mark.parametrize("classes", [False, True])
def test_every_tree_has_xgboosts_sums_gains_and_leaves(classes):
    """Each round starts from our own scores, so that one tie does not part all later trees."""
    seen = Counter()
    for seed in range(60):
        rng = random.Random(seed)
        data, options = random_table(rng, classes, rng.randint(8, 70)), random_options(rng)
        weights = [rng.choice([0.5, 1, 3]) for _ in data.rows()] if classes and seed % 3 else None
        model, X = boost(data, 3, weights=weights, **options), one_hot(data)
        unpruned = boost(data, 0, weights=weights, **options | {"gamma": 0})
        for done, [tree] in enumerate(model.rounds):
            whole = finish(unpruned.fitting(model.loss.residuals(model.sums[done])[0]))
            theirs = their_tree(xgboosted(unpruned, 1, margins(model, done)))
            if ties_in(whole.root, theirs, X, model.rate):
                seen["tied"] += 1
                continue
            theirs = their_tree(xgboosted(model, 1, margins(model, done)))
            assert ties_in(tree.root, theirs, X, model.rate) == 0
            seen["same"] += 1
            seen["pruned"] += len(tree.cuts) < len(whole.cuts)
            for cut in tree.cuts:
                values = data.columns[cut.question.column].values
                kinds = [{values[row] is None for row in child.rows} for child in cut.children]
                seen["gaps alone", cut.question.numeric] += {True} in kinds and {False} in kinds
    assert seen["same"] > 3 * seen["tied"]
    assert min(seen["pruned"], seen["gaps alone", True], seen["gaps alone", False]) > 5


def meets_a_threshold(model, values):
    """A value that lies on one answers yes, as in all our trees, where XGBoost asks `<`."""
    asked = [node.question for [tree] in model.rounds for node in tree.route(values)[:-1]]
    return any(q.numeric and q.neighbours and values[q.column] == q.pivot for q in asked)


@pytest.mark.parametrize("seed", range(20))
def test_new_rows_get_xgboosts_predictions(seed):
    """They have gaps where no training row had one. Large leaves keep columns from tying."""
    rng = random.Random(seed)
    data = random_table(rng, seed % 2, 260, words=False)
    kinds = Column("kind", rng.choices(WORDS, k=data.size))
    columns = [
        Column(c.name, c.values[:200] + [None if rng.random() < 0.2 else v for v in c.values[200:]])
        for c in [*data.columns, kinds]
    ]
    data = data.with_columns(columns)
    model = boost(data, 4, rows=list(range(200)), max_depth=2, min_child_weight=5)
    theirs = their_margins(xgboosted(model, 4), data)
    clear = [not meets_a_threshold(model, data.row(row)) for row in data.rows()]
    assert sum(clear) > 250
    assert margins(model)[clear] == pytest.approx(theirs[clear], **FLOAT32)


@pytest.mark.parametrize(
    ("targets", "start"), [([1.0, 2, 3, 10], 4), (["no", "no", "no", "yes"], -np.log(3))]
)
def test_it_starts_from_the_mean_or_its_log_odds(targets, start):
    model = boost(table(targets, x=[0.0] * 4))
    assert margins(model, 0) == pytest.approx([start] * 4)
    assert their_margins(xgboosted(model, 1), model.data) == pytest.approx([start] * 4)


def test_a_gain_has_no_half_and_a_gain_of_exactly_gamma_stays():
    data = table([0.0, 0, 0, 8], x=[1.0, 2, 3, 4])
    root = first_tree(data, max_depth=1).root
    assert [(leaf.slope, leaf.curvature, leaf.prediction) for leaf in root.children] == [
        (6, 3, -1.5),
        (-6, 1, 3),
    ]
    assert root.gain == 36 / 4 + 36 / 2 == 27
    for gamma, cuts in [(27, 1), (27.01, 0)]:
        model = boost(data, max_depth=1, gamma=gamma)
        assert len(model.rounds[0][0].cuts) == cuts == ("split" in their_tree(xgboosted(model, 1)))


def test_gamma_prunes_after_growth_and_a_zero_gain_does_not_split():
    xor = {"x": [0.0, 0, 1, 1], "y": [0.0, 1, 0, 1]}
    for targets, cuts in [([0.0, 9, 9, 0], 0), ([0.0, 9, 9, 1], 3)]:
        model = boost(table(targets, **xor), gamma=5)
        tree = model.rounds[0][0]
        assert (len(tree.cuts), tree.root.gain < 5) == (cuts, True)
        assert margins(model) == pytest.approx(their_margins(xgboosted(model, 1), model.data))


@pytest.mark.parametrize("reds", range(1, 8))
def test_eight_rows_split_only_in_halves_unless_the_least_weight_is_lowered(reds):
    data = table(["red"] * reds + ["blue"] * (8 - reds), x=map(float, range(8)))
    for least, splits in [(1, reds == 4), (0, True)]:
        model = boost(data, min_child_weight=least)
        assert bool(model.rounds[0][0].cuts) == splits
        assert margins(model) == pytest.approx(their_margins(xgboosted(model, 1), data), **FLOAT32)


@pytest.mark.parametrize("values", [[1.0, 2, 3, 4], [-4.0, -3, -2, -1], ["a", "b", "c", "a"]])
def test_gaps_against_all_values_is_a_cut(values):
    tree = first_tree(table([0.0, 1, 1, 0, 9, 9], c=[*values, None, None]), max_depth=1)
    assert sorted(leaf.rows for leaf in tree.leaves) == [[0, 1, 2, 3], [4, 5]]
    scope = {}
    exec(as_python(tree), scope)
    for value in [*values, None]:
        assert scope["predict"]({"c": value}) == tree.predict([value])


@pytest.mark.parametrize("seed", range(10))
def test_the_runners_up_are_scored_as_growth_scores_them(seed):
    tree = first_tree(random_table(random.Random(seed), seed % 2, 40), min_child_weight=0.3)
    for node in tree.cuts:
        ranked = ranking(tree, node, 4)
        assert ranked[0][0].same_as(node.question)
        for question, gain in ranked:
            assert gain == pytest.approx(max(gain_of(tree, node, question), 0), abs=1e-9)


@pytest.mark.slow
def test_every_runtime_grows_and_draws_the_same_trees():
    tables = [random_table(random.Random(seed), seed % 2, 40) for seed in range(8)]
    given = [([(c.name, c.values) for c in data.columns], data.targets) for data in tables]
    printed = run_everywhere(f"""
        from splitlab.drawing.picture import tree_svg
        from splitlab.trees.dataset import Column, Dataset
        from splitlab.trees.runtime import finish
        from splitlab.trees.second_order.boosting import SecondOrderBoosted, SecondOrderSettings

        for columns, targets in {given!r}:
            data = Dataset([Column(*column) for column in columns], targets)
            criterion = "squared_error" if data.regression else "entropy"
            settings = SecondOrderSettings(criterion, 3, gamma=0.1, min_child_weight=0.3)
            model = SecondOrderBoosted(data, settings, 0.3, data.rows())
            for _ in range(4):
                finish(model.next_round())
                print(tree_svg(model.rounds[-1][0]))
    """)
    assert "G = " in printed["cpython"]
    assert printed["micropython"] == printed["pyodide"] == printed["cpython"]
