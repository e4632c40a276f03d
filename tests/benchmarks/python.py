"""`splitlab.fit` of a forest, against growing its trees and nothing else."""

import io
import time
import warnings

import pandas

import splitlab
from splitlab.tables.loading import load_table
from splitlab.tables.selection import Choice
from splitlab.trees.forest import Bootstrap
from splitlab.trees.runtime import finish
from splitlab.trees.settings import Settings
from tests.benchmarks._harness import table, verdict
from tests.benchmarks._tables import csv_text

TREES = 100


def seconds(work, *given):
    start = time.process_time()
    work(*given)
    return time.process_time() - start


def whole(frame):
    return splitlab.fit(frame, "class", forest={"trees": TREES}, max_depth=30)


def growth_alone(data):
    samples = (Bootstrap(data, data.rows(), "sqrt", 0, number) for number in range(TREES))
    return [finish(sample.growing(data, Settings(max_depth=30))) for sample in samples]


def main():
    warnings.simplefilter("ignore")
    lines = []
    for rows in (300, 1000):
        text = csv_text(rows, 4, 4)
        frame, data = pandas.read_csv(io.StringIO(text)), load_table(text.encode(), Choice("class"))
        runs = [(seconds(whole, frame), seconds(growth_alone, data.dataset)) for _ in range(3)]
        ours, baseline = map(min, zip(*runs))
        times = [f"{ours:.2f}", f"{baseline:.2f}", f"{ours / baseline:.2f}×"]
        lines.append([f"{rows:,}", *times, verdict("1×", ours <= baseline)])
    table(["rows", "splitlab.fit, s", "growth alone, s", "ratio", "target"], lines)
