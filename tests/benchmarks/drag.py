"""Dragging one point among many: how often the exact tree is drawn, against six points.

The pointer moves once on every frame, along a seeded path that winds all over the plot. A frame
counts as exact if the widget had no refit left when it was drawn.
"""

import math
import random

from tests.benchmarks._harness import chromium, published, table

FRAMES = 300
SIZES = (6, 200, 1000, 5000)
GRIP = """async ([start, path]) => {
  const block = document.querySelector("[data-splitlab]");
  const plot = block.querySelector("[data-part=plot]");
  plot.scrollIntoView({ block: "center" });
  const frame = () => new Promise(requestAnimationFrame);
  const box = plot.getBoundingClientRect();
  const send = (kind, [x, y]) => plot.dispatchEvent(new PointerEvent(kind, {
    bubbles: true, isPrimary: true, pointerType: "mouse",
    clientX: box.left + (x / 30) * box.width, clientY: box.bottom - (y / 30) * box.height,
  }));
  send("pointerdown", start);
"""
DRAG = (
    GRIP
    + """
  for (const spot of path.slice(0, 5)) send("pointermove", spot), await frame();
  let exact = 0, followed = 0, last = null;
  const began = performance.now();
  for (const spot of path.slice(5)) {
    send("pointermove", spot);
    await frame();  // after the widget's own callback, which the move has asked for
    const ring = block.querySelector("[data-slot=hand] circle").outerHTML;
    followed += ring !== last;
    exact += ring !== last && !block.hasAttribute("data-growing");
    last = ring;
  }
  const seconds = (performance.now() - began) / 1000;
  const stopped = performance.now();
  while (block.hasAttribute("data-growing")) await frame();
  const lag = performance.now() - stopped;
  send("pointerup", path.at(-1));
  return [followed / seconds, exact / seconds, lag];
}"""
)


def noisy_disc(n, seed):
    chance, points = random.Random(seed), {"red": [], "blue": []}
    for _ in range(n):
        x, y = (round(chance.uniform(0.5, 29.5), 2) for _ in "xy")
        inside = (math.dist((x, y), (15, 15)) < 10) != (chance.random() < 0.15)
        points["red" if inside else "blue"].append([x, y])
    return points


def winding_path(seed):
    """About four pixels a frame: a brisk drag."""
    phase = random.Random(seed).uniform(0, 6)
    return [
        [15 + 13 * math.sin(step / 37 + phase), 15 + 13 * math.sin(step / 53)]
        for step in range(FRAMES + 5)
    ]


def rates(visit, url, points, seed, slowdown):
    page = visit(url)
    session = page.context.new_cdp_session(page)
    session.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    measured = page.evaluate(DRAG, [points["blue"][0], winding_path(seed)])
    page.context.close()
    return measured


def main(sizes=SIZES, slowdowns=(1, 4)):
    seeds = random.sample(range(10_000), 3)  # new data on every run, so nothing is tuned to it
    print("seeds", *seeds)
    cases = {(n, seed): noisy_disc(n, seed) for n in sizes for seed in seeds}
    lessons = {f"{n}-{seed}": f"```playground\npoints: {p}\n```" for (n, seed), p in cases.items()}
    rows = []
    with published(lessons) as site, chromium() as visit:
        for slowdown in slowdowns:
            baseline = None
            for n in sizes:
                runs = [
                    rates(visit, site.lesson(f"{n}-{s}"), cases[n, s], s, slowdown) for s in seeds
                ]
                followed, exact, lag = (sum(column) / len(runs) for column in zip(*runs))
                baseline = baseline or exact
                rows.append(
                    [
                        n,
                        f"{slowdown}×",
                        f"{followed:.1f}",
                        f"{exact:.1f}",
                        f"{exact / baseline:.0%}",
                        f"{lag:.0f}",
                    ]
                )
    table(
        [
            "points",
            "CPU slowed",
            "point moves /s",
            "exact trees /s",
            "of six points",
            "catch-up, ms",
        ],
        rows,
    )
