"""Labs as notebooks: the student's, and nbgrader's source with the marks and the answers."""

from __future__ import annotations

from pathlib import PurePosixPath

from splitlab.course.labs.notebook import source_notebook, student_notebook
from splitlab.course.labs.page import notebook_uri
from splitlab.exports.request import ExportError, Request


def write(request: Request) -> str:
    """Nothing is written unless every lab can be."""
    course, language, notebooks = request.course, request.language, {}
    labs = _by_file_name([uri for uri in request.lessons if course.maker(uri, language).lab])
    if not labs:
        raise ExportError(
            "None of these lessons is a lab. Give one `lab: true` in its front matter."
        )
    for name, uri in labs.items():
        with course.lab(uri, language) as (page, lab):
            notebooks[f"student/{name}"] = student_notebook(lab)
            notebooks[f"source/{name}"] = source_notebook(lab)
        for warning in (*page.warnings, *lab.warnings):
            request.tell(str(warning))
        if not page.translated and language != course.settings.language:
            request.tell(f"{uri} is not translated into {language}. It goes as it is.")
    for name, text in notebooks.items():
        path = request.output / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
    folders = f"{request.output / 'student'}, and with the answers to {request.output / 'source'}"
    return f"Wrote {', '.join(labs)} to {folders}."


def _by_file_name(uris: list[str]) -> dict[str, str]:
    named: dict[str, str] = {}
    for uri in uris:
        name = PurePosixPath(notebook_uri(uri)).name
        if (other := named.setdefault(name, uri)) != uri:
            raise ExportError(
                f"{other} and {uri} would both be {name}. Export each to its own folder."
            )
    return named
