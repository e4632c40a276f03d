"""Finds in the build what would stop an author's widget at a student's first touch."""

from __future__ import annotations

import json
from copy import deepcopy
from html.parser import HTMLParser
from typing import Any

from splitlab import kit
from splitlab.blocks.own.widget import Own, handler_of
from splitlab.course.own.faults import CodeError, at_definition

EVENTS = ("data-click", "data-input", "data-change", "data-keys")


def rehearsed(theirs: type[kit.Widget], spec: dict[str, Any]) -> Own:
    """It presses one control for each action, and gives the widget as it starts."""
    trial = theirs()
    trial.options, trial.data = deepcopy(spec["options"]), deepcopy(spec["data"])
    trial.state = trial.start()
    _check_state(trial, "start")
    for action, value in _clicks(trial).items():
        pressed = Own(spec).theirs
        getattr(pressed, handler_of(action))(value)
        _check_state(pressed, handler_of(action))
        _clicks(pressed)
    return Own(spec)


def _check_state(widget: kit.Widget, after: str) -> None:
    try:
        copy = json.loads(json.dumps(widget.state, allow_nan=False))
        fits = isinstance(widget.state, dict) and list(widget.state) == list(copy)
    except (TypeError, ValueError):
        fits = False
    if not fits:
        message = f"`{after}` must leave a state of JSON: a dict, by name, of lists, texts and"
        raise CodeError(at_definition(getattr(widget, after), f"{message} finite numbers."))


def _clicks(widget: kit.Widget) -> dict[str, str]:
    """Draws it all. A value for each action that can be clicked."""
    clicks: dict[str, str] = {}
    for method in (widget.controls, widget.draw, widget.caption):
        if not isinstance(markup := method(), str):
            message = f"`{method.__name__}` must return a string, not a `{type(markup).__name__}`."
            raise CodeError(at_definition(method, message))
        for element in _Elements(markup).attributes:
            for action in filter(None, map(element.get, EVENTS)):
                if action != kit._SLIDING and not hasattr(widget, name := handler_of(action)):
                    message = f"A control here calls `{name}(self, value)`. Add that method."
                    raise CodeError(at_definition(method, message))
            is_off = "disabled" in element or element.get("aria-disabled") == "true"
            if (clicked := element.get("data-click")) and not is_off:
                clicks.setdefault(clicked, element.get("data-value") or "")
    return clicks


class _Elements(HTMLParser):
    def __init__(self, markup: str) -> None:
        super().__init__()
        self.attributes: list[dict[str, str | None]] = []
        self.feed(markup)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.attributes.append(dict(attrs))
