"""Passes the student's orders to the service worker, and its answers back."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING

import js

from splitlab.browser import site
from splitlab.browser.bridge import BaseBridge

if TYPE_CHECKING:
    from typing import Any

SCRIPT = site.root + "splitlab-offline.js"
POLL_MS = 200  # asking is also what keeps the browser from ending the worker


class Bridge(BaseBridge):
    worker: Any = None
    orders = 0

    def start(self) -> None:
        kilobytes = int(self.host.root.querySelector(".sl-offline").dataset.offlineKilobytes)
        self.host.act("measured", kilobytes)
        try:
            self.workers = site.attempt(js.Reflect, "get", js.navigator, "serviceWorker")
        except site.BrowserError:
            self.workers = None
        if self.workers is None:
            self._fail("browser")
            return
        if not kilobytes:
            self._fail("preview")
        self._then(self.workers.getRegistration(site.root), self._on_found)

    def do_order(self, order: str) -> None:
        if self.worker is not None:
            self._send(order)
        elif order == "save":
            self._then(self.workers.register(SCRIPT), self._on_registered)
            storage = getattr(js.navigator, "storage", None)
            if storage and hasattr(storage, "persist"):
                storage.persist()  # or the browser may evict the copy to make room

    def _on_found(self, registration: Any = None) -> None:
        # A course further up the same host may have a worker too.
        if registration and registration.scope == site.root and registration.active:
            self.worker = registration.active
            self._send("tell")

    def _on_registered(self, registration: Any) -> None:
        self.worker = registration.installing or registration.waiting or registration.active
        self._send("save")

    def _send(self, order: str) -> None:
        self.orders += 1
        number, channel = self.orders, js.MessageChannel.new()

        def on_answer(event: Any) -> None:
            event.target.close()
            if number == self.orders:
                self._hear(json.loads(event.data))

        channel.port1.onmessage = self.host.callback(on_answer)
        self.worker.postMessage(order, js.Array.of(channel.port2))
        if order == "remove":
            self.worker = None

    def _hear(self, news: dict[str, Any]) -> None:
        self.host.act("heard", news)
        if news["share"] is not None:
            self.host.after(POLL_MS, " poll", lambda: self.do_order("tell"))

    def _then(self, promise: Any, handle: Any) -> None:
        def on_refusal(error: Any) -> None:
            self._fail("download" if error.name == "TypeError" else "browser")

        promise.then(self.host.callback(handle), self.host.callback(on_refusal))

    def _fail(self, reason: str) -> None:
        self.host.act("heard", {"saved": False, "share": None, "failure": reason})
