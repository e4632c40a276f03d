"""The page's side of the contract in ui/widget.py."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browsers import Finger, axe, changes, frames
from tests.support.courses import Site
from tests.support.probes import click, items, log, write_probes
from tests.support.server import Server


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    specs = [{"id": "one"}, {"id": "two", "word": "<!>花'&\"🌸"}]
    with Server() as server:
        yield Site(server, write_probes(tmp_path_factory.mktemp("probes"), specs))


@pytest.fixture
def page(site, visit):
    return visit(site.url)


def spot(page, x, y):
    box = page.locator("#one [data-surface]").bounding_box()
    return box["x"] + x * box["width"], box["y"] + y * box["height"]


def test_a_block_comes_alive_without_being_redrawn(site, visit):
    watch = """window.redrawn = 0;
        addEventListener("DOMContentLoaded", () => document.querySelectorAll("[data-slot]").forEach(
            (slot) => new MutationObserver(() => redrawn++).observe(
                slot, {subtree: true, childList: true, attributes: true, characterData: true})))"""
    page = visit(site.url, init=watch)
    assert changes(page) == [{"id": "one", "items": []}, {"id": "two", "items": []}]
    assert page.evaluate("redrawn") == 0
    assert axe(page) == []


def test_an_edit_is_drawn_and_told_and_text_stays_text(page):
    click(page, "add", "two")
    click(page, "add", "two")
    texts = ["<!>花'&\"🌸0", "<!>花'&\"🌸1"]
    assert items(page, "two").all_text_contents() == texts
    assert changes(page)[-1] == {"id": "two", "items": texts}
    expect(page.locator("#two")).to_have_attribute("data-result", "passed")
    click(page, "reset", "two")
    expect(items(page, "two")).to_have_count(0)
    assert page.locator("#two").get_attribute("data-result") == "passed"  # nothing lowers a result


def test_controls_call_their_actions(page):
    one = page.locator("#one")
    one.get_by_label("Name").fill("Ada")
    one.get_by_label("Tick").check()
    one.get_by_label("Tick").uncheck()
    one.get_by_label("Pick").select_option("b")
    one.get_by_text("Off").click(force=True)
    one.get_by_text("Fake").press("Enter")
    one.get_by_text("More").click()
    expect(log(page)).to_have_text("note:name:Ada note:on note: note:b note:fake note:on")


def test_hovering_and_focusing_are_alike(page):
    page.locator("#one").get_by_text("Spot", exact=True).hover()
    page.mouse.move(0, 0)
    page.locator("#one").get_by_text("Spot", exact=True).focus()
    page.keyboard.press("Tab")
    expect(log(page)).to_have_text("spot:x spot: spot:x spot:")


def test_keys_reach_the_widget_and_nothing_beyond(page):
    page.evaluate("addEventListener('keydown', () => window.stolen = true)")
    page.locator("#one [data-surface]").focus()
    for key in ["s", "Control+Shift+Z", "ArrowDown"]:
        page.keyboard.press(key)
    expect(log(page)).to_contain_text(re.compile("key:s .*key:Ctrl.Shift.z key:ArrowDown$"))
    assert page.evaluate("[window.stolen, scrollY]") == [None, 0]


def test_a_drag_is_followed_outside_the_block(page):
    page.mouse.move(*spot(page, 0.2, 0.5))
    expect(log(page)).to_have_text("hover")
    page.mouse.down()
    page.mouse.move(*spot(page, 2, 3))
    page.mouse.up()
    expect(log(page)).to_contain_text("hover press:0.2,0.5 move:2.0,3.0 release")


def test_moves_come_once_a_frame(page):
    page.locator("#one [data-surface]").evaluate(
        """(pad) => {
            const { x, y } = pad.getBoundingClientRect();
            const at = (dx) => ({ bubbles: true, clientX: x + dx, clientY: y });
            pad.dispatchEvent(new PointerEvent("pointerdown", at(0)));
            for (let dx = 1; dx <= 30; dx++)
                pad.dispatchEvent(new PointerEvent("pointermove", at(dx)));
        }"""
    )
    expect(log(page)).to_have_text("press:0.0,0.0 move:0.1,0.0")


def test_a_finger_scrolls_unless_the_widget_took_hold(site, visit):
    page = visit(site.url, phone=True)
    Finger(page).carry(spot(page, 0.2, 0.9), spot(page, 0.2, 0.1))
    expect(log(page)).to_have_text(re.compile(r"^press:0.2,0.9:touch .*move:0.2,0.1 release$"))
    assert page.evaluate("scrollY") == 0
    Finger(page).drag(spot(page, 0.8, 0.9), spot(page, 0.8, 0.1))
    expect(log(page)).to_have_text(re.compile("release$"))
    assert page.evaluate("scrollY") > 50


def test_a_repaint_keeps_the_focus_the_typing_and_what_is_open(page):
    one = page.locator("#one")
    one.get_by_text("More").click()
    one.get_by_role("button", name="grow").press("Enter")
    expect(one.get_by_role("button", name="Extra 0")).to_be_visible()
    expect(one.get_by_role("button", name="grow")).to_be_focused()
    one.get_by_label("Name").press_sequentially("half")
    one.get_by_role("button", name="add").dispatch_event("click")
    one.get_by_role("button", name="grow").dispatch_event("click")
    expect(one.get_by_label("Name")).to_have_value("half")
    expect(one.get_by_label("Name")).to_be_focused()
    expect(one.locator("[data-slot=more] details")).to_have_attribute("open", "")


def test_a_slider_can_be_dragged_while_its_neighbours_change(page):
    slider = page.locator("#one").get_by_label("Level")
    slider.hover(position={"x": 5, "y": 5})
    page.mouse.down()
    for x in range(700, 1280, 80):
        page.mouse.move(x, 30)
        frames(page)
    page.mouse.up()
    expect(slider).to_have_value("10")
    expect(log(page)).to_have_text("settle")


def test_a_long_task_is_spread_over_frames_and_told_when_done(page):
    page.evaluate("window.ticks = 0; (function tick() { ticks++; requestAnimationFrame(tick) })()")
    page.evaluate("ticks = 0; document.querySelector('#one [data-click=count]').click()")
    expect(items(page)).to_have_text(["counted"])
    assert changes(page)[2:] == [{"id": "one", "items": ["counted"]}]
    assert page.evaluate("ticks") > 3


def test_timers_focus_and_menus(page):
    menu = page.locator("#one .sl-menu")
    menu.get_by_text("Menu").click()
    click(page, "later")
    expect(log(page)).to_contain_text("note:later")
    expect(log(page)).not_to_contain_text("replaced")
    expect(page.locator("#one [data-surface]")).to_be_focused()
    for dismiss in (lambda: page.keyboard.press("Escape"), lambda: page.mouse.click(1, 1)):
        assert menu.get_attribute("open") is None
        menu.get_by_text("Menu").click()
        dismiss()
    assert menu.get_attribute("open") is None


def test_a_notice_moves_nothing(page):
    before = page.locator("#two").bounding_box()
    page.locator("#one").get_by_text("Menu").click()
    click(page, "notify")
    expect(page.locator("#one .sl-toast")).to_have_text("<b>Noted</b>")
    expect(page.locator("#one .sl-announcer")).to_have_text("<b>Noted</b>")
    assert page.locator("#two").bounding_box() == before
    assert axe(page) == []


def test_download_and_copy(page):
    with page.expect_download() as download:
        click(page, "download")
    assert download.value.path().read_text("utf-8") == "\ufeff花瓣 🌸"
    click(page, "copy")
    expect(page.locator("#one .sl-toast")).to_have_text("Copied.")
    assert page.evaluate("navigator.clipboard.readText()") == "花瓣 <&>"


def test_without_a_clipboard_the_text_is_offered(site, visit):
    page = visit(site.url, init="delete Navigator.prototype.clipboard")
    click(page, "copy")
    expect(page.locator("#one textarea")).to_have_value("花瓣 <&>")
    assert axe(page) == []
    click(page, "Close")
    expect(page.locator("#one textarea")).to_have_count(0)


@pytest.mark.parametrize("init", ["", "delete Document.prototype.fullscreenEnabled"])
def test_full_screen_with_and_without_the_api(site, visit, init):
    page = visit(site.url, init=init)
    before = page.locator("#two").bounding_box()
    click(page, "fullscreen")
    page.wait_for_function("(api) => !!document.fullscreenElement === api", arg=not init)
    assert page.locator("#one[data-fullscreen]").bounding_box()["height"] == 900
    page.keyboard.press("Escape")
    page.wait_for_function("!document.fullscreenElement")
    expect(page.locator("[data-fullscreen]")).to_have_count(0)
    assert page.locator("#two").bounding_box() == before


def test_an_error_stops_its_own_block_only(page, visit):
    visit.allow("Traceback", "File ", "as planned")
    click(page, "crash")
    expect(page.locator("#one")).to_have_attribute("data-state", "error")
    expect(page.locator("#one .sl-failure")).to_contain_text("met an error")
    click(page, "add", "two")
    expect(items(page, "two")).to_have_count(1)
    assert any("as planned" in problem for problem in visit.problems)


def test_debug_reaches_the_widget(site, visit):
    expect(log(visit(site.url + "?debug=true"))).to_have_text("debug")
