import pytest

from splitlab.grading import process


@pytest.fixture
def grader(monkeypatch):
    monkeypatch.setattr(process, "GRACE_SECONDS", 0.3)
    grader = process.GraderProcess()
    yield grader
    grader.close()


@pytest.mark.parametrize(
    ("code", "failure"),
    [("sum(range(10**12))", TimeoutError), ("import os\nos._exit(1)", ChildProcessError)],
)
def test_a_process_that_hangs_or_dies_is_replaced(grader, code, failure):
    with pytest.raises(failure):
        grader.grade({"code": code, "seconds": 0.2})
    assert grader.grade({"code": "import os\nos.write(1, b'x')", "seconds": 5})["value"] == "1"
