import pytest
from playwright.sync_api import expect

from tests.support.browsers import axe, ready

LESSON = r"""
# Questions

```quiz
id: guess
predict: true
question: How many cuts do two clean stripes need?
choices:
  - {text: 10, why: Depth does not follow size.}
  - {text: 1, right: true, why: One cut separates them.}
```

```quiz
id: one
question: Which node has the **highest** entropy $H = -\sum_k p_k \log_2 p_k$?
choices:
  - {text: 5 red and 5 blue, right: true, why: "An even mix has $H = 1$ bit."}
  - {text: 90 red and 10 blue, why: Entropy follows the shares and not the size.}
  - {text: '`<&">` 花瓣', why: That is only a label.}
```

```quiz
id: many
question: Why can a node be a leaf?
choices:
  - {text: It is pure, right: true, why: Nothing is left to separate.}
  - {text: It is deep, right: true, why: Growth stops at the limit.}
  - {text: It is odd, why: The sides need not be equal.}
```

```quiz
id: bits
question: What is the entropy of 7 red and 3 blue?
answer: 0.8813
unit: bits
why: Add up both classes.
mistakes: [{answer: 0.611, why: That is the natural logarithm.}]
```
"""


def press(block, name):
    block.get_by_role("button", name=name).click()


def verdict(block):
    return block.locator("[data-slot=verdict]")


def reasons(block):
    return block.locator(".sl-quiz-reason:visible")


def test_a_wrong_choice_then_the_right_one_by_keyboard_and_after_a_reload(open_lesson):
    page = open_lesson(LESSON)
    quiz = page.locator("#one")
    quiz.get_by_label("90 red").press("Space")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(verdict(quiz)).to_have_text("Not quite. Try again.")
    expect(reasons(quiz)).to_have_text(["✗Entropy follows the shares and not the size."])

    page.keyboard.press("Shift+Tab")
    for _ in range(2):
        if not quiz.get_by_label("5 red and 5").is_checked():
            page.keyboard.press("ArrowDown")
    expect(reasons(quiz)).to_have_count(0)
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(verdict(quiz)).to_have_text("Right.")

    page.reload()
    ready(page)
    expect(quiz.get_by_label("5 red and 5")).to_be_checked()
    expect(reasons(quiz)).to_have_count(3)
    expect(quiz.locator("math:visible")).to_have_count(2)
    expect(quiz.locator("code:visible")).to_have_text('<&">')
    press(quiz, "Start over")
    expect(quiz.locator(":checked")).to_have_count(0)
    expect(quiz.locator("input").first).to_be_focused()
    assert not page.evaluate("performance.getEntries().some((e) => /pyodide/.test(e.name))")


def test_several_answers_and_a_prediction_by_touch(open_lesson):
    page = open_lesson(LESSON, phone=True)
    many, guess = page.locator("#many"), page.locator("#guess")
    many.locator("label", has_text="It is pure").tap()
    press(many, "Check")
    expect(verdict(many)).to_have_text("Right so far, but there is more to tick.")
    many.locator("label", has_text="It is deep").tap()
    press(many, "Check")
    expect(verdict(many)).to_have_text("Right.")

    guess.get_by_label("10").tap()
    expect(reasons(guess)).to_have_count(0)
    press(guess, "Check")
    expect(verdict(guess)).to_contain_text("It turns out otherwise.")
    expect(guess.locator("[data-mark=right]")).to_contain_text("One cut separates them.")
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_number_as_people_type_it(open_lesson):
    quiz = open_lesson(LESSON).locator("#bits")
    field = quiz.get_by_role("textbox")
    for typed, outcome in [
        ("one", "Type one number"),
        ("1,585", "could be 1.585 or 1585"),
        ("0,61", "That is the natural logarithm."),
        ("８８％", "Right.The"),
        ("22/25 bits", "Right.The"),
    ]:
        field.clear()
        field.press_sequentially(typed)
        field.press("Enter")
        expect(field).to_have_value(typed)
        shown = verdict(quiz).inner_text() + "".join(reasons(quiz).locator("div").all_inner_texts())
        assert outcome in shown


@pytest.mark.parametrize("dark", [False, True])
def test_axe_finds_nothing_before_or_after_answering(open_lesson, dark):
    page = open_lesson(LESSON, dark=dark)
    assert axe(page) == []
    page.get_by_label("90 red").check()
    page.get_by_label("It is odd").check()
    page.locator("#bits input").fill("0.61")
    for name in ("one", "bits"):
        press(page.locator("#" + name), "Check")
        press(page.locator("#" + name), "Show the answer")
    assert axe(page) == []


def test_without_javascript_the_answer_folds_out_but_is_not_printed(open_lesson):
    page = open_lesson(LESSON, java_script_enabled=False, wait=False)
    quiz = page.locator("#bits")
    expect(quiz.locator("button:visible")).to_have_count(0)
    expect(reasons(quiz)).to_have_count(0)
    quiz.locator("summary").click()
    expect(reasons(quiz)).to_contain_text("The answer, in bits, is 0.881.")
    page.emulate_media(media="print")
    expect(reasons(quiz)).to_have_count(0)
    expect(page.get_by_label("90 red")).to_be_visible()
