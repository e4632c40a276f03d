"""Chromium pools the rules with `:has()`. If one of them ends in `*` or a common tag, every change
under any `:has()` restyles a whole block, and a drag among many points crawls."""

import json

from tests.support.browsers import frames
from tests.support.lessons import edit, place

POINTS = 400
GRID = [[1 + at % 20 * 1.4, 1 + at // 20 * 1.4] for at in range(POINTS)]
LESSON = f"""
    ```playground
    id: many
    points: {{red: {GRID[:200]}, blue: {GRID[200:]}}}
    ```
"""


def test_a_drag_does_not_restyle_the_table_of_points(open_lesson):
    page = open_lesson(LESSON)
    browser = page.context.browser
    page.mouse.move(*place(page, *GRID[0], "many"))
    ends = [place(page, 3 * step, 2 * step, "many") for step in range(1, 6)]
    frames(page)
    browser.start_tracing(page=page, categories=["devtools.timeline"])
    page.mouse.down()
    for end in ends:
        page.mouse.move(*end)
        frames(page)
    events = json.loads(browser.stop_tracing())["traceEvents"]
    edit(page, page.mouse.up)
    restyled = [e["args"].get("elementCount", 0) for e in events if e["name"] == "UpdateLayoutTree"]
    assert 0 < max(restyled) < POINTS
