import re
from pathlib import Path

import pytest

from splitlab.course.course import Course
from tests.marking.support import QUIZZES, feedback_of, hand_in, typed
from tests.support.courses import write_course
from tests.support.handing_in import CODE

TICKS = """
```quiz
id: even
question: Which are even?
several: true
order: written
choices:
  - {text: two, right: true, why: One two.}
  - {text: four, right: true, why: Two twos.}
  - {text: five, why: One is left.}
```
"""


def test_feedback_says_why_right_ticks_earned_nothing(mark):
    write_course(".", QUIZZES + TICKS)
    (page,) = Course(Path()).variants("lessons/lesson.md")
    keys = page.blocks["even"].widget.spec["keys"]
    for name, ticks in ("Some", [0]), ("All", [0, 1]), ("Wrong", [0, 2]):
        hand_in(f"{name}.json", name, name, even=typed(ticks) | {"keys": keys})
    mark()
    told = ["only some of the right" in feedback_of(name) for name in ("Some", "All", "Wrong")]
    assert told == [True, False, False]


@pytest.mark.slow
def test_the_class_page_groups_code_by_the_graders_advice(mark):
    write_course(".", QUIZZES + CODE)
    for number, body in enumerate(["x / 2", "print(x / 2)", *["return x * x - 9"] * 2]):
        hand_in(f"{number}.json", "Ada", str(number), half={"code": f"def half(x): {body}"})
    mark()
    page = Path("out/class.html").read_text("utf-8")
    words = " ".join(re.sub("<[^>]*>", " ", page).split())
    assert "No known mistake 50% half(4) → 7 ×2" in words
    assert words.count("No known mistake") == 1
    assert "return" in words.partition("Commonest mistakes")[2]
