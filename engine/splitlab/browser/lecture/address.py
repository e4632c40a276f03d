"""The address keeps the slide, as `?present=7`. It makes no entries in the browser's history."""

from __future__ import annotations

import js

from splitlab.browser.site import BrowserError, attempt

NAME = "present"


def slide_asked_for() -> int | None:
    """Its place, from 0."""
    number = js.URLSearchParams.new(js.location.search).get(NAME) or ""
    return int(number) - 1 if number.isdigit() and len(number) < 9 else None


def keep(place: int | None) -> None:
    """None takes it out."""
    address = js.URL.new(js.location.href)
    address.hash = ""
    if place is None:
        address.searchParams.delete(NAME)
    else:
        address.searchParams.set(NAME, str(place + 1))
    try:  # noqa: SIM105 (MicroPython has no contextlib)
        attempt(js.history, "replaceState", js.history.state, "", address.href)
    except BrowserError:
        pass  # Safari limits how often, and a held key exceeds that


def id_in(fragment: str) -> str:
    try:
        return str(attempt(js.window, "decodeURIComponent", fragment.lstrip("#")))
    except BrowserError:
        return ""
