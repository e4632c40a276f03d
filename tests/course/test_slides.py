"""What the build adds for presenting."""

import pytest

from tests.course.support import MIX, built, quiz, render_lesson
from tests.support.homework import URI, homework, homework_course
from tests.support.lessons import EXPLORER, PLAIN_EXERCISE, PLAYGROUND

STILL = EXPLORER.replace("id: table", "id: givens\nshow_only: data")


def left_out(text):
    return text.replace("\nid: ", "\nslide: false\nid: ")


@pytest.mark.parametrize("block", [PLAYGROUND, EXPLORER, STILL, MIX, PLAIN_EXERCISE, quiz()])
def test_leaving_a_block_out_changes_nothing_but_its_class(tmp_path, block):
    (before,) = render_lesson(tmp_path, block).figures.values()
    (after,) = render_lesson(tmp_path, left_out(block)).figures.values()
    assert before != after == before.replace('"sl-figure"', '"sl-figure no-slide"')


def test_nor_does_it_deal_other_variants(tmp_path):
    def revisions(text):
        variants = homework_course(tmp_path, text).render().pages[URI].variants
        return [[block.revision for block in page.blocks.values()] for page in variants]

    marked = left_out(homework()).replace("days of play.", "days of play.\n{.slide}")
    assert revisions(marked) == revisions(homework())


def test_only_lessons_have_the_button_and_the_search_does_not_find_it(tmp_path):
    read = built(tmp_path, "# A lesson\n\nWords.\n", {"docs/play.md": PLAYGROUND})
    assert read("lessons/lesson/index.html").count("<splitlab-present") == 1
    assert "<splitlab-present" not in read("play/index.html")
    assert "Present" not in read("search/search_index.json")
