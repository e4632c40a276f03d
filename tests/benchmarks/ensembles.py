"""Dragging a point in a regression, a forest and boosting, at a lesson's size and ten times that.

The baseline is one classification tree on six points. After every 40 frames the pointer rests, and
the frames until the exact model is drawn are counted.
"""

import json
import random
import statistics

from splitlab.blocks.playground.curves import curve_points
from tests.benchmarks._harness import chromium, published, table, verdict
from tests.benchmarks.drag import GRIP, noisy_disc, winding_path

DRAG = (
    GRIP
    + """
  const until = async (selector) => {
    let frames = 0;
    for (; document.querySelector(selector); frames++) await frame();
    return frames;
  };
  let followed = 0, moving = 0, last = null;
  const lags = [];
  for (let step = 0; step < path.length; step++) {
    const began = performance.now();
    send("pointermove", path[step]);
    await frame();  // after the widget's own callback, which the move has asked for
    moving += performance.now() - began;
    const ring = block.querySelector("[data-slot=hand] circle").outerHTML;
    followed += ring !== last;
    last = ring;
    if (step % 40 == 39) lags.push(await until("[data-growing]"));
  }
  const released = performance.now();
  send("pointerup", path.at(-1));
  await frame();
  await until("[data-growing], .sl-patient[aria-busy=true]");
  return [followed / path.length, 1000 * path.length / moving, lags, performance.now() - released];
}"""
)
FOREST = {"forest": {"trees": 25}, "max_depth": 5, "controls": ["all"]}
REGRESSION = {"criterion": "squared_error"}
MOST_FRAMES = 10  # for a forest of a lesson's size to catch up
BOOSTING = {"boosting": {"rounds": 20}, "max_depth": 2}
VIEWS = {
    "regression": (100, REGRESSION),
    "forest: the vote": (200, FOREST),
    "bagging: the vote": (200, FOREST | {"forest": {"columns": "all"}}),
    "forest: one tree's sample": (200, FOREST | {"forest": {"show": 3}}),
    "forest: every tree": (200, FOREST | {"open": "gallery"}),
    "forest: out of bag": (200, FOREST | {"open": "out_of_bag"}),
    "forest: two halves": (200, FOREST | {"open": "halves"}),
    "forest: permutation": (200, FOREST | {"open": "permutation"}),
    "regression forest": (100, REGRESSION | {"forest": True}),
    "boosting, 20 rounds": (100, BOOSTING),
    "boosting with its charts": (100, BOOSTING | {"open": "round_errors"}),
}


def case(n, options, seed):
    """A lesson, and the point to drag."""
    if "boosting" in options or "criterion" in options:
        points = [point[:2] for point in curve_points("wave", n, 3, seed)]
        start = points[n // 2]
    else:
        points = noisy_disc(n, seed)
        start = (points["blue"] + points["red"])[0]
    return f"```playground\n{json.dumps(options | {'points': points})}\n```", start


def main(scales=(1, 10), views=VIEWS):
    seed = random.randrange(10_000)  # new data on every run, so nothing is tuned to it
    print("seed", seed)
    sizes = [("one tree", 6, {})]
    sizes += [(name, VIEWS[name][0] * k, VIEWS[name][1]) for name in views for k in scales]
    cases = [case(n, options, seed) for _, n, options in sizes]
    rows, baseline = [], None
    lessons = {f"case-{number}": text for number, (text, _) in enumerate(cases)}
    with published(lessons) as site, chromium() as visit:
        for stem, (name, n, options), (_, start) in zip(lessons, sizes, cases):
            page = visit(site.lesson(stem))
            followed, rate, lags, rest = page.evaluate(DRAG, [start, winding_path(seed)[:240]])
            page.context.close()
            baseline = baseline or rate
            speeds = [f"{followed:.0%}", f"{rate:.0f}", f"{rate / baseline:.0%}"]
            is_held = "forest" in options and n == VIEWS[name][0]
            target = verdict(MOST_FRAMES, max(lags) <= MOST_FRAMES) if is_held else ""
            waits = [statistics.median_low(lags), max(lags), target, f"{rest:.0f}"]
            rows.append([name, n, *speeds, *waits])
    header = ["view", "points", "frames followed", "frames /s", "of the baseline"]
    header += ["frames to catch up", "at worst", "target", "ms from release to all panels"]
    table(header, rows)
