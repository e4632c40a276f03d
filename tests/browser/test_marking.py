"""A file that a browser saved is marked, and the pages that come of it are fit to read."""

import csv

from playwright.sync_api import expect

from splitlab.cli import main
from splitlab.course.course import Course
from tests.support.browsers import axe
from tests.support.courses import Site, build_site, write_course
from tests.support.handing_in import NUMBERS, TO_HAND_IN, arrive, hand_in, press, sign
from tests.support.homework import weather
from tests.support.progress_page import answer

CHOICE = """
```quiz
id: even
question: Which is even?
choices:
  - {text: four, right: true, why: Two twos.}
  - {text: three, why: One is left.}
  - {text: five, why: One is left.}
```
"""


def test_what_a_student_hands_in_is_marked(tmp_path, server, visit):
    course = write_course(tmp_path, TO_HAND_IN + CHOICE, {"lessons/weather.csv": weather()})
    page = visit(Site(server, build_site(course, tmp_path / "site")).lesson())
    sign(page, "李 Åsa", NUMBERS[3])
    press(page, "Show my questions")
    arrive(page, 3)
    gain = (
        list(Course(course).variants("lessons/lesson.md"))[2].blocks["gain"].widget.spec["answer"]
    )
    answer(page, "gain", f"{gain:.4f}")
    page.locator("#essay textarea").fill("It is <pure>.")
    page.locator("#counts input").first.fill("3")
    page.get_by_label("four").check()
    out = tmp_path / "out"
    assert (
        main(["mark", "lesson", str(hand_in(page).path()), "-o", str(out), "-f", str(course)]) == 0
    )
    (row,) = csv.DictReader((out / "marks.csv").read_text("utf-8-sig").splitlines())
    names = ("student", "variant", "gain", "counts", "even", "unmarked", "notes")
    assert [row[name] for name in names] == ["李 Åsa", "3", "3", "1", "1", "essay", ""]

    page.set_viewport_size({"width": 320, "height": 600})
    for name, words in ((row["feedback"], "It is <pure>."), ("class.html", "Which is even?")):
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            page.goto((out / name).as_uri())
            expect(page.get_by_text(words).first).to_be_visible()
            assert page.evaluate("document.documentElement.scrollWidth") == 320
            assert axe(page, "main") == []
