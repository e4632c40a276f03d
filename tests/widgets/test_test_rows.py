"""Changing test rows changes nothing but test scores."""

import random

import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import splitlab
from splitlab.blocks.tree_block.prose_facts import fact_names
from splitlab.browser import worker_import
from splitlab.ui.features import Panel
from splitlab.ui.widget import create
from tests.course.support import mistakes_in
from tests.widgets.playgrounds import Student
from tests.widgets.twins import (
    BLOCKS,
    NUMBERS,
    ROLES,
    TABLE,
    csv_of,
    lesson_of,
    other_targets,
    rows_of,
    widget_of,
    with_other_test_rows,
)

ON_TEST_ROWS = (
    *("test_accuracy", "test_error", "test_baseline", "confusion", "precision", "recall"),
    *("false_positive_rate", "true_positives", "false_positives", "false_negatives"),
    *("true_negatives", "roc_auc", "average_precision", "contested"),
)
NEVER_ON_TEST_ROWS = ("permutation", "partial_dependence", "learning_curve", "compare_models")
SETS = {
    "validation": {},
    "folds": {"roles": ROLES.replace("v", "."), "folds": 3},
    "test alone": {"roles": ROLES.replace("v", ".")},
}
PROJECTED = {"target": "kind", "project": "pca", "features": ["a", "b", "amount"]}


def twins(seed, gaps=False):
    """The other test rows have other features, with a new word, and even a new class."""
    rows, chance = rows_of(seed), random.Random(seed)

    def change(row):
        cells = {"a": round(chance.uniform(0, 10), 2), "b": "" if gaps else chance.randint(0, 30)}
        kind = chance.choice(["maybe", other_targets(row)["kind"]])
        return other_targets(row) | cells | {"word": chance.choice("aqz"), "kind": kind}

    return rows, with_other_test_rows(rows, change)


def shape_of(tree):
    """A gap in a test row makes a question say where gaps go, but they go there anyway."""
    return [
        (
            node.rows,
            node.counts,
            node.prediction,
            node.question and (node.question.pivot, node.gaps()),
        )
        for node in tree.nodes
    ]


def all_but_test_scores(widget):
    facts = {name: widget.fact(name) for name in fact_names(widget) if name not in ON_TEST_ROWS}
    model = widget.experiment.model
    found = facts | {"trees": [shape_of(tree) for tree in model.members]}
    found["leaf texts"] = [widget.tree.prediction_text(leaf) for leaf in widget.tree.leaves]
    for panel in widget.cast(Panel):
        if panel.name in ("depth_chart", "cost_complexity", "round_errors"):
            result = panel.exact()
            lines = result if isinstance(result, list) else result.get("lines", [])
            found[panel.name] = [line for line in lines if line[0] != "test"]
        elif panel.name in NEVER_ON_TEST_ROWS:
            found[panel.name] = panel.exact() | {"refits": None}  # a new class takes a colour
    return found


@pytest.mark.slow
@pytest.mark.parametrize("sets", SETS)
@pytest.mark.parametrize("name", [*BLOCKS, "components"])
def test_in_a_block(tmp_path, name, sets):
    kind, options = BLOCKS.get(name, ("playground", PROJECTED))
    options = {key: options[key] for key in options if key != "decision_threshold"}
    options |= SETS[sets] | {"controls": ["all"], "explained_row": ROLES.index(".")}
    pair = twins(len(name), gaps=kind == "explorer")
    one, other = (widget_of(tmp_path, kind, options, rows) for rows in pair)
    assert one.fact("test_error") != other.fact("test_error")
    found = all_but_test_scores(one)
    assert found == all_but_test_scores(other)
    assert found["best_depth"] is not None
    assert "most_needed" in found


@pytest.mark.filterwarnings("ignore:7 cells have no value")
@pytest.mark.parametrize("name", [name for name in BLOCKS if name.startswith("table")])
def test_in_python(tmp_path, name):
    options = {key: value for key, value in BLOCKS[name][1].items() if key != "decision_threshold"}
    found, path = [], tmp_path / "rows.csv"
    new_rows = rows_of(99) + [row | {"b": None} for row in rows_of(98)]
    for rows in twins(1, gaps=True):
        path.write_text(csv_of(rows))
        model = splitlab.fit(path, **options, roles=ROLES, folds=3)
        scores = model.scores()
        test = scores.pop("test")
        found.append((test, (scores, model.classes, model.importance(), model.predict(new_rows))))
    assert found[0][0] != found[1][0] and found[0][1] == found[1][1]


def test_a_class_that_only_test_rows_have_is_never_the_positive_one(tmp_path):
    rows = with_other_test_rows(rows_of(0), lambda row: {"kind": "maybe"})
    widget = widget_of(tmp_path, "explorer", TABLE | {"controls": ["roc"]}, rows)
    widget.edit(positive_class="no")
    assert widget.fact("true_positives") == widget.fact("false_negatives") == 0


@pytest.mark.parametrize(
    ("fact", "options"),
    [
        ("best_depth", TABLE | {"controls": ["depth_chart"]}),
        ("best_alpha", TABLE | {"controls": ["cost_complexity"]}),
        ("best_leaves", TABLE | {"controls": ["cost_complexity"]}),
        ("best_round", NUMBERS | {"boosting": True}),
        ("best_error", NUMBERS | {"boosting": True}),
    ],
)
def test_with_only_a_test_set_there_is_no_best(tmp_path, fact, options):
    options, files = options | {"roles": ROLES.replace("v", ".")}, {"rows.csv": csv_of(rows_of(0))}
    claimed = options | {"expect": {fact: {"min": 0}}}
    prose = "\nIt is {{ it.%s }}.\n" % fact
    for text in (lesson_of("explorer", claimed), lesson_of("explorer", options) + prose):
        (mistake,) = mistakes_in(tmp_path, text, files)
        assert "a test set chooses nothing" in mistake and "`folds: 5`" in mistake
    for remedy in ({"folds": 3}, {"roles": ROLES}):
        assert mistakes_in(tmp_path, lesson_of("explorer", claimed | remedy) + prose, files) == []


def test_the_best_round_by_folds_has_the_best_mean_of_the_folds():
    options = {"generate": {"shape": "wave", "n": 40, "noise": 4}, "test_share": 0.2, "folds": 3}
    student = Student(**options, boosting={"rounds": 8, "learning_rate": 0.6}, max_depth=2)
    widget, means = student.widget, []
    best, error = widget.fact("best_round"), widget.fact("best_error")
    for rounds in range(9):
        widget.edit(rounds=rounds)
        means.append(widget.fact("fold_mean"))
    assert 0 < best < 8 and (best, error) == (np.argmin(means), pytest.approx(min(means)))


def assert_components_of_training_rows(points, rows, roles):
    values = np.array([[row[name] for name in PROJECTED["features"]] for row in rows])
    reference = make_pipeline(StandardScaler(), PCA(2)).fit(values[[r == "." for r in roles]])
    found = np.array([point[:2] for point in points])
    np.testing.assert_allclose(np.abs(found), np.abs(reference.transform(values)), atol=1e-9)


def test_components_are_those_of_the_training_rows(tmp_path):
    widget = widget_of(tmp_path, "playground", PROJECTED, rows_of(0))
    assert_components_of_training_rows(widget.plot.points, rows_of(0), ROLES)


def test_so_are_those_of_an_imported_file():
    student = Student(test_share=0.3, validation_share=0.2, split_seed=4, controls=["import_file"])
    data = csv_of(rows_of(0)).encode()

    def answer():
        student.do(
            "import_file.answered", worker_import.read(student.asked("read_file")[-1][0], data)
        )

    student.do("import_file.opened", "rows.csv")
    answer()
    for choice in ("target:kind", "project:on"):
        student.do("import_file.choose", choice)
        answer()
    student.do("import_file.read", "deliver")
    answer()
    state = student.widget.state
    assert_components_of_training_rows(state["points"], rows_of(0), state["roles"])


def test_work_on_the_components_of_all_rows_still_opens(tmp_path):
    """Held-out rows that are far out swing the components, and so where every point lies."""
    rows = with_other_test_rows(rows_of(0), lambda row: {"a": row["b"] * 3, "b": -row["b"] * 9})
    rows[1] |= {"amount": 400}
    former = widget_of(tmp_path, "playground", PROJECTED | {"roles": "." * len(ROLES)}, rows)
    corners = [[axis[end] for axis in former.state["axes"]] + ["no"] for end in ("low", "high")]
    points = corners + former.state["points"][2:]
    widget = widget_of(tmp_path, "playground", PROJECTED, rows)
    reopened = create("playground", widget.spec)
    reopened.restore({"state": {"points": points}})
    assert reopened.plot.points == points
