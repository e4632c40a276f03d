"""100 trees of depth 30 on MicroPython and in a page, against an earlier release's engine.

The table is that of `growth`, which times the same forest on CPython.
"""

import json
import statistics
import subprocess
import tarfile
import tempfile
from io import BytesIO
from pathlib import Path

from tests.benchmarks._harness import chromium, published, table
from tests.benchmarks.explorer import TIMED, task_verdict
from tests.benchmarks.growth import FEATURES, dataset, passengers
from tests.support.courses import CHECKOUT
from tests.support.runtimes import run_python

EARLIER = "5006a06"
NAMES = [*FEATURES, "survived"]
SETUP = """
import json, time
from splitlab.trees.dataset import Column, Dataset
columns = [list(values) for values in zip(*json.loads(%r))]
data = Dataset([Column(str(i), values) for i, values in enumerate(columns[:-1])], columns[-1])
"""
NOW = """
from splitlab.trees.forest import Bootstrap
from splitlab.trees.runtime import finish
from splitlab.trees.settings import Settings
def plant(number):
    sample = Bootstrap(data, data.rows(), "sqrt", 0, number)
    return finish(sample.growing(data, Settings(max_depth=30)))
"""
# Each engine runs as suits it: the earlier one in one call, and today's in steps, as in a page.
BEFORE = """
from splitlab.trees import forest
from splitlab.trees.growth import Settings
began = time.time_ns()
forest.plant(data, Settings(max_depth=30), forest.Plan(100))
print((time.time_ns() - began) / 1e9)
"""
IN_STEPS = [
    NOW + "from splitlab import heap\nheap.collect_seldom()",
    "trees, began = [], time.time_ns()",
    *["heap.fill_holes()\ntrees.append(plant(len(trees)))"] * 100,
    "print((time.time_ns() - began) / 1e9)",
]


def on_micropython(rows, steps, package=None):
    program = [SETUP % json.dumps(rows), *steps]
    return float(run_python(program, "micropython", timeout=600, package=package))


def earlier_engine(folder):
    command = ["git", "archive", f"{EARLIER}:engine", "splitlab/__init__.py", "splitlab/trees"]
    with tarfile.open(fileobj=BytesIO(subprocess.check_output(command, cwd=CHECKOUT))) as archive:
        archive.extractall(folder)
    return Path(folder, "splitlab")


def in_a_page(rows):
    block = {"columns": NAMES, "rows": rows, "forest": {"trees": 100}, "max_depth": 30}
    with published({"t": f"```explorer\n{json.dumps(block)}\n```"}) as site, chromium() as visit:
        page = visit(site.lesson("t"))
        runs = [page.evaluate(TIMED, ['[data-click^="reseed"]', "click"]) for _ in range(3)]
    return [statistics.median(column) for column in zip(*runs)]


def main():
    data = dataset(passengers(), "survived", FEATURES)
    rows = [[*data.row(row), data.targets[row]] for row in data.rows()]
    with tempfile.TemporaryDirectory() as folder:
        before = on_micropython(rows, [BEFORE], earlier_engine(folder))
    now, (page, frame, task) = on_micropython(rows, IN_STEPS), in_a_page(rows)
    held = f"longest frame {frame:.0f} ms, task {task:.0f} ms (target {task_verdict(task)})"
    cases = {"MicroPython": now, f"an explorer; {held}": page / 1000}
    lines = [
        [where, f"{s:.2f}", f"{before:.2f}", f"{before / s:.1f}×"] for where, s in cases.items()
    ]
    table(["where", "s", f"{EARLIER} on MicroPython, s", "sooner"], lines)
