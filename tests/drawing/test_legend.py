import random
import re
from itertools import combinations
from math import dist

import pytest

from splitlab.drawing.legend import Legend, percentages
from splitlab.drawing.marks import outline
from splitlab.drawing.picture import tree_svg
from splitlab.trees.export import as_text
from splitlab.trees.growth import Settings, grow
from splitlab.ui.sentences import nested_list
from tests.drawing.samples import drawn
from tests.trees.samples import table


def one_leaf(targets):
    return grow(table(targets, x=[0.0] * len(targets)))


@pytest.mark.parametrize(
    ("targets", "text"),
    [
        ("a" * 9 + "b", "a (mixed 90/10%)"),
        ("a" * 10 + "b", "a"),
        ("a" + "b" * 7, "b (mixed 13/87%)"),
        ("abc", "a (mixed 34/33/33%)"),
        ("aaaabbbcde", "a (mixed, 40% right)"),
    ],
)
def test_a_leaf_names_its_prediction_and_is_mixed_up_to_ninety_per_cent(targets, text):
    tree = one_leaf(targets)
    assert Legend(tree.data.classes).leaf(tree, tree.root) == text
    name, _, remark = text.rstrip(")").partition(" (")
    [card] = drawn(tree).pieces
    assert f">{name}</tspan>" in card
    assert f">{remark}</text>" in card if remark else "mixed" not in card


def test_a_leaf_without_rows_names_the_prediction_that_it_was_given():
    tree = one_leaf("")
    assert Legend([]).leaf(tree, tree.root) == "empty"
    tree.root.prediction = "a"
    assert Legend(["a"]).leaf(tree, tree.root) == "a (empty)"


def test_shares_add_up_to_a_hundred_and_stay_near_the_truth():
    chance = random.Random(0)
    for _ in range(2000):
        amounts = [chance.randint(1, 30) ** chance.choice([1, 1, 3]) / 7 for _ in "abcd"]
        amounts = amounts[: chance.randint(1, 4)]
        shares, exact = percentages(amounts), [100 * a / sum(amounts) for a in amounts]
        assert sum(shares) == 100
        assert min(shares) >= 1
        slack = 1 + sum(share < 1 for share in exact)
        assert all(abs(a - b) < slack for a, b in zip(shares, exact))


@pytest.mark.parametrize(
    ("n", "text"),
    [(7, "7"), (7.0, "7"), (253.4083, "253.41"), (3.5, "3.5"), (9.999, "10"), (0.0012, "0.001")]
    + [(8124, "8124"), (48842, "48,842"), (1234567.125, "1,234,567.13")],
)
def test_counts_and_weights(n, text):
    assert Legend([]).count(n) == text


def test_large_thresholds_and_predictions_are_grouped_but_years_are_not():
    tree = grow(
        table([-250000.0, 1250000.0], income=[120000.0, 130000.0]), Settings("squared_error")
    )
    legend = Legend([])
    assert legend.question(tree, tree.root.question, 1) == "income > 125,000"
    assert [legend.leaf(tree, leaf) for leaf in tree.leaves] == ["-250,000", "1,250,000"]
    tree = grow(table("ab", year=[2018.0, 2020.0]))
    assert legend.question(tree, tree.root.question) == "year ≤ 2019"


def regression(targets, depth=5):
    xs = [float(x) for x in range(len(targets))]
    return grow(table([float(t) for t in targets], x=xs), Settings("squared_error", depth))


@pytest.mark.parametrize(
    ("targets", "depth", "texts"),
    [
        ([3300, 3350, 7000, 7000], 1, ["3325", "7000"]),
        ([1, 2, 2, 30, 30, 31], 1, ["1.7", "30.3"]),
        ([3, 3.5, 20, 21], 1, ["3.25", "20.5"]),
        ([0.21, 0.43, 0.65, 1e6], 5, ["0.21", "0.43", "0.65", "1000000"]),
        ([-5, 0.1 + 0.2 - 0.3, 5], 5, ["-5", "0", "5"]),
        ([1e-100, 3e-100], 1, ["1e-100", "3e-100"]),
        ([1e150 / 3, 1e150], 1, ["3.33e149", "1e150"]),
        ([0, 0], 1, ["0"]),
    ],
)
def test_a_regression_prints_all_its_leaves_to_the_same_place(targets, depth, texts):
    tree = regression(targets, depth)
    assert [tree.prediction_text(leaf) for leaf in tree.leaves] == texts


@pytest.mark.parametrize("seed", range(20))
def test_a_leaf_loses_no_whole_digit_and_reads_the_same_everywhere(seed):
    chance, legend = random.Random(seed), Legend([])
    scale = 10.0 ** chance.randint(-4, 9)
    tree = regression([chance.uniform(-1, 3) * scale for _ in range(30)], 3)
    for leaf in tree.leaves:
        text, shown = tree.prediction_text(leaf), legend.prediction(tree, leaf)
        assert abs(float(text) - leaf.prediction) <= min(0.5, scale / 200)
        assert f": {text}  (" in as_text(tree)
        assert f">{shown}</tspan>" in tree_svg(tree)
        assert f": {shown} (" in nested_list(tree, tree.root, legend)


def test_each_of_a_hundred_classes_has_a_mark_of_its_own():
    classes = [*map(str, range(99)), "green"]
    legend = Legend(classes)
    assert len({legend.swatch(label) for label in classes}) == 100
    marks = re.findall(
        r'<path class="sl-solid (sl-k\d+" d="M0 0[^"]+)', tree_svg(one_leaf(classes))
    )
    assert len({mark for mark in marks if "0 0m" in mark}) == 100
    assert len({Legend(classes[:20]).style(label) for label in classes[:20]}) == 20
    assert len({outline(Legend(classes[:12]).shape(label), 5) for label in classes[:12]}) == 12


def test_the_colours_of_twenty_classes_lie_apart():
    picture = tree_svg(one_leaf([*map(str, range(20))]))
    colours = [*map(bytes.fromhex, re.findall(r"\.sl-k\d+\{color:#(\w+)", picture))]
    assert len(colours) == 20
    assert min(dist(*pair) for pair in combinations(colours, 2)) > 40


def test_a_small_card_sets_its_count_apart_from_its_class():
    tree = grow(table("0101010101", x=[float(x) for x in range(10)]))
    assert re.search(r">0</tspan></text><path[^>]*><text[^>]*>\(1\)<", "".join(drawn(tree).pieces))


def test_the_outline_says_where_gaps_go():
    tree = grow(table("aabb", x=[1.0, 2.0, 3.0, None]))
    items = nested_list(tree, tree.root, Legend(["a", "b"]))
    assert "<li>yes: a (2 a)</li><li>no, or a gap: b (2 b)</li>" in items


def test_a_class_named_after_a_colour_has_it():
    legend = Legend(["Blue", "cat", "red"])
    assert [legend.style(label) for label in legend.classes] == [1, 2, 0]
