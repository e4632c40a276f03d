"""Inside the Pyodide worker: runs a job, and keeps in touch with the page while it runs."""

from __future__ import annotations

import importlib
import json
from typing import Any

import js
import pyodide_js
from polyscript import xworker
from pyodide.ffi import JsException

from splitlab.words import use_catalogue

SPENT_BYTES = 400 * 2**20  # a worker that has grown past this is replaced after its job

_signal = ""


def run(
    name: str, request: Any, signal: str, catalogue: dict[str, str], data: bytes | None
) -> None:
    global _signal
    _signal = signal
    use_catalogue(catalogue)
    module, _, function = name.partition(":")
    job = getattr(importlib.import_module(module), function)
    tell("running")
    result = job(request, data)
    tell("spent" if memory_bytes() > SPENT_BYTES else "done", result)


def tell(kind: str, value: Any = None) -> None:
    # MicroPython does not join the two escapes of an emoji, and cannot hold half of one.
    text = json.dumps([kind, value], ensure_ascii=False, allow_nan=False)
    xworker.postMessage(text.encode(errors="replace").decode())


def is_stopped() -> bool:
    """A busy worker hears no message, and sharing memory needs headers that static hosts lack.
    But it can ask for a blob, which the page revokes when the student presses Stop."""
    request = js.XMLHttpRequest.new()
    try:
        request.open("GET", _signal, False)
        request.send()
    except JsException:
        return True
    return False


def memory_bytes() -> int:
    return int(pyodide_js._module.HEAP8.length)
