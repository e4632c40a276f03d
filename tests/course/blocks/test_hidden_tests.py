import gzip
import zipfile

import pytest

from splitlab.cli import main
from splitlab.grading.grader import grade
from tests.course.support import mistakes_in, render_lesson
from tests.support.courses import build_site, write_course

LESSON = """\
# Double

```exercise
id: double
starter: |
  def double(x):
      return x
solution: |
  def double(x):
      return 2 * x
tests: check(double, 1, expected=2)
hidden_tests: |
  check(double, 7, expected=14, message="Okapi.")
  compare(double, lambda rng, size: rng.random())
mistakes:
  - code: "def double(x): return x + 1"
    advice: That adds one.
messages:
  Okapi.: Zebra.
```
"""
CHECK = "check(double, 7, expected=14,"


def test_hidden_tests_stay_out_of_the_spec_and_of_the_revision(tmp_path):
    block = render_lesson(tmp_path / "a", LESSON).blocks["double"]
    assert "expected=14" in block.built.secret["hidden_tests"]
    assert not [word for word in ("14", "Okapi", "Zebra") if word in str(block.built.spec)]
    other = LESSON.replace("7, expected=14", "8, expected=16")
    assert render_lesson(tmp_path / "b", other).blocks["double"].revision == block.revision


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("expected=14", "expected=15", 13, "`double(7)` gives `14`, not `15`"),
        ("expected=14", "expected=(14", 13, "not valid Python"),
        (CHECK, "check(double, len, expected=0,", 13, "Only plain data and arrays"),
        ("  compare(", "  assert double(object())\n  compare(", 14, "Only plain data and arrays"),
        ("  compare(", "  double(1) == 2\n  compare(", 14, "Nothing looks at this comparison"),
        ("return x + 1", "return x + x", 16, "This mistake passes the tests"),
        ("      return x\n", "      return 2 * x * (x != 1)\n", 12, "passes the hidden tests"),
        ("tests: check(double, 1, expected=2)", "", 12, "need `tests` too"),
        (
            "check(double, 1, expected=2)",
            "assert double.__code__.co_argcount == double(.5)",
            11,
            "share no",
        ),
    ],
)
def test_the_build_proves_hidden_tests(tmp_path, old, new, line, words):
    assert old in LESSON
    [told] = mistakes_in(tmp_path, LESSON.replace(old, new))
    assert words in told
    assert f"lesson.md:{line}" in told


def test_a_hidden_test_cannot_take_an_object_of_the_students(tmp_path):
    lesson = LESSON.replace("      return 2 * x\n", "      return 2 * x\n  class Box: size = 1\n")
    [told] = mistakes_in(tmp_path, lesson.replace("  compare(", "  assert Box().size\n  compare("))
    assert "This hidden test needs more than it can have" in told


HAND_IN = "---\nhand_in: true\n---\n"
LATER = """
```exercise
id: four
uses: double
starter: "def four(x): ..."
solution: "def four(x): return double(double(x))"
tests: check(four, 1, expected=4)
```
"""


def test_on_a_page_to_hand_in_code_builds_on_the_students_own(tmp_path):
    blocks = render_lesson(tmp_path, HAND_IN + LESSON + LATER).handed_out
    double, four = blocks["double"].widget, blocks["four"].widget
    four.do_edit("def four(x): return double(double(x))")
    four.do_check("")
    report = grade(four.request({"double": double}))
    assert (report["failure"]["got"], report["failure"]["note"]) == ("1", "")  # on the starter
    double.do_edit("def double(x): return x + x")
    assert grade(four.request({"double": double}))["result"] == "passed"


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (
            "check(four, 1, expected=4)",
            "assert 'double' in four.__code__.co_names",
            "share no interpreter",
        ),
        ("uses: double", "uses: double\nsetup: four = None", "a new name"),
    ],
)
def test_an_exercise_to_hand_in_must_be_one_that_can_be_marked(tmp_path, old, new, words):
    practice = LESSON + LATER.replace(old, new)
    assert mistakes_in(tmp_path / "a", practice) == []
    [told] = mistakes_in(tmp_path / "b", HAND_IN + practice)
    assert words in told


def contents(folder):
    for path in folder.rglob("*"):
        if path.suffix == ".zip":
            with zipfile.ZipFile(path) as archive:
                yield from (unpacked(archive.read(name)) for name in archive.namelist())
        elif path.is_file():
            yield unpacked(path.read_bytes())


def unpacked(content):
    return gzip.decompress(content) if content.startswith(b"\x1f\x8b") else content


@pytest.mark.slow
def test_nothing_that_is_published_or_exported_holds_a_hidden_test(tmp_path, monkeypatch):
    lesson = LESSON.replace("7, expected=14", "918273645, expected=1836547290")
    monkeypatch.chdir(write_course(tmp_path / "course", lesson))
    out = tmp_path / "out"
    assert not main(["translate", "zh"])
    assert "918273645" not in (tmp_path / "course/lessons/zh/lesson.md").read_text("utf-8")
    build_site(tmp_path / "course", out / "site")
    assert not main(["export", "scorm", "-o", str(out / "course.zip")])
    assert not main(["export", "handout", "lesson", "-o", str(out / "handout")])
    everything = b"".join(contents(out))
    assert (out / "site/zh/lessons/lesson/index.html").exists()
    assert everything.count(b"check(double, 1, expected=2)") >= 3
    assert not [word for word in (b"918273645", b"Okapi.", b"Zebra.") if word in everything]
