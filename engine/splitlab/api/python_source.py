"""A tree as a function that takes and gives Python's own values, as `predict` does."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from splitlab.trees.export import as_python, literal
from splitlab.trees.tree import Tree

GAPS = '("None", "nan", "NaT", "<NA>")'
NUMBER = f"""\
def number(value):
    return None if str(value) in {GAPS} else float(value)
"""
SINGLE = f"""\
from array import array


def number(value):
    \"\"\"scikit-learn rounds each value to 32 bits before it compares.\"\"\"
    return None if str(value) in {GAPS} else array("f", [value])[0]
"""
WORD = f"""\
def word(value):
    if not isinstance(value, str) and str(value) in {GAPS}:
        return None
    return " ".join(str(value).split()) or None
"""


def python_source(tree: Tree, labels: Mapping[str, Any], number: str = NUMBER) -> str:
    """`number` is the source of the function that reads a numeric value."""
    asked = sorted({node.question.column for node in tree.cuts if node.question})
    columns = [tree.data.columns[at] for at in asked]
    kinds = {literal(column.name): "number" if column.numeric else "word" for column in columns}
    entries = [f"    {name}: {kind}(row[{name}])," for name, kind in kinds.items()]
    helpers = [
        text for kind, text in (("number", number), ("word", WORD)) if kind in kinds.values()
    ]

    def spelt(prediction: Any) -> str:
        own = labels.get(prediction, prediction)
        if type(own) in (bool, int) or (type(own) is float and abs(own) < float("inf")):
            return repr(own)
        return literal(own if isinstance(own, str) else prediction)

    return "\n\n".join([*helpers, as_python(tree, ["row = {", *entries, "}"], spelt)])
