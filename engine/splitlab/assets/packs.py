"""Code for the page: packs of bytecode for MicroPython, and source archives for Pyodide."""

from __future__ import annotations

import gzip
import importlib.metadata
import io
import json
import pkgutil
import zipfile
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache

from splitlab.assets.modules import Module, Modules, bytecode

Files = tuple[tuple[str, bytes], ...]


def pack(modules: Iterable[Module], extra: Mapping[str, object]) -> bytes:
    """The modules, compiled, and a JSON file for each of `extra`, as engine/web/boot.js reads."""
    files = [(module.path.removesuffix(".py") + ".mpy", bytecode(module)) for module in modules]
    files += [(name, compact_json(value).encode()) for name, value in extra.items()]
    return _gzip_pack(tuple(files))


@lru_cache(maxsize=64)
def _gzip_pack(files: Files) -> bytes:
    index = compact_json([[path, len(content)] for path, content in files]) + "\n"
    # Gzipped here, because hosts do not compress a type that they do not know.
    return gzip.compress(b"".join([index.encode(), *(content for _, content in files)]), mtime=0)


def worker_archives(modules: Modules) -> dict[str, bytes]:
    """Zip files that unpack into the worker's site-packages, by the name that a job asks for."""
    names = [name for name in _modules_in("splitlab.browser") if ".worker_" in name]
    names += _modules_in("splitlab.grading") + _modules_in("splitlab.tables")
    sources = tuple((module.path, module.source) for module in modules.closure(names))
    return {"sources": _zip(sources), "chardet": _zip(_chardet())}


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


@lru_cache(maxsize=8)
def _zip(files: Files) -> bytes:
    result = io.BytesIO()
    with zipfile.ZipFile(result, "w") as archive:
        for path, content in files:
            archive.writestr(zipfile.ZipInfo(path), content, zipfile.ZIP_DEFLATED)
    return result.getvalue()


def compact_json(value: object) -> str:
    # Not escaped to ASCII: MicroPython's reader does not join surrogate pairs.
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), allow_nan=False)
