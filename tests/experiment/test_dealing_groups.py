"""Dealing by `groups`, against what scikit-learn's `GroupKFold` promises."""

import random
from collections import Counter

import pytest
from sklearn.model_selection import GroupKFold, PredefinedSplit, cross_val_score
from sklearn.tree import DecisionTreeRegressor

import splitlab
from splitlab.cli import main
from splitlab.experiment import sampling


def patients(seed, least=12):
    """Groups of very different sizes, in no order."""
    chance = random.Random(seed)
    sizes = [chance.choice([1, 1, 2, 3, 5, 8, 30]) for _ in range(chance.randint(least, 40))]
    names = [f"p{at}" for at, size in enumerate(sizes) for _ in range(size)]
    chance.shuffle(names)
    return {
        "patient": names,
        "x": [chance.random() for _ in names],
        "kind": [chance.choice("abc") for _ in names],
    }


def check_promise(folds, names, count):
    rows = set(range(len(names)))
    assert len(folds) == count and all(len(held_out) for _, held_out in folds)
    assert sorted(row for _, held_out in folds for row in held_out) == sorted(rows)
    for learning, held_out in folds:
        assert set(learning) == rows - set(held_out)
        assert not {names[row] for row in learning} & {names[row] for row in held_out}
    sizes = [len(held_out) for _, held_out in folds]
    assert max(sizes) - min(sizes) <= max(Counter(names).values())


@pytest.mark.parametrize("seed", range(40))
def test_folds_keep_the_promise_that_group_k_fold_keeps(seed):
    table, count = patients(seed), 2 + seed % 9
    names = table["patient"]
    model = splitlab.fit(table, "kind", groups="patient", folds=count, split_seed=seed, max_depth=0)
    check_promise(model._experiment.partition.folds, names, count)
    check_promise(list(GroupKFold(count).split(names, groups=names)), names, count)
    assert model.features == ["x"]


@pytest.mark.parametrize("seed", range(40))
def test_sets_hold_whole_groups_and_come_near_their_shares(seed):
    table = patients(seed)
    names, largest = table["patient"], max(Counter(table["patient"]).values())
    test, validation = sampling.held_out(table["kind"], 0.2, 0.3, seed, names)
    training = set(range(len(names))) - {*test, *validation}
    groups = [{names[row] for row in rows} for rows in (test, validation, training)]
    assert all(groups) and sum(map(len, groups)) == len(set(names))
    assert abs(len(test) - 0.2 * len(names)) <= largest
    assert abs(len(validation) - 0.3 * len(names)) <= largest


@pytest.mark.parametrize("seed", range(10))
def test_groups_of_one_row_are_dealt_as_rows_are(seed):
    labels = patients(seed)["kind"]
    alone = [None if row % 2 else str(row) for row in range(len(labels))]
    by_group, by_row = [sampling.held_out(labels, 0.2, 0.3, seed, names) for names in (alone, None)]
    assert list(map(sorted, by_group)) == list(map(sorted, by_row))
    assert sampling.group_folds(labels, alone, 5, seed) == sampling.folds(labels, 5, seed)


def test_each_folds_score_is_scikit_learns_on_those_rows():
    table = patients(3)
    table["kind"] = [x + int(name[1:]) for x, name in zip(table["x"], table["patient"])]
    model = splitlab.fit(
        table, "kind", criterion="squared_error", groups="patient", folds=4, max_depth=2
    )
    folds = PredefinedSplit(["abcd".index(each) for each in model._experiment.state["fold_of"]])
    theirs = cross_val_score(
        DecisionTreeRegressor(max_depth=2),
        [[x] for x in table["x"]],
        table["kind"],
        cv=folds,
        scoring="neg_mean_squared_error",
    )
    assert model.scores()["folds"]["each"] == pytest.approx(-theirs)


def test_a_sample_keeps_each_rows_group():
    table = patients(1)
    table["x"] = [float(name[1:]) for name in table["patient"]]
    experiment = splitlab.fit(table, "kind", groups="patient", sample=30, folds=2)._experiment
    assert experiment.state["group_of"] == [f"p{x:.0f}" for x in experiment.table.values()[0]]


def test_a_row_without_a_group_is_told_of():
    table = patients(1)
    table["patient"][0] = None
    with pytest.warns(UserWarning, match="1 row has no .patient., and is a group by itself"):
        splitlab.fit(table, "kind", groups="patient", folds=2)


FEW = {"patient": list("ppqq"), "x": [1, 2, 3, 4], "kind": list("abab")}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"groups": "patiant"}, "patient"),
        ({"groups": "kind"}, "chosen twice"),
        ({"groups": "patient", "features": ["patient", "x"]}, "chosen twice"),
        ({"groups": [1, 1, 2, 2]}, "`groups` must be the name of a column"),
        ({"deal_by": "row"}, "`groups` must be the name of a column"),
        ({"groups": "patient", "folds": 3}, r"fewer groups \(2\) than `folds`"),
        ({"groups": "patient", "test_share": 0.3, "validation_share": 0.3}, "too few groups"),
        ({"groups": "patient", "roles": "v..."}, "`roles` divides the group p"),
        ({"groups": "patient", "folds": 2, "fold_of": "aaab"}, "`fold_of` divides the group q"),
        ({"groups": "patient", "group_of": list("ppqq")}, "is asked about"),
    ],
)
def test_what_cannot_work_is_named(options, message):
    with pytest.raises(ValueError, match=message):
        splitlab.fit(FEW, "kind", **options)


def test_the_command_deals_by_groups(tmp_path, capsys):
    """Each patient has a class at random, and is known again by x."""
    chance, path = random.Random(0), tmp_path / "visits.csv"
    kinds = [chance.choice("ab") for _ in range(60)]
    rows = [f"{at};{at + visit / 10};{kinds[at]}\n" for at in range(60) for visit in range(5)]
    path.write_text("Patient;x;kind\n" + "".join(rows))
    scores = []
    for more in ([], ["--deal-by", "row"]):
        words = ["fit", str(path), "--target", "kind", "--max-depth", "30", "--folds", "5"]
        assert main([*words, "--groups", "patient", *more]) == 0
        printed = capsys.readouterr().out
        assert "Patient" not in printed
        scores.append(float(printed.split("mean of the folds")[1].split()[1]))
    assert scores[0] < 0.7 < 0.9 < scores[1]
