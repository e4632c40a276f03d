"""Inside each of the sandbox's two interpreters. engine/web/sealed-python.js carries the messages.

An interpreter is put back after every job, so nothing here is ever cleared.
"""

from __future__ import annotations

import gc
import importlib
import json
import os
import sys
from pathlib import Path

from splitlab.grading.candidate import Candidate, Serve
from splitlab.grading.examiner import Examiner
from splitlab.grading.limits import Supervisor
from splitlab.grading.rehearsal import rehearse
from splitlab.grading.scheme import Scheme
from splitlab.words import use_catalogue

INBOX, ASK, REPLY = 9000, 9001, 9002
# No compiled library can be loaded later, and any other module would be compiled for each student.
PRELOADED = ["numpy", "numpy.random", "numpy.fft", "numpy.ma", "heapq", "bisect"]
WARM_UP = {
    "code": "def f(x):\n    return x.y",
    "solution": "def f(x):\n    return x",
    "tests": "import numpy as np\ncheck(f, np.unique(np.loadtxt('a', str)), expected=['1'])",
    "hidden_tests": "",
    "files": {"a": "1"},
    **{"setups": [], "earlier": [], "mistakes": [], "seconds": 60, "timeout": 60},
}

_schemes: dict[str, Scheme] = {}
_serving: list[Serve] = []


def start() -> int:
    """Gives the address of the function that takes each message."""
    use_catalogue(json.loads(Path(__file__).with_name("words.json").read_bytes()))
    for name in PRELOADED:
        importlib.import_module(name)
    rehearse(WARM_UP, Supervisor())
    sys.dont_write_bytecode = True
    gc.freeze()
    return id(_enter)


def _enter() -> None:
    message = _read()
    os.write(REPLY, (_serving[0] if _serving else _begin)(message).encode())


def _begin(message: str) -> str:
    """The student's side gets a paper. The examiner gets a request, and the student's greeting."""
    first, is_examiner, greeting = message.partition("\n")
    request = json.loads(first)
    if not is_examiner:
        Candidate(request, Supervisor(), _ask, _sit)
        return ""
    if request["role"] == "solution":
        _schemes[request["key"]] = Scheme(request, Supervisor())
    examiner = Examiner(request, Supervisor(), _ask)
    _serving.append(examiner.serve)
    result = _schemes[request["key"]].examine(examiner, greeting)
    _serving.clear()  # what the solution and the mistakes leave is kept
    return json.dumps(result)


def _sit(greeting: str, serve: Serve) -> None:
    _serving.append(serve)
    _ask(greeting)


def _ask(message: str) -> str:
    os.write(ASK, message.encode())
    return _read()


def _read() -> str:
    return b"".join(iter(lambda: os.read(INBOX, 8192), b"")).decode()
