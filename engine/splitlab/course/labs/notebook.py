"""A lab's two notebooks: the student's, and the source from which nbgrader marks it.

Both have the same cells and metadata. The source adds what lies between nbgrader's marks.
"""

from __future__ import annotations

import hashlib
import zlib
from base64 import b64encode
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from splitlab.blocks.exercise.in_lab import LabExercise
from splitlab.blocks.quiz.in_lab import LabQuiz
from splitlab.course.labs.reading import Lab, Piece, portable_html
from splitlab.course.prose.values import as_text
from splitlab.drawing.markup import escape, tag
from splitlab.ui.marks import marks_text
from splitlab.words import say

Cell = tuple[str, str, dict[str, Any]]  # its type, source and metadata

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
FOLDED = {"jupyter": {"source_hidden": True}, "cellView": "form"}  # the second is for Colab
# nbgrader gives no marks for a cell that writes to stderr, where a library's warning would go.
PREPARATION = """\
import base64, pathlib, warnings, zlib

warnings.showwarning = lambda message, kind, *_: print(f"{kind.__name__}: {message}")"""
UNPACKING = "pathlib.Path({name!r}).write_bytes(zlib.decompress(base64.b64decode({packed!r})));"
# nbgrader keeps only what stands outside its marks, so the starter must stand beside the solution.
SKIP_STARTERS = """\
# In the source notebook, a cell with a solution runs only that, and not the starter above it.
def _from_solution(lines):
    starts = [at + 1 for at, line in enumerate(lines) if line.startswith("### BEGIN SOL")]
    return lines[max(starts, default=0) :]
get_ipython().input_transformers_cleanup.insert(0, _from_solution)"""


def student_notebook(lab: Lab) -> str:
    return _written(_cells(lab, secrets=False))


def source_notebook(lab: Lab) -> str:
    return _written(_cells(lab, secrets=True))


def preparation(files: dict[str, Path]) -> str:
    """The code that must run first. It writes the data beside the notebook."""
    packed = {name: b64encode(zlib.compress(path.read_bytes())) for name, path in files.items()}
    lines = [UNPACKING.format(name=name, packed=data.decode()) for name, data in packed.items()]
    return "\n".join([PREPARATION, *lines])


def _written(cells: Iterator[Cell]) -> str:
    from nbformat import v4, writes  # slow to import

    makers: dict[str, Any] = {"code": v4.new_code_cell, "markdown": v4.new_markdown_cell}
    made = [
        makers[kind](source, metadata=metadata, id=f"cell-{number}")
        for number, (kind, source, metadata) in enumerate(cells, 1)
    ]
    metadata = {"kernelspec": KERNEL, "language_info": {"name": "python"}}
    return str(writes(v4.new_notebook(cells=made, metadata=metadata))) + "\n"  # type: ignore[no-untyped-call]


def _cells(lab: Lab, secrets: bool) -> Iterator[Cell]:
    first = next((p for p in lab.pieces if isinstance(p, LabExercise)), None)
    for piece in lab.pieces:
        if piece is first:
            yield _preparation(lab, secrets)
        yield from _cells_of(piece, secrets)


def _preparation(lab: Lab, secrets: bool) -> Cell:
    title = say("Run this cell first.")
    if lab.files:
        title = say("Run this cell first. It saves {files}.", files=", ".join(lab.files))
    code = f"# @title {' '.join(title.splitlines())}\n{preparation(lab.files)}"
    code += _between("HIDDEN TESTS", SKIP_STARTERS) * secrets
    return "code", code, FOLDED | _graded("notebook", "preparation", locked=True, points=0)


def _cells_of(piece: Piece, secrets: bool) -> Iterator[Cell]:
    if isinstance(piece, str):
        yield "markdown", piece, {}
    elif isinstance(piece, LabQuiz):
        yield from _essay(piece, secrets)
    else:
        yield from _exercise(piece, secrets)


def _essay(quiz: LabQuiz, secrets: bool) -> Iterator[Cell]:
    yield "markdown", _headed(quiz.heading(), quiz.marks, [quiz.question]), {}
    # nbgrader puts these words in place of the rubric, and gives 0 to whoever leaves them.
    answer = "\n\n".join(filter(None, [quiz.rubric, quiz.solution]))
    text = portable_html(answer) if secrets else say("YOUR ANSWER HERE")
    yield "markdown", text, _graded(quiz.id, solution=True, points=quiz.marks)


def _exercise(exercise: LabExercise, secrets: bool) -> Iterator[Cell]:
    name, marks = exercise.id, exercise.marks if exercise.tests else 0
    if exercise.setup:
        yield "code", exercise.setup, _graded(name, "setup", locked=True)
    if exercise.heading() or exercise.hints:
        yield "markdown", _headed(exercise.heading(), marks, exercise.folded_hints()), {}
    if exercise.solution:
        solution = _between("SOLUTION", exercise.solution + _advice(exercise)) * secrets
        yield "code", exercise.starter + solution, _graded(name, solution=True)
    else:
        yield "code", exercise.starter, {}
    if exercise.tests:
        tests = exercise.translated(exercise.tests)
        if secrets and exercise.hidden_tests:
            tests += _between("HIDDEN TESTS", exercise.translated(exercise.hidden_tests))
        # Without it, nbgrader would take the value of a last expression for the mark.
        tests += f"\nprint({say('These checks pass.')!r})"
        yield "code", tests, _graded(name, "tests", locked=True, points=marks)


def _advice(exercise: LabExercise) -> str:
    texts = (" ".join(as_text(portable_html(each.advice)).split()) for each in exercise.mistakes)
    return "".join(f"\n# {say('A likely mistake: {advice}', advice=x)}" for x in texts if x)


def _headed(title: str, marks: float, texts: list[str]) -> str:
    heading = [title and tag("b", escape(title)), escape(marks_text(marks)) if marks else ""]
    parts = [" · ".join(filter(None, heading)), *texts]
    return "\n\n".join(map(portable_html, filter(None, parts)))


def _between(mark: str, code: str) -> str:
    return f"\n### BEGIN {mark}\n{code}\n### END {mark}"


def _graded(
    name: str,
    role: str = "",
    locked: bool = False,
    solution: bool = False,
    points: float | None = None,
) -> dict[str, Any]:
    """A cell's metadata, which names it by its block and its `role` there."""
    if not name.isascii():  # as nbgrader wants it
        name = hashlib.sha256(name.encode()).hexdigest()[:12]
    nbgrader = {
        "schema_version": 3,
        "grade_id": f"{name}--{role}" if role else name,
        "grade": points is not None,
        "solution": solution,
        "locked": locked,
        "task": False,
    } | ({} if points is None else {"points": points})
    return {"nbgrader": nbgrader, "deletable": False} | ({"editable": False} if locked else {})
