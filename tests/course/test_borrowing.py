"""`uses: LESSON#ID`, as the build sees it."""

import pytest

from splitlab.course.course import findings
from splitlab.publishing.project import Project
from tests.course.support import write_files
from tests.support.adopting import adopt, adopting, install
from tests.support.borrowing import BORROWER, LENDER, LESSONS
from tests.support.courses import write_course

INSTALLED = {f"lessons/1-parts/{name}.md": text for name, text in LESSONS.items()}


def course_in(folder):
    return Project(folder / "mkdocs.yml").course


def borrowed(course, lesson="02-quarters"):
    page = course.render().pages[f"lessons/{lesson}.md"]
    return page.blocks["quarter"].widget.spec["borrowed"]


@pytest.mark.parametrize("name", ["halves", "01-halves", "01-halves.md", "lessons/01-halves"])
def test_a_lesson_is_named_with_or_without_its_number(tmp_path, name):
    write_course(tmp_path, LESSONS | {"02-quarters": BORROWER.replace("halves#", f"{name}#")})
    (half,) = borrowed(course_in(tmp_path))
    assert (half["lesson"], half["places"]) == ("Halves", [["lessons/01-halves", "half"]])


def test_an_edit_of_the_lender_reaches_the_borrower_and_outdates_no_pass(tmp_path):
    course = course_in(write_course(tmp_path, LESSONS))

    def revision():
        return course.render().pages["lessons/02-quarters.md"].blocks["quarter"].revision

    before = revision()
    write_files(tmp_path, {"lessons/01-halves.md": LENDER.replace("x / 2", "0.5 * x")})
    assert "0.5 * x" in borrowed(course)[0]["solution"]
    assert revision() == before


def test_a_renamed_lender_is_still_found_with_the_work_under_its_old_name(tmp_path):
    renamed = "---\nformerly: 01-halves\n---\n" + LENDER
    write_course(tmp_path, {"01-parts": renamed, "02-quarters": BORROWER})
    (half,) = borrowed(course_in(tmp_path))
    assert half["places"] == [["lessons/01-parts", "half"], ["lessons/01-halves", "half"]]


def test_an_adopted_lesson_borrows_from_its_neighbour_whether_that_was_taken_or_not(
    tmp_path, monkeypatch
):
    install(monkeypatch, tmp_path / "installed", INSTALLED)
    namesake = LENDER.replace("x / 2", "x // 2")
    folder = adopt(tmp_path / "course", {"01-halves": namesake, "05-mine": adopting("quarters")})
    (half,) = borrowed(course_in(folder), "05-mine")
    assert "x / 2" in half["solution"]
    assert "places" not in half
    write_files(folder, {"lessons/04-taken.md": adopting("halves")})
    (half,) = borrowed(course_in(folder), "05-mine")
    assert half["places"][0] == ["lessons/04-taken", "half"]


@pytest.mark.parametrize(
    ("lender", "uses", "message"),
    [
        (LENDER, "halfs#half", "No lesson is called `halfs`. Did you mean `halves`?"),
        (LENDER, "halves#halve", "no exercise `halve`. Did you mean `half`?"),
        ("---\nhand_in: true\n---\n" + LENDER, "halves#half", "keeps its solutions from students"),
        ("---\nlab: true\n---\n" + LENDER, "halves#half", "keeps its solutions from students"),
        (LENDER.replace("title: half", "uses: quarters#quarter"), "halves#half", "uses itself"),
        (LENDER.replace("title: half", "timeout: soon"), "halves#half", "has a fault"),
    ],
)
def test_what_cannot_be_borrowed_is_told_at_its_line(tmp_path, lender, uses, message):
    borrower = BORROWER.replace("halves#half", uses)
    course = course_in(write_course(tmp_path, {"01-halves": lender, "02-quarters": borrower}))
    mistakes, _ = findings([course.edition(None)])
    assert [each for each in map(str, mistakes) if "02-quarters.md:5" in each and message in each]
