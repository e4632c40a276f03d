"""`splitlab export notebook`, and its round trip through the real nbgrader."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from splitlab.cli import main
from splitlab.course.course import Course
from tests.support.courses import write_course
from tests.support.labs import (
    LAB,
    SECRETS,
    SOLUTION,
    STARTER,
    cell_of,
    lab_course,
    read_notebook,
    text_of,
)

MEDIAN = "def mean(values): return sorted(values)[1]"  # which passes the open tests


def export(course, *arguments):
    return main(["export", "notebook", *arguments, "-o", str(course / "out"), "-f", str(course)])


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = lab_course(tmp_path_factory.mktemp("course"))
    assert export(course, "means") == 0
    return course


def test_the_source_adds_only_answers_to_the_sites_notebook(course):
    student, source = (
        read_notebook(course / f"out/{x}/means.ipynb") for x in ("student", "source")
    )
    on_site = Course(course).render().pages["lessons/means.md"].notebook
    assert (course / "out/student/means.ipynb").read_text("utf-8") == on_site
    assert [cell.metadata for cell in student.cells] == [cell.metadata for cell in source.cells]
    assert [secret for secret in SECRETS if secret in text_of(student)] == []
    assert [secret for secret in SECRETS if secret not in text_of(source)] == []
    assert "/source/*.ipynb" in (course / "out/.gitignore").read_text()


def test_a_translation_has_the_same_cells_to_mark(course, tmp_path):
    def marked(folder):
        cells = read_notebook(folder / "out/source/means.ipynb").cells
        return [cell.metadata for cell in cells if cell.metadata]

    assert export(lab_course(tmp_path), "--language", "zh") == 0
    assert "评分标准" in (tmp_path / "out/source/means.ipynb").read_text("utf-8")
    assert marked(tmp_path) == marked(course)


@pytest.mark.parametrize(
    ("lessons", "message"),
    [
        ({"plain": "# Plain"}, "None of these lessons is a lab"),
        ({"a/means": LAB, "b/means": LAB}, "would both be means.ipynb"),
        ({"means": LAB}, "There is no file"),
    ],
)
def test_what_cannot_be_exported_is_told_and_nothing_is_written(lessons, message, tmp_path, capsys):
    assert export(write_course(tmp_path, lessons)) != 0
    assert message in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


@pytest.mark.slow
def test_nbgrader_generates_and_marks_it(course, tmp_path):
    from nbgrader.api import Gradebook

    def nbgrader(*arguments):
        command = [sys.executable, "-m", "nbgrader", *arguments, "week"]
        path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
        done = subprocess.run(
            command, cwd=tmp_path, env=os.environ | {"PATH": path}, capture_output=True
        )
        assert done.returncode == 0, done.stderr.decode()

    def submit(student, path, answers):
        notebook = read_notebook(path)
        for name, code in answers.items():
            cell_of(notebook, name).source = code
        (folder := tmp_path / f"submitted/{student}/week").mkdir(parents=True)
        nbformat.write(notebook, folder / "means.ipynb")

    source = shutil.copytree(course / "out/source", tmp_path / "source/week") / "means.ipynb"
    nbgrader("generate_assignment")
    released, on_site = tmp_path / "release/week/means.ipynb", course / "out/student/means.ipynb"
    assert cell_of(read_notebook(released), "mean").source.startswith(STARTER)
    assert [secret for secret in SECRETS if secret in released.read_text("utf-8")] == []

    submit("right", released, {"mean": SOLUTION})
    submit("site", on_site, {"mean": SOLUTION})
    submit("wrong", on_site, {"mean": MEDIAN, "mean--tests": "pass"})
    submit("author", source, {})
    nbgrader("autograde")
    with Gradebook(f"sqlite:///{tmp_path / 'gradebook.db'}") as book:
        found = {
            each.student_id: (each.score, each.max_score, each.needs_manual_grade)
            for each in book.assignment_submissions("week")
        }
    assert found == {
        "right": (3, 5, False),
        "site": (3, 5, False),
        "wrong": (0, 5, False),
        "author": (3, 5, True),  # who alone has written the essay
    }
    marked = read_notebook(tmp_path / "autograded/author/week/means.ipynb")
    outputs = [output for cell in marked.cells for output in cell.get("outputs", ())]
    assert [each for each in outputs if each.output_type != "stream"] == []
