"""`splitlab mark` against `nbgrader autograde`, and with ten times the students.

It needs the extra `benchmark`. nbgrader takes the same time for each student, so it is timed on
two samples, and its time for the class follows from those. SPLITLAB_NBGRADER_SAMPLE=120 times all.
SPLITLAB_CLASS=12 tries the benchmark itself on a small class.
"""

import csv
import os
import resource
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks import _class_of_students as students
from tests.benchmarks._harness import table
from tests.support.courses import write_course

CLASS = int(os.environ.get("SPLITLAB_CLASS", 120))
SAMPLE = min(CLASS, int(os.environ.get("SPLITLAB_NBGRADER_SAMPLE", 13)))
PROGRAMS = Path(sys.executable).parent


def processor_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measured(folder, program, *arguments):
    """Seconds; the processor's seconds; and the most memory that its processes held together."""
    import psutil

    path = {"PATH": f"{PROGRAMS}{os.pathsep}{os.environ['PATH']}"}
    start, used, most = time.perf_counter(), processor_seconds(), 0
    with tempfile.TemporaryFile() as said:
        process = psutil.Popen(
            [PROGRAMS / program, *arguments],
            cwd=folder,
            env=os.environ | path,
            stdout=said,
            stderr=said,
        )
        while process.poll() is None:
            try:
                family = [process, *process.children(recursive=True)]
                most = max(most, sum(each.memory_info().rss for each in family))
                process.wait(0.25)
            except (psutil.NoSuchProcess, psutil.TimeoutExpired):
                pass
        said.seek(0)
        assert not process.returncode, said.read().decode()
    return time.perf_counter() - start, processor_seconds() - used, most


def marks_in(sheet, student, marks):
    with sheet.open(encoding="utf-8-sig", newline="") as file:
        return {int(row[student]): float(row[marks]) for row in csv.DictReader(file)}


def nbgrader(folder, size):
    import nbformat

    def write(place, *answers):
        (folder / place / "homework").mkdir(parents=True)
        nbformat.write(students.notebook(*answers), folder / place / "homework/homework.ipynb")

    write(
        "source", {name: students.solution(name) for name in students.EXERCISES}, students.QUESTIONS
    )
    for number in range(1, size + 1):
        write(f"submitted/{number}", *students.answers_of(number))
    measured(folder, "nbgrader", "generate_assignment", "homework")
    figures = measured(folder, "nbgrader", "autograde", "homework")
    measured(folder, "nbgrader", "export")
    return figures, marks_in(folder / "grades.csv", "student_id", "score")


def splitlab(folder, size):
    course = write_course(folder, {"homework": students.lesson()})
    students.hand_in(folder / "files", size)
    figures = measured(course, "splitlab", "mark", "homework", "files", "-o", "marked")
    return figures, marks_in(folder / "marked/marks.csv", "number", "marks")


def main():
    with tempfile.TemporaryDirectory() as folder:
        nbgrader(Path(folder, "cold"), 1)  # the first run compiles its libraries
        one, _ = nbgrader(Path(folder, "one"), 1)
        sample, their_marks = nbgrader(Path(folder, "sample"), SAMPLE)
        small, marks = splitlab(Path(folder, "small"), CLASS)
        large, all_marks = splitlab(Path(folder, "large"), 10 * CLASS)
    assert their_marks.items() <= marks.items() <= all_marks.items(), "The marks differ."
    assert len(all_marks) == 10 * CLASS
    theirs = [a + (b - a) * (CLASS - 1) / (SAMPLE - 1) for a, b in zip(one[:2], sample)]
    runs = [
        (f"nbgrader, from {SAMPLE} students", CLASS, (*theirs, sample[2])),
        ("splitlab mark", CLASS, small),
        ("splitlab mark", 10 * CLASS, large),
    ]
    table(
        ["command", "students", "seconds", "processor's seconds", "MB", "sooner"],
        [
            [
                name,
                size,
                f"{wall:.1f}",
                f"{cpu:.1f}",
                most >> 20,
                f"{theirs[0] / CLASS * size / wall:.1f}×",
            ]
            for name, size, (wall, cpu, most) in runs
        ],
    )
    print(
        f"\nAt {CLASS} students: {theirs[0] / small[0]:.1f}× sooner (target at 120: 10×). "
        f"With ten times as many: {large[0] / small[0]:.1f}× the time (target: at most 10×), and "
        f"{large[2] / small[2]:.2f}× the memory (target: flat)."
    )
