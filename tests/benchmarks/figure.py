"""One precomputed figure, against scikit-learn's fit, plot_tree and SVG export.

Splitlab's figure is the whole block: the fit, the tree, the plot, the margins and the controls.
"""

import io
import random

import matplotlib

from splitlab.ui.widget import create
from tests.benchmarks._harness import median_seconds, table, verdict
from tests.benchmarks.drag import noisy_disc
from tests.widgets.playgrounds import spec_of

matplotlib.use("agg")
TARGET = 20


def ours(spec):
    widget = create("playground", spec)
    return widget.layout(widget.parts())


def theirs(points):
    from matplotlib import pyplot
    from sklearn.tree import DecisionTreeClassifier, plot_tree

    model = DecisionTreeClassifier(criterion="entropy", max_depth=5)
    model.fit([point[:2] for point in points], [point[2] for point in points])
    figure, axes = pyplot.subplots()
    plot_tree(model, ax=axes, filled=True)
    figure.savefig(io.BytesIO(), format="svg")
    pyplot.close(figure)


def main():
    rows = []
    for n in (12, 200, 1000, 5000):
        spec = spec_of(points=noisy_disc(n, random.randrange(10_000)))
        mine = median_seconds(lambda spec=spec: ours(spec), 15)
        baseline = median_seconds(lambda spec=spec: theirs(spec["state"]["points"]))
        times = [f"{mine * 1e3:.1f}", f"{baseline * 1e3:.0f}", f"{baseline / mine:.0f}×"]
        rows.append([n, *times, verdict(f"{TARGET}×", baseline / mine >= TARGET)])
    table(["points", "Splitlab, ms", "scikit-learn, ms", "ratio", "target"], rows)
