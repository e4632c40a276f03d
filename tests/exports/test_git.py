"""What the real `git add -A` takes after an export."""

import subprocess

import pytest

from splitlab.cli import main
from tests.support.courses import write_course

LESSON = "# Exam\n\n```quiz\nquestion: How many?\nanswer: {}\nwhy: SECRET.\n```\n"
PLACES = [
    ("moodle", "bank.xml"),
    ("moodle", "exam [4821] *.xml"),
    ("qti", "out/4821/#题库.zip"),
    ("handout", "paper-4821"),
    ("handout", "."),
    ("handout", "keys"),
    ("moodle", "../beside.xml"),
]


def git(*words):
    return subprocess.run(["git", *words], capture_output=True, check=True).stdout.decode()


def added():
    git("add", "-A", ":/")
    return set(git("ls-files", "-z", "--full-name", ":/").split("\0"))


def export(kind, place, *words):
    return main(["export", kind, "-o", place, "--seed", "4821", *words])


@pytest.fixture
def course(tmp_path, monkeypatch):
    files = {"keys/mine.txt": "The author's own."}
    monkeypatch.chdir(write_course(tmp_path / "course", {"week/exam": LESSON.format(1)}, files))
    return tmp_path / "course"


@pytest.mark.parametrize(("kind", "place"), PLACES)
@pytest.mark.parametrize("own_rules", [None, b"/site/\r\n*.log"])
def test_git_takes_no_answer_and_no_seed(course, kind, place, own_rules):
    if own_rules:
        (course / ".gitignore").write_bytes(own_rules)
        (course / "a.log").touch()
    git("init", "..")
    before = added()
    git("rm", "-r", "--cached", ".")
    for answer in (2, 3):  # the second moves a handout's keys aside
        (course / "lessons/week/exam.md").write_text(LESSON.format(answer))
        assert export(kind, place) == 0
    assert before <= added() <= before | {".gitignore", "course/.gitignore"}
    assert "4821" not in git("diff", "--cached")
    assert git("diff", "--cached").count("splitlab export") <= 1


def test_a_course_that_becomes_a_repository_later(course):
    assert export("moodle", "bank.xml") == export("handout", "paper") == 0
    git("init")
    assert not [name for name in added() if "bank" in name or "paper" in name]


def test_a_folder_that_git_will_not_see_gets_no_extra_file(course):
    assert export("moodle", "../desktop/bank.xml") == 0
    assert [path.name for path in (course.parent / "desktop").iterdir()] == ["bank.xml"]


@pytest.mark.parametrize(("kind", "place"), [("moodle", "bank.xml"), ("handout", "paper")])
def test_an_export_that_git_has_already_is_not_renewed(course, capsys, kind, place):
    git("init")
    assert export(kind, place, "--in-git") == 0
    assert any(name.startswith(place) for name in added())
    (course / "lessons/week/exam.md").write_text(LESSON.format(2))
    assert export(kind, place) == 1
    assert "git rm -r --cached" in capsys.readouterr().err
    assert git("diff", "--name-only").split() == ["lessons/week/exam.md"]
    git("rm", "-r", "--cached", place)
    assert export(kind, place) == 0
    assert not any(name.startswith(place) for name in added())
