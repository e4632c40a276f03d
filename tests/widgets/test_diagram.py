import random
import re
from xml.etree import ElementTree

import pytest

from splitlab.assets.modules import Modules
from splitlab.blocks.tree_block.walking import ARROWS, neighbour
from tests.drawing.samples import any_tree, assert_tidy
from tests.widgets.playgrounds import Student, source_of

LARGE = {"generate": {"shape": "moons", "n": 260, "noise": 9}, "max_depth": 14}


def diagram(student):
    return student.widget.frame.diagram.current


def paths(student):
    return set(re.findall(r'data-value="r(\w*)"', student.sees("tree")))


def saved(student):
    student.do("download.svg")
    return ElementTree.fromstring(student.asked("download")[-1][2])


@pytest.mark.parametrize("downwards", [False, True])
@pytest.mark.parametrize("seed", range(9))
def test_the_arrows_reach_every_node(seed, downwards):
    tree, reached, waiting = any_tree(seed), set(), {""}
    while waiting:
        reached |= waiting
        steps = {neighbour(tree, tree.node(at), key, downwards) for at in waiting for key in ARROWS}
        waiting = steps - reached
    assert reached == {node.path for node in tree.nodes}


@pytest.mark.parametrize(
    ("options", "title"),
    [
        ({}, "A tree that predicts the class"),
        ({"forest": {"trees": 5, "show": 3}}, "Tree 3 of 5 in a forest that predicts the class"),
        (
            {"points": [[1, 2], [3, 9], [5, 4]], "boosting": {"rounds": 2}},
            "Tree 2 of 2 in boosting that predicts y",
        ),
    ],
)
def test_a_saved_picture_says_which_tree_it_is_and_what_it_predicts(options, title):
    picture = saved(Student(controls=["download"], **options))
    assert picture.findtext("{*}title") == title
    assert title in [text.text for text in picture.findall(".//{*}text")]


def test_the_layout_is_an_option_a_control_and_a_part_of_saved_work():
    student = Student(controls=["layout", "source"])
    assert not diagram(student).layout.downwards
    student.do("layout.set", "top_down")
    assert diagram(student).layout.downwards
    assert "layout: top_down" in source_of(student.widget)
    assert student.widget.snapshot() == {"state": {"layout": "top_down"}}
    student.do("undo")
    assert not diagram(student).layout.downwards
    assert diagram(Student(layout="top_down", controls=[])).layout.downwards


def test_only_a_page_that_can_use_the_top_down_layout_downloads_it():
    for options, wanted in (({}, False), ({"layout": "top_down"}, True)):
        modules = Modules().closure(Student(**options).widget.modules())
        assert ("splitlab.drawing.top_down" in [module.name for module in modules]) == wanted


def test_a_small_tree_has_no_buttons_and_a_large_one_starts_folded():
    assert Student().sees("tools") == ""
    student = Student(**LARGE)
    tree, start = student.widget.tree, paths(student)
    assert len(tree.leaves) > 32
    assert len(start) == 2 * 32 - 1
    student.do("diagram.fold_all")
    assert paths(student) == {node.path for node in tree.nodes}
    student.do("diagram.fold_all")
    assert paths(student) == start
    assert student.widget.snapshot() is None


def test_a_saved_picture_folds_only_what_the_student_folded():
    student = Student(**LARGE)
    tree = student.widget.tree
    assert len(saved(student).findall(".//{*}g[@data-value]")) == len(tree.nodes)
    student.do("select", "rn")
    student.do("tree_key", "Enter")
    hidden = len(tree.node("n").walk()) - 1
    assert len(saved(student).findall(".//{*}g[@data-value]")) == len(tree.nodes) - hidden > 2


@pytest.mark.parametrize("layout", ["left_to_right", "top_down"])
def test_whatever_the_student_does_the_selected_node_is_drawn_and_nothing_overlaps(layout):
    student, chance = Student(**LARGE, layout=layout), random.Random(layout)
    for step in range(60):
        deep = chance.choice(student.widget.shown.nodes).path
        student.do(
            *chance.choice(
                [("tree_key", key) for key in [*ARROWS, "Enter"]]
                + [("select", "r" + deep), ("replay.step", "-1"), ("diagram.fold_all",)]
                + [("depth.set", str(chance.randint(3, 14)))]
            )
        )
        assert student.widget.node.path in paths(student)
        if step % 10 == 0:
            assert_tidy(diagram(student))
