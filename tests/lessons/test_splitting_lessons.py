"""What the lessons on groups, learning curves and other models claim beyond their own seeds."""

from splitlab.experiment.other_models.neighbours import Neighbours
from splitlab.trees.runtime import finish
from tests.lessons.test_growing_lessons import Reader
from tests.lessons.test_trusting_lessons import facts_after, solves, steps_that_solve
from tests.widgets.playgrounds import Student

SPLIT, MORE = "split-as-you-will-predict", "would-more-data-help"


def test_dealing_by_row_flatters_the_tree_on_deal_after_deal():
    widget = Reader(SPLIT, "visits").widget
    by_row, by_patient = [
        [facts_after(widget, "validation_accuracy", deal_by=by, split_seed=s)[0] for s in range(30)]
        for by in ("row", "group")
    ]
    assert min(by_row) > 0.8 and sum(by_row) / 30 > 0.9
    assert 0.6 < sum(by_patient) / 30 < 0.75


def test_only_a_shallow_tree_on_fair_folds_solves_the_clinics_challenge():
    assert not steps_that_solve(SPLIT, "honest", "depth.set", [1, 12])
    depths = [
        d
        for d in (0, 1, 2, 5, 12)
        if solves(SPLIT, "honest", "deal_by.set:group", f"depth.set:{d}")
    ]
    assert depths == [1, 2]


def test_either_brake_mends_the_refits_but_more_rows_are_not_allowed():
    assert solves(MORE, "scarce", "depth.set:2")
    assert solves(MORE, "scarce", "min_samples_leaf.set:8")
    assert not solves(MORE, "scarce", "depth.set:2", "learning_curve.rows:5")


def test_random_columns_take_the_root_of_most_checkerboards():
    boards = [{"shape": "checkerboard", "n": 100, "seed": seed} for seed in range(30)]
    students = [Student(generate=board, noise_columns=5, controls=[]) for board in boards]
    assert sum(each.widget.fact("root").startswith("noise") for each in students) > 15


def test_a_blue_point_amid_the_red_ring_gets_a_box_but_is_outvoted_by_its_neighbours():
    widget = Reader("rings", "compared").widget
    points = widget.state["points"][:]
    points[[point[2] for point in points].index("blue")] = [15.0, 15.0, "blue"]
    widget.edit(points=points)
    experiment = widget.finished()
    neighbours = Neighbours(experiment.data, experiment.data.rows())
    assert experiment.predict([15, 15]) == "blue"
    assert finish(neighbours.classifying([[15], [15]])) == ["red"]
