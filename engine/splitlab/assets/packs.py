"""Code for the page: packs of bytecode for MicroPython, and of sources for Pyodide."""

from __future__ import annotations

import hashlib
import importlib.metadata
import json
import pkgutil
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache

from splitlab.assets.modules import Module, Modules, bytecode, remembered, texts
from splitlab.assets.pack_format import write_pack

Files = tuple[tuple[str, bytes], ...]


@lru_cache(maxsize=64)
def _packed(files: Files) -> bytes:
    key = b"".join(path.encode() + hashlib.sha256(content).digest() for path, content in files)
    return remembered(key, ".pack", lambda: write_pack(files))


def pack(
    modules: Sequence[Module], catalogue: Mapping[str, str], extra: Mapping[str, object]
) -> bytes:
    """The modules, compiled; their words; and a JSON file for each of `extra`."""
    files = [(module.path.removesuffix(".py") + ".mpy", bytecode(module)) for module in modules]
    files += [(name, compact_json(value).encode()) for name, value in extra.items()]
    words = _words_of(modules, catalogue)  # a name of its own, as a page may install many packs
    files.append((f"words/{hashlib.sha256(words).hexdigest()[:10]}.json", words))
    return _packed(tuple(files))


def _words_of(modules: Sequence[Module], catalogue: Mapping[str, str]) -> bytes:
    said = {text for module in modules for text in texts(module)} if catalogue else set()
    return compact_json({text: catalogue[text] for text in sorted(said & set(catalogue))}).encode()


def worker_packs(modules: Modules, catalogue: Mapping[str, str]) -> dict[str, bytes]:
    """Sources for the worker's site-packages, by the package that each holds."""
    names = [name for name in _modules_in("splitlab.browser") if ".worker_" in name]
    names += _modules_in("splitlab.tables")
    needed = modules.closure(names)
    words = ("splitlab/browser/words.json", _words_of(needed, catalogue))
    sources = (*((module.path, module.source) for module in needed), words)
    return {"splitlab": _packed(sources), "chardet": _packed(_chardet()), "arff": _packed(_arff())}


def _modules_in(package: str) -> list[str]:
    folders = importlib.import_module(package).__path__
    return [found.name for found in pkgutil.walk_packages(folders, f"{package}.")]


@cache
def _chardet() -> Files:
    """The installed chardet without its compiled accelerators, so that both read a file alike."""
    return tuple(
        (path.as_posix(), path.read_binary())
        for path in sorted(importlib.metadata.files("chardet") or [])
        if (path.parts[0] == "chardet" and path.suffix in (".py", ".bin"))
        or "licenses" in path.parts
    )


@cache
def _arff() -> Files:
    """liac-arff is one module, which begins with its licence."""
    files = importlib.metadata.files("liac-arff") or []
    return tuple((path.name, path.read_binary()) for path in files if path.name == "arff.py")


def compact_json(value: object) -> str:
    # Not escaped to ASCII: MicroPython's reader does not join surrogate pairs.
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), allow_nan=False)
