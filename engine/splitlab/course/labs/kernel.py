"""A Jupyter kernel of this Python, in a folder of its own."""

from __future__ import annotations

import os
import re
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from tempfile import TemporaryDirectory
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import DeadKernelError
from nbformat import v4

# On a busy machine, threads that wait for each other are many times slower than one.
ENVIRONMENT = {"OMP_NUM_THREADS": "1"}
COLOUR = re.compile(r"\x1b\[[\d;]*m")
LINE = re.compile(r"^Cell In ?\[\d+\], line (\d+)", re.MULTILINE)
# What cannot be copied, such as a module, is shared.
SCRATCH = """\
class _Scratch:
    def enter(self):
        import copy
        self.kept, copies, shell = dict(globals()), {}, get_ipython()
        for name, value in self.kept.items():
            if not name.startswith("_") and name not in shell.user_ns_hidden:
                try:
                    globals()[name] = copy.deepcopy(value, copies)
                except Exception:
                    pass
    def leave(self):
        for name in set(globals()) - set(self.kept):
            del globals()[name]
        globals().update(self.kept)
_scratch = _Scratch()"""


@dataclass(frozen=True)
class Failure:
    name: str  # of the exception
    message: str
    line: int | None = None


@dataclass(frozen=True)
class Outcome:
    failure: Failure | None
    stderr: str = ""


class KernelDiedError(Exception):
    pass


class Kernel:
    def __init__(self, client: Any) -> None:
        self._client = client

    def run(self, code: str, seconds: float = 60) -> Outcome:
        """Raises KernelDiedError."""
        cell = v4.new_code_cell(code)  # type: ignore[no-untyped-call]
        self._client.nb.cells = [cell]
        self._client.timeout_func = lambda _: seconds
        try:
            self._client.execute_cell(cell, 0)
        except DeadKernelError:
            raise KernelDiedError from None
        errors = [each for each in cell.outputs if each.output_type == "error"]
        stderr = "".join(each.text for each in cell.outputs if each.get("name") == "stderr")
        return Outcome(_failure(errors[0]) if errors else None, stderr)

    @contextmanager
    def scratch(self) -> Iterator[None]:
        """What runs inside works on copies of the variables, and is then forgotten."""
        self.run("_scratch.enter()")
        yield
        self.run("_scratch.leave()")


@contextmanager
def started() -> Iterator[Kernel]:
    """Whatever kernels the user has registered, it is this environment's."""
    manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    notebook = v4.new_notebook()  # type: ignore[no-untyped-call]
    client = NotebookClient(notebook, manager, allow_errors=True, interrupt_on_timeout=True)
    client.shutdown_kernel = "immediate"
    with (
        TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        client.setup_kernel(
            cleanup_kc=True,
            cwd=folder,
            env=ENVIRONMENT | dict(os.environ),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        ),
    ):
        kernel = Kernel(client)
        kernel.run(SCRATCH)
        yield kernel


def _failure(error: Any) -> Failure:
    line = LINE.search(COLOUR.sub("", "\n".join(error.traceback)))
    return Failure(error.ename, error.evalue, int(line[1]) if line else None)
