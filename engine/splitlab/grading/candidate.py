"""The student's side of an examination: it runs their code, and then answers calls."""

from __future__ import annotations

import json
import random
import sys
from collections.abc import Callable
from typing import Any

from splitlab.grading import errors, isolation, limits
from splitlab.grading.attempt import Attempt, Names, Task
from splitlab.grading.border import Ask, Border, Json

Serve = Callable[[str], str]
Sit = Callable[[str, Serve], object]  # hands over the greeting, and returns once the tests are done


class Candidate(Attempt):
    """`paper` is from `papers.paper`. It holds no test and no solution."""

    def __init__(self, paper: Json, supervisor: limits.Supervisor, ask: Ask, sit: Sit) -> None:
        self._paper, self._ask, self._sit = paper, ask, sit
        super().__init__(Task.of(paper["task"]), paper["code"], supervisor, None)

    def _run(self, modules: isolation.Modules) -> None:
        isolation.seed(0)  # both sides must get the same data from the setup
        self._seated = False
        super()._run(modules)
        if not self._seated:
            assert self.error is not None
            border = _StudentsBorder(self, {})
            self._sit(json.dumps({"error": border.told(self.error)}), border.serve)

    def _test(self, given: Names, made: Names) -> None:
        isolation.seed(0)
        border, names = _StudentsBorder(self, self.set_up), given | made
        try:
            offered = {n: border.encode(names[n]) for n in self._paper["names"] if n in names}
        except BaseException as error:
            self.error = error
            return
        self._console.turn_page()
        self._seated = True
        self._sit(json.dumps({"names": offered}), border.serve)


class _StudentsBorder(Border):
    def __init__(self, candidate: Candidate, given: Names) -> None:
        super().__init__(candidate._ask, given)
        self._candidate = candidate

    def told(self, error: BaseException) -> Json:
        candidate = self._candidate
        described = errors.describe(error, candidate.sources, candidate.task.seconds)
        return super().told(error) | {k: described[k] for k in ("summary", "advice", "line")}

    def enclosures(self) -> Json:
        console = self._candidate._console
        printed = "".join(item.get("text", "") for item in console.transcript.items)
        console.turn_page()
        shares = self._candidate._paper["shares_random"]
        return {"printed": printed, "random": self.encode(random_states()) if shares else None}

    def receive(self, message: Json) -> None:
        if message["random"]:
            set_random_states(*self.decode(message["random"]))


def random_states() -> list[Any]:
    """Of both global generators, which tests that seed them share with the student's code."""
    numpys = sys.modules.get("numpy.random")
    return [random.getstate(), numpys and numpys.get_state()]


def set_random_states(pythons: Any, numpys: Any) -> None:
    random.setstate(pythons)
    if numpys:
        import numpy as np

        np.random.set_state(numpys)
