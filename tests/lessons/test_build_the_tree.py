"""The two coding lessons are fair to correct code that looks nothing like their solutions."""

import re

import pytest

from splitlab.blocks.exercise.widget import Exercise
from splitlab.course.course import Course
from splitlab.grading.grader import grade
from tests.support.courses import CHECKOUT
from tests.support.own_course import lesson_text, lesson_uri

OTHER_WAYS = {
    "entropy": """
def compute_entropy(y):
    shares = np.unique(y, return_counts=True)[1] / max(len(y), 1)
    return -(shares * np.log(shares + 1e-15)).sum() / np.log(2)""",
    "split": """
def split_dataset(X, node_indices, feature):
    rows = np.array(node_indices)
    return rows[X[rows, feature] == 1], rows[X[rows, feature] == 0]""",
    "gain": """
def compute_information_gain(X, y, rows, feature):
    sides = split_dataset(X, rows, feature)
    rest = sum(len(side) * compute_entropy(y[side]) for side in sides) / len(rows)
    return compute_entropy(y[rows]) - rest + 1e-16""",
    "best": """
def get_best_split(X, y, rows):
    gains = np.array([compute_information_gain(X, y, rows, f) for f in range(len(X[0]))])
    return gains.argmax() if gains.max() > 0 else -1""",
    "threshold": """
def best_threshold(x, y):
    v = sorted(set(x))
    def rest(t):
        return sum(m.sum() * compute_entropy(y[m]) for m in (x <= t, x > t))
    return min(((a + b) / 2 for a, b in zip(v, v[1:])), key=rest)""",
}


@pytest.fixture(scope="module")
def specs():
    course = Course(CHECKOUT)
    pages = [next(course.variants(lesson_uri(s))) for s in ("score-a-split", "build-the-tree")]
    return {name: block.built.spec for page in pages for name, block in page.blocks.items()}


@pytest.fixture
def attempt(specs):
    page = {name: Exercise(spec) for name, spec in specs.items() if "starter" in spec}

    def attempt(name, code=None):
        exercise = page[name]
        exercise.act("edit", code or exercise.code)
        exercise.act("check")
        report = grade(exercise.request(page))
        exercise.act("graded", report)
        return report

    return attempt


def leaves(node):
    sides = node.get("sides")
    return leaves(sides[0]) + leaves(sides[1]) if sides else [node["rows"]]


def grown(attempt):
    return leaves(attempt("builder")["output"][-1]["tree"]["root"])


def test_other_correct_code_passes_even_with_a_crumb_of_gain(attempt):
    for name, code in OTHER_WAYS.items():
        assert attempt(name, code)["failure"] is None
    assert grown(attempt) == [[0, 1, 4, 7], [5], [8], [2, 3, 6, 9]]


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("entropy", "def compute_entropy(y): return float(len(set(y)) > 1)"),
        ("split", "def split_dataset(X, rows, f): return [0, 1, 2, 3, 4, 7, 9], [5, 6, 8]"),
        (
            "gain",
            "def compute_information_gain(X, y, rows, f):\n"
            "    return [0.034851554559677, 0.124511249783653, 0.278071905112638, 0][f]",
        ),
        ("best", "def get_best_split(X, y, rows): return 2 if len(set(y[rows])) > 1 else -1"),
        ("threshold", "def best_threshold(x, y): return 6.5"),
    ],
)
def test_returning_the_mushrooms_numbers_fails(attempt, name, code):
    assert attempt(name, code)["result"] == "failed"


def test_the_builder_does_what_the_lesson_says(attempt, specs):
    right = grown(attempt)
    deeper = specs["builder"]["starter"].replace("max_depth=2", "max_depth=5")
    attempt("builder", deeper)
    assert grown(attempt) == right
    natural = re.search(r"```python\n(.*?)```", lesson_text("build-the-tree"), re.DOTALL)[1]
    printed = str(attempt("builder", f"{natural}{OTHER_WAYS['best']}\n{deeper}")["output"])
    assert "entropy 0.693" in printed
    assert "gain 0.193" in printed
    assert "-0.000" not in printed
    assert grown(attempt) == right
    attempt("builder", deeper.replace("left, right =", "right, left ="))
    assert grown(attempt) == right[::-1]


def test_a_students_own_functions_in_the_cell_replace_the_borrowed_ones(attempt, specs):
    names = ("entropy", "split", "gain")
    right = grown(attempt)
    attempt("builder", "\n".join([*map(OTHER_WAYS.get, names), specs["builder"]["starter"]]))
    assert grown(attempt) == right
