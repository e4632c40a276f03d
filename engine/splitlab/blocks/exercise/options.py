"""The `exercise` block. The build proves each one with the grader that the page will use."""

from __future__ import annotations

import ast
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from splitlab.authoring.block import (
    Block,
    BlockError,
    Built,
    Context,
    Label,
    Markdown,
    Options,
    TaskBlock,
    Text,
    did_you_mean,
)
from splitlab.blocks.exercise.listing import listing
from splitlab.blocks.exercise.proof import Proof
from splitlab.blocks.exercise.widget import MAX_CODE_LENGTH

MAX_FILE_BYTES = 1_000_000

Code = Annotated[str, Field(max_length=MAX_CODE_LENGTH), AfterValidator(str.rstrip)]
_ONE_OR_MORE = BeforeValidator(lambda value: [value] if isinstance(value, str) else value)


class Mistake(Options):
    code: Annotated[list[Code], _ONE_OR_MORE, Field(min_length=1)]
    """Wrong code, or a list of versions of it that give different outputs."""
    advice: Markdown
    """Shown to a student whose code gives the same outputs on every checked input."""


class Borrowed(Block):
    """Stands for `LESSON#ID`: that exercise after those that it uses, or why it cannot be had."""

    exercises: list[dict[str, Any]] = []
    problem: str = ""


class ExerciseBlock(TaskBlock):
    title: Text = ""
    """The exercise's name, above the editor and on the progress page."""
    starter: Code
    """The code that the student starts from. With `tests`, it must fail them."""
    solution: Code = ""
    """Code that passes the tests. The student can ask to see it."""
    tests: Code = ""
    """Python with `check`, `compare` and asserts. Without tests, the block is a cell to run."""
    hidden_tests: Code = ""
    """As `tests`, but never published: only `splitlab mark` runs them."""
    setup: Code = ""
    """Code that runs first, unseen, to supply imports and data."""
    files: Annotated[list[str], _ONE_OR_MORE] = []
    """UTF-8 text files of up to 1 MB, which the code opens by their bare names."""
    uses: Annotated[list[Label], _ONE_OR_MORE] = []
    """Ids of exercises above, or `LESSON#ID`, whose setup, files and code come first."""
    latest: bool = False
    """Whether `uses` takes the student's latest code, passed or not."""
    hints: Annotated[list[Markdown], _ONE_OR_MORE] = []
    """Hints that the student can ask for, one at a time."""
    mistakes: list[Mistake] = []
    """Likely mistakes, each with its own advice."""
    timeout: Annotated[float, Field(gt=0, le=120)] = 5
    """The seconds after which running code is stopped."""
    messages: dict[Label, Text] = {}
    """For a translation: each message in the tests, and what to show in its place."""
    names: dict[Label, Text] = {}
    """What to call features and classes in the pictures that the code draws."""

    def basis(self) -> list[str]:
        return [self.starter, self.tests]

    def borrows(self) -> list[str]:
        return [name for name in self.uses if "#" in name]

    def build(self, context: Context) -> Built:
        self._check_options(context)
        earlier = context.earlier()
        above = {name: block for name, block in earlier.items() if isinstance(block, ExerciseBlock)}
        lent = {name: block for name, block in earlier.items() if isinstance(block, Borrowed)}
        self._check_uses(above, lent)
        spec = self._spec(context, above, lent)
        try:
            used = {name: above[name]._spec(context, above, lent) for name in spec["uses"]}
            for name in used:
                above[name]._check_uses(above, lent)
        except BlockError:
            pass  # that exercise reports its own fault
        else:
            owners = [index for index, mistake in enumerate(self.mistakes) for _ in mistake.code]
            Proof(spec, used, context, self.hidden_tests).run(owners)
        markup = {
            "starter_markup": listing(self.starter),
            "solution_markup": listing(self.solution) if self.solution else "",
        }
        return Built(
            spec=spec | markup,
            task=self.title if self.tests else None,
            basis=self.basis(),
            secret={"hidden_tests": self.hidden_tests, "hidden_messages": self.messages},
        )

    def _check_options(self, context: Context) -> None:
        if self.tests and not self.solution:
            raise BlockError("Tests need a `solution` that passes them. Add one.", "tests")
        if self.hidden_tests and not self.tests:
            message = "Hidden tests need `tests` too, which show how the code is called. Add one."
            raise BlockError(message, "hidden_tests")
        if "marks" in self.model_fields_set and not self.tests:
            raise BlockError("Marks are earned by passing `tests`. Add some.", "marks")
        if self.mistakes and not self.tests:
            raise BlockError("Mistakes are recognised by the `tests`. Add some.", "mistakes")
        if self.latest and not self.uses:
            context.report("`latest` applies to the exercises in `uses`. Name some.", "latest")
        known = self._messages_in("tests") + self._messages_in("hidden_tests")
        for message in self.messages.keys() - set(known):
            remedy = did_you_mean(message, known)
            context.report(f"The tests have no message `{message}`. {remedy}", "messages", message)

    def _messages_in(self, option: str) -> list[str]:
        return _messages(_parsed(getattr(self, option), option))

    def _check_uses(self, above: dict[str, ExerciseBlock], lent: dict[str, Borrowed]) -> None:
        for index, name in enumerate(self.uses):
            if name in lent and lent[name].problem:
                raise BlockError(lent[name].problem, "uses", index)
            if name not in above and name not in lent:
                remedy = did_you_mean(name, list(above)) if above else "Move it above this one."
                raise BlockError(f"No exercise above is called `{name}`. {remedy}", "uses", index)

    def _all_used(self, above: dict[str, ExerciseBlock]) -> list[str]:
        """What this exercise uses and what those use, in the lesson's order."""
        wanted = set(self.uses)
        for name in reversed(above):
            if name in wanted:
                wanted.update(above[name].uses)
        return [name for name in above if name in wanted]

    def _spec(
        self, context: Context, above: dict[str, ExerciseBlock], lent: dict[str, Borrowed]
    ) -> dict[str, Any]:
        copied = "id title starter solution tests setup latest hints names"
        public = self._messages_in("tests") if self.messages else []
        uses = self._all_used(above)
        names = [
            name for block in (*map(above.__getitem__, uses), self) for name in block.borrows()
        ]
        borrowed = {each["id"]: each for name in names for each in lent[name].exercises}
        return {name: getattr(self, name) for name in copied.split()} | {
            "messages": {key: text for key, text in self.messages.items() if key in public},
            "uses": uses,
            "borrowed": list(borrowed.values()),
            "files": read_files([context.file(n, "files", i) for i, n in enumerate(self.files)]),
            "seconds": self.timeout,
            "mistakes": [
                {"code": code, "advice": mistake.advice}
                for mistake in self.mistakes
                for code in mistake.code
            ],
        }


def read_files(paths: list[Path]) -> dict[str, str]:
    texts: dict[str, str] = {}
    for index, path in enumerate(paths):
        if path.name in texts:
            raise BlockError(f"Two files are called `{path.name}`. Rename one.", "files", index)
        if path.stat().st_size > MAX_FILE_BYTES:
            raise BlockError(f"`{path.name}` is over 1 MB. Use fewer rows.", "files", index)
        try:
            texts[path.name] = path.read_text(encoding="utf-8-sig")
        except UnicodeDecodeError:
            message = f"`{path.name}` is not UTF-8 text. Save it as UTF-8."
            raise BlockError(message, "files", index) from None
    return texts


def _parsed(tests: str, option: str) -> ast.Module:
    try:
        return ast.parse(tests)
    except SyntaxError as error:
        message = f"The tests are not valid Python: {error.msg}. Correct this line."
        raise BlockError(message, option, line=error.lineno) from None


def _messages(tests: ast.Module) -> list[str]:
    """The literal messages of asserts and checks."""
    nodes = list(ast.walk(tests))
    found = [node.msg for node in nodes if isinstance(node, ast.Assert)]
    found += [n.value for n in nodes if isinstance(n, ast.keyword) and n.arg == "message"]
    return [str(node.value) for node in found if isinstance(node, ast.Constant)]
