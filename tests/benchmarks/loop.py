"""From saving a lesson to seeing it, against plain Material; and a cold build, against a release.

    python -m tests.benchmarks.loop [RELEASE] [--rows course,240,dirty,cold] [--repeats N]

RELEASE is a checkout of the earlier release, with its own `.venv`. An edit is timed from the
server's "Detected file changes", since it looks for changes only twice a second, to the arrival
of the changed page. CPU time is the server's or the build's own, with that of its children.
"""

import argparse
import os
import re
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import yaml

from tests.benchmarks._harness import table
from tests.benchmarks.build import run, write_lessons
from tests.support.courses import CHECKOUT, write_course
from tests.support.own_course import lesson_uri
from tests.support.serving import serving

ROWS = ("course", "240", "dirty", "cold")
LESSON = lesson_uri("overfitting")
TRANSLATION = LESSON.replace("lessons/", "lessons/zh/")


def copy_of(checkout, folder):
    for name in ("docs", "lessons"):
        shutil.copytree(checkout / name, folder / name)
    shutil.copy(checkout / "mkdocs.yml", folder)
    return folder


def already_rendered(folder):
    """The same pages in one language, for Material alone."""
    run(folder, "splitlab", "render", "plain/docs", "--write-config", "plain/mkdocs.yml")
    return folder / "plain"


def cpu_of(process):
    ticks = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")


def edit(served, path, address):
    """Seconds on the clock, and of CPU."""
    mark, seen = f"Edit{time.monotonic_ns()}", len(served.log)
    with served.editing():
        path.write_text(f"{path.read_text('utf-8')}\n\n{mark}\n", "utf-8")
        while not any("Detected file changes" in line for line in served.log[seen:]):
            time.sleep(0.002)
        start, cpu = time.perf_counter(), cpu_of(served.process)
    assert mark in served.read(address)
    return time.perf_counter() - start, cpu_of(served.process) - cpu


def in_turn(works, repeats):
    """The medians of each, taken in turn so that all meet the same load."""
    times = [[work() for work in works] for _ in range(repeats)]
    return [tuple(map(statistics.median, zip(*each))) for each in zip(*times)]


def row(name, ours, baseline, target):
    cells = [f"{ours[0]:.2f} s", f"{baseline[0]:.2f} s", f"{ours[0] / baseline[0]:.2f}", target]
    return [name, *cells, f"{ours[1] / baseline[1]:.2f}"]


def served_rows(ours, command, edits, plain, page, target, repeats):
    """`edits` has a file of ours by the name of its row. `page` is the one in `plain`."""

    def address(name):
        return re.sub(r"(index)?\.md$", "", re.sub("^lessons/zh/", "zh/lessons/", name)) + "/"

    with ExitStack() as stack:
        mine = stack.enter_context(serving(ours, command))
        theirs = stack.enter_context(serving(plain, command))
        works = [lambda n=name: edit(mine, ours / n, address(n)) for name in edits.values()]
        works.append(lambda: edit(theirs, plain / "docs" / page, address(page).lstrip("/")))
        *medians, baseline = in_turn(works, repeats)
    return [row(name, each, baseline, target) for name, each in zip(edits, medians)]


def cold_build(python, folder):
    def cpu():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    shutil.rmtree(folder / "site", ignore_errors=True)
    start, before = time.perf_counter(), cpu()
    subprocess.run([python, "-m", "mkdocs", "build"], cwd=folder, check=True, capture_output=True)
    return time.perf_counter() - start, cpu() - before


def measure(name, folder, release, repeats):
    if name == "240":
        ours = write_lessons(folder, 240, 4)
        edits, page = {"serve, 240 lessons": "lessons/100.md"}, "lessons/100.md"
        return served_rows(ours, "mkdocs", edits, already_rendered(ours), page, "≤ 1", repeats)
    if name == "cold":
        ours, theirs = (copy_of(release, folder / each) for each in ("ours", "theirs"))
        for path in ours.glob("lessons/*/*-your-own-data.md"):  # as the changelog's upgrade says
            path.write_text(path.read_text("utf-8").replace("ed: 0.958", "ed: 0.957"), "utf-8")
        works = [
            lambda: cold_build(sys.executable, ours),
            lambda: cold_build(release / ".venv/bin/python", theirs),
        ]
        in_turn(works, 1)  # each compiles its own code once after it is installed
        return [row("cold build", *in_turn(works, min(repeats, 3)), "≤ 0.5")]
    ours, label = copy_of(CHECKOUT, folder / "ours"), "serve" + " --dirty" * (name == "dirty")
    edits = {f"{label}, the course": LESSON, f"{label}, a translated lesson": TRANSLATION}
    if name == "course":
        return served_rows(ours, "mkdocs", edits, already_rendered(ours), LESSON, "≤ 1", repeats)
    written = (ours / "mkdocs.yml").read_text("utf-8").replace("!ENV", "")
    theme = yaml.safe_load(written)["theme"]
    one_page = write_course(folder / "one", {}, plugins=["search"], theme=theme)
    return served_rows(ours, "dirty", edits, one_page, "index.md", "≤ 2", repeats)


def main(release=None, names=ROWS, repeats=5):
    rows = []
    for name in names:
        if name == "cold" and not release:
            print("The cold build needs a release: python -m tests.benchmarks.loop RELEASE")
            continue
        with tempfile.TemporaryDirectory() as scratch:
            rows += measure(name, Path(scratch), release, repeats)
    table(["work", "Splitlab", "baseline", "ratio", "target", "ratio of CPU time"], rows)
    print(f"\nLoad average: {os.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("release", nargs="?", type=lambda name: Path(name).absolute())
    parser.add_argument("--rows", type=lambda text: text.split(","), default=ROWS)
    parser.add_argument("--repeats", type=int, default=5)
    arguments = parser.parse_args()
    if set(arguments.rows) - set(ROWS):
        parser.error(f"the rows are {', '.join(ROWS)}")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    main(arguments.release, arguments.rows, arguments.repeats)
