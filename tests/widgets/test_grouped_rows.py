"""`groups` in a block: whatever a student does, a group stays in one set and one fold."""

import json
import random

import pytest

from splitlab.browser import worker_import
from splitlab.experiment.validation import folds_of
from splitlab.ui.widget import create
from tests.course.support import render_lesson
from tests.widgets.monkey import Monkey
from tests.widgets.playgrounds import source_of, spec_of

VISITS = "patient,a,b,kind\n" + "".join(
    f"P{at % 12},{at % 12 * 2 + at / 50},{(at * 7) % 12 * 2 + 1},{'xy'[at % 12 % 3 == 0]}\n"
    for at in range(40)
)
KINDS = {"explorer": {}, "playground": {"x": "a", "y": "b"}}
SETS = {"validation_share": 0.25, "test_share": 0.25, "folds": 3}


def rendered(folder, text):
    return render_lesson(folder, text, {"visits.csv": VISITS})


def block(folder, kind, **options):
    options = {"id": "it", "data": "visits.csv", "target": "kind", "groups": "patient"} | options
    options = {key: at for key, at in (KINDS[kind] | options).items() if at is not None}
    lines = [f"{key}: {json.dumps(value)}\n" for key, value in options.items()]
    return widget_of(rendered(folder, f"```{kind}\n{''.join(lines)}```\n"), kind)


def widget_of(page, kind):
    return create(kind, json.loads(json.dumps(page.blocks["it"].widget.spec)))


def places(state):
    found = {}
    for name, role, fold in zip(state["group_of"], state["roles"], state["fold_of"]):
        found.setdefault(name, set()).add(role + fold)
    found.pop(None, None)
    return found


def is_whole(state):
    return all(len(own) == 1 for own in places(state).values())


@pytest.mark.parametrize("sealed", [False, True])
@pytest.mark.parametrize("kind", KINDS)
def test_no_action_divides_a_group(tmp_path, kind, sealed):
    controls = ["held_out", "cross_validation", "deal_by"]
    widget = block(tmp_path, kind, **SETS, sealed_test=sealed, controls=controls)
    chance, tested = (
        random.Random(sealed),
        {n for n, at in places(widget.state).items() if "t" in min(at)},
    )
    for _ in range(150):
        row = chance.randrange(len(widget.state["roles"]))
        actions = [
            ("held_out.deal", ""),
            ("held_out.validation", chance.randint(0, 8)),
            ("held_out.test", chance.randint(0, 8)),
            ("held_out.move", f"{row}:{chance.choice(['training', 'validation', 'test'])}"),
            ("cross_validation.count", chance.randint(2, 10)),
            ("deal_by.join", f"{row}:{chance.choice(['', 'new', 'P1', 'P2', 'P3', 'P4'])}"),
            ("undo", ""),
        ]
        if widget.plot and chance.random() < 0.3:
            widget.plot.tap(chance.uniform(0, 360), chance.uniform(0, 360))
            widget.plot.choose_point(row)
            widget.plot.remove_point()
        elif not widget.plot:
            actions += [("add_row", ""), ("remove_row", row), ("choose", f"{row},2:=y")]
        widget.act(*map(str, chance.choice(actions)))
        widget.settle()
        assert is_whole(widget.state)
        if sealed:
            assert {n for n, at in places(widget.state).items() if "t" in min(at)} == tested
        reopened = create(kind, widget.spec)
        reopened.restore(json.loads(json.dumps(widget.snapshot() or {})))
        assert reopened.state == widget.state
    assert [column.name for column in widget.pending.data.columns] == ["a", "b"]


def test_random_gestures_keep_each_points_group(tmp_path):
    controls = ["default", "brush", "clear", "shapes", "cross_validation", "deal_by"]
    widget = block(tmp_path, "playground", **SETS, controls=controls)
    monkey = Monkey(widget, 0)
    for _ in range(150):
        monkey.step()
        assert len(widget.state["group_of"]) == len(widget.state["points"])
        assert widget.state["deal_by"] == "row" or is_whole(widget.state)


@pytest.mark.parametrize("kind", KINDS)
def test_a_student_deals_by_row_and_then_by_patient(tmp_path, kind):
    widget = block(tmp_path, kind, **SETS, deal_by="row", controls=["all"])
    features = {"features": ["a", "b"]} if kind == "explorer" else {}
    plain = block(tmp_path, kind, **SETS, **features, groups=None)
    assert widget.fact("divided_groups") == 12 and widget.start["roles"] == plain.start["roles"]
    assert '<option value="group">patient</option>' in widget.at_rest()["toolbar"]
    widget.act("deal_by.set", "group")
    assert (widget.fact("divided_groups"), widget.fact("group_count")) == (0, 12)
    widget.act("deal_by.set", "row")
    assert widget.state == widget.start


def test_a_seal_keeps_the_way_of_dealing(tmp_path):
    widget = block(tmp_path, "explorer", **SETS, sealed_test=True)
    widget.act("deal_by.set", "row")
    assert widget.state == widget.start


def test_an_added_row_joins_the_patient_whom_it_copies(tmp_path):
    widget = block(tmp_path, "explorer", **SETS)
    widget.act("held_out.move", "39:validation")
    widget.act("add_row")
    assert (widget.state["group_of"][-1], widget.state["roles"][-1]) == ("P3", "v")


def test_a_chart_that_deals_folds_of_its_own_keeps_groups_whole(tmp_path):
    widget = block(tmp_path, "explorer", controls=["depth_chart"])
    names, folds = widget.state["group_of"], folds_of(widget.pending)
    assert len(folds) == 5
    for learning, held_out in folds:
        assert not {names[row] for row in learning} & {names[row] for row in held_out}


def test_a_link_that_divides_a_group_is_refused(tmp_path):
    widget = block(tmp_path, "explorer", **SETS)
    with pytest.raises(ValueError, match="divides the group P0"):
        widget.restore({"state": {"roles": "v" + "." * 39}})


@pytest.mark.parametrize("kind", KINDS)
def test_copied_source_has_the_same_groups_and_sets(tmp_path, kind):
    widget = block(tmp_path, kind, **SETS)
    widget.act("held_out.deal")
    again = widget_of(rendered(tmp_path, source_of(widget)), kind)
    assert places(again.state) == places(widget.state)


@pytest.mark.parametrize("kind", KINDS)
def test_an_exported_file_comes_back_with_its_groups(tmp_path, kind):
    widget = block(tmp_path, kind, **SETS)
    widget.act("remove_row", "0") if kind == "explorer" else widget.act("held_out.deal")
    widget.act("export_file.save")
    text, names = widget.requests.pop()[1][2], widget.state["group_of"]
    widget.act("reset")
    widget.act("import_file.opened", "it.csv")
    draft = widget.actors["import_file"].importer.draft
    answer = worker_import.read(draft.request(True), text.encode())
    widget.act("import_file.answered", json.loads(json.dumps(answer)))
    assert widget.actors["import_file"].importer.draft is None
    assert widget.state["group_of"] == names and is_whole(widget.state)
    assert [column.name for column in widget.pending.data.columns] == ["a", "b"]


def test_a_block_without_groups_has_none_of_this():
    assert not {"groups", "group_of", "deal_by"} & set(spec_of(controls=["all"])["state"])
