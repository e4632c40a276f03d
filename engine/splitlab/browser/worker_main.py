"""The script of the Pyodide worker. It comes alone; the rest of Splitlab comes in archives."""

from __future__ import annotations

import importlib
import json
import sysconfig
import traceback
from typing import Any

import js
import pyodide_js
from polyscript import xworker

CRASH = '["failed", "crash"]'


def serve(event: Any) -> None:
    order, data, *archives = event.data
    try:
        for archive in archives:
            content = js.FileReaderSync.new().readAsArrayBuffer(archive)
            pyodide_js.unpackArchive(content, "zip", extractDir=sysconfig.get_path("purelib"))
            importlib.invalidate_caches()
        jobs = importlib.import_module("splitlab.browser.worker_jobs")
        jobs.run(*json.loads(order), data.to_bytes() if data else None)
    except Exception:
        js.console.error(traceback.format_exc())
        xworker.postMessage(CRASH)


xworker.onmessage = serve
# No Python runs after a fatal error, so this must be a plain JavaScript function.
pyodide_js._api.on_fatal = xworker.postMessage.bind(None, CRASH, js.Array.new())
