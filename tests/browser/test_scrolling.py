"""A finger that scrolls changes nothing, and one that drags still can, in every direction."""

import math

import pytest
from playwright.sync_api import expect

from tests.support.browsers import Finger, changes, frames, open_tab

TEXT = "\n    Text.\n" * 25
LESSON = f"""
    # Scrolling
    {TEXT}
    ```playground
    id: plot
    points:
      red:  [[5, 22], [8, 12], [11, 26]]
      blue: [[19, 8], [23, 24], [26, 14]]
    controls: [classes, depth, brush, probe, trial]
    ```

    ```entropy
    id: mix
    counts: {{red: 7, blue: 3}}
    ```

    ```explorer
    id: table
    columns: [size, cap, class]
    rows: [[1, flat, a], [2, flat, a], [3, round, b], [4, round, b]]
    controls: []
    ```
    {TEXT}
"""
SLANTS = (0, 30, -50, 180)  # degrees from straight up


@pytest.fixture
def page(open_lesson):
    return open_lesson(LESSON, phone=True)


def place(page, selector, across=0.5, down=0.5):
    """In the middle of the screen, once the page stands still."""
    element = page.locator(selector).first
    element.evaluate(
        """async (element) => {
            for (let still = 0, last; still < 3; last = scrollY) {
                element.scrollIntoView({ block: "center", behavior: "instant" });
                last = scrollY;
                await new Promise(requestAnimationFrame);
                still = last === scrollY ? still + 1 : 0;
            }
        }"""
    )
    box = element.bounding_box()
    return box["x"] + across * box["width"], box["y"] + down * box["height"]


def spot(page, x, y):
    return place(page, "#plot [data-part=plot]", x / 30, 1 - y / 30)


def points(page):
    frames(page)
    return [change for change in changes(page) if change["id"] == "plot"][-1]["points"]


def saved(page):
    frames(page)
    return page.evaluate("JSON.stringify(Object.entries(localStorage).sort())")


def assert_swipes_only_scroll(page, find_start, slants=SLANTS):
    finger, before = Finger(page), saved(page)
    for slant in slants:
        x, y = find_start()
        top, angle = page.evaluate("scrollY"), math.radians(slant)
        finger.drag((x, y), (x + 90 * math.sin(angle), y - 90 * math.cos(angle)), steps=3)
        page.wait_for_function("(top) => Math.abs(scrollY - top) > 20", arg=top)
        assert saved(page) == before, slant


@pytest.mark.parametrize("brush", ["", "spray", "repaint", "erase"])
def test_a_swipe_from_a_point_scrolls(page, brush):
    page.get_by_role("combobox", name="Brush").select_option(brush)
    assert_swipes_only_scroll(page, lambda: spot(page, 19, 8))


def test_a_swipe_from_the_probe_or_a_cut_scrolls(page):
    block = page.locator("#plot")
    for tab, tool in (("Rules", "Probe a new point"), ("Why this cut?", "Try a cut")):
        open_tab(block, tab)
        block.get_by_role("button", name=tool).tap()
        grip = "#plot [data-slot=notes] circle.sl-marks"
        before = block.locator("[data-slot=notes]").inner_html()
        assert_swipes_only_scroll(page, lambda grip=grip: place(page, grip), (0, -50))
        assert block.locator("[data-slot=notes]").inner_html() == before


@pytest.mark.parametrize("selector", ["#plot [type=range]", "#mix [type=range]"])
def test_a_slider_moves_for_a_tap_or_a_slide_but_not_for_a_scroll(page, selector):
    slider = page.locator(selector).first
    value, most = slider.input_value(), slider.get_attribute("max")
    for across in (int(value) / int(most), 0.9):  # the thumb, and the track
        assert_swipes_only_scroll(page, lambda at=across: place(page, selector, at), (0, -40))
        expect(slider).to_have_value(value)
    before, (x, y) = saved(page), place(page, selector, int(value) / int(most))
    Finger(page).drag((x, y), (359, y + 10))
    expect(slider).to_have_value(most)
    slid = saved(page)
    page.touchscreen.tap(*place(page, selector, 0.01))
    expect(slider).to_have_value("0")
    assert len({before, slid, saved(page)}) == 3


@pytest.mark.parametrize("selector", [".sl-entropy-handle", "#table select", "#table .sl-remove"])
def test_a_swipe_over_the_entropy_block_or_a_table_scrolls(page, selector):
    assert_swipes_only_scroll(page, lambda: place(page, selector), (0, -30))


def test_a_slow_swipe_is_no_rest(page):
    x, y = spot(page, 19, 8)
    top = page.evaluate("scrollY")
    Finger(page).drag((x, y), (x, y - 45), steps=15)
    assert (points(page)[3][:2], page.evaluate("scrollY") > top) == ([19, 8], True)


def test_the_touch_that_stops_a_fling_adds_no_point(page):
    finger, (x, y) = Finger(page), spot(page, 14, 2)
    finger.fling((x, y), 60)
    page.wait_for_function("(top) => scrollY > top + 15", arg=page.evaluate("scrollY"))
    finger.tap(x, y - 260)
    assert len(points(page)) == 6


def test_a_point_follows_sideways_at_once_and_any_way_after_a_rest(page):
    finger, start, end = Finger(page), spot(page, 19, 8), spot(page, 9, 5)
    top = page.evaluate("scrollY")
    finger.drag(start, end)
    assert points(page)[3][:2] == pytest.approx([9, 5], abs=0.3)
    finger.carry(end, spot(page, 9, 18))
    assert points(page)[3][:2] == pytest.approx([9, 18], abs=0.3)
    assert page.evaluate("scrollY") == top
    expect(page.locator(".sl-grip")).to_have_count(0)


def test_a_swipe_from_a_point_says_how_to_drag_and_a_tapped_point_follows_at_once(page):
    assert_swipes_only_scroll(page, lambda: spot(page, 19, 8), [0])
    expect(page.locator("#plot .sl-toast")).to_contain_text("first rest your finger")
    finger, start, end = Finger(page), spot(page, 19, 8), spot(page, 19, 18)
    finger.tap(*start)
    finger.drag(start, end)
    assert points(page)[3][:2] == pytest.approx([19, 18], abs=0.3)


def test_a_brush_paints_up_and_down_after_a_rest(page):
    page.get_by_role("combobox", name="Brush").select_option("erase")
    Finger(page).carry(spot(page, 25, 3), spot(page, 24, 28))
    assert [point[0] for point in points(page)] == [5, 8, 11, 19]


def test_in_full_screen_a_finger_need_not_rest(page):
    page.locator("#plot .sl-menu > summary").tap()
    page.locator("#plot").get_by_role("button", name="Full screen").tap()
    expect(page.locator("#plot")).to_have_attribute("data-fullscreen", "")
    Finger(page).drag(spot(page, 19, 8), spot(page, 19, 20))
    assert points(page)[3][:2] == pytest.approx([19, 20], abs=0.3)
