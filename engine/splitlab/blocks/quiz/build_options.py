"""A quiz's `build`: the rows and the rules from which the student grows a block's tree."""

from __future__ import annotations

from typing import Annotated, Any

from pydantic import BeforeValidator, ValidationInfo

from splitlab.blocks.tree_block.prose_facts import BlockFacts, widgets_of
from splitlab.experiment.models.tree import TreeModel
from splitlab.trees.numbers import short
from splitlab.trees.settings import Settings
from splitlab.ui.sentences import criterion_name
from splitlab.words import in_a_row, say

MAX_ROWS, MAX_NODES = 200, 41


def _problem(name: object, info: ValidationInfo) -> Any:
    """It is read like a `{{ }}`, so the quiz follows the block, and exports show its data."""
    if not isinstance(name, str) or "{" in name:
        raise ValueError("`build` is the id of a playground or an explorer, as in `build: days`.")
    facts = info.context.value(f"{{{{ {name} }}}}") if info.context else None
    if not isinstance(facts, BlockFacts):
        raise ValueError(f"`{name}` has no tree. Name a playground or an explorer.")
    widget = widgets_of(facts)[0]
    model, tree = widget.experiment.model, widget.tree
    if not (isinstance(model, TreeModel) and model.grown.outline() == tree.outline()):
        raise ValueError(f"`{name}` must be one tree as it grows: unpruned, and not cut by hand.")
    data, rows, weights = tree.data, tree.root.rows, tree.root.weights
    if len(rows) > MAX_ROWS or len(tree.nodes) > MAX_NODES:
        limits = f"at most {MAX_ROWS} rows and {MAX_NODES} nodes"
        raise ValueError(f"A tree to grow by hand has {limits}. Lower `sample` or `max_depth`.")
    has_gaps = any(each.values[row] is None for each in data.columns for row in rows)
    if has_gaps and tree.settings.missing != "fractional":
        problem = "has gaps, and a student cannot say which branch they take"
        raise ValueError(f"`{name}` {problem}. Add `missing: fractional`, or use full rows.")
    targets = [data.targets[row] for row in rows]
    return {
        "columns": [[each.name, [each.values[row] for row in rows]] for each in data.columns],
        "targets": targets,
        "weights": weights and [weights[row] for row in rows],
        "settings": tree.settings.as_json(),
        "classes": [label for label in widget.legend.classes if label in targets],
        "names": widget.legend.names,
        "rules": _rules(tree.settings),
        "working": str(facts.working),
    }


def _rules(settings: Settings) -> str:
    least = max(settings.min_samples_leaf, settings.min_samples_branch)
    min_gain, is_ratio = settings.min_gain, settings.criterion == "gain_ratio"
    return in_a_row(
        say("Criterion: {name}.", name=criterion_name(settings.criterion)),
        say("A node is a leaf if it is pure, or no question divides its rows."),
        say("The depth is at most {n}.", n=settings.max_depth),
        say("A branch needs {n} rows.", n=short(least)) if least > 1 else "",
        say("A question must gain at least {n}.", n=short(min_gain)) if min_gain else "",
        say("A question must gain something.") if is_ratio and not min_gain else "",
    )


TreeToBuild = Annotated[Any, BeforeValidator(_problem), "id"]
