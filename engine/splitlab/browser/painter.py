"""Makes a block's element show what its widget says, touching only what has changed."""

from __future__ import annotations

from typing import TYPE_CHECKING

from _splitlab import loader

from splitlab.browser.patches import patch_text

if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

    from splitlab.ui.widget import Parts, Widget

ROOT = ""  # no slot has this name


class Painter:
    def __init__(self, root: Any) -> None:
        self.root = root
        self.parts: Parts = {}
        self.attributes: dict[str, dict[str, str | None]] = {}

    def learn(self, widget: Widget) -> None:
        """Take note of what the build drew, so that the first touch need not redraw it all."""
        if not self.parts:
            patch_text(self.parts, widget.parts())

    def paint_once(self, parts: Parts) -> None:
        """For slots that the page empties again."""
        if parts:
            loader.patch(self.root, patch_text({}, parts))

    def paint(self, widget: Widget) -> None:
        text = patch_text(self.parts, widget.parts())
        if text:
            loader.patch(self.root, text)
        self.set_attributes(ROOT, widget.attributes())
        for slot, attributes in widget.slot_attributes().items():
            self.set_attributes(slot, attributes)

    def set_attributes(self, slot: str, wanted: Mapping[str, str | None]) -> None:
        shown = self.attributes.get(slot, {})
        if wanted == shown:
            return
        element = self.root if slot == ROOT else self.root.querySelector('[data-slot="%s"]' % slot)
        for name in set(wanted) | set(shown):
            if wanted.get(name) is None:
                element.removeAttribute(name)
            elif wanted[name] != shown.get(name):
                element.setAttribute(name, wanted[name])
        self.attributes[slot] = dict(wanted)
