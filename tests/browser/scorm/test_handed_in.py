"""In a package too, the variant to hand in follows from the number, and earns no score."""

from playwright.sync_api import expect

from splitlab.saved_work.hand_in_file import read_hand_in_file
from tests.support.courses import write_course
from tests.support.handing_in import NUMBERS, PRACTICE, TO_HAND_IN, arrive, press, sign
from tests.support.homework import weather
from tests.support.lms import Visit, export


def test_the_number_rules_over_the_lms_and_the_answers_stay(tmp_path, empty_lms, enter, visit):
    def upload(text):
        course = write_course(tmp_path / "course", text, {"lessons/weather.csv": weather()})
        empty_lms.upload(export(course))

    upload(PRACTICE)
    given = enter("ada").lesson.locator("splitlab-variants").get_attribute("data-variant")
    variant = int(given) % 4 + 1

    upload(TO_HAND_IN)
    page = visit(empty_lms.player("ada"), wait=False)
    launcher = next(frame for frame in page.frames if "/index.html" in frame.url)
    lesson = launcher.wait_for_selector("iframe").content_frame()
    lesson.wait_for_selector("[data-splitlab=signature][data-state=ready]")
    sign(lesson, "Ada", NUMBERS[variant])
    press(lesson, "Show my questions")
    arrive(lesson, variant).locator("#gain input").fill("0.25")
    with page.expect_download() as waiting:
        press(lesson, "Hand in")
    assert read_hand_in_file(waiting.value.path().read_bytes()).variant == variant
    assert empty_lms.scores == []

    upload(PRACTICE)
    page.goto(empty_lms.player("ada"))
    expect(Visit(page).lesson.locator("#gain input")).to_have_value("0.25")
