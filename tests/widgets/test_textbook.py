"""ID3, C4.5, CART, pruning, class weights and AdaBoost, as lessons and students use them."""

import json
import math
import random
import re

import pytest

from splitlab.assets.modules import Modules
from splitlab.authoring.block import BlockError
from splitlab.blocks.explorer.options import ExplorerBlock
from splitlab.blocks.tree_block.prose_facts import BlockFacts
from splitlab.experiment import validation
from splitlab.trees.export import as_json
from splitlab.trees.pruning import pruning_path, without
from splitlab.trees.runtime import finish
from splitlab.ui.widget import create
from tests.course.support import render_lesson
from tests.support.runtimes import run_everywhere
from tests.trees.samples import WEATHER
from tests.widgets.monkey import Monkey
from tests.widgets.playgrounds import Strict, Student, source_of, spec_of
from tests.widgets.test_tables import do, text

NAMES = [column.name for column in WEATHER.columns] + ["play"]
ROWS = [[*WEATHER.row(row), WEATHER.targets[row]] for row in WEATHER.rows()]
RECIPES = {
    "id3": {"algorithm": "id3"},
    "c4.5": {"algorithm": "c4.5", "class_weight": "balanced"},
    "cart": {"algorithm": "cart", "pruning": "reduced_error"},
    "forest": {"algorithm": "c4.5", "forest": {"trees": 3}, "class_weight": {"a": 2}},
    "adaboost": {"branches": "multiway", "boosting": {"method": "adaboost", "rounds": 3}},
    "log loss": {"missing": "fractional", "boosting": {"method": "log_loss", "rounds": 2}},
    "regression": {"algorithm": "id3", "criterion": "squared_error", "missing": "fractional"},
}


def spec(rows=ROWS, columns=NAMES, **options):
    block = ExplorerBlock.model_validate({"id": "test", "columns": columns, "rows": rows} | options)
    return json.loads(json.dumps(block.build(Strict()).spec))


def explorer(*table, **options):
    return create("explorer", spec(*table, **options))


def gappy(size=40, regression=False):
    chance, rows = random.Random(size), []
    for _ in range(size):
        row = [
            chance.randrange(9),
            chance.choice(["p", "q", "<r>", "s, t"]),
            chance.choice("uvwxyz"),
        ]
        target = row[0] + 4 * (row[1] in "pq") + chance.gauss(0, 2)
        target = round(target, 1) if regression else "abc"[(target > 5) + (target > 9)]
        rows.append([None if chance.random() < 0.12 else cell for cell in row] + [target])
    return rows, ["x", "word", "other", "y"]


def test_id3_on_the_weather_table_shows_the_books_gains_and_works_them_out():
    widget = explorer(algorithm="id3", expect={"leaves": 5, "root": "outlook", "algorithm": "id3"})
    gains = text(do(widget, "settle")["gains"])
    assert "Each word has a branch of its own." in gains
    assert "outlook 0.247 temperature 0.029 humidity 0.152 wind 0.048" in gains
    assert "All rows 5 no, 9 yes 0.940 overcast 4 yes 0.000 rain 2 no, 3 yes 0.971" in gains
    assert "0.940 − (4/14 × 0.000 + 5/14 × 0.971 + 5/14 × 0.971) = 0.247 bits" in gains
    assert "(7/14 × 0.985 + 7/14 × 0.592) = 0.152" in text(do(widget, "sums.column", "2")["gains"])


def test_the_default_says_why_its_gain_is_not_the_books():
    gains = text(do(explorer(), "settle")["gains"])
    assert "The best word is set against the rest. outlook = overcast 0.226" in gains


def test_gain_ratio_is_worked_out_wherever_a_gain_is():
    parts = do(widget := explorer(algorithm="c4.5", open="why"), "trial.toggle")
    assert "split information of 1.577, that is a gain ratio of 0.156" in parts["caption"]
    assert "outlook 0.156 temperature (gain below the mean) 0.019" in text(parts["gains"])
    assert "outlook 0.247 / 1.577 0.156 chosen" in text(parts["panel"])
    assert "0.152. C4.5 chooses outlook, with 0.156." in do(widget, "trial.column", "2")["panel"]


def test_an_algorithm_is_only_defaults_and_a_student_can_change_it():
    widget = explorer(algorithm="c4.5", pruning=None, max_depth=3, open="algorithm")
    keys = ("criterion", "branches", "missing", "pruning", "min_samples_branch", "max_depth")
    assert [widget.state[k] for k in keys] == ["gain_ratio", "multiway", "fractional", "none", 2, 3]
    assert "CART always makes two branches" in do(widget, "algorithm.set", "cart")["panel"]
    assert [widget.state[k] for k in keys] == ["gini", "subsets", "best_side", "none", 0, 30]
    assert "Own choices" in do(widget, "algorithm.gaps", "fractional")["panel"]


def test_the_prose_walks_down_many_branches(tmp_path):
    block = json.dumps({"id": "w", "columns": NAMES, "rows": ROWS, "algorithm": "c4.5"})
    widget = render_lesson(tmp_path, f"```explorer\n{block}\n```").blocks["w"].widget
    root = BlockFacts(widget).root
    assert (root.branches["sunny"].feature, root.branches["overcast"].n) == ("humidity", 4)
    assert (root.gain_ratio, root.best_gain_ratio("wind")) == pytest.approx(
        (0.156, 0.049), abs=1e-3
    )


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        ({"pruning": "pre"}, "give a `validation_share`"),
        (
            {"algorithm": "c4.5", "criterion": "entropy", "boosting": {"method": "log_loss"}},
            "numbers",
        ),
        ({"class_weight": {"maybe": 2}}, "no class `maybe`; the classes are no, yes"),
        ({"class_weight": {"no": 0}}, "from 0.000001"),
        ({"by_hand": {"root": "outlook"}}, "needs `branches: multiway`"),
        ({"what_if": {"ratio": {"criterion": "gain_ratio"}}}, "needs the control `algorithm`"),
    ],
)
def test_what_cannot_work_is_refused(options, problem):
    with pytest.raises(BlockError, match=problem):
        spec(**options)


def test_a_block_needs_none_of_it_unless_it_asks():
    def needed(**options):
        names = ["splitlab.blocks.explorer.widget", *[f[0] for f in spec(**options)["features"]]]
        return [module.name for module in Modules().closure(names) if "textbook" in module.name]

    assert needed() == needed(forest=True) == needed(boosting={"method": "log_loss"}) == []
    assert "splitlab.trees.textbook.splitter" in needed(criterion="gain_ratio")
    assert "splitlab.trees.textbook.splitter" not in needed(class_weight="balanced")


@pytest.mark.parametrize(
    ("branches", "cuts", "leaves"),
    [
        ("multiway", {"root": "outlook", "2": "wind", "3": "humidity = high"}, 5),
        ("subsets", {"root": "outlook in [rain, sunny]", "yes": 'wind in ["weak"]'}, 3),
    ],
)
def test_cuts_by_hand_can_be_written_and_copied(branches, cuts, leaves, tmp_path):
    widget = explorer(branches=branches, by_hand=cuts)
    copy = render_lesson(tmp_path, source_of(widget)).blocks["test"].widget
    assert (len(copy.tree.leaves), as_json(copy.tree)) == (leaves, as_json(widget.tree))


def test_a_student_grows_and_prunes_many_branches_and_the_work_is_kept():
    options = {"algorithm": "c4.5", "by_hand": True, "controls": ["default", "prune"]}
    widget = explorer(**options)
    for column in "032":
        do(widget, "hand.column", column)
        do(widget, "hand.cut")
    assert (len(widget.tree.leaves), widget.fact("accuracy")) == (5, 1)
    do(widget, "select", "r" + widget.tree.cuts[1].path)
    do(widget, "prune.cut")
    again = explorer(**options)
    again.restore(json.loads(json.dumps(widget.snapshot())))
    again.finished()
    assert (again.state["pruned"], as_json(again.tree)) == (["2"], as_json(widget.tree))


def test_rules_and_the_probe_tell_of_gaps_and_of_words_without_a_branch():
    rows = [list(row) for row in ("pua", "pua", "pvb", "qub", "qvb", "qwb", "qub", "qub")]
    widget = explorer(rows, list("cdy"), algorithm="id3", missing="fractional", open="rules")
    assert "If c = p and d is any other word, then a" in do(widget, "probe.toggle")["panel"]
    story = "c? P. d? No row here has that word. So the tree predicts a."
    assert story in do(widget, "probe.set", "1:w")["panel"]
    story = "d? That is a gap, so it goes every way. Its 2 leaves come to 67% a, 33% b."
    assert story in do(widget, "probe.set", "1:")["panel"]


@pytest.mark.parametrize("method", ["pre", "reduced_error", "pessimistic"])
def test_stepping_through_the_decisions_ends_at_the_pruned_tree(method):
    options = {"pruning": method, "validation_share": 0.3, "open": "pruning"}
    widget = explorer(*gappy(70), branches="multiway", **options)
    count, sizes = widget.finished() and widget.fact("decisions"), []
    for number in range(1, count + 1):
        caption = text(do(widget, "pruning.step", "1")["caption"])
        assert caption.startswith(f"Decision {number} of {count}")
        assert widget.node.question
        errors = re.search(r": ([\d.]+) as a leaf, ([\d.]+) with", caption)
        leaf, kept = (0, 0) if "No validation row" in caption else map(float, errors.groups())
        stays = widget.tree.node(widget.node.path)
        assert ("stays" in caption) == (leaf > kept + 0.1 * (method == "pessimistic"))
        assert "stays" in caption or not stays.question
        sizes.append(len(widget.shown.leaves))
    assert method == "pre" or sizes == sorted(sizes, reverse=True)
    do(widget, "pruning.step", "1")
    assert widget.shown is widget.tree
    assert count > 2 and len(widget.tree.leaves) < widget.fact("unpruned_leaves")


def test_a_decision_counts_no_row_one_row_and_many_in_plain_words():
    widget = explorer(*gappy(70), pruning="reduced_error", validation_share=0.3, max_depth=12)
    count = widget.finished() and widget.fact("decisions")
    told = " ".join(text(do(widget, "pruning.step", "1")["caption"]) for _ in range(count))
    assert "No validation row comes" in told and "on 1 validation row:" in told
    assert re.search(r"on \d+ validation rows", told)
    assert not re.search(r"on [01] validation rows", told)


@pytest.mark.parametrize("missing", ["best_side", "fractional"])
def test_the_charts_score_the_very_trees_that_they_stand_for(missing):
    widget = explorer(*gappy(80), branches="multiway", missing=missing, test_share=0.4)
    experiment, tree = widget.finished(), widget.tree
    rows, learning = experiment.partition.sets["test"], experiment.partition.learning

    def score(tree):
        guesses = tree.predictions(tree.data)
        return sum(guesses[row] == tree.data.targets[row] for row in rows) / len(rows)

    path = pruning_path(tree)
    cuts = [[cut for link in path[:at] for cut in link.cuts] for at in range(len(path) + 1)]
    expected = [score(without(tree, gone)) for gone in cuts]
    assert finish(validation.scores_while_pruning(tree, path, rows)) == pytest.approx(expected)
    expected = [
        score(without(tree, [n.path for n in tree.cuts if len(n.path) == depth]))
        for depth in range(5)
    ]
    assert finish(validation.scores_by_depth(experiment, learning, [rows], 4)) == [expected]


def test_class_weights_change_the_counts_and_say_so():
    widget = explorer(class_weight={"no": 3}, max_depth=0)
    assert "weights: no × 3, yes × 1" in do(widget, "settle")["status"]
    assert (widget.tree.root.counts, widget.fact("correct")) == ([15, 9], 5)
    do(widget, "class_weight.set", "balanced")
    assert widget.tree.root.counts == pytest.approx([7, 7])


def test_adaboost_starts_with_stumps_and_shows_alpha_and_the_weights_as_sizes():
    points = {
        "red": [[x, 15] for x in (2, 5, 8, 20, 23, 26)],
        "blue": [[x, 15] for x in (11, 14, 17, 29)],
    }
    student = Student(points=points, boosting={"method": "adaboost", "rounds": 0}, open="adaboost")
    assert (student.widget.state["max_depth"], student.widget.state["learning_rate"]) == (1, 1)
    alike = student.sees("points")
    student.do("boosting.step", "1")
    assert student.widget.fact("alpha") == pytest.approx(math.log(7 / 3) / 2)
    assert "e = 0.300" in student.sees("caption")
    assert "α = ½ ln((1 − e) / e) = 0.424" in student.sees("caption")
    assert sorted(student.widget.actors["adaboost"].sizes()) == [0.8] * 7 + [1.3] * 3
    assert student.sees("points") != alike
    assert student.sees("table").count("weight 0.167") == 3


def test_adaboost_says_why_it_ends():
    assert "decides alone" in Student(boosting={"method": "adaboost"}).sees("caption")
    xor = {"red": [[5, 5], [25, 25]], "blue": [[5, 25], [25, 5]]}
    assert "than chance" in Student(points=xor, boosting={"method": "adaboost"}).sees("caption")


@pytest.mark.parametrize("recipe", [name for name in RECIPES if name != "regression"])
def test_every_models_class_shares_back_its_predictions(recipe):
    model = explorer(*gappy(), **RECIPES[recipe], validation_share=0.2).finished().model
    data = model.data
    for other in (None, data):
        shares = finish(model.class_shares(data.rows(), other))
        for own, label in zip(shares, model.predict(data), strict=True):
            assert (sum(own), own[data.classes.index(label)]) == pytest.approx((1, max(own)))


@pytest.mark.parametrize("recipe", RECIPES)
@pytest.mark.slow
def test_after_random_actions_all_is_as_in_a_block_made_afresh_from_its_source(recipe, tmp_path):
    table = gappy(30, recipe == "regression")
    widget = explorer(*table, **RECIPES[recipe], validation_share=0.2, controls=["all"])
    widget.features[:] = [f for f in widget.features if f.name not in ("compare_models", "halves")]
    monkey, chance = Monkey(widget, 1), random.Random(recipe)
    for _ in range(60):
        slots = chance.choice([["toolbar"], ["tabs"], ["stepper", "gains"], ["panel"], ["tree"]])
        row = chance.randrange(widget.sheet.size)
        edits = [("remove_row", str(row)), ("type", f"{row},0:{row % 7}")]
        action, value = chance.choice(
            chance.choice([monkey.controls(slots)] * 3 + [edits]) or edits
        )
        if action != "probe.set":
            widget.act(action, value)
        monkey.paint()
    widget.act("settle")
    source = source_of(widget).replace("controls: [all]", "controls: [held_out, cross_validation]")
    source = re.sub(r"(open|in_view): .*\n", "", source)
    copy = render_lesson(tmp_path, source).blocks["test"].widget
    assert copy.fact("training_error") == pytest.approx(widget.fact("training_error"))
    assert as_json(copy.tree) == as_json(widget.tree)


@pytest.mark.slow
def test_every_runtime_draws_the_same():
    specs = [
        ("explorer", spec(*gappy(30, name == "regression"), **options, validation_share=0.2))
        for name, options in RECIPES.items()
    ]
    specs += [("playground", spec_of(generate={"shape": "moons"}, **RECIPES["adaboost"]))]
    printed = run_everywhere(
        f"""
        import json
        from splitlab.ui.widget import create
        for kind, spec in json.loads({json.dumps(specs)!r}):
            widget = create(kind, spec)
            widget.at_rest()
            names = [feature.name for feature in widget.features]
            actions = [("tab", tab) for tab in ("why", "rules", "algorithm", "decisions", "rounds")]
            for action in actions + [("pruning.step", "1")] * ("pruning" in names):
                widget.act(*action)
                parts = widget.at_rest()
                print(json.dumps([parts[slot] for slot in sorted(parts)]))
            print(widget.source() and "copied")
        """,
        modules=[f[0] for _, own in specs for f in own["features"]]
        + ["splitlab.blocks.explorer.widget", "splitlab.blocks.playground.widget"]
        + ["splitlab.blocks.playground.pictures.cells"],
    )
    lines = {
        name: [line if line == "copied" else json.loads(line) for line in own.splitlines()]
        for name, own in printed.items()
    }
    assert len(lines["cpython"]) > 40
    for drawn in zip(*lines.values(), strict=True):
        for parts in zip(*drawn, strict=True):
            assert str(parts[1]).split("<") == str(parts[2]).split("<") == str(parts[0]).split("<")


def test_a_decision_chosen_while_the_tree_regrows_ends_with_the_old_tree():
    widget = explorer(*gappy(80), pruning="pessimistic", controls=["depth", "pruning"])
    widget.finished()
    widget.act("depth.set", "0")
    widget.act("pruning.step", "-1")
    assert "Decision" not in widget.at_rest()["caption"]
