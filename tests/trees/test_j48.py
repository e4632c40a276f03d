"""C4.5 against Weka's J48 without subtree raising, from Debian's `weka` package."""

import random
import re
import subprocess
from pathlib import Path

import pytest

from splitlab.tables.loading import load_table
from splitlab.tables.selection import Choice
from splitlab.trees.growth import grow
from splitlab.trees.pruning import without
from splitlab.trees.textbook.pruning import decisions
from splitlab.trees.textbook.settings import TextbookSettings
from tests.trees.samples import table

EXAMPLES = Path("/usr/share/doc/weka/examples")
C45 = TextbookSettings("gain_ratio", 30, 1, 0, "multiway", "fractional", 2)
LINE = re.compile(r"((?:\|   )*)(\S+) = ([^:]+)(?:: \S+ \(([\d.]+)(?:/([\d.]+))?\))?")


def read(path):
    text = path.read_text()
    names = re.findall(r"^@attribute\s+'?([^'\s]+)", text, re.M | re.I)
    lines = re.split(r"^@data", text, flags=re.M | re.I)[1].splitlines()
    rows = [line.split(",") for line in lines if line.strip() and not line.startswith("%")]
    *columns, targets = zip(*[[cell.strip("' ") for cell in row] for row in rows])
    cells = [[None if cell == "?" else cell for cell in column] for column in columns]
    return table(targets, **dict(zip(names, cells)))


def ours(data):
    """{the answers that lead to a leaf: its weight and its errors}"""
    tree = grow(data, C45)
    tree = without(tree, [d.path for d in decisions(tree, "pessimistic", []) if d.pruned])
    return {
        tuple(
            (data.columns[q.column].name, q.answers[branch]) for q, branch in tree.way_to(leaf)
        ): (pytest.approx((leaf.n, leaf.n - max(leaf.counts)), abs=0.00501))
        for leaf in tree.leaves
    }


def theirs(path):
    """Less J48's leaves without rows, for words that no row at a node has."""
    command = ["java", "-XX:TieredStopAtLevel=1", "-cp", "/usr/share/java/weka.jar"]
    command += ["weka.classifiers.trees.J48", "-S", "-no-cv", "-t", path]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    leaves, way = {}, ()
    for line in printed.split("-" * 18)[1].split("Number of Leaves")[0].strip().splitlines():
        bars, name, word, n, errors = LINE.fullmatch(line).groups()
        way = (*way[: len(bars) // 4], (name, word))
        if n and float(n):
            leaves[way] = (float(n), float(errors or 0))
    return leaves


@pytest.mark.parametrize(
    ("name", "leaves", "largest"),
    [("weather.nominal", 5, 4), ("contact-lenses", 4, 12), ("vote", 6, 253.41)],
)
def test_wekas_own_tables(name, leaves, largest):
    path = EXAMPLES / f"{name}.arff"
    expected = theirs(path)
    assert ours(read(path)) == expected
    assert (len(expected), max(expected.values())[0]) == (leaves, largest)


def test_weighted_rows_give_wekas_tree(tmp_path):
    chance, path = random.Random(0), tmp_path / "weighted.arff"
    header, rows = (EXAMPLES / "vote.arff").read_text().split("@data")
    rows = [row.replace(",", "\t") for row in rows.splitlines() if row.startswith("'")]
    rows = [f"{row}, {{{chance.randint(0, 5)}}} % weighted" for row in rows]
    path.write_text("\n".join([header + "@data", *rows]))
    expected = theirs(path)
    assert ours(load_table(path.read_bytes(), Choice("Class")).dataset) == expected
    assert len(expected) > 6  # which is how many leaves it has without weights


@pytest.mark.parametrize("seed", range(10))
def test_random_tables_with_gaps(seed, tmp_path):
    chance, classes = random.Random(seed), "pqr"[: 2 + seed % 2]
    words = ["abcde"[: chance.randint(2, 5)] for _ in range(6)]
    lines = ["@relation random"]
    lines += [f"@attribute c{at} {{{','.join(own)}}}" for at, own in enumerate([*words, classes])]
    lines.append("@data")
    for _ in range(chance.randint(80, 400)):
        row = [chance.choice(own) for own in words]
        signal = (row[0] == "a") + (row[1] > "a") * (1 + (row[2] == "b"))
        label = classes[signal % len(classes)] if chance.random() < 0.7 else chance.choice(classes)
        lines.append(",".join(["?" if chance.random() < 0.1 else c for c in row] + [label]))
    path = tmp_path / "random.arff"
    path.write_text("\n".join(lines) + "\n")
    assert ours(read(path)) == theirs(path)
