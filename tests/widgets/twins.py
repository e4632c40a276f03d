"""Pairs of lessons that differ only in their test rows."""

import json
import random

from splitlab.ui.widget import create
from tests.course.support import render_lesson

ROLES = "t..v.t.v..t..t.v..t.v.t..v...t"  # the first and the last rows are what others copy
AXES = {"axes": {"x": [0, 10], "y": [0, 30]}}
REGRESSION = {"criterion": "squared_error"}
TABLE = {"target": "kind", "features": ["a", "b", "word"]}
NUMBERS = {"target": "amount", "features": ["a", "b", "word"]}
PLANE = {"target": "kind", "x": "a", "y": "b"} | AXES
CURVE = {"target": "amount", "x": "a"} | AXES
SHADED = {"target": "amount", "x": "a", "y": "b"} | AXES
NOISE = {"label_noise": 0.2, "noise_columns": 1, "row_id": "by_class"}
BLOCKS = {
    "table": ("explorer", TABLE | NOISE | {"class_weight": "balanced"}),
    "table, C4.5": ("explorer", TABLE | {"algorithm": "c4.5"}),
    "table, forest": ("explorer", TABLE | {"forest": {"trees": 3}, "decision_threshold": 0.4}),
    "table, log loss": ("explorer", TABLE | {"boosting": {"method": "log_loss", "rounds": 3}}),
    "table, regression": ("explorer", NUMBERS | REGRESSION),
    "plane": ("playground", PLANE | NOISE),
    "plane, forest": ("playground", PLANE | {"forest": {"trees": 3}}),
    "plane, AdaBoost": ("playground", PLANE | {"boosting": {"method": "adaboost", "rounds": 3}}),
    "curve": ("playground", CURVE | REGRESSION),
    "curve, boosting": ("playground", CURVE | {"boosting": {"rounds": 3}}),
    "shaded plane": ("playground", SHADED | REGRESSION),
    "shaded plane, boosting": ("playground", SHADED | {"boosting": {"rounds": 2}}),
}


def rows_of(seed):
    chance, rows = random.Random(seed), []
    for _ in ROLES:
        a, b, word = chance.uniform(1, 9), chance.uniform(5, 25), chance.choice("pqr")
        amount = 8 + a + 3 * (word == "p") + chance.gauss(0, 2)
        kind = "yes" if amount > 14 else "no"
        rows.append({"a": round(a, 1), "b": round(b, 1), "word": word})
        rows[-1] |= {"amount": round(amount, 2), "kind": kind}
    return rows


def with_other_test_rows(rows, change):
    return [row | change(row) if role == "t" else row for row, role in zip(rows, ROLES)]


def other_targets(row):
    """The numbers lie beyond those of all other rows."""
    return {"kind": "no" if row["kind"] == "yes" else "yes", "amount": 29.5 - row["a"] % 2 * 14}


def csv_of(rows):
    lines = [rows[0].keys(), *(row.values() for row in rows)]
    return "".join(",".join(map(str, line)) + "\n" for line in lines)


def lesson_of(kind, options):
    options = {"id": "it", "data": "rows.csv", "roles": ROLES, "max_depth": 3} | options
    lines = [f"{name}: {json.dumps(value)}\n" for name, value in options.items()]
    return f"```{kind}\n{''.join(lines)}```\n"


def widget_of(folder, kind, options, rows):
    page = render_lesson(folder, lesson_of(kind, options), {"rows.csv": csv_of(rows)})
    return create(kind, json.loads(json.dumps(page.blocks["it"].widget.spec)))
