"""Explaining a model: the page's longest task in Chromium, and Shapley values against `shap`."""

import io

import pandas as pd
import shap
from sklearn.ensemble import RandomForestRegressor

import splitlab
from tests.benchmarks._harness import chromium, median_seconds, published, table
from tests.benchmarks._tables import csv_text
from tests.benchmarks.explorer import task_verdict

CASES = [  # rows, and the model
    (300, "forest: {trees: 25}\nmax_depth: 8"),
    (1_000, "boosting: {method: log_loss, rounds: 20}\nmax_depth: 3"),
    (10_000, "max_depth: 20\nvalidation_share: 0.3"),
]
LESSON = """```explorer
id: t
data: t{}.csv
target: class
controls: [depth, permutation, partial_dependence, contributions]
{}
```
"""
ACTIONS = [  # a name, what to press first, and what to time
    ("another row", "Explain a prediction", '[data-click="contributions.step"][data-value="1"]'),
    ("reveal a column", "", '[data-click="contributions.reveal"]'),
    ("vary a column", "Vary a column", '[data-change="partial_dependence.column"]'),
    ("shuffle, after a new fit", "Shuffle a column", '[data-input="depth.set"]'),
]
# Milliseconds until the panel is done, and the longest task. Chromium reports none under 50 ms.
TIMED = """async (selector) => {
  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  const rest = async () => {
    do await pause(30); while (document.querySelector("[data-growing], [aria-busy=true]"));
  };
  await pause(300).then(rest);
  const tasks = [], watcher = new PerformanceObserver((list) => tasks.push(...list.getEntries()));
  watcher.observe({ type: "longtask" });
  const field = document.querySelector(selector), start = performance.now();
  if (field.type === "button") field.click();
  else if (field.options) field.selectedIndex = 1;
  else field.value -= 1;
  for (const kind of ["input", "change"]) field.dispatchEvent(new Event(kind, { bubbles: true }));
  await rest();
  const spent = performance.now() - start;
  await pause(100);
  return [spent, Math.max(0, ...tasks.map((task) => task.duration))];
}"""


def in_the_page():
    lessons = {f"t{rows}": LESSON.format(rows, model) for rows, model in CASES}
    files = {f"lessons/t{rows}.csv": csv_text(rows, 4, 2) for rows, _ in CASES}
    lines = []
    with published(lessons, files) as site, chromium() as visit:
        for rows, model in CASES:
            page = visit(site.lesson(f"t{rows}"))
            for name, tab, selector in ACTIONS:
                if tab:
                    page.get_by_role("button", name=tab).click()
                spent, longest = page.evaluate(TIMED, selector)
                times = [f"{spent:.0f}", f"{longest:.0f}", task_verdict(longest)]
                lines.append([f"{rows:,}", model.partition("\n")[0], name, *times])
            page.close()
    table(["rows", "model", "action", "done, ms", "longest task, ms", "target"], lines)


def in_python():
    frame = pd.read_csv(io.StringIO(csv_text(2_000, 10, 0))).drop(columns="class")
    frame["y"] = frame.n0 * frame.n1 + frame.n9
    X, options = frame.drop(columns="y"), {"criterion": "squared_error", "max_depth": 8}
    ours = splitlab.fit(frame, target="y", forest={"trees": 25}, **options)
    forest = RandomForestRegressor(25, max_features="sqrt", **options).fit(X, frame.y)
    theirs, lines = shap.TreeExplainer(forest), []
    for rows in (X[:1], X[:100], X):
        times = [
            median_seconds(lambda: explain(rows), 3)  # noqa: B023
            for explain in (ours.contributions, theirs.shap_values)
        ]
        lines.append([len(rows), *(f"{t:.3f}" for t in times), f"{times[0] / times[1]:.1f}×"])
    table(["rows, under 25 trees of depth 8", "Splitlab, s", "shap, s", "of shap's time"], lines)


def main():
    in_the_page()
    in_python()
