"""The groups of `controls: [all]`."""

import re

import pytest

from splitlab.blocks.tree_block import groups
from splitlab.features.registry import all_features
from splitlab.ui.features import Control, Panel
from tests.widgets.playgrounds import Student


def test_every_tab_has_a_group_and_every_name_in_a_group_exists():
    tabs, controls = (
        [name for _, names in table for name in names.split()]
        for table in (groups.TABS, groups.CONTROLS)
    )
    assert sorted(tabs) == sorted({kind.tab for kind in all_features() if issubclass(kind, Panel)})
    assert set(controls) <= {kind.name for kind in all_features() if issubclass(kind, Control)}


def tabs_of(student):
    tabs = student.sees("tabs").partition("sl-switches")[0]
    return re.findall(r'data-value="(\w+)"[^>]*>([^<]+)', tabs)


@pytest.mark.parametrize("model", ["tree", "forest", "boosting"])
def test_every_panel_is_two_clicks_away(model):
    student = Student(controls=["all"])
    student.do("model.set", model)
    closed, reached = tabs_of(student), set()
    assert len(closed) <= 5
    for tab, _ in closed:
        student.do("tab", tab)
        reached |= {tab for tab, _ in tabs_of(student)}
    assert reached == {panel.tab for panel in student.widget.cast(Panel)}


def test_what_the_lesson_names_stays_out_of_the_groups():
    student = Student(controls=["all", "min_gain", "rules"])
    assert ("rules", "Rules") in tabs_of(student)
    assert "min_gain.set" in student.sees("toolbar").partition("sl-drawer")[0]


def test_only_a_block_with_all_controls_downloads_the_groups():
    assert groups.__name__ in Student(controls=["all"]).widget.modules()
    assert groups.__name__ not in Student().widget.modules()
