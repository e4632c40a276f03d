from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.browsers import axe, changes, ready

DATA = Path(__file__).parents[2] / "lessons" / "data"
FILES = {
    f"lessons/{name}": (DATA / name).read_bytes() for name in ("mushrooms.csv", "penguins.csv")
}
LESSONS = {
    "small": """
        # Mushrooms

        ```explorer
        id: m
        data: mushrooms.csv
        target: class
        max_depth: 2
        controls: [default, hand, one_hot]
        ```
    """,
    "large": """
        # Penguins

        ```explorer
        id: p
        data: penguins.csv
        target: species
        max_depth: 2
        names: {Adelie: 阿德利企鹅, island: '<b>&"the island on which this penguin was found'}
        ```
    """,
}


@pytest.fixture
def site(publish):
    return publish(LESSONS, FILES)


def tree_after(page, action):
    count = len(changes(page))
    action()
    page.wait_for_function("(count) => changes.length > count", arg=count)
    return changes(page)[-1]["tree"]


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_a_changed_label_regrows_the_tree_and_is_kept(site, visit):
    page = visit(site.lesson("small"))
    label = page.get_by_label("class, row 1")
    assert tree_after(page, lambda: label.select_option("poisonous"))["feature"] == "tapering_stalk"
    expect(page.locator('[data-question="asked"]')).to_contain_text("tapering_stalk = yes")
    assert tree_after(page, lambda: press(page, "Undo"))["feature"] == "solitary"
    expect(label).to_have_value("=edible")
    tree_after(page, lambda: page.keyboard.press("Control+Shift+z"))
    page.reload()
    ready(page)
    expect(label).to_have_value("=poisonous")
    assert tree_after(page, lambda: press(page, "Reset"))["feature"] == "solitary"


def test_a_node_marks_its_rows_and_shows_its_gains(site, visit):
    page = visit(site.lesson("small"))
    expect(page.locator(".sl-gain")).to_have_text(["0.035", "0.125", "0.278"])
    page.locator("[data-part=tree]").press("ArrowUp")
    expect(page.locator('[data-selected="yes"] .sl-row-number')).to_have_text(list("01457"))
    expect(page.locator('[data-question="asked"]')).to_have_text("brown_cap = yes0.722")


def test_rows_and_new_words_by_keyboard(site, visit):
    page = visit(site.lesson("small"))
    add = page.get_by_role("button", name="Add a row")
    assert tree_after(page, lambda: add.press("Enter"))["n"] == 11
    expect(page.get_by_label("brown_cap, row 10")).to_be_focused()
    label = page.get_by_label("class, row 10")
    label.select_option("Other…")
    page.keyboard.type("不知道")
    assert tree_after(page, lambda: page.keyboard.press("Enter"))["counts"]["不知道"] == 1
    expect(label).to_be_focused()
    page.keyboard.press("Tab")
    assert tree_after(page, lambda: page.keyboard.press("Enter"))["n"] == 10
    expect(page.locator(".sl-sheet :focus")).to_have_count(1)


def test_numbers_gaps_and_refusals(site, visit):
    page = visit(site.lesson("large"))
    cell = page.get_by_label("body_mass_g, row 1", exact=True)
    cell.fill("4000,5")
    tree_after(page, lambda: cell.press("Enter"))
    expect(cell).to_have_value("4000.5")
    below = page.get_by_label("body_mass_g, row 2", exact=True)
    expect(below).to_be_focused()
    for word in ("heavy", "light"):
        below.fill(word)
        below.press("Tab")
        expect(page.locator("#p")).to_contain_text(f"not “{word}”")
        expect(below).to_have_value("3250")
    below.fill("")
    tree_after(page, lambda: below.press("ArrowUp"))
    expect(page.locator("tr", has=below).locator(".sl-gap")).to_have_count(1)


def test_pages_of_one_nodes_rows(site, visit):
    page = visit(site.lesson("large"))
    page.locator("[data-value=rn]").click()
    press(page, "Only this node's rows")
    press(page, "Last page")
    expect(page.locator(".sl-position")).to_have_text("Page 14 of 14")
    expect(page.locator('[data-selected="no"]')).to_have_count(0)


def test_growing_by_hand_from_the_gains(site, visit):
    page = visit(site.lesson("small"))
    press(page, "Grow by hand")
    press(page, "Start from one leaf")
    press(page, "tapering_stalk = yes")
    assert tree_after(page, lambda: press(page, "Cut here"))["feature"] == "tapering_stalk"


def test_a_shared_link_brings_the_table(site, visit):
    page = visit(site.lesson("small"))
    tree = tree_after(page, lambda: press(page, "Remove row 5"))
    press(page, "Share")
    page.wait_for_function("async () => (await navigator.clipboard.readText()).includes('small')")
    other = visit(page.evaluate("navigator.clipboard.readText()"))
    other.wait_for_function("() => changes.at(-1)?.tree.n === 9")
    assert changes(other)[-1]["tree"] == tree


@pytest.mark.parametrize(
    ("stem", "phone", "dark"),
    [("small", True, False), ("large", True, True), ("large", False, False)],
)
def test_it_fits_and_axe_finds_nothing(site, visit, stem, phone, dark):
    page = visit(site.lesson(stem), phone=phone, dark=dark)
    page.locator("[data-value=ry]").click()
    if stem == "small":
        assert page.locator(".sl-sheet-scroller").evaluate("(e) => e.scrollWidth <= e.clientWidth")
        press(page, "One-hot columns")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert page.locator(".sl-sheet b").count() == 0
    assert axe(page) == []
