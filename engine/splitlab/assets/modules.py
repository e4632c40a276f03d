"""Splitlab's modules, and a course's own, as the page needs them: imports and bytecode."""

from __future__ import annotations

import ast
import codecs
import hashlib
import importlib.util
import json
import os
import re
import subprocess
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import platformdirs

from splitlab.assets import course_code

# MicroPython has neither module. Portable code takes nothing else from them at run time.
STAND_INS = {"__future__": "annotations = None\n", "typing": "TYPE_CHECKING = False\n"}
CACHE_FORMAT = b"mpy-cross 1.29 -O3, without types"
FOR_TYPES = ("from __future__ import annotations", "from typing import TYPE_CHECKING")


class PackingError(Exception):
    """A module that the page needs is missing, or is not valid MicroPython."""


class CompileError(PackingError):
    def __init__(self, path: str, complaint: str) -> None:
        super().__init__(f"MicroPython cannot compile {path}:\n{complaint}")
        line = re.search(r", line (\d+)", complaint)
        self.line = int(line[1]) if line else 1


@dataclass(frozen=True)
class Module:
    name: str
    path: str  # "splitlab/trees/__init__.py"
    source: bytes


class Modules:
    """The sources as they are now: make a new one for each build."""

    def __init__(self) -> None:
        self._found: dict[str, Module | None] = {}

    def find(self, name: str) -> Module | None:
        if name not in self._found:
            self._found[name] = self._read(name)
        return self._found[name]

    def closure(self, names: Iterable[str]) -> list[Module]:
        """These modules, their packages, and all that they import of Splitlab and the course."""
        waiting = list(names)
        for name in waiting:
            if self.find(name) is None:
                raise PackingError(f"The page needs the module `{name}`, which does not exist.")
        reached: dict[str, Module] = {}
        while waiting:
            name = waiting.pop()
            module = None if name in reached else self.find(name)
            if module:
                reached[name] = module
                waiting += [name.rpartition(".")[0], *imports(module)]
        return [reached[name] for name in sorted(reached)]

    def _read(self, name: str) -> Module | None:
        if found := course_code.find(name):
            code, file = found
            source = code.files.get(file, b"").removeprefix(codecs.BOM_UTF8)
            return Module(name, f"{code.package}/{file}", source)
        parent = name.rpartition(".")[0]
        if name.split(".")[0] != "splitlab" or (parent and not self._is_package(parent)):
            return None
        spec = importlib.util.find_spec(name)  # imports only the packages above it
        if spec is None or spec.origin is None:
            return None
        suffix = "/__init__.py" if spec.submodule_search_locations else ".py"
        return Module(name, name.replace(".", "/") + suffix, Path(spec.origin).read_bytes())

    def _is_package(self, name: str) -> bool:
        module = self.find(name)
        return module is not None and module.path.endswith("/__init__.py")


def stand_ins() -> list[Module]:
    return [Module(name, f"{name}.py", text.encode()) for name, text in STAND_INS.items()]


@lru_cache(maxsize=1024)
def imports(module: Module) -> list[str]:
    """Every name that the module may import as it runs; some are not modules."""
    return _remembered_names(module, ".imports", lambda: _imported_names(module))


@lru_cache(maxsize=1024)
def texts(module: Module) -> frozenset[str]:
    """Every string in the source, and so all that the module can `say`."""
    if b"splitlab.words" not in module.source and not course_code.find(module.name):
        return frozenset()

    def strings() -> Iterator[str]:
        nodes = ast.walk(ast.parse(module.source, module.path))
        values = (node.value for node in nodes if isinstance(node, ast.Constant))
        return (value for value in values if isinstance(value, str))

    return frozenset(_remembered_names(module, ".texts", strings))


def running_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """Without what stands under `if TYPE_CHECKING`, and annotations, which MicroPython skips."""
    yield node
    for_types = isinstance(node, ast.If) and _is_for_types(node.test)
    annotations = [getattr(node, name, None) for name in ("annotation", "returns")]
    for child in getattr(node, "orelse", []) if for_types else ast.iter_child_nodes(node):
        if child not in annotations:
            yield from running_nodes(child)


def _is_for_types(test: ast.expr) -> bool:
    return "TYPE_CHECKING" in (getattr(test, "id", ""), getattr(test, "attr", ""))


def _imported_names(module: Module) -> Iterator[str]:
    folders = module.path.split("/")[:-1]
    for node in running_nodes(ast.parse(module.source, module.path)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            above = folders[: len(folders) + 1 - node.level] if node.level else []
            source = ".".join(filter(None, [*above, node.module]))
            yield source
            yield from (f"{source}.{alias.name}" for alias in node.names)


@lru_cache(maxsize=1024)
def bytecode(module: Module) -> bytes:
    return remembered(_key(module), ".mpy", lambda: _compile(module))


def _compile(module: Module) -> bytes:
    import mpy_cross

    with tempfile.TemporaryDirectory() as folder:
        source, output = Path(folder, "module.py"), Path(folder, "module.mpy")
        source.write_bytes(_without_types(module))
        # Without line numbers, a pack is a tenth smaller. Tracebacks still name file and function.
        command = [mpy_cross.mpy_cross, "-O3", "-s", module.path, "-o", output, source]
        result = subprocess.run(command, capture_output=True, text=True, check=False)
        if result.returncode:
            complaint = result.stderr.replace(str(source), module.path).strip()
            raise CompileError(module.path, complaint)
        return output.read_bytes()


def _without_types(module: Module) -> bytes:
    """MicroPython would download what only a type checker needs, and keep each of its names in a
    list that it searches for every new string. A course's own code is compiled as it stands."""
    lines = module.source.splitlines(keepends=True)
    for node in [] if course_code.find(module.name) else _statements(module):
        unused = isinstance(node, ast.If) and _is_for_types(node.test) and not node.orelse
        if unused or (isinstance(node, ast.ImportFrom) and ast.unparse(node) in FOR_TYPES):
            for line in range(node.lineno - 1, node.end_lineno or 0):
                lines[line] = b"\n"
    return b"".join(lines)


def _statements(module: Module) -> list[ast.stmt]:
    """None, if the compiler is about to say what is wrong with them."""
    try:
        return ast.parse(module.source).body
    except SyntaxError:
        return []


def remembered(key: bytes, suffix: str, make: Callable[[], bytes]) -> bytes:
    """What follows from code alone is made once on each computer."""
    name = hashlib.sha256(key).hexdigest()[:32] + suffix
    path = platformdirs.user_cache_path("splitlab") / "modules" / name
    with suppress(OSError):
        if content := path.read_bytes():
            return content
    content = make()
    with suppress(OSError):  # a read-only home costs only time
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_name(f"{path.name}.{os.getpid()}")
        draft.write_bytes(content)
        draft.replace(path)
    return content


def _remembered_names(module: Module, suffix: str, find: Callable[[], Iterable[str]]) -> list[str]:
    content = remembered(_key(module), suffix, lambda: json.dumps(sorted(set(find()))).encode())
    return list(json.loads(content))


def _key(module: Module) -> bytes:
    return CACHE_FORMAT + module.path.encode() + module.source
