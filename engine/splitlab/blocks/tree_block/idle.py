"""Finds options that are well formed but would do nothing, which only the grown tree can tell."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from splitlab.authoring.block import Context
from splitlab.authoring.mistakes import closest
from splitlab.blocks.tree_block.widget import TreeWidget
from splitlab.drawing.legend import COLOUR_NAMES
from splitlab.features.registry import all_features
from splitlab.options.resolver import check_fitted


def check_tree(widget: TreeWidget, context: Context) -> None:
    """Reports the options that name a part of the tree that is not there."""
    if (widget.start.get("replay_from") or 0) > (cuts := len(widget.tree.cuts)):
        message = f"The tree is complete at `replay_from: {cuts}`. Choose at most that."
        context.report(message, "replay_from")
    check_fitted(widget.experiment)


def check_lock(widget: TreeWidget, context: Context) -> None:
    """`default` and `all` just leave out the controls that edit."""
    editing = {kind.name for kind in all_features() if kind.edits_data}
    for place, name in enumerate(widget.spec["controls"]):
        if widget.spec["locked"] and name in editing:
            problem = f"`{name}` changes the data, which is `locked`."
            context.report(f"{problem} Remove one of the two.", "controls", place)


def check_names(widget: TreeWidget, unseen: list[str], context: Context) -> None:
    """Only a near miss is a mistake: a name may wait for a class or a file of the student's."""
    names = widget.spec["names"]
    if not names:
        return
    data = {key: widget.state.get(key) for key in ("classes", "axes", "table")}
    words = set(_words([data, [list(feature.names()) for feature in widget.features]]))
    for name in names:
        if name in words or name in (*COLOUR_NAMES, *unseen):
            continue
        unknown = f"This block has no class, column or category `{name}`."
        if meant := closest(name, sorted(words - names.keys())):
            context.report(f"{unknown} Did you mean `{meant}`?", "names", name)
        else:
            context.note(f"{unknown} Its name is not shown.", "names", name)


def check_within_reach(keys: list[str], widget: TreeWidget, context: Context) -> None:
    """Students must be able to do what a challenge's solution does."""
    offered = {feature.name for feature in widget.features if feature.offered}
    for key in keys:
        able = [kind.name for kind in all_features() if key in [s.name for s in kind.settings]]
        if able and not offered.intersection(able):
            problem = f"The `solution` changes `{key}`, which students cannot."
            context.report(f"{problem} Add `{able[-1]}` to `controls`.", "solution")


def _words(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _words(inner)
