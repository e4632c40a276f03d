"""Worksheets and keys, read from the PDFs that the browser makes of them."""

import re

from tests.exports.homework import best_gains, export, write_homework
from tests.support.browsers import axe
from tests.support.courses import write_course
from tests.support.paper import printed


def test_each_printed_key_answers_its_printed_worksheet(tmp_path, visit):
    paper = export(write_homework(tmp_path, 3), "handout", "--seed", "11")
    page = visit((paper / "hw-all-worksheets.html").as_uri())
    sheets = printed(page)
    assert all(room.bounding_box()["height"] > 100 for room in page.locator(".room").all())
    keys = printed(visit((paper / "hw-all-keys.html").as_uri()))
    assert len(sheets) == 6
    assert len({re.search(r"Set (\w+)( · Variant \d)?$", page)[1] for page in sheets + keys}) == 1
    for number in (1, 2, 3):
        own, key = ([s for s in each if s.endswith(f"Variant {number}")] for each in (sheets, keys))
        assert len(own) == 2 and own[0].startswith("Name Student number")
        assert "4.5 marks" in own[0] and "SEED 11" in key[0] and "11" not in own[0][:80]
        rows = re.findall(r"(\d+) (sun|rain) (calm|windy) (hot|cold) (yes|no)", own[0])
        assert len(rows) == 10
        gain = max(best_gains([["#", "sky", "wind", "heat", "play"], *rows]).values())
        assert f"= {gain:.3f}" in " ".join(key)
        assert f"{gain:.3f}" not in " ".join(own) and "≤" not in " ".join(own)


def test_a_worksheet_reads_on_a_phone(tmp_path, visit):
    paper = export(write_homework(tmp_path, 1), "handout")
    page = visit((paper / "worksheets/hw-01.html").as_uri(), phone=True)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert page.evaluate("[...document.images].every((image) => image.naturalWidth > 300)")
    assert axe(page, "article") == []


def test_no_page_ends_between_a_question_and_its_introduction(tmp_path, visit):
    quiz = "```quiz\nquestion: Question %d?\nessay: true\nlines: %d\nrubric: Any.\n```\n"
    text = "".join(f"Before {n}.\n\n{quiz % (n, 8 + n)}\n" for n in range(8))
    paper = export(write_course(tmp_path, {"hw": f"# Essays\n\n{text}"}), "handout", "hw")
    sheets = printed(visit((paper / "worksheets/hw.html").as_uri()))
    assert len(sheets) > 2
    for sheet in sheets:
        assert re.findall(r"Before (\d)", sheet) == re.findall(r"Question (\d)", sheet)
