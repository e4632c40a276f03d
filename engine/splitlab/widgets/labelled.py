"""A drop-down list whose choices would not explain themselves."""

from __future__ import annotations

from splitlab.drawing.markup import escape, tag
from splitlab.widgets.controls import choice


def labelled_choice(label: str, action: str, options: list[tuple[str, str]], chosen: str) -> str:
    return tag("label", escape(label) + choice(label, action, options, chosen), class_="sl-field")
