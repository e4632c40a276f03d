"""Marks many answers at once, in a process for each core."""

from __future__ import annotations

import os
import queue
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from splitlab.blocks.exercise.widget import Exercise
from splitlab.sandbox.findings import marking_of
from splitlab.sandbox.process import Json, SandboxProcess, deno, start_frames
from splitlab.ui.marking import Marking

MAX_PROCESSES = 4  # each may come to hold a gigabyte


@dataclass(frozen=True)
class Answer:
    spec: Json  # the exercise's, with its solution and its `hidden_tests`
    code: str
    used: Mapping[str, tuple[Json, str]] = field(default_factory=dict)  # by id: a spec, its code

    def request(self) -> Json:
        """What a page would ask the grader, with the hidden tests."""
        exercise = _Given(self.spec, self.code)
        exercise.running = "check"
        request: Json = exercise.request({id_: _Given(*lent) for id_, lent in self.used.items()})
        return request | {"hidden_tests": self.spec.get("hidden_tests", "")}


class _Given(Exercise):
    def __init__(self, spec: Json, code: str) -> None:
        super().__init__(spec)
        self.code = code

    def lend(self, latest: bool) -> tuple[str, str]:
        return self.code, ""


class Sandbox:
    """A context manager. Nothing starts, and Deno is not missed, until there is code to run.
    The grader's advice is in the language of `catalogue`."""

    def __init__(self, catalogue: Mapping[str, str] | None = None, processes: int = 0) -> None:
        self._catalogue = catalogue or {}
        self._count = processes or min(_cores(), MAX_PROCESSES)
        self._threads = ThreadPoolExecutor(self._count)
        self._processes: list[SandboxProcess] = []
        self._idle: queue.LifoQueue[SandboxProcess] = queue.LifoQueue()

    def __enter__(self) -> Sandbox:
        return self

    def __exit__(self, *_: object) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        for process in self._processes:
            process.end()
        self._threads.shutdown()
        for process in self._processes:
            process.close()

    def warm(self) -> None:
        """Start Python in the background."""
        self._prepare()
        for _ in self._processes:
            self._threads.submit(self._start)

    def submit(self, answer: Answer) -> Callable[[], Marking]:
        """Call the result to wait for the marking, which is worded in the caller's thread."""
        self._prepare()
        examination = self._threads.submit(self._examine, answer.request())
        return lambda: marking_of(examination.result(), answer.spec)

    def mark(self, answer: Answer) -> Marking:
        return self.submit(answer)()

    def _prepare(self) -> None:
        if not self._processes:
            program, frames = deno(), start_frames(self._catalogue)
            self._processes = [SandboxProcess(program, frames) for _ in range(self._count)]
            for process in self._processes:
                self._idle.put(process)

    def _start(self) -> None:
        process = self._idle.get()
        try:
            process.start()
        finally:
            self._idle.put(process)

    def _examine(self, request: Json) -> Json:
        process = self._idle.get()
        try:
            return process.examine(request)
        finally:
            self._idle.put(process)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
