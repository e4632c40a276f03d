"""An exercise in a lab. The build runs none of its code, and the page only shows the starter."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from pydantic import Field

from splitlab.authoring.block import BlockError, Built, Context, Markdown
from splitlab.blocks.exercise.listing import listing
from splitlab.blocks.exercise.options import ExerciseBlock, Mistake
from splitlab.drawing.markup import escape, tag
from splitlab.ui.marks import marks_text
from splitlab.words import say

MAX_FILE_BYTES = 10_000_000
NBGRADER_MARK = re.compile(r"(BEGIN|END) (SOLUTION|HIDDEN TESTS|MARK SCHEME)")
CODE_OPTIONS = ("setup", "starter", "solution", "tests", "hidden_tests")
PAGE_HELPERS = ("check", "compare")


class LabMistake(Mistake):
    advice: Markdown = ""
    """For whoever marks the notebook."""


class LabExercise(ExerciseBlock):
    mistakes: list[LabMistake] = []  # type: ignore[assignment]  # pydantic copies the list
    timeout: Annotated[float, Field(gt=0, le=3600)] = 300

    def build(self, context: Context) -> Built:
        self._check_options(context)
        earlier = context.earlier().items()
        above: dict[str, ExerciseBlock] = {n: b for n, b in earlier if isinstance(b, LabExercise)}
        for name in self.borrows():
            raise BlockError(f"A notebook cannot use `{name}`. Put that code in `setup`.", "uses")
        self._check_uses(above, {})
        self._check_marks_of_nbgrader(context)
        self._check_helpers(context, [*above.values(), self])
        self._check_files(context, list(above.values()))
        spec = {name: getattr(self, name) for name in ("title", "starter", "solution", "tests")}
        return Built(
            spec=spec | {"hints": self.hints, "uses": [], "starter_markup": ""},
            task=self.title if self.tests else None,
            basis=self.basis(),
            still=self._still(),
            counted=False,
        )

    def heading(self) -> str:
        return self.title or (say("Exercise") if self.tests else "")

    def translated(self, tests: str) -> str:
        """With each assert's message in the page's language."""
        source = tests.encode()  # ast counts columns in bytes
        starts = [0]
        for line in source.splitlines(keepends=True):
            starts.append(starts[-1] + len(line))
        found = (node.msg for node in ast.walk(ast.parse(tests)) if isinstance(node, ast.Assert))
        texts = [node for node in found if isinstance(node, ast.Constant)]
        for node in sorted(texts, key=lambda node: (node.lineno, node.col_offset), reverse=True):
            if text := self.messages.get(str(node.value)):
                assert node.end_lineno and node.end_col_offset
                start = starts[node.lineno - 1] + node.col_offset
                end = starts[node.end_lineno - 1] + node.end_col_offset
                source = source[:start] + repr(str(text)).encode() + source[end:]
        return source.decode()

    def _check_marks_of_nbgrader(self, context: Context) -> None:
        """nbgrader would strip what they enclose, but the site would publish it."""
        for option in CODE_OPTIONS:
            code = getattr(self, option)
            if found := NBGRADER_MARK.search(code):
                remedy = "Remove it, and put what is secret in `solution` or `hidden_tests`."
                line = code.count("\n", 0, found.start()) + 1
                context.report(f"Splitlab writes `{found[0]}` itself. {remedy}", option, line=line)

    def _check_helpers(self, context: Context, exercises: list[ExerciseBlock]) -> None:
        code = "\n".join(getattr(each, option) for each in exercises for option in CODE_OPTIONS)
        unknown = [
            name for name in PAGE_HELPERS if not re.search(rf"\b{name}\b(?!\()|def {name}\b", code)
        ]
        for option in ("tests", "hidden_tests"):
            for node in ast.walk(ast.parse(getattr(self, option))):
                if isinstance(node, ast.Name) and node.id in unknown:
                    message = f"A notebook has no `{node.id}`. In a lab, write plain asserts."
                    context.report(message, option, line=node.lineno)

    def _check_files(self, context: Context, above: list[ExerciseBlock]) -> None:
        """All of a lab's files share the notebook's folder."""
        known = {path.name: path for each in above for path in _found(each.files, context)}
        for index, name in enumerate(self.files):
            path = context.file(name, "files", index)
            if known.setdefault(path.name, path) != path:
                context.report(f"Two files are called `{path.name}`. Rename one.", "files", index)
            if path.stat().st_size > MAX_FILE_BYTES:
                context.report(f"`{name}` is over 10 MB. Use fewer rows.", "files", index)

    def _still(self) -> str:
        marks = marks_text(self.marks) if self.tests and self.marks else ""
        heading = tag("b", escape(self.heading())) + tag("span", escape(marks))
        parts = [tag("div", heading, class_="sl-heading") if self.heading() else ""]
        parts += [listing(self.starter), *self.folded_hints()]
        return tag("div", "".join(parts), class_="sl-lab-cell")

    def folded_hints(self) -> list[str]:
        return [
            tag("details", tag("summary", escape(say("Hint {n}", n=number))) + tag("div", hint))
            for number, hint in enumerate(self.hints, 1)
        ]


def _found(names: list[str], context: Context) -> Iterator[Path]:
    for name in names:
        with suppress(BlockError):  # its own exercise reports that
            yield context.file(name)
