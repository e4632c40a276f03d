import json
import random
import re

import pytest

from splitlab.blocks.explorer import gains
from splitlab.blocks.explorer.options import ExplorerBlock
from splitlab.tables import jobs
from splitlab.trees.export import as_json
from splitlab.trees.fast import reuse
from splitlab.ui.widget import create
from tests.support.runtimes import run_python
from tests.widgets.playgrounds import Strict, fresh_tree


def spec_of(size=8, seed=0, **options):
    chance = random.Random(seed)
    labels = [1.5, 2, 7] if options.get("criterion") == "squared_error" else "abc"
    rows = [[1.0, "p", "yes", labels[0]]] + [
        [chance.choice([1, 2, 3.5, None]), *map(chance.choice, ["pqr", ["yes", "no"], labels])]
        for _ in range(size - 1)
    ]
    block = ExplorerBlock(id="t", columns=["x", "w", "flag", "class"], rows=rows, **options)
    return json.loads(json.dumps(block.build(Strict()).spec))


def explorer_of(*arguments, **options):
    return create("explorer", spec_of(*arguments, **options))


def settled(explorer, action, value=""):
    explorer.act(action, value)
    return explorer.at_rest()


def asked(explorer, name):
    return [arguments for request, arguments in explorer.requests if request == name]


@pytest.mark.parametrize("options", [{}, {"branches": "subsets"}])
def test_a_large_nodes_gains_are_scored_between_frames(options, monkeypatch):
    monkeypatch.setattr(reuse, "KEPT_CELLS", 0)
    stepwise, at_once = explorer_of(200, **options), explorer_of(200, **options)
    value = "r" + max(at_once.tree.root.children, key=lambda node: node.n).path
    wanted = [settled(at_once, "select", value), settled(at_once, "remove_row", "0")]
    monkeypatch.setattr(gains, "KEPT_CELLS", 0)
    stepwise.at_rest()
    stepwise.act("select", value)
    assert "gains" not in stepwise.parts()
    assert [stepwise.at_rest(), settled(stepwise, "remove_row", "0")] == wanted


def random_action(chance, explorer):
    row = chance.randrange(explorer.sheet.size)
    return chance.choice(
        [
            ("type", f"{row},0:{chance.choice(['1', '2,5', '9', '', 'word'])}"),
            ("type", f"{row},1:{chance.choice('pqz?')}"),
            ("choose", f"{row},2:{chance.choice(['=yes', '=no', '', '+'])}"),
            ("type", f"{row},3:{chance.choice(['a', 'b', '2', '7', ''])}"),
            ("add_row", ""),
            ("remove_row", str(row)),
            ("select", "r" + "".join(chance.choices("yn", k=chance.randrange(4)))),
            ("depth.set", str(chance.randrange(6))),
            ("min_samples_leaf.set", str(chance.randint(1, 3))),
            ("table.turn", str(row // 10 * 10)),
            *[(name, "") for name in ("undo", "redo", "settle", "table.only", "one_hot.flip")],
        ]
    )


@pytest.mark.parametrize("criterion", ["entropy", "squared_error"])
@pytest.mark.parametrize("seed", range(6))
@pytest.mark.slow
def test_any_edits_give_the_fresh_tree_and_can_all_be_undone(seed, criterion):
    chance = random.Random(seed)
    explorer = explorer_of(
        [3, 16, 40, 16, 40, 520][seed], seed, criterion=criterion, controls=["all"]
    )
    start = explorer.detail()
    for _ in range(150):
        explorer.act(*random_action(chance, explorer))
        explorer.parts()  # as the page does, while the tree is still growing
        if chance.random() < 0.7:
            explorer.finish_urgent()
            assert as_json(explorer.finished().model.grown) == as_json(fresh_tree(explorer))
    explorer.act("settle")
    twin = create("explorer", explorer.spec)
    twin.restore(json.loads(json.dumps(explorer.snapshot() or {})))
    assert twin.detail() == explorer.detail()
    while explorer.history.undos:
        explorer.act("undo")
    assert (explorer.detail(), explorer.snapshot()) == (start, None)


def test_a_word_in_a_column_of_numbers_is_refused():
    explorer = explorer_of()
    settled(explorer, "type", "0,0:lots")
    assert asked(explorer, "notify") == [("x takes a number such as 1234.5, not “lots”.",)]
    assert explorer.snapshot() is None


def test_a_ninth_class_and_a_missing_label_are_refused():
    explorer = explorer_of(12)
    for row in range(9):
        settled(explorer, "type", f"{row},3:k{row}")
    settled(explorer, "type", "0,3:")
    assert len(explorer.tree.data.classes) == 8
    assert {text for (text,) in asked(explorer, "notify")} == {
        "An explorer holds at most 8 classes.",
        "Every row needs a value for class.",
    }


def test_the_selected_nodes_rows_are_marked_and_can_be_listed_alone():
    explorer = explorer_of(40)
    parts = settled(explorer, "select", "rn")
    marked = [row for row, line in enumerate(parts["rows"]) if 'data-selected="yes"' in line]
    assert marked == [row for row in explorer.node.rows if row < 10]
    parts = settled(explorer, "table.only")
    listed = [int(re.search(r'data-value="(\d+),0"', line)[1]) for line in parts["rows"]]
    assert listed == explorer.node.rows[:10]


def test_one_hot_columns():
    explorer = explorer_of(one_hot=True)
    parts = explorer.at_rest()
    assert re.findall(r" = (\w+)", parts["head"]) == ["p", "q", "r", "yes"]
    assert re.findall(r'data-digit="(.)"', parts["rows"][0]) == list("1001")


def test_edits_are_counted_by_their_result():
    explorer = explorer_of(5, seed=3)
    for action in [("type", "3,0:9"), ("type", "3,3:z"), ("type", "3,0:8"), ("remove_row", "0")]:
        settled(explorer, *action)
    facts = [explorer.fact(name) for name in ("changed", "relabelled", "added", "removed", "edits")]
    assert facts == [1, 1, 0, 1, 3]


@pytest.mark.parametrize(
    "table",
    [
        None,
        [],
        [{"name": "a", "values": [1]}],
        [{"name": "a", "values": ["<b>"]}, {"name": "c", "words": ["k"], "values": [0]}],
        [{"name": "a", "values": [1e999]}, {"name": "c", "words": ["k"], "values": [0]}],
        [{"name": "a", "values": [1, 2]}, {"name": "c", "words": ["k"], "values": [0]}],
        [{"name": "a", "values": [1]}, {"name": "c", "words": ["k"], "values": [5]}],
        [{"name": "a", "values": [1]}, {"name": "c", "words": ["k"], "values": [1]}],
        [{"name": "a", "values": [1]}, {"name": "c", "values": [0]}],
    ],
)
def test_damaged_work_changes_nothing(table):
    explorer = explorer_of()
    with pytest.raises(ValueError, match=r"\w"):
        explorer.restore({"state": {"table": table}})
    assert explorer.snapshot() is None


@pytest.mark.parametrize("criterion", ["entropy", "squared_error"])
def test_an_export_imports_to_the_same_tree(criterion):
    explorer = explorer_of(30, criterion=criterion)
    for entry in ("0,1:=SUM(A1)", "1,1:007", "2,0:0.30000000000000004", "3,3:1", "4,1:P"):
        settled(explorer, "type", entry)
    explorer.act("export_file.save")
    [(_, _, text)] = asked(explorer, "download")
    choices = {"regression": criterion == "squared_error"}
    request = {"shape": "sheet", "reading": {"typos": "keep"}, "choices": choices, "deliver": True}
    assert jobs.read(request, text.encode())["data"] == explorer.state["table"]


def test_micropython_draws_what_the_build_draws():
    spec = spec_of(40, controls=["all"], one_hot=True)
    source = f"""
        import json
        from splitlab.ui.widget import create
        explorer = create("explorer", json.loads({json.dumps(spec)!r}))
        typing = [("type", "2,0:0,1"), ("type", "3,1:花")]
        for action in typing + [("remove_row", "1"), ("select", "rn")]:
            explorer.act(*action)
            explorer.finish_urgent()
            print(explorer.layout(explorer.parts()))
        explorer.act("export_file.save")
        print(explorer.fact("edits"), explorer.requests[-1][1][2])
    """
    modules = [name for name in create("explorer", spec).modules() if "browser" not in name]
    assert run_python(source, "micropython", modules) == run_python(source, "cpython")


@pytest.mark.parametrize(
    ("typed", "value"), [("１２", 12), ("－３．５", -3.5), ("０。２５", 0.25), ("？", None)]
)
def test_a_cell_takes_what_a_chinese_input_method_types(typed, value):
    explorer = explorer_of()
    settled(explorer, "type", f"0,0:{typed}")
    assert explorer.sheet.fields[0].values[0] == value
