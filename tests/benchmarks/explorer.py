"""An explorer's edits in Chromium, against growing its tree afresh there."""

import statistics

from tests.benchmarks._harness import chromium, published, table
from tests.benchmarks._tables import csv_text

SIZES = [(10, 2, 2), (1_000, 5, 5), (8_000, 0, 22), (10_000, 10, 10)]
LESSON = "# Table\n\n```explorer\nid: t\ndata: t{}.csv\ntarget: class\n```\n"
# Milliseconds until the next paint and until the tree is there, and the longest frame between.
TIMED = """async ([selector, value]) => {
  const field = document.querySelector(selector), start = performance.now();
  let done = value === undefined ? start : 0, painted = 0, longest = 0, last = start;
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
    [painted, longest, last] = [painted || now - start, Math.max(longest, now - last), now];
    if (now - start > 60_000) throw new Error(`nothing followed ${selector}`);
  } while (!done);
  return [painted, Math.max(done - start, painted), longest];
}"""


def actions(columns):
    return {
        "select a node": lambda run: [f'[data-value="r{"yn"[run % 2]}"]'],
        "change a cell": lambda run: [f'select[data-value="{run},{columns - 1}"]', None],
        "change a label": lambda run: [f'select[data-value="{run},{columns}"]', None],
        "remove a row": lambda run: ['[data-click="remove_row"]', "click"],
        "grow afresh": lambda run: ['[data-change="criterion.set"]', None],
    }


def main():
    lessons = {f"t{place}": LESSON.format(place) for place in range(len(SIZES))}
    files = {f"lessons/t{place}.csv": csv_text(*size) for place, size in enumerate(SIZES)}
    lines = []
    with published(lessons, files) as site, chromium() as visit:
        for stem, (rows, numeric, categorical) in zip(lessons, SIZES):
            page, times = visit(site.lesson(stem)), {}
            for name, arguments in actions(numeric + categorical).items():
                runs = [page.evaluate(TIMED, arguments(run)) for run in range(3)]
                times[name] = [statistics.median(column) for column in zip(*runs)]
            for name, figures in times.items():
                ratio = times["grow afresh"][1] / figures[1]
                size = f"{rows:,} × ({numeric} numeric + {categorical})"
                lines.append([size, name, *(f"{ms:.0f}" for ms in figures), f"{ratio:.1f}×"])
            page.close()
    table(["table", "action", "painted, ms", "tree, ms", "longest frame, ms", "ratio"], lines)
