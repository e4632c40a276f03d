"""What is used together shares a screen, and real fingers and keys do what they should."""

import pytest
from playwright.sync_api import expect

from tests.support.browsers import Finger, axe, changes, frames

LESSONS = {
    "free": """
        ```playground
        id: it
        points: {red: [[5, 22], [8, 12], [11, 26]], blue: [[19, 8], [23, 24], [26, 14]]}
        controls: [all]
        ```
    """,
    "charts": """
        ```playground
        id: rounds
        generate: {shape: wave, n: 20, noise: 3}
        boosting: {rounds: 2}
        controls: [boosting, rounds, round_errors]
        open: round_errors
        ```

        ```playground
        id: trees
        generate: {shape: moons, n: 20, noise: 3}
        forest: {trees: 3}
        controls: [forest, trees, out_of_bag]
        open: out_of_bag
        ```
    """,
    "deep": """
        ```playground
        id: it
        generate: {shape: moons, n: 130, noise: 5}
        max_depth: 12
        ccp_alpha: 0.001234
        controls: [cost_complexity, prune]
        open: prune
        ```
    """,
    "table": """
        ```explorer
        id: it
        columns: [size, colour, class]
        rows: [[1, red, a], [2, red, a], [3, blue, b]]
        ```
    """,
}
LAPTOP = {"viewport": {"width": 1280, "height": 720}}
IN_SIGHT = """(element) => {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  const at = (y) => element.contains(document.elementFromPoint((left + right) / 2, y));
  return at(top + 1) && at(bottom - 1);
}"""


@pytest.fixture
def lesson(publish, visit):
    site = publish(LESSONS, features=["toc.integrate"])
    return lambda stem, **options: visit(site.lesson(stem), **options)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def spot(page, x, y):
    box = page.locator("[data-part=plot]").bounding_box()
    return box["x"] + x / 30 * box["width"], box["y"] + (1 - y / 30) * box["height"]


def points(page):
    frames(page)
    return changes(page)[-1]["points"]


def go_full_screen(block):
    block.locator(".sl-menu > summary").click()
    button(block, "Full screen").click()
    expect(button(block, "Leave full screen")).to_be_visible()


def test_a_slider_and_its_chart_share_a_laptops_screen(lesson):
    page = lesson("charts", **LAPTOP)
    for name in ("Rounds", "Trees"):
        block = page.locator(f"#{name.lower()}")
        slider, chart = block.get_by_role("slider", name=name), block.locator(".sl-chart")
        block.evaluate("(block) => block.scrollIntoView(false)")
        assert slider.evaluate(IN_SIGHT) and chart.evaluate(IN_SIGHT), name
    go_full_screen(block)
    assert all(part.evaluate(IN_SIGHT) for part in (slider, chart, block.locator(".sl-plane")))


def test_free_play_is_quiet_grows_in_full_screen_and_has_room_for_the_keys(lesson):
    page = lesson("free", **LAPTOP)
    assert page.locator(".sl-toolbar").bounding_box()["height"] < 60
    expect(page.locator(".sl-tab")).to_have_text(["Explain", "Grow", "Prune", "Evaluate"])
    button(page, "Model").press("Enter")
    page.keyboard.press("Tab")
    expect(page.get_by_role("combobox", name="Model")).to_be_focused()
    assert axe(page) == []
    button(page, "Model").press("Enter")
    expect(page.get_by_role("combobox", name="Model")).to_be_hidden()

    plot = page.get_by_role("application")
    plot.press("n")
    hint, caption = (page.locator(part).bounding_box() for part in (".sl-keys", ".sl-caption"))
    assert hint["height"] > 15 and hint["y"] + hint["height"] <= caption["y"] + 0.5
    button(page, "Explain").click(delay=100)  # the hint's going must not cost the click
    expect(button(page, "Why this cut?")).to_have_attribute("aria-expanded", "true")
    button(page, "Explain").click()

    before = plot.bounding_box()["width"]
    go_full_screen(page)
    assert plot.bounding_box()["width"] > before + 40


def test_a_finger_closes_a_menu_and_rests_on_a_point_without_harm(lesson):
    page = lesson("free", phone=True)
    page.locator(".sl-menu > summary").tap()
    page.touchscreen.tap(*spot(page, 2, 2))
    expect(button(page, "Redo")).to_be_hidden()
    assert len(points(page)) == 6
    finger = Finger(page)
    finger.down(*spot(page, 8, 12))
    expect(page.locator(".sl-toast")).to_contain_text("Lift to remove")
    finger.move(*spot(page, 12, 5))
    finger.up()
    assert points(page)[1][:2] == pytest.approx([12, 5], abs=0.3)
    page.touchscreen.tap(*spot(page, 2, 2))
    assert len(points(page)) == 7


def test_the_eraser_follows_moves_that_a_busy_page_gets_as_one(lesson):
    page = lesson("free")
    page.get_by_role("combobox", name="Brush").select_option("erase")
    page.mouse.move(*spot(page, 5, 2))
    page.mouse.down()
    page.evaluate(
        """(places) => {
          const move = ([clientX, clientY], more) =>
            new PointerEvent("pointermove", { clientX, clientY, pointerId: 1, ...more });
          dispatchEvent(move(places[1], { coalescedEvents: places.map((place) => move(place)) }));
        }""",
        [spot(page, 5, 22), spot(page, 5, 2)],
    )
    page.mouse.up()
    assert [point[0] for point in points(page)] == [8, 11, 19, 23, 26]


def test_on_a_phone_pruning_is_at_the_node_and_alpha_on_one_line(lesson):
    page = lesson("deep", phone=True)
    lines = """(label) => {
      const range = new Range();
      range.selectNode(label.firstChild);
      return [range, label.lastChild].map((part) => part.getBoundingClientRect().height < 25);
    }"""
    assert page.locator(".sl-field", has_text="α").evaluate(lines) == [True, True]
    node = page.locator('[data-part=tree] [data-value="rn"]')
    prune = page.locator(".sl-node-button")
    node.tap()
    assert abs(prune.bounding_box()["y"] - node.bounding_box()["y"]) < 50
    prune.tap()
    expect(prune).to_have_text("Grow it back")
    assert "left" not in changes(page)[-1]["tree"]["right"]


def test_keys_never_strand_a_category_and_the_table_grows_in_full_screen(lesson):
    page = lesson("table", **LAPTOP)
    cells = [page.get_by_label(f"colour, row {row}") for row in range(3)]
    cells[0].focus()
    for row in (1, 2, 2):
        page.keyboard.press("ArrowDown")
        expect(cells[row]).to_be_focused()
    for typed, key in [("", "Enter"), ("", "Tab"), ("", "ArrowUp"), ("green", "Escape")]:
        cells[2].select_option("Other…")
        page.keyboard.type(typed)
        page.keyboard.press(key)
        expect(cells[2]).to_have_value("=blue")
        if key in ("Enter", "Escape"):
            expect(cells[2]).to_be_focused()
    expect(button(page, "Undo")).to_be_disabled()
    size = page.get_by_label("size, row 0")
    size.fill("－１。５")
    size.press("Enter")
    expect(size).to_have_value("-1.5")

    before = size.bounding_box()["height"]
    go_full_screen(page)
    grown = "([cell, before]) => cell.getBoundingClientRect().height > 1.3 * before"
    page.wait_for_function(grown, arg=[size.element_handle(), before])
