"""The grader in a process of its own, so that no exercise can hang or crash a build."""

from __future__ import annotations

import contextlib
import json
import os
import queue
import subprocess
import sys
import threading
from typing import IO, Any

START_SECONDS = 60
GRACE_SECONDS = 2  # for the grader to end a run by itself, and name the line
MAX_BYTES = 2 * 2**30  # a page has no more
_BEGIN = "begin\n"


class GraderProcess:
    """Starts on first use, and again after it had to be ended. It ends with its parent."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[str] | None = None
        self._lines: queue.Queue[str] = queue.Queue()

    def grade(self, request: dict[str, Any]) -> dict[str, Any]:
        """The grader's report, or with `hidden_tests` a rehearsal's. Raises TimeoutError or
        ChildProcessError if there is none."""
        process = self._process or self._start()
        assert process.stdin is not None
        try:
            process.stdin.write(json.dumps(request) + "\n")
            process.stdin.flush()
            line = self._lines.get(timeout=START_SECONDS)
            while line == _BEGIN:
                line = self._lines.get(timeout=request["seconds"] + GRACE_SECONDS)
            report: dict[str, Any] = json.loads(line)
        except BaseException as error:
            self.close()
            if isinstance(error, queue.Empty):
                raise TimeoutError from None
            if isinstance(error, OSError | ValueError):
                raise ChildProcessError from error
            raise
        return report

    def close(self) -> None:
        process, self._process = self._process, None
        if process and process.stdin:
            process.kill()
            process.wait()
            with contextlib.suppress(OSError):
                process.stdin.close()

    def _start(self) -> subprocess.Popen[str]:
        # -P keeps a course's own files, such as a random.py, from shadowing modules.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},  # each thread reserves memory
        )
        self._lines = queue.Queue()
        pipe = self._process.stdout
        threading.Thread(target=_forward, args=(pipe, self._lines), daemon=True).start()
        return self._process


def _forward(pipe: IO[str], lines: queue.Queue[str]) -> None:
    with pipe:
        for line in pipe:
            lines.put(line)
    lines.put("")


def _serve() -> None:
    from splitlab.grading.grader import grade
    from splitlab.grading.page_python import PagePython
    from splitlab.grading.rehearsal import rehearse

    replies = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)  # code that writes to the real stdout must not garble a reply
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MAX_BYTES, MAX_BYTES))

    class Parent(PagePython):
        def begin(self) -> None:
            replies.write(_BEGIN)

    parent = Parent()
    with contextlib.suppress(KeyboardInterrupt):
        for line in sys.stdin:
            parent.expect(line)
            request = json.loads(line)
            job = rehearse if "hidden_tests" in request else grade
            replies.write(json.dumps(job(request, parent)) + "\n")


if __name__ == "__main__":
    _serve()
