"""The build refuses what fails in the page's Python, and nothing else. The judge is Pyodide."""

import json
import sys

import pytest

from splitlab.grading.page_python import MISSING
from splitlab.grading.process import GraderProcess
from tests.support.runtimes import run_python

NP = "import numpy as np\n"
TRAPS = {
    NP + "np.row_stack([[1], [2]])": "no `numpy.row_stack`",
    "from numpy import row_stack": "no `numpy.row_stack`",
    "from numpy import *\nrow_stack([[1], [2]])": "row_stack",
    NP + "np.in1d([1], [1])": "no `numpy.in1d`",
    NP + "np.ones(1).tostring()": "no `numpy.ndarray.tostring`",
    NP + "np.cross([1, 2], [3, 4])": "dimensional",
    "import cgi": "no `cgi`",
    "from distutils.version import LooseVersion": "no `distutils`",
    "import tkinter": "no `tkinter`",
    "import ast\nast.Num": "no `ast.Num`",
    "import signal\nsignal.alarm(0)": "no `signal.alarm`",
    "import asyncio\nasyncio.run(asyncio.sleep(0))": "no `asyncio.run`",
    "import threading\nthreading.Thread(target=int).start()": "start a thread",
    "import concurrent.futures as f\nf.ThreadPoolExecutor().submit(int)": "start a thread",
    "import multiprocessing\nmultiprocessing.Pool(1)": "no `multiprocessing.Pool`",
    "import subprocess, sys\nsubprocess.run([sys.executable, '-V'])": "start a process",
    f"open({__file__!r}).read()": "page has no file",
    NP + "assert np.array([100_000]) ** 2 == 10**10": "32 bits",
    NP + "assert np.arange(1, 15).prod() > 2**32": "32 bits",
    NP + "a = np.array([2**30])\na *= 4\nassert a > 0": "32 bits",
    NP + "np.seterr(all='raise')\ntry: np.ones(1) / 0\nexcept FloatingPointError: a = 1\na": "'a'",
}
SOUND = [
    NP + "assert np.vstack([[1], [2]]).sum() == 3",
    NP + "assert np.array([100_000], dtype=np.int64) ** 2 == 10**10",
    NP + "assert np.array([2**40]) + 1 > 2**40",
    NP + "assert np.array([1e5]) ** 2 == 100_000**2",
    NP + "with np.errstate(divide='ignore'): np.log2(0)",
    "try: import cgi\nexcept ImportError: cgi = None",
    "import threading\nwith threading.Lock(): pass",
    "import tempfile\nwith tempfile.NamedTemporaryFile('w') as f: open(f.name).close()",
    "open('a', 'w').close()\nopen('a').close()",
    "class A:\n    run = 1\nmatch 1:\n    case A.run | 1 + 2j: pass",
    "from __future__ import annotations\nimport dataclasses, statistics\n"
    "@dataclasses.dataclass\nclass A:\n    a: int | None\nA(1)",
]
# Prints the names in each of MODULES, or null where it does not import.
INVENTORY = """
import importlib, json, warnings
warnings.simplefilter("ignore")
def members(name):
    try:
        module = importlib.import_module(name)
    except Exception:
        return None
    offered = getattr(module, "__all__", dir(module))
    if not IN_PAGE:
        return [n for n in offered if n[0] != "_" and not n.isupper() and hasattr(module, n)]
    return [*offered, *dir(module)]
print(json.dumps({name: members(name) for name in MODULES}))
"""
NOISY = {"antigravity", "this"}
SUBMODULES = "os.path numpy.linalg numpy.random numpy.ma numpy.char numpy.lib numpy.testing"


@pytest.fixture(scope="module")
def build():
    grader = GraderProcess()
    yield lambda code: grader.grade({"code": code, "seconds": 30})
    grader.close()


@pytest.fixture(scope="module")
def in_page():
    source = f"""
        import json
        from splitlab.grading.grader import grade
        print(json.dumps({{c: grade({{"code": c, "seconds": 60}}) for c in {[*TRAPS, *SOUND]}}}))
    """
    return json.loads(run_python(source, "pyodide", numpy=True))


@pytest.mark.parametrize(("code", "words"), TRAPS.items())
def test_what_fails_in_the_page_fails_in_the_build(build, in_page, code, words):
    assert in_page[code]["result"] == "error"
    error = build(code)["error"]
    assert words in error["summary"]
    assert error["line"] == in_page[code]["error"]["line"] or words == "32 bits"


@pytest.mark.parametrize("code", SOUND)
def test_what_works_in_the_page_builds(build, in_page, code):
    assert (in_page[code]["error"], build(code)["error"]) == (None, None)


def test_every_name_that_the_page_lacks_is_listed(monkeypatch):
    """Add what this finds to page_lacks.txt."""
    monkeypatch.setenv("SETUPTOOLS_USE_DISTUTILS", "stdlib")  # its own imports more of `urllib`
    modules = [name for name in sys.stdlib_module_names - NOISY if name[0] != "_"]
    head = f"MODULES = {[*sorted(modules), 'numpy', *SUBMODULES.split()]}\n"
    here = json.loads(run_python(f"{head}IN_PAGE = False{INVENTORY}", "cpython"))
    page = json.loads(run_python(f"{head}IN_PAGE = True{INVENTORY}", "pyodide", numpy=True))
    lacking = {name for name in here if here[name] is not None and page[name] is None}
    for name in here.keys() - lacking - MISSING:
        lacking |= {f"{name}.{member}" for member in set(here[name] or []) - set(page[name] or [])}
    assert sorted(lacking - MISSING) == []
    present = [name for name in MISSING if page.get(name) is not None]
    assert present == ["posix"]  # which lacks as much as `os` does
