import pytest
from playwright.sync_api import expect

from tests.support.browsers import Finger, axe, frames, ready

LESSON = """
# Entropy

```entropy
id: mix
counts: {red: 7, blue: 3}
```

```entropy
id: cut
counts: {red: 7, blue: 3}
split: {red: 5}
```

```entropy
id: large
counts: {花瓣: 400, '<&">': 400}
split: {花瓣: 300, '<&">': 100}
criterion: gini
controls: [split]
```
"""


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_sliders_by_keyboard_then_a_reload_and_a_reset_that_is_undone(open_lesson):
    page = open_lesson(LESSON)
    block = page.locator("#mix")
    sums = block.locator(".sl-entropy-sums")
    expect(sums).to_have_text("Entropy = − 7/10 × log₂(7/10) − 3/10 × log₂(3/10) = 0.881 bits")
    height = block.bounding_box()["height"]
    for _ in range(4):
        block.get_by_role("slider", name="blue").press("ArrowRight")
    expect(sums).to_contain_text("= 1.000 bits")
    expect(block.locator(".sl-announcer")).to_contain_text("7 red, 7 blue")
    assert block.bounding_box()["height"] == height

    block.get_by_label("Criterion").select_option("gini")
    block.get_by_role("button", name="Split").press("Enter")
    block.get_by_role("group", name="yes side").get_by_label("red").press("End")
    page.reload()
    ready(page)
    worked = "Gain = 0.500 − (8/14 × 0.219 + 6/14 × 0.000) = 0.375"
    expect(sums).to_contain_text(worked)
    expect(block.locator(".sl-entropy-family")).to_have_attribute("viewBox", "0 0 352 180")
    block.get_by_role("button", name="Reset").click()
    expect(sums).to_contain_text("= 0.881 bits")
    expect(block.get_by_label("Criterion")).to_have_value("entropy")
    expect(block.get_by_role("slider", name="blue")).to_have_value("3")
    block.get_by_role("button", name="Undo reset").click()
    expect(sums).to_contain_text(worked)


def test_a_mouse_drags_a_child_along_the_curve(open_lesson):
    block = open_lesson(LESSON).locator("#cut")
    expect(block.locator(".sl-entropy-sums")).to_contain_text(
        "Gain = 0.881 − (5/10 × 0.000 + 5/10 × 0.971) = 0.396 bits"
    )
    block.scroll_into_view_if_needed()
    mouse = block.page.mouse
    mouse.move(*centre(block.locator(".sl-hollow").first))
    mouse.down()
    x, y = centre(block.locator("[data-surface]"))
    mouse.move(x + 20, y, steps=3)
    mouse.up()
    expect(block.locator(".sl-entropy-sums")).to_contain_text(
        "(5/10 × 0.971 + 5/10 × 0.722) = 0.035 bits"
    )


def test_a_finger_drags_the_point_and_scrolls_beside_it(open_lesson):
    page = open_lesson(LESSON, phone=True)
    block, finger = page.locator("#mix"), Finger(page)
    x, y = centre(block.locator(".sl-entropy-handle"))
    middle, _ = centre(block.locator("[data-surface]"))
    finger.carry((x, y), (middle, y - 60))
    expect(block.locator(".sl-entropy-sums")).to_contain_text("5/10 × log₂(5/10) = 1.000 bits")
    assert page.evaluate("scrollY") == 0
    finger.drag((middle - 60, y + 130), (middle - 60, y))
    frames(page)
    assert page.evaluate("scrollY") > 0
    expect(block.locator(".sl-entropy-sums")).to_contain_text("= 1.000 bits")
    assert page.evaluate("document.documentElement.scrollWidth") == 360


@pytest.mark.parametrize("dark", [False, True])
def test_axe_finds_nothing(open_lesson, dark):
    page = open_lesson(LESSON, dark=dark)
    expect(page.locator("#large").get_by_role("slider", name='<&">')).to_have_value("100")
    assert axe(page) == []
