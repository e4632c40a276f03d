"""One assignment, and a class's answers to it, for Splitlab and for nbgrader."""

import random
from textwrap import dedent

import yaml

from splitlab.saved_work.hand_in_file import HandInFile
from splitlab.saved_work.student import Student

SETUP = """\
import numpy as np
X = np.array([[1, 1], [1, 0], [0, 1], [0, 0], [1, 1], [0, 1]])
y = np.array([1, 1, 0, 0, 1, 1])
def labels(rng, size):
    return (np.array(rng.choices([0, 1], k=size)),)
def column(rng, size):
    return np.array([rng.choices([0, 1], k=2) for _ in range(size)]), rng.randrange(2)
def node(rng, size):
    return (*labels(rng, size), *column(rng, size))
"""
# By name: the solution, a slip in it, the open checks, a hidden one, and the inputs to compare on.
EXERCISES = {
    "entropy": (
        """\
        def entropy(y):
            shares = np.bincount(y) / len(y)
            return float(sum(-p * np.log2(p) for p in shares if p > 0))
        """,
        ("log2", "log"),
        [("np.array([1, 0])", 1), ("np.array([1, 1])", 0), ("np.array([1, 0, 0, 0])", 0.8112781)],
        ("y", 0.9182958),
        "labels",
    ),
    "split": (
        """\
        def split(X, feature):
            return [row for row in range(len(X)) if X[row, feature] == 1]
        """,
        ("== 1", "== 0"),
        [("X, 0", [0, 1, 4]), ("X, 1", [0, 2, 4, 5]), ("X[:2], 1", [0])],
        ("X[2:4], 0", []),
        "column",
    ),
    "gain": (
        """\
        def gain(y, X, feature):
            yes = np.isin(np.arange(len(y)), split(X, feature))
            sides = [side for side in (y[yes], y[~yes]) if len(side)]
            return entropy(y) - sum(len(side) / len(y) * entropy(side) for side in sides)
        """,
        ("len(side) / len(y)", "0.5"),
        [("y, X, 0", 0.4591479), ("y[:4], X[:4], 0", 1), ("y[:4], X[:4], 1", 0)],
        ("y[:2], X[:2], 0", 0),
        "node",
    ),
}
CHECKS = 5  # in each exercise, and each is worth one mark
QUESTIONS = {f"q{n}": n / 8 for n in range(1, 6)}


def solution(name):
    return dedent(EXERCISES[name][0])


def answers_of(number):
    """No two students' code is the same text, and a quarter of all answers are wrong."""
    rng, code = random.Random(number), {}
    for name, (_, slip, *_) in EXERCISES.items():
        text = solution(name).replace(*slip) if rng.random() < 0.25 else solution(name)
        code[name] = f"{text}author_of_{name} = {number}\n"
    return code, {name: str(right + (rng.random() < 0.25)) for name, right in QUESTIONS.items()}


def lesson():
    blocks = []
    for name, (_, slip, shown, hidden, inputs) in EXERCISES.items():
        checks = [f"check({name}, {given}, expected={want})" for given, want in [*shown, hidden]]
        options = {
            "id": name,
            "marks": CHECKS,
            **({"uses": ["entropy", "split"]} if name == "gain" else {"setup": SETUP}),
            "starter": f"def {name}(*arguments): ...",
            "solution": solution(name),
            "tests": "\n".join(checks[:-1]),
            "hidden_tests": f"{checks[-1]}\ncompare({name}, {inputs}, count=20)",
            "mistakes": [{"code": solution(name).replace(*slip), "advice": "Look again."}],
        }
        blocks.append(f"```exercise\n{yaml.safe_dump(options)}```")
    for name, right in QUESTIONS.items():
        options = {"id": name, "question": f"What is {name[1]} / 8?", "answer": right, "why": "So."}
        blocks.append(f"```quiz\n{yaml.safe_dump(options)}```")
    return "---\nhand_in: true\n---\n# Homework\n\n" + "\n\n".join(blocks) + "\n"


def hand_in(folder, size):
    folder.mkdir()
    for number in range(1, size + 1):
        code, typed = answers_of(number)
        answers = {name: {"code": text} for name, text in code.items()}
        for name, text in typed.items():
            answers[name] = {"given": text, "checked": False, "revealed": False}
        student = Student(f"Student {number}", str(number), f"browser-{number}")
        file = HandInFile("Test", "lessons/homework", "en", student, 0, 0, answers)
        (folder / f"{number}.json").write_text(file.text(), encoding="utf-8")


def notebook(code, typed):
    """The same, with a cell of one point for each check."""
    from nbformat import v4

    def cell(name, source, points=None):
        grading = {"grade_id": name, "schema_version": 3, "task": False, "grade": bool(points)}
        grading |= {"solution": name.startswith("answer"), "locked": not name.startswith("answer")}
        scoring = {"points": points} if points else {}
        return v4.new_code_cell(source, metadata={"nbgrader": grading | scoring})

    key = f"key = {{'np': np}}\nexec({''.join(map(solution, EXERCISES))!r}, key)"
    near = "def near(a, b): return np.shape(a) == np.shape(b) and np.allclose(a, b, 1e-6, 1e-6)"
    cells = [cell("setup", f"import random\n{SETUP}{near}\n{key}")]
    for name, (_, _, shown, hidden, inputs) in EXERCISES.items():
        tests = [f"assert near({name}({given}), {want})" for given, want in [*shown, hidden]]
        tests.append(
            f"rng = random.Random(0)\nfor n in range(20):\n    given = {inputs}(rng, 1 + n // 2)\n"
            f"    assert near({name}(*given), key[{name!r}](*given))"
        )
        cells.append(cell(f"answer-{name}", code[name]))
        cells += [cell(f"{name}-{n}", test, 1) for n, test in enumerate(tests)]
    for name, right in QUESTIONS.items():
        cells.append(cell(f"answer-{name}", f"{name} = {typed[name]}"))
        cells.append(cell(f"test-{name}", f"assert {name} == {right}", 1))
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
