"""The buttons, sliders and choices that all widgets share. Every label here is plain text."""

from __future__ import annotations

from splitlab.drawing.markup import escape, tag
from splitlab.words import say


def button(label: str, action: str, value: object = None, **attributes: object) -> str:
    return markup_button(escape(label), action, value, **attributes)


def markup_button(markup: str, action: str, value: object = None, **attributes: object) -> str:
    """A button that holds markup. `enabled=False` greys it without taking the focus from it."""
    if not attributes.pop("enabled", True):
        attributes["aria_disabled"] = "true"
    attributes.setdefault("class_", "sl-button")
    return tag("button", markup, type="button", data_click=action, data_value=value, **attributes)


def toggle(label: str, action: str, on: bool, value: object = None) -> str:
    return button(label, action, value, aria_pressed=flag(on))


def idle_slider(label: str, action: str, value: int, low: int, high: int, reason: str) -> str:
    """One that would do nothing now. A click on it calls the action, to tell why."""
    field = tag(
        "input", type="range", min=low, max=high, value=value, aria_label=label, disabled=True
    )
    reading = tag("span", "–", class_="sl-reading", aria_hidden="true")
    return tag(
        "label",
        escape(label) + field + reading,
        class_="sl-field sl-idle",
        title=reason,
        data_click=action,
    )


def bare_slider(label: str, action: str, value: int, low: int, high: int, shown: str = "") -> str:
    """Calls the action at each step, and `settle` when the student lets go."""
    field = tag(
        "input",
        type="range",
        min=low,
        max=high,
        value=value,
        aria_label=label,
        aria_valuetext=shown or None,
        data_input=action,
        data_change="settle",
    )
    reading = tag("span", escape(shown or str(value)), class_="sl-reading", aria_hidden="true")
    return tag("label", escape(label) + field + reading, class_="sl-field")


def slider(label: str, action: str, value: int, low: int, high: int, shown: str = "") -> str:
    """A slider with buttons for single steps, which a finger needs once the steps are many."""
    down, up = [
        button(sign, "step", "%s:%d" % (action, to), aria_label=name, enabled=low <= to <= high)
        for sign, to, name in (
            ("−", value - 1, say("{label}: one step down", label=label)),
            ("+", value + 1, say("{label}: one step up", label=label)),
        )
    ]
    field = bare_slider(label, action, value, low, high, shown)
    return tag("span", field + down + up, class_="sl-fine") if high - low > 12 else field


def labelled_choice(label: str, action: str, options: list[tuple[str, str]], chosen: str) -> str:
    """For choices that would not explain themselves."""
    return tag("label", escape(label) + choice(label, action, options, chosen), class_="sl-field")


def choice(
    label: str, action: str, options: list[tuple[str, str]], chosen: str, printed: bool = True
) -> str:
    """A drop-down list of (value, text) pairs."""
    kind = "sl-button" if printed else "sl-button sl-live"
    items = [tag("option", escape(text), value=v, selected=v == chosen) for v, text in options]
    return tag("select", "".join(items), class_=kind, aria_label=label, data_change=action)


def flag(on: bool) -> str:
    """ARIA spells its booleans out."""
    return "true" if on else "false"


def arrows(action: str, can: tuple[bool, bool], labels: tuple[str, str], between: str = "") -> str:
    """Back and forward. Each calls the action with its step, -1 or 1."""
    icon = '<svg class="sl-swatch" viewBox="0 0 14 14" aria-hidden="true"><path d="%s"/></svg>'
    back, on = [
        markup_button(icon % shape, action, step, aria_label=label, enabled=able)
        for shape, step, label, able in zip(
            ("M12 1v12L1 7z", "M2 1v12l11-6z"), (-1, 1), labels, can
        )
    ]
    return back + between + on


def saved_note() -> str:
    """All that a page to hand in says of an answer. It is hidden while the storage refuses it."""
    return tag("span", escape(say("Saved")), class_="sl-saved sl-muted")
