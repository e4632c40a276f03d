"""The lessons on trusting a tree: other moves in their challenges, and claims on other deals."""

import pytest

from tests.lessons.test_growing_lessons import Reader, blocks_of
from tests.widgets.playgrounds import Student

SLUGS = ["overfitting", "cross-validation", "pruning", "rare-classes", "noise", "features-matter"]
SLUGS += ["your-own-data"]


def solves(slug, name, *moves):
    """Each move is ACTION:VALUE, on a control that the block shows."""
    reader = Reader(slug, name)
    for move in moves:
        assert f'"{move.partition(":")[0]}"' in "".join(map(reader.sees, reader.parts)), move
        reader.do("step", move)
    assert ('data-goal="met"' in reader.sees("banner")) == reader.widget.is_right()
    return reader.widget.is_right()


def steps_that_solve(slug, name, action, steps):
    return [step for step in steps if solves(slug, name, f"{action}:{step}")]


def facts_after(widget, *names, **changes):
    widget.become(widget.amended(widget.start, changes))
    return [widget.fact(name) for name in names]


@pytest.mark.parametrize("slug", SLUGS)
def test_a_test_set_is_sealed_wherever_there_is_something_to_choose(slug):
    for name, block in blocks_of(slug).items():
        state = block.widget.spec.get("state", {})
        claims = block.widget.spec.get("goal", {}).get("claims", {})
        assert not [fact for fact in claims if fact.startswith("test_")], name
        if state.get("test_share") and name != "scattered":  # there, no depth is any good
            assert state["sealed_test"], name


@pytest.mark.parametrize(
    ("slug", "name", "depths"),
    [
        ("overfitting", "three", [2, 3, 4, 5]),
        ("cross-validation", "sexes", [5]),
        ("your-own-data", "sepals", [4, 5]),
    ],
)
def test_the_depths_that_solve(slug, name, depths):
    assert steps_that_solve(slug, name, "depth.set", range(13)) == depths


def test_the_rule_gives_the_challenges_depth_from_the_rounded_figures_too():
    widget = Reader("cross-validation", "sexes").widget
    seen = [facts_after(widget, "fold_mean", "fold_standard_error", max_depth=d) for d in range(13)]
    for figures in (seen, [[round(value, 2) for value in pair] for pair in seen]):
        best = max(mean for mean, _ in figures)
        for error in [error for mean, error in figures if mean == best]:
            assert next(d for d, (mean, _) in enumerate(figures) if mean >= best - error) == 4


def test_looking_at_a_fold_does_not_spoil_a_challenge():
    assert solves("cross-validation", "sexes", "cross_validation.show:2", "depth.set:5")
    assert solves("your-own-data", "sepals", "cross_validation.show:2", "depth.set:4")


def test_one_price_solves_the_pruning_challenge_and_another_deal_says_how_to_get_back():
    (step,) = steps_that_solve("pruning", "price", "cost_complexity.step", range(14))
    reader = Reader("pruning", "price")
    reader.do("step", f"cost_complexity.step:{step - 1}")
    assert "Leaves: 5. That is too high." in reader.sees("banner")
    reader.do("held_out.deal")
    assert "Undo or Reset brings them back" in reader.sees("banner")
    reader.do("undo")
    reader.do("step", f"cost_complexity.step:{step}")
    assert "Solved" in reader.sees("banner")


def test_the_threshold_or_the_weights_find_the_ill_but_alarming_everyone_does_not():
    place = "rare-classes", "screen"
    assert steps_that_solve(*place, "decision_threshold.set", [0, 2, 5, 10, 30, 90]) == [2, 5, 10]
    assert solves(*place, "class_weight.set:balanced")
    assert solves(*place, "class_weight.set:balanced", "decision_threshold.set:40")
    assert not solves(*place, "class_weight.set:balanced", "decision_threshold.set:0")


def test_either_brake_keeps_the_tree_off_the_random_columns():
    place = "noise", "rubbish"
    assert steps_that_solve(*place, "min_gain.set", [5, 20, 30, 40, 50]) == [20, 30, 40]
    assert steps_that_solve(*place, "min_samples_leaf.set", [5, 25, 30]) == [25, 30]
    assert solves(*place, "min_samples_leaf.set:10", "min_gain.set:20")


def test_only_the_difference_follows_the_slope():
    columns = ["distance", "sum", "difference"]
    assert steps_that_solve("features-matter", "slope", "engineered.set", columns) == ["difference"]


@pytest.mark.parametrize(
    ("slug", "name", "smaller"),
    [("overfitting", "moons", {"max_depth": 3}), ("pruning", "brakes", {"min_samples_leaf": 10})],
)
def test_the_smaller_tree_wins_on_about_three_deals_in_four(slug, name, smaller):
    widget, wins = Reader(slug, name).widget, 0
    for seed in range(60):
        whole = {"split_seed": seed, "max_depth": 12}
        scores = [facts_after(widget, "validation_accuracy", **c) for c in (whole | smaller, whole)]
        wins += scores[0] > scores[1]
    assert 39 <= wins <= 51


def test_several_depths_tie_for_the_best_score_on_random_colours():
    widget = Reader("cross-validation", "luck").widget
    scores = [facts_after(widget, "validation_accuracy", max_depth=depth) for depth in range(13)]
    assert scores.count(max(scores)) >= 3 and scores.index(max(scores)) == 4


def test_on_noisy_stripes_more_points_give_a_deeper_tree():
    def depth(n, seed):
        stripes = {"shape": "stripes", "n": n, "seed": seed}
        noisy = {"label_noise": 0.05, "noise_seed": seed, "max_depth": 30, "controls": []}
        return Student(generate=stripes, **noisy).widget.fact("depth")

    assert all(depth(20, seed) < depth(400, seed) for seed in range(10))


def test_the_chosen_depth_is_flattered_on_average():
    widget, gaps = Reader("cross-validation", "luck").widget, []
    for seed in range(20):
        (depth,) = facts_after(widget, "best_depth", split_seed=seed)
        scores = "validation_accuracy", "test_accuracy"
        chosen, fair = facts_after(widget, *scores, split_seed=seed, max_depth=depth)
        gaps.append(chosen - fair)
    assert sum(gaps) / len(gaps) > 0.04


def test_pre_pruning_stops_at_the_root_of_over_half_the_checkerboards():
    boards = [{"shape": "checkerboard", "n": 120, "noise": 1.5, "seed": seed} for seed in range(30)]
    options = {"validation_share": 0.4, "max_depth": 12, "pruning": "pre", "controls": []}
    leaves = [Student(generate=board, **options).widget.fact("leaves") for board in boards]
    assert leaves.count(1) > 15


def test_the_real_columns_beat_their_projection_on_most_deals():
    pair = [Reader("your-own-data", name).widget for name in ("table", "flat")]
    deals = [[facts_after(w, "validation_accuracy", split_seed=s) for w in pair] for s in range(12)]
    assert sum(real > projected for real, projected in deals) >= 9
    assert pair[0].start["roles"] == pair[1].start["roles"]
