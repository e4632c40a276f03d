"""What the build and the loader tell the page's Python, and safe ways into JavaScript."""

from __future__ import annotations

import json
import os
from typing import TYPE_CHECKING

import js
from _splitlab import loader

from splitlab.saved_work.json_text import as_text
from splitlab.words import use_catalogue

if TYPE_CHECKING:
    from typing import Any


def read(name: str) -> Any:
    """A JSON file that came in a pack."""
    with open("/lib/" + name) as file:  # noqa: PTH123 (MicroPython's pathlib is slow to import)
        return json.loads(file.read())


_facts = read("site.json")
_catalogue: dict[str, str] = {}
_word_files: list[str] = []
store_module: str = _facts["store"]
root: str = js.URL.new("../..", loader.assets).href  # the same for every language
_worker_files: dict[str, Any] = {}


class BrowserError(Exception):
    """A JavaScript error. Its one argument is the error's name."""


def learn_words() -> None:
    """Each pack of code brings the translations of what its own modules say."""
    for name in os.listdir("/lib/words"):  # noqa: PTH208
        if name.endswith(".json") and name not in _word_files:
            _word_files.append(name)
            _catalogue.update(read("words/" + name))
            use_catalogue(_catalogue)


def url(name: str) -> str:
    """Where one of the Pyodide worker's files is."""
    return str(loader.assets + worker_files()[name][0])


def size(name: str) -> int:
    """That file's bytes, before any compression by the server."""
    return int(worker_files()[name][1])


def worker_files() -> dict[str, Any]:
    if not _worker_files:
        _worker_files.update(read("files.json"))
    return _worker_files


def script(name: str) -> Any:
    """A JavaScript bundle, such as "editor", that was imported before the block started."""
    return getattr(loader.scripts, name)


def to_js(value: object) -> Any:
    """A plain JavaScript object, with no tie to Python's heap."""
    return js.JSON.parse(as_text(value, 5))


def focus(element: Any, visibly: bool = True) -> None:
    """Without scrolling to it."""
    element.focus(to_js({"preventScroll": True, "focusVisible": visibly}))


def date(milliseconds: int) -> str:
    """With the time of day, as the page's language writes them."""
    style = to_js({"dateStyle": "medium", "timeStyle": "short"})
    language = js.Reflect.get(js.document.documentElement, "lang") or "en"
    return str(js.Date.new(float(milliseconds)).toLocaleString(language, style))


def attempt(target: Any, method: str, *arguments: Any) -> Any:
    """Call a method that may throw. A bare JavaScript error would unwind MicroPython itself."""
    outcome = loader.attempt(target, method, *arguments)
    if outcome.error:
        raise BrowserError(outcome.error)
    return outcome.value
