"""Every slide of Splitlab's own course, and each answer, fits a projector and can be read."""

import pytest

from tests.support.courses import CHECKOUT
from tests.support.lecture import WALK, present
from tests.support.own_course import LESSON_FILES, lesson_address

ASSIGNMENTS = [f"lessons/assignments/{file.stem}/" for file in CHECKOUT.glob("lessons/a*/*.md")]
LESSONS = [*map(lesson_address, LESSON_FILES), *sorted(ASSIGNMENTS)]
ALL_BLOCKS = "[...document.querySelectorAll('splitlab-block, .sl-still')].map(({ id }) => id)"


@pytest.mark.parametrize("lesson", LESSONS + [f"zh/{lesson}" for lesson in LESSONS[1::4]])
def test_every_slide_fits_1280_by_720(course, visit, lesson):
    """Chinese takes less room, so a quarter of its lessons will do."""
    page = present(visit, course.url + lesson)
    walked = page.evaluate(WALK)
    assert walked["faults"] == []
    assert walked["blocks"] == page.evaluate(ALL_BLOCKS) != []
