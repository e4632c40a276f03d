"""An imported file replaces the points, and every tool's state follows them."""

import json
import random

import pytest

from splitlab.blocks.explorer.options import ExplorerBlock
from splitlab.tables import jobs
from splitlab.ui.widget import create
from tests.support.workbooks import workbook
from tests.widgets.playgrounds import Strict, Student

START = {"generate": {"shape": "moons", "n": 40, "noise": 2}}
SETUPS = {
    "sets": {"test_share": 0.3, "validation_share": 0.2},
    "folds": {"folds": 5, "fold": 5},
    "noise": {"row_id": "shuffled", "noise_columns": 2, "label_noise": 0.1, "test_share": 0.3},
    "pruned": {},
    "by_hand": {"by_hand": {"root": "x <= 15"}},
    "forest": {"forest": {"trees": 3, "show": 2}, "test_share": 0.3},
}


def imported(name, size):
    student = Student(**START, **SETUPS[name], controls=["all"])
    if name == "pruned":
        student.do("prune.cut")
    rows = [f"{k * 7 % 31}.5,{k * 5 % 17}.5,{'ab'[k % 3 == 0]}\n" for k in range(size)]
    student.do("import_file.opened", "mine.csv")
    student.do("import_file.read", "deliver")
    [request] = student.asked("read_file")[-1]
    student.do("import_file.answered", jobs.read(request, ("u,v,class\n" + "".join(rows)).encode()))
    return student.widget


@pytest.mark.parametrize("size", [2, 40, 100])
@pytest.mark.parametrize("name", SETUPS)
@pytest.mark.slow
def test_imported_work_can_be_opened_again(name, size):
    widget = imported(name, size)
    assert len(widget.plot.points) == size
    again = Student(**START, **SETUPS[name], controls=["all"])
    again.widget.restore(json.loads(json.dumps(widget.snapshot())))
    again.frame()
    assert again.widget.state == widget.state


def test_cuts_and_pruning_by_hand_stay_behind_with_the_old_points():
    assert imported("by_hand", 40).state["cuts"] == {}
    assert imported("pruned", 40).state["pruned"] == []


def test_imported_points_are_dealt_in_the_lessons_shares():
    widget = imported("sets", 100)
    assert (widget.fact("test_points"), widget.tree.root.n) == (30, 50)


def explorer(**options):
    options = {"columns": ["x", "y"], "rows": [[1, "a"], [2, "b"]]} | options
    return create(
        "explorer", ExplorerBlock.model_validate({"id": "t", **options}).build(Strict()).spec
    )


def take_in(widget, text, *steps):
    for action, value in [("opened", "mine.csv"), *steps, ("read", "deliver")]:
        widget.act("import_file." + action, value)
        [request] = [given for name, given in widget.requests if name == "read_file"][-1]
        answer = jobs.read(json.loads(json.dumps(request)), text.encode())
        widget.act("import_file.answered", json.loads(json.dumps(answer)))
    return widget


def exported(widget):
    widget.act("export_file.save")
    return widget.requests[-1][1][-1]


def test_row_names_label_the_table_through_edits_saving_and_export():
    options = {"columns": ["day", "x", "y"], "rows": [["D1", 1, "a"], ["<D2>", 2, "b"]]}
    widget = explorer(**options, row_names="day")
    assert [column.name for column in widget.pending.data.columns] == ["x"]
    for action, value in [("add_row", ""), ("remove_row", "0"), ("type", "0,0:7")]:
        widget.act(action, value)
    again = explorer(**options, row_names="day")
    again.restore(json.loads(json.dumps(widget.snapshot())))
    again.finish_urgent()
    assert "&lt;D2&gt;</span>" in again.parts()["rows"][0]
    assert exported(again) == '\ufeffday,x,"y"\r\n<D2>,7,b\r\n,2,b\r\n'
    assert take_in(again, exported(again)).state == widget.state
    assert explorer(**dict(widget.source())).state == widget.state


@pytest.mark.parametrize("target", ["outcome", "price", "type", "same"])
def test_an_exported_table_reopens_with_its_target(target):
    rows = [f"{'uv'[k % 2]},{'ab'[k // 7]},{k}.5,{'pqr'[k % 3]},s\n" for k in range(12)]
    kind = [("choose", "regression:on")] if target == "price" else []
    text = "class,outcome,price,type,same\n" + "".join(rows)
    first = take_in(explorer(), text, ("choose", "target:" + target), *kind)
    assert first.sheet.target.name == target
    assert take_in(explorer(), exported(first)).state == first.state


@pytest.mark.parametrize("make", [explorer, lambda: Student().widget])
@pytest.mark.parametrize("earlier", [["target:day"], ["target:size", "regression:on"]])
def test_an_earlier_import_does_not_choose_the_next_files_target(make, earlier):
    first = "day,size,u,v\nmon,1,1,2\ntue,2,3,4\n"
    widget = take_in(make(), first, *[("choose", choice) for choice in earlier])
    second = "day,size,u,ripe\nmon,1,1,no\ntue,2,3,yes\n"
    assert exported(take_in(widget, second)) == exported(take_in(make(), second))
    assert exported(widget).splitlines()[0].endswith("ripe")


@pytest.mark.parametrize(("kind", "criterion"), [("{1,2}", "entropy"), ("real", "squared_error")])
def test_an_arff_files_target_is_its_last_attribute(kind, criterion):
    text = f"@relation r\n@attribute class {{a,b}}\n@attribute y {{a,b}}\n@attribute z {kind}\n"
    widget = take_in(explorer(), text + "@data\na,a,1\nb,b,2\n")
    assert (widget.sheet.target.name, widget.state["criterion"]) == ("z", criterion)


@pytest.mark.parametrize("seed", range(10))
def test_the_form_can_be_drawn_after_every_choice_and_every_answer(seed):
    chance, widget = random.Random(seed), Student().widget if seed % 2 else explorer()
    data = workbook(
        One=[["a", "b", "c"], [1, 2, "u"], [3, 4, "v"]],
        Two=[["id", "p", "q", "r"], [1, 5, 6, 7.5], [2, 8, 9, 0.5]],
        Blank=[],
    )
    widget.act("import_file.opened", "book.xlsx")
    for _ in range(25):
        [request] = [given for name, given in widget.requests if name == "read_file"][-1]
        answer = jobs.read(json.loads(json.dumps(request)), data)
        widget.act("import_file.answered", answer)
        assert 'aria-label="Sheet"' in str(widget.parts())
        steps = [("set_option", "sheet:" + name) for name in answer["sheets"]]
        steps += [("set_option", f"header:{line}") for line in (0, 1, 9)]
        steps += [("choose", "target:" + name) for name in answer["columns"]]
        action, value = chance.choice(steps)
        widget.act("import_file." + action, value)
        assert 'aria-label="Sheet"' in str(widget.parts())


def test_a_playground_exports_its_targets_name():
    first = take_in(
        Student().widget, "type,width,ripe\n1,2,no\n3,4,yes\n", ("choose", "target:ripe")
    )
    assert exported(first).splitlines()[0] == '\ufeffwidth,type,"ripe"'
    assert take_in(Student().widget, exported(first)).state == first.state


@pytest.mark.parametrize("size", [5e-324, 1e-300, 1e300])
def test_the_smallest_and_largest_numbers_get_an_axis(size):
    widget = take_in(Student().widget, f"a,b,t\n{-size},{size},x\n{size},{size},y\n")
    assert widget.plot.points == [[-size, size, "x"], [size, size, "y"]]
    assert widget.parts()


def test_a_table_of_the_students_own_brings_the_choice_of_model():
    widget = explorer()
    assert "model.set" not in widget.at_rest()["toolbar"]
    take_in(widget, "size,price\n" + "".join(f"{n % 7},{n * 1.5 + 0.25}\n" for n in range(40)))
    assert "model.set" in widget.at_rest()["toolbar"]
    widget.act("model.set", "forest")
    assert "25 trees" in widget.at_rest()["status"]
    again = explorer()
    again.restore(widget.snapshot())
    assert again.at_rest()["status"] == widget.at_rest()["status"]
