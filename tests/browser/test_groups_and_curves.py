"""`groups`, the learning curve and the other models, as a student uses them."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_validation import spot
from tests.support.browsers import axe, ready

PAGE = """
```explorer
id: visits
columns: [patient, size, class]
rows: [[p, 1, a], [p, 2, a], [q, 3, b], [q, 4, b], [r, 5, a], [r, 6, a], [s, 7, b], [s, 8, b]]
groups: patient
deal_by: row
roles: v.v.....
validation_share: 0.25
```

```playground
id: curve
generate: {shape: wave, n: 110, noise: 2}
criterion: squared_error
validation_share: 0.2
max_depth: 1
curve_rows: 5
controls: [depth, learning_curve]
open: learning_curve
in_view: []
what_if: {later: {max_depth: 2, set: {curve_rows: 10}}}
```

Foretold: {{ curve.later.curve_bias | round(1) }}
"""
RIVALS = """
```playground
id: it
points: {red: [[5, 22], [8, 12], [11, 26], [4, 4]], blue: [[19, 8], [23, 24], [26, 14], [27, 3]]}
controls: [other_models]
open: other_models
in_view: [data]
```
"""
SCREENS = [(False, False), (True, True)]


def check_fit(page, block):
    panel = page.locator(f"#{block} [data-slot=panel]")
    assert panel.evaluate(
        "(p) => p.scrollWidth <= p.clientWidth && p.scrollHeight <= p.clientHeight"
    )
    assert axe(page, f"#{block}") == []


def test_a_student_deals_by_patient_renames_one_and_finds_it_after_a_reload(open_lesson):
    page = open_lesson(PAGE)
    block = page.locator("#visits")
    toolbar = block.locator("[data-slot=toolbar]")
    expect(toolbar).to_contain_text("Divided: 2 of 4")
    block.get_by_role("combobox", name="Deal by").select_option(label="patient")
    expect(toolbar).to_contain_text("Divided: 0 of 4")
    block.get_by_role("combobox", name="Set, row 0").select_option("test")
    cell = block.get_by_role("textbox", name="patient, row 7")
    cell.fill("p")
    cell.press("Enter")
    expect(block.locator("td[data-set=test]")).to_have_count(3)
    assert axe(page, "#visits") == []
    page.reload()
    ready(page)
    expect(block.locator("td[data-set=test]")).to_have_count(3)


@pytest.mark.parametrize(("phone", "dark"), SCREENS)
def test_the_learning_curve_fits_and_follows_the_keyboard(open_lesson, phone, dark):
    page = open_lesson(PAGE, phone=phone, dark=dark)
    block = page.locator("#curve")
    block.get_by_role("slider", name="Depth").press("ArrowRight")
    block.get_by_role("slider", name="Rows").press("ArrowRight")
    foretold = page.get_by_text("Foretold").inner_text().split()[-1]
    expect(block).to_contain_text(f"Of that, {foretold}")
    expect(block.locator("[aria-busy=true]")).to_have_count(0)
    expect(block.get_by_role("slider", name="Rows")).to_be_focused()
    check_fit(page, "curve")
    assert block.locator(".sl-refits svg").bounding_box()["width"] >= 140


@pytest.mark.parametrize(("phone", "dark"), SCREENS)
def test_the_other_models_fit_and_follow_a_point_before_it_is_let_go(open_lesson, phone, dark):
    page = open_lesson(RIVALS, phone=phone, dark=dark)
    line = page.locator("[data-slot=panel] .sl-rivals svg").last.locator("path").first
    before = line.get_attribute("d")
    page.mouse.move(*spot(page, 5, 22))
    page.mouse.down()
    page.mouse.move(*spot(page, 16, 3), steps=4)
    expect(line).not_to_have_attribute("d", before)
    page.mouse.up()
    expect(page.locator("[data-slot=panel] [aria-busy=true]")).to_have_count(0)
    check_fit(page, "it")
