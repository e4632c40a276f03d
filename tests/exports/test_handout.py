"""The files of a handout. tests/browser/test_handouts.py prints them."""

import re
from base64 import b64decode

import pytest

from tests.exports.homework import best_gains, export, tables_in, text_of, write_homework
from tests.support.courses import write_course


def body(path):
    return path.read_text("utf-8").partition("<body>")[2]


def pictures(markup):
    found = re.findall(r"data:image/svg\+xml;base64,([^\"]+)", markup)
    return [b64decode(picture).decode() for picture in found]


def test_each_key_answers_the_tables_on_its_worksheet(tmp_path):
    paper = export(write_homework(tmp_path, 3), "handout")
    overview = tables_in(body(paper / "hw-all-keys.html"))[0]
    assert overview[0] == ["Variant", "1", "2", "3"] and len(overview) == 4
    for number in (1, 2, 3):
        sheet = body(paper / f"worksheets/hw-0{number}.html")
        key = body(paper / f"keys/hw-0{number}-key.html")
        days, points = map(best_gains, tables_in(sheet))
        _, gain, letter, cut = overview[number]
        assert abs(float(gain) - max(days.values())) < 0.001
        assert abs(float(cut) - max(points.values())) < 0.001
        choices = re.findall(r"<li><div>(\w+)", sheet)
        assert choices["ABC".index(letter)] == max(days, key=days.get)
        assert re.findall(r'class="right">([^<]+)', key) == [
            gain,
            f"{max(days, key=days.get)} ✓",
            cut,
        ]
        assert "log₂" in key and "folded answer" in key
        assert sheet.removesuffix("</body></html>\n") in body(paper / "hw-all-worksheets.html")


def test_not_even_the_source_of_a_worksheet_holds_an_answer(tmp_path):
    sheet = body(export(write_homework(tmp_path, 1), "handout") / "worksheets/hw-01.html")
    for secret in (
        "Subtract",
        "Count by",
        "before the cut",
        "folded",
        "author's note",
        "log₂",
        "✓",
    ):
        assert secret not in sheet
    (plot,) = pictures(sheet)
    assert "≤" not in plot and "gain" not in text_of(plot.partition("</style>")[2])


def test_an_ordinary_lesson_keeps_its_illustrations(tmp_path, capsys):
    lesson = """
        # Cuts

        ![A picture](a.png)

        ```playground
        id: example
        points: {red: [[1, 1]], blue: [[7, 1]]}
        ```

        ```playground
        id: asked
        points: {red: [[2, 2]], blue: [[20, 2]]}
        ```

        ```playground
        id: again
        points: {red: [[2, 2]], blue: [[20, 2]]}
        task: Make one leaf.
        goal: {leaves: 1}
        solution: {set: {max_depth: 0}}
        ```

        ???+ note "Open"

            Shown words.

            ??? note "open inside"

                Hidden words.

        ??? note "A closed task"

            ```quiz
            question: Where is the cut?
            answer: "{{ asked.threshold }}"
            why: Halfway.
            ```

        ```exercise
        starter: "def f(): ..."
        solution: "def f(): return 4711"
        tests: check(f, expected=4711)
        ```
    """
    paper = export(write_course(tmp_path, lesson, {"lessons/a.png": b"png"}), "handout")
    sheet, key = body(paper / "worksheets/lesson.html"), body(paper / "keys/lesson-key.html")
    assert ["≤" in picture for picture in pictures(sheet)] == [True, False, False]
    assert ["≤" in picture for picture in pictures(key)] == [True, True, True]
    for shown in ("Shown words", "Where is the cut?", "def f(): ...", "data:image/png;base64,cG5n"):
        assert shown in sheet
    for secret in ("Hidden words", "4711", "Halfway"):
        assert secret not in sheet and secret in key
    assert "#again is not exported" in capsys.readouterr().err


def test_another_run_replaces_only_its_own_lesson(tmp_path, capsys):
    paper = export(write_homework(tmp_path, 3, {"lessons/other.md": "# Other"}), "handout")
    (paper / "worksheets/mine.html").write_text("mine")
    export(write_homework(tmp_path, 2), "handout", "hw")
    names = sorted(path.stem for path in (paper / "worksheets").iterdir())
    assert names == ["hw-01", "hw-02", "mine", "other"]
    (paper / "worksheets/hw-03.html").write_text("mine too")
    export(write_homework(tmp_path, 3), "handout", "hw", status=1)
    assert "hw-03.html was not written by this command" in capsys.readouterr().err


def set_of(path):
    (code,) = set(re.findall(r"Set (\w{5})\b", body(path)))
    return code


def pages_in(folder):
    paths = (path for path in folder.rglob("*.html"))
    names = {path.relative_to(folder).as_posix(): path for path in paths}
    return {name: path.read_bytes() for name, path in names.items() if "earlier" not in name}


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("", "", ["--seed", "3"]),
        ("sample: 10", "sample: 9", []),
        ("p.root.gain", "p.root.gain + 1", []),
        ("marks: 3", "marks: 4", []),
        ("variants: 2", "variants: 1", []),
    ],
)
def test_other_problems_leave_the_printed_sheets_their_keys(tmp_path, capsys, old, new, words):
    paper, lesson = export(write_homework(tmp_path, 2), "handout"), tmp_path / "lessons/hw.md"
    printed, code = pages_in(paper), set_of(paper / "worksheets/hw-01.html")
    assert {set_of(paper / name) for name in printed} == {code}
    lesson.write_text(lesson.read_text().replace(old, new))
    export(tmp_path, "handout", *words)
    assert pages_in(paper / f"earlier/hw-{code}") == printed
    (other,) = {set_of(paper / name) for name in pages_in(paper)}
    assert other != code and f"marked Set {code}" in capsys.readouterr().err


def test_a_reworded_lesson_keeps_its_set(tmp_path):
    paper, lesson = export(write_homework(tmp_path, 2), "handout"), tmp_path / "lessons/hw.md"
    code = set_of(paper / "keys/hw-01-key.html")
    lesson.write_text(lesson.read_text().replace("best cut", "top cut").replace("Count by", "See"))
    export(tmp_path, "handout")
    assert set_of(paper / "keys/hw-01-key.html") == code and not (paper / "earlier").exists()
    assert "top cut" in body(paper / "worksheets/hw-01.html")


def test_going_back_and_forth_loses_no_key(tmp_path):
    course, keys = write_homework(tmp_path, 1), []
    for seed in "12121":
        paper = export(course, "handout", "--seed", seed)
        keys.append((paper / "keys/hw-01-key.html").read_bytes())
    assert sorted(path.read_bytes() for path in paper.rglob("*-key.html")) == sorted(keys)


def test_keys_from_before_sets_had_codes_are_kept(tmp_path, capsys):
    old = {
        "paper/keys/hw-01-key.html": "The answer is B.",
        "paper/.splitlab-handout-hw.json": '{"version": 1, "files": ["keys/hw-01-key.html"]}',
    }
    paper = export(write_homework(tmp_path, 1, old), "handout")
    assert (paper / "earlier/hw-no-code/keys/hw-01-key.html").read_text() == "The answer is B."
    assert "name no set" in capsys.readouterr().err
