import csv
import io
import random
from pathlib import Path

import openpyxl
import pytest

from splitlab.marking.sheets import read_sheet
from tests.marking.support import ESSAY, QUIZZES, file_of, hand_in, rows_in, zipped
from tests.support.courses import write_course

# <1> and <2> stand where the marks of Ada and of 李雷 belong.
MOODLE = """\
"First name","Last name","ID number",Institution,"Email address","Assignment: Essay (Real)",\
"Assignment: Homework 1 (Real)","Course total (Real)","Last downloaded from this course"
Ada,King,007,"Here, there",a@example.org,-,<1>,-,1799100000
雷,李,8,,b@example.org,-,<2>,-,1799100000
Mo,Gone,9,,c@example.org,-,-,-,1799100000
"""
WORKSHEET = """\
\ufeffIdentifier,"Full name","ID number",Status,Grade,"Maximum Grade","Grade can be changed"
"Participant 71","Ada King",007,Submitted,<1>,3.00,Yes
"Participant 72",李雷,8,Submitted,<2>,3.00,Yes
"Participant 73","Mo Gone",9,"No submission",,3.00,Yes
"""
CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (41),First sheet (42),Current Score\r
,,,,,,Manual Posting,\r
    Points Possible,,,,,10.00,3.00,(read only)\r
"King, Ada",71,7,aking,ML,9.50,<1>,95.00\r
"李, 雷",72,8,lli,ML,8.00,<2>,80.00\r
"Gone, Mo",8,9,mgone,ML,,,\r
"Student, Test",99,,0a1b,ML,,,"""
GERMAN = """\
Vorname;Nachname;Matrikelnummer;Homework 1;Summe
Ada;King;7;<1>;1,50
雷;李;8;<2>;
Mo;Gone;9;;
"""


def roster(text, blank="", encoding="utf-8"):
    Path("roster.csv").write_bytes(
        text.replace("<1>", blank).replace("<2>", blank).encode(encoding)
    )
    return "--roster", "roster.csv"


def filled(text, first, second, encoding="utf-8"):
    wanted = text.replace("<1>", first).replace("<2>", second).encode(encoding)
    return Path("out/roster.csv").read_bytes() == wanted


@pytest.fixture
def two(mark):
    hand_in("a.json", "Ada King", "007", sum="2", end="leaf")
    hand_in("b.json", "李雷", "8", end="leaf")


@pytest.mark.parametrize(
    ("text", "blank", "encoding"),
    [
        (MOODLE, "-", "utf-8"),
        (WORKSHEET, "", "utf-8"),
        (CANVAS, "", "utf-8"),
        (GERMAN, "", "utf-16"),
    ],
    ids=["Moodle", "worksheet", "Canvas", "German"],
)
def test_an_export_comes_back_byte_for_byte_with_one_column_filled(
    mark, two, text, blank, encoding
):
    hand_in("c.json", "Un Known", "71", sum="2")
    said = mark(*roster(text, blank, encoding))
    assert filled(text, "3", "1", encoding)
    assert "Un Known (71): Unknown" in said
    (missing,) = [line for line in said.splitlines() if "Missing" in line]
    assert "Gone" in missing


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (WORKSHEET, ["Ada King_71_assignsubmission_file/a", "李雷_72_assignsubmission_file/a"]),
        (CANVAS, ["kingada_71_500_a.json", "_LATE_72_501_a.json"]),
    ],
    ids=["Moodle", "Canvas"],
)
def test_the_uploader_counts_and_not_what_they_typed(mark, text, names):
    files = [file_of("Ada King", "007", sum="2", end="leaf"), file_of("Ada King", "007", sum="2")]
    Path("all.zip").write_bytes(zipped(dict(zip(names, files))))
    assert "whose number is 8" in mark(*roster(text), files=["all.zip"])
    assert filled(text, "3", "2")


def test_no_match_is_guessed(mark):
    hand_in("a.json", "Ada King", "", sum="2")
    hand_in("b.json", "Mo Gone", "8", sum="2")
    hand_in("c.json", "One", "7", sum="2")
    hand_in("notes_72_1_d.json", "Two", "7", sum="2")
    said = mark(*roster(CANVAS))
    assert filled(CANVAS, "", "")
    assert "this is the number of 李, 雷" in said
    assert said.count("Another file claims the row of King, Ada") == 2


def test_a_total_that_waits_for_an_essay_does_not_go_in(mark, two):
    write_course(".", QUIZZES + ESSAY)
    hand_in("a.json", "Ada King", "007", sum="2", why="Pure.")
    said = mark(*roster(CANVAS))
    assert filled(CANVAS, "", "1")
    assert "1 more will go in" in said
    assert "The marks are out of 6, but that column is out of 3" in said


def test_a_doubtful_column_is_asked_for_and_anothers_marks_are_never_replaced(mark, two):
    text = MOODLE.replace("Homework 1", "Trees")
    assert "Name one with `--column`" in mark(*roster(text, "-"), status=1)
    mark(*roster(text, "-"), "--column", "trees")
    assert filled(text, "3", "1")
    assert "a new column" in mark(*roster(CANVAS, "2.00"))
    found = [(row["First sheet (42)"], row["Homework 1"]) for row in rows_in("roster.csv")]
    assert found[1:5] == [("3.00", "3"), ("2.00", "3"), ("2.00", "1"), ("", "")]


def test_a_later_export_is_filled_in_the_same_column_and_not_in_the_next_assignments(mark, two):
    assert "Name one" in mark(*roster(CANVAS.replace("First sheet", "Sheet 2")), status=1)
    mark(*roster(CANVAS))
    later = CANVAS.replace("9.50", "").replace("8.00", "")
    assert "The roster had “2”, and now has 3" in mark(*roster(later, "2"))
    assert filled(later, "3", "1")


def test_a_workbook_comes_back_as_csv(mark, two):
    book = openpyxl.Workbook()
    for row in (["Class of 2027"], ["学号", "姓名"], [7, "Ada King"], [8, "李雷"]):
        book.active.append(row)
    book.save("class.xlsx")
    mark("--roster", "class.xlsx")
    lines = Path("out/roster.csv").read_text("utf-8").splitlines()
    assert lines[1:] == ["学号,姓名,Homework 1", "7,Ada King,3", "8,李雷,1"]


def test_a_sheet_reads_as_the_csv_module_wrote_it_and_only_the_cell_changes(tmp_path):
    chance = random.Random(0)
    for _ in range(200):
        cells = ("".join(chance.choices('a,;"\n\t李', k=chance.randrange(4))) for _ in range(99))
        rows = [["key", "marks", "c"], *([next(cells) for _ in range(3)] for _ in range(4))]
        dialect = {"delimiter": chance.choice(",;\t"), "quoting": chance.randrange(2)}
        text = io.StringIO()
        csv.writer(text, **dialect).writerows(rows)
        (tmp_path / "a.csv").write_bytes(text.getvalue().encode("utf-8-sig"))
        sheet = read_sheet(tmp_path / "a.csv", lambda names: "key" in names)
        assert sheet.rows == rows
        assert sheet.with_column(1, {}) == (tmp_path / "a.csv").read_bytes()
        rows[2][1] = "2,5"
        changed = sheet.with_column(1, {2: "2,5"}).decode("utf-8-sig")
        assert list(csv.reader(io.StringIO(changed), **dialect)) == rows


def test_a_mistyped_number_gives_no_mark_to_whoever_has_it(mark):
    hand_in("a.json", "Ada M. King", "9", sum="2")
    hand_in("b.json", "Li Lei", "8", end="leaf")
    assert "this is the number of Gone, Mo" in mark(*roster(CANVAS))
    assert filled(CANVAS, "", "1")


def test_a_student_whose_upload_is_damaged_is_not_called_missing(mark, two):
    Path("in/gonemo_8_500_a.json").write_text("{")
    said = mark(*roster(CANVAS), status=1)
    assert "Gone, Mo (9): No mark. What they uploaded was left out." in said
    assert "Missing" not in said


def test_numbers_that_a_spreadsheet_has_rounded_are_named_as_the_cause(mark, two):
    assert "such as 2.03E+11" in mark(*roster(MOODLE.replace("007", "2.03E+11"), "-"))


def test_canvas_columns_may_be_moved(mark, two):
    text = "ID,Student,SIS User ID,Section,Sheet (4)\n,Points Possible,,,3\n71,Ada King,7,A,<1>\n"
    assert "Missing" not in mark(*roster(text))
    assert filled(text, "3", "")


@pytest.mark.parametrize("listed", ["20270001", "20270001.0", '"20,270,001"', "2027/0001"])
def test_a_numbers_punctuation_makes_no_difference(mark, listed):
    hand_in("a.json", "Ada King", "2027-0001", sum="2")
    text = MOODLE.replace("007", listed)
    mark(*roster(text, "-"))
    assert filled(text, "2", "-")
