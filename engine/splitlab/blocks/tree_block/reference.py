"""Parts of the manual that are read from the code: the controls, the facts and the engine."""

from __future__ import annotations

import inspect
from importlib.resources import files
from pathlib import Path

from splitlab.authoring.mistakes import did_you_mean
from splitlab.blocks.explorer.facts import SheetFacts
from splitlab.blocks.playground.points import PointFacts
from splitlab.blocks.tree_block.facts import ModelFacts
from splitlab.blocks.tree_block.fairness import FairnessFacts
from splitlab.blocks.tree_block.selection import GOAL
from splitlab.features.registry import all_features
from splitlab.ui import features
from splitlab.ui.features import ALWAYS, BY_DEFAULT

NEEDS = {
    features.PLOT: "a plot",
    features.TABLE: "an explorer",
    features.PLANE: "two plotted features",
    features.CURVE: "a plot of y against x",
    features.TREE: "one tree",
    features.FOREST: "a forest",
    features.IMPURITY: "trees that predict classes",
    features.GRADIENT: "gradient boosting",
    features.ADABOOST: "AdaBoost",
    features.SECOND_ORDER: "`second_order`",
}
SCORED_ROWS = (
    "The scored rows are the test set; if there is none or it is sealed, the validation set; "
    "and else the training set."
)


def controls() -> str:
    rows: dict[str, str] = {}
    for kind in all_features():
        needs = "" if kind.name in rows else ", ".join(NEEDS.get(n, n) for n in kind.needs)
        usual = "with one tree" if kind.default_with else "yes"
        default = {ALWAYS: "always", BY_DEFAULT: usual}.get(kind.offer, "")
        if kind.name != GOAL:
            rows[kind.name] = f"| `{kind.name}` | {_one_line(kind)} | {needs} | {default} |"
    return "\n".join(
        ["| Control | What it is | Needs | Default |", "|---|---|---|---|", *rows.values()]
    )


def facts() -> str:
    """Every method `fact_NAME`, with its docstring."""
    meanings: dict[str, dict[str, None]] = {}
    for owner in (ModelFacts, FairnessFacts, PointFacts, SheetFacts, *all_features()):
        for name, method in inspect.getmembers(owner):
            if name.startswith("fact_"):
                meanings.setdefault(name[5:], {})[_one_line(method)] = None
    lines = [f"| `{name}` | {' / '.join(meanings[name])} |" for name in sorted(meanings)]
    return "\n".join(["| Fact | What it is |", "|---|---|", *lines, "", SCORED_ROWS])


def engine_source(name: str) -> str:
    """`name` is such as "core" or "fast/sweeps"."""
    root = Path(str(files("splitlab.trees")))
    modules = {path.relative_to(root).as_posix()[:-3]: path for path in root.rglob("*.py")}
    if name not in modules:
        raise ValueError(f"The engine has no module `{name}`. {did_you_mean(name, modules)}")
    return f"```python\n{modules[name].read_text('utf-8')}```"


def _one_line(documented: object) -> str:
    return " ".join((documented.__doc__ or "").split())
