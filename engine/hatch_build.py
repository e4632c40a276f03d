"""Fetches and bundles the browser's runtimes into splitlab/static/runtime/, which git ignores.

Hatch runs this for every wheel, editable ones too. Run it by hand after editing engine/web/.
"""

from __future__ import annotations

import gzip
import hashlib
import io
import json
import os
import re
import runpy
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import zopfli.gzip
from fontTools import subset
from fontTools.ttLib import TTFont
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

WEB = Path(__file__).resolve().parent / "web"
PACKAGES = WEB / "node_modules"
RUNTIME = WEB.parent / "splitlab" / "static" / "runtime"
PACK_FORMAT = WEB.parent / "splitlab" / "assets" / "pack_format.py"
BUNDLED_COURSE = ["mkdocs.yml", "docs", "lessons"]  # for `splitlab new`

NODE_ONLY = [f"--external={module}" for module in ("node:*", "fs", "path", "url", "ws")]
# The loader and the service worker are classic scripts: a module cannot even start from disk.
BUNDLES = {
    "loader.js": ["--format=iife", "loader.js"],
    "service-worker.js": ["--format=iife", "service-worker.js"],
    "search.js": ["--format=iife", "search.js"],
    "editor.js": ["editor.js"],
    "qr.js": ["qr.js"],
    "micropython.js": [*NODE_ONLY, "micropython.js"],
    "worker.js": [*NODE_ONLY, "worker.js"],
    "sandbox.js": [*NODE_ONLY, "sandbox.js"],
    "sandbox-warden.js": ["sandbox-warden.js"],
}
TABLE_CHECK = re.compile(rb'[\w$]+\([\w$]+\.get\(\w+\)==\w+,"table mirror is out of date"\),')
PYSCRIPT_FILES = ["core.js", "core-*.js", "error-*.js"]

# The worker fetches each of these only when it is imported: package, requirement, SHA-256.
WHEELS = {
    "numpy": ("numpy==2.6.0", "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc"),
    "python_calamine": (
        "python-calamine==0.12.0",
        "5ecb19e9637f41008c670023bf54615478f03dc78a356f096ed91fca21ddb603",
    ),
}
WHEEL_TARGET = ["--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"]
UNUSED_FOLDERS = {"tests", "f2py", "include", "_pyinstaller", "_examples"}
UNUSED_SUFFIXES = (".pyi", ".pxd", ".h", ".a", ".ini", ".pc")
EMPTIED = {"numpy/f2py/__init__.py"}  # `from numpy import *` imports it

MATHS_FONT = "@fontsource/stix-two-math/files/stix-two-math-latin-400-normal.woff2"
MATHS_ITALICS = [*range(0x1D434, 0x1D468), 0x210E, *range(0x1D6FC, 0x1D716)]  # Latin and Greek
MATHS_SYMBOLS = "ΔΣΩΠ±×·÷−→←≈≠≤≥∈∑∏√∞∂∇∣‖…⋯⋅′¯ˆ∼⌊⌋⌈⌉∪∩"

# These packages hold no licence file, so their texts come from SPDX.
UNFILED_LICENCES = {
    "MicroPython": ("MIT", "Copyright (c) Damien P. George. Source: https://micropython.org"),
    "Pyodide": ("MPL-2.0", "Unchanged. Source: https://github.com/pyodide/pyodide"),
    "CPython": ("Python-2.0", "Copyright (c) Python Software Foundation. Part of Pyodide."),
}
NOT_SHIPPED = ("axe-core@", "scorm-again@", "spdx-license-list@", "@types/", "ws@")

READY_WHEEL = "Or install the wheel that is attached to a release of Splitlab, which holds them."
NO_NPM = f"""
Building Splitlab from source fetches the browser's runtimes from the npm registry, and that failed.
- Behind a proxy with its own certificate, set DENO_CERT to that certificate's PEM file.
- To name the proxy, set HTTPS_PROXY. To use a mirror of the registry, set NPM_CONFIG_REGISTRY.
{READY_WHEEL}"""
NO_PYPI = f"""
Building Splitlab from source fetches packages for the browser with pip, and that failed.
- Behind a proxy with its own certificate, set PIP_CERT to that certificate's PEM file.
- To name the proxy, set HTTPS_PROXY. To use a mirror of PyPI, set PIP_INDEX_URL.
{READY_WHEEL}"""


class RuntimeHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        build_runtime()
        if version != "editable":  # which reads the course from the checkout
            for name in BUNDLED_COURSE:
                build_data["force_include"][name] = f"splitlab/bundled/{name}"


def build_runtime() -> None:
    install_packages()
    files = {name: bundle(name) for name in BUNDLES}
    files["micropython.js"] = without_table_check(files["micropython.js"])
    files.update(pyscript())
    files.update(pack("page/micropython", micropython, tightly=True))
    files.update(pack("worker/pyodide", pyodide))
    files.update(pack("worker/pyodide_library", standard_library))
    for package, (requirement, sha256) in WHEELS.items():
        files.update(pack(f"worker/{package}", partial(slim_wheel, requirement, sha256)))
    files["font/maths.woff2"] = maths_font()
    files["licences.txt"] = licences().encode()
    files["digests.json"] = json.dumps(folder_digests(files)).encode()
    replace_runtime(files)


def install_packages() -> None:
    if any(path.is_symlink() for path in PACKAGES.glob("*")):  # left by a plain `deno install`
        shutil.rmtree(PACKAGES)
    try:
        # Hoisted, as Deno's own layout comes close to Windows' longest path.
        deno("install", "--frozen", "--node-modules-dir=manual", "--node-modules-linker=hoisted")
    except subprocess.CalledProcessError:
        raise SystemExit(NO_NPM) from None


def deno(*arguments: str) -> bytes:
    # The environment's own folder is not on PATH when this is run by hand.
    search = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")])
    program = shutil.which("deno", path=search)
    if program is None:
        raise SystemExit("Building Splitlab needs the `deno` package: pip install deno")
    command = [program, arguments[0], "--quiet", *arguments[1:]]
    # Trust what pip trusts: a proxy's own certificate is usually in the system's store.
    trust = {"DENO_TLS_CA_STORE": "mozilla,system"}
    if Path(os.environ.get("PIP_CERT", "")).is_file():
        trust["DENO_CERT"] = os.environ["PIP_CERT"]
    environment = trust | dict(os.environ)
    done = subprocess.run(command, cwd=WEB, env=environment, check=True, stdout=subprocess.PIPE)
    return done.stdout


def bundle(name: str) -> bytes:
    return deno("bundle", "--minify", "--platform=browser", *BUNDLES[name])


def without_table_check(script: bytes) -> bytes:
    """MicroPython is published with Emscripten's assertions on. One of them reads WebAssembly's
    function table again for nearly every operation, though that table never changes."""
    script, found = TABLE_CHECK.subn(b"", script)
    if found != 1:
        raise RuntimeError("MicroPython's loader has changed: see `without_table_check`.")
    return script


def pyscript() -> dict[str, bytes]:
    folder = PACKAGES / "@pyscript" / "core" / "dist"
    paths = [path for pattern in PYSCRIPT_FILES for path in sorted(folder.glob(pattern))]
    return {f"pyscript/{path.name}": path.read_bytes() for path in paths}


def pack(
    stem: str, contents: Callable[[], dict[str, bytes]], tightly: bool = False
) -> dict[str, bytes]:
    """STEM.CONTENT.RECIPE.bin, by two digests. The second saves the next build from making it."""
    inputs = [Path(__file__), PACK_FORMAT, WEB / "deno.lock", *sorted(WEB.glob("stdlib.*"))]
    recipe = digest(b"".join(path.read_bytes() for path in inputs))
    for earlier in RUNTIME.glob(f"{stem}.*.{recipe}.bin"):
        return {earlier.relative_to(RUNTIME).as_posix(): earlier.read_bytes()}
    content = runpy.run_path(str(PACK_FORMAT))["write_pack"](list(contents().items()))
    if tightly:  # a twentieth smaller, but too slow for the worker's megabytes
        content = zopfli.gzip.compress(gzip.decompress(content), numiterations=5)
    return {f"{stem}.{digest(content)}.{recipe}.bin": content}


def micropython() -> dict[str, bytes]:
    folder = PACKAGES / "@micropython" / "micropython-webassembly-pyscript"
    return {"micropython.wasm": (folder / "micropython.wasm").read_bytes()}


def pyodide() -> dict[str, bytes]:
    folder = PACKAGES / "pyodide"
    lock = json.loads((folder / "pyodide-lock.json").read_bytes())
    return {
        "pyodide.asm.mjs": (folder / "pyodide.asm.mjs").read_bytes(),
        "pyodide.asm.wasm": (folder / "pyodide.asm.wasm").read_bytes(),
        "pyodide-lock.json": json.dumps({"info": lock["info"], "packages": {}}).encode(),
    }


def standard_library() -> dict[str, bytes]:
    """A pack of its own, since a private window caches no file of more than 6.5 MB."""
    archive = deno("run", "--no-config", "--allow-read", "--allow-env", "stdlib.js")
    return {"python_stdlib.zip": archive}


def slim_wheel(requirement: str, sha256: str) -> dict[str, bytes]:
    """A WebAssembly wheel's files, without those that a running program never opens."""
    with zipfile.ZipFile(download_wheel(requirement, sha256)) as wheel:
        names = [name for name in wheel.namelist() if not name.endswith(("/", *UNUSED_SUFFIXES))]
        used = [name for name in names if not UNUSED_FOLDERS & set(name.split("/")[:-1])]
        return {name: wheel.read(name) for name in used} | {n: b"" for n in names if n in EMPTIED}


def download_wheel(requirement: str, sha256: str) -> io.BytesIO:
    with tempfile.TemporaryDirectory() as folder:
        pip = [sys.executable, "-m", "pip", "download", "--quiet", "--dest", folder, "--no-deps"]
        if subprocess.call([*pip, "--only-binary=:all:", *WHEEL_TARGET, requirement]):
            raise SystemExit(NO_PYPI)
        wheel = next(Path(folder).glob("*.whl")).read_bytes()
    if hashlib.sha256(wheel).hexdigest() != sha256:
        raise SystemExit(f"The downloaded wheel of {requirement} has the wrong checksum.")
    return io.BytesIO(wheel)


def maths_font() -> bytes:
    """For systems without a font that can set MathML, such as Android."""
    font = TTFont(PACKAGES / MATHS_FONT, recalcTimestamp=False)
    cutter = subset.Subsetter(subset.Options(layout_features=[], hinting=False))
    cutter.populate(unicodes=[*range(32, 127), *MATHS_ITALICS, *map(ord, MATHS_SYMBOLS)])
    cutter.subset(font)
    result = io.BytesIO()
    font.save(result)
    return result.getvalue()


def licences() -> str:
    sections = ["Each Python package's licence is inside its pack, a gzipped .bin file."]
    for name, (identifier, notice) in UNFILED_LICENCES.items():
        spdx = PACKAGES / "spdx-license-list" / "licenses" / f"{identifier}.json"
        sections.append(f"{name}\n\n{notice}\n\n{json.loads(spdx.read_bytes())['licenseText']}")
    for package in sorted(json.loads((WEB / "deno.lock").read_bytes())["npm"]):
        home = PACKAGES / package.rpartition("@")[0]
        if not package.startswith(NOT_SHIPPED):
            texts = [path.read_text("utf-8") for path in sorted(home.glob("LICENSE*"))]
            stated = json.loads((home / "package.json").read_bytes()).get("license", "")
            sections.append("\n\n".join([f"{package} ({stated})", *texts]))
    return ("\n\n" + "=" * 78 + "\n\n").join(sections)


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:10]


def folder_digests(files: dict[str, bytes]) -> dict[str, str]:
    """Hashed here so that a site build need not read the big files to name them."""
    digests = {name.split("/")[0]: hashlib.sha256() for name in files if "/" in name}
    for name in sorted(files):
        if "/" in name:
            digests[name.split("/")[0]].update(name.encode() + files[name])
    return {folder: hashed.hexdigest()[:10] for folder, hashed in digests.items()}


def replace_runtime(files: dict[str, bytes]) -> None:
    """Touches only what changed, so that a running `mkdocs serve` never finds a file missing."""
    for name, content in files.items():
        path = RUNTIME / name
        if not path.exists() or path.read_bytes() != content:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
    for path in RUNTIME.rglob("*"):
        if path.is_file() and path.relative_to(RUNTIME).as_posix() not in files:
            path.unlink()


if __name__ == "__main__":
    build_runtime()
