"""The names under which widgets hear of keys."""

from __future__ import annotations


def key_name(key: str, control: bool, alt: bool, shift: bool) -> str:
    """Such as "Ctrl+Shift+z", whatever Caps Lock says. A Mac's Command key counts as Ctrl."""
    if len(key) == 1:
        shift = shift and (key.isalpha() or key == " ")  # "+" needs Shift on some layouts only
        key = key.lower()
    return "Ctrl+" * bool(control) + "Alt+" * bool(alt) + "Shift+" * bool(shift) + key


def is_the_fields_own(key: str, holds_text: bool) -> bool:
    """Whether a form field needs this key itself, so that what surrounds it must not take it."""
    if key in ("Escape", "Ctrl+Enter"):
        return False
    if holds_text:
        return key not in ("Enter", "Shift+Enter", "ArrowUp", "ArrowDown")
    return not key.startswith("Ctrl+")
