"""Dragging one point among many: how often the exact tree is drawn, against six points.

The pointer moves once on every frame: along a path that winds all over a noisy disc, or to and fro
in the gap between two bands, where it takes the root's threshold with it. A frame counts as exact
if the widget had no refit left when it was drawn.
"""

import math
import random
from itertools import product

from tests.benchmarks._harness import chromium, published, table, verdict

FRAMES, TIMED_FRAMES = 300, 150
SIZES = {1: (6, 1000, 5000), 4: (6, 200)}  # by how much the CPU is slowed
RATE, SHARE = 55, 0.85  # slowed 4×: for six points and the entropy block; and of that, for 200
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
ENTROPY = """```entropy
counts: {red: 14, blue: 6}
split: {red: 5, blue: 1}
controls: [counts, split, criterion]
```"""
# The node's own point, to and fro along the curve, with other counts on every frame.
DRAG_ENTROPY = """async (frames) => {
  const surface = document.querySelector("[data-surface]");
  surface.scrollIntoView({ block: "center" });
  const box = surface.getBoundingClientRect();
  const points = document.querySelector("[data-slot=points]");
  const send = (kind, step) => surface.dispatchEvent(new PointerEvent(kind, {
    bubbles: true, isPrimary: true, pointerType: "mouse", clientY: box.bottom - 3,
    clientX: box.left + (0.15 + 0.045 * Math.abs((step % 30) - 15)) * box.width,
  }));
  send("pointerdown", 0);
  let began, drawn, last;
  for (let step = 0; step < frames + 5; step++) {
    if (step === 5) [began, drawn] = [performance.now(), 0];
    send("pointermove", step);
    await new Promise(requestAnimationFrame);
    const line = points.firstElementChild.getAttribute("d");
    drawn += line !== last;
    last = line;
  }
  return drawn / ((performance.now() - began) / 1000);
}"""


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


def disc_case(n, seed):
    points = noisy_disc(n, seed)
    return points, points["blue"][0], winding_path(seed)


def bands_case(n, seed):
    """A tenth of the labels are flipped. The last point before the gap is the one dragged."""
    chance, last = random.Random(seed), [12.5, 15]
    points = {"red": [last], "blue": []}
    for index in range(n - 1):
        left = index % 2 == 1
        x, y = chance.uniform(0.5, 12) + (0 if left else 17.5), chance.uniform(0.5, 29.5)
        flipped = n > 6 and chance.random() < 0.1
        points["red" if left != flipped else "blue"].append([round(x, 2), round(y, 2)])
    steps = range(FRAMES + 5)
    path = [[12.5 + 0.25 * abs((i + 19) % 36 - 18), 15 + 13 * math.sin(i / 53)] for i in steps]
    return points, last, path


CASES = {"disc": disc_case, "bands": bands_case}


def slowed(visit, url, slowdown, script, argument):
    page = visit(url)
    session = page.context.new_cdp_session(page)
    session.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    measured = page.evaluate(script, argument)
    page.context.close()
    return measured


def rates(visit, url, case, slowdown):
    return slowed(visit, url, slowdown, DRAG, [case[1], case[2][: TIMED_FRAMES + 5]])


def target_of(n, slowdown, exact, baseline):
    if (n, slowdown) == (6, 4):
        return verdict(f"{RATE} /s", exact >= RATE)
    share = {(200, 4): SHARE, (1000, 1): 0.9}.get((n, slowdown))
    return verdict(f"{share:.0%}", exact >= share * baseline) if share else ""


def main(sizes=SIZES):
    seeds = random.sample(range(10_000), 2)  # new data on every run, so nothing is tuned to it
    print("seeds", *seeds)
    cases = {
        f"{shape}-{n}-{seed}": make(n, seed)
        for shape, make in CASES.items()
        for n in {n for listed in sizes.values() for n in listed}
        for seed in seeds
    }
    lessons = {name: f"```playground\npoints: {case[0]}\n```" for name, case in cases.items()}
    rows = []
    with published(lessons | {"entropy": ENTROPY}) as site, chromium() as visit:
        for shape, slowdown in product(CASES, sizes):
            baseline = None
            for n in sizes[slowdown]:
                names = [f"{shape}-{n}-{seed}" for seed in seeds]
                runs = [rates(visit, site.lesson(name), cases[name], slowdown) for name in names]
                followed, exact, lag = (sum(column) / len(runs) for column in zip(*runs))
                baseline = baseline or exact
                figures = [f"{followed:.1f}", f"{exact:.1f}", f"{exact / baseline:.0%}"]
                target = target_of(n, slowdown, exact, baseline)
                rows.append([shape, n, f"{slowdown}×", *figures, f"{lag:.0f}", target])
        rate = slowed(visit, site.lesson("entropy"), 4, DRAG_ENTROPY, FRAMES)
        target = verdict(f"{RATE} /s", rate >= RATE)
        rows.append(["the entropy block", "", "4×", f"{rate:.1f}", "", "", "", target])
    rates_shown = ["point moves /s", "exact trees /s", "of six points", "catch-up, ms"]
    table(["data", "points", "CPU slowed", *rates_shown, "target"], rows)
