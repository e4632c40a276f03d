"""What the lessons on explaining a model show with one seed is what most seeds show."""

from math import comb, exp, factorial

import pytest

from splitlab.experiment.permutation import permutation_importance
from splitlab.trees.runtime import finish
from splitlab.trees.settings import Settings
from tests.experiment.support import forest_on
from tests.lessons.test_ensemble_lessons import penguins
from tests.lessons.test_growing_lessons import Reader
from tests.lessons.test_trusting_lessons import solves
from tests.widgets.playgrounds import Student

USES, EXPLAINS = "what-the-model-uses", "explain-one-prediction"


def test_with_few_useful_columns_bagging_wins_on_other_points_too():
    assert comb(10, 3) / comb(12, 3) > 0.5  # the nodes that draw only noise
    for seed in range(1, 5):
        shape = {"shape": "diagonal", "n": 150, "seed": seed}
        forest = {"forest": {"seed": seed}, "max_depth": 12, "noise_columns": 10}
        student = Student(generate=shape, controls=["split_columns"], **forest)
        drawn = student.widget.fact("oob_accuracy")
        student.do("split_columns.set", "all")
        assert student.widget.fact("oob_accuracy") > drawn


def test_a_forest_relies_on_flipper_length_but_does_not_need_it():
    others = ("bill_length_mm", "bill_depth_mm", "body_mass_g")
    tables = penguins("flipper_length_mm", *others), penguins(*others)
    for seed in range(5):
        four, three = (forest_on(data, Settings(max_depth=3), 25, 2, seed) for data in tables)
        flipper = [column.name for column in four.data.columns].index("flipper_length_mm")
        shuffled = finish(permutation_importance(four.model))[flipper]
        removed = four.scores["out_of_bag"][1] - three.scores["out_of_bag"][1]
        assert removed < 0.015 and shuffled > removed + 0.05


def test_the_curves_for_age_run_side_by_side_and_the_dose_matters_more():
    reader = Reader(USES, "trial")
    lost = reader.widget.fact("permutation")
    assert lost["dose"] > 2 * lost["age"]
    reader.do("partial_dependence.column", "age")
    assert reader.widget.fact("mean_range") > 0.8 * reader.widget.fact("own_range")


@pytest.mark.parametrize("depth", [0, 2, 3])
def test_an_interaction_takes_two_questions(depth):
    assert solves(USES, "shallow", f"depth.set:{depth}") == (depth == 2)


def test_her_income_helps_her_or_does_nothing():
    widget = Reader(EXPLAINS, "loan").widget
    steps = [widget.fact(name)["income"] for name in ("revealed_first", "revealed_last")]
    assert steps == pytest.approx([0.4, 0])
    assert factorial(20) > 1e18
    assert 1 / (1 + exp(-2)) == pytest.approx(0.88, abs=0.005)


@pytest.mark.parametrize(("row", "right"), [(17, True), (20, True), (1, False), (16, False)])
def test_bill_length_decides_for_few_penguins(row, right):
    assert solves(EXPLAINS, "sex", f"contributions.row:{row}") == right


def test_two_columns_are_more_important_than_bill_length():
    lost = Reader(EXPLAINS, "sex").widget.fact("permutation")
    assert sorted(lost, key=lost.get)[-3] == "bill_length_mm"
