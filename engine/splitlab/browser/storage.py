"""The browser's localStorage, which may be full or blocked."""

from __future__ import annotations

import js

from splitlab.browser.site import BrowserError, attempt, root, to_js
from splitlab.saved_work.store import StorageError, Store

STORED_HERE = "splitlab:stored"


def open_store() -> Store:
    course = js.URL.new(root).pathname
    store = Store(LocalStorage(), course)
    store.glimpses = Store(LocalStorage("sessionStorage"), course + "~glimpses")
    return store


class LocalStorage:
    def __init__(self, name: str = "localStorage") -> None:
        try:
            self.storage = attempt(js.Reflect, "get", js.window, name)
        except BrowserError:
            self.storage = None  # every call below now fails, as it should

    def names(self) -> list[str]:
        try:
            return list(attempt(js.Object, "keys", self.storage))
        except BrowserError:
            return []

    def read(self, name: str) -> str | None:
        try:
            text: str | None = attempt(self.storage, "getItem", name)
        except BrowserError:
            return None
        return text

    def write(self, name: str, text: str | None) -> None:
        try:
            if text is None:
                attempt(self.storage, "removeItem", name)
            else:
                attempt(self.storage, "setItem", name, text)
        except BrowserError as error:
            full = error.args[0] == "QuotaExceededError"
            raise StorageError("full" if full else "blocked")  # noqa: B904 (no chaining here)
        # The browser tells other tabs of a change, but not this one.
        event = js.StorageEvent.new(STORED_HERE, to_js({"key": name}))
        js.setTimeout(lambda: js.window.dispatchEvent(event))
