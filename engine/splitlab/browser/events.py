"""Turns clicks, typing, keys and hovering into the actions that the markup names."""

from __future__ import annotations

from typing import TYPE_CHECKING

import js

from splitlab.browser.keys import is_the_fields_own, key_name
from splitlab.browser.sliders import Sliders

if TYPE_CHECKING:
    from typing import Any

    from splitlab.browser.fullscreen import FullScreen
    from splitlab.browser.live import LiveBlock
    from splitlab.browser.pointers import Pointers

TEXT_FIELDS = (
    "textarea, [contenteditable=true], input:not([type=range], [type=checkbox], [type=radio])"
)


class Events:
    def __init__(self, block: LiveBlock, pointers: Pointers, screen: FullScreen) -> None:
        self.block, self.pointers, self.screen = block, pointers, screen
        self.hovered: tuple[str, str] | None = None
        Sliders(block)
        block.listen(block.root, "click", self.click)
        block.listen(block.root, "input", self.input)
        block.listen(block.root, "change", self.change)
        block.listen(block.root, "keydown", self.key)
        block.listen(block.root, "toggle", self.toggle, capture=True)  # it does not bubble
        block.listen(js.document, "pointerdown", self.dismiss, capture=True)
        block.listen(block.root, "focusout", self.leave)
        for kind in ("pointerover", "focusin"):
            block.listen(block.root, kind, lambda event: self.hover(event.target))
        for kind in ("pointerleave", "focusout"):
            block.listen(block.root, kind, lambda event: self.hover(None))

    def click(self, event: Any) -> None:
        self.activate(event.target.closest("[data-click]"))

    def activate(self, control: Any) -> None:
        if control is not None and control.getAttribute("aria-disabled") != "true":
            value = control.getAttribute("data-value") or ""
            self.close_menus(None)
            self.block.act_now(control.getAttribute("data-click"), value)

    def dismiss(self, event: Any) -> None:
        """A press on a plot that closes a menu does nothing else."""
        if self.close_menus(event.target) and event.target.closest("[data-surface]") is not None:
            event.stopPropagation()

    def close_menus(self, spared: Any) -> bool:
        """Closes every open menu that does not hold `spared`. True if there was one."""
        menus = self.block.root.querySelectorAll("details.sl-menu[open]")
        closing = [menu for menu in menus if not menu.contains(spared)]
        for menu in closing:
            if menu.contains(js.document.activeElement):
                menu.querySelector("summary").focus()
            menu.open = False
        return bool(closing)

    def input(self, event: Any) -> None:
        action = event.target.getAttribute("data-input")
        if action:
            self.block.act(action, _value_of(event.target))

    def change(self, event: Any) -> None:
        action = event.target.getAttribute("data-change")
        if action:
            self.block.act_now(action, _value_of(event.target))

    def leave(self, event: Any) -> None:
        action = event.target.getAttribute("data-leave")
        if action:
            self.block.act(action, event.target.getAttribute("data-value") or "")

    def toggle(self, event: Any) -> None:
        action = event.target.getAttribute("data-toggle")
        if action:
            self.block.act_now(
                action, _with_prefix(event.target, "on" if event.target.open else "")
            )

    def key(self, event: Any) -> None:
        event.stopPropagation()  # or Material would search on "s" and turn the page on "n"
        if event.defaultPrevented or event.isComposing:
            return
        key = key_name(event.key, event.ctrlKey or event.metaKey, event.altKey, event.shiftKey)
        if key == "Escape" and self.close_menus(None):
            return
        if self.offer(key, event.target):
            event.preventDefault()
            self.block.draw()
        elif key == "Escape":
            self.screen.leave()
        elif key in ("Enter", " ") and event.target.matches("[data-click]:not(button, input, a)"):
            event.preventDefault()
            self.activate(event.target)

    def offer(self, key: str, target: Any) -> bool:
        """Offers the key from the focused element outwards, until an action takes it."""
        taker = target.closest("[data-keys]")
        kept = target.matches("input, select, " + TEXT_FIELDS) and is_the_fields_own(
            key, target.matches(TEXT_FIELDS)
        )
        while taker is not None and (not kept or taker.isSameNode(target)):
            if self.block.act(taker.getAttribute("data-keys"), _with_prefix(taker, key)):
                return True
            taker = taker.parentElement.closest("[data-keys]")
        return False

    def hover(self, target: Any) -> None:
        if self.pointers.held:
            return
        element = None if target is None else target.closest("[data-hover]")
        now = None
        if element is not None:
            now = (element.getAttribute("data-hover"), element.getAttribute("data-value") or "")
        before, self.hovered = self.hovered, now
        if now != before:
            if before and (now is None or now[0] != before[0]):
                self.block.act(before[0], "")
            if now:
                self.block.act(now[0], now[1])


def _value_of(field: Any) -> str:
    unticked = field.type == "checkbox" and not field.checked
    return _with_prefix(field, "" if unticked else field.value)


def _with_prefix(field: Any, value: str) -> str:
    prefix = field.getAttribute("data-value")
    return value if prefix is None else "%s:%s" % (prefix, value)
