import sys

import pytest

from splitlab.grading.grader import grade
from splitlab.grading.limits import Stopped, Supervisor
from tests.support.runtimes import run_python

SETUP = "import numpy as np\ny_train = np.array([1, 1, 0, 0])"
SOLUTION = "def share(y):\n    return y.mean()"
TESTS = """\
check(share, y_train, expected=0.5)
check(share, np.array([1, 1, 1, 0]), expected=0.75, message="Three of four.")
check(share, np.array([1]), expected=1)
"""


def run(code, **task):
    return grade({"code": code, **task})


def check(code, **task):
    return run(code, **{"setups": [SETUP], "tests": TESTS, "solution": SOLUTION, **task})


def test_a_run_gives_the_output_and_the_last_value():
    report = run("import sys\nprint('a')\nprint('<b>', file=sys.stderr)\n6 * 7")
    assert report["result"] == "passed"
    assert (report["output"], report["value"]) == ([{"text": "a\n<b>\n"}], "42")


@pytest.mark.parametrize("code", ["", "# nothing", "x = 1", "None", "..."])
def test_no_value_is_shown_where_there_is_none(code):
    assert (run(code)["result"], run(code)["value"]) == ("passed", None)


@pytest.mark.parametrize(
    "code",
    [
        SOLUTION,
        "def share(y):\n    '''Mean.'''\n    return sum(y.tolist()) / len(y)\nassert share.__doc__",
        "share = lambda y: np.float32(y.sum()) / len(y) + 1e-16",
        "def share(y):\n    m = y.mean()\n    y[:] = 0\n    return np.array(m)",
        SOLUTION + "\ny_train = np.array([0])\ncheck = np = None",
        SOLUTION + "\ny_train[:] = 0",
        "def share(y):\n    for i in range(2000):\n        print(i)\n    return y.mean()",
    ],
)
def test_any_correct_code_passes(code):
    report = check(code)
    assert (report["result"], report["total"]) == ("passed", 3)
    assert report["passed"] == ["share(y_train)", "share([1, 1, 1, 0])", "share([1])"]


@pytest.mark.parametrize(
    "names", ["list = [1, 2]", "sum = 0", "abs = lambda x: 0", "from math import *", "compare = 1"]
)
def test_a_students_names_do_not_replace_the_builtins_of_the_tests(names):
    tests = "assert abs(share(y_train) - sum(list([0.25, 0.25]))) < pow(10, -9, None)"
    tests += "\ncompare(share, lambda rng, size: np.arange(size))"
    assert check(f"{SOLUTION}\n{names}", tests=tests)["result"] == "passed"
    assert check(f"def share(y): return 9\n{names}", tests=tests)["passed"] == []


@pytest.mark.parametrize("solution", ["def abs(x): return 7", "from math import sqrt as abs"])
def test_an_exercise_may_ask_for_a_builtins_name(solution):
    assert run(solution, solution=solution, tests="assert abs(49) == 7")["result"] == "passed"


def test_the_first_failure_shows_input_values_and_what_it_printed():
    report = check("def share(labels):\n    print(len(labels), labels[2:])\n    return 0.5")
    assert (report["result"], report["passed"]) == ("failed", ["share(y_train)"])
    assert "“return 0.5” in line 3" in report["failure"].pop("note")
    assert report["failure"] == {
        "label": "share([1, 1, 1, 0])",
        "line": 2,
        "inputs": [["labels", "[1, 1, 1, 0]"]],
        "expected": "0.75",
        "got": "0.5",
        "message": "Three of four.",
        "output": [{"text": "4 [1 0]\n"}],
    }


def test_an_assert_shows_its_message_and_the_call_behind_it():
    report = check("def share(y): return 2", tests="assert share(y_train) == 0.5, f'Half of {4}.'")
    failure = report["failure"]
    assert (report["result"], failure["message"], failure["got"]) == ("failed", "Half of 4.", "2")
    assert failure["inputs"] == [["y", "[1, 1, 0, 0]"]]


@pytest.mark.parametrize(
    ("code", "tests", "note"),
    [
        ("def share(y): ...", TESTS, "returned None"),
        ("def share(y): ...", "assert abs(share(y_train) - 1) < 1", "returned None"),
        ("def shore(y): ...", TESTS, "need share"),
        ("def share(): ...", TESTS, "Keep the “def” line"),
    ],
)
def test_common_slips_fail_with_a_note(code, tests, note):
    report = check(code, tests=tests)
    assert report["result"] == "failed"
    assert note in report["failure"]["note"]


def test_a_traceback_holds_only_the_students_lines():
    report = check(
        "def share(y):\n    return helper(y)\ndef helper(y):\n    return np.stack([y, 1])"
    )
    error = report["error"]
    assert (report["result"], error["line"]) == ("error", 4)
    assert [(f["line"], f["function"]) for f in error["frames"]] == [(2, "share"), (4, "helper")]
    assert error["summary"].startswith("ValueError: all input arrays")
    assert report["failure"]["got"] is None


def test_a_syntax_error_names_its_line_and_full_width_punctuation():
    error = run("x = 1\nprint（x)")["error"]
    assert error["line"] == 2
    assert "ASCII" in error["advice"]


def test_a_warning_names_its_line_on_every_run():
    for _ in range(2):
        (item,) = run("import numpy as np\nx = np.log2(0)")["output"]
        assert item["text"].startswith("Line 2: RuntimeWarning: divide by zero")


MISTAKES = ["def share(y): return y.sum()", "def share(y): return 1 - y.mean()"]


@pytest.mark.parametrize("tests", [TESTS, "assert np.isclose(share(np.array([1, 1, 0])), 2 / 3)"])
@pytest.mark.parametrize(
    ("body", "mistake"),
    [("len(y[y == 1])", 0), ("list(y).count(0) / len(y)", 1), ("0.25", None), ("y[9]", None)],
)
def test_a_mistake_is_known_by_its_outputs_on_every_input(tests, body, mistake):
    assert (
        check(f"def share(y): return {body}", tests=tests, mistakes=MISTAKES)["mistake"] == mistake
    )


@pytest.mark.parametrize("tests", [TESTS, "assert share(y_train) == 0.5"])
@pytest.mark.parametrize(("body", "mistake"), [("y.sum() / y.size()", 0), ("len(y.sum())", None)])
def test_a_mistake_that_raises_is_known_by_more_than_the_type(tests, body, mistake):
    report = check(
        f"def share(y): return {body}", tests=tests, mistakes=["share = lambda y: y.size()"]
    )
    assert report["error"]["summary"].startswith("TypeError")
    assert report["mistake"] == mistake


@pytest.mark.parametrize(
    ("body", "mistake"),
    [
        ("3 * x + 0 / x", 0),
        ("3 * x or float('nan')", 0),
        ("3 * x or 5", None),
        ("3 * x + 0 / (x - 1)", None),  # the failure on show is then the exception
    ],
)
def test_a_mistake_is_known_in_code_that_also_breaks_down_on_a_later_input(body, mistake):
    tests = "for x in (1, 0, 2): check(f, x, expected=2 * x)"
    report = run(f"f = lambda x: {body}", tests=tests, mistakes=["f = lambda x: 3 * x"])
    assert report["mistake"] == mistake


def test_a_mistake_is_known_once_its_module_has_arrived(monkeypatch):
    task = {"tests": "check(f, expected=1)", "mistakes": ["import colorsys\nf = int"]}
    with monkeypatch.context() as absent:
        absent.setitem(sys.modules, "colorsys", None)
        assert run("f = int", **task)["mistake"] is None
    assert run("f = int", **task)["mistake"] == 0


def test_a_mistake_in_a_variable_is_known_by_its_value():
    task = {"tests": "assert total == 5", "mistakes": ["total = 4", "total = 6"]}
    assert [run(f"total = {n}", **task)["mistake"] for n in (3, 4, 6)] == [None, 0, 1]


def test_a_mistake_meets_the_same_random_inputs():
    tests = "y = np.random.rand(5)\ncheck(share, y, expected=y.mean())"
    assert check("def share(y): return sum(y)", tests=tests, mistakes=MISTAKES)["mistake"] == 0


def test_an_exercise_may_ask_for_a_change_to_the_setups_data():
    for solution in ("rows = rows + [2]", "rows.append(2)", "rows[1:] = [2]"):
        task = {"setups": ["rows = [1]"], "tests": "assert rows == [1, 2]", "solution": solution}
        assert run(solution, **task)["result"] == "passed"
        assert run("", **task)["result"] == "failed"


def earlier(code):
    return {"title": "Share", "code": code, "solution": SOLUTION}


def test_earlier_code_is_silent_and_keeps_its_own_helpers():
    code = "def mean(y): return y.mean()\ndef share(y): return mean(y)\nprint(1)\ny_train = None"
    report = run("mean = None\nshare(y_train).item()", setups=[SETUP], earlier=[earlier(code)])
    assert (report["output"], report["value"]) == ([], "0.5")


def test_earlier_code_lends_no_stray_names_over_builtins_or_functions():
    stray = {"title": "", "code": "def f(): ...\nshare = sum = 0", "solution": "def f(): ..."}
    report = run("sum([share(y_train)]).item()", setups=[SETUP], earlier=[earlier(SOLUTION), stray])
    assert report["value"] == "0.5"


def test_an_error_in_earlier_code_names_that_exercise():
    error = run("\nshare(1)", earlier=[earlier("def share(y):\n    pass\n    y()")])["error"]
    assert [(f["exercise"], f["line"]) for f in error["frames"]] == [("", 2), ("Share", 3)]
    assert error["line"] == 2


def test_files_can_be_read():
    assert run("open('a.csv').read()", files={"a.csv": "1,2"})["value"] == "'1,2'"


@pytest.mark.parametrize(
    "code",
    [
        "while True: pass",
        "while True:\n    try:\n        while 1: pass\n    except: pass",
        "try:\n    while True: pass\nexcept: pass",
        "def f(n): return n and f(n - 1) + f(n - 1)\nf(99)",
        "import itertools\nsum(i for i in itertools.count())",
        "def share(y):\n    while len(y) == 1: pass",
    ],
)
def test_endless_code_ends_by_itself(code):
    report = check("print('before')\n" + code, seconds=0.05)
    assert (report["result"], report["output"]) == ("timeout", [{"text": "before\n"}])
    assert "0.05 s" in report["error"]["advice"]


def test_the_supervisor_can_stop_a_run():
    class Impatient(Supervisor):
        def poll(self):
            raise Stopped

    assert grade({"code": "while True: pass"}, Impatient())["result"] == "stopped"


@pytest.mark.parametrize(
    ("code", "advice"),
    [
        ("while True: print('again')", "printed too much"),
        ("print('x' * 10**7)", "printed too much"),
        ("def f(): f()\nf()", "kept calling itself"),
        ("import sys\nsys.setrecursionlimit(10**8)\ndef f(): f()\nf()", "kept calling itself"),
        ("[0] * 10**15", "more memory"),
        ("import numpy as np\nnp.ones((10**10, 10**10))", "more memory"),
        ("input('name?')", "cannot read the keyboard"),
        ("import sys\nsys.exit(0)", "called exit()"),
        ("exit()", "called exit()"),
        ("import pytest", "Only NumPy"),
    ],
)
def test_runaway_code_gets_a_clear_message_and_the_next_run_works(code, advice):
    report = run(code)
    assert report["result"] == "error"
    assert advice in report["error"]["advice"]
    assert len(report["error"]["frames"]) <= 3
    assert len(str(report)) < 25_000
    assert run("print(1)")["output"] == [{"text": "1\n"}]


@pytest.mark.parametrize(
    "keys",
    [
        "'feature': 0, 'yes': leaf, 'no': leaf",
        "'children': [leaf, leaf]",
        "'sides': {True: leaf}",
        "'left_rows': [0], 'right_rows': [1]",
        "'feature': 'width', 'threshold': 2",
        "'column': 0, 'left': leaf, 'right': leaf",
    ],
)
def test_a_split_in_other_words_is_not_drawn_as_a_leaf(keys):
    report = run(f"leaf = {{'rows': [0]}}\ndraw_tree({{'rows': [0, 1], {keys}}}, [0, 1])")
    assert 'needs "feature", "left" and "right"' in report["error"]["summary"]


@pytest.mark.parametrize(
    "keys", ["'feature': -1", "'feature': None, 'left': None", "'counts': {0: 1}, 'children': []"]
)
def test_a_leaf_may_hold_more_than_its_rows(keys):
    (item,) = run(f"draw_tree({{'rows': [0], {keys}}}, [0, 1])")["output"]
    assert item["tree"]["root"] == {"rows": [0]}


def test_plain_python_is_graded_without_numpy():
    source = """
        import sys
        from splitlab.grading.grader import grade
        right, tests = "f = sorted", "compare(f, lambda rng, n: [rng.random() for _ in range(n)])"
        for code in (right, "f = list", "def f(x): log2(x)", "draw_split([0], [], [1.5], 'a')"):
            print(grade({"code": code, "solution": right, "tests": tests})["result"])
        print("numpy" in sys.modules, grade({"code": "import numpy\\nnumpy.ones(1)"})["value"])
    """
    assert run_python(source, "cpython").split() == [
        *("passed", "failed", "error", "failed", "False", "array([1.])")
    ]


def test_long_output_is_cut_and_says_so():
    report = run("for i in range(600): print(i)")
    assert (report["result"], report["cut"]) == ("passed", True)
    assert report["output"][0]["text"].endswith("\n499\n")


@pytest.mark.parametrize(("rows", "shown"), [(2, 20), (5000, 2)])
def test_a_page_is_not_given_more_pictures_than_it_can_draw(rows, shown):
    report = run(f"for _ in range(25): draw_split(range({rows}), [], [0] * {rows}, 'x')")
    assert (len(report["output"]), report["cut"]) == (shown, True)
