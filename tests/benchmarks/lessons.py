"""The course's own blocks in Chromium: an edit, each slider at its end, and then each panel.

The baseline is the same edit of the six points. Pyodide is kept from warming up meanwhile.
"""

from tests.benchmarks._harness import chromium, published, table, verdict
from tests.benchmarks.explorer import task_verdict
from tests.support.courses import CHECKOUT
from tests.support.own_course import LESSON_FILES, lesson_address

SHOWN, SLOWEST_MS = 6, 2000
# The course's own block that compares models on this table is locked.
UNLOCKED = """```explorer
id: rivals
data: cancer.csv
target: diagnosis
test_share: 0.3
folds: 5
max_depth: 5
controls: [compare_models]
open: compare_models
```"""
# The widgets ask for frames as long as they have work.
COUNT_FRAMES = """
  const ask = requestAnimationFrame;
  window.frame = () => new Promise((resolve) => ask(resolve));
  window.asked = 0;
  window.requestAnimationFrame = (callback) => (asked++, ask(callback));
"""
# For each action, in milliseconds: until the model is drawn, and its panels; the longest task.
# Chromium reports no task of under 50 ms.
TIMED = """async (block) => {
  const tasks = [], watcher = new PerformanceObserver((list) => tasks.push(...list.getEntries()));
  watcher.observe({ type: "longtask" });
  async function timed(name, act) {
    const start = performance.now();
    let drawn = 0, last, seen;
    await new Promise((resolve) => setTimeout(() => resolve(act())));  // a task, as a click is
    do {
      seen = asked;
      await frame();
      last = performance.now();
      if (!block.hasAttribute("data-growing")) drawn ||= last - start;
    } while (asked !== seen);
    await new Promise(setTimeout);
    const own = [...tasks.splice(0), ...watcher.takeRecords()];
    return [name, drawn, last - start, Math.max(0, ...own.map((task) => task.duration))];
  }
  const send = (element, kind) => element.dispatchEvent(new Event(kind, { bubbles: true }));
  const sliders = () => block.querySelectorAll("[data-slot=toolbar] [type=range]");
  block.scrollIntoView();
  await timed("", () => {});
  const press = (key) => block.querySelector("[data-keys=plot_key]")?.dispatchEvent(
    new KeyboardEvent("keydown", { key, bubbles: true }));
  const edit = () => block.querySelector("[data-click=remove_row]")?.click() ?? press("Enter");
  const times = block.hasAttribute("data-locked") ? [] : [await timed("edit", edit)];
  for (let at = 0; at < sliders().length; at++) {
    const slider = sliders()[at], usual = slider.value;
    const slide = (value) => () => {
      sliders()[at].value = value;
      for (const kind of ["input", "change"]) send(sliders()[at], kind);
    };
    times.push(await timed(slider.dataset.input.split(".")[0], slide(slider.max)));
    await timed("", slide(usual));
  }
  const closed = block.querySelectorAll("[data-click=tab][aria-expanded=false]");
  for (const name of [...closed].map((tab) => tab.dataset.value)) {
    const open = () => block.querySelector(`[data-click=tab][data-value=${name}]`)?.click();
    times.push(await timed(`open ${name}`, open));
  }
  watcher.disconnect();
  return times;
}"""


def timed_actions(visit, name, url):
    page, found = visit(url, init=COUNT_FRAMES), []
    page.wait_for_timeout(500)
    for block in page.locator("[data-splitlab=playground], [data-splitlab=explorer]").all():
        place = f"{name}#{block.get_attribute('id')}"
        found += [[place, *times] for times in block.evaluate(TIMED, timeout=0)]
    page.context.close()
    return found


def main():
    files = {"lessons/cancer.csv": (CHECKOUT / "lessons/data/breast-cancer.csv").read_bytes()}
    with published() as site, published(UNLOCKED, files) as other, chromium() as visit:
        visit.warms_python = False
        urls = {lesson: site.url + lesson_address(lesson) for lesson in LESSON_FILES}
        found = [row for name, url in urls.items() for row in timed_actions(visit, name, url)]
        unlocked = timed_actions(visit, "Compare models, unlocked", other.lesson())[0]
    baseline = next(row for row in found if row[:2] == ["three-against-three#six", "edit"])
    found.sort(key=lambda row: -row[3])
    chosen = [*found[:SHOWN], max(found, key=lambda row: row[4]), found[len(found) // 2], baseline]
    rows = []
    for place, action, model, panels, task in [*chosen, unlocked]:
        row = [place, action, round(model), round(panels), f"{panels / baseline[3]:.0f}×"]
        target = verdict(f"{SLOWEST_MS} ms", panels <= SLOWEST_MS)
        rows.append([*row, target, round(task), task_verdict(task)])
    times = ["model, ms", "panels, ms", "ratio", "target", "longest task, ms", "target"]
    table(["block", "action", *times], rows)
    print(f"Of {len(found)}: the slowest, the longest task's, the median and the baseline.")
    print(sum(row[4] > 100 for row in found), "have a task of over 100 ms.")
