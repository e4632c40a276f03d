"""Every lesson is its own lecture."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_offline import HOME
from tests.support.browsers import axe, changes, frames, ready
from tests.support.courses import on_both_generators
from tests.support.lecture import (
    PROJECTOR,
    SLIDE,
    begun,
    go_to,
    open_notes,
    present,
    press_present,
    scan,
    slide_number,
)
from tests.support.lessons import PLAIN_EXERCISE, PLAYGROUND, add_point, place, points

STEPS = """```playground
id: steps
points: {red: [[4, 5], [24, 5]], blue: [[14, 5]]}
replay_from: 0
controls: [depth]
```
"""
QUIZ = """```quiz
id: pick
question: Which is in [the plot](#six)?
order: written
choices:
  - {text: One, why: Too few.}
  - {text: Two, why: Still too few.}
  - {text: Six, right: true, why: Three and three.}
  - {text: Ten, why: Too many.}
```
"""
NUMBER = "```quiz\nid: sum\nquestion: One and one?\nanswer: 2\nwhy: Count.\n%s```\n"
LEFT_OUT = NUMBER.replace("sum", "later") % "slide: false\n"
LESSON = f"""# Cuts

Opening words. See [the question](#pick).

## Points

Words before the plot, with ![a dot](../dot.svg) in them.

{PLAYGROUND}
Words after the plot.

??? note "An aside"

    $$a = b$$

{STEPS}
{QUIZ}
{NUMBER % ""}
{PLAIN_EXERCISE}
Entropy is
$$H = -p \\log_2 p$$
in bits.

| one | two |
|---|---|
| 1 | 2 |

A sentence for the room.
{{.slide}}

### A detail {{.no-slide}}

{LEFT_OUT}
## To keep

- The last point.

Goodbye, and on to [the next](other.md).
"""
ORDER = ["Cuts", "Points", "#six", "#steps", "#pick", "#sum", "#plain", "H", "one", "A sentence"]
LESSONS = {"lesson": LESSON, "other": "# Other\n\nNo blocks.\n\n## Second\n\nNone here either."}
FILES = {**HOME, "docs/dot.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7"/>'}
FEATURES = ["navigation.instant", "navigation.footer"]
STORED = "JSON.stringify(Object.entries(localStorage).filter(([k]) => /^splitlab/.test(k)).sort())"


@pytest.fixture
def site(publish):
    return publish(LESSONS, FILES, features=FEATURES)


def cuts(page, block):
    return page.locator(f"#{block} [data-part=tree] .sl-title", has_text="≤").count()


@pytest.mark.parametrize("browser", ["headless_shell", "firefox"], indirect=True)
def test_it_shows_one_thing_at_a_time_and_no_prose(site, visit):
    page = press_present(visit(site.lesson(), viewport=PROJECTOR))
    for number, wanted in enumerate([*ORDER, "To keep"], 1):
        assert slide_number(page) == number
        assert page.url == f"{site.lesson()}?present={number}"
        if wanted.startswith("#"):
            expect(page.locator(f"{SLIDE} {wanted}")).to_be_visible()
        else:
            text = page.locator(SLIDE).text_content().strip()
            assert text.startswith(wanted), text
        assert page.locator("splitlab-block:visible").count() == wanted.startswith("#")
        assert not re.search("[Ww]ords|Goodbye|in bits|A detail", page.inner_text("body"))
        page.keyboard.press("Shift+PageDown")
    expect(page.locator(SLIDE)).to_contain_text("The last point.")
    page.keyboard.press("PageDown")
    assert slide_number(page) == len(ORDER) + 1


def test_students_download_none_of_it_and_the_code_is_fetched_when_asked_for(site, visit):
    def fetched():
        return {
            name for path, _ in site.server.log for name in re.findall(r"/(lecture|qr)\.", path)
        }

    site.server.log.clear()
    page = visit(site.lesson())
    assert fetched() == set()
    sheet = next(site.folder.glob("assets/splitlab/splitlab.*.css")).read_text("utf-8")
    assert "sl-slide" not in sheet
    press_present(page)
    assert fetched() == {"lecture"}
    assert scan(page) == site.lesson() + "#cuts"
    assert fetched() == {"lecture", "qr"}
    assert "Project Nayuki" in (site.folder / "assets/splitlab/licences.txt").read_text("utf-8")


def test_a_lesson_without_blocks_starts_python_only_to_be_presented(site, visit):
    site.server.log.clear()
    page = visit(site.lesson("other"))
    assert [path for path, _ in site.server.log if "micropython" in path] == []
    press_present(page).keyboard.press("PageDown")
    expect(page.locator(SLIDE)).to_have_text("Second")


def test_the_address_keeps_the_slide(site, visit):
    page = present(visit, site.lesson(), "#pick")
    assert page.url == site.lesson() + "?present=5"
    page.reload()
    expect(page.locator(f"{SLIDE} #pick")).to_be_visible()
    for written, number in [("999", 11), ("0", 1), ("-3", 1), ("x", 1), ("#%E0", 1)]:
        page.goto(f"{site.lesson()}?present={written}")
        assert slide_number(begun(page)) == number


def test_the_clicker_steps_whatever_has_the_focus(site, visit):
    page = present(visit, site.lesson())
    for block, field in [("steps", "[type=range]"), ("sum", "input"), ("plain", ".cm-content")]:
        go_to(page, block)
        number, focus = slide_number(page), page.locator(f"#{block} {field}").first
        before = focus.evaluate("(field) => field.value ?? field.textContent")
        focus.focus()
        page.keyboard.press("PageUp")
        assert slide_number(page) == number - 1
        assert focus.evaluate("(field) => field.value ?? field.textContent") == before
    go_to(page, "plain")
    page.locator("#plain .cm-content").click()
    for key in ("Home", "q", "n", "f", " ", "ArrowRight"):  # which belong to the editor
        page.keyboard.press(key)
    expect(page.locator(f"{SLIDE} .cm-content")).to_contain_text("qnf def")
    page.keyboard.press("PageDown")
    for key in ("p", "s", ".", "ArrowRight"):  # the theme's own keys do nothing
        page.keyboard.press(key)
    expect(page.locator(f"{SLIDE} table")).to_be_visible()


def test_the_clicker_walks_a_replay_before_it_leaves(site, visit):
    page = present(visit, site.lesson(), "#steps")
    seen = []
    for key in ["PageDown"] * 3 + ["PageUp"] * 4:
        page.keyboard.press(key)
        seen.append((slide_number(page), cuts(page, "steps")))
    assert seen == [(4, 1), (4, 2), (5, 2), (4, 2), (4, 1), (4, 0), (3, 0)]


def test_a_step_waits_for_its_block_to_start(site, visit):
    early = """new MutationObserver((_, self) => {
      if (!document.querySelector("[data-slide] #pick[data-state=static]")) return;
      self.disconnect();
      window.early = document.body.dispatchEvent(
        new KeyboardEvent("keydown", {key: "PageDown", bubbles: true, cancelable: true}));
    }).observe(document, {subtree: true, childList: true})"""
    page = present(visit, site.lesson(), 5, init=early)
    expect(page.locator(SLIDE)).to_contain_text("Three and three.")
    assert page.evaluate("early") is False


@on_both_generators
def test_a_question_has_letters_and_its_answer_comes_next(site, visit):
    page = present(visit, site.lesson(), "#pick", dark=True)
    slide, right = page.locator(SLIDE), page.locator(f"{SLIDE} [data-mark=right]")
    expect(slide.locator(".sl-quiz-letter")).to_have_text(list("ABCD"))
    assert slide.locator(".sl-quiz-letter").first.bounding_box()["height"] > 48
    assert "Three and three." not in slide.inner_text()
    assert axe(page, ".sl-lecture") == []
    page.keyboard.press("PageDown")
    expect(right).to_contain_text(re.compile("C.*Six.*Three and three."))
    assert axe(page, ".sl-lecture") == []
    page.keyboard.press("PageUp")
    expect(right).to_have_count(0)
    for _ in range(3):
        page.keyboard.press("PageDown")
    expect(slide).to_contain_text("The answer is 2.", use_inner_text=True)
    page.keyboard.press("Escape")
    expect(page.locator("article #pick")).to_be_visible()
    assert page.locator(".sl-quiz-letter, [data-mark]").count() == 0


@on_both_generators
def test_escape_returns_to_the_same_place_with_the_lesson_as_it_was(site, visit):
    page = visit(site.lesson(), viewport=PROJECTOR)
    outline = "[...document.querySelectorAll('article > *')].map((e) => e.tagName + e.offsetHeight)"
    before = page.evaluate(outline)
    go_to(press_present(page), "plain")
    page.locator("#plain .cm-content").click()
    page.keyboard.press("Escape")
    expect(page.locator("article #plain")).to_be_in_viewport(ratio=1)
    assert 48 < page.locator("#plain").bounding_box()["y"] < 100
    assert (page.url, page.evaluate(outline)) == (site.lesson(), before)
    assert page.locator(SLIDE).count() == 0


def test_escape_first_closes_a_menu_or_the_code(site, visit):
    page = present(visit, site.lesson(), "#six")
    page.locator("#six").get_by_text("More", exact=True).click()
    page.keyboard.press("Escape")
    expect(page.locator("#six .sl-menu[open]")).to_have_count(0)
    scan(page)
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_have_count(0)
    frames(page)
    assert slide_number(page) == 3
    page.keyboard.press("Escape")
    expect(page.locator(SLIDE)).to_have_count(0)


def test_the_lecturers_work_is_neither_shown_nor_changed(site, visit):
    page = visit(site.lesson(), viewport=PROJECTOR)
    add_point(page, 15, 15)
    page.locator("#pick").get_by_label("Two").check()
    page.locator("#later").get_by_role("textbox").fill("7")
    stored = page.evaluate(STORED)
    assert all(name in stored for name in ("#six", "#pick", "#later"))

    go_to(press_present(page), "six")
    assert len(points(page)) == 6
    assert page.locator("#later").get_by_role("textbox", include_hidden=True).input_value() == ""
    add_point(page, 3, 3)
    add_point(page, 27, 3)
    assert [round(value) for value in points(page)[-1][:2]] == [27, 3]  # though it is enlarged
    go_to(page, "pick")
    assert page.locator("#pick :checked").count() == 0
    page.locator("#pick").get_by_label("Six").check()
    page.locator("#pick").get_by_role("button", name="Check").click()
    expect(page.locator("#pick")).to_contain_text("Right.")
    page.keyboard.press("Escape")

    expect(page.locator("article #pick").get_by_label("Two")).to_be_checked()
    assert page.evaluate(STORED) == stored
    told = len(changes(page))
    page.locator("#six").get_by_role("button", name="Undo").click()  # even that is kept
    page.wait_for_function("(told) => changes.length > told", arg=told)
    assert len(points(page)) == 6
    assert page.evaluate(STORED) != stored
    press_present(page)
    assert len(points(page)) == 8  # a slip of Escape has lost nothing


def test_a_pass_after_the_lecture_has_shown_the_answer_is_not_unaided(site, visit):
    page = present(visit, site.lesson(), "#pick")
    page.keyboard.press("PageDown")
    expect(page.locator(f"{SLIDE} #pick")).to_contain_text("Three and three.", use_inner_text=True)
    page.keyboard.press("Escape")
    assert page.evaluate(STORED) == "[]"
    page.reload()
    ready(page)
    page.locator("#pick").get_by_label("Six").check()
    page.locator("#pick").get_by_role("button", name="Check").click()
    page.locator("#later").get_by_role("textbox").fill("2")
    page.locator("#later").get_by_role("button", name="Check").click()
    expect(page.locator("#later")).to_contain_text("Right.")
    seen = {
        key.rpartition("#")[2]: [
            each["answer_seen"] for each in json.loads(text)["scores"].values()
        ]
        for key, text in json.loads(page.evaluate(STORED))
    }
    assert (seen["pick"], seen["later"]) == ([True], [False])


def test_work_is_saved_again_after_a_lecture_that_began_with_the_page(site, visit):
    page = present(visit, site.lesson(), "#six")
    add_point(page, 3, 3)
    assert page.evaluate(STORED) == "[]"
    page.keyboard.press("Escape")
    expect(page.locator("article #six")).to_have_attribute("data-state", "ready")
    add_point(page, 15, 15)
    assert len(points(page)) == 7
    assert "#six" in page.evaluate(STORED)


@pytest.mark.parametrize("browser", ["chromium", "firefox"], indirect=True)
def test_a_second_window_shows_the_prose_and_takes_the_clicker(site, visit):
    page = present(visit, site.lesson(), 2)
    notes = open_notes(page)
    expect(notes.locator("main")).to_have_text(re.compile(r"^\s*Words before the plot.* them.\s*$"))
    assert notes.get_by_alt_text("a dot").evaluate("(i) => i.decode().then(() => i.width)") == 7
    notes.locator("main").press("PageDown")
    expect(page.locator(f"{SLIDE} #six")).to_be_visible()
    expect(notes.locator("main")).to_contain_text(re.compile(r"Words after the plot.\s*An aside"))
    page.keyboard.press("Home")
    notes.get_by_role("link", name="the question").click()
    expect(page.locator(f"{SLIDE} #pick")).to_be_visible()
    expect(notes.locator("footer")).to_contain_text("Next: One and one?")
    notes.close()
    page.get_by_role("link", name="the plot").click()
    assert page.url == site.lesson() + "?present=3"
    notes = open_notes(page)
    with notes.expect_event("close"):
        page.get_by_role("button", name="Exit").click()


def test_the_code_opens_the_block_as_it_stands_or_says_that_it_does_not(site, visit):
    page = present(visit, site.lesson(), "#six")
    add_point(page, 15, 15)
    address = scan(page)
    expect(page.locator("dialog")).to_contain_text("as it stands")
    phone = visit(address, phone=True)
    phone.wait_for_function("changes.findLast((c) => c.id === 'six').points.length === 7")
    assert points(phone) == points(page)
    assert phone.locator(SLIDE).count() == 0
    add_point(phone, 3, 3)

    remarks = set()
    for step in range(15):
        page.keyboard.press("Escape")
        for at in range(step * 6, step * 6 + 6):
            page.mouse.click(*place(page, 2 + at % 9 * 3.17, 1.3 + at // 9 * 2.93))
        address = scan(page)
        assert len(address) <= 600
        remarks.add(page.locator("dialog p").first.inner_text())
        if len(remarks) == 2:
            break
    expect(page.locator("dialog")).to_contain_text("this opens the unedited block")
    phone = visit(address, beside=phone)  # which has work of its own by now
    phone.wait_for_function("changes.findLast((c) => c.id === 'six').points.length === 6")
    page.keyboard.press("PageDown")
    go_to(page, "pick")
    assert scan(page) == site.lesson() + "#pick"
