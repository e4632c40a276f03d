"""One Deno process, which examines one answer at a time. engine/web/sandbox.js is its other end."""

from __future__ import annotations

import contextlib
import hashlib
import json
import os
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from typing import Any

from splitlab.assets.modules import Modules
from splitlab.assets.pack_format import write_pack
from splitlab.assets.page import RUNTIME
from splitlab.grading import papers

Json = dict[str, Any]

# Code that passed on a student's quick computer must pass on the instructor's slow one.
TIME_FACTOR = 2
SPARE_SECONDS = 1  # for the messages, and for the engine's own compiling
NO_LIMIT = 1e9  # the sandbox keeps the time, as code can stop any clock that is beside it
MAX_SCHEMES = 200  # that one process keeps: each variant of an exercise may have its own
FLAGS = ["--quiet", "--no-config", "--no-lock", "--no-prompt", "--no-remote", "--no-npm"]
DIED = "died"
INSTALL = 'pip install "splitlab[mark]"'


class SandboxError(Exception):
    """The sandbox cannot start. The text says what to do."""


def deno() -> str:
    try:
        from deno import find_deno_bin  # type: ignore[import-untyped]

        return str(find_deno_bin())
    except (ImportError, FileNotFoundError):
        problem = "Students' code is run only inside Deno, which is not installed."
        raise SandboxError(f"{problem} Install it with: {INSTALL}") from None


def start_frames(catalogue: Mapping[str, str]) -> list[bytes]:
    """All that a process needs, since it may read no file."""
    try:
        frames = [(RUNTIME / "sandbox.js").read_bytes()]
    except FileNotFoundError:
        raise SandboxError(f"This copy of Splitlab lacks its sandbox. Run: {INSTALL}") from None
    for name in ("pyodide", "pyodide_library", "numpy"):
        frames.append(next(RUNTIME.glob(f"worker/{name}.*")).read_bytes())
    modules = Modules().closure(["splitlab.grading.sandboxed"])
    words = ("splitlab/grading/words.json", json.dumps(dict(catalogue)).encode())
    return [*frames, write_pack([*((module.path, module.source) for module in modules), words])]


class SandboxProcess:
    """Starts on first use, and again after an answer has used it up."""

    def __init__(self, program: str, frames: Sequence[bytes]) -> None:
        self._program, self._frames = program, frames
        self._process: subprocess.Popen[bytes] | None = None
        self._cleanup = contextlib.ExitStack()
        self._solutions: dict[str, Json] = {}  # the result of each, by its scheme's key
        self._is_ended = False

    def examine(self, request: Json) -> Json:
        """As `Scheme.examine`; or `halt`, with its reason, if the examiner did not finish.
        `solution` is added, which holds the same for the solution."""
        result = self._examine(request)
        if DIED in (result.get("halt"), result["solution"].get("halt")):
            self.close()  # perhaps the system was short of memory, through no fault of this code
            result = self._examine(request)
        return result

    def _examine(self, request: Json) -> Json:
        solved = request | {
            "code": request["solution"],
            "earlier": [each | {"code": each["solution"]} for each in request["earlier"]],
        }
        key = hashlib.sha256(json.dumps(solved).encode()).hexdigest()
        solution = self._solutions.get(key) or self._learn(solved, key)
        result = self._job(request, "student", key) if is_passed(solution) else {}
        return result | {"solution": solution}

    def _learn(self, solved: Json, key: str) -> Json:
        if len(self._solutions) >= MAX_SCHEMES:
            self.close()
        solution = self._job(solved, "solution", key, keep=True)
        for code in solved["mistakes"] if is_passed(solution) else []:
            if self._process:
                self._job(solved | {"code": code}, "mistake", key, keep=True)
        if self._process is None and is_passed(solution):  # a mistake used it up
            return self._learn(solved | {"mistakes": []}, key)
        self._solutions[key] = solution
        return solution

    def _job(self, request: Json, role: str, key: str, keep: bool = False) -> Json:
        self.start()
        seconds = request["seconds"] * TIME_FACTOR + SPARE_SECONDS
        order = {"milliseconds": int(seconds * 1000), "keep": keep}
        request = request | {"seconds": NO_LIMIT, "timeout": request["seconds"]}
        parts = [order, papers.paper(request), request | {"role": role, "key": key}]
        reply = self._exchange([json.dumps(part).encode() for part in parts])
        if reply.get("spent", True):
            self.close()
        if "result" not in reply:
            return {"halt": reply.get("halt", DIED)}
        result: Json = json.loads(reply["result"])
        return result

    def _exchange(self, frames: Sequence[bytes]) -> Json:
        process = self._process
        assert process and process.stdin and process.stdout
        try:
            for frame in frames:
                process.stdin.writelines([len(frame).to_bytes(4), frame])
            process.stdin.flush()
            reply: Json = json.loads(process.stdout.readline())
        except (OSError, ValueError):
            return {}
        return reply

    def start(self) -> None:
        if self._is_ended:
            raise SandboxError("The sandbox has been closed.")
        if self._process:
            return
        home = self._cleanup.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        complaints = self._cleanup.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        # None of the user's settings: some of Deno's grant permissions. Windows needs its own.
        environment = {name: os.environ[name] for name in ["SYSTEMROOT"] if name in os.environ}
        environment |= {"DENO_DIR": home, "DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1", "TZ": "UTC"}
        try:
            self._process = subprocess.Popen(
                [self._program, "run", *FLAGS, str(RUNTIME / "sandbox-warden.js")],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=complaints,
                cwd=home,
                env=environment,
            )
        except OSError as error:
            raise SandboxError(f"Deno cannot be started: {error}") from None
        if "ready" not in self._exchange(self._frames):
            complaints.seek(0)
            said = complaints.read(2000).decode(errors="replace").strip()
            self.close()
            raise SandboxError(f"Python did not start inside Deno. {said}")

    def end(self) -> None:
        """From another thread: make whatever this one waits for return, and start no more."""
        self._is_ended = True
        if process := self._process:
            process.kill()

    def close(self) -> None:
        process, self._process, self._solutions = self._process, None, {}
        if process:
            with contextlib.suppress(OSError), process:
                process.kill()
        self._cleanup.close()


def is_passed(result: Json) -> bool:
    return "checks" in result and all(check["passed"] for check in result["checks"])
