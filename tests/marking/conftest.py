from pathlib import Path

import pytest

from splitlab.cli import main
from tests.marking.support import QUIZZES
from tests.support.courses import write_course


@pytest.fixture
def mark(tmp_path, monkeypatch, capsys):
    """Runs the command on in/, in a course that a test may write again. Gives all that it said."""
    monkeypatch.chdir(write_course(tmp_path, QUIZZES))
    Path("in").mkdir()

    def run(*arguments, files=("in",), lesson="lesson", status=0):
        found = main(["mark", lesson, *map(str, files), "-o", "out", *arguments])
        said = "".join(capsys.readouterr())
        assert found == status, said
        return said

    return run
