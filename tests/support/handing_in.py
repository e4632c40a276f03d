"""A page to hand in, and what a student does on it."""

import re

from splitlab.saved_work.student_numbers import variant_for
from tests.support.courses import CHECKOUT
from tests.support.exercises import Desk
from tests.support.homework import homework

SAMPLE = CHECKOUT / "tests/saved_work/samples/hand-in-1"
EVERY_FORM = (SAMPLE / "lesson.md").read_text("utf-8")
ESSAY = """
```quiz
id: essay
question: Why does a tree stop growing?
essay: true
rubric: Pure leaves.
```

```quiz
id: counts
question: Count the days.
blanks:
  - {label: Played, answer: 3}
  - {label: Stayed in, answer: 5}
why: Count them.
```
"""
CODE = """
```exercise
id: half
title: Half
starter: "def half(x): return 0"
solution: "def half(x): return x / 2"
tests: check(half, 4, expected=2)
```

```exercise
id: quarter
title: A quarter
uses: half
starter: "def quarter(x): return 0"
solution: "def quarter(x): return half(half(x))"
tests: check(quarter, 4, expected=1)
```
"""
PRACTICE = homework(4, "show_only: data", ESSAY)
TO_HAND_IN = PRACTICE.replace("---\n", "---\nhand_in: true\n", 1)
NUMBERS = {variant_for(str(number), 4): str(number) for number in range(20270000, 20270040)}


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def sign(page, name, number):
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Student number").fill(number)


def arrive(page, variant):
    """With its questions on show and ready."""
    page.wait_for_url(re.compile(rf"variant-{variant}\b"))
    page.wait_for_selector("#gain:visible")
    page.wait_for_function("() => !document.querySelector('[data-splitlab][data-state=static]')")
    return page


def answer_every_form(page):
    """By keyboard alone, from the first field on. One blank is wrong, and the next follows it."""
    keys = page.keyboard
    page.locator("#gain input").focus()
    keys.type("0.971")
    page.locator("#choice").get_by_label("4 and 0").press("Space")
    for text in "剪枝", "6", "3":
        keys.press("Tab")
        keys.insert_text(text)
    for choice in "Ask: w", "Leaf: s", "Leaf: h":
        keys.press("Tab")
        keys.type(choice)
    keys.press("Tab")
    keys.insert_text('Its leaves are "pure".\n🌳')
    Desk(page, "half").write("def half(x):\n    return x / 2")
    page.locator("#challenge input[type=range]").press("Home")


def hand_in(page):
    with page.expect_download() as waiting:
        press(page, "Hand in")
    return waiting.value


def open_file(page, path):
    with page.expect_file_chooser() as waiting:
        press(page, "Open my file")
    waiting.value.set_files(path)
    return page.locator("[data-slot=message]")
