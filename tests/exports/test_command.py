"""What all formats share: which lessons, where to, and the warning of published answers."""

import pytest

from splitlab.cli import main
from splitlab.course.course import Course
from splitlab.exports.request import ExportError, chosen_lessons
from tests.exports.homework import DRAFT, HOMEWORK, export, write_homework
from tests.support.courses import CHECKOUT, write_course

FORMATS = ["moodle", "qti", "handout"]


@pytest.fixture
def course(tmp_path, monkeypatch):
    names = ["01-cuts", "02-rings", "week/02-rings", "week/sums", "zh/01-cuts"]
    monkeypatch.chdir(write_course(tmp_path, dict.fromkeys(names, "# Title")))
    return Course(tmp_path)


@pytest.mark.parametrize(
    "name", ["lessons/01-cuts.md", "./lessons/01-cuts.md", "01-cuts", "01", "1", "cuts"]
)
def test_a_lesson_goes_by_file_name_or_number(course, name):
    assert chosen_lessons(course, [name]) == ["lessons/01-cuts.md"]


def test_a_folder_is_its_lessons_in_the_order_of_the_course(course):
    assert chosen_lessons(course, ["week/", "sums", "1"]) == [
        "lessons/01-cuts.md", "lessons/week/02-rings.md", "lessons/week/sums.md",
    ]  # fmt: skip


def test_a_number_is_a_lesson_s_before_it_is_an_assignment_s(tmp_path):
    names = ["1-start/01-a", "week2/02-b", "03-c", *(f"assignments/{n}-hw" for n in (1, 2, 3, 4))]
    course = Course(write_course(tmp_path, dict.fromkeys([*names, "labs/4-lab"], "# Title")))
    assert set(chosen_lessons(course, ["1", "2", "3"])) == {f"lessons/{n}.md" for n in names[:3]}
    assert chosen_lessons(course, ["assignments/2"]) == ["lessons/assignments/2-hw.md"]
    with pytest.raises(ExportError, match="Name one"):
        chosen_lessons(course, ["4"])


def test_the_manual_s_numbers_name_the_first_lessons_of_splitlab_s_course():
    chosen = chosen_lessons(Course(CHECKOUT), ["1", "2", "3"])
    assert [uri.rpartition("/")[2][:3] for uri in chosen] == ["01-", "02-", "03-"]


@pytest.mark.parametrize(
    ("name", "advice"),
    [("01-cust", "`01-cuts`"), ("rings", "Name one"), ("lessons/zh/01-cuts.md", "--language zh")],
)
def test_an_unclear_name_gets_advice(course, name, advice):
    with pytest.raises(ExportError, match=advice):
        chosen_lessons(course, [name])


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        ("moodle -o mkdocs.yml", "ends in `.xml`"),
        ("qti -o docs/bank.zip", "could publish the answers"),
        ("handout -o lessons/paper", "could publish the answers"),
        ("handout -o mkdocs.yml", "Give `-o` a folder"),
        ("qti -o a.zip --language fr", "no translation `fr`"),
    ],
)
def test_a_wrong_place_or_language_is_refused(course, capsys, words, advice):
    assert main(["export", *words.split()]) == 1
    assert advice in capsys.readouterr().err


@pytest.mark.parametrize("kind", FORMATS)
def test_published_answers_are_told(tmp_path, capsys, kind):
    export(write_homework(tmp_path, 2), kind)
    assert "all problems of lessons/hw.md are published" in capsys.readouterr().err
    export(tmp_path, kind, "--seed", "7")
    assert "are published" not in capsys.readouterr().err
    export(write_homework(tmp_path, 2, **DRAFT), kind)
    assert "are published" not in capsys.readouterr().err


def test_a_seed_does_not_hide_a_quiz_that_never_varies(tmp_path, capsys):
    with (write_homework(tmp_path, 2) / "lessons/hw.md").open("a") as lesson:
        lesson.write("```quiz\nquestion: How many?\nanswer: 2\nwhy: So.\n```\n")
    export(tmp_path, "moodle", "--seed", "7")
    assert "1 of the 7 problems" in capsys.readouterr().err


def test_a_draft_that_copies_a_published_page_is_told(tmp_path, capsys):
    practice = {"lessons/practice.md": HOMEWORK.replace("COUNT", "1")}
    export(write_homework(tmp_path, 2, practice, **DRAFT), "moodle", "hw")
    told = capsys.readouterr().err
    assert "3 of the 6 problems of lessons/hw.md" in told and "lessons/practice.md" in told


@pytest.mark.parametrize("kind", ["moodle", "qti"])
def test_a_mistake_leaves_the_last_export_as_it_was(tmp_path, capsys, kind):
    output = export(write_homework(tmp_path, 1), kind)
    before = output.read_bytes()
    (tmp_path / "lessons/next.md").write_text("```quiz\nquestoin: What?\n```\n")
    export(tmp_path, kind, status=1)
    assert "lessons/next.md:2:" in capsys.readouterr().err
    assert output.read_bytes() == before
    export(tmp_path, kind, "hw")  # which needs no other page
