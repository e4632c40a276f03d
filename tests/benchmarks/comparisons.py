"""The learning curve and the other models: the wait after an edit, and the longest task in it.

The baseline is `cross_validation` on the same block, which is five fits.
"""

import random

import yaml

from tests.benchmarks._harness import chromium, published, table

TARGET_MS, LONGEST_TASK_MS = 2000, 100
WAVE = {"criterion": "squared_error", "validation_share": 0.2}
CASES = [  # the panel, its points, and further options
    ("learning_curve", {"shape": "wave", "n": 1000, "noise": 2}, WAVE),
    ("learning_curve", {"shape": "moons", "n": 600, "noise": 4}, {}),
    ("other_models", {"shape": "rings", "n": 120, "radii": [8, 11], "noise": 0.5}, {}),
    ("other_models", {"shape": "blobs", "n": 1000, "noise": 3, "classes": list("abcd")}, {}),
]
EDIT = """async () => {
  const frame = () => new Promise(requestAnimationFrame);
  const slider = document.querySelector("[data-input='depth.set']"), began = performance.now();
  let longest = 0;
  new PerformanceObserver((list) => {
    for (const task of list.getEntries()) longest = Math.max(longest, task.duration);
  }).observe({ type: "longtask" });
  slider.value = 11;
  for (const kind of ["input", "change"]) slider.dispatchEvent(new Event(kind, { bubbles: true }));
  await frame(); await frame();
  while (document.querySelector("[aria-busy=true], [data-growing]")) await frame();
  return [performance.now() - began, longest];
}"""


def lesson(panel, generate, options):
    block = {"generate": generate, "max_depth": 12, "controls": ["depth", panel], "open": panel}
    return f"```playground\n{yaml.safe_dump(block | options | {'in_view': ['data']})}```"


def main():
    seed = random.randrange(10_000)  # new data on every run, so nothing is tuned to it
    print(f"seed {seed}. Target: done in {TARGET_MS} ms, with no task over {LONGEST_TASK_MS} ms.")
    lessons, rows = {}, []
    for number, (panel, shape, options) in enumerate(CASES):
        for kind, name in (("panel", panel), ("baseline", "cross_validation")):
            lessons[f"{kind}-{number}"] = lesson(name, shape | {"seed": seed}, options)
    with published(lessons) as site, chromium() as visit:
        for number, (panel, shape, _) in enumerate(CASES):
            times = []
            for kind in ("panel", "baseline"):
                page = visit(site.lesson(f"{kind}-{number}"))
                times.append(page.evaluate(EDIT))
                page.context.close()
            (wait, longest), (baseline, _) = times
            figures = [
                f"{wait:.0f}",
                f"{longest:.0f}" if longest else "< 50",
                f"{wait / baseline:.1f}×",
            ]
            rows.append([panel, f"{shape['shape']}, {shape['n']}", *figures])
    table(["panel", "points", "done in, ms", "longest task, ms", "of the baseline"], rows)
