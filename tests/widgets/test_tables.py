"""Every feature that needs no plot, on a table."""

import json
import random
import re
from pathlib import Path

import numpy as np
import pytest
from sklearn.metrics import confusion_matrix

from splitlab.blocks.explorer.options import ExplorerBlock
from splitlab.blocks.tree_block.prose_facts import fact_names
from splitlab.trees import core
from splitlab.ui.features import Panel
from splitlab.ui.widget import create
from tests.course.support import mistakes_in, render_lesson
from tests.support.runtimes import run_everywhere
from tests.widgets.monkey import Monkey
from tests.widgets.playgrounds import Strict, Student, source_of

PENGUINS = (Path(__file__).parents[2] / "lessons/data/penguins.csv").read_bytes()
MODELS = {
    "tree": {},
    "forest": {"forest": {"trees": 4}},
    "boosting": {"boosting": {"method": "log_loss", "rounds": 2}},
    "regression": {"criterion": "squared_error"},
    "regression forest": {"criterion": "squared_error", "forest": {"trees": 3}},
    "boosted regression": {"boosting": {"rounds": 2}},
}
JUDGED = {
    "test_share": 0.2,
    "validation_share": 0.2,
    "folds": 3,
    "noise_columns": 1,
    "max_depth": 3,
}
every_model = pytest.mark.parametrize("model", MODELS)


def rows_for(model, size=30, seed=0):
    chance, rows = random.Random(seed), []
    for _ in range(size):
        x, word = round(chance.uniform(0, 9), 1), chance.choice(["p", "q", "<r>"])
        target = x + 3 * (word == "p") + chance.gauss(0, 1.5)
        target = round(target, 2) if "regression" in model else "abc"[(target > 4) + (target > 7)]
        rows.append([None if chance.random() < 0.1 else x, word, target])
    return rows


def explorer(model="tree", rows=None, **options):
    table = {"columns": ["x", "word", "y"], "rows": rows or rows_for(model)}
    block = ExplorerBlock.model_validate({"id": "test"} | table | MODELS[model] | options)
    return create("explorer", json.loads(json.dumps(block.build(Strict()).spec)))


def do(widget, action, value=""):
    widget.act(action, value)
    return {slot: "".join(part) for slot, part in widget.at_rest().items()}


def text(markup):
    return " ".join(re.sub("<[^>]*>", " ", markup).split())


def facts(widget, but=()):
    widget.finished()
    return {name: widget.fact(name) for name in fact_names(widget) if name not in but}


@pytest.mark.parametrize(
    "model", [{}, {"forest": {"trees": 5}}, {"boosting": {"method": "log_loss", "rounds": 3}}]
)
def test_the_same_rows_give_the_same_facts_in_a_table_and_in_a_plot(model):
    shape = {"shape": "moons", "n": 40, "noise": 4}
    points = sorted(Student(generate=shape).widget.plot.points, key=lambda point: point[2])
    written = {label: [p[:2] for p in points if p[2] == label] for label in ("blue", "red")}
    options = JUDGED | model | {"label_noise": 0.1, "row_id": "shuffled", "ccp_alpha": 0.01}
    options["controls"] = ["depth_chart", "confusion", "permutation", "compare_models"]
    block = ExplorerBlock.model_validate({"columns": list("xyc"), "rows": points} | options)
    in_table = facts(create("explorer", block.build(Strict()).spec))
    in_plot = facts(Student(points=written, **options).widget)
    shared = in_table.keys() & in_plot.keys()
    assert len(shared) > 55
    assert {name: in_table[name] for name in shared} == {name: in_plot[name] for name in shared}


@every_model
def test_scores_and_baselines_are_those_of_the_predictions_on_each_set(model):
    widget = explorer(model, **JUDGED)
    data, regression = widget.finished().data, "regression" in model
    predictions, sets = widget.experiment.model.predict(data), widget.pending.partition.sets
    known = [data.targets[row] for row in sets["training"]]
    guess = np.mean(known) if regression else max(sorted(known), key=known.count)
    for role in ("validation", "test"):
        for fact, guesses in (("error", predictions), ("baseline", [guess] * data.size)):
            pairs = [(guesses[row], data.targets[row]) for row in sets[role]]
            errors = np.mean([(a - b) ** 2 if regression else a != b for a, b in pairs])
            expected = 1 - errors if fact == "baseline" and not regression else errors
            assert widget.fact(f"{role}_{fact}") == pytest.approx(expected)
    assert "baseline" in do(widget, "settle")["status"]


@every_model
@pytest.mark.slow
def test_after_random_actions_all_is_as_in_a_block_made_afresh_from_its_source(model, tmp_path):
    widget = explorer(model, **JUDGED, controls=["all"])
    widget.features[:] = [f for f in widget.features if f.name not in ("compare_models", "halves")]
    monkey, chance = Monkey(widget, 1), random.Random(model)
    for _ in range(40):
        slots = chance.choice([["toolbar"], ["tabs", "stepper"], ["panel"], ["tree"]])
        row = chance.randrange(widget.sheet.size)
        edits = [("remove_row", str(row)), ("add_row", ""), ("type", f"{row},0:{row % 7}")]
        action, value = chance.choice(chance.choice([monkey.controls(slots), edits]) or edits)
        if action != "probe.set":
            widget.act(action, value)
        monkey.paint()
    widget.act("settle")
    source = source_of(widget).replace("controls: [all]", "controls: [held_out, cross_validation]")
    source = re.sub(r"open: .*\n", "", source)
    copy = render_lesson(tmp_path, source).blocks["test"].widget
    assert copy.detail() == widget.detail()
    for fact in ("training_error", "test_error", "validation_error", "fold_mean"):
        assert copy.fact(fact) == pytest.approx(widget.fact(fact))


def test_rows_show_their_set_and_keep_it_with_their_fold_and_noise_through_edits():
    widget = explorer(**JUDGED, open="cross_validation")

    def kept():
        state, data = widget.state, widget.pending.data
        return list(zip(state["roles"], state["fold_of"], data.columns[2].values))

    before, parts = kept(), do(widget, "settle")
    names = {".": "training", "v": "validation", "t": "test"}
    shown = re.findall(r'data-set="(training|validation|test)"', parts["rows"])
    assert shown == [names[role] for role, _, _ in before[:10]]
    assert text(parts["head"]) == "Row Set Fold x word noise 1 y Remove"
    do(widget, "remove_row", "3")
    do(widget, "add_row")
    do(widget, "type", "0,0:8")
    assert kept()[:-1] == before[:3] + before[4:]
    assert kept()[-1][0] == "."
    do(widget, "held_out.move", "29:test")
    assert widget.fact("test_points") == [role for role, _, _ in kept()].count("t") > 5


def test_the_confusion_matrix_of_a_forest_on_a_real_table_is_scikit_learns(tmp_path):
    block = "```explorer\nid: p\ndata: p.csv\ntarget: species\nforest: {trees: 5}\n"
    block += "max_depth: 2\ntest_share: 0.4\ncontrols: [confusion]\n```"
    widget = render_lesson(tmp_path, block, {"p.csv": PENGUINS}).blocks["p"].widget
    data, rows = widget.experiment.data, widget.pending.partition.sets["test"]
    guesses = widget.experiment.model.predict(data)
    expected = confusion_matrix([data.targets[r] for r in rows], [guesses[r] for r in rows])
    assert [list(row.values()) for row in widget.fact("confusion").values()] == expected.tolist()


def test_a_probe_row_is_traced_to_its_leaf_and_changes_no_work():
    rows = [
        [1, "p", "a"],
        [2, "p", "a"],
        [8, "p", "b"],
        [9, "q", "c"],
        [7, "q", "c"],
        [6, "p", "b"],
    ]
    widget = explorer(rows=rows, open="probe")
    assert "x ≤ 4? Yes. So the tree predicts a." in do(widget, "probe.toggle")["panel"]
    do(widget, "probe.set", "0:7,5")
    parts = do(widget, "probe.set", "1:q")
    assert "x ≤ 4? No. word = p? No. So the tree predicts c." in parts["panel"]
    assert "sl-route" in parts["tree"]
    assert "x ≤ 4? No." in do(widget, "probe.set", "0:")["panel"]  # a gap follows the crowd
    do(widget, "probe.set", "0:many")
    assert "takes a number" in widget.requests[-1][1][0]
    assert widget.snapshot() is None


@pytest.mark.parametrize("seed", range(8))
def test_the_spread_puts_each_branchs_rows_on_its_own_side_of_the_cut(seed):
    widget = explorer(rows=[row for row in rows_for("tree", 80, seed) if row[0] is not None])
    for node in widget.tree.cuts:
        picture = do(widget, "select", "r" + node.path)["gains"].partition("sl-spread")[2]
        cut = int(re.search(r'sl-best"[^>]* d="M(\d+)', picture)[1])
        bars = [(int(x), float(h)) for x, h in re.findall(r"M(\d+) [\d.]+v-([\d.]+)h", picture)]
        left = sum(height for x, height in bars if x < cut)
        assert left / sum(h for _, h in bars) == pytest.approx(
            node.children[0].n / node.n, abs=0.02
        )
        assert "<r>" not in picture


@pytest.mark.parametrize("model", ["tree", "regression"])
def test_sealed_rows_show_no_target_on_screen_or_on_paper_until_the_score_is_opened(model):
    widget = explorer(model, test_share=0.3, sealed_test=True, controls=["held_out"])
    tested = [role == "t" for role in widget.state["roles"]]

    def hidden(rows):
        cells = re.findall(r'sl-target">(.*?)</td>', "".join(rows))
        return [
            set(re.findall(r'(?:>|value=")([a-z]+|[\d.]+)[<"]', c)) - {"1"} == {"sealed"}
            for c in cells
        ]

    assert hidden(widget.at_rest()["rows"]) == tested[:10] != [False] * 10
    assert hidden(widget.on_paper()["all_rows"]) == tested
    assert not any(hidden(do(widget, "held_out.reveal")["rows"]))


def test_a_test_score_opens_at_once_while_the_first_fit_still_goes_on():
    options = {"test_share": 0.3, "sealed_test": True, "forest": {"trees": 25}}
    widget = explorer(
        rows=rows_for("tree", 200), controls=["held_out", "confusion"], open="held_out", **options
    )
    widget.act("held_out.reveal")
    assert "The test score is open" in widget.parts()["panel"] and not widget.fitted
    sealed = do(widget, "undo")["panel"]
    assert re.findall(r'data-click="confusion.show" data-value="(\w+)"', sealed) == ["training"]


def test_the_charts_mark_the_best_tree_and_the_smallest_within_one_standard_error():
    widget = explorer(rows=rows_for("tree", 150), max_depth=8, controls=["all"], folds=5)
    for name, key in (("depth_chart", "depth"), ("cost_complexity", "leaves")):
        result = widget.actors[name].exact()
        means, sizes = dict(result["lines"])["folds"], result.get("leaves", range(13))
        best = int(np.argmax(np.round(means, 9)))
        within = next(at for at, m in enumerate(means) if m >= means[best] - result["errors"][best])
        assert widget.fact("best_depth" if key == "depth" else "cv_leaves") == sizes[best]
        assert widget.fact(f"simplest_{key}") == sizes[within] <= sizes[best]
        panel = do(widget, "tab", widget.actors[name].tab)["panel"]
        assert all(words in panel for words in ("one standard error", "±", "baseline"))


def test_the_comparison_foretells_each_models_own_cross_validation():
    controls = ["model", "compare_models", "cross_validation", "rounds"]
    widget = explorer(rows=rows_for("tree", 50), folds=3, max_depth=3, controls=controls)
    compared = widget.fact("compared")
    assert len(set(compared.values())) > 2
    for model, score in compared.items():
        do(widget, "model.set", model)
        do(widget, "rounds.set", "25")
        assert widget.fact("fold_mean") == pytest.approx(score)


def test_the_comparison_by_recall_with_deeper_forests_is_that_of_each_folds_own_model():
    rows = [[x % 7, x * x % 11, "ill" if x * 37 % 10 < 4 else "well"] for x in range(60)]
    controls = ["model", "depth", "compare_models", "cross_validation"]
    options = {"columns": ["a", "b", "is"], "rows": rows, "folds": 3, "controls": controls}
    widget = explorer(**options, max_depth=1, compare_recall="ill", compare_depth=6)
    compared, leads, alarms = (widget.fact(f"compared{end}") for end in ("", "_leads", "_alarms"))
    recalls = {}
    for model, depth in (("tree", "1"), ("bagging", "6")):
        do(widget, "model.set", model)
        do(widget, "depth.set", depth)
        counts = []
        for fold, (_, held_out) in enumerate(widget.finished().partition.folds, 1):
            do(widget, "cross_validation.show", str(fold))
            said = [widget.finished().predict(rows[row][:2]) for row in held_out]
            counts.append(confusion_matrix([rows[row][2] for row in held_out], said))
        recalls[model] = np.array([each[0, 0] / each[0].sum() for each in counts])
        assert compared[model] == pytest.approx(recalls[model].mean())
        assert alarms[model] == sum(each[1, 0] for each in counts)
    gaps = recalls["bagging"] - recalls["tree"]
    assert gaps.any()
    assert leads["bagging"] == pytest.approx(
        {"mean": gaps.mean(), "error": gaps.std(ddof=1) / 3**0.5}
    )


def test_a_page_shows_the_builds_charts_and_fits_nothing_until_it_must(monkeypatch):
    options = {"test_share": 0.2, "folds": 3, "controls": ["default", "depth_chart", "permutation"]}
    built = explorer("forest", rows_for("tree", 400), **options)
    splits = []
    monkeypatch.setattr(
        core, "best_split", lambda *given, f=core.best_split: splits.append(1) or f(*given)
    )
    widget = create("explorer", built.spec)
    assert (widget.detail(), widget.jobs.queue) == (built.detail(), [])
    panels = {}
    for tab in {panel.tab for panel in widget.cast(Panel)}:
        widget.act("tab", tab)
        panels[tab] = widget.parts()["panel"]
    assert splits == []
    for tab, early in panels.items():
        widget.tab = tab
        assert widget.at_rest()["panel"] == early
        assert 'aria-busy="false"' in early


def test_a_long_fit_fills_in_tree_by_tree_and_is_overtaken_by_the_next_edit():
    widget = explorer("forest", rows_for("tree", 400), forest={"trees": 12})
    do(widget, "settle")
    widget.act("reseed.next")
    seen = set()
    while len(seen) < 5:
        widget.work()
        seen.add(widget.parts()["status"])
    assert "Growing tree 4 of 12…" in seen
    overtaken = widget.experiment.model
    do(widget, "depth.set", "2")
    assert len(overtaken.members) < 6
    assert [tree.depth for tree in widget.experiment.model.members] == [2] * 12


def test_what_has_no_meaning_is_refused_with_the_reason(tmp_path):
    block = "```explorer\nengineered: sum\ncolumns: [a, b]\nrows: [[1, p]]\n```"
    assert mistakes_in(tmp_path, block) == [
        "lessons/lesson.md:2: `engineered` does not work in this block: "
        "it needs a plot in which both x and y are features. Remove it."
    ]


@pytest.mark.parametrize("model", ["forest", "boosted regression"])
@pytest.mark.slow
def test_all_three_runtimes_show_the_same_panels_after_an_edit(model):
    controls = ["default", "confusion", "depth_chart", "cost_complexity", "permutation"]
    controls.remove("confusion" if "regression" in model else "default")
    widget = explorer(model, **JUDGED, controls=controls)
    program = f"""
        import json
        from splitlab.ui.widget import create
        widget = create("explorer", json.loads({json.dumps(widget.spec)!r}))
        widget.act("remove_row", "2")
    """
    tabs = sorted({panel.tab for panel in widget.cast(Panel)})
    show = "widget.act('tab', %r)\nparts = widget.at_rest()\nprint(parts['panel'], parts['gains'])"
    modules = [name for name in widget.modules() if ".browser." not in name]
    printed = run_everywhere([program] + [show % tab for tab in tabs], modules=modules)
    assert printed["micropython"] == printed["pyodide"] == printed["cpython"]


def test_of_two_rows_with_one_ticket_the_one_that_stays_keeps_its_set():
    widget = explorer(rows=rows_for("tree", 4), roles="t..v", tickets=[7, 1, 2, 7])
    do(widget, "remove_row", "0")
    assert widget.state["roles"] == "..v"
