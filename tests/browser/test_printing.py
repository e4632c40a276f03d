"""What a lesson shows on paper, read from the PDF that the browser makes."""

import random
import re

import pytest
from playwright.sync_api import expect

from tests.support.browsers import axe, frames, ready
from tests.support.own_course import lesson_text
from tests.support.paper import fullness, printed_text

ROWS = [[f"melon{row}", row, "ripe" if row % 3 else "raw"] for row in range(17)]
LESSON = f"""
# On paper

```playground
id: six
points: {{red: [[5, 22], [8, 12]], blue: [[19, 8], [23, 24]]}}
replay_from: 0
controls: [importance]
```

```quiz
id: sum
question: How many?
answer: 4711
why: Count them.
```

??? note "Closed"

    Folded words.

???+ note "Open"

    Unfolded words.

```playground
id: moons
generate: {{shape: moons, n: 40, seed: 1}}
test_share: 0.5
max_depth: 2
controls: [depth, criterion, brush, depth_chart]
```

```explorer
id: melons
columns: [name, weight, state]
rows: {ROWS}
row_names: name
```

```explorer
id: long
columns: [size, kind]
rows: {[[row, "big" if row > 50 else "small"] for row in range(101)]}
controls: []
```

```exercise
id: code
starter: "starter_word = 1"
```
"""
CHOICE = "Print my answers and edits too"


def work_on(page):
    page.locator("#sum input").fill("4711")
    page.locator("#sum").get_by_role("button", name="Check").click()
    page.locator("#moons").get_by_role("slider", name="Depth").first.press("ArrowRight")
    page.locator("#melons").get_by_label("weight, row 0").fill("98765")
    page.locator("#melons").get_by_label("weight, row 0").press("Enter")
    page.locator("#code .cm-content").fill("my_own_word = 2")
    page.locator("#code .cm-content").blur()
    frames(page)


@pytest.fixture
def site(publish):
    return publish(LESSON, {"docs/progress.md": "# Progress\n\n```progress\n```\n"})


@pytest.mark.parametrize("javascript", [True, False])
def test_a_fresh_lesson_is_a_handout(site, visit, javascript):
    page = visit(site.lesson(), wait=javascript, java_script_enabled=javascript)
    text = printed_text(page)
    for secret in ("x ≤ 13.5", "finished tree", "Share of the gain", "4711", "Folded words"):
        assert secret not in text
    for control in ("Undo", "Spray", "One point", "Page 1", "Add a row", CHOICE):
        assert control not in text
    for wanted in ("Unfolded words", "Depth 2", "Entropy", "Accuracy by depth", "At depth 2:"):
        assert wanted in text
    assert re.findall(r"melon(\d+)", text) == [str(row) for row in range(17)]
    assert "10 of the table's 101 rows." in text
    expect(page.get_by_text("melon16")).to_be_hidden()


def test_a_fold_that_the_reader_opened_prints_only_by_choice(site, visit):
    page = visit(site.lesson())
    page.get_by_text("Open", exact=True).click()
    expect(page.get_by_label(CHOICE)).to_have_count(0)
    page.get_by_text("Closed", exact=True).press("Enter")
    expect(page.get_by_label(CHOICE)).to_have_count(1)
    page.locator("#melons").get_by_role("button", name="Next page").click()
    for chosen in (False, True):
        page.get_by_label(CHOICE).set_checked(chosen)
        text = printed_text(page)
        assert ("Folded words" in text) == chosen and "Unfolded words" not in text
        assert re.findall(r"melon(\d+)", text) == [str(row) for row in range(17)]
    expect(page.get_by_text("Folded words.", exact=True)).to_be_visible()
    expect(page.get_by_text("Unfolded words")).to_be_hidden()


def test_own_work_prints_only_by_choice(site, visit):
    page = visit(site.lesson())
    fresh = sorted(printed_text(page).split())
    work_on(page)
    assert sorted(printed_text(page).split()) == fresh
    expect(page.get_by_label(CHOICE)).to_be_in_viewport()
    expect(page.locator("#sum input")).to_have_value("4711")
    assert page.locator("[data-splitlab]").count() == 6
    assert axe(page, ".sl-print-choice") == []

    page.reload()
    ready(page)
    assert sorted(printed_text(page).split()) == fresh
    page.get_by_label(CHOICE).check()
    text = printed_text(page)
    for own in ("4711", "Count them", "my_own_word", "Depth 3", "At depth 3:", "98765", "melon16"):
        assert own in text
    assert "starter_word" not in text


REVEALING = """
# Revealing

```playground
id: six
points: {red: [[5, 22], [8, 12]], blue: [[19, 8], [23, 24]]}
replay_from: 0
controls: [rules]
```

```playground
id: moons
generate: {shape: moons, n: 40, seed: 1}
test_share: 0.5
sealed_test: true
controls: [held_out]
open: held_out
```
"""


def test_what_the_reader_revealed_prints_only_by_choice(publish, visit):
    page = visit(publish(REVEALING).lesson())
    fresh = printed_text(page)
    assert "sealed" in fresh and "x ≤ 13.5" not in fresh
    page.locator("#six").get_by_role("button", name="Next cut").click()
    expect(page.get_by_label(CHOICE)).to_have_count(1)
    page.locator("#moons").get_by_role("button", name="Open the test score").click()
    assert printed_text(page) == fresh
    page.get_by_label(CHOICE).check()
    text = printed_text(page)
    assert "sealed" not in text and "x ≤ 13.5" in text


def test_no_click_changes_what_is_printed(publish, visit):
    page, chance = visit(publish(REVEALING).lesson()), random.Random(1)
    fresh = printed_text(page)
    for _ in range(40):
        controls = page.locator("splitlab-block [data-click]:not([data-click*=print_whole])")
        harmless = re.compile("replay|held_out|select|tab|frame|diagram|undo|reset")
        actions = controls.evaluate_all("(all) => all.map((each) => each.dataset.click)")
        at = chance.choice([at for at, action in enumerate(actions) if harmless.match(action)])
        controls.nth(at).dispatch_event("click")
    assert printed_text(page) == fresh


def test_the_progress_page_prints_the_progress(site, visit):
    lesson = visit(site.lesson())
    work_on(lesson)
    assert "1 of 1 done" in printed_text(visit(site.url + "progress/", beside=lesson))


@pytest.fixture
def lesson(publish):
    return lambda slug: publish(lesson_text(slug)).lesson()


def test_three_against_three_asks_before_it_shows(lesson, visit):
    before, found, _ = printed_text(visit(lesson("three-against-three"))).partition("How mixed is")
    assert found and "Where will the tree cut?" in before and "≤" not in before


def test_overfitting_prints_the_chart_that_its_prose_cites(lesson, visit):
    assert "At depth 1: training" in printed_text(visit(lesson("overfitting")))


def test_pruning_fills_few_pages_and_keeps_its_secret(lesson, visit):
    page = visit(lesson("pruning"))
    text = printed_text(page)
    assert "What the test set says" in text and "The pruned tree is better" not in text
    assert "Smallest leaf 1" in text and "see part" not in text
    for paper in ("A4", "Letter"):
        sheets = fullness(page, paper)
        assert len(sheets) <= 8 and min(sheets[:-1]) > 0.55, sheets
    page.locator("#brakes").get_by_role("button", name="Print unfolded").click()
    assert "see part 2" in printed_text(page)
    expect(page.get_by_label(CHOICE)).to_have_count(0)
