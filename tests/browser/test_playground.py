from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from tests.support.browsers import Finger, axe, changes, frames, open_tab

LESSON = """
    # Playgrounds

    ```playground
    id: six
    points:
      red:  [[5, 22], [8, 12], [11, 26]]
      blue: [[19, 8], [23, 24], [26, 14]]
    controls: [all]
    ```

    ```playground
    id: odd
    points: {no: [[5, 5]], 花瓣: [[15, 15]], '<&">': [[25, 25]]}
    ```

    ```playground
    id: deep
    generate: {shape: rings, n: 80, radii: [9, 11]}
    max_depth: 12
    ```
"""
STALL = """WebAssembly.instantiate = WebAssembly.instantiateStreaming =
    WebAssembly.compileStreaming = () => new Promise(() => {});"""
TABS = ["Why this cut?", "Grow by hand", "Compare criteria", "Importance", "Stability", "Rules"]


def spot(page, x, y, block="six"):
    plot = page.locator(f"#{block} [data-part=plot]")
    plot.scroll_into_view_if_needed()
    box = plot.bounding_box()
    return box["x"] + x / 30 * box["width"], box["y"] + (1 - y / 30) * box["height"]


def latest(page, block="six"):
    frames(page)
    return [change for change in changes(page) if change["id"] == block][-1]


def button(page, name):
    return page.locator("#six").get_by_role("button", name=name, exact=True)


def test_the_tree_regrows_while_the_mouse_is_still_down(open_lesson):
    page = open_lesson(LESSON)
    tree = page.locator("#six [data-part=tree]")
    page.mouse.move(*spot(page, 11, 26))
    page.mouse.down()
    page.mouse.move(*spot(page, 21, 28), steps=4)
    expect(tree).to_contain_text("y ≤")
    assert latest(page)["tree"]["threshold"] == 15
    page.mouse.up()
    x, y, label = latest(page)["points"][2]
    assert (x, y, label) == (pytest.approx(21, abs=0.1), pytest.approx(28, abs=0.1), "red")
    assert (round(x, 2), round(y, 2)) == (x, y)
    button(page, "Undo").click()
    expect(tree).to_contain_text("x ≤ 15")


def test_add_select_and_remove_with_a_mouse(open_lesson):
    page = open_lesson(LESSON)
    button(page, "blue").click()
    page.mouse.click(*spot(page, 3, 3))
    assert latest(page)["points"][-1][2] == "blue"
    page.mouse.dblclick(*spot(page, 5, 22))
    page.mouse.click(*spot(page, 8, 12))
    page.keyboard.press("Delete")
    assert [point[2] for point in latest(page)["points"]] == ["red"] + ["blue"] * 4


def test_a_finger_drags_a_point_scrolls_elsewhere_and_removes_by_holding(open_lesson):
    page = open_lesson(LESSON, phone=True)
    finger, start = Finger(page), spot(page, 19, 8)
    scrolled = page.evaluate("scrollY")
    finger.carry(start, spot(page, 19, 28))
    assert latest(page)["points"][3][1] == pytest.approx(28, abs=0.3)
    assert page.evaluate("scrollY") == scrolled
    finger.down(*spot(page, 8, 12))
    expect(page.locator("#six .sl-toast")).to_contain_text("Lift to remove")
    finger.up()
    finger.drag(spot(page, 14, 2), spot(page, 14, 18))
    assert page.evaluate("scrollY") > scrolled
    assert len(latest(page)["points"]) == 5


def test_the_keyboard_reaches_the_points_and_material_leaves_it_alone(open_lesson):
    page = open_lesson(LESSON)
    address = page.url
    page.locator("#six").get_by_role("application").focus()
    for key in ("n", "n", "n", "ArrowRight", "ArrowRight", "s", "p"):
        page.keyboard.press(key)
    assert latest(page)["tree"]["threshold"] == 16
    assert page.url == address
    expect(page.locator("#six").get_by_role("application")).to_be_focused()
    expect(page.locator("#six").get_by_role("table", name="The points")).to_contain_text("13.00")
    expect(page.locator("#six").get_by_role("list", name="The tree")).to_contain_text("yes: red")
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowDown")
    expect(page.locator("#six [data-slot=caption]")).to_contain_text("because it is pure")


def test_node_and_region_light_each_other(open_lesson):
    page = open_lesson(LESSON)
    page.locator('#six [data-part=tree] [data-value="rn"]').hover()
    expect(page.locator("#six .sl-lit-region")).to_have_attribute(
        "d", "M180.0 0.0H360.0V360.0H180.0z"
    )
    page.mouse.move(*spot(page, 2, 2))
    frames(page)
    lit = page.locator("#six .sl-lit").bounding_box()
    node = page.locator('#six [data-part=tree] [data-value="ry"]').bounding_box()
    assert lit["y"] == pytest.approx(node["y"], abs=4)


def test_a_slide_of_the_depth_is_one_step_to_undo(open_lesson):
    page = open_lesson(LESSON)
    slider = page.locator("#deep").get_by_role("slider", name="Depth")
    slider.scroll_into_view_if_needed()
    box = slider.bounding_box()
    page.mouse.move(box["x"] + box["width"] - 4, box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"], box["y"] + box["height"] / 2, steps=6)
    page.mouse.up()
    expect(page.locator("#deep [data-part=tree]")).to_have_text("bluemixed 50/50%80")
    page.locator("#deep").get_by_role("button", name="Undo").click()
    expect(slider).to_have_value("12")


def test_odd_labels_are_text(open_lesson):
    page = open_lesson(LESSON)
    page.mouse.click(*spot(page, 5, 25, "odd"))
    assert latest(page, "odd")["tree"]["counts"] == {"no": 2, "花瓣": 1, '<&">': 1}
    assert {"no", "花瓣", '<&">'} <= set(page.locator("#odd .sl-title").all_text_contents())


@pytest.mark.parametrize("phone", [False, True])
def test_nothing_moves_when_the_picture_comes_alive_or_is_first_used(publish, visit, phone):
    measure = (
        "(all) => all.map((e) => Object.values(e.getBoundingClientRect().toJSON()).slice(0, 4))"
    )
    url = publish(LESSON).lesson()
    page = visit(
        url,
        phone=phone,
        wait=False,
        init=STALL,
    )
    parts = "[data-part], .sl-footer"
    before = page.locator(parts).evaluate_all(measure)
    assert page.locator("[data-state=static]").count() == 3
    page = visit(url, phone=phone)
    page.locator('#six [data-value="r"]').dispatch_event("click")
    assert page.locator(parts).evaluate_all(measure) == before


@pytest.mark.parametrize("phone", [False, True])
def test_a_deep_tree_is_whole_and_legible(open_lesson, phone):
    page = open_lesson(LESSON, phone=phone)
    tree = page.locator("#deep [data-part=tree]")
    hidden = "(e) => [e.scrollWidth - e.clientWidth, e.scrollHeight - e.clientHeight]"
    assert tree.evaluate(hidden)[0] == 0 and tree.locator(".sl-more").count() == 0
    assert min(title.bounding_box()["height"] for title in tree.locator(".sl-title").all()) >= 9
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.locator("#deep").get_by_role("button", name="Fit").click()
    assert tree.evaluate(hidden) == [0, 0]


@pytest.mark.parametrize("dark", [False, True])
def test_axe_finds_nothing_in_any_panel(open_lesson, dark):
    page = open_lesson(LESSON, dark=dark)
    found = axe(page)
    switches = {TABS[0]: "Try a cut", TABS[1]: "Start from one leaf", TABS[5]: "Probe a new point"}
    for tab in TABS:
        open_tab(page.locator("#six"), tab)
        if tab in switches:
            button(page, switches[tab]).click()
        found += axe(page, "#six")
    assert found == []


def test_the_pop_respects_reduced_motion(open_lesson):
    for motion, animation in [("no-preference", "sl-pop"), ("reduce", "none")]:
        page = open_lesson(LESSON, reduced_motion=motion)
        page.clock.install()
        page.clock.pause_at("2100-01-01")
        page.mouse.click(*spot(page, 3, 3))
        expect(page.locator(".sl-pop")).to_have_css("animation-name", animation)


def test_download_source_debug_and_full_screen(publish, visit):
    page = visit(publish(LESSON).lesson() + "?debug=true")
    expect(page.locator("#six .sl-debug")).to_contain_text("entropy 1 · threshold 15 · refit")
    menu = page.locator("#six summary")
    menu.click()
    with page.expect_download() as download:
        button(page, "Download as SVG").click()
    assert "x ≤ 15" in "".join(ElementTree.parse(download.value.path()).getroot().itertext())
    menu.click()
    button(page, "Copy as lesson source").click()
    assert "red: [[5, 22], [8, 12], [11, 26]]" in page.evaluate("navigator.clipboard.readText()")
    small = page.locator("#six [data-part=plot]").bounding_box()["width"]
    menu.click()
    button(page, "Full screen").click()
    expect(button(page, "Leave full screen")).to_be_visible()
    assert page.locator("#six [data-part=plot]").bounding_box()["width"] > 1.3 * small


@pytest.mark.parametrize("phone", [False, True])
def test_a_panels_control_holds_still_while_the_tree_grows(open_lesson, phone):
    page = open_lesson(LESSON, phone=phone)
    open_tab(page.locator("#six"), "Grow by hand")
    button(page, "Start from one leaf").click()
    cut = button(page, "Cut here")
    cut.evaluate("(cut) => cut.scrollIntoView({ block: 'center' })")
    before = cut.bounding_box()["y"]
    for _ in range(3):
        cut.click(force=True)
        frames(page)
        assert cut.bounding_box()["y"] == pytest.approx(before, abs=1)


def test_a_small_tree_has_the_whole_height_of_the_plot_beside_it(open_lesson):
    page = open_lesson(LESSON)
    tree, plot = (page.locator(f"#six [data-part={p}]").bounding_box() for p in ("tree", "plot"))
    assert tree["height"] > plot["height"]
