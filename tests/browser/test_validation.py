import re

import pytest
from playwright.sync_api import expect

from tests.support.browsers import Finger, axe, changes, open_tab, ready

JUDGED = """
```playground
id: it
generate: {shape: moons, n: 80, noise: 4, seed: 3}
test_share: 0.25
validation_share: 0.25
sealed_test: true
label_noise: 0.1
noise_columns: 1
controls: [all]
```
"""
SIX = """
```playground
id: it
points: {red: [[5, 22], [8, 12], [11, 26]], blue: [[19, 8], [23, 24], [26, 14]]}
roles: ..t..v
controls: [held_out, confusion, depth_chart]
open: depth_chart
```
"""
DEEP = """
```playground
id: it
generate: {shape: moons, n: 160, noise: 4}
max_depth: 12
controls: [cost_complexity, prune]
```
"""
RINGS = """
```playground
id: it
generate: {shape: rings, n: 80, radii: [9, 11]}
controls: [engineered, download]
```
"""
LARGE = """
```playground
id: it
generate: {shape: moons, n: 2000, noise: 4}
max_depth: 2
controls: [depth, cross_validation]
open: cross_validation
what_if: {deep: {max_depth: 6}}
```

Foretold: {{ it.deep.fold_mean | percent }}, from {{ it.deep.fold_lowest | percent }} to
{{ it.deep.fold_highest | percent }}.
"""
SEALED = """
```explorer
id: it
columns: [size, class]
rows: [[1, a], [2, a], [3, b], [4, b]]
roles: .tt.
sealed_test: true
controls: [held_out]
open: held_out
```
"""
TABS = ["Pruning", "Held-out points", "Accuracy by depth", "Cross-validation", "Rescale"]


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def spot(page, x, y):
    plot = page.locator("[data-part=plot]")
    plot.scroll_into_view_if_needed()
    box = plot.bounding_box()
    return box["x"] + x / 30 * box["width"], box["y"] + (1 - y / 30) * box["height"]


@pytest.mark.parametrize(("phone", "dark"), [(False, False), (True, True)])
def test_every_panel_fits_and_passes_axe(open_lesson, phone, dark):
    page = open_lesson(JUDGED, phone=phone, dark=dark)
    for tab in TABS:
        open_tab(page, tab)
        panel = page.locator("[data-slot=panel]")
        expect(panel).to_be_visible()
        assert panel.evaluate("(panel) => panel.scrollWidth <= panel.clientWidth"), tab
        assert axe(page, "[data-slot=panel], [data-slot=toolbar]") == [], tab


def test_a_finger_drags_a_test_point_and_the_chart_follows_but_not_the_tree(open_lesson):
    page = open_lesson(SIX, phone=True)
    expect(page.locator("[data-slot=panel]")).to_contain_text("validation 100%, test 100%")
    Finger(page).drag(spot(page, 11, 26), spot(page, 28, 28))
    expect(page.locator("[data-slot=panel]")).to_contain_text("validation 100%, test 0%")
    first, last = changes(page)[0], changes(page)[-1]
    assert first["points"] != last["points"]
    assert first["tree"] == last["tree"]


def test_pruning_by_keyboard_holds_still_and_survives_a_reload(open_lesson):
    page = open_lesson(DEEP)
    button(page, "Pruning").click()
    price, status = page.get_by_role("slider", name="Price"), page.locator("[data-slot=status]")
    below_the_top = "(field) => field.getBoundingClientRect().top + scrollY"
    place = price.evaluate(below_the_top)
    price.press("End")
    expect(status).to_contain_text("1 leaf")
    assert price.evaluate(below_the_top) == pytest.approx(place, abs=24)  # the caption may wrap
    price.press("Home")
    page.locator("[data-part=tree]").press("ArrowUp")
    button(page, "Prune here").press("Enter")
    expect(button(page, "Grow it back")).to_be_focused()
    tree = changes(page)[-1]["tree"]
    assert "left" not in tree["left"]
    page.reload()
    ready(page)
    assert changes(page)[-1]["tree"] == tree


def test_folds_that_lag_catch_up_with_what_the_build_foretold(open_lesson):
    page = open_lesson(LARGE)
    foretold = re.sub(r"\s+", " ", page.get_by_text("Foretold").inner_text())[len("Foretold") :]
    expect(page.locator("[data-slot=panel]")).not_to_contain_text(foretold)
    page.get_by_role("slider", name="Depth").fill("6")
    expect(page.locator("[data-slot=panel]")).to_contain_text(foretold)


def test_the_browser_fills_a_disc_for_one_cut_on_the_distance_also_in_the_download(open_lesson):
    page = open_lesson(RINGS)
    page.get_by_role("combobox", name="Extra column").select_option("distance")
    expect(page.locator("[data-part=tree]")).to_contain_text("distance ≤")
    filled = """(region) => [[0, 0], [84, 84], [86, 86], [-119, 0], [0, 121], [170, -170]]
        .map(([x, y]) => region.isPointInFill(new DOMPoint(180 + x, 180 + y)))"""
    red, blue = (page.locator(f"[data-slot=ground] .sl-k{style}") for style in (0, 1))
    assert red.evaluate(filled) == [True, True, False, True, False, False]
    assert blue.evaluate(filled) == [False, False, True, False, True, True]
    page.get_by_text("More", exact=True).click()
    with page.expect_download() as saved:
        button(page, "Download as SVG").click()
    assert blue.get_attribute("d") in saved.value.path().read_text("utf-8")


def test_on_a_phone_what_a_challenge_lacks_is_in_sight_of_the_slider(open_lesson):
    goal = "task: Prune.\ngoal: {leaves: 1}\nsolution: {set: {ccp_alpha: 1}}"
    lesson = DEEP.replace("controls:", f"{goal}\nopen: cost_complexity\ncontrols:")
    page = open_lesson(lesson, phone=True)
    assert page.locator(".sl-task").bounding_box()["height"] < 40
    slider, reason = page.get_by_role("slider"), page.locator(".sl-reason")
    slider.evaluate("(slider) => slider.scrollIntoView({block: 'center'})")
    slider.fill(slider.get_attribute("max"))
    expect(reason).to_have_text("The goal is met.")
    expect(page.locator(".sl-task")).not_to_be_in_viewport()
    expect(reason).to_be_in_viewport(ratio=1)
    expect(slider).to_be_in_viewport()


def test_arrows_pass_through_a_sealed_target_and_opening_the_score_shows_it(open_lesson):
    page = open_lesson(SEALED)
    cells = [page.get_by_label(f"class, row {row}") for row in range(4)]
    cells[0].focus()
    for cell in cells[1:]:
        page.keyboard.press("ArrowDown")
        expect(cell).to_be_focused()
    expect(cells[1]).to_have_value("sealed")
    assert axe(page) == []
    button(page, "Open the test score").click()
    expect(cells[1]).to_have_value("=a")
    expect(page.locator("[data-slot=rows]")).not_to_contain_text("sealed")


def test_sealed_points_have_no_colour_stay_put_and_stay_open_after_a_reload(open_lesson):
    points = "points: {red: [[5, 22], [8, 12]], blue: [[19, 8], [26, 14]]}\nroles: .t.t"
    page = open_lesson(
        re.sub("columns.*tt.", points, SEALED, flags=re.S).replace("explorer", "playground")
    )
    coloured = page.locator("[data-slot=points] .sl-hollow:not([d=''])")
    page.mouse.move(*spot(page, 8, 12))
    page.mouse.down()
    page.mouse.move(*spot(page, 14, 20), steps=3)
    page.mouse.up()
    expect(page.locator(".sl-toast")).to_contain_text("The test set is sealed")
    expect(coloured).to_have_count(0)
    assert changes(page)[-1]["points"][1] == [8, 12, None]
    button(page, "Open the test score").press("Enter")
    expect(button(page, "The test score is open")).to_be_focused()
    expect(coloured).to_have_count(2)
    page.reload()
    ready(page)
    expect(page.locator("[data-slot=status]")).to_contain_text("test 100%")
    expect(page.locator("[data-slot=panel]")).not_to_contain_text("sealed")
    expect(coloured).to_have_count(2)


def test_on_a_phone_each_pruning_decision_keeps_to_one_line(open_lesson):
    options = "validation_share: 0.4\npruning: reduced_error\ncontrols: [pruning]\nopen: pruning"
    page = open_lesson(DEEP.replace("controls: [cost_complexity, prune]", options), phone=True)
    heights = "(rows) => rows.map((row) => row.offsetHeight)"
    assert len(set(page.locator(".sl-figures tbody tr").evaluate_all(heights)[1:])) == 1
    assert page.locator(".sl-scroll").evaluate("(box) => box.scrollWidth <= box.clientWidth")
