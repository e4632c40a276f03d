"""A build makes several widgets of one block: to check it and to draw it, in each language.
They share whatever takes long and holds no words."""

from __future__ import annotations

from weakref import WeakValueDictionary

from splitlab.authoring.block import Context
from splitlab.blocks.tree_block.widget import TreeWidget
from splitlab.experiment.pipeline import Experiment
from splitlab.ui.slow_panel import SlowPanel


def fit_once(widget: TreeWidget, context: Context) -> None:
    """Fits the widget, for the others too."""
    key = share_work(widget, context)
    experiment = widget.finished()
    if key:
        _fits(context).setdefault(key, experiment)


def share_work(widget: TreeWidget, context: Context) -> str:
    """Before its first fit. Returns what that fit is known by, unless it is too quick to keep."""
    for panel in widget.cast(SlowPanel):
        if panel.is_costly:
            panel.cached = context.cached
    if widget.is_light():
        return ""
    experiment, data = widget.pending, widget.pending.data
    table = [column.name for column in data.columns], data.values(), data.targets
    key = repr((widget.spec["id"], widget.pipeline.keys, experiment.inputs(), table))
    widget.twin = _fits(context).get(key)
    return key


def _fits(context: Context) -> WeakValueDictionary[str, Experiment]:
    """Each lasts only as long as its widget, so that neither edits nor variants pile up."""
    return context.cached("fits", WeakValueDictionary)
