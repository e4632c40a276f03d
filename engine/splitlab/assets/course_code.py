"""A course's blocks/ folder as a Python package, for the build to import and the page to download.

The package is named by the folder's content. So an edit gives new modules, and neither two courses
in one process nor two publications in one browser tab can take each other's.
"""

from __future__ import annotations

import hashlib
import sys
from collections.abc import Iterable
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from pathlib import Path, PurePosixPath
from types import ModuleType

_installed: dict[str, CourseCode] = {}


class CourseCode(Loader):
    def __init__(self, folder: Path, paths: Iterable[Path]) -> None:
        self.folder = folder
        self.files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
        content = [(name, hashlib.sha256(data).digest()) for name, data in self.files.items()]
        self.package = "blocks_" + hashlib.sha256(repr(sorted(content)).encode()).hexdigest()[:10]

    def install(self) -> None:
        """In place of any copy of the same folder, whose `__file__` may be gone."""
        if _installed.get(self.package) is self:
            return
        for name in [name for name in sys.modules if name.partition(".")[0] == self.package]:
            del sys.modules[name]
        _installed[self.package] = self
        if _FINDER not in sys.meta_path:
            sys.meta_path.insert(0, _FINDER)

    def file_of(self, module: str) -> str | None:
        """Its path in the folder. Every folder is a package, with or without an `__init__.py`."""
        path = PurePosixPath(*module.split(".")[1:])
        if f"{path}.py" in self.files:
            return f"{path}.py"
        is_folder = any(path in PurePosixPath(name).parents for name in self.files)
        return str(path / "__init__.py") if is_folder else None

    def style_of(self, kind: str) -> str:
        return self.files.get(f"{kind}/style.css", b"").decode("utf-8-sig", "replace")

    def exec_module(self, module: ModuleType) -> None:
        """It writes no __pycache__, which `mkdocs serve` would take for an edit."""
        file = self.file_of(module.__name__) or ""
        code = compile(self.files.get(file, b""), self.folder / file, "exec", dont_inherit=True)
        exec(code, vars(module))


def find(module: str) -> tuple[CourseCode, str] | None:
    """The code that holds a module, and the module's file there."""
    code = _installed.get(module.partition(".")[0])
    file = code and code.file_of(module)
    return (code, file) if code and file else None


class _Finder(MetaPathFinder):
    def find_spec(self, fullname: str, path: object, target: object = None) -> ModuleSpec | None:
        if not (found := find(fullname)):
            return None
        code, file = found
        origin, is_package = str(code.folder / file), file.endswith("__init__.py")
        spec = ModuleSpec(fullname, code, origin=origin, is_package=is_package)
        spec.has_location = True
        return spec


_FINDER = _Finder()
