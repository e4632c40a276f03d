"""An explorer's edits in Chromium, against growing its tree afresh there."""

import statistics

from tests.benchmarks._harness import chromium, published, table, verdict
from tests.benchmarks._tables import csv_text

LONGEST_TASK_MS = 100
CASES = [  # rows, columns of numbers and of words, and further options
    (10, 2, 2, ""),
    (1_000, 5, 5, ""),
    (8_000, 0, 22, ""),
    (10_000, 10, 10, ""),
    (10_000, 10, 10, "test_share: 0.3\nfolds: 5"),
]
LESSON = "# Table\n\n```explorer\nid: t\ndata: t{}.csv\ntarget: class\n{}\n```\n"
# Milliseconds until the tree is there; the longest time between two frames; and the longest task,
# during which the page takes no input. Chromium reports no task of under 50 ms.
TIMED = """async ([selector, value]) => {
  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  await pause(300);
  const tasks = [], watcher = new PerformanceObserver((list) => tasks.push(...list.getEntries()));
  watcher.observe({ type: "longtask" });
  const field = document.querySelector(selector), start = performance.now();
  let done = value === undefined ? start : 0, longest = 0, last = start;
  addEventListener("splitlab:change", () => (done = performance.now()), { once: true });
  if (value === "click" || value === undefined) {
    field.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  } else {
    field.value = value ?? field.options[field.selectedIndex ? 0 : 1].value;
    field.dispatchEvent(new Event("change", { bubbles: true }));
  }
  do {
    await new Promise(requestAnimationFrame);
    const now = performance.now();
    [longest, last] = [Math.max(longest, now - last), now];
    if (now - start > 60_000) throw new Error(`nothing followed ${selector}`);
  } while (!done);
  await pause(100);
  watcher.disconnect();
  return [last - start, longest, Math.max(0, ...tasks.map((task) => task.duration))];
}"""


def actions(columns):
    return {
        "select a node": lambda run: [f'[data-value="r{"yn"[run % 2]}"]'],
        "change a cell": lambda run: [f'select[data-value="{run},{columns - 1}"]', None],
        "change a label": lambda run: [f'select[data-value="{run},{columns}"]', None],
        "remove a row": lambda run: ['[data-click="remove_row"]', "click"],
        "grow afresh": lambda run: ['[data-change="criterion.set"]', None],
    }


def task_verdict(ms):
    return verdict(f"{LONGEST_TASK_MS} ms", ms <= LONGEST_TASK_MS)


def main():
    lessons = {f"t{place}": LESSON.format(place, case[3]) for place, case in enumerate(CASES)}
    files = {f"lessons/t{place}.csv": csv_text(*case[:3]) for place, case in enumerate(CASES)}
    lines = []
    with published(lessons, files) as site, chromium() as visit:
        for stem, (rows, numeric, categorical, options) in zip(lessons, CASES):
            page, times = visit(site.lesson(stem)), {}
            for name, arguments in actions(numeric + categorical).items():
                runs = [page.evaluate(TIMED, arguments(run)) for run in range(3)]
                times[name] = [statistics.median(column) for column in zip(*runs)]
            for name, figures in times.items():
                ratio = times["grow afresh"][0] / figures[0]
                size = f"{rows:,} × ({numeric} numeric + {categorical})"
                size += ", held out" if options else ""
                times_shown = [f"{ms:.0f}" for ms in figures]
                lines.append([size, name, f"{ratio:.1f}×", *times_shown, task_verdict(figures[2])])
            page.close()
    times_shown = ["tree, ms", "longest frame, ms", "longest task, ms"]
    table(["table", "action", "ratio", *times_shown, "target"], lines)
