"""Partial dependence and contributions, in the page."""

from playwright.sync_api import expect

from tests.support.browsers import axe, frames

LOANS = [["high", "none", "approved"]] * 8 + [["high", "some", "refused"]] * 2
LOANS += [["low", "none", "refused"]] * 8 + [["low", "some", "refused"]] * 2
LESSON = f"""
    # Effects

    ```explorer
    id: loan
    columns: [income, debts, decision]
    rows: {LOANS}
    controls: [contributions, partial_dependence]
    open: contributions
    explained_row: 8
    explained_class: approved
    all_orders: false
    ```
"""


def button(page, name):
    return page.locator("[data-slot=panel]").get_by_role("button", name=name)


def test_both_orders_by_keyboard_give_the_shapley_values(open_lesson):
    page = open_lesson(LESSON)
    for name, now in [
        ("income", "80%"),
        ("debts", "0%"),
        ("Another order", "40%"),
        ("debts", "0%"),
        ("income", "0%"),
        ("All orders", "0%"),
    ]:
        button(page, name).press("Enter")
        expect(page.locator(".sl-patient[aria-busy=false] .sl-expected > b")).to_have_text(now)
        expect(button(page, name)).to_be_focused()
    expect(page.locator(".sl-step")).to_have_text(["0", "+20", "+20", "−40", "−60", "−60"])
    assert axe(page) == []
    page.get_by_role("textbox", name="Row", exact=True).fill("0")
    page.keyboard.press("Enter")
    expect(page.locator(".sl-expected")).to_have_text("Share of approved: 40% → 100%")


def test_on_a_phone_nothing_moves_or_sticks_out(open_lesson):
    page = open_lesson(LESSON, phone=True)
    boxes = "all => all.map(e => [e.offsetTop, e.offsetLeft, e.offsetWidth, e.offsetHeight])"
    fits = "e => e.scrollWidth <= e.clientWidth"
    panel = page.locator("[data-slot=panel]")
    before = panel.locator("button, td").evaluate_all(boxes)
    for name in ("income", "debts"):
        button(page, name).tap()
    expect(page.locator(".sl-expected > b")).to_have_text("0%")
    assert panel.locator("button, td").evaluate_all(boxes) == before
    assert panel.evaluate(fits)

    page.get_by_role("button", name="Vary a column").tap()
    page.get_by_role("combobox", name="Column", exact=True).select_option("debts")
    chart = panel.get_by_role("img", name="As debts varies, the mean stays between 50% and 100%.")
    expect(chart.locator("path[stroke-opacity]")).to_have_count(20)
    button(page, "Own curves").tap()
    expect(chart.locator("path[stroke-opacity]")).to_have_count(0)
    frames(page)
    assert panel.evaluate(fits)
    assert axe(page) == []
