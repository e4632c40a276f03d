"""`splitlab fit`, whole process, against a pandas and scikit-learn script (depth 5, entropy)."""

import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.benchmarks._harness import table
from tests.benchmarks._tables import csv_text

BASELINE = """
import sys, pandas
from sklearn.tree import DecisionTreeClassifier, export_text
table = pandas.read_csv(sys.argv[1])
X = pandas.get_dummies(table.drop(columns="class"))
tree = DecisionTreeClassifier(criterion="entropy", max_depth=5).fit(X, table["class"])
print(export_text(tree, feature_names=list(X.columns)))
"""
# A child starts with its parent's peak memory, so a small process does the measuring.
MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, capture_output=True)
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print(time.perf_counter() - start, peak / (2**20 if sys.platform == "darwin" else 2**10))
"""
KINDS = {"20 numeric": (20, 0), "20 categorical": (0, 20)}


def measure(command, repeats):
    outputs = [
        subprocess.check_output([sys.executable, "-c", MEASURE, *command]) for _ in range(repeats)
    ]
    return [statistics.median(map(float, runs)) for runs in zip(*map(bytes.split, outputs))]


def main():
    splitlab, lines = Path(sys.executable).with_name("splitlab"), []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        for kind, columns in KINDS.items():
            for rows in (100, 10_000, 100_000):
                path.write_text(csv_text(rows, *columns))
                repeats = 3 if rows < 100_000 else 1
                ours, memory = measure([splitlab, "fit", path, "--target", "class"], repeats)
                theirs, their_memory = measure([sys.executable, "-c", BASELINE, path], repeats)
                times = [f"{ours:.2f}", f"{theirs:.2f}", f"{theirs / ours:.1f}×"]
                lines.append([kind, f"{rows:,}", *times, f"{memory:.0f}", f"{their_memory:.0f}"])
    table(["columns", "rows", "fit, s", "script, s", "ratio", "fit, MB", "script, MB"], lines)
