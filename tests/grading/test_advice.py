"""Advice that any author's exercise gives, from the answers and from trying small changes."""

import json

import pytest

from splitlab.grading.grader import grade
from splitlab.grading.limits import Supervisor
from splitlab.grading.rehearsal import rehearse
from tests.support.runtimes import run_python

INPUTS = ([3, 1, 4], [2, 7, 1, 8], [9, 5], [6, 2, 8, 3, 5], [7, 7, 3])
MEAN = "sum(a) / len(a)"
ODD = "[v for v in a if v % 2]"
WHERE = "[i for i, v in enumerate(a) if v % 2]"
TOTAL = "def f(a):\n    n = 0\n    i = 0\n    while i < len(a):\n        n += a[i]\n        i += 1\n    return n"  # noqa: E501


def request(code, solution):
    names = {}
    exec(solution, names)
    tests = "\n".join(f"check(f, {a}, expected={names['f'](a)!r})" for a in INPUTS)
    return {"code": code, "tests": tests, "solution": solution, "setups": ["import numpy as np"]}


def advice(asked):
    report = grade(asked)
    assert report["result"] != "passed"
    return (report["error"] and report["error"]["advice"]) or report["failure"]["note"]


def from_answers(got, right):
    """As on a page to hand in, which has no solution."""
    asked = request(f"def f(a): return {got}", f"def f(a): return {right}")
    return advice(asked | {"solution": ""})


@pytest.mark.parametrize(
    ("got", "right", "words"),
    [
        (f"100 * {MEAN}", MEAN, "100 times the right one"),
        ("np.log(sum(a))", "__import__('math').log10(sum(a))", "base e does that, where base 10"),
        (f"-{MEAN}", MEAN, "wrong sign"),
        (f"1 - {MEAN}", MEAN, "1 minus"),
        ("len(a) / sum(a)", MEAN, "1 divided by"),
        (f"({MEAN}) ** 2", MEAN, "square of"),
        (f"({MEAN}) ** 0.5", MEAN, "square root"),
        (f"{MEAN} - 2", MEAN, "too small by 2"),
        ("sum(a) // len(a)", MEAN, "lost their decimals"),
        (f"round({MEAN}, 1)", MEAN, "rounded"),
        ("sum(a)", MEAN, "len(a) times"),
        ("[v / len(a) for v in a]", MEAN, "Add them up"),
        (f"[{MEAN}]", MEAN, "Take it with [0]"),
        (f"str({MEAN})", MEAN, "You return text, where the checks expect one number"),
        ("np.array(a).mean", MEAN, "Call it"),
        ("len(a) * 0", MEAN, "0, whatever the input"),
        ("max(a), min(a)", "min(a), max(a)", "swapped"),
        ("min(a), -max(a)", "min(a), max(a)", "part 2 of what you return: Your answers have the"),
        ("a.index(max(a))", "max(a)", "positions in a"),
        (WHERE, ODD, "positions in a"),
        (ODD, WHERE, "Return the positions"),
        ("np.array(a) % 2 == 1", WHERE, "positions of the true ones"),
        ("np.where(np.array(a) % 2)", WHERE, "Take it with [0]"),
        (f"sorted({ODD})", ODD, "another order"),
        (f"{ODD} * 2", ODD, "more than once"),
        (f"{ODD}[:-1]", ODD, "last item is missing"),
        ("a", ODD, "do not belong: [4]"),
        (f"set({ODD})", ODD, "a set"),
        ("[[v, 0] for v in a]", "[a, [0] * len(a)]", "Transpose"),
        ("{'m': len(a)}", "{'n': len(a)}", "keys ['n']"),
    ],
)
def test_the_relation_of_the_answers_is_named(got, right, words):
    assert words in from_answers(got, right)


@pytest.mark.parametrize(
    "got",
    [
        f"{MEAN} * (2 if len(a) == 3 else 3)",
        f"-{MEAN} if len(a) == 3 else {MEAN}",
        f"{MEAN} + len(a) % 2",
        "10 ** 400 + len(a)",
    ],
)
def test_a_relation_that_holds_only_sometimes_is_not_named(got):
    assert from_answers(got, MEAN) == ""


def test_one_check_shows_no_pattern():
    asked = {"code": "def f(a): return a * 3", "tests": "check(f, 2, expected=4)"}
    assert advice(asked | {"solution": "def f(a): return a * 2"}) == ""


@pytest.mark.parametrize(
    ("body", "words", "false"),
    [
        ("return np.array(a).count(1)", "np.sum(a == value)", "Did you mean"),
        ("return a[np.array(a) > 2]", "a is a list", "One number"),
        ("best = None\nreturn best", "returned None", "every path"),
        ("if a:\n    return None\nreturn 1", "returned None", "every path"),
        ("return {}.get(len(a))", "returned None", "every path"),
        ("return a.sort()", "in place", "every path"),
    ],
)
def test_an_error_is_not_put_down_to_another_cause(body, words, false):
    code = "def f(a):\n    " + body.replace("\n", "\n    ")
    asked = request(code, f"def f(a): return {MEAN}") | {"solution": ""}
    error = grade(asked)["error"] or {"meaning": ""}
    assert words in advice(asked)
    assert false not in advice(asked) + error["meaning"]


def test_the_line_is_found_although_other_changes_never_end():
    asked = request(TOTAL.replace("n += a[i]", "n += i"), TOTAL)
    assert advice(asked).startswith("Look at “n += i” in line 5.")
    assert "Look at" not in advice(asked | {"solution": ""})
    assert "Look at" not in advice(asked | {"diagnose": False})


@pytest.mark.slow
def test_the_pages_python_finds_the_same():
    asked = request(TOTAL.replace("n += a[i]", "n += i"), TOTAL) | {"setups": []}
    source = (
        f"from splitlab.grading.grader import grade\nprint(grade({asked!r})['failure']['note'])"
    )
    assert run_python(source, "pyodide").strip() == advice(asked)


def test_marking_relates_only_the_open_checks():
    asked = request(f"def f(a): return {MEAN} + 7", f"def f(a): return {MEAN}")
    hidden = "\n".join(f"check(f, [{n}], expected={n})" for n in (4321, 5432, 6543))
    more = {"hidden_tests": hidden, "mistakes": [], "earlier": [], "files": {}}
    checks = rehearse(asked | more | {"seconds": 5, "timeout": 5}, Supervisor())["code"]["checks"]
    notes = {check["hidden"]: check["note"] for check in checks}
    assert notes == {False: "Each of your numbers is too large by 7.", True: ""}
    assert "4321" not in json.dumps([check for check in checks if not check["hidden"]])
