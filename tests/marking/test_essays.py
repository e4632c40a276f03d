from pathlib import Path

import openpyxl
import pytest

from tests.marking.support import ESSAY, QUIZZES, column, feedback_of, hand_in, rows_in, save_rows
from tests.support.courses import write_course

ADAS = '=Pure, "quite"; pure.\nNo question is left.'


@pytest.fixture
def rows(mark):
    write_course(".", QUIZZES + ESSAY)
    hand_in("a.json", "Ada", "007", sum="2", why=ADAS)
    hand_in("b.json", "李雷", "008", why="叶子是纯的。\0")
    hand_in("c.json", "Cy", "009", sum="2")
    assert "2 answers are still unmarked" in mark()
    return rows_in("essays.csv")


def test_each_essay_has_a_row_with_its_rubric_and_the_total_says_that_it_waits(rows):
    assert [row["answer"] for row in rows] == ["'" + ADAS, "叶子是纯的。"]
    assert rows[0]["rubric"] == "• Its leaves are pure.\n• No question is left."
    assert (rows[0]["marks"], rows[0]["out of"], rows[0]["comment"]) == ("", "3", "")
    assert column("unmarked") == {"Ada": "why", "Cy": "", "李雷": "why"}
    assert column("why") == {"Ada": "", "Cy": "0", "李雷": ""}
    assert "Still to be marked: 3" in feedback_of("Ada")


@pytest.mark.parametrize(
    ("encoding", "delimiter"), [("utf-8", ","), ("gb18030", ";"), ("utf-16", "\t")]
)
def test_marks_come_back_from_a_sheet_that_was_sorted_and_saved(mark, rows, encoding, delimiter):
    rows[0] |= {"marks": "2,5", "comment": "Good <b>", "number": "7"}
    rows[1] |= {"marks": "0", "comment": "请再想一想为什么。", "number": "8"}
    save_rows("essays.csv", rows[::-1], encoding, delimiter=delimiter)
    saved = Path("out/essays.csv").read_bytes()
    assert "unmarked" not in mark()
    assert column("marks") == {"Ada": "4.5", "Cy": "2", "李雷": "0"}
    assert "Good &lt;b&gt;" in feedback_of("Ada")
    assert "请再想一想为什么。" in feedback_of("李雷")
    assert Path("out/essays.csv").read_bytes() == saved


def test_late_files_add_rows_and_nothing_that_was_typed_is_lost_or_moved(mark, rows):
    typed = [row | {"marks": "3", "comment": "- fine", "Marker": "JK"} for row in rows]
    save_rows("essays.csv", [*typed, {"comment": "Ask about Cy."}])
    hand_in("a2.json", "Ada", "007", saved=2, sum="2", why="Another essay.")
    hand_in("d.json", "Di", "010", why="Late.")
    mark()
    assert column("why") == {"Ada": "", "Cy": "0", "Di": "", "李雷": "3"}
    names = ("student", "marks", "comment", "Marker", "status")
    assert [tuple(map(row.get, names)) for row in rows_in("essays.csv")] == [
        ("Ada", "", "", "", ""),
        ("Di", "", "", "", ""),
        ("李雷", "3", "'- fine", "JK", ""),
        ("Ada", "3", "'- fine", "JK", "no longer counts"),
        ("", "", "Ask about Cy.", "", ""),
    ]
    Path("in/a2.json").unlink()
    mark()
    assert column("why")["Ada"] == "3"
    assert ">- fine<" in feedback_of("Ada")


@pytest.mark.parametrize("cell", ["4", "-1", "02. Mai", "2/3"])
def test_what_is_no_mark_is_named_and_stays_unmarked(mark, rows, cell):
    save_rows("essays.csv", [rows[0] | {"marks": cell}, rows[1]])
    assert f"Ada (007): “{cell}” in essays.csv is no mark from 0 to 3" in mark()
    assert column("unmarked")["Ada"] == "why"


def test_a_workbook_beside_the_sheet_is_read_unless_they_disagree(mark, rows):
    book = openpyxl.Workbook()
    for row in (["Essays"], list(rows[0]), list((rows[0] | {"marks": 1.5}).values())):
        book.active.append(row)
    book.save("out/essays.xlsx")
    mark()
    assert column("why")["Ada"] == "1.5"
    save_rows("essays.csv", [rows[0] | {"marks": "2"}, rows[1]])
    assert "has both “2” and “1.5” as its marks" in mark(status=1)


def test_a_sheet_without_its_keys_is_left_as_it_is(mark, rows):
    save_rows("essays.csv", [{"student": "Ada", "marks": "2"}])
    assert "has lost its column `key`" in mark(status=1)
    assert rows_in("essays.csv") == [{"student": "Ada", "marks": "2"}]


def test_an_essay_that_a_spreadsheet_garbled_comes_back_until_it_is_marked(mark, rows):
    save_rows("essays.csv", [rows[0] | {"marks": "1"}, rows[1] | {"answer": "??????"}])
    mark()
    found = [(row["answer"], row["marks"]) for row in rows_in("essays.csv")]
    assert found == [("'" + ADAS, "1"), ("叶子是纯的。", "")]


def test_an_essay_of_figures_alone_cannot_become_a_date(mark, rows):
    hand_in("c.json", "Cy", "009", why="1/2")
    mark()
    assert rows_in("essays.csv")[1]["answer"] == "“1/2”"
