"""The frame of a block that has `controls: [all]`: its many controls and tabs stand in groups.

Only such a page loads this. A control that the lesson also names, or that no group has, stays out.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.blocks.tree_block.frame import Frame
from splitlab.drawing.markup import tag
from splitlab.ui.controls import button, flag
from splitlab.words import say

if TYPE_CHECKING:
    from splitlab.ui.features import Panel

CONTROLS = (
    ("data", "engineered label_noise noise_columns row_id one_hot"),
    (
        "model",
        "model criterion min_samples_leaf min_gain class_weight decision_threshold trees "
        "split_columns reseed rounds learning_rate residuals",
    ),
)
# A group opens on the first of its tabs that the block has.
TABS = (
    ("explain", "why rules importance permutation partial_dependence contributions stability"),
    ("grow", "algorithm compare hand rescale"),
    ("prune", "pruning decisions"),
    ("ensemble", "gallery out_of_bag halves rounds"),
    ("evaluate", "scores depths folds curve roc models others"),
)


def group_name(group: str) -> str:
    return {
        "data": say("Data"),
        "model": say("Model"),
        "explain": say("Explain"),
        "grow": say("Grow"),
        "prune": say("Prune"),
        "ensemble": say("Ensemble"),
        "evaluate": say("Evaluate"),
    }[group]


class GroupedFrame(Frame):
    drawer = ""  # the group of controls that is open

    def do_drawer(self, group: str) -> None:
        self.drawer = "" if group == self.drawer else group

    def fields(self, fields: list[tuple[str, str]]) -> str:
        """A group opens as a row of the toolbar, as a menu would hide what its sliders change."""
        named, markup = self.session.spec["controls"], ""
        for group, names in CONTROLS:
            inside = [f for f in fields if f[0] in names.split() and f[0] not in named]
            if inside:
                fields = [field for field in fields if field not in inside]
                markup += self._drawer(group, super().fields(inside))
        return super().fields(fields) + markup

    def _drawer(self, group: str, fields: str) -> str:
        name, is_open = group_name(group), group == self.drawer
        handle = button(
            name, "frame.drawer", group, class_="sl-button sl-handle", aria_expanded=flag(is_open)
        )
        return handle + tag("div", fields, class_="sl-row sl-drawer", data_key=group)

    def tabs(self, panels: list[Panel]) -> str:
        named, now = self.session.spec["controls"], self.session.tab
        kept_out, markup = [panel.tab for panel in panels if panel.name in named], ""
        for group, tabs in TABS:
            own = [tab for tab in tabs.split() if tab not in kept_out]
            inside = [panel for tab in own for panel in panels if panel.tab == tab]
            if inside and inside[0].tab != inside[-1].tab:
                panels = [panel for panel in panels if panel not in inside]
                is_open = any(panel.tab == now for panel in inside)
                markup += button(
                    group_name(group),
                    "tab",
                    now if is_open else inside[0].tab,
                    class_="sl-tab",
                    aria_expanded=flag(is_open),
                    data_key=group,
                )
                if is_open:
                    markup += tag("div", super().tabs(inside), class_="sl-tabs sl-subtabs")
        return markup + super().tabs(panels)
