"""The manual's own kind of block, and the page's Python as `check` knows it."""

import json
import re

from playwright.sync_api import expect

from tests.support.courses import CHECKOUT
from tests.support.runtimes import run_python

MANUAL = (CHECKOUT / "docs/manual/reference/own-blocks.md").read_text("utf-8")
TITLED_FENCE = re.compile(r'^(`{3,})\w+ title="(.*?)"\n(.*?)^\1$', re.M | re.S)
EXAMPLE = {path: text for _, path, text in TITLED_FENCE.findall(MANUAL)}
PAGE_HAS = CHECKOUT / "engine/splitlab/course/own/page_has.json"


def place(block, x, y):
    """Where a point of the example's plot is on the screen."""
    box = block.locator(".kmeans").bounding_box()
    return box["x"] + box["width"] * x / 480, box["y"] + box["height"] * y / 280


def solve(page, block):
    """Takes the first centre to a cloud of its own, and lets the others settle."""
    block.locator(".kmeans").scroll_into_view_if_needed()
    block.locator("circle").first.hover()
    page.mouse.down()
    page.mouse.move(*place(block, 300, 60), steps=3)
    page.mouse.up()
    for _ in range(2):
        block.locator("[data-click=step]").click()
    expect(block.locator(".sl-verdict")).to_have_attribute("data-goal", "met")


def page_members():
    """`python -m tests.support.own_blocks` writes them to PAGE_HAS."""
    listed = run_python("help('modules')", "micropython").partition("Plus any")[0].split()
    names = {name.removesuffix("/__init__").replace("/", ".") for name in listed}
    names = sorted(name for name in names if name[0] != "_" and name not in ("js", "jsffi"))
    program = f"""
        import json
        found = {{"<%s>" % kind.__name__: dir(kind) for kind in (str, int, float, list, dict, set)}}
        for name in {names}:
            try:
                found[name] = dir(__import__(name, None, None, ["_"]))
            except Exception:
                pass
        print(json.dumps(found))
    """
    found = json.loads(run_python(program, "micropython"))
    return {
        name: " ".join(sorted({m for m in found[name] if m[0] != "_"})) for name in sorted(found)
    }


if __name__ == "__main__":
    PAGE_HAS.write_text(json.dumps(page_members(), indent=0) + "\n")
