"""Checks the option `in_view`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from splitlab.authoring.block import BlockError, did_you_mean
from splitlab.blocks.tree_block.grid import CAPTION, DATA, GAINS, PARTS, TREE
from splitlab.ui.features import Feature, Panel

OTHER_NAMES = {"plot": DATA, "points": DATA, "table": DATA, "rows": DATA, "diagram": TREE}


def parts_in_view(
    names: Sequence[str], has_plot: bool, opens_panel: bool, features: Iterable[type[Feature]]
) -> list[str]:
    panels = [kind.name for kind in features if issubclass(kind, Panel)]
    for place, name in enumerate(names):
        if name not in PARTS:
            raise BlockError(
                f"There is no part `{name}`. {_advice(name, panels)}", "in_view", place
            )
    if not (opens_panel or set(names) - {CAPTION}):
        advice = "Add `data` or `tree`, or let a panel start open with `open`."
        raise BlockError(f"The block would show nothing. {advice}", "in_view")
    # A playground's gains stand on the margins of its plot.
    return [p for p in PARTS if p in names or (p == DATA and has_plot and GAINS in names)]


def _advice(name: str, panels: Sequence[str]) -> str:
    if name in OTHER_NAMES:
        return f"Write `{OTHER_NAMES[name]}`."
    if name in panels:
        return f"It is a panel: write `open: {name}`."
    if name in ("panel", "chart"):
        return "A panel starts open when `open` names its control."
    return did_you_mean(name, list(PARTS))
