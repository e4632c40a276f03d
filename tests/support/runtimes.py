"""Runs one Python source on each of the three runtimes, as the site ships them."""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from textwrap import dedent

from splitlab.assets.modules import Module, Modules, bytecode, imports, stand_ins
from splitlab.assets.site import RUNTIME
from tests.support.browsers import PATIENT_V8

RUNTIMES = ["cpython", "micropython", "pyodide"]
RUNNER = Path(__file__).with_name("run_python.js")


def run_python(source, runtime, modules=(), numpy=False, timeout=120, package=None):
    """What `source` prints. `modules` names any of Splitlab's that it loads other than by import.

    MicroPython collects garbage only between calls from JavaScript. Give a list of sources to
    run them in turn, with shared globals and a collection between them. `package` is a folder
    that takes the place of `splitlab` there, such as an earlier release's, which then runs on
    MicroPython's own loader, as it did.
    """
    steps = [dedent(step) for step in ([source] if isinstance(source, str) else source)]
    with tempfile.TemporaryDirectory() as folder:
        if runtime == "cpython":
            command, job = [sys.executable, "-X", "utf8", "-"], "\n".join(steps)
        else:
            files = _write_modules(Path(folder), "\n".join(steps), runtime, modules, package)
            command = [deno(), "run", "--allow-read", "--allow-env", "--no-config"]
            if runtime == "pyodide":  # the benchmarks time MicroPython, as a browser would run it
                command += [f"--allow-write={folder}", f"--v8-flags={PATIENT_V8}"]
            command.append(str(RUNNER))
            job = json.dumps(
                {"runtime": runtime, "home": f"{RUNTIME.as_uri()}/"}
                | {"numpy": numpy and str(next(RUNTIME.glob("worker/numpy.*")))}
                | {"library": str(next(RUNTIME.glob("worker/pyodide_library.*")))}
                | {"steps": steps, "files": files, "scratch": folder, "as_published": bool(package)}
            )
        done = subprocess.run(
            command, input=job, capture_output=True, encoding="utf-8", timeout=timeout, check=False
        )
    assert done.returncode == 0, f"{runtime} failed:\n{done.stdout[-2000:]}\n{done.stderr[-4000:]}"
    return done.stdout


def run_everywhere(source, **options):
    """{runtime: what it printed}"""
    return {runtime: run_python(source, runtime, **options) for runtime in RUNTIMES}


def deno():
    return shutil.which("deno", path=Path(sys.executable).parent) or "deno"


def _write_modules(folder, source, runtime, names, package):
    known = Modules()
    imported = filter(known.find, imports(Module("main", "main.py", source.encode())))
    needed = known.closure([*imported, *names])
    if package:
        paths = [path.relative_to(package.parent) for path in package.rglob("*.py")]
        needed = [Module("", p.as_posix(), (package.parent / p).read_bytes()) for p in paths]
    if runtime == "micropython":
        contents = {module.path[:-2] + "mpy": bytecode(module) for module in needed + stand_ins()}
    else:
        contents = {module.path: module.source for module in needed}
    files = {path: str(folder / str(number)) for number, path in enumerate(contents)}
    for path, file in files.items():
        Path(file).write_bytes(contents[path])
    return files
