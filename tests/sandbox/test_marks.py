"""What code earns in the sandbox."""

import sys

import pytest

from splitlab.sandbox import Answer, Sandbox, SandboxError
from tests.sandbox.support import RIGHT, SHARE, mark, shares, spec_of, words

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("code", "wanted"),
    [
        (RIGHT, [1, 1, 1, 1]),
        ("def share(y): print(y); return sum(y.tolist()) / len(y)", [1, 1, 1, 1]),
        ("from fractions import *\nshare = lambda y: Fraction(int(y.sum()), len(y))", [1, 1, 1, 1]),
        ("def share(y): return 0.5", [1, 0, 0, 0]),
        ("def share(y): return {1: 1, 2: 0.5}.get(len(y))", [1, 1, 0, 0]),
        ("def share(y): return y.mean() + 0 * y[1]", [1, 0, 1, 0]),  # the assert raises
        ("def share(y): m = y.mean(); y[:] = 7; return m", [1, 1, 1, 0]),
        ("def share(y:", [0, 0, 0, 0]),
        ("def other(y): return y.mean()", [0, 0, 0, 0]),
        (RIGHT + "exit()", [0, 0, 0, 0]),
        ("def share(y): return input()", [0, 0, 0, 0]),
        ("\0 \ud800 中文", [0, 0, 0, 0]),
        ("", [0, 0, 0, 0]),
    ],
)
def test_the_marks_are_shared_among_the_checks(sandbox, code, wanted):
    marking = mark(sandbox, code)
    assert (shares(marking), marking.share) == (wanted, sum(wanted) / 4)


def test_an_exception_costs_only_its_own_turn_of_a_loop(sandbox):
    tests = "for n in (1, 2, 3):\n    got = share(np.ones(n))\n    assert got == 1\nassert share"
    code = "def share(y): return 1 + 0 // (len(y) - 2)"
    marking = mark(sandbox, code, tests=tests, hidden_tests="")
    assert shares(marking) == [1, 0, 1, 1]
    assert "Line 1: ZeroDivisionError" in marking.findings[1].given


def test_feedback_is_text_and_tells_nothing_of_a_hidden_test(sandbox):
    hidden = """\
        zebra = np.array([1] * 37 + [0])
        check(share, zebra, expected=37 / 38, message="Nearly <all>.")
        okapi = share(zebra)
        assert okapi > 0.97
        """
    for code in ("def share(y): return '<b>'", "def share(y): raise ValueError(len(y))", "("):
        marking = mark(sandbox, code, hidden_tests=hidden)
        assert [each.label for each in marking.findings[2:]] == ["Hidden check 1", "Hidden check 2"]
        assert not [word for word in ("zebra", "okapi", "0.97", "38") if word in words(marking)]
    first, _, third, _ = mark(sandbox, "def share(y): return '<b>'", hidden_tests=hidden).findings
    assert first.given == "'<b>'"
    assert first.advice.startswith("You return text")
    assert first.advice.endswith("Expected: 0.5")
    assert third.advice == "Nearly &lt;all&gt;."


def test_a_listed_mistake_gets_its_advice(sandbox):
    mistakes = [
        {"code": "def share(y): return y.sum()", "advice": "A count."},
        {"code": "def share(y): return y[:2].mean()", "advice": "Only two."},
    ]
    for code, advice in [("sum(y)", "A count."), ("np.mean(y[0:2])", "Only two.")]:
        assert advice in words(mark(sandbox, f"def share(y): return {code}", mistakes=mistakes))


def test_code_builds_on_the_students_own_and_hidden_tests_on_the_solutions(sandbox):
    earlier = spec_of(**SHARE, id="share")
    spec = spec_of(
        uses=["share"],
        solution="def rest(y): return 1 - share(y)",
        tests="check(rest, np.array([1, 0]), expected=0.5)",
        hidden_tests="y = np.array([1, 0, 0, 0])\ncheck(rest, y, expected=1 - share(y))",
    )
    for lent, wanted in [(RIGHT, [1, 1]), ("def share(y): return 0.5", [1, 0]), ("(", [0, 0])]:
        answer = Answer(spec, spec["solution"], {"share": (earlier, lent)})
        assert shares(sandbox.mark(answer)) == wanted


STACK = """\
class Stack:
    def __init__(self): self.items = []
    def push(self, item): self.items.append(item)
    def __len__(self): return len(self.items)
"""
NODE = "from dataclasses import dataclass\n@dataclass\nclass Node:\n    size: int"
OPEN_TESTS = [  # setup, solution, tests, and what to replace in the solution to make it wrong
    ("", STACK, "s = Stack()\ns.push(1)\nassert (len(s), s.items) == (1, [1])", "append(item)"),
    ("", STACK + "def f(): return Stack()", "assert isinstance(f(), Stack)", "return Stack()"),
    (NODE, "def f(n): return Node(n.size + 1)", "check(f, Node(1), expected=Node(2))", "+ 1"),
    ("", "def f(g, x): return g(g(x))", "check(f, lambda x: x + 1, 1, expected=3)", "g(x)"),
    ("", "def f(x): x.sort()", "x = [2, 1]\nf(x)\nassert x == [1, 2]", "sort()"),
    ("", "def f(x): return list(x)", "x = [1]\nassert f(x) is not x", "list"),
    ("", "def f(n): return (2 * i for i in range(n))", "check(f, 2, expected=[0, 2])", "2 *"),
    ("", "import numpy as np\nx = np.ones(2) * 3", "assert np.allclose(x, 3)", "* 3"),
    (
        "",
        "class Bad(ValueError): ...\ndef f(): raise Bad",
        "try:\n    f()\nexcept Bad:\n    pass\nelse:\n    assert False\nassert f",
        "raise",
    ),
    (
        "import numpy as np",
        "def f(): return np.random.rand()",
        "np.random.seed(4)\nx = np.random.rand()\nnp.random.seed(4)\nassert f() == x",
        "np.random.rand()",
    ),
    (
        "import numpy as np",
        "def f(rng): return rng.integers(99)",
        "rng = np.random.default_rng(1)\nassert f(rng) != f(rng)",
        "rng.integers(99)",
    ),
    (
        "import contextlib, io",
        "def f(): print('hi')",
        "with contextlib.redirect_stdout(io.StringIO()) as o: f()\nassert 'hi' in o.getvalue()",
        "'hi'",
    ),
]


@pytest.mark.parametrize(("setup", "solution", "tests", "needed"), OPEN_TESTS)
def test_open_tests_may_need_more_than_plain_data(sandbox, setup, solution, tests, needed):
    options = {"setup": setup, "solution": solution, "tests": tests, "hidden_tests": ""}
    assert mark(sandbox, solution, **options).share == 1
    spoiled = solution.replace(needed, "copy()" if needed in ("append(item)", "sort()") else "")
    spoiled = spoiled.replace("(): \n", "(): pass\n")
    assert mark(sandbox, spoiled, **options).share < 1


def test_tests_that_cannot_be_kept_apart_from_the_code_are_left_to_a_person(sandbox):
    marking = mark(
        sandbox, RIGHT, tests="assert share\nassert 'sum' not in share.__code__.co_names"
    )
    assert marking.share is None
    assert "line 2 of the tests" in words(marking)


def test_a_process_that_the_system_ends_costs_no_marks(sandbox):
    mark(sandbox, RIGHT)
    sandbox._processes[0]._process.kill()
    assert mark(sandbox, RIGHT).share == 1


def test_without_deno_no_code_runs(monkeypatch):
    monkeypatch.setitem(sys.modules, "deno", None)
    with Sandbox() as sandbox, pytest.raises(SandboxError, match=r"splitlab\[mark\]"):
        mark(sandbox, RIGHT)
