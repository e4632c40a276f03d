import pytest

from tests.course.support import mistakes_in, render_lesson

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
