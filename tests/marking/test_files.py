import random
import zipfile
from pathlib import Path

import pytest

from splitlab.marking import files
from splitlab.marking.report import Report
from splitlab.marking.uploaders import uploader_of
from tests.marking.support import column, file_of, hand_in, rows_in, zipped

ADA = file_of("Ada", "1", sum="2")


@pytest.mark.parametrize(
    ("path", "found"),
    [
        ("a.zip/Ada King_12_assignsubmission_file_/x.json", ("Moodle", "Ada King", "12")),
        ("李雷_12_assignsubmission_file/bo_1_2_x.json", ("Moodle", "李雷", "12")),
        ("in\\Ada King_12_assignsubmission_file_x.json", ("Moodle", "Ada King", "12")),
        ("kingada_LATE_12_345_lesson-1-Ada-1.json", ("Canvas", "kingada", "12")),
        ("_12_345_x.zip/x.json", ("Canvas", "", "12")),
        ("ml_2027_1_homework/lesson-1-Ada.json", None),
    ],
)
def test_a_download_names_who_uploaded_each_file(path, found):
    assert uploader_of(path) == found


def test_what_cannot_be_marked_is_named_and_the_rest_is_marked(mark):
    bad = {
        "cut.json": ADA[:90],
        "empty.json": b"",
        "deep.json": b"[" * 100_000,
        "other.json": file_of("Cy", "3", page="lessons/other"),
        "essay.docx": zipped({"[Content_Types].xml": ""}),
        "cut.zip": zipped({"a.json": ADA})[:60],
        "bomb.zip": zipped({f"{n}.json": bytes(9_000_000) for n in range(3)}),
        "huge.json": bytes(21_000_000),
    }
    good = {"a.json": ADA, "b.zip": zipped({"work/b.json": file_of("Bo", "2", end="leaf")})}
    litter = {"__MACOSX/._a.json": b"\0", ".DS_Store": b"\0", "folder/": b""}
    Path("all.zip").write_bytes(zipped(bad | good | litter))
    said = mark(files=["all.zip", "gone.json"], status=1)
    assert column("marks") == {"Ada": "2", "Bo": "1"}
    left_out = {line.partition(": left")[0] for line in said.splitlines() if "left out" in line}
    assert left_out == {"gone.json", *(f"all.zip/{name}" for name in bad)}
    assert "huge.json: left out. It is over 20 MB" in Path("out/notes.txt").read_text()


def test_a_zip_past_the_limit_is_refused_unread(mark):
    with zipfile.ZipFile("bomb.zip", "w") as archive:
        for number in range(60):
            archive.writestr(f"{number}.json", ADA)
            archive.filelist[-1].file_size = 19_000_000
    assert "past the limit of 20,000 files and 1,000 MB" in mark(files=["bomb.zip"], status=1)
    assert not Path("out").exists()


def test_a_damaged_zip_gives_whole_files_or_a_message(tmp_path):
    whole, chance = zipped({"a.json": ADA, "b.zip": zipped({"b.json": ADA})}), random.Random(0)
    for _ in range(500):
        damaged = bytearray(whole)
        for _ in range(chance.randint(1, 3)):
            damaged[chance.randrange(4, len(whole))] = chance.randrange(256)
        (tmp_path / "a.zip").write_bytes(damaged)
        found = files.contents([tmp_path], lambda path: False, Report())
        assert {content for _, content in found} <= {ADA}


def test_a_copy_that_another_student_uploads_is_no_second_try(mark):
    hand_in("Ada_1_assignsubmission_file/a.json", "Ada", "1", sum="2")
    hand_in("Bo_2_assignsubmission_file/a.json", "Ada", "1", sum="2")
    hand_in("Cy_3_assignsubmission_file/a.json", "Cy", "33", saved=1)
    hand_in("Cy_3_assignsubmission_file/b.json", "Cy", "3", saved=2)
    mark()
    assert [row["number"] for row in rows_in("marks.csv")] == ["1", "1", "3"]
