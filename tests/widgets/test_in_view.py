"""`in_view`: the parts that stand open, and the grid that they make."""

import itertools
import re

import pytest

from splitlab.blocks.tree_block.grid import PARTS
from splitlab.ui.features import Panel
from splitlab.ui.widget import create
from tests.course.support import mistakes_in, render_lesson
from tests.widgets.playgrounds import Student, source_of

TABLE = "columns: [size, class]\nrows: [[1, a], [2, a], [3, b], [4, b]]"
POINTS = "points: {red: [[5, 22], [8, 12]], blue: [[19, 8], [23, 24]]}"


def lesson(kind, options):
    return f"```{kind}\nid: test\n{TABLE if kind == 'explorer' else POINTS}\n{options}\n```\n"


def running(folder, kind, options):
    """As the page has it, and not as the build leaves it."""
    return create(kind, render_lesson(folder, lesson(kind, options)).blocks["test"].widget.spec)


def test_a_closed_part_is_not_drawn_until_a_click_opens_it_on_the_present_work():
    student = Student(in_view=["data"], controls=["depth", "gains"])
    assert not {"tree", "outline", "caption"} & set(student.parts)
    assert "gain" not in student.sees("notes")
    whole = Student(controls=["depth", "gains"])
    for each in (student, whole):
        each.widget.edit(points=each.widget.plot.points + [[28.0, 3.0, "red"]])
        each.frame()
    for part in ("tree", "caption", "gains"):
        student.do("grid.toggle", part)
    for name in ("tree", "outline", "caption", "notes", "ground"):
        assert student.sees(name) == whole.sees(name)
    assert student.widget.snapshot() == whole.widget.snapshot()


def test_an_explorer_draws_only_what_is_open_and_prints_all(tmp_path):
    widget = running(tmp_path, "explorer", "in_view: [tree]")
    assert {"rows", "gains", "caption", "tree"} & set(widget.at_rest()) == {"tree"}
    widget.on_paper()
    assert {"rows", "gains", "caption", "tree"} <= set(widget.at_rest())


@pytest.mark.parametrize("kind", ["playground", "explorer"])
def test_whatever_is_open_each_cell_is_one_rectangle_and_each_other_part_has_a_switch(
    tmp_path, kind
):
    widget = running(tmp_path, kind, "controls: [all]")
    tabs = ["", *sorted({panel.tab for panel in widget.cast(Panel)})]
    for count, tab in itertools.product(range(5), tabs):
        for closed in itertools.combinations(PARTS, count):
            widget.grid.closed, widget.tab = list(closed), tab
            attributes, switches = widget.attributes(), widget.grid.switches()
            for plan, action in (("wide", "toggle"), ("narrow", "call_up")):
                template = re.search(f"--sl-{plan}:([^;]*)", attributes["style"])[1]
                rows = [row.split() for row in re.findall("'(.*?)'", template)]
                shown, cells = attributes[f"data-{plan}"].split(), {c for row in rows for c in row}
                assert cells == set(shown) & {*widget.grid.cells, "panel"}
                assert ("panel" in cells) == bool(tab)
                for cell in cells:
                    at = [(y, x) for y, r in enumerate(rows) for x, c in enumerate(r) if c == cell]
                    (top, left), (bottom, right) = at[0], at[-1]
                    assert len(at) == (bottom - top + 1) * (right - left + 1)
                for part in set(PARTS) - set(shown):
                    assert f'data-click="grid.{action}" data-value="{part}"' in switches


@pytest.mark.parametrize("kind", ["playground", "explorer"])
def test_it_outdates_no_work_and_is_copied_as_source(tmp_path, kind):
    pages = [render_lesson(tmp_path, lesson(kind, more)) for more in ("", "in_view: data, tree")]
    revisions = [re.search('data-revision="(.*?)"', page.figures["test"])[1] for page in pages]
    assert revisions[0] == revisions[1]
    sources = [source_of(page.blocks["test"].widget) for page in pages]
    assert "in_view" not in sources[0] and "in_view: [data, tree]" in sources[1]


@pytest.mark.parametrize(
    ("options", "told"),
    [
        ("in_view: [data, tre]", "There is no part `tre`. Did you mean `tree`?"),
        ("in_view: [plot]", "There is no part `plot`. Write `data`."),
        ("in_view: [data, rules]", "It is a panel: write `open: rules`."),
        ("in_view: [chart]", "A panel starts open when `open` names its control."),
        ("in_view: [caption]", "The block would show nothing."),
        ("in_view: []", "The block would show nothing."),
        ("in_view: [data]\nshow_only: data", "A still figure has no parts to open."),
    ],
)
def test_a_mistake_says_what_to_write(tmp_path, options, told):
    assert told in str(mistakes_in(tmp_path, lesson("playground", options)))


def test_a_panel_can_stand_alone_and_gives_way_to_the_data_when_it_is_closed(tmp_path):
    widget = running(tmp_path, "explorer", "in_view: []\nopen: rules")
    assert widget.attributes()["data-wide"] == "panel"
    widget.act("tab", "rules")
    assert widget.attributes()["data-wide"] == "data"
    assert "rows" in widget.at_rest()


@pytest.mark.parametrize(
    ("kind", "options", "cells"),
    [
        ("playground", "by_hand: true\ncontrols: [hand]", "data tree panel"),
        ("explorer", "by_hand: true\ncontrols: [hand]", "data tree panel"),
        ("playground", "controls: [pruning]\nopen: pruning", "data tree panel"),
        ("playground", "controls: [stability, shake, nudge]\nopen: stability", "data panel"),
        ("playground", "controls: [probe, rules]\nopen: rules", "data tree panel"),
    ],
)
def test_on_a_phone_the_data_stays_beside_a_panel_that_is_worked_on_it(
    tmp_path, kind, options, cells
):
    widget = running(tmp_path, kind, options)
    if "probe" in options:
        widget.act("probe.toggle")
    assert widget.attributes()["data-narrow"] == cells + " caption"
