import pytest
from playwright.sync_api import expect

from tests.support.browsers import axe

PLOT = """
```playground
id: it
generate: {shape: moons, n: 120, noise: 6, seed: 3}
forest: {trees: 10}
max_depth: 3
test_share: 0.4
decision_threshold: 0.5
positive_class: blue
controls: [decision_threshold, roc]
open: roc
```
"""
TABLE = """
```explorer
id: it
columns: [cough, ill]
rows: [[dry, no], [dry, no], [dry, no], [dry, yes], [wet, yes], [wet, yes], [wet, no]]
controls: [decision_threshold, roc]
open: roc
```
"""


def test_the_keyboard_moves_leaves_scores_and_matrix_in_a_table(open_lesson):
    page = open_lesson(TABLE)
    cells, status = page.locator(".sl-matrix tbody td"), page.locator(".sl-status")
    expect(cells).to_have_text(["2", "1", "1", "3"])
    slider = page.get_by_role("slider", name="Threshold for yes").first
    slider.fill("26")
    expect(status).to_contain_text("5/7 correct")
    slider.press("ArrowLeft")
    expect(cells).to_have_text(["3", "0", "4", "0"])
    expect(status).to_contain_text("3/7 correct")
    expect(page.locator("[data-part=tree]")).to_contain_text("mixed 75/25%")
    assert axe(page) == []
    page.reload()
    expect(cells).to_have_text(["3", "0", "4", "0"])


@pytest.mark.parametrize("phone", [False, True])
def test_dragging_moves_a_forests_regions_and_the_point_on_the_curve(open_lesson, phone):
    page = open_lesson(PLOT, phone=phone)
    slider = page.get_by_role("slider", name="Threshold for blue").locator("visible=true").last
    slider.scroll_into_view_if_needed()
    regions = page.locator("[data-splitlab] g[shape-rendering] > path.sl-solid").first
    point = page.locator(".sl-roc .sl-chart > svg .sl-marks").first
    before, box = [each.get_attribute("d") for each in (regions, point)], slider.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"], box["y"] + box["height"] / 2, steps=5)
    expect(page.locator(".sl-matrix tbody td")).to_have_text(["24", "0", "24", "0"])
    page.mouse.up()
    for each, was in zip((regions, point), before):
        expect(each).not_to_have_attribute("d", was)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.get_by_role("button", name="Undo").click()
    expect(regions).to_have_attribute("d", before[0])
