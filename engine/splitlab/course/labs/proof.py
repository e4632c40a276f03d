"""For `splitlab check`: a lab's solutions pass their tests; its starters and mistakes do not."""

from __future__ import annotations

from dataclasses import dataclass, field
from importlib.util import find_spec
from typing import TYPE_CHECKING

from splitlab.authoring.mistakes import Mistake
from splitlab.blocks.exercise.in_lab import LabExercise
from splitlab.course.edition import Edition
from splitlab.course.labs.notebook import preparation
from splitlab.course.page_maker import PageMaker
from splitlab.course.parsing.yaml_source import Path as OptionPath

if TYPE_CHECKING:
    from splitlab.course.labs.kernel import Failure, Kernel

KERNEL_PACKAGES = ("ipykernel", "nbclient")


@dataclass
class Findings:
    mistakes: list[Mistake] = field(default_factory=list)
    not_run: list[Mistake] = field(default_factory=list)
    """Labs that need a package which is not installed."""
    run: int = 0


def prove_labs(edition: Edition) -> Findings:
    """Translations have the same code, so one edition does for all."""
    findings = Findings()
    for uri, page in edition.pages.items():
        if page.notebook:
            _Proof(edition.makers[uri].untranslated(), findings).run()
    return findings


class _StopError(Exception):
    """What follows needs the cell that has just failed."""


class _Proof:
    def __init__(self, maker: PageMaker, findings: Findings) -> None:
        self.maker = maker
        self.findings = findings
        blocks = map(maker.blocks.options, maker.original.drafts)
        self.exercises = [block for block in blocks if isinstance(block, LabExercise)]
        self.place: tuple[str, OptionPath] = ("", ())  # the exercise and the option that is running

    def run(self) -> None:
        if not self.exercises:
            return
        self.place = self.exercises[0].id, ()
        if missing := [name for name in KERNEL_PACKAGES if not find_spec(name)]:
            message = f"Install a kernel for it: pip install {' '.join(missing)}"
            self.findings.not_run.append(self._here(f"This lab's code was not run. {message}"))
            return
        from splitlab.course.labs.kernel import KernelDiedError, started

        try:
            with started() as kernel:
                results = (self.maker.blocks.result(each.id) for each in self.exercises)
                files = {path.name: path for each in results if each for path in each.files}
                kernel.run(preparation(files))
                for exercise in self.exercises:
                    self._prove(exercise, kernel)
        except KernelDiedError:
            self._report("The kernel died on this code. Correct it, or let it use less memory.")
        except _StopError:
            pass
        else:
            self.findings.run += 1

    def _prove(self, exercise: LabExercise, kernel: Kernel) -> None:
        self._must_run(exercise, "setup", kernel)
        if exercise.tests:
            if self._passes(exercise, exercise.starter, ("starter",), kernel):
                self._report("The starter already passes the tests. Leave something to do.")
            for index, mistake in enumerate(exercise.mistakes):
                for code in mistake.code:
                    if self._passes(exercise, code, ("mistakes", index, "code"), kernel):
                        self._report("This mistake passes the tests. Add a test that catches it.")
        self._must_run(exercise, "solution" if exercise.solution else "starter", kernel)
        self._must_run(exercise, "tests", kernel)
        self._must_run(exercise, "hidden_tests", kernel)

    def _passes(self, exercise: LabExercise, code: str, option: OptionPath, kernel: Kernel) -> bool:
        """As nbgrader has it, where the tests run even after an error. A starter must fail the
        open tests, or the student would think it done."""
        self.place = exercise.id, option
        hidden = "" if option == ("starter",) else exercise.hidden_tests
        with kernel.scratch():
            kernel.run(code, exercise.timeout)
            return not kernel.run(f"{exercise.tests}\n{hidden}", exercise.timeout).failure

    def _must_run(self, exercise: LabExercise, option: str, kernel: Kernel) -> None:
        self.place = exercise.id, (option,)
        outcome = kernel.run(getattr(exercise, option), exercise.timeout)
        is_test = option.endswith("tests")
        if outcome.failure:
            self._failed(outcome.failure, is_test)
        elif is_test and outcome.stderr:
            told = outcome.stderr.strip().partition("\n")[0]
            self._report(f"These tests write to stderr, for which nbgrader gives no marks: {told}")

    def _failed(self, failure: Failure, is_test: bool) -> None:
        cause = ": ".join(filter(None, [failure.name, failure.message.strip().partition("\n")[0]]))
        if failure.name == "ModuleNotFoundError":
            message = f"This lab's code was not run from here on ({cause}). Install that package."
            self.findings.not_run.append(self._here(message, failure.line))
            raise _StopError
        if failure.name == "KeyboardInterrupt":
            self._report("This code ran out of time. Make it quicker, or raise `timeout`.")
        elif is_test:
            self._report(f"The solution fails this test ({cause}). Correct one.", failure.line)
        else:
            self._report(f"This code fails in the notebook ({cause}). Correct it.", failure.line)
        if not is_test:
            raise _StopError

    def _report(self, message: str, line: int | None = None) -> None:
        self.findings.mistakes.append(self._here(message, line))

    def _here(self, message: str, line: int | None = None) -> Mistake:
        name, option = self.place
        document = self.maker.original.drafts[name].options
        assert document
        found = Mistake(document.file, document.line_of(option, line), message)
        return self.maker.at_origin([found])[0]
