"""Each export of a five-question page at 300 variants, against the same at 30."""

import os
import sys
import tempfile
from pathlib import Path

from tests.benchmarks._harness import table, verdict
from tests.exports.homework import DRAFT, write_homework

MORE = """
```quiz
question: What is the entropy of the table?
answer: "{{ t.root.impurity }}"
why: Count the classes.
solution: "{{ t.root.impurity_working }}"
```

```quiz
question: Where is the best cut?
answer: "{{ p.root.threshold }}"
why: Halfway across the gap.
```
"""
OUTPUTS = {"scorm": "live.zip", "moodle": "bank.xml", "qti": "bank.zip", "handout": "paper"}


def measure(kind, count):
    """Seconds of CPU, and megabytes of memory and of output."""
    with tempfile.TemporaryDirectory() as folder:
        course = write_homework(Path(folder), count, **DRAFT)
        with (course / "lessons/hw.md").open("a") as lesson:
            lesson.write(MORE)
        output = course / OUTPUTS[kind]
        command = str(Path(sys.executable).with_name("splitlab"))
        words = [command, "export", kind, "hw", "-o", str(output), "-f", folder]
        quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
        process = os.posix_spawn(command, words, os.environ, file_actions=quiet)
        _, status, used = os.wait4(process, 0)
        assert status == 0
        size = sum(path.stat().st_size for path in [output, *output.rglob("*")] if path.is_file())
        return used.ru_utime + used.ru_stime, used.ru_maxrss / 1024, size / 1e6


def main():
    measure("handout", 1)  # which compiles the modules
    rows = []
    for kind in OUTPUTS:
        one, few, many = (measure(kind, count) for count in (1, 30, 300))
        each = [(run[0] - one[0]) / (count - 1) for run, count in ((few, 30), (many, 300))]
        rows.append(
            [
                kind,
                " / ".join(f"{run[0]:.1f}" for run in (one, few, many)),
                " / ".join(f"{1000 * seconds:.0f}" for seconds in each),
                f"{many[0] / few[0]:.1f}×",
                verdict("10× at most", many[0] <= 10 * few[0]),
                " / ".join(f"{run[1]:.0f}" for run in (one, few, many)),
                f"{many[2]:.1f}",
            ]
        )
    header = ["format", "CPU s at 1 / 30 / 300", "ms a variant at 30 / 300", "300 against 30"]
    table([*header, "target", "peak MB at 1 / 30 / 300", "MB written at 300"], rows)
