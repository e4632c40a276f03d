"""What thirty variants of a five-question page add to a build, against five ordinary lessons."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.benchmarks._harness import table, verdict
from tests.benchmarks.build import write_lessons
from tests.support.courses import CHECKOUT
from tests.support.own_course import LESSON_FILES

RUNS = 5
BUILD = """
import sys, time
from tests.support.courses import build_site
build_site(sys.argv[1], sys.argv[1] + "/site")  # so that imports count on neither side
start = time.process_time()
build_site(sys.argv[2], sys.argv[2] + "/site")
print(time.process_time() - start)
"""
FOUNDING = ["three-against-three", "the-outlier", "two-stripes", "rings", "mushrooms"]


def seconds(warm_up, folder):
    command = [sys.executable, "-c", BUILD, str(warm_up), str(folder)]
    return float(subprocess.run(command, cwd=CHECKOUT, check=True, capture_output=True).stdout)


def course_with(folder, lessons):
    """Ten generated lessons, and these of Splitlab's own."""
    write_lessons(folder, 10, 100)
    shutil.copytree(CHECKOUT / "lessons/data", folder / "lessons/data", dirs_exist_ok=True)
    for path in lessons:
        copy = folder / path.relative_to(CHECKOUT)
        copy.parent.mkdir(exist_ok=True)
        shutil.copy(path, copy)
    return folder


def main():
    with tempfile.TemporaryDirectory() as scratch:
        top = Path(scratch)
        courses = {
            "base": course_with(top / "base", []),
            "five founding lessons": course_with(top / "own", map(LESSON_FILES.get, FOUNDING)),
            "five generated lessons": write_lessons(top / "more", 15, 100),
        }
        for path in sorted(CHECKOUT.glob("lessons/assignments/*.md")):
            courses[path.stem] = course_with(top / path.stem, [path])
        warm_up = write_lessons(top / "warm", 1, 100)
        runs = [[seconds(warm_up, folder) for folder in courses.values()] for _ in range(RUNS)]
        base, *others = map(min, zip(*runs))
        added = dict(zip(list(courses)[1:], (each - base for each in others)))
        founding = added["five founding lessons"]
        rows = [
            [name, f"{more:.2f} s", f"{more / founding:.2f}"]
            + ["" if name.startswith("five") else verdict(1, more <= founding)]
            for name, more in added.items()
        ]
        header = ["added to ten lessons", "processor time", "against the founding five", "target"]
        table(header, rows)
