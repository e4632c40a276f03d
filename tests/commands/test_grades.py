import csv
import io
import json
import shutil
from pathlib import Path

import pytest

from splitlab.cli import main
from tests.course.support import quiz
from tests.saved_work import release
from tests.support.courses import write_course

SAMPLE = Path(__file__).parents[1] / "saved_work" / "samples" / "progress-v1.json"


@pytest.fixture
def grades(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(*files):
        status = main(["grades", *files])
        printed = capsys.readouterr()
        return status, list(csv.reader(io.StringIO(printed.out.lstrip("\ufeff")))), printed.err

    return run


def hand_in(path, name, id="1", **changes):
    data = json.loads(SAMPLE.read_bytes()) | {"student": {"name": name, "id": id}} | changes
    Path(path).parent.mkdir(exist_ok=True)
    Path(path).write_text(json.dumps(data))
    return path


def test_a_row_for_each_student_and_a_column_for_each_task(grades):
    status, rows, said = grades(hand_in("b.json", "学生"), hand_in("a.json", "One", records=[]))
    assert (status, said) == (0, "")
    assert rows[0][:6] == ["student", "file", "saved", "passed", "tasks", "lessons/01-cut#guess"]
    assert [row[:9] for row in rows[1:]] == [
        ["One", "a.json", "UTC 2027-01-02 09:00", "0", "4", "", "", "", ""],
        ["学生", "b.json", "UTC 2027-01-02 09:00", "1", "4", "passed", "failed", "changed", ""],
    ]


@pytest.mark.parametrize("name", ["=1+1", "+A1", "@SUM(A1)", "-2+3"])
def test_a_name_is_no_formula_in_a_spreadsheet(grades, name):
    assert grades(hand_in("a.json", name))[1][1][0] == "'" + name


@pytest.mark.parametrize("name", ["20270001", "00123", "3/4", "NA"])
def test_a_name_that_is_no_formula_stays_as_typed(grades, name):
    assert grades(hand_in("a.json", name))[1][1][0] == name


def test_bad_files_are_named_and_the_rest_are_read(grades):
    Path("cut.json").write_bytes(SAMPLE.read_bytes()[:500])
    cells = [{"page": "lessons/cells", "block": "q", "revision": "1"}]
    status, rows, said = grades(
        hand_in("other.json", "Three", tasks=cells),
        "cut.json",
        "gone.json",
        hand_in("newer.json", "Four", version=3),
        hand_in("a.json", "One"),
        hand_in("b.json", "Two"),
    )
    assert status == 1
    assert [row[0] for row in rows[1:]] == ["One", "Two"]
    reasons = dict(line.split(": left out. ") for line in said.splitlines())
    assert "damaged" in reasons["cut.json"]
    assert "No such file" in reasons["gone.json"]
    assert "newer version" in reasons["newer.json"]
    assert "another course" in reasons["other.json"]


def test_one_students_files_share_a_row_with_the_best_of_each(grades):
    later = hand_in("later.json", "one ", records=[], saved=1798966800000)
    _, rows, said = grades(hand_in("first.json", "One"), later, "first.json")
    assert [row[1:4] for row in rows[1:]] == [
        ["later.json; first.json", "UTC 2027-01-03 09:00", "1"]
    ]
    assert said == ""


def test_namesakes_and_the_nameless_keep_their_own_rows(grades):
    files = [hand_in("a.json", "One", "1"), hand_in("b.json", "One", "2")]
    status, rows, said = grades(*files, hand_in("c.json", ""), hand_in("d.json", ""))
    assert (status, len(rows)) == (0, 5)
    assert said.count("has this name too") == said.count("gave no name") == 2


def test_a_file_from_before_the_course_grew(grades):
    first_week = json.loads(SAMPLE.read_bytes())["tasks"][:2]
    early = hand_in("class/a.json", "One", tasks=first_week, saved=0)
    status, rows, _ = grades(str(Path(early).parent), hand_in("b.json", "Two"))
    assert status == 0
    assert rows[1][3:9] == ["1", "4", "passed", "failed", "changed", ""]


def test_no_readable_file_gives_no_table(grades):
    status, rows, said = grades(".")
    assert (status, rows) == (1, [])
    assert "No progress file could be read" in said


def of_today(path, name, revisions, work, number="", id="1", saved=0, formerly=()):
    """`revisions` are the course's, by block. `work` gives each block's revision and score."""
    formerly = [{"page": page, "block": "a"} for page in formerly]
    tasks = [
        {"page": "new" if formerly else "p", "block": b, "revision": r, "formerly": formerly}
        for b, r in revisions.items()
    ]
    records = []
    for block, (revision, *score) in work.items():
        scores = {revision: dict(zip(["result", "attempts", "answer_seen"], score))}
        record = {"version": 2, "kind": "quiz", "current": None, "aside": [], "scores": scores}
        records.append({"page": "p", "block": block, "record": record})
    student = {"name": name, "number": number, "id": id, "exported": saved}
    return hand_in(
        path, name, version=2, student=student, saved=saved, tasks=tasks, records=records
    )


PASS = {"a": ("old", "passed", 1, False)}


@pytest.mark.parametrize("clocks", [(0, 5), (5, 0)])
def test_no_students_clock_decides_for_another(grades, clocks):
    work = PASS | {"homework": ("r", "passed", 1, False)}
    early = of_today("a.json", "One", {"a": "old"}, PASS, saved=clocks[0])
    late = of_today("b.json", "Two", {"a": "new", "homework": "r"}, work, saved=clocks[1])
    status, rows, said = grades(early, late)
    assert [row[3:7] for row in rows] == [
        ["passed", "tasks", "p#a", "p#homework"],
        ["1", "2", "passed", ""],
        ["1", "2", "changed", "passed"],
    ]
    assert (status, "run this in the course's folder" in said) == (0, True)


def test_in_a_courses_folder_the_tasks_are_the_courses(grades, tmp_path):
    write_course(tmp_path, {"1": f"---\nformerly: docs/p\n---\n{quiz('a')}{quiz('new')}"})
    file = of_today("in/a.json", "One", {"a": "old", "deleted": "x"}, PASS)
    status, rows, said = grades(file)
    assert [row[3:7] for row in rows] == [
        ["passed", "tasks", "lessons/1#a", "lessons/1#new"],
        ["0", "2", "changed", ""],
    ]
    assert (status, said) == (0, "Not counted, as the course does not publish them: p#deleted.\n")
    assert grades(hand_in("other.json", "Two"))[1][1][3:5] == ["1", "4"]  # another course's
    Path("lessons/2.md").write_text("```quiz\nquestion: Why?\n```\n")
    status, rows, said = grades(file)
    assert (status, rows) == (1, [])
    assert "lessons/2.md:1" in said


def test_attempts_and_answers_seen_have_columns_of_their_own(grades):
    work = {"a": ("r", "passed", 3, True), "b": ("r", "failed", 1, False)}
    _, (header, row), _ = grades(of_today("a.json", "One", {"a": "r", "b": "r"}, work, "A7"))
    assert dict(zip(header[5:], row[5:], strict=True)) == {
        "p#a": "passed",
        "p#b": "failed",
        "number": "A7",
        "p#a attempts": "3",
        "p#a answer seen": "yes",
        "p#b attempts": "1",
        "p#b answer seen": "",
        "p marks": "1",
        "p out of": "2",
        "marks": "1",
        "marks unaided": "0",
        "out of": "2",
    }


def with_variants(path, dealt, passed, time, marks=0.1):
    """A file that was dealt one of three variants, and passed both tasks of some."""
    asked = {"page": "p", "revision": "r1", "variants": ["r1", "r2", "r3"]}
    tasks = [asked | {"block": "a", "marks": marks}, asked | {"block": "b", "marks": 0.2}]
    blank = {"version": 2, "kind": "quiz", "current": None, "aside": [], "scores": {}}
    deal = {"revision": "dealt", "time": time, "passed": False, "snapshot": {"variant": dealt}}
    score = {"result": "passed", "attempts": 1, "answer_seen": False}
    records = [{"page": "p", "block": "~variant", "record": blank | {"current": deal}}] + [
        {"page": f"p~{k}", "block": block, "record": blank | {"scores": {f"r{k}": score}}}
        for k in passed
        for block in "ab"
    ]
    return hand_in(path, "One", version=2, tasks=tasks, records=records)


@pytest.mark.parametrize(
    ("computers", "variant", "marks"),
    [
        ([(2, [2])], "2", "0.3"),
        ([(2, [1, 3])], "2", "0"),  # practice
        ([(1, []), (3, [3])], "3", "0.3"),  # the first was only opened
        ([(2, [2]), (3, [3])], "2", "0.3"),
        ([(4, []), ("x", [])], "4", "0"),
        ([(4, [4]), (1, [])], "4", "0.3"),  # the author has lowered `variants` since
    ],
)
def test_marks_come_from_the_best_variant_that_was_dealt(grades, computers, variant, marks):
    files = [with_variants(f"{at}.json", *each, time=at) for at, each in enumerate(computers)]
    _, (header, row), _ = grades(*files)
    found = dict(zip(header, row, strict=True))
    assert (found["p variant"], found["marks"], found["out of"]) == (variant, marks, "0.3")


@pytest.mark.parametrize("marks", ["2", -1, True, 1e9, float("nan"), None])
def test_a_file_with_bad_marks_is_left_out(grades, marks):
    status, _, said = grades(
        with_variants("a.json", 1, [], 0), with_variants("b.json", 1, [], 0, marks)
    )
    assert status == 1
    assert said.startswith("b.json: left out. This progress file is damaged.")


def test_grades_follow_a_renamed_lesson(grades):
    before = [of_today(f"{name}.json", name, {"a": "old"}, PASS) for name in ("One", "Three")]
    after = of_today("b.json", "Two", {"a": "old"}, {}, saved=5, formerly=["p"])
    status, rows, _ = grades(*before, after)
    assert (status, [row[5] for row in rows]) == (0, ["new#a", "passed", "passed", ""])


def test_a_student_number_joins_computers_and_parts_namesakes(grades):
    files = [
        of_today(f"file-{at}.json", name, {"a": "old"}, PASS, number, id)
        for at, (name, number, id) in enumerate(
            [
                ("One", "A1", "x"),
                ("One", "a1", "y"),
                ("One", "", "y"),
                ("One", "A2", "x"),
                ("Two", "A2", "z"),
            ]
        )
    ]
    _, rows, said = grades(*files)
    assert [sorted(row[1].split("; ")) for row in rows[1:]] == [files[:3], files[3:4], files[4:]]
    assert said.count("has this student number too") == 2


def test_a_file_of_release_0_1_counts_beside_todays(grades):
    old = json.loads(release.PROGRESS_FILE.read_bytes())
    assert grades(str(release.PROGRESS_FILE))[1][1][3:5] == ["9", "17"]
    kinds = {entry["block"]: entry["record"]["kind"] for entry in old["records"]}
    tasks = [
        task | {"formerly": []} | ({} if kinds.get(task["block"]) == "quiz" else {"revision": "2"})
        for task in old["tasks"]
    ]
    today = hand_in("b.json", "Two", version=2, tasks=tasks, records=[], saved=0)
    assert grades(today, str(release.PROGRESS_FILE))[1][2][3:5] == ["9", "17"]


def test_the_table_can_go_to_a_file_but_never_over_another(grades):
    file = hand_in("class/a.json", "学生")
    for _ in range(2):
        assert grades("class", "-o", "class/grades.csv") == (0, [], "")
    assert "学生" in Path("class/grades.csv").read_text("utf-8-sig")
    table = Path("class/grades.csv").read_bytes()
    Path("roster.csv").write_bytes(b"student,number\n\xe5sa,1\n")
    Path("annotated.csv").write_bytes(table.replace(b"out of", b"out of,comment"))
    for other in (file, "roster.csv", "annotated.csv"):
        before = Path(other).read_bytes()
        assert "is no table that this command wrote" in grades("class", "-o", other)[2]
        assert Path(other).read_bytes() == before
    assert "cannot be written" in grades(file, "-o", "no/such/folder.csv")[2]


def test_one_huge_text_does_not_cost_a_student_their_row(grades):
    status, rows, _ = grades(hand_in("a.json", "One", course="x" * 6_000_000))
    assert (status, rows[1][3]) == (0, "1")


def test_the_table_is_not_passed_off_as_a_workbook(grades):
    status, _, said = grades(hand_in("a.json", "One"), "-o", "grades.XLSX")
    assert (status, Path("grades.XLSX").exists()) == (1, False)
    assert "ends in `.csv`" in said


def test_an_archive_is_to_be_unpacked(grades):
    hand_in("in/a.json", "One")
    status, _, said = grades(shutil.make_archive("submissions", "zip", "in"))
    assert status == 1
    assert "submissions.zip: left out. Unpack it, and give its folder." in said
