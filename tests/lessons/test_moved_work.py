"""What release 0.3 stored for the blocks that have since moved to Part 6 opens there."""

import json
from functools import cache

import pytest

from splitlab.course.course import Course
from splitlab.saved_work.joining import move
from tests.lessons.test_growing_lessons import blocks_of
from tests.saved_work.classroom import Browser
from tests.saved_work.release_0_3 import FOLDER
from tests.support.courses import CHECKOUT
from tests.support.own_course import lesson_uri

STORAGE = json.loads((FOLDER / "moved.json").read_text("utf-8"))
SPLIT, LEAF, USES = "split-as-you-will-predict", "xgboosts-leaf", "what-the-model-uses"


@cache
def former_names():
    return Course(CHECKOUT).original(lesson_uri("which-penguin")).site.former_names


def opened(slug, name):
    browser, page = Browser(STORAGE), lesson_uri(slug).removesuffix(".md")
    move(browser.store, list(former_names().of(page, name)), (page, name))
    return browser.open(blocks_of(slug)[name], page)


@pytest.mark.parametrize(
    ("slug", "name"), [(SPLIT, "suspicious"), (USES, "needed"), (USES, "twins")]
)
def test_an_answer_and_its_pass_stand(slug, name):
    tab = opened(slug, name)
    assert (tab.state(), tab.keeper.situation(), tab.widget.is_right()) == ("passed", None, True)


def test_the_plots_open_as_they_were_left():
    assert opened(SPLIT, "filed").widget.fact("root") == "row id"
    state = opened(LEAF, "odds").widget.state
    assert (state["rounds"], len(state["points"])) == (1, 11)


def test_an_edit_to_the_table_that_now_holds_a_forest_is_offered():
    tab = opened(USES, "four")
    assert tab.keeper.situation() == "changed"
    tab.keeper.switch()
    assert tab.widget.finished().data.row(0)[0] == 40
