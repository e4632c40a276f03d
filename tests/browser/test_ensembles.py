import pytest
from playwright.sync_api import expect

from splitlab.drawing.votes import blend
from tests.support.browsers import Finger, axe, changes, frames, open_tab
from tests.support.lessons import edit, place
from tests.support.own_course import lesson_address

LESSON = """
    # Ensembles

    ```playground
    id: steps
    criterion: squared_error
    points: [[3, 4], [6, 8], [9, 6], [21, 20], [24, 24], [27, 22]]
    max_depth: 1
    ```

    ```playground
    id: forest
    generate: {shape: moons, n: 40, noise: 2}
    forest: {trees: 8}
    controls: [all]
    ```

    ```playground
    id: boosted
    points: [[3, 4], [6, 8], [9, 6], [21, 20], [24, 24], [27, 22]]
    boosting: {rounds: 0, learning_rate: 0.5}
    max_depth: 1
    ```

    ```playground
    id: mean
    criterion: squared_error
    generate: {shape: wave, n: 30, noise: 2}
    forest: {trees: 6}
    ```
"""
TABS = {
    "forest": ["Every tree", "Out of bag", "Two halves", "Shuffle a column"],
    "boosted": ["Round by round"],
    "mean": ["Every tree", "Out of bag"],
}
PIXEL = """async (svg) => {
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  await image.decode();
  const pen = new OffscreenCanvas(360, 360).getContext("2d");
  pen.drawImage(image, 0, 0);
  return [...pen.getImageData(180, 180, 1, 1).data].slice(0, 3);
}"""


def button(page, block, name):
    return page.locator(f"#{block}").get_by_role("button", name=name, exact=True)


def slot(page, block, name):
    return page.locator(f"#{block} [data-slot={name}]")


def rested(page):
    frames(page)
    expect(page.locator("[data-growing], .sl-patient[aria-busy=true]")).to_have_count(0)


def test_the_staircase_follows_a_finger(open_lesson):
    page = open_lesson(LESSON, phone=True)
    start, end = place(page, 3, 4, "steps"), place(page, 3, 13, "steps")
    edit(page, lambda: Finger(page).carry(start, end))
    assert changes(page)[-1]["tree"]["left"]["prediction"] == pytest.approx(9, abs=0.1)


def test_the_vote_follows_a_drag_and_a_reload_grows_the_same_forest(open_lesson):
    page = open_lesson(LESSON)
    ground = slot(page, "forest", "ground")
    before = ground.inner_html()
    x, y, _ = next(change for change in changes(page) if change["id"] == "forest")["points"][0]
    page.mouse.move(*place(page, x, y, "forest"))
    page.mouse.down()
    page.mouse.move(*place(page, 28, 2, "forest"), steps=12)
    rested(page)
    assert ground.inner_html() != before
    edit(page, page.mouse.up)
    page.mouse.move(0, 0)
    rested(page)
    dragged = [ground.inner_html(), slot(page, "forest", "status").inner_text()]
    page.reload()
    expect(page.locator("#forest")).to_have_attribute("data-state", "ready")
    rested(page)
    assert [ground.inner_html(), slot(page, "forest", "status").inner_text()] == dragged


def test_the_keyboard_steps_through_the_trees_and_the_arrow_stays_put(open_lesson):
    page = open_lesson(LESSON)
    arrow, heights = button(page, "forest", "Next tree"), set()
    arrow.focus()
    for number in range(1, 9):
        page.keyboard.press("Enter")
        expect(slot(page, "forest", "caption")).to_contain_text(f"Tree {number} of 8.")
        heights.add(page.locator("#forest .sl-tree-room").bounding_box()["height"])
    assert len(heights) == 1
    open_tab(page.locator("#forest"), "Every tree")
    button(page, "forest", "Tree 3").click()
    expect(slot(page, "forest", "caption")).to_contain_text("Tree 3 of 8.")
    button(page, "forest", "Undo").click()
    expect(slot(page, "forest", "caption")).to_contain_text("Tree 8 of 8.")


def test_boosting_steps_and_slides(open_lesson):
    page = open_lesson(LESSON)
    button(page, "boosted", "Next round").click()
    expect(slot(page, "boosted", "status")).to_contain_text("mean squared error 18.67")
    page.locator("#boosted").get_by_role("slider", name="Learning rate").press("End")
    expect(slot(page, "boosted", "status")).to_contain_text("mean squared error 2.667")
    page.locator("#boosted").get_by_role("slider", name="Rounds").press("End")
    expect(slot(page, "boosted", "caption")).to_contain_text("Round 50.")


def test_on_a_phone_the_chart_shares_the_screen_with_its_sliders_and_they_stay_put(open_lesson):
    page = open_lesson(LESSON, phone=True)
    button(page, "boosted", "Round by round").click()
    rounds = page.locator("#boosted").get_by_role("slider", name="Rounds")
    rounds.evaluate("(slider) => scrollBy(0, slider.getBoundingClientRect().top - 48)")
    expect(slot(page, "boosted", "panel")).to_be_in_viewport(ratio=1)
    top = rounds.bounding_box()["y"]
    rounds.press("End")
    expect(slot(page, "boosted", "caption")).to_contain_text("Round 50.")
    expect(rounds).to_be_focused()
    assert rounds.bounding_box()["y"] == pytest.approx(top, abs=1)


@pytest.mark.parametrize("count", [4, 25, 100])
def test_the_blend_is_the_share_of_the_votes_in_whatever_order_they_come(visit, count):
    page, black = visit("about:blank"), count // 4
    layers = [f'<path fill="{c}" d="M0 0H3600V3600H0z"/>' for c in ("#000", "#fff")]
    votes = layers[:1] * black + layers[1:] * (count - black)
    for order in (votes, votes[::-1]):
        picture = f'<rect width="360" height="360" fill="#fff"/>{blend(order)}'
        svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="360" height="360">{picture}</svg>'
        share = (255 - page.evaluate(PIXEL, svg)[0]) / (0.3 * 255)
        assert share == pytest.approx(black / count, abs=0.05)


@pytest.mark.parametrize(("phone", "dark"), [(False, False), (True, True)])
def test_every_panel_fits_and_is_accessible(open_lesson, phone, dark):
    page = open_lesson(LESSON, phone=phone, dark=dark)
    button(page, "forest", "Next tree").click()
    button(page, "boosted", "Next round").click()
    for block, tabs in TABS.items():
        for tab in tabs:
            open_tab(page.locator(f"#{block}"), tab)
            rested(page)
            panel = slot(page, block, "panel")
            expect(panel.locator("svg, table").first).to_be_visible()
            assert panel.evaluate("(panel) => panel.scrollWidth <= panel.clientWidth")
            assert axe(page, f"#{block}") == []
    assert axe(page, "#steps") == []


SECOND_ORDER = """
    # Second order

    ```playground
    id: leaves
    points: [[3, 10], [7, 10], [11, 10], [15, 10], [26, 20]]
    boosting: {second_order: true, reg_lambda: 0, rounds: 1, learning_rate: 1}
    max_depth: 1
    controls: [reg_lambda, gamma]
    ```
"""


def test_lambda_and_gamma_reshape_the_tree_and_are_saved(open_lesson):
    page = open_lesson(SECOND_ORDER)
    tree = slot(page, "leaves", "tree")
    expect(tree).to_contain_text("G = -8, H = 1")
    edit(page, lambda: page.get_by_role("slider", name="Shrink, λ").fill("4"))
    root = changes(page)[-1]["tree"]
    assert [root[side]["prediction"] for side in ("left", "right")] == pytest.approx([-1.6, 4])
    expect(tree).to_contain_text("gain 44.8")
    edit(page, lambda: page.get_by_role("slider", name="Prune, γ").press("End"))
    page.reload()
    expect(slot(page, "leaves", "caption")).to_contain_text("it gained 44.8, less than γ = 100")
    assert axe(page, "#leaves") == []


@pytest.mark.parametrize("anchor", ["odds", "log-loss"])
def test_a_link_to_boosting_for_classes_follows_it_out_of_adaboost(course, visit, anchor):
    page = visit(course.url + lesson_address("boosting"), service_workers="block")
    page.goto(f"{course.url}{lesson_address('adaboost')}#{anchor}")
    page.wait_for_url(f"**/{lesson_address('xgboosts-leaf')}#odds")
    expect(page.locator("#odds")).to_be_in_viewport()
