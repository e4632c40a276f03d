"""A student grows a whole tree, and is marked node by node."""

import json
import random

import pytest

from splitlab.ui.widget import mark
from tests.course.support import mistakes_in, render_lesson
from tests.saved_work.classroom import Browser
from tests.support.courses import CHECKOUT
from tests.support.runtimes import run_python

FILES = {"weather.csv": (CHECKOUT / "lessons/data/weather.csv").read_bytes()}
FEATURES = "features: [outlook, temperature, humidity, wind]"
WEATHER = f"data: weather.csv\ntarget: play\n{FEATURES}\nalgorithm: id3"
SMALL = "columns: [x, twin, y]\nrows: [[1, p, a], [2, p, a], [6, q, b], [8, q, b]]"


def lesson(table, more=""):
    quiz = f"```quiz\nid: q\nquestion: Grow it.\nbuild: t\n{more}```\n"
    return f"```explorer\nid: t\n{table}\nshow_only: data\n```\n\n{quiz}"


def opened(folder, table, more=""):
    page = render_lesson(folder, lesson(table, more), FILES)
    return Browser().open(page.blocks["q"]), page.blocks["t"].widget


def ask(tab, key, column, pivot=None):
    tab.act("enter", f"{key} node:ask {column:03}")
    if pivot is not None:
        tab.act("enter", f"{key} pivot:{pivot}")


def leaf(tab, key, label):
    tab.act("enter", f"{key} node:leaf {tab.widget.spec['classes'].index(label):03}")


def share(tab):
    return mark("quiz", tab.widget.spec, json.loads(json.dumps(tab.widget.snapshot()))).share


def copy_tree(tab, tree, node, key="r"):
    """Through the page's own controls."""
    question = node.question
    if not question:
        if tree.data.regression:
            tab.act("enter", f"{key} node:leaf")
            return tab.act("enter", f"{key} says:{node.prediction:.3f}")
        return leaf(tab, key, node.prediction)
    ask(tab, key, question.column, question.pivot if question.numeric else None)
    values = tree.data.columns[question.column].values
    words, children = sorted({values[row] for row in node.rows} - {None}), node.children
    if not (question.numeric or question.multiway):
        places = [at for at, word in enumerate(words) if word in question.words()]
        if len(words) == 2:
            children = children if places == [1] else children[::-1]
        for at in places * (len(words) > 2):
            is_menu = tree.settings.branches == "binary"
            tab.act("enter", f"{key} word:{at}" if is_menu else f"{key} word {at}:on")
    for branch, child in enumerate(children):
        copy_tree(tab, tree, child, f"{key}/{question.column}.{branch}")
    return None


@pytest.mark.parametrize(
    "options",
    [
        "",
        "algorithm: id3",
        "algorithm: cart",
        "algorithm: c4.5\npruning: none",
        "class_weight: balanced\nmin_samples_leaf: 2",
        "criterion: squared_error",
    ],
)
@pytest.mark.parametrize("seed", range(5))
def test_the_engines_own_tree_earns_everything(tmp_path, options, seed):
    chance = random.Random(seed)
    targets = [1.5, 2, 7] if "squared" in options else "xyz"
    gaps = [None] * (seed % 2)
    options += "\nmissing: fractional" * len(gaps)
    rows = [
        [chance.choice(each) for each in ([*"pqrs", *gaps], [*range(6), *gaps], "uv", targets)]
        for _ in range(16)
    ]
    tab, block = opened(
        tmp_path, f"columns: [a, b, c, d]\nrows: {json.dumps(rows)}\nmax_depth: 3\n{options}"
    )
    copy_tree(tab, block.tree, block.tree.root)
    tab.act("check")
    assert (share(tab), tab.state()) == (1, "passed")


@pytest.mark.parametrize(("column", "pivot"), [(0, "2"), (0, "5,9"), (0, "4"), (1, None)])
def test_any_tied_question_and_any_threshold_that_parts_the_rows_alike(tmp_path, column, pivot):
    tab, _ = opened(tmp_path, SMALL)
    ask(tab, "r", column, pivot)
    for branch, label in enumerate("ba" if column else "ab"):
        leaf(tab, f"r/{column}.{branch}", label)
    assert share(tab) == 1


def test_below_a_wrong_question_the_students_own_rows_count(tmp_path):
    tab, _ = opened(tmp_path, SMALL)
    ask(tab, "r", 0, "1")
    leaf(tab, "r/0.0", "a")
    assert share(tab) == pytest.approx(1 / 5)  # three nodes are still to grow
    ask(tab, "r/0.1", 0, "3")
    leaf(tab, "r/0.1/0.0", "a")
    leaf(tab, "r/0.1/0.1", "b")
    assert share(tab) == pytest.approx(4 / 5)
    tab.act("check")
    assert "Another question is better here." in tab.markup()
    assert [(f.label, f.given) for f in tab.widget.marking().findings][2:4] == [
        ("x &gt; 1", "x ≤ 3"),
        ("x &gt; 1, x ≤ 3", "a"),
    ]


def test_neither_stopping_short_nor_needless_questions_pay(tmp_path):
    tab, _ = opened(tmp_path, SMALL)
    leaf(tab, "r", "a")
    assert share(tab) == 0
    ask(tab, "r", 0, "4")
    leaf(tab, "r/0.1", "b")
    ask(tab, "r/0.0", 0, "1")
    for branch in "01":
        leaf(tab, f"r/0.0/0.{branch}", "a")
    assert share(tab) == pytest.approx(2 / 3)


def test_answers_below_a_question_come_back_with_it(tmp_path):
    tab, block = opened(tmp_path, WEATHER)
    copy_tree(tab, block.tree, block.tree.root)
    ask(tab, "r", 3)
    assert share(tab) == 0
    ask(tab.reloaded(), "r", 0)
    assert share(tab.reloaded()) == 1


def test_gains_are_asked_for_and_shown_only_with_the_answer(tmp_path):
    """Quinlan's weather table, whose gains at the root every textbook gives."""
    tab, block = opened(tmp_path, WEATHER, "gains: true\n")
    copy_tree(tab, block.tree, block.tree.root)
    assert share(tab) == pytest.approx(8 / 11)
    for column, gain in enumerate(["0.247", "0.029", "0.151", "0.4"]):
        tab.act("enter", f"r gain {column}:{gain}")
    tab.act("check")
    assert share(tab) == pytest.approx(8.75 / 11)
    assert "0.048" not in tab.markup()
    assert tab.click("Show the answer")
    assert all(f"gains {gain}" in tab.markup() for gain in ("0.048", "0.971", "0.571", "0.020"))


def test_any_clicks_and_any_saved_work_give_a_mark_or_a_refusal(tmp_path):
    tab, chance = (
        opened(tmp_path, WEATHER.replace("id3", "cart"), "gains: true\n")[0],
        random.Random(0),
    )
    fields = ["node:ask 000", "node:ask 001", "node:leaf 000", "node:", "word 0:on", "word:1"]
    for _ in range(150):
        key = chance.choice([*tab.widget.answer.given, "r", "r/0.0", "r/0.1", "r/1.0", "x"])
        tab.act("enter", f"{key} {chance.choice([*fields, 'pivot:1', 'gain 0:<b>', 'says:x'])}")
        assert 0 <= tab.widget.marking().share <= 1
        assert "<b><" not in tab.widget.answer.markup(True, False)
    for bad in ([], {"r": 1}, {"r": {"ask": 9}}, {"r": {"pivot": [1]}}, {"r": {"gains": []}}):
        with pytest.raises(ValueError):
            tab.widget.restore({"given": bad, "checked": False, "revealed": False})


def test_the_page_marks_as_the_build_does(tmp_path):
    tab, block = opened(tmp_path, WEATHER, "gains: true\n")
    copy_tree(tab, block.tree, block.tree.root)
    ask(tab, "r/0.2", 3)
    work = json.dumps([tab.widget.spec, tab.widget.snapshot()])
    program = f"""
        import json
        from splitlab.ui.widget import mark
        print(mark("quiz", *json.loads({work!r})).share)
    """
    assert float(run_python(program, "micropython", tab.widget.modules())) == pytest.approx(
        share(tab)
    )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("show_only: data", "", "`t` must stand above, with `show_only: data`."),
        ("build: t", "build: tt", "Did you mean `t`?"),
        ("build: t", "build: [t]", "`build` is the id of a playground or an explorer"),
        ("algorithm: id3", "forest: {trees: 2}", "`t` must be one tree as it grows"),
        ("build: t", "build: t\nanswer: 1", "just one of `answer`, `build`."),
    ],
)
def test_an_authors_mistakes_are_told(tmp_path, old, new, message):
    [mistake] = mistakes_in(tmp_path, lesson(WEATHER).replace(old, new), FILES)
    assert message in mistake
