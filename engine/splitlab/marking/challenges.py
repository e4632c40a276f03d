"""A student's work on a playground or an explorer."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.blocks.tree_block.widget import TreeWidget
from splitlab.experiment.setting import RowSetting
from splitlab.exports.variant import drawn
from splitlab.features.registry import all_features
from splitlab.ui.widget import create

if TYPE_CHECKING:
    from splitlab.marking.assignment import Task
    from splitlab.ui.widget import Json


def is_within_reach(task: Task, work: Json) -> bool:
    """Whether the page's controls can lead to this work, as they need not to an edited file's."""
    widget = create(task.kind, task.spec)
    if not isinstance(widget, TreeWidget):
        return True
    widget.restore(work)
    start, state = widget.start, widget.state
    changes = {key: value for key, value in state.items() if value != start.get(key)}
    has_other_data = bool(changes.keys() & set(widget.data_keys))
    if widget.locked and has_other_data:
        return False
    controlled = {setting.name for kind in all_features() for setting in kind.settings}
    free = {s.name for feature in widget.features if feature.offered for s in feature.settings}
    free |= {s.name for s in widget.settings if has_other_data and isinstance(s, RowSetting)}
    fixed = controlled - free
    led_to = widget.amended(start, {key: changes[key] for key in changes.keys() - fixed})
    return all(state[key] == led_to[key] for key in changes.keys() & fixed)


def picture_of(task: Task, work: Json) -> str:
    widget = create(task.kind, task.spec)
    widget.restore(work)
    if isinstance(widget, TreeWidget):
        widget.finished()
    return drawn(lambda figures: figures.with_tree(widget, whole=True)).inlined()
