"""What a page holds over 10,000 frames of dragging and 100 page changes, against its start.

The DOM's nodes grow even without blocks: Material's instant navigation keeps each page it leaves.
"""

from tests.benchmarks._harness import chromium, published, table
from tests.support.lessons import PLAYGROUND, place
from tests.support.memory import held, held_by_browser, turn_pages

CROWD = "```playground\nid: crowd\ngenerate: {shape: moons, n: 200}\n```\n"
LESSONS = {name: f"# {name}\n\n{PLAYGROUND}\n{CROWD}" for name in ("one", "two")}
# Frames come as fast as they are drawn, so that this takes less than three minutes.
HURRY = "window.requestAnimationFrame = (draw) => scheduler.postTask(() => draw(performance.now()))"
WITHOUT_SPLITLAB = """customElements.define("splitlab-block", class extends HTMLElement {
    connectedCallback() { this.dataset.state = "idle" }
    disconnectedCallback() { this.remove() }
})"""
DRAG = """async ([frames, x, y]) => {
    for (let frame = 0; frame < frames; frame++) {
        const [clientX, clientY] = [x + 90 * Math.sin(frame / 37), y + 90 * Math.sin(frame / 53)];
        dispatchEvent(new PointerEvent("pointermove", { pointerId: 1, clientX, clientY }));
        await new Promise(requestAnimationFrame);
    }
}"""


def drag(page, frames):
    [x, y, _] = page.evaluate("changes.findLast((change) => change.id === 'crowd').points[0]")
    plot = page.locator("#crowd [data-part=plot]")
    page.mouse.move(*place(page, x, y, "crowd"))
    page.mouse.down()
    before = plot.evaluate("(plot) => plot.closest('[data-splitlab]').innerHTML")
    page.evaluate(DRAG, [frames, *place(page, 15, 15, "crowd")])
    assert before != plot.evaluate("(plot) => plot.closest('[data-splitlab]').innerHTML")
    page.mouse.up()


def main():
    readings = {}
    with published(LESSONS, features=["navigation.instant"]) as site, chromium() as visit:
        page = visit(site.lesson("one"), init=HURRY)
        for done, frames in [(500, 500), (5000, 4500), (10_000, 5000)]:
            drag(page, frames)
            readings[f"{done} frames"] = held(page)
        page = visit(site.lesson("one"), init="changes.push = () => {}")
        for done, turns in [(10, 10), (50, 40), (100, 50)]:
            turn_pages(page, turns)
            readings[f"{done} page changes"] = held(page)
        page = visit(site.lesson("one"), init=WITHOUT_SPLITLAB)
        for done, turns in [(10, 10), (100, 90)]:
            turn_pages(page, turns)
            readings[f"{done} page changes, Material alone"] = held_by_browser(page)
    names = list(readings["500 frames"])
    rows = [[after, *(found.get(name, "") for name in names)] for after, found in readings.items()]
    table(["after", *names], rows)
