"""Every playground and explorer fits one screen, and keeps its height as the student works."""

import pytest
from playwright.sync_api import expect

from tests.support.browsers import Finger, axe, frames
from tests.support.lessons import edit, place
from tests.support.own_course import LESSON_FILES, lesson_address
from tests.support.paper import printed_text

LAPTOP = {"viewport": {"width": 1280, "height": 800}}
HEADER = 48
# It runs in the page, as a round trip for each step would take longer than the steps do.
WALK = """async (room) => {
  const faults = [], frame = () => new Promise(requestAnimationFrame);
  let steps = 0;
  for (const block of document.querySelectorAll("[data-wide]")) {
    const all = (selector) => [...block.querySelectorAll(selector)];
    const shown = (selector) => all(selector).filter((each) => each.checkVisibility());
    const height = block.offsetHeight;
    const check = async (step) => {
      do await frame().then(frame);
      while (block.matches("[data-growing], :has([aria-busy=true])"));
      steps++;
      const fault = (text) => faults.push(`${block.id}, ${step}: ${text}`);
      if (block.offsetHeight !== height || height > room) fault(`${block.offsetHeight} px tall`);
      const outer = block.getBoundingClientRect();
      for (const part of shown(".sl-toolbar, .sl-goal, .sl-plane, .sl-sheet-room, .sl-gains, " +
          ".sl-tree, [data-slot=panel], .sl-caption, .sl-footer")) {
        const box = part.getBoundingClientRect();
        if (box.bottom > outer.bottom || box.right > outer.right) fault(`${part.className} is out`);
        if (box.height < 30) fault(`${part.className} has no room`);
      }
      for (const line of shown(".sl-status, .sl-reason, [data-slot=caption], [data-slot=banner]"))
        if (line.scrollHeight > line.clientHeight + 1) fault(`"${line.innerText}" is cut off`);
    };
    const slide = async (within) => {
      for (const name of all(`${within} [type=range]`).map((slider) => slider.dataset.input)) {
        const find = () => block.querySelector(`[data-input="${name}"]`);
        for (const value of find() ? [find().max, find().min, find().value] : []) {
          const slider = find();
          if (!slider) break;
          slider.value = value;
          for (const kind of ["input", "change"])
            slider.dispatchEvent(new Event(kind, { bubbles: true }));
          await check(`${name} at ${value}`);
        }
      }
    };
    await check("at first");
    await slide(".sl-toolbar");
    const opened = new Set();
    const unopened = () => all("[data-click=tab]").filter((tab) => !opened.has(tab.textContent));
    for (let tab; (tab = block.querySelector(".sl-subtabs") && unopened().find((each) =>
        each.closest(".sl-subtabs")) || unopened()[0]); ) {
      const name = tab.textContent;
      opened.add(name);
      if (tab.ariaExpanded === "false") tab.click();
      await check(name);
      await slide("[data-slot=panel]");
    }
    for (const name of shown(".sl-switch[aria-pressed=false]").map((each) => each.dataset.value)) {
      shown(`.sl-switch[data-value=${name}]`)[0].click();
      await check(`with the ${name}`);
    }
  }
  return [steps, faults];
}"""
LESSON = """
    ```playground
    id: six
    generate: {shape: moons, n: 60, noise: 3}
    validation_share: 0.4
    max_depth: 4
    controls: [depth, probe, class_weight, roc, depth_chart]
    ```

    ```playground
    id: task
    points: {red: [[5, 22], [8, 18], [11, 26]], blue: [[19, 8], [23, 24], [26, 12]]}
    task: Move one point so that the first cut is horizontal.
    goal: {root: y, moved: 1, edits: 1}
    solution: {move: [[[23, 24], [7, 6]]]}
    ```

    ```explorer
    id: table
    columns: [size, class]
    rows: [[1, a], [2, a], [3, b], [4, b]]
    ```
"""


def button(block, name):
    return block.get_by_role("button", name=name, exact=True)


def span(*parts):
    """From the top of the highest to the foot of the lowest."""
    boxes = [part.bounding_box() for part in parts]
    return max(box["y"] + box["height"] for box in boxes) - min(box["y"] for box in boxes)


def test_every_block_of_the_course_fits_at_each_end_of_each_slider_and_with_each_panel(
    course, visit
):
    page, steps, faults = None, 0, []
    for address in ["", "free-play/", *map(lesson_address, LESSON_FILES)]:
        before, page = page, visit(course.url + address, beside=page, **LAPTOP)
        if before:
            before.close()
        taken, found = page.evaluate(WALK, 800 - HEADER)
        steps, faults = steps + taken, faults + [f"{address}#{fault}" for fault in found]
    assert faults == []
    assert steps > 300


def test_full_screen_fits_a_projector(open_lesson):
    page = open_lesson(LESSON, viewport={"width": 1280, "height": 720})
    for block in page.locator("[data-wide]").all():
        block.locator(".sl-menu > summary").click()
        button(block, "Full screen").click()
        expect(button(block, "Leave full screen")).to_be_visible()
        for tab in [None, *block.locator(".sl-tabs > .sl-tab").all()]:
            if tab:
                tab.click()
            frames(page)
            assert block.evaluate("(b) => [b.offsetHeight, b.scrollHeight]") == [720, 720]
            expect(block.locator(".sl-status")).to_be_in_viewport(ratio=1)
        button(block, "Leave full screen").click()


@pytest.mark.parametrize("phone", [False, True])
def test_the_plot_stays_put_whatever_the_challenge_and_the_caption_say(open_lesson, phone):
    page = open_lesson(LESSON, phone=phone)
    block, reasons = page.locator("#task"), set()
    where = """(block) => {
      const [outer, plot] = [block, block.querySelector(".sl-plane")].map((each) =>
        each.getBoundingClientRect());
      return [outer.height, plot.top - outer.top, plot.height].map(Math.round);
    }"""
    before = block.evaluate(where)
    for start, end in [((23, 24), (6, 4)), ((5, 22), (28, 3)), ((26, 12), (9, 23))]:
        ends = [place(page, *spot, "task") for spot in (start, end)]
        if phone:
            edit(page, lambda ends=ends: Finger(page).carry(*ends))
        else:
            page.mouse.move(*ends[0])
            page.mouse.down()
            page.mouse.move(*ends[1], steps=3)
            edit(page, page.mouse.up)
        frames(page)
        reasons.add(block.locator(".sl-reason").inner_text())
        assert block.evaluate(where) == before
    assert len(reasons) > 1


def test_on_a_phone_a_control_and_what_it_changes_share_the_screen(open_lesson):
    page = open_lesson(LESSON, phone=True)
    block, room = page.locator("#six"), page.viewport_size["height"] - HEADER
    height, toolbar = block.bounding_box()["height"], block.locator(".sl-toolbar")
    plot, tree = block.locator(".sl-plane"), block.locator(".sl-tree")
    assert span(toolbar, plot, tree, block.locator(".sl-status")) <= room

    button(block, "Rules").tap()
    button(block, "Probe a new point").tap()
    assert span(plot, tree, block.locator("[data-slot=panel]")) <= room

    button(block, "ROC, precision and recall").tap()
    recall = block.get_by_role("row").filter(has_text="Recall")
    toolbar.evaluate(f"(bar) => scrollBy(0, bar.getBoundingClientRect().top - {HEADER})")
    expect(recall).to_be_in_viewport(ratio=1)
    expect(tree).to_be_hidden()
    button(block, "Tree").tap()
    expect(tree).to_be_visible()
    expect(plot).to_be_hidden()
    assert block.bounding_box()["height"] == height
    assert axe(page, "#six") == []


def test_on_a_phone_the_probes_leaf_comes_into_view_and_the_words_can_be_read(open_lesson):
    page = open_lesson(LESSON.replace("probe,", "probe, rules,"), phone=True)
    block = page.locator("#six")
    button(block, "Rules").tap()
    button(block, "Probe a new point").tap()
    block.evaluate(f"(block) => scrollBy(0, block.getBoundingClientRect().top - {HEADER})")
    for height in ("0", "60"):
        block.get_by_role("slider", name="y").fill(height)
        frames(page)
        expect(block.locator(".sl-route")).to_be_in_viewport(ratio=0.9)
    expect(block.get_by_role("slider", name="y")).to_be_in_viewport(ratio=1)
    size = "(text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a"
    assert block.locator(".sl-plane .sl-note").first.evaluate(size) > 8
    lines = "(figures) => figures.map((figure) => figure.getClientRects().length)"
    assert set(block.locator(".sl-status > span").evaluate_all(lines)) == {1}


@pytest.mark.parametrize("name", ["six", "task", "table"])
@pytest.mark.parametrize("height", [640, 780])
def test_an_embedded_block_fits_its_frame_on_a_phone(publish, visit, name, height):
    address = publish(LESSON).lesson() + name + ".embed.html"
    page = visit(address, phone=True, viewport={"width": 360, "height": height})
    assert page.evaluate("document.documentElement.scrollHeight") <= height
    expect(page.locator(".sl-status")).to_be_in_viewport(ratio=1)
    assert page.locator(".sl-plane, .sl-sheet-room").bounding_box()["height"] > 150


def test_a_frame_that_listens_grows_to_the_height_that_the_block_would_like(publish, visit):
    site = publish(LESSON)
    page = visit(site.lesson(), **LAPTOP)
    height = page.locator("#six").bounding_box()["height"]
    page.evaluate(
        """(src) => {
          const frame = Object.assign(document.createElement("iframe"), { src, width: 900 });
          addEventListener("message", ({ data }) => (frame.height = data.height));
          document.body.prepend(frame);
          frame.style.cssText = "flex: none; border: 0";
        }""",
        site.lesson() + "six.embed.html",
    )
    expect(page.frame_locator("iframe").locator("#six")).to_have_css("height", f"{height:g}px")


@pytest.mark.parametrize("phone", [False, True])
def test_a_part_that_is_not_in_view_is_one_click_away_and_is_printed(open_lesson, phone):
    page = open_lesson(LESSON.replace("id: table", "id: table\n    in_view: [data]"), phone=phone)
    block = page.locator("#table")
    height = block.bounding_box()["height"]
    parts = {"Tree": ".sl-tree", "Gains": ".sl-gains", "Caption": "[data-slot=caption]"}
    for part in parts.values():
        expect(block.locator(part)).to_be_hidden()
    on_paper = printed_text(page)
    assert "Cut 1 of 1: size ≤ 2.5" in on_paper and "Gain of each column" in on_paper
    block.get_by_label("size, row 2").fill("3.6")
    edit(page, lambda: page.keyboard.press("Enter"))
    for name, part in parts.items():
        button(block, name).click()
        expect(block.locator(part)).to_be_visible()
        expect(block.locator(part)).to_contain_text("size ≤ 2.8")
    assert block.bounding_box()["height"] == height
    assert axe(page, "#table") == []


def test_a_panel_opens_at_its_top_and_the_keyboard_can_skip_a_table_with_no_tree(open_lesson):
    page = open_lesson(LESSON.replace("id: table", "id: table\n    in_view: [data]"))
    page.set_viewport_size({"width": 1280, "height": 560})  # so low that both panels scroll
    block = page.locator("#six")
    panel = block.locator("[data-slot=panel]")
    button(block, "ROC, precision and recall").click()
    expect(panel).to_contain_text("Recall")
    assert panel.evaluate("(panel) => (panel.scrollTop = 999, panel.scrollTop)") > 0
    button(block, "Accuracy by depth").click()
    expect(panel).to_contain_text("At depth 4")
    assert panel.evaluate("(p) => [p.scrollTop, p.scrollHeight > p.clientHeight]") == [0, True]
    button(page, "Skip the table").press("Enter")
    expect(page.locator("#table .sl-footer button").first).to_be_focused()
