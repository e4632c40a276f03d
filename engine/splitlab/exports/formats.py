"""The formats of `splitlab export`.

The format NAME is the module `splitlab.exports.NAME`. Its `write(request: Request) -> str` writes
the output, and says in a line what that holds. It raises ExportError or CourseError.
"""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Format:
    about: str
    output: str  # as the help shows it; the ending, if it has one, is required
    shows_answers: bool = False
    """Whether students can read the answers in it. If so, it takes a draft only by name."""
    holds: tuple[str, ...] = ()
    """What it writes into a folder, which may hold other things, as lines of a `.gitignore`."""


HANDOUT = (
    "/worksheets/**/*.html",
    "/keys/**/*-key.html",
    "/**/*-all-worksheets.html",
    "/**/*-all-keys.html",
    "/earlier/*/worksheets/**",
    "/earlier/*/keys/**",
    "/**/.splitlab-handout-*",
)

NOTEBOOKS = ("/source/*.ipynb",)

FORMATS = {
    "scorm": Format("live lessons, as one SCORM 1.2 package", "FILE.zip", shows_answers=True),
    "moodle": Format("the quizzes, as a question bank in Moodle XML", "FILE.xml"),
    "qti": Format("the quizzes, as a QTI 1.2 package for Canvas", "FILE.zip"),
    "handout": Format("a worksheet and a key for each variant, to print", "FOLDER", holds=HANDOUT),
    "notebook": Format("the labs, for students and for nbgrader", "FOLDER", holds=NOTEBOOKS),
}
